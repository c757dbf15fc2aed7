export const MASK = "[redacted]";

/** A program may load two copies of this package, as ESM and as CommonJS. Both know a Secret by this. */
const BRAND = /* @__PURE__ */ Symbol.for("cloud-provider-core.Secret");

/**
 * A password or token that cannot be printed by accident. `console.log`, `JSON.stringify`, `String`
 * and `structuredClone` never see the text; only {@link Secret.reveal} gives it.
 *
 * @group Any cloud
 * @example
 * ```ts
 * import { Secret } from "cloud-provider-core/config";
 *
 * const password = new Secret("hunter2");
 * console.log(JSON.stringify({ password }), password.reveal());
 * ```
 * ```text
 * {"password":"[redacted]"} hunter2
 * ```
 */
export class Secret {
  readonly #text: string;

  /** Wraps `text`. */
  constructor(text: string) {
    this.#text = text;
  }

  /** The text itself. */
  reveal(): string {
    return this.#text;
  }

  /** Always `[redacted]`. */
  toString(): string {
    return MASK;
  }

  /** Always `[redacted]`. */
  toJSON(): string {
    return MASK;
  }

  /** @hidden */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Secret ${MASK}`;
  }

  static {
    Object.defineProperty(this.prototype, BRAND, { value: true });
  }

  /** @hidden */
  static [Symbol.hasInstance](value: unknown): boolean {
    // A subclass inherits this method, and is tested in the ordinary way.
    if (this !== Secret) return Function.prototype[Symbol.hasInstance].call(this, value);
    return typeof value === "object" && value !== null && BRAND in value;
  }
}

/** Whether `value` is what JSON or `structuredClone` leaves of a `Secret`. */
export function isLostSecret(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return value === MASK;
  return !(value instanceof Secret) && !Array.isArray(value) && Object.keys(value).length === 0;
}

export function explainLostSecret(name: string): { message: string; hint: string } {
  return {
    message: `${name} has lost its text, as a Secret does in JSON and in structuredClone.`,
    hint: "Copy a config with a spread, or parse the file again.",
  };
}
