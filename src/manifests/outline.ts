// What sort of text this is, by its first lines. Which cloud it is for is `recognise`'s job.

/** A line that is no comment and no YAML document marker, from its first character on. */
const CONTENT = /^[ \t\ufeff]*(?!(?:---|\.\.\.)[ \t]*(?:#|$))([^\s#;].{0,200})/m;
// {"a":, [{, - item, ---, %YAML or key:
const YAML_START = /^(?:\{|\[\s*(?:\{|$)|-(?: |$)|---|%YAML|["']?[\w./-]+["']?[ \t]*:(?:\s|$))/;

export const readFirstLine = (text: string) => CONTENT.exec(text)?.[1] ?? "";

/** The offset of the first line that is neither blank nor a comment. */
export const findContent = (text: string) => CONTENT.exec(text)?.index ?? 0;

export const isEmpty = (text: string) => !CONTENT.test(text);

/** Whether a text is a config's frame with nothing in it: `{}`, or `[Global]` alone, as AWS's often is. */
export const hasNoSettings = (text: string) =>
  isEmpty(text.replace(/^\s*\{\s*\}\s*$|^[ \t]*\[\w+\]/m, ""));

/** The name in the INI header that opens the text: `Global` for `[Global "a"]`. */
export function readOpeningSection(text: string): string | undefined {
  return /^\[[ \t]*([A-Za-z][\w-]*)/.exec(readFirstLine(text))?.[1];
}

/** Whether a text starts as a YAML or JSON map or list does. */
export const startsLikeYaml = (text: string) => YAML_START.test(readFirstLine(text));

/** Whether a text is what a machine runs when it first boots: cloud-init's YAML, a script, or several of those. */
export const isUserData = (text: string) =>
  /^\s*(?:(?:## template: jinja\s+)?#(?:cloud-config|!)|Content-Type: multipart|MIME-Version:)/i.test(
    text,
  );
