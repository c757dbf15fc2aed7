// What Go's YAML packages take a scalar for. They follow YAML 1.1, with some ways of their own.
import type { YamlNode, YamlScalar } from "./tree.js";

/** A `bigint` was written as an integer, and a `number` as a float. */
export type Resolved = string | boolean | bigint | number | null;

const TRUE = ["y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON"];
const FALSE = ["n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF"];
const INFINITY = /^[-+]?\.(?:inf|Inf|INF)$/; // -.inf
const NOT_A_NUMBER = /^\.(?:nan|NaN|NAN)$/; // .nan
const INTEGER = /^([-+]?)(0x[\da-f]+|0b[01]+|0o?[0-7]+|0|[1-9]\d*)$/i; // 0x1BB, 0673, +443
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i; // 1.5, 1e3, 089

/** The tags that ask for a type, with what `typeof` says of a value that has it. */
const TYPED_TAGS = new Map([
  ["!!bool", ["boolean"]],
  ["!!int", ["bigint"]],
  ["!!float", ["number", "bigint"]],
  ["!!null", ["object"]],
]);

function readInteger(text: string): bigint | undefined {
  const [, sign, digits] = INTEGER.exec(text) ?? [];
  // Only leading zeros could let a longer one fit in 64 bits.
  if (digits === undefined || digits.length > 200) return undefined;
  const size = BigInt(digits.replace(/^0(?=\d)/, "0o"));
  if (sign === "-") return size <= 2n ** 63n ? -size : undefined;
  return size < (sign === "+" ? 2n ** 63n : 2n ** 64n) ? size : undefined;
}

/** What `text` means without quotes. A date stays text. */
export function resolvePlain(text: string): Resolved {
  if (["", "~", "null", "Null", "NULL"].includes(text)) return null;
  if (TRUE.includes(text)) return true;
  if (FALSE.includes(text)) return false;
  if (INFINITY.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  if (NOT_A_NUMBER.test(text)) return NaN;
  if (!/^[-+.\d]/.test(text)) return text;
  // After a leading dot, an underscore counts only between digits.
  const digits = text.replace(text.startsWith(".") ? /(?<=\d)_(?=\d)/g : /_/g, "");
  const isFloat = FLOAT.test(digits) && Number.isFinite(Number(digits));
  return readInteger(digits) ?? (isFloat ? Number(digits) : text);
}

function decodeBase64(text: string): string | undefined {
  try {
    return new TextDecoder().decode(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)));
  } catch {
    return undefined;
  }
}

/** What a scalar means; `undefined` if its tag asks for a type that it does not have. */
export function resolve({ text, style, tag }: YamlScalar): Resolved | undefined {
  if (tag === undefined || tag === "!") return style === "plain" ? resolvePlain(text) : text;
  if (tag === "!!binary") return decodeBase64(text);
  const types = TYPED_TAGS.get(tag);
  if (!types) return text;
  const value = resolvePlain(text);
  return types.includes(typeof value) ? value : undefined;
}

/** What a Go boolean field receives; `undefined` if the node is no boolean. */
export function readYamlBoolean(node: YamlNode | undefined): boolean | undefined {
  const value = node?.kind === "scalar" ? resolve(node) : undefined;
  return typeof value === "boolean" ? value : undefined;
}

/** The shortest number that is the same as `value` in 32 bits. */
export function roundToFloat32(value: number): number {
  const rounded = Math.fround(value);
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(rounded.toPrecision(digits));
    if (Math.fround(short) === rounded) return short;
  }
  return Number(rounded.toPrecision(9));
}

/** A float as sigs.k8s.io/yaml turns it into text: 1.10 is `1.1`, and 12345678.9 is `1.2345679e+07`. */
export function formatFloat(value: number): string {
  const short = roundToFloat32(value);
  if (Number.isNaN(short)) return "NaN";
  if (!Number.isFinite(short)) return short > 0 ? "+Inf" : "-Inf";
  if (Object.is(Math.fround(value), -0)) return "-0";
  const [mantissa = "", power = ""] = short.toExponential().split("e");
  if (Number(power) >= -4 && Number(power) < 6) return String(short);
  return `${mantissa}e${power.charAt(0)}${power.slice(1).padStart(2, "0")}`;
}
