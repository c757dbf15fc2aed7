import { clientErrorOf } from "../client-errors.js";
import type { Evidence } from "../evidence.js";
import { readForeignBody, readShape } from "./body.js";
import type { Budget } from "./budget.js";
import { type Reading, readText } from "./text.js";
import { asStatus, type Fields, firstAt, firstTextAt, parsed, textAt } from "./values.js";

// Where fetch, undici, axios, got, gaxios and the clouds' SDKs keep each part of an exchange.
const STATUS = [
  "response.status",
  "response.statusCode",
  "$metadata.httpStatusCode",
  "statusCode",
  "status",
  "code",
];
const BODY = [
  "body",
  "response.data",
  "response.bodyAsText",
  "response.body",
  "$responseBodyText",
  "data",
];
const HEADERS = ["response.headers", "$response.headers", "headers", "metadata"];
const METHOD = ["method", "config.method", "options.method", "request.method"];
const URL = ["url", "config.url", "options.url", "request.url", "request.path"];
const URL_TEXT = [...URL, ...URL.map((path) => `${path}.href`)];
const MESSAGE = ["message", "msg", "log", "statusText"];

/** The reply that an object is, or carries. */
export function readReply(source: unknown, budget: Budget): Evidence | undefined {
  const status = STATUS.map((path) => asStatus(textAt(source, path))).find(Boolean);
  const raw = firstAt(source, BODY);
  const body = typeof raw === "string" ? parsed(budget.take(raw)) : raw;
  const content =
    readShape(body, budget) ??
    readShape(source, budget) ??
    (status ? (readForeignBody(body, budget) ?? { message: "" }) : undefined);
  return (
    content && {
      ...content,
      status: status ?? content.status,
      headers: firstAt(source, HEADERS),
      method: firstTextAt(source, METHOD),
      url: budget.take(firstTextAt(source, URL_TEXT) ?? ""),
    }
  );
}

/** got gives a refusal an empty cause, and gaxios a copy of the body. Neither is another failure. */
function addsNothing(cause: unknown, reply: Evidence): boolean {
  const message = textAt(cause, "message");
  return message === undefined
    ? typeof cause === "object" && Object.keys(cause ?? {}).length === 0
    : message === reply.message;
}

function causeOf(error: Fields, reply: Evidence | undefined): unknown {
  const { cause } = error;
  if (reply?.hasBody) return addsNothing(cause, reply) ? undefined : cause;
  return cause ?? firstAt(error, ["originalError", "error", "err", "e"]);
}

/** Reads one error object. May throw, if the object will not give up its cause or its members. */
export function readObject(error: Fields, budget: Budget): Reading {
  const reply = readReply(error, budget);
  const message = firstTextAt(error, MESSAGE) ?? "";
  const text = readText(message === reply?.message ? "" : message, budget);
  const own = clientErrorOf(error);
  // A class's name can tell what went wrong, or what was being done: `AuthenticationError`.
  const name = budget.take(textAt(error, "name") ?? "").replace(/(?<=[a-z])(?=[A-Z])/g, " ");
  const layers: Evidence[] = [{ message: name, headers: firstAt(error, HEADERS) }, ...text.layers];
  if (own) layers.push({ message: "", clientError: own });
  if (reply) layers.push(reply);

  // Next to a reply, `errors` holds the details of that reply.
  const { errors } = error;
  return {
    layers,
    members: reply ? undefined : Array.isArray(errors) ? errors : text.members,
    cause: causeOf(error, reply) ?? (reply ? undefined : text.cause),
  };
}
