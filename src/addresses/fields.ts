import { type Diagnostic, failure, printable, type Result, resultOf } from "../result.js";

const MAX_LIST_LENGTH = 100_000;
const MAX_TEXT_LENGTH = 1024;
const MAX_SHOWN_KEY_LENGTH = 120;
const SHORT = `at most ${MAX_TEXT_LENGTH} characters long`;

type Key = string | number;
type Container = Readonly<Record<Key, unknown>>;

/** How a value of the wrong shape is reported. */
export type Complaint = Pick<Diagnostic, "code" | "hint">;

interface Report {
  readonly complaint: Complaint;
  readonly diagnostics: Diagnostic[];
}

function isObject(value: unknown): value is Container {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * An object of unknown shape, read one typed field at a time. A field of the wrong type is reported
 * with its path and then reads as missing, so that one pass finds every problem. `null` is missing.
 */
export class Fields {
  private path: string | undefined;

  constructor(
    private readonly values: Container,
    private readonly report: Report,
    private readonly parent?: Fields,
    private readonly key: Key = "",
  ) {}

  keys(): string[] {
    return Object.keys(this.values).filter((key) => {
      if (key.length <= MAX_TEXT_LENGTH) return true;
      this.reject(key, `given a name that is ${SHORT}`);
      return false;
    });
  }

  has(key: Key): boolean {
    return this.values[key] != null;
  }

  hasObject(key: Key): boolean {
    return isObject(this.values[key]);
  }

  text(key: Key): string | undefined {
    const value = this.values[key];
    if (typeof value === "string" && value.length <= MAX_TEXT_LENGTH) return value;
    if (value != null) this.reject(key, typeof value === "string" ? SHORT : "text");
    return undefined;
  }

  requiredText(key: Key): string {
    if (!this.has(key)) this.reject(key, "text");
    return this.text(key) ?? "";
  }

  number(key: Key): number | undefined {
    const value = this.values[key];
    if (typeof value === "number" && Number.isFinite(value)) return value;
    if (value != null) this.reject(key, "a number");
    return undefined;
  }

  flag(key: Key): boolean {
    const value = this.values[key];
    if (value != null && typeof value !== "boolean") this.reject(key, "true or false");
    return value === true;
  }

  oneOf<Choice extends string>(key: Key, choices: readonly Choice[]): Choice | undefined {
    const value = this.values[key];
    const choice = choices.find((each) => each === value);
    if (choice === undefined) this.reject(key, `one of ${choices.join(", ")}`);
    return choice;
  }

  object(key: Key): Fields {
    const value = this.values[key];
    if (isObject(value)) return new Fields(value, this.report, this, key);
    if (value != null) this.reject(key, "an object");
    return new Fields({}, this.report, this, key);
  }

  /** What `read` makes of each item of a list. */
  list<T>(key: Key, read: (items: Fields, index: number) => T | undefined): T[] {
    const value = this.values[key] ?? [];
    if (!Array.isArray(value) || value.length > MAX_LIST_LENGTH) {
      this.reject(key, Array.isArray(value) ? `at most ${MAX_LIST_LENGTH} items long` : "a list");
      return [];
    }
    const items = new Fields(value as Readonly<Record<number, unknown>>, this.report, this, key);
    const results: T[] = [];
    for (let index = 0; index < value.length; index++) {
      const result = read(items, index);
      if (result !== undefined) results.push(result);
    }
    return results;
  }

  texts(key: Key): string[] {
    return this.list(key, (items, index) => items.requiredText(index));
  }

  /** What `read` makes of each object in a list. */
  objects<T>(key: Key, read: (item: Fields) => T | undefined): T[] {
    return this.list(key, (items, index) => {
      if (items.hasObject(index)) return read(items.object(index));
      items.reject(index, "an object");
      return undefined;
    });
  }

  /** Reports that a field is not what it must be. */
  reject(key: Key, expected: string): void {
    const path = this.pathTo(key);
    const message = `${path} must be ${expected}.`;
    this.report.diagnostics.push({ severity: "error", message, path, ...this.report.complaint });
  }

  /** Reports that this object is not what it must be. */
  rejectWhole(expected: string): void {
    this.parent?.reject(this.key, expected);
  }

  warn(key: Key, warning: Pick<Diagnostic, "code" | "message" | "hint">): void {
    this.report.diagnostics.push({ severity: "warning", path: this.pathTo(key), ...warning });
  }

  private pathTo(key: Key): string {
    const here = (this.path ??= this.parent?.pathTo(this.key));
    if (typeof key === "number") return `${here ?? ""}[${key}]`;
    const name = printable(key.slice(0, MAX_SHOWN_KEY_LENGTH));
    return here === undefined ? name : `${here}.${name}`;
  }
}

/** What `read` makes of `input`, unless it is of the wrong shape or throws when looked at. */
export function readFields<T>(
  input: unknown,
  complaint: Complaint,
  read: (fields: Fields) => T,
): Result<T> {
  const diagnostics: Diagnostic[] = [];
  const refusal = (message: string) => failure([{ severity: "error", message, ...complaint }]);
  try {
    if (!isObject(input)) return refusal("The argument must be an object.");
    return resultOf(read(new Fields(input, { complaint, diagnostics })), diagnostics);
  } catch {
    return refusal("The argument threw an exception when it was read.");
  }
}
