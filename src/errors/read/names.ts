/** A string in double quotes. An open one runs to the end of its line, which keeps scans linear. */
export const QUOTED = /"(?:[^"\\\n]|\\.)*"?/;

/** A string in either kind of quotes, or what follows a URL's scheme, less a final `:` or `,`. */
const NAME = new RegExp(
  String.raw`${QUOTED.source}|(?<!\w)'[^'\n]{0,512}'(?!\w)|(?<=://)[^\s"\]]*[^\s"\]:,]`,
  "g",
);

/** `text` with each quoted name and URL overwritten by `_`, so that no rule can match inside one. */
export function blankNames(text: string): string {
  return text.replace(NAME, (name) => {
    // Azure writes this where a request gave no name, which is evidence.
    if (name === "'<null>'") return name;
    const [first = ""] = name;
    const isQuoted = name.length > 1 && `"'`.includes(first);
    return isQuoted ? first + "_".repeat(name.length - 2) + first : "_".repeat(name.length);
  });
}

/**
 * A pattern for whole words: not for a part of `pvc-401-unauthorized`, `spec.timeout` or
 * `wait=timeout`. Only a field that holds a message, such as `err=`, may come right before them.
 */
export function wholeWords(source: string, flags = "i"): RegExp {
  return new RegExp(
    String.raw`(?<![\w/@-]|\w\.|(?<!err|error|msg|message|desc)=)(?:${source})(?![\w/@=-]|\.\w)`,
    flags,
  );
}
