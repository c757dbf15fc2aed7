/**
 * What file is this? The one sniffer. It parses nothing, so it answers for a damaged file too, and it
 * looks only at the start of a text. The kinds of file that concern clouds are handed to it as data.
 */
import { memoize } from "../../shared/memoize.js";
import { findClosestName } from "../../shared/suggest.js";
import { decodeBase64Start, listNames, takeSample, detectSyntax, type Sample } from "./sample.js";
import type { Span } from "../../shared/text/edits.js";
import type { FormatName } from "./format.js";

export interface FileKind {
  /** For a config that we read, its provider's name. */
  readonly name: string;
  /** Ends the sentence "This is …". */
  readonly description: string;
  /** What to do if another kind of file was wanted. */
  readonly hint: string;
  /** It is the config of a cloud's controller. */
  readonly isCloudConfig?: boolean;
  /** It may be any file, which was encoded in the wrong way. */
  readonly isDamage?: boolean;
  /** Tells the kind by itself. The first kind that matches wins, whatever clues others show. */
  readonly matches?: (sample: Sample) => boolean;
  /** Its clues in a file with `[sections]` and `key = value` lines. */
  readonly ini?: Clues;
  /** Its clues in YAML or JSON: keys of the top level, and `parent.key` for the level below. */
  readonly yaml?: Clues;
}

/** Names in lower case. `[name]` is a section, `a+b` needs both, and `a*` is any name that begins so. */
export interface Clues {
  /** Names that only this kind of file has. With other dashes or underscores, they count as weak. */
  readonly strong: readonly string[];
  /** Names that other files may have by chance or by mistake. */
  readonly weak?: readonly string[];
}

export interface FileIdentity {
  readonly syntax: FormatName | undefined;
  /** The kind with the most clues, if any shows one and no other shows as many. */
  readonly kind: FileKind | undefined;
  /** The names of the kinds that are beyond doubt or show a strong clue. */
  readonly strongKinds: readonly string[];
}

export type Sniffer = (text: string) => FileIdentity;

const has = ({ lines }: Sample, pattern: RegExp) => lines.some((line) => pattern.test(line));

function isBase64({ lines }: Sample): boolean {
  const decoded = /^[\w+/=]*$/.test(lines[0] ?? "")
    ? (decodeBase64Start(lines.join("")) ?? "")
    : "";
  // A header, such as "[Global]\n", or any two dozen characters of plain text
  return /^\s*\[[a-z]{4}|\]\r?\n|^\w{4,}:\r?\n/i.test(decoded) || /^[\s -~]{24,}$/.test(decoded);
}

function isManifest(sample: Sample): boolean {
  if (/^\[ *\p{L}/u.test(sample.first)) return false;
  // apiVersion: v1, or {"kind":"Secret"
  return has(
    sample,
    /(?:^(?:- )?|[{,] *)["']?(?:apiVersion["']? *:|kind["']? *: *["']?(?:Secret|ConfigMap|\w*List)\b)/,
  );
}

const GENERAL_KINDS: readonly FileKind[] = [
  {
    name: "binary",
    description: "UTF-16 or binary: it is full of NUL bytes",
    hint: "Save it as UTF-8 without a BOM. The > of Windows PowerShell writes UTF-16.",
    isDamage: true,
    matches: ({ text }) => text.slice(0, 64).split("\0").length > 4,
  },
  {
    name: "base64",
    description: "still base64: it was encoded once too often",
    hint: "Decode it. A Secret takes plain text under stringData, and base64 under data.",
    isDamage: true,
    matches: isBase64,
  },
  {
    name: "manifest",
    description: "a Kubernetes manifest",
    hint: "Pass only the config that it holds, and make the Secret from that file.",
    matches: isManifest,
  },
  {
    name: "kubectl-summary",
    description: "kubectl's summary of an object",
    hint: "Ask kubectl for -o yaml.",
    // The table of `kubectl get`, or the start of `kubectl describe`
    matches: ({ text }) => /^NAME +(TYPE +)?DATA +AGE|^Name: .*\r?\nNamespace: /.test(text),
  },
  {
    name: "pem",
    description: "a PEM certificate or key",
    hint: "Mount it as a file of its own, and give its path in the config.",
    matches: ({ first }) => first.startsWith("-----BEGIN "),
  },
  {
    name: "markup",
    description: "HTML or XML",
    hint: "If it was downloaded, fetch the raw file.",
    matches: ({ first }) => /^<(!doctype|html|\?xml)/i.test(first),
  },
];

/** Whether all the parts of a clue are among `names`. */
function isShown(parts: readonly string[], names: ReadonlySet<string>): boolean {
  return parts.every((part) =>
    part.endsWith("*")
      ? [...names].some((name) => name.startsWith(part.slice(0, -1)))
      : names.has(part),
  );
}

/** A name in lower case without its dashes and underscores. The dot of `parent.key` stays. */
const loosen = (name: string) => name.replace(/[-_ ]/g, "");

const NO_CLUES: Clues = { strong: [] };

/** The parts of each strong clue, and of every clue after {@link loosen}. Working them out costs more than checking a small file. */
const splitClues = /* @__PURE__ */ memoize(({ strong, weak = [] }: Clues) => ({
  strong: strong.map((clue) => clue.split("+")),
  loose: [...strong, ...weak].map((clue) => loosen(clue).split("+")),
}));

/** Says what `text` is, among the general kinds and `kinds`. `sections` are those in which a weak clue counts. */
export function sniff(
  text: string,
  kinds: readonly FileKind[],
  sections: readonly string[],
): FileIdentity {
  const sample = takeSample(text);
  const syntax = detectSyntax(sample);
  const certain = [...GENERAL_KINDS, ...kinds].find(({ matches }) => matches?.(sample));
  if (certain) return { syntax, kind: certain, strongKinds: [certain.name] };
  if (!syntax) return { syntax, kind: undefined, strongKinds: [] };

  const names = listNames(sample, syntax).map(({ name, section }) => ({
    name,
    section,
    loose: loosen(name),
  }));
  const exact = new Set(names.map(({ name }) => name));
  const isNearConfig = (section: string) =>
    syntax !== "gcfg" ||
    sections.some((each) => section.startsWith(each)) ||
    findClosestName(section, sections) !== undefined;
  const near = new Set([...new Set(names.map(({ section }) => section))].filter(isNearConfig));
  const anywhere = new Set(names.map(({ loose }) => loose));
  const inConfigSections = new Set(
    names.filter(({ section }) => near.has(section)).map(({ loose }) => loose),
  );
  // A clue that names both a section and a key needs no other section to vouch for it.
  const isShownLoosely = (parts: readonly string[]) =>
    isShown(parts, parts.length > 1 && parts[0]?.endsWith("]") ? anywhere : inConfigSections);

  const scores = kinds.map((kind) => {
    const clues = splitClues((syntax === "gcfg" ? kind.ini : kind.yaml) ?? NO_CLUES);
    return {
      kind,
      strong: clues.strong.filter((clue) => isShown(clue, exact)).length,
      weak: clues.loose.filter(isShownLoosely).length,
    };
  });
  const [best, next] = scores.toSorted((a, b) => b.strong - a.strong || b.weak - a.weak);
  const isAhead = best && (best.strong > (next?.strong ?? 0) || best.weak > (next?.weak ?? 0));
  const strongKinds = scores.filter(({ strong }) => strong > 0).map(({ kind }) => kind.name);
  return { syntax, kind: isAhead ? best.kind : undefined, strongKinds };
}

/** Whether a file is surely of another kind than `name`: it shows a strong clue of that, and none of this. */
export function isAnotherKind({ kind, strongKinds }: FileIdentity, name: string): boolean {
  return kind !== undefined && strongKinds.includes(kind.name) && !strongKinds.includes(name);
}

/** The start of the first line that is neither blank nor a comment. */
export function findFirstContent(text: string): Span {
  const start = /(?<=^|\n)[^\S\n]*[^\s#;]/.exec(text)?.index ?? 0;
  return { start, end: start + 1 };
}
