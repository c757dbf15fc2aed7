/**
 * A test for texts that equal `name` but for letter case. Like Go's `strings.EqualFold`, a regular
 * expression with the flags `iu` compares letter by letter: "É" is "é", but "ß" is not "ss".
 */
export function buildNameTest(name: string): (text: string | undefined) => boolean {
  let pattern: RegExp | undefined;
  return (text) => {
    if (text === name) return true;
    if (text?.length !== name.length) return false;
    pattern ??= new RegExp(`^${name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}$`, "iu");
    return pattern.test(text);
  };
}
