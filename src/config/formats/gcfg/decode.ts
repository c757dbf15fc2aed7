/** The text of a value, typed as gcfg types it. */
import type { ValueProblem } from "../../engine/finding.js";
import { parseInteger } from "../../engine/numbers.js";
import type { Key } from "../../engine/table.js";
import {
  trimSpace,
  type Decoded,
  type Shape,
  type Value,
  type ValueType,
} from "../../engine/value-types.js";

const TRUE_WORDS = ["true", "yes", "on", "1"];
const FALSE_WORDS = ["false", "no", "off", "0"];

function decodeText(shape: Shape, text: string): Decoded | undefined {
  switch (shape.kind) {
    case "text":
      return text;
    case "list":
      return [text];
    case "boolean":
      if (TRUE_WORDS.includes(text.toLowerCase())) return true;
      return FALSE_WORDS.includes(text.toLowerCase()) ? false : undefined;
    case "integer": {
      if (shape.min === 0 && /[+-]/.test(text)) return undefined;
      const number = parseInteger(trimSpace(text)) ?? NaN;
      return number >= shape.min && number <= shape.max ? number : undefined;
    }
    // No table for gcfg has these.
    case "float":
    case "map":
      return undefined;
  }
}

/**
 * What Go makes of `text`, or `undefined` if it refuses. `text` is `undefined` for a key with no
 * `=`, which sets a boolean and empties a list. Any other item of a list is a list of one.
 */
export function readValue({ type }: Key, text: string | undefined): Value | undefined {
  if (text === undefined) {
    if (type.shape.kind === "boolean") return true;
    return type.shape.kind === "list" ? [] : undefined;
  }
  const decoded = decodeText(type.shape, text);
  return decoded === undefined ? undefined : type.read(decoded);
}

function describeExpected({ shape, refusal }: ValueType): ValueType["refusal"] {
  if (shape.kind === "boolean") {
    const hint = "Write true or false. Go also reads yes, no, on, off, 1 and 0.";
    return { code: "invalid-boolean", expected: "a boolean", hint };
  }
  if (shape.kind !== "integer") return refusal;
  const expected = shape.min === 0 ? "a whole number, 0 or more, with no sign" : "an integer";
  return { code: "invalid-integer", expected, hint: "Write a whole number in digits, such as 3." };
}

function findFault({ shape }: ValueType, text: string, expected: string): string {
  if (shape.kind === "integer" && /^\d+$/.test(text)) {
    return `is too large: the limit is 2^${Math.log2(shape.max + 1)} - 1`;
  }
  const lacksUnit = shape.kind === "text" && /^[\d.]+$/.test(text);
  return lacksUnit ? `is ${expected}, and the number has no unit` : `is not ${expected}`;
}

/** Why {@link readValue} refused. The text is not repeated: a secret may have run into it. */
export function explainRefusal(key: Key, text: string | undefined): ValueProblem {
  const { name, type } = key;
  const expectation = describeExpected(type);
  if (text === undefined || expectation === undefined) {
    return {
      code: "missing-value",
      message: `${name} has no equals sign and no value.`,
      hint: `Write ${name} = value, or remove the line.`,
    };
  }
  const { code, expected, hint } = expectation;
  if (text === "") {
    const message = `${name} is empty, but must be ${expected}.`;
    return { code, message, hint: `${hint} To keep the default, remove the line.` };
  }
  const respelt = type.respell?.(text);
  const replacement =
    respelt !== undefined && readValue(key, respelt) !== undefined ? respelt : undefined;
  return { code, message: `${name} ${findFault(type, text, expected)}.`, hint, replacement };
}
