/** Objects in logs that JSON.parse refuses: Python's dicts, and JSON that was cut or wrapped. */
import { DOUBLE_QUOTED } from "./names.js";
import { type AnyObject, parseIfJson } from "./values.js";

/** `"a"`, `u'a'` or `None` */
const PYTHON_TOKEN = new RegExp(
  String.raw`u(?=")|${DOUBLE_QUOTED}|u?'((?:[^'\\\n]|\\.)*)'?|\b(?:None|True|False)\b`,
  "g",
);
const PYTHON_CONSTANTS = new Map([
  ["u", ""],
  ["None", "null"],
  ["True", "true"],
  ["False", "false"],
]);
/** `"message": "boom` or `'status': 500`, whether or not the value is closed. */
const TELLING_FIELD =
  /["'](status|code|reason|error|err|msg|message)["']: ?(?:(\d+)|"((?:[^"\\]|\\.)*)|'([^']*))/gi;

function convertToJsonToken(token: string, singleQuoted: string | undefined): string {
  if (singleQuoted !== undefined) return JSON.stringify(singleQuoted.replaceAll("\\'", "'"));
  return PYTHON_CONSTANTS.get(token) ?? token;
}

/** `{'a': 1}` or `{u'a': 1}` */
export const isPythonDict = (text: string) => /^\{\s*u?'/.test(text);

/** The object that a text holds as JSON or as a Python dict. If it holds neither, a string. */
export function parseLoosely(text: string): unknown {
  return parseIfJson(isPythonDict(text) ? text.replace(PYTHON_TOKEN, convertToJsonToken) : text);
}

/** The first status, code and message that can still be made out in a broken object. */
export function salvageFields(text: string): AnyObject {
  const fields: Record<string, string | undefined> = {};
  for (const [, key = "", number, doubleQuoted, singleQuoted] of text.matchAll(TELLING_FIELD)) {
    fields[key.toLowerCase()] ??= number ?? doubleQuoted ?? singleQuoted;
  }
  return fields;
}
