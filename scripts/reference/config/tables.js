// What the pages about configs share: each cloud's tables, the meaning of their keys, and Markdown.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { PROVIDERS } from "../../../dist/config/providers/index.js";

const CLOUDS = path.join(import.meta.dirname, "../../../src/config/providers");

/** Each cloud with its dialects, the ways in which its file can be written. */
export function listClouds() {
  return Object.values(PROVIDERS).map((provider) => {
    const dialects = new Map();
    for (const consumer of provider.consumers) {
      for (const format of provider.formats) {
        const dialect = provider.chooseDialect([], { consumer, format });
        const isIni = dialect.format.name === "gcfg";
        const title = `${consumer}, in ${isIni ? "INI" : "YAML"}`;
        if (!dialects.has(dialect.root)) dialects.set(dialect.root, { ...dialect, title, isIni });
      }
    }
    return {
      ...provider,
      dialects: [...dialects.values()],
      describe: makeDescriber(provider.name),
    };
  });
}

/** The doc comment of each field, for every object type that a cloud's folder declares. */
function readDocComments(cloud) {
  const folder = path.join(CLOUDS, cloud);
  const files = readdirSync(folder).filter((name) => name.endsWith(".ts"));
  const source = files.map((name) => readFileSync(path.join(folder, name), "utf8")).join("");
  const interfaces = source.match(/^(?:export )?interface [^]*?^\}/gm).join("");
  const [types, open] = [[], []];
  // A comment with the field that it is about, or a brace
  for (const [token, comment, field] of interfaces.matchAll(
    /\/\*\*([^]*?)\*\/(?:\s+readonly (\w+))?|[{}]/g,
  )) {
    if (token === "{") open.push(new Map());
    else if (token === "}") types.push(open.pop());
    else if (field) open.at(-1).set(field, comment.replace(/\s*\n\s*\*?\s*/g, " ").trim());
  }
  return types;
}

/**
 * Gives the meaning of a key or a section within `parent`. Unless its row has one, that is the doc
 * comment of its field, in the type that is most like the parent.
 */
function makeDescriber(cloud) {
  const types = readDocComments(cloud);
  const getField = (row) => row.field ?? row.namedField ?? row.listField;
  return (row, parent) => {
    const siblings = [...parent.keys, ...(parent.sections ?? [])].map(getField);
    const rate = (fields) =>
      siblings.filter((each) => fields.has(each)).length - fields.size / 1000;
    const [best] = types
      .filter((fields) => fields.has(getField(row)))
      .sort((a, b) => rate(b) - rate(a));
    const comment = best?.get(getField(row)).replace(/\{@link (\S+)\}/g, "`$1`") ?? "";
    // "The port of its API. Default: 443."
    return (
      row.description ??
      (row.default === undefined ? comment : comment.replace(/ Default: [^ ]+\.$/, ""))
    );
  };
}

/** What holds if a key is not set, as the file would have it. */
export const getDefault = ({ type, default: filledIn, impliedDefault }) =>
  filledIn === undefined ? impliedDefault : (type.write(filledIn) ?? filledIn);

/** `root` and every section under it, each with its heading. */
export function listSections(section, isIni, parents = []) {
  const names = [...parents, section.name].filter(Boolean);
  const heading =
    names.length === 0 ? "The whole file" : code(isIni ? `[${section.name}]` : names.join("."));
  return [
    { section, heading },
    ...(section.sections ?? []).flatMap((each) => listSections(each, isIni, names)),
  ];
}

export const code = (text) => (text === undefined || text === "" ? "" : `\`${text}\``);

/** A Markdown table, without the columns that are empty. */
export function formatTable(titles, rows) {
  const isUsed = (_, column) => rows.some((cells) => cells[column] !== "");
  return [titles, titles.map(() => "---"), ...rows]
    .map(
      (cells) =>
        `| ${cells
          .filter(isUsed)
          .map((cell) => cell.replaceAll("|", "\\|"))
          .join(" | ")} |`,
    )
    .join("\n");
}
