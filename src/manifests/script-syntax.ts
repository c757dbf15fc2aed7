// The texts that a shell script or Terraform spells out: here-documents and strings in quotes.
import { CONFIG_SECTIONS } from "../config/index.js";
import type { Origin, Piece } from "./passage.js";

export interface Target {
  readonly path: string;
  readonly isAppended: boolean;
}

/** If it goes to no file, its `path` is its attribute, its variable or its closing word. */
export interface ScriptText extends Target {
  readonly pieces: readonly Piece[];
  /** A shell replaces its variables and escapes. */
  readonly isExpanded: boolean;
  /** How many branches the script has ended before it. */
  readonly branch: number;
  /** It goes to no file by itself, so the script may put other text beside it. */
  readonly mayBeJoined: boolean;
  readonly edit?: Origin["edit"];
}

// <<EOF, <<-'EOF', <<\EOF, <<"END OF FILE"; but not <<<"text"
const OPENING =
  /(?<!<)<<(?<dash>-?)[ \t]*(?<quote>["'\\]?)(?<word>(?<=["'])\w[\w .!-]*(?=["'])|[A-Za-z_!][\w.!-]*)/;
// What closes the command around a here-document, on its last line: EOF)" or EOF'
const AFTER_CLOSING_WORD = /[)"']{1,3}$/;
// > /etc/cloud.conf, >> "$dir/cloud.conf", tee -a cloud.conf, tee cloud.conf -a; but not 2> errors or > /dev/null
const REDIRECTION = String.raw`(?<![\d>])>(?<again>>?)|\btee(?=(?<append>(?: +[^\s|;&]+)? +(?:-a|--append)\b)?)(?: +-[\w-]+)* `;
const PATH = String.raw`(?!\/dev\/null)(?<path>(?:\{\{[^{}]*\}\}|\$\{[^{}\n]*\}|\$\([^()\n]*\)|[^\s<>|;&])+)`;
const TARGET = /* @__PURE__ */ new RegExp(String.raw`(?:${REDIRECTION})[ \t]*${PATH}`, "g");
// The end of one branch of an `if` or a `case`, with another to come
const NEXT_BRANCH = /^\s*(?:else|elif)\b|;;\s*$/;
// An escape, a comment, a string in single quotes, or a double quote
const QUOTING = /\\.|(?:^|\s)#.*|'[^'"]*'|"/g;
// "cloud.conf" = <<EOT, CONF=$(cat <<EOF, --from-literal=cloud.conf="
const ATTRIBUTE = /([\w.-]+)"?[ \t]*=[^=]*(?:<<|$)/;
// A string that opens with a header on a line of its own, is printed or assigned, and is a whole word
const QUOTED_INI = /* @__PURE__ */ new RegExp(
  String.raw`(["'])(?<=(?:\b(?:echo(?: +-\w+)*|printf) +|[^=!]= *|encode\().)` +
    String.raw`((?:\r?\n)?\[(?:${CONFIG_SECTIONS.join("|")})\](?:\r?\n|\\n)(?:\\[^]|(?!\1)[^\\]){1,20000})\1(?=[\s;,)>|]|$)(.*)`,
  "dgi",
);

/** The files that some commands write to. */
export function listTargets(commands: string): Target[] {
  return Array.from(commands.matchAll(TARGET), ({ groups = {} }) => ({
    // "${dir}"/cloud.conf and $dir/cloud.conf are one file.
    path: groups.path?.replace(/["']/g, "").replace(/\$\{(\w+)\}/g, "$$$1") ?? "",
    isAppended: Boolean(groups.again) || groups.append !== undefined,
  }));
}

function nameUnwritten(command: string, fallback: string): Target {
  return { path: ATTRIBUTE.exec(command.slice(0, 200))?.[1] ?? fallback, isAppended: false };
}

/** A piece without the escapes that `pattern` matches. printf's `%s` becomes a variable. */
function unescape({ text, start }: Piece, pattern: RegExp): Piece[] {
  const meanings: Record<string, string> = { '\\"': '"', "\\n": "\n", "\\t": "\t", "%s": "$s" };
  let offset = start;
  return text.split(pattern).map((part) => {
    offset += part.length;
    return { text: meanings[part] ?? part, start: offset - part.length };
  });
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

export function* readHereDocuments(script: string, isTerraform: boolean): Generator<ScriptText> {
  if (!script.includes("<<")) return;
  const all = Array.from(script.matchAll(/.*\r?\n?/g), ({ 0: text, index: start }) => ({
    text,
    start,
    asClosingWord: text.trim().replace(AFTER_CLOSING_WORD, ""),
  }));
  const lastLineWith = new Map(all.map(({ asClosingWord }, index) => [asClosingWord, index]));
  const hasFilter = /envsubst|\bsed +(?:-\w+ +)*-\w*i/.test(script);
  let [branch, isInString] = [0, false];
  function followQuotes(line = ""): void {
    for (const [mark] of line.matchAll(QUOTING)) if (mark === '"') isInString = !isInString;
  }
  for (let index = 0; index < all.length; index++) {
    let command = all[index]?.text ?? "";
    if (command.trimStart().startsWith("#")) continue;
    while (/\\\r?\n$/.test(all[index]?.text ?? "")) command += all[++index]?.text ?? "";
    command = command.replace(/\\\r?\n/g, "");
    if (NEXT_BRANCH.test(command)) branch++;
    followQuotes(command);
    const { dash, quote, word = "" } = OPENING.exec(command)?.groups ?? {};
    if (word === "" || (lastLineWith.get(word) ?? 0) <= index) continue;
    const from = index + 1;
    while (all[++index]?.asClosingWord !== word);

    const written = all.slice(from, index);
    const lines = dash ? dedent(written, isTerraform) : written;
    const isQuoted = isInString && !isTerraform;
    // Quotes round the word stop neither envsubst, nor sed, nor the shell that reads `ssh host "cat <<'EOF' …"`.
    const isExpanded =
      isQuoted || (!isTerraform && (quote === "" || hasFilter || /\| *sed\b/.test(command)));
    const closing = all[index]?.text.trim();
    followQuotes(closing);
    const [target] = isTerraform ? [] : listTargets(command);
    yield {
      ...(target ?? nameUnwritten(command, word)),
      mayBeJoined: !isTerraform && !target && !command.includes("--from-file"),
      pieces: isQuoted ? lines.flatMap((line) => unescape(line, /(\\")/)) : lines,
      isExpanded,
      branch,
      // The shell would take the backslashes out of a repaired line, and quotes can change what it runs.
      edit: isExpanded || closing !== word ? undefined : planEdit(written, lines),
    };
  }
}

/** The strings that hold INI: `echo "[Global]…" > cloud.conf`, or Terraform's `conf = "[Global]\n…"`. */
export function* readQuotedTexts(script: string, isTerraform: boolean): Generator<ScriptText> {
  for (const { 2: text = "", 3: rest = "", index } of script.matchAll(QUOTED_INI)) {
    const command = script.slice(script.lastIndexOf("\n", index) + 1, index);
    if (/^\s*(?:#|\/\/)/.test(command)) continue;
    const escapes = command.includes("printf") ? /(\\["nt\\]|%s)/ : /(\\["nt\\])/;
    yield {
      ...((isTerraform ? undefined : listTargets(rest)[0]) ??
        nameUnwritten(command.slice(-100).replace(/.*--from-literal=/, ""), "string")),
      pieces: unescape({ text, start: index + 1 }, escapes),
      isExpanded: true,
      mayBeJoined: true,
      branch: 0,
    };
  }
}
