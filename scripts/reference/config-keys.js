// docs/reference/keys-CLOUD.md: every key of a cloud's config, from its table.
import { code, formatTable, getDefault, listClouds, listSections } from "./config/tables.js";

const TYPES = {
  secret: ["text", "a `Secret`"],
  word: ["exactly one word", "a string"],
  unsigned: ["an integer with no sign", "a number"],
  duration: ["a number with a unit, such as `30s`", "milliseconds"],
  list: ["in INI, the key once for each item; in YAML, a list", "an array"],
  "list in one value": ["items with commas between them", "an array"],
};

const formatSince = (since) => [since ?? []].flat().join(", ");

function formatReleases({ since, sinceFor = {} }) {
  const later = Object.entries(sinceFor).map(
    ([consumer, first]) => `${consumer}: ${formatSince(first)}`,
  );
  return [formatSince(since), ...later].filter(Boolean).join("; ");
}

function formatRow(key, meaning) {
  const { name, field, type, choices = [], ignoresCase } = key;
  const unlisted = choices.some((each) => !meaning.includes(code(each)));
  const ofChoices = unlisted
    ? ` Choices${ignoresCase ? ", in any letter case" : ""}: ${choices.map(code).join(", ")}.`
    : "";
  return [
    code(name),
    field === name ? "" : code(field),
    type.label,
    code(getDefault(key)?.toString()),
    formatReleases(key),
    meaning + ofChoices,
  ];
}

function describeUse({ field, namedField, listField, reader, namedReader, since }) {
  return [
    namedField &&
      (field
        ? "It may also be written with a name, once for each name."
        : "It is written once for each name."),
    listField && "It is a list, with these keys in each item.",
    reader && `Only ${code(reader)} reads it.`,
    namedReader && `Only ${code(namedReader)} reads those with a name.`,
    since && `It is read from release ${formatSince(since)} on.`,
  ];
}

/** The keys that a program no longer reads, those of one release together. */
function describeRemoved(removedKeys) {
  const byRelease = new Map();
  for (const { name, until, renamedTo } of removedKeys) {
    const label = until
      ? `Removed, and last read by ${until}`
      : "Read only by Kubernetes' built-in provider";
    byRelease.set(label, [
      ...(byRelease.get(label) ?? []),
      code(name) + (renamedTo ? ` (now ${code(renamedTo)})` : ""),
    ]);
  }
  return Array.from(byRelease, ([label, names]) => `${label}: ${names.join(", ")}.`).join(" ");
}

function* describeDialect({ root, isIni }, describe, level) {
  /** The heading under which each row first stood. */
  const firstUses = new Map();
  for (const { section, heading } of listSections(root, isIni)) {
    if (section.keys.length === 0) continue;
    const rows = section.keys.map((key) => formatRow(key, describe(key, section)));
    const findFirstUse = (row) => firstUses.get(row.join());
    const repeats = [...new Set(rows.map(findFirstUse).filter(Boolean))].map((first) => {
      const names = rows.filter((row) => findFirstUse(row) === first).map(([name]) => name);
      return `It shares these keys with ${first.replace(/^The/, "the")}: ${names.join(", ")}.`;
    });
    const fresh = rows.filter((row) => !findFirstUse(row));
    for (const row of fresh) firstUses.set(row.join(), heading);

    yield `${level} ${section === root ? "The top level" : heading}`;
    yield [...describeUse(section), ...repeats].filter(Boolean).join(" ");
    if (fresh.length > 0)
      yield formatTable(["Key", "Field", "Type", "Default", "Since", "Meaning"], fresh);
    yield describeRemoved(section.removedKeys ?? []);
  }
}

function writePage({ name, title, dialects, describe }) {
  const keys = dialects
    .flatMap(({ root }) => listSections(root))
    .flatMap(({ section }) => section.keys);
  const types = Object.entries(TYPES).filter(([label]) =>
    keys.some(({ type }) => type.label === label),
  );
  const parts = [
    `# Keys of ${title}'s config`,
    `[The guide](../config-${name}.md) has an example and the traps. "Field" is a key's name in the parsed config, where that differs. ` +
      '"Since" is the first release that reads the key or, if older branches got it too, the first on each branch.',
    ...dialects.flatMap((dialect) =>
      dialects.length > 1
        ? [`## ${dialect.title}`, ...describeDialect(dialect, describe, "###")]
        : [...describeDialect(dialect, describe, "##")],
    ),
    "## Types",
    formatTable(
      ["Type", "In the file", "In the parsed config"],
      types.map((type) => type.flat()),
    ),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

export const pages = () =>
  Object.fromEntries(
    listClouds().map((cloud) => [`docs/reference/keys-${cloud.name}.md`, writePage(cloud)]),
  );
