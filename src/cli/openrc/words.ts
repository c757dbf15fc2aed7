// Works out a word of a shell script. It runs nothing: a value that only a shell could work out is marked with the reason.
import type { ParameterExpansionPart, Word, WordPart } from "unbash";

/** Why a value is not known. */
export type Doubt =
  | "command"
  | "outside-variable"
  | "expansion"
  | "prompt"
  | "condition"
  | "unquoted"
  | "several-lines"
  | "curly-quotes"
  | "no-assignment";

/** With a doubt, `text` holds only the parts that are known. */
export interface Value {
  readonly text: string;
  readonly doubt?: Doubt | undefined;
}

type Variables = ReadonlyMap<string, Value>;

/** Past this, a value is not worked out, so that `A=$A$A` on every line cannot fill the memory. */
const MAX_VALUE_LENGTH = 16_384;

export const markDoubtful = (doubt: Doubt): Value => ({ text: "", doubt });

export function expandWord({ text, value, parts }: Word, variables: Variables): Value {
  if (/^[“”„‘’]/.test(text)) return markDoubtful("curly-quotes");
  // The home directory, as in `A=~/ca.pem` or `A=a:~`
  if (/(^|^[^"']*:)~([/:]|$)/.test(text)) return markDoubtful("outside-variable");
  return joinValues(parts?.map((part) => expandPart(part, variables)) ?? [{ text: value }]);
}

function expandPart(part: WordPart, variables: Variables): Value {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return { text: part.value };
    case "DoubleQuoted":
      return joinValues(part.parts.map((each) => expandPart(each, variables)));
    case "SimpleExpansion":
      return readVariable(part.text.slice(1), variables);
    case "ParameterExpansion":
      return expandParameter(part, variables);
    case "CommandExpansion":
      return markDoubtful("command");
    case "Glob":
    case "BraceExpansion":
      // In a value, `*`, `[a]` and `{a,b}` are meant as they stand.
      return /[$`'"\\]/.test(part.text) ? markDoubtful("expansion") : { text: part.text };
    case "ExtendedGlob":
    case "ProcessSubstitution":
      return markDoubtful("unquoted");
    default:
      return markDoubtful("expansion");
  }
}

function readVariable(name: string, variables: Variables): Value {
  // `$1`, `$$` and their like are the shell's own.
  return (
    variables.get(name) ?? markDoubtful(/^[a-z_]/i.test(name) ? "outside-variable" : "expansion")
  );
}

/** `${A}`, and `${A:-default}` with its kin. */
function expandParameter(
  { parameter, prefix, index, operation }: ParameterExpansionPart,
  variables: Variables,
): Value {
  if (prefix || index) return markDoubtful("expansion");
  if (!operation) return readVariable(parameter, variables);
  if (operation.type !== "Default" || !/[-=]$/.test(operation.operator))
    return markDoubtful("expansion");
  const value = variables.get(parameter);
  const isUsed = value && (value.text !== "" || value.doubt || !operation.operator.startsWith(":"));
  return isUsed ? value : expandWord(operation.operand, variables);
}

export function joinValues(parts: readonly Value[]): Value {
  if (parts.reduce((sum, { text }) => sum + text.length, 0) > MAX_VALUE_LENGTH)
    return markDoubtful("expansion");
  const text = parts.map((part) => part.text).join("");
  // No setting holds a line break, so a stray quote has paired up with one in a later line.
  return {
    text,
    doubt: text.includes("\n") ? "several-lines" : parts.find(({ doubt }) => doubt)?.doubt,
  };
}
