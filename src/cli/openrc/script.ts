// Works out which variables a shell script sets, starting from an empty environment.
import { type Command, type CommandArgument, forEachChild, parse, type SyntaxNode } from "unbash";
import { Lines } from "../../shared/text/lines.js";
import { markDoubtful, expandWord, joinValues, type Value } from "./words.js";

export interface Script {
  /** Each with the line where it was last set. */
  readonly variables: ReadonlyMap<string, Value & { readonly line: number }>;
  /** The lines that read another file, or run text as commands. */
  readonly unfollowed: readonly number[];
  /** The first line that no shell could read. */
  readonly brokenLine: number | undefined;
}

/** Whether a test holds or a command runs; `undefined` if only a shell can tell. */
type Truth = boolean | undefined;

// `export "OS_USERNAME=demo"`
const QUOTED_ASSIGNMENT = /^([A-Za-z_]\w*)=([^]*)$/;
// In another shell's syntax, or mistyped: `$env:OS_USERNAME`, `setenv OS_USERNAME`, `OS_USERNAME =`
const MENTION = /(?:^|\W)(OS_[A-Z_]+)\s*(?:=|$)/;
// What shows that a value has lost its end to the shell: `&b` in `A=a&b`, but not `;fi` or `&& b`
const CUTS_A_VALUE = /[<>]|[&|](?![&|])|;(?![\s;}]|$|(?:export|unset|fi|done)\b|\w+=)/y;

const DECLARERS = ["export", "declare", "typeset", "readonly", "local"];
const INCLUDERS = ["source", ".", "eval"];
const PRINTERS = ["echo", "printf", "grep"];

const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);
const and = (a: Truth, b: Truth): Truth => (a === false || b === false ? false : a && b);

/** Only `-z` and `-n` are worked out, which is what generated files use. */
function testLength(flag: string | undefined, value: Value | undefined): Truth {
  if (!value || (value.doubt && value.doubt !== "outside-variable")) return undefined;
  if (flag === "-z") return value.text === "";
  return flag === "-n" ? value.text !== "" : undefined;
}

class Evaluator {
  readonly variables = new Map<string, Value & { readonly line: number }>();
  readonly unfollowed: number[] = [];
  readonly #lines: Lines;

  constructor(private readonly text: string) {
    this.#lines = new Lines(text);
  }

  findLine(offset: number): number {
    return this.#lines.locate({ start: offset, end: offset }).line;
  }

  /** Follows `node`, which `runs` or may run, and says whether it succeeds. */
  follow(node: SyntaxNode, runs: Truth): Truth {
    if (runs === false) return undefined;
    switch (node.type) {
      case "Script":
      case "CompoundList":
        return node.commands.map(({ command }) => this.follow(command, runs)).at(-1);
      case "Command":
        return this.#run(node, runs);
      case "TestCommand": {
        const test = node.expression;
        return test.type === "TestUnary"
          ? testLength(test.operator, this.#expand(test.operand))
          : undefined;
      }
      case "AndOr":
        return node.commands.reduce<Truth>((status, command, index) => {
          if (index === 0) return this.follow(command, runs);
          const isReached = node.operators[index - 1] === "&&" ? status : not(status);
          const next = this.follow(command, and(runs, isReached));
          return isReached === false ? status : isReached && next;
        }, undefined);
      case "If": {
        const runsElse = [node, ...node.elif].reduce<Truth>((isReached, { clause, then }) => {
          const holds = this.follow(clause, isReached);
          this.follow(then, and(isReached, holds));
          return and(isReached, not(holds));
        }, runs);
        if (node.else) this.follow(node.else, runsElse);
        return undefined;
      }
      case "Word":
        return undefined;
      default:
        // The body of a loop, a function or a pipe may run any number of times, or in another shell.
        forEachChild(node, (child) => void this.follow(child, undefined));
        return undefined;
    }
  }

  #expand(word: CommandArgument): Value {
    if (word.type === "Word") return expandWord(word, this.variables);
    if (word.value.type !== "Word" || word.index) return markDoubtful("expansion");
    const value = expandWord(word.value, this.variables);
    return word.append ? joinValues([this.variables.get(word.name) ?? { text: "" }, value]) : value;
  }

  #run({ name, prefix, args, pos }: Command, runs: Truth): Truth {
    const line = this.findLine(pos);
    const set = (variable: string, { text, doubt }: Value) =>
      this.variables.set(variable, {
        text,
        doubt: doubt ?? (runs ? undefined : "condition"),
        line,
      });
    const doubtMentions = (words: readonly CommandArgument[]) => {
      for (const variable of words.flatMap(({ text }) => MENTION.exec(text)?.[1] ?? []))
        set(variable, markDoubtful("no-assignment"));
    };
    const command = name?.value ?? "";
    const assignments = prefix.filter((each) => each.type === "Assignment");

    if (assignments.length > 0 || DECLARERS.includes(command)) {
      const words = assignments.length > 0 ? [...assignments, ...(name ? [name] : [])] : args;
      for (const [index, word] of words.entries()) {
        const next = words[index + 1];
        const assigned = this.#readAssignment(word, next);
        if (assigned) set(...assigned);
        else if (next?.text.startsWith("=") || word.text.includes("=")) doubtMentions([word]);
      }
    } else if (command === "unset") {
      for (const { text } of args.map((each) => this.#expand(each))) {
        const old = this.variables.get(text);
        if (runs) this.variables.delete(text);
        else if (old) set(text, old);
      }
    } else if (command === "read") {
      for (const { text } of args) set(text, markDoubtful("prompt"));
    } else if (command === "[" || command === "test") {
      const [flag, word] = args;
      return word && args.length <= 3 ? testLength(flag?.text, this.#expand(word)) : undefined;
    } else if (INCLUDERS.includes(command)) {
      this.unfollowed.push(line);
    } else if (name && !PRINTERS.includes(command)) {
      doubtMentions([name, ...args]);
    }
    return undefined;
  }

  /** The variable that `word` sets, and its value. */
  #readAssignment(
    word: CommandArgument,
    next: CommandArgument | undefined,
  ): [string, Value] | undefined {
    const value = this.#expand(word);
    const [, name, text = ""] =
      word.type === "Word"
        ? (QUOTED_ASSIGNMENT.exec(value.text) ?? [])
        : ["", word.name, value.text];
    if (name === undefined) return undefined;
    // In `export A=two words`, the shell would drop the second word without a message.
    const losesWords =
      next?.type === "Word" && !/^["']?\w+=/.test(next.text) && !MENTION.test(next.text);
    CUTS_A_VALUE.lastIndex = word.end;
    const isCut = losesWords || CUTS_A_VALUE.test(this.text);
    return [name, { text, doubt: value.doubt ?? (isCut ? "unquoted" : undefined) }];
  }
}

export function readScript(text: string): Script {
  const tree = parse(text);
  const evaluator = new Evaluator(text);
  evaluator.follow(tree, true);
  // A placeholder such as `A=<password>` spoils only its own value, which is then reported by name.
  const error = tree.errors?.find(({ message }) => message !== "expected redirect target");
  const { variables, unfollowed } = evaluator;
  return { variables, unfollowed, brokenLine: error && evaluator.findLine(error.pos) };
}
