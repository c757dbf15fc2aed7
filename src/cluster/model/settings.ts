/** Named values: a program's flags or variables, a Service's annotations, a class's parameters. */
import { type Fields, readText } from "./fields.js";

export interface Setting {
  readonly name: string;
  /** Left out if the input does not show it, as for a variable from a Secret that was not given. */
  readonly value: string | undefined;
  /** The value came from a Secret, so no message may show it. */
  readonly isSecret?: boolean;
}

const BOOLEANS = new Map([
  ...["1", "t", "T", "true", "True", "TRUE"].map((text) => [text, true] as const),
  ...["0", "f", "F", "false", "False", "FALSE"].map((text) => [text, false] as const),
]);

/** As Go's `strconv.ParseBool`. */
export function parseBoolean(text: string): boolean | undefined {
  return BOOLEANS.get(text);
}

export class Settings {
  /**
   * @param entries - in order. Of a name that is repeated, the last counts.
   * @param isComplete - false if there may be more, as in a script's `$ARGS`
   */
  constructor(
    readonly entries: readonly Setting[],
    readonly isComplete = true,
  ) {}

  static fromMap(map: Fields): Settings {
    return new Settings(Object.keys(map).map((name) => ({ name, value: readText(map[name]) })));
  }

  find(name: string): Setting | undefined {
    return this.entries.findLast((entry) => entry.name === name);
  }

  /** The value, if the name is there and the input shows it. */
  get(name: string): string | undefined {
    return this.find(name)?.value;
  }

  /** The name is there, and its value is not known to be empty. */
  isSet(name: string): boolean {
    const found = this.find(name);
    return found !== undefined && found.value !== "";
  }

  /** The name is known to be left out or empty. It is not the opposite of {@link isSet}. */
  isUnset(name: string): boolean {
    const found = this.find(name);
    return found ? found.value === "" : this.isComplete;
  }

  /** A boolean's value, or `undefined` if it cannot be told. */
  isOn(name: string, byDefault = false): boolean | undefined {
    const found = this.find(name);
    if (!found) return this.isComplete ? byDefault : undefined;
    return parseBoolean(found.value ?? "");
  }

  /** The items of every occurrence, split at commas. */
  list(name: string): string[] {
    const values = this.entries.filter((entry) => entry.name === name);
    return values.flatMap(({ value }) => (value ? value.split(",") : []));
  }
}
