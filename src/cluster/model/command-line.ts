/** A program's flags, from a container's `command` and `args` or from a line of shell. */
import { readTexts } from "./fields.js";
import { type Setting, Settings } from "./settings.js";

export interface CommandLine {
  /** The words that are no flags, without their directories: the executable, and any subcommand. */
  readonly words: readonly string[];
  /** By their names with two dashes, however they were written. A flag with no value is `true`. */
  readonly flags: Settings;
}

type Word = Omit<Setting, "name"> & { readonly written: string };

/** A run of quoted and unquoted text, such as `--name="a b"`. */
const SHELL_WORD = /(?:"[^"]*"|'[^']*'|[^\s"'\\])+/g;
/** `--name`, `-name` or `--name=value` */
const FLAG = /^--?([a-z][\w.-]{0,80})(=|$)/i;
/** What a shell, Helm or Cluster API fills in later: `$NAME`, `${NAME}` or `{{ name }}` */
const FILLED_IN_LATER = /\$[\w{@*]|\{\{/;
/** After a flag, what is not its value: another flag, a script's `$ARGS`, or an operator such as `2>&1` */
const NO_VALUE = /^(?:[-;&|]|\d?>|\$[^(])/;

export function splitWords(script: string): string[] {
  return Array.from(script.matchAll(SHELL_WORD), ([word]) => word.replace(/["']/g, ""));
}

/** Kubernetes replaces `$(NAME)` by that variable, and leaves it as it is if there is none. */
export function expandVariables(written: string, environment: Settings): Word {
  const used: Setting[] = [];
  const value = written.replace(/\$\(([\w.-]+)\)/g, (reference, name: string) => {
    const found = environment.find(name) ?? {
      name,
      value: environment.isComplete ? reference : undefined,
    };
    used.push(found);
    return found.value ?? "";
  });
  const isKnown = used.every((each) => each.value !== undefined) && !FILLED_IN_LATER.test(written);
  return {
    written,
    value: isKnown ? value : undefined,
    isSecret: used.some((each) => each.isSecret),
  };
}

export function parseCommandLine(
  written: readonly string[],
  environment = new Settings([], false),
): CommandLine {
  const rest = written.map((word) => expandVariables(word, environment)).reverse();
  const words: string[] = [];
  const flags: Setting[] = [];
  let isComplete = true;
  for (let word = rest.pop(); word; word = rest.pop()) {
    const [start, called, equals] = FLAG.exec(word.written) ?? [];
    if (start === undefined || called === undefined) {
      if (word.value !== word.written) isComplete = false;
      words.push(word.written.slice(word.written.lastIndexOf("/") + 1));
      continue;
    }
    const name = `--${called.replaceAll("_", "-")}`;
    const next = rest.at(-1);
    if (equals) {
      flags.push({ ...word, name, value: word.value?.slice(start.length) });
    } else if (next && !NO_VALUE.test(next.written)) {
      flags.push({ ...rest.pop(), name, value: next.value });
    } else {
      flags.push({ name, value: "true" });
    }
  }
  return { words, flags: new Settings(flags, isComplete) };
}

/** A container that runs `sh -c SCRIPT` has its program and flags inside the script. */
export function readCommandLine(container: unknown, environment: Settings): CommandLine {
  const written = [...readTexts(container, "command"), ...readTexts(container, "args")];
  const isScript = /(?:^|\/)(?:ba|a|da)?sh$/.test(written[0] ?? "");
  const words = isScript ? written.slice(1).filter((word) => !/^-[a-z]+$/.test(word)) : written;
  return parseCommandLine(isScript ? words.flatMap(splitWords) : words, environment);
}
