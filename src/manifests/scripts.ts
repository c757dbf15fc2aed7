// Files that a shell script or Terraform writes out as here-documents.
import type { Whereabouts } from "./discovery.js";
import { takeBaseName } from "./names.js";
import { readOpeningSection } from "./outline.js";
import { findFile, joinPieces, type Origin, type Passage, type Piece } from "./passage.js";

export interface InlineFile extends Pick<Whereabouts, "fileName" | "isPartial"> {
  readonly passage: Passage;
  /** A shell replaces its variables and escapes. */
  readonly isExpanded: boolean;
}

// <<EOF, <<-'EOF', <<\EOF; but not <<<"text"
const OPENING = /(?<!<)<<(?<dash>-?)[ \t]*(?<quote>["'\\]?)(?<word>[A-Za-z_!][\w.!-]*)/;
// > /etc/cloud.conf, >> "$dir/cloud.conf", tee -a cloud.conf, tee cloud.conf -a; but not 2> errors or > /dev/null
const REDIRECTION = String.raw`(?<![\d>])>(?<again>>?)|\btee(?=(?<append>(?: +[^\s|;&]+)? +(?:-a|--append)\b)?)(?: +-[\w-]+)* `;
const PATH = String.raw`(?!\/dev\/null)(?<path>(?:\{\{[^{}]*\}\}|[^\s<>|;&])+)`;
const TARGET = /* @__PURE__ */ new RegExp(String.raw`(?:${REDIRECTION})[ \t]*${PATH}`, "g");
// The end of one branch of an `if` or a `case`, with another to come
const NEXT_BRANCH = /^\s*(?:else|elif)\b|;;\s*$/;
// An escape, a comment, a string in single quotes, or a double quote
const QUOTING = /\\.|(?:^|\s)#.*|'[^'"]*'|"/g;
// Terraform: "cloud.conf" = <<EOT
const ATTRIBUTE = /([\w.-]+)"?[ \t]*=[^=]*<</;

interface HereDocument {
  readonly lines: readonly Piece[];
  /** The file that it goes to, or else its attribute or its closing word. */
  readonly path: string;
  readonly isAppended: boolean;
  readonly isExpanded: boolean;
  /** How many branches the script has ended before it. */
  readonly branch: number;
  readonly edit: Origin["edit"];
}

function readTarget({ groups = {} }: RegExpExecArray) {
  return {
    // "${dir}"/cloud.conf and $dir/cloud.conf are one file.
    path: groups.path?.replace(/["']/g, "").replace(/\$\{(\w+)\}/g, "$$$1") ?? "",
    isAppended: Boolean(groups.again) || groups.append !== undefined,
  };
}

/** After `<<-`, a shell takes off all leading tabs, and Terraform the indentation that all lines share. */
function dedent(lines: readonly Piece[], isTerraform: boolean): Piece[] {
  const measure = ({ text }: Piece) => text.search(isTerraform ? /[^ \t]|$/ : /[^\t]|$/);
  const shared = lines.reduce(
    (least, line) => (line.text.trim() ? Math.min(least, measure(line)) : least),
    Infinity,
  );
  return lines.map((line) => {
    const width = isTerraform ? Math.min(shared, measure(line)) : measure(line);
    return { text: line.text.slice(width), start: line.start + width };
  });
}

/** The edit that indents a new text as the old one was, if one indentation gives the old one back. */
function planEdit(written: readonly Piece[], lines: readonly Piece[]): Origin["edit"] {
  const [first] = written;
  if (!first) return undefined;
  const old = written.map(({ text }) => text).join("");
  const indent = first.text.slice(0, first.text.length - (lines[0]?.text.length ?? 0));
  const reindent = (text: string) => text.replace(/^(?=.)/gm, indent);
  if (reindent(lines.map(({ text }) => text).join("")) !== old) return undefined;
  return (text) => ({ start: first.start, end: first.start + old.length, text: reindent(text) });
}

function* readHereDocuments(script: string, isTerraform: boolean): Generator<HereDocument> {
  const all = Array.from(script.matchAll(/.*\r?\n?/g), ({ 0: text, index: start }) => ({
    text,
    start,
  }));
  const lastLineWith = new Map(all.map(({ text }, index) => [text.trim(), index]));
  const hasEnvsubst = script.includes("envsubst");
  let [branch, isInString] = [0, false];
  for (let index = 0; index < all.length; index++) {
    const command = all[index]?.text ?? "";
    if (NEXT_BRANCH.test(command)) branch++;
    for (const [mark] of command.matchAll(QUOTING)) if (mark === '"') isInString = !isInString;
    const { dash, quote, word = "" } = OPENING.exec(command)?.groups ?? {};
    if (
      word === "" ||
      command.trimStart().startsWith("#") ||
      (lastLineWith.get(word) ?? 0) <= index
    )
      continue;
    const from = index + 1;
    while (all[++index]?.text.trim() !== word);

    const written = all.slice(from, index);
    const lines = dash ? dedent(written, isTerraform) : written;
    const [target] = isTerraform ? [] : Array.from(command.matchAll(TARGET), readTarget);
    // Quotes round the word stop neither envsubst nor the shell that reads `ssh host "cat <<'EOF' …"`.
    const isExpanded = !isTerraform && (quote === "" || isInString || hasEnvsubst);
    yield {
      ...(target ?? {
        path: ATTRIBUTE.exec(command.slice(0, 200))?.[1] ?? word,
        isAppended: false,
      }),
      lines,
      isExpanded,
      branch,
      // The shell would take the backslashes out of a repaired line, and quotes can change what it runs.
      edit: isExpanded ? undefined : planEdit(written, lines),
    };
  }
}

const appendsByFile = /* @__PURE__ */ new WeakMap<Passage, Map<string, number>>();

/** How many commands anywhere in a file on disk append to `path`. */
function countAppends(file: Passage, path: string): number {
  let counts = appendsByFile.get(file);
  if (!counts) {
    appendsByFile.set(file, (counts = new Map<string, number>()));
    for (const target of Array.from(file.text.matchAll(TARGET), readTarget)) {
      if (target.isAppended) counts.set(target.path, (counts.get(target.path) ?? 0) + 1);
    }
  }
  return counts.get(path) ?? 0;
}

/** The files that a script writes. A here-document that is appended to an earlier one makes one file with it. */
export function listHereDocuments(script: Passage, isTerraform: boolean): InlineFile[] {
  if (!script.text.includes("<<")) return [];
  const files: [HereDocument, ...HereDocument[]][] = [];
  const byPath = new Map<string, HereDocument[]>();
  for (const document of readHereDocuments(script.text, isTerraform)) {
    const earlier = document.isAppended ? byPath.get(document.path) : undefined;
    const last = earlier?.at(-1);
    // What two branches append is never in the file together.
    const isAlternative = last?.isAppended === true && last.branch !== document.branch;
    if (!isAlternative && earlier?.push(document)) continue;
    const parts: (typeof files)[number] = [document];
    files.push(parts);
    byPath.set(document.path, parts);
  }

  return files.flatMap((parts) => {
    const [first] = parts;
    const fileName = takeBaseName(first.path);
    const lines = parts.flatMap((part) => part.lines);
    const passage = joinPieces(
      script,
      `${script.name}#${fileName}`,
      lines,
      parts.length === 1 ? first.edit : undefined,
    );
    // The section that its first lines belong to was written somewhere else.
    if (first.isAppended && readOpeningSection(passage.text) === undefined) return [];
    const isPartial =
      first.isAppended || countAppends(findFile(script), first.path) >= parts.length;
    return { passage, fileName, isPartial, isExpanded: parts.some(({ isExpanded }) => isExpanded) };
  });
}
