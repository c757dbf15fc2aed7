import { isAbsolute, relative, sep } from "node:path";

/** Whether a path from the working directory is one that some globs name. */
export type Matcher = (path: string) => boolean;

/** A path as globs that are relative to `directory` spell it. */
export const spellFrom = (directory: string, path: string) =>
  relative(directory, path).replaceAll(sep, "/");

/**
 * Globs work as in .gitignore, with braces too: one with no slash inside matches at any depth, one that
 * matches a directory matches all that it holds, and a later one that starts with `!` takes a match back.
 */
export async function compileGlobs(globs: readonly string[], directory: string): Promise<Matcher> {
  if (globs.length === 0) return () => false;
  const { Minimatch } = await import("minimatch");
  const rules = globs.map((written) => {
    const glob = written.replace(/^!|\/+$/g, "").replace(/^\.$/, "**");
    const isFullPath = isAbsolute(glob) && !spellFrom(directory, glob).startsWith("..");
    const anchored = isFullPath ? spellFrom(directory, glob) : glob.replace(/^\.?\//, "");
    const pattern = glob.includes("/") ? anchored : `**/${glob}`;
    const matchers = [pattern, `${pattern}/**`].map(
      (each) => new Minimatch(each, { dot: true, nocomment: true, nonegate: true }),
    );
    return {
      isNegated: written.startsWith("!"),
      isAnywhere: !glob.includes("/") || glob.startsWith("**/"),
      matchers,
    };
  });
  return (path) => {
    const spelt = spellFrom(directory, path);
    // `**` does not match `..`, yet a directory outside may be what is searched.
    const inside = spelt.replace(/^(?:\.\.\/)+/, "");
    const rule = rules.findLast(({ isAnywhere, matchers }) =>
      matchers.some((each) => each.match(isAnywhere ? inside : spelt)),
    );
    return rule?.isNegated === false;
  };
}
