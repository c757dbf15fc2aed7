/** What every call does last: its diagnostics get the provider's own codes, and lose all that tells of a secret. */
import type { Diagnostic } from "../../shared/result.js";
import { MASK } from "../secret.js";
import { findUrlPassword } from "../url-passwords.js";
import type { ProviderFacts } from "./dialect.js";
import type { FormatReader } from "./format.js";
import type { Job } from "./job.js";
import { LEADING_NAME, hideSecretName, type NamedSection } from "./secrecy.js";
import type { SourceFile } from "./source.js";
import { listAllSections, type Section } from "./table.js";

/** `diagnostic` with the provider's own code, if it has one for this mistake. */
export function applyOwnCode({ codes = {} }: ProviderFacts, diagnostic: Diagnostic): Diagnostic {
  const code = (codes as Readonly<Partial<Record<string, Diagnostic["code"]>>>)[diagnostic.code];
  return code === undefined ? diagnostic : { ...diagnostic, code };
}

/** A section's name may be a URL, and then its password is in the path, and perhaps in the message. */
function hidePassword(diagnostic: Diagnostic): Diagnostic {
  const { path, message } = diagnostic;
  const name = path?.slice(path.indexOf("/") + 1) ?? "";
  const span = findUrlPassword(name, true);
  // In `https://vc:443.user`, a key follows a port. Anything else with no `@` is a password that a comment has cut.
  const isPort = !name.includes("@") && /:\d+\.[\w-]+$/.test(name);
  const mask = (text: string) =>
    span && !isPort ? text.replaceAll(name.slice(0, span[1]), name.slice(0, span[0]) + MASK) : text;
  // A name that is quoted in a message: "https://user:password@host"
  const masked = mask(message).replace(/("(?:\w+:\/\/)?[^\s":/]*:)(?!\/\/)[^"]*@/g, `$1${MASK}@`);
  if (!span && masked === message) return diagnostic;
  return { ...diagnostic, message: masked, ...(path !== undefined && { path: mask(path) }) };
}

/**
 * Columns inside a secret would tell its length, or where in it a character stands. So unless the
 * underlined text is known to be a name or a public value, only the first character of the value is.
 */
function hideSecretLength(
  diagnostic: Diagnostic,
  file: SourceFile,
  publicNames: ReadonlySet<string>,
): Diagnostic {
  const { line = 0, column, endColumn } = diagnostic;
  // Only its last steps matter, and the name of a section may be very long.
  const path = diagnostic.path?.slice(-300) ?? "";
  const span = file.lines.findSpan(line);
  if (!span || column === undefined || endColumn === undefined) return diagnostic;
  const written = file.text.slice(span.start, span.end);
  const underlined = written.slice(column - 1, endColumn - 1);
  const [head = "", , , name = ""] = LEADING_NAME.exec(written.slice(0, 200)) ?? [];

  const isPublic = (each: string) => publicNames.has(each.toLowerCase());
  const word = underlined.replace(/^["']|["']$/g, "").toLowerCase();
  const isName = [".", "/"].some((before) =>
    `.${path.toLowerCase()}.`.includes(`${before}${word}.`),
  );
  const isHeader = underlined.startsWith("[") && written.trimStart().startsWith(underlined);
  const subject =
    path
      .replace(/(?:\.\*)+$/, "")
      .split(".")
      .at(-1) ?? "";
  const isHarmless = isName || isHeader || isPublic(subject) || isPublic(name);
  if (isHarmless && !(underlined.includes(":") && underlined.includes("@"))) return diagnostic;
  const isInValue = /[=:][ \t]*$/.test(head) && !isPublic(name) && column > head.length;
  const first = isInValue ? head.length + 1 : column;
  return { ...diagnostic, column: first, endColumn: first + 1 };
}

function listPublicNames(root: Section): Set<string> {
  const keys = listAllSections(root).flatMap((section) => section.keys);
  const shown = keys.filter(({ type, isHidden }) => !type.isSecret && !isHidden);
  return new Set(shown.map(({ name }) => name.toLowerCase()));
}

/** Gives the function that makes a diagnostic about the job's files fit for the caller. */
export function makeRedactor({
  provider,
  dialect,
  files,
}: Job<{ readonly root: Section; readonly format: FormatReader }>) {
  let sections: ReadonlyMap<string, NamedSection> | undefined;
  let publicNames: ReadonlySet<string> | undefined;
  const listSections = () =>
    files.flatMap((file) => dialect.format.namedSections?.(file, dialect.root) ?? []);

  return (given: Diagnostic): Diagnostic => {
    const file = files.find(({ name }) => name === given.source);
    let diagnostic = file
      ? hideSecretLength(given, file, (publicNames ??= listPublicNames(dialect.root)))
      : given;
    if (given.path?.includes("/")) {
      sections ??= new Map(listSections().map((section) => [section.path, section]));
      diagnostic = hideSecretName(diagnostic, sections);
    }
    return applyOwnCode(provider, hidePassword(diagnostic));
  };
}
