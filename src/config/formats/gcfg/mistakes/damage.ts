/** Files that were damaged as a whole on their way, or are in another syntax. */
import { error, finding, type Finding, type Problem } from "../../../engine/finding.js";
import type { FormatName } from "../../../engine/format.js";
import { takeSample, type Sample } from "../../../engine/sample.js";
import { findFirstContent } from "../../../engine/sniff.js";
import type { SourceFile } from "../../../engine/source.js";
import { checkByteOrderMark } from "../explain.js";

interface Damage {
  readonly message: string;
  readonly hint: string;
  readonly matches: (sample: Sample) => boolean;
}

const isOneLine = (text: string) => !text.trimEnd().includes("\n");

const CARRIAGE_RETURNS: Damage = {
  message:
    "The lines end in a bare carriage return (CR), and only a line feed ends a line in gcfg.",
  hint: "Save the file with LF or CRLF line endings.",
  matches: ({ text }) => isOneLine(text) && /\r *[[\p{L}#;]/u.test(text),
};

const DAMAGES: readonly Damage[] = [
  CARRIAGE_RETURNS,
  {
    message: "The line breaks are written as a literal \\n, so the whole file is one line.",
    hint: "Write real newlines: use --from-file, or a YAML block that starts with |.",
    // [Global]\nkey=value
    matches: ({ lines, first }) => lines.length === 1 && /\](\\r)?\\n/.test(first),
  },
  {
    message: "The line breaks are lost, so a header and its keys share one line.",
    hint: 'Put each on its own line. In YAML use | and not >; in a shell, quote "$variable".',
    // [Global] key=value other=value
    matches: ({ lines, first }) =>
      /^\[\w+\] *[\w-]+ *=/.test(first) && !lines.some((line) => /^[\w-]+ *=/.test(line)),
  },
  {
    message: "The file begins with an option of echo, which this shell printed as text.",
    hint: "Write the file with printf or a here-document.",
    // -e [Global]
    matches: ({ first }) => /^-(e|n|ne|en) \[/.test(first),
  },
  {
    message: "The whole file is wrapped in quotes.",
    hint: "Remove the quotes around it, and any backslashes that were added with them.",
    // b'[Global]
    matches: ({ first }) => /^b?["']\[\w+\]/.test(first),
  },
  {
    message: "The file holds a path in place of the content of that file.",
    hint: "Make the Secret with --from-file, not --from-literal.",
    // ./config/cloud.conf
    matches: ({ lines, first }) =>
      lines.length === 1 && /^[.~@]*\/[\w./-]+$|^[\w-]+\.conf$/.test(first),
  },
];

export function checkWholeFile(
  file: SourceFile,
  syntax: FormatName | undefined,
  expected: string,
): Finding | undefined {
  const { text } = file;
  const place = () => file.place(findFirstContent(text));
  if (syntax === "yaml" || syntax === "json") {
    const message = `This is ${syntax.toUpperCase()}, not ${expected}.`;
    const hint =
      "The file has [Section] headers and key = value lines. From Helm values, pass what is rendered.";
    return finding(error({ code: "wrong-file-kind", message, hint }, place()));
  }

  const sample = takeSample(text);
  const damage = DAMAGES.find(({ matches }) => matches(sample));
  if (!damage) return undefined;
  // A CR may also stand inside a value, so it is taken for a line's end only if a header shows that.
  const isClear =
    damage === CARRIAGE_RETURNS && isOneLine(text) && /^\[[^\]]*\]$/.test(sample.first);
  const edits = isClear ? [{ start: 0, end: text.length, text: text.replace(/\r\n?/g, "\n") }] : [];
  return finding(error({ code: "damaged-file", ...damage }, place()), edits);
}

const NOT_UTF8: Problem = {
  code: "damaged-file",
  message:
    "The line holds U+FFFD, the mark of bytes that were not UTF-8. Go refuses those even in a comment.",
  hint: "Type the character again, and save the file as UTF-8.",
};

export function* checkEncoding(file: SourceFile): Generator<Finding> {
  for (const mark of checkByteOrderMark(file)) {
    yield finding({ ...mark, severity: "error" }, [{ start: 0, end: 1, text: "" }]);
  }
  const start = file.text.indexOf("\ufffd");
  if (start >= 0) yield finding(error(NOT_UTF8, file.place({ start, end: start + 1 })));
}
