/** Lines that are neither a header nor an assignment: what each was probably meant to be. */
import { INVISIBLE, replaceInvisible } from "../../../engine/characters.js";
import type { Edit } from "../../../../shared/text/edits.js";
import { finding, type Finding, type Problem } from "../../../engine/finding.js";
import type { SourceFile } from "../../../engine/source.js";
import type { Speller } from "../../../engine/spelling.js";
import { isSameName, type KeyInSection, type Section } from "../../../engine/table.js";
import { explainFault } from "../explain.js";
import type { Statement, SyntaxFault, Unreadable } from "../statement.js";
import { scanValue } from "../value.js";

export interface BrokenLine {
  readonly finding: Finding;
  /** The key that the line was meant to set, and its value. */
  readonly meant?: KeyInSection & { readonly text: string };
  /** Whether it looks like nothing in particular, as the rest of a secret would. */
  readonly isObscure?: boolean;
}

const MAX_LINE_LENGTH = 2000;
const MAX_INVISIBLE_RUN = 200;

/** The ways in which a line may begin. The groups are the key, the blanks after it, and the separator. */
const LOOSE_KEYS = [
  // my_key =, export MY_KEY=, "key":, key[]=
  /^(?:export +|--|- )?["']?([a-z][\w.\u2010-\u2015-]{0,63})["']?(?:\[\])?( *)([=:]) */i,
  // my key =
  /^([a-z]+(?: [a-z]+){1,3})( *)(=) */i,
  // key value
  /^([a-z][\w-]{0,63})()( ) */i,
];

const NOT_GCFG: readonly (readonly [RegExp, Problem])[] = [
  [
    /^(?:\{[{%#]|<%|%\{|\$\{)/, // {% if a %}
    {
      code: "placeholder",
      message: "The line is a directive of a template that was never rendered.",
      hint: "Render the template, and use its output.",
    },
  ],
  [
    /^(?:<{7}|={7}|>{7})/, // <<<<<<< HEAD
    {
      code: "invalid-line",
      message: "The line is the marker of a merge conflict.",
      hint: "Keep one side of the conflict, and remove the markers.",
    },
  ],
  [
    /^(?:\/[/*]|<!--)/, // // why
    {
      code: "invalid-line",
      message: "The line is a comment in another language's syntax.",
      hint: "Start a comment with # or ;.",
    },
  ],
  [
    /^(?:```|---\s*$|\.\.\.|\|-?\s*$|(?:\$ |sudo )?(?:cat|tee) )/, // a code fence, ---, or cat <<EOF
    {
      code: "invalid-line",
      message: "The line belongs to the page, script or YAML that the file was copied from.",
      hint: "Remove it.",
    },
  ],
];

/** Makes plain spaces of special ones, and removes what has no width. */
export function removeInvisible(text: string, { reason, at }: SyntaxFault): Edit[] {
  let end = at;
  while (reason !== "nul" && end < at + MAX_INVISIBLE_RUN && INVISIBLE.test(text.charAt(end)))
    end++;
  if (end === at) return [];
  return [{ start: at, end, text: /\p{Z}/u.test(text.slice(at, end)) ? " " : "" }];
}

export function sliceLine({ text }: SourceFile, { start, end }: Statement): string {
  return text.slice(start, Math.min(end, start + MAX_LINE_LENGTH));
}

export function explainBrokenLine(
  file: SourceFile,
  statement: Unreadable,
  here: Section | undefined,
  speller: Speller,
): BrokenLine {
  const diagnostic = explainFault(file, statement, statement.fault);
  const written = sliceLine(file, statement);
  const line = replaceInvisible(written, "").trimStart();
  const cleaning = removeInvisible(file.text, statement.fault);

  const [, known] = NOT_GCFG.find(([pattern]) => pattern.test(line)) ?? [];
  if (known) return { finding: finding({ ...diagnostic, ...known }) };

  const [prefix = "", name = "", blanks = "", separator] =
    LOOSE_KEYS.map((pattern) => pattern.exec(line)).find(Boolean) ?? [];
  const guess = speller.guessKey(name.replace(/[\u2010-\u2015]/g, "-"), here);
  if (!guess) {
    const isCommentOrHeader = /^(?:[#;[]|$)/.test(line);
    if (isCommentOrHeader) return { finding: finding(diagnostic, cleaning) };
    return { finding: finding(diagnostic), isObscure: !/^[\w-]+ *= *[^=\s]/.test(line) };
  }

  const { key } = guess.match;
  const meant = { ...guess.match, text: scanValue(line, prefix.length).value };
  if (cleaning.length > 0) return { finding: finding(diagnostic, cleaning, "revival"), meant };

  // After a space, the equals sign that is missing may be the first character of a secret.
  const isClear =
    guess.isClear && written.startsWith(prefix) && !(separator === " " && key.type.isSecret);
  const equals =
    separator === "=" ? `${blanks}=${prefix.slice(prefix.lastIndexOf("=") + 1)}` : " = ";
  const { start } = statement;
  const edits = isClear ? [{ start, end: start + prefix.length, text: key.name + equals }] : [];
  const hint = `Write ${key.name} = value${key.type.shape.kind === "list" ? ", on one line for each" : ""}.`;
  const kind = isSameName(name, key.name) ? "revival" : "rename";
  return { finding: finding({ ...diagnostic, hint }, edits, kind), meant };
}
