// Tells, without parsing, that a text cannot hold a config. Nearly all of a repository is such text.
import { CONFIG_SECTIONS, knownFiles } from "../config/index.js";
import { mayEncodeText, readBase64 } from "./encodings.js";
import { rateName, USUAL_NAME } from "./names.js";

/** How many encodings deep a text is looked into, before it is left to the search. */
const MAX_DEPTH = 3;

// A value that is all base64, which may go on over several lines
const BASE64 = /[A-Za-z\d+/]{24,}(?:(?:\s+|(?:\\[rn])+)[A-Za-z\d+/]+(?![\w.-]*:))*={0,2}/g;
// data:,%5BGlobal%5D
const PERCENT_ENCODED = /data:[\w/;=+.-]*,[\w.~-]*%/;
// These are the largest objects, and their schemas and examples name every key.
const ONLY_SCHEMAS = /^kind: CustomResourceDefinition\r?$/m;

/** `a+b` needs both of its names, so the longer one will do. Of `parent.key`, that is the key. */
function pickName(sign: string): string {
  const names = sign.split("+").map((part) => part.replace(/.*\./, ""));
  return names.reduce((longest, name) => (name.length > longest.length ? name : longest));
}

/** Matches a section, a key that only a config has, or a config's usual name as a key or the end of a path. */
function buildPattern(): RegExp {
  const kinds = knownFiles().filter(({ isCloudConfig }) => isCloudConfig);
  const listNames = (syntax: "ini" | "yaml") =>
    kinds.flatMap((kind) => kind[syntax]?.strong ?? []).map(pickName);
  const join = (names: readonly string[]) =>
    `(?:${[...new Set(names)].join("|").replaceAll("*", String.raw`[\w-]{0,40}`)})`;
  const ini = listNames("ini");
  const sections = ini
    .filter((name) => name.startsWith("["))
    .map((name) => name.replace(/[[\]]/g, ""));
  const iniKeys = join(ini.filter((name) => !name.startsWith("[")));
  const yamlKeys = join([...listNames("yaml"), USUAL_NAME]);
  // Each part starts at a mark and looks back from it, which is many times quicker than trying every name at every letter.
  const parts = [
    String.raw`\[[ \t]*${join([...CONFIG_SECTIONS, ...sections])}[\] \t]`,
    String.raw`=(?<=(?:${iniKeys}|${USUAL_NAME})"?[ \t]{0,40}=)`,
    String.raw`:(?<=${yamlKeys}\\{0,7}["']?[ \t]{0,40}:)`,
    String.raw`/[\w.-]{0,40}${USUAL_NAME}(?![\w/-])`,
    "cloud[._-]?conf",
  ];
  return new RegExp(parts.join("|"), "i");
}

let pattern: RegExp | undefined;

function showsSign(text: string, depth: number): boolean {
  if ((pattern ??= buildPattern()).test(text) || PERCENT_ENCODED.test(text)) return true;
  for (const [run] of text.matchAll(BASE64)) {
    if (!mayEncodeText(run)) continue;
    const decoded = readBase64(run.replace(/\s|\\[rn]/g, ""));
    if (decoded && (depth === MAX_DEPTH || showsSign(decoded, depth + 1))) return true;
  }
  return false;
}

/** False only if a search of this file would find nothing, under `key` if one is given. */
export function mayHoldConfig(text: string, fileName: string, key?: string): boolean {
  return key !== undefined || rateName(fileName) !== undefined || showsSign(text, 0);
}

/** The same for one document of a YAML stream. */
export function mayDocumentHoldConfig(text: string): boolean {
  return !ONLY_SCHEMAS.test(text) && showsSign(text, 0);
}
