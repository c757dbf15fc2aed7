// How quotes, comments and escapes silently change a value from what was typed, and what a value
// that Go refuses was meant to be. No message repeats the value.
import type { ValueProblem } from "../../engine/finding.js";
import type { Key } from "../../engine/table.js";
import type { Decoded } from "../../engine/value-types.js";
import type { Mismatch } from "./decode.js";
import { resolvePlain } from "../../../shared/yaml/scalars.js";
import type { YamlScalar } from "../../../shared/yaml/tree.js";

/** A scalar that Go takes, with the text around it. */
export interface WrittenScalar {
  readonly key: Key;
  readonly node: YamlScalar;
  /** What Go's field receives. */
  readonly decoded: Decoded;
  /** The scalar as it stands in the file, quotes included. */
  readonly source: string;
  /** The anchor before it, with its `&`, if no alias uses that. */
  readonly idleAnchor: string | undefined;
  /** The rest of the line on which it ends. */
  readonly after: string;
}

type Check = (written: WrittenScalar) => ValueProblem | undefined;

const QUOTE_WHOLE = "If that is a part of the value, put the whole value in quotes.";

/** `password: &x7`, `password: !x7`, `password: !vault |` */
const findMarkup: Check = ({ key, node, idleAnchor }) => {
  const isForeignTag =
    node.tag !== undefined && !/^!!(?:str|int|float|bool|null|binary)$/.test(node.tag);
  if (!isForeignTag && idleAnchor === undefined) return undefined;
  const [mark, role] = isForeignTag ? ["!", "a tag"] : ["&", "an anchor"];
  return {
    code: "needs-quotes",
    message: `${key.name} starts with \`${mark}\`, so YAML takes its first word for ${role} and drops it.`,
    hint: QUOTE_WHOLE,
    changesValue: isForeignTag || node.text === "" || key.type.isSecret === true,
  };
};

/** `password: ab #cd`, `password: #cd`, `name: net #2` */
const findCuttingComment: Check = ({ key, node, after }) => {
  const [, comment] = /^[ \t]*(#.*)/.exec(after) ?? [];
  if (node.style !== "plain" || comment === undefined) return undefined;
  const isSuspect = key.type.isSecret ? /^#(?:\S|$)/.test(comment) : /^#\d+\s*$/.test(comment);
  if (!isSuspect) return undefined;
  const isWholeValue = node.start === node.end && /^#\S+$/.test(comment);
  return {
    code: "value-cut-by-comment",
    message: `${key.name} ends at the \`#\`, because YAML takes the rest of the line for a comment.`,
    hint: `${QUOTE_WHOLE} If it is a comment, put a space after the \`#\`.`,
    changesValue: true,
    edits: isWholeValue ? [quoteInPlace(node.start + after.indexOf("#"), comment)] : [],
  };
};

function quoteInPlace(start: number, text: string) {
  return { start, end: start + text.length, text: `'${text.replaceAll("'", "''")}'` };
}

/** `name: 010` through JSON, which is the number 8. */
const findRetyping: Check = ({ key, node, decoded }) => {
  if (typeof decoded !== "string" || node.isNull || node.tag || decoded === node.text)
    return undefined;
  const kind = typeof resolvePlain(node.text) === "boolean" ? "a boolean" : "a number";
  return {
    code: "needs-quotes",
    message: `${key.name} has no quotes, so YAML reads it as ${kind}, and the controller gets another text.`,
    hint: "Put it in quotes.",
    isError: true,
    changesValue: true,
    replacement: node.text,
  };
};

/** `password: null`, `password: ~` */
const findNullSecret: Check = ({ key, node, source }) => {
  if (!key.type.isSecret || !node.isNull || source === "" || source === "null") return undefined;
  const message = `${key.name} is one of YAML's words for nothing, so it is empty.`;
  return { code: "needs-quotes", message, hint: "If that is the value, put it in quotes." };
};

/** `port: 0443` is 291, and `port: 4.43` is 4. */
const findOtherNumber: Check = ({ key, node, decoded }) => {
  if (typeof decoded !== "number" || !/^[-+]?\d+(?:\.\d+)?$/.test(node.text)) return undefined;
  if (Number(node.text) === decoded) return undefined;
  const isOctal = !node.text.includes(".");
  const cause = isOctal
    ? "starts with 0, so YAML reads it as octal"
    : "has a fraction, which is dropped";
  return {
    code: "invalid-integer",
    message: `${key.name} ${cause}.`,
    hint: "Write a whole number with no leading zero.",
    isError: isOctal,
    changesValue: true,
    replacement: isOctal ? String(Number(node.text)) : undefined,
  };
};

/** `user: “admin”` */
const findCurlyQuotes: Check = ({ key, node }) => {
  const [, inside] = /^[“”„‘’](.*)[“”‘’"']$/.exec(node.text) ?? [];
  if (inside === undefined || node.style !== "plain") return undefined;
  return {
    code: "wrong-quotes",
    message: `${key.name} is in curly quotes, which become a part of the value.`,
    hint: 'Type straight quotes (") in their place.',
    isError: true,
    replacement: inside,
  };
};

/** `password: |` with the password on the next line. */
const findFinalLineBreak: Check = ({ key, node }) => {
  if (node.style !== "block" || !/^.+\n$/.test(node.text)) return undefined;
  return {
    code: "padded-value",
    message: `${key.name} is written as a block, so it ends with a line break.`,
    hint: "Write `|-`, or put the value in quotes on the key's own line.",
    changesValue: true,
    replacement: key.type.isSecret ? undefined : node.text.trimEnd(),
  };
};

/** An escape that people seldom mean: `"CORP\robot"`, `"C:\temp"`. A pair of backslashes is skipped. */
const LETTER_ESCAPE = /\\\\|(\\[0abtnvfreNLP_])/g;

const findAccidentalEscape: Check = ({ key, node, source }) => {
  // PEM text needs its \n, and a final \n is padding.
  if (!source.startsWith('"') || node.text.includes("-----BEGIN")) return undefined;
  const inside = source.slice(1, -1);
  const escapes = Array.from(inside.replace(/(?:\\r)?\\n$/, "").matchAll(LETTER_ESCAPE));
  if (!escapes.some(([, escape]) => escape !== undefined)) return undefined;
  // A secret may hold any character, so there the escape may be meant.
  const isSurelyWrong = key.type.isSecret !== true;
  return {
    code: "escape-in-value",
    message: `${key.name} holds a backslash that, between double quotes, starts an escape for an unseen character.`,
    hint: "If you mean a backslash, write it twice.",
    isError: isSurelyWrong,
    changesValue: isSurelyWrong,
    replacement: isSurelyWrong && !/\\[\\"ux]|\n/.test(inside) ? inside : undefined,
  };
};

/** A line that is indented too far, or lacks the space after its colon, joins the value above it. */
const findWrapping: Check = ({ key, node, source }) => {
  if (node.style === "block" || !/[^\\\r]\r?\n/.test(source)) return undefined;
  if (node.text.includes("-----BEGIN")) return undefined;
  return {
    code: "wrapped-value",
    message: `${key.name} goes on in the next line, which YAML joins to it with a space.`,
    hint: "Keep the value on one line. If the next line is a key, line it up and write `key: value`.",
    changesValue: node.style === "plain",
  };
};

/** `server: a ; note`, as in an INI file. */
const findSemicolon: Check = ({ key, node }) => {
  if (node.style !== "plain" || key.type.isSecret || !/ ;|;$/.test(node.text)) return undefined;
  return {
    code: "stray-text",
    message: `${key.name} holds a \`;\`, which starts no comment in YAML and stays in the value.`,
    hint: "Start a comment with `#`.",
    changesValue: true,
  };
};

/** The first that has something to say is taken for the cause. */
const CHECKS = [
  findMarkup,
  findCuttingComment,
  findRetyping,
  findNullSecret,
  findOtherNumber,
  findCurlyQuotes,
  findFinalLineBreak,
  findAccidentalEscape,
  findWrapping,
  findSemicolon,
];

export function findMistake(written: WrittenScalar): ValueProblem | undefined {
  for (const check of CHECKS) {
    const problem = check(written);
    if (problem) return problem;
  }
  return undefined;
}

/** What a value of the wrong type was meant to be, if it can only be one thing. */
export function guessMeaning({ node, shape }: Mismatch, key: Key): string | string[] | undefined {
  if (node.kind === "list" && shape.kind === "text" && (key.type.hasItems ?? key.holdsItems)) {
    const items = node.items.map((item) => (item.kind === "scalar" ? item.text : ""));
    return items.includes("") || key.type.shape.kind === "list" ? undefined : items.join(",");
  }
  if (node.kind !== "scalar" || node.tag) return undefined;
  // A comma at the end is a habit from JSON.
  const text = node.text.trim().replace(/,$/, "");
  switch (shape.kind) {
    case "text":
      return node.text;
    case "boolean":
      if (/^(?:true|yes|on|1)$/i.test(text)) return "true";
      return /^(?:false|no|off|0)$/i.test(text) ? "false" : undefined;
    case "integer":
      return /^(?:0|[1-9]\d{0,8})$/.test(text) ? text : undefined;
    case "float":
      return /^(?:0|[1-9]\d{0,8})(?:\.\d+)?$/.test(text) ? text : undefined;
    case "list":
      return /^\w[^[\]"']*$/.test(text) ? text.split(",").map((item) => item.trim()) : undefined;
    case "map":
      return undefined;
  }
}
