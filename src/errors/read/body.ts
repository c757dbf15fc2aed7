/** Reads a response body, or an SDK's error object, by the providers' shapes. */
import type { Layer } from "../layer.js";
import { SOURCES } from "../sources.js";
import type { ErrorSource, BodyShape } from "../rule-types.js";
import type { Budget } from "./budget.js";
import { readHttpStatus, getFirstText, getText } from "./values.js";

// Where services that have no table here usually keep these. The empty path is the body itself.
const USUAL_MESSAGES = [
  "",
  "message",
  "Message",
  "error.message",
  "errors.0.message",
  "errorMessage",
  "error_message",
  "errors.0.detail",
  "description",
  "error",
  "err",
  "detail",
  "title",
];
const USUAL_CODES = ["code", "Code", "errorCode", "error_code", "error.code", "errors.0.code"];

const SHAPES = SOURCES.flatMap((provider) =>
  (provider.shapes ?? []).map((shape) => ({ provider, shape, when: Object.entries(shape.when) })),
);

/** AWS may put a namespace before a code: `com.amazon#` in its JSON protocols, and `Client.` in CloudTrail. */
const NAMESPACE = /^[^]*#|^(Client|Server)\./;

function readCodes(value: unknown, { impliedCode, codes = [], codeNames }: BodyShape): string[] {
  const stated = codes
    .map((selector) => getText(value, selector))
    .filter((code) => code !== undefined);
  const named = stated.map((code) => codeNames?.[code] ?? code.replace(NAMESPACE, ""));
  return impliedCode ? [impliedCode, ...named] : named;
}

/** What `value` says, if it has some provider's layout. Those of `expected` are tried first. */
export function readKnownBody(
  value: unknown,
  budget: Budget,
  expected?: ErrorSource,
): Layer | undefined {
  if (value == null) return undefined;
  const fits = ({ when }: (typeof SHAPES)[number]) =>
    when.every(([path, pattern]) => pattern.test(getText(value, path) ?? ""));
  const found =
    SHAPES.find((each) => each.provider === expected && fits(each)) ?? SHAPES.find(fits);
  if (!found) return undefined;
  const { provider, shape } = found;
  return {
    provider,
    hasBody: true,
    message: budget.take(getText(value, shape.message) ?? ""),
    codes: readCodes(value, shape),
    status: readHttpStatus(getText(value, shape.status)),
    subject: getText(value, shape.subject),
    subjectKind: getText(value, shape.subjectKind),
    operation: getText(value, shape.operation),
    retryAfter: getText(value, shape.retryAfter),
  };
}

/** The code of a body or an error of no known layout, such as `NoSuchKey`. A status is none. */
export function readUsualCode(value: unknown): string | undefined {
  const code = getFirstText(value, USUAL_CODES);
  return code && /^[a-z][\w.-]*$/i.test(code) ? code : undefined;
}

/** What a body of no known layout says, such as a proxy's page. */
export function readForeignBody(body: unknown, budget: Budget): Layer | undefined {
  const message = budget.take(getFirstText(body, USUAL_MESSAGES) ?? "").trim();
  const code = readUsualCode(body);
  return message ? { message, codes: code ? [code] : [], hasBody: true } : undefined;
}
