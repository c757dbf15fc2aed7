/** Stage 1, for objects: an `Error`, an SDK's error, a response, or a log record. */
import type { Layer } from "../layer.js";
import { findClientError } from "./client-errors.js";
import { readForeignBody, readKnownBody, readUsualCode } from "./body.js";
import type { Budget } from "./budget.js";
import { type OwnPart, readText } from "./text.js";
import {
  type AnyObject,
  readHttpStatus,
  getFirst,
  getFirstText,
  parseIfJson,
  getText,
} from "./values.js";

// Where fetch, undici, axios, got, gaxios and the clouds' SDKs keep each part of an exchange.
const STATUS = [
  "response.status",
  "response.statusCode",
  "$metadata.httpStatusCode",
  "statusCode",
  "status_code",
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
const MESSAGE = ["message", "msg", "log", "Message", "errorMessage", "statusText"];
const CAUSE = ["originalError", "error", "err", "e"];

/** The place between the words of `AuthenticationError`. */
const CAMEL_CASE_JOINT = /(?<=[a-z])(?=[A-Z])/g;

function readStatus(source: unknown): number | undefined {
  for (const path of STATUS) {
    const status = readHttpStatus(getText(source, path));
    if (status) return status;
  }
  return undefined;
}

/** Google's SDK reads the response as a stream, and leaves the body's JSON in the message. */
function readBodyFromMessage(source: unknown, budget: Budget): Layer | undefined {
  const message = getText(source, "message");
  return message?.startsWith("{")
    ? readKnownBody(parseIfJson(budget.take(message)), budget)
    : undefined;
}

/** The reply that an object is, or carries. */
export function readReply(source: unknown, budget: Budget): Layer | undefined {
  const status = readStatus(source);
  const raw = getFirst(source, BODY);
  const body = typeof raw === "string" ? parseIfJson(budget.take(raw)) : raw;
  let content = readKnownBody(body, budget) ?? readKnownBody(source, budget);
  if (status) {
    content ??= readBodyFromMessage(source, budget) ??
      readForeignBody(body, budget) ?? { message: "" };
  }
  return (
    content && {
      ...content,
      status: status ?? content.status,
      headers: getFirst(source, HEADERS),
      method: getFirstText(source, METHOD),
      url: budget.take(getFirstText(source, URL_TEXT) ?? ""),
    }
  );
}

/** Whether a message is the reply's over again, alone or as the JSON that it was read from. */
function repeatsReply(message: string, reply: Layer | undefined, budget: Budget): boolean {
  if (message === reply?.message) return true;
  return (
    reply?.hasBody === true && readBodyFromMessage({ message }, budget)?.message === reply.message
  );
}

/** got gives a refusal an empty cause, and gaxios a copy of the body. Neither is another failure. */
function addsNothing(cause: unknown, reply: Layer, budget: Budget): boolean {
  const message = getText(cause, "message");
  if (message !== undefined) return repeatsReply(message, reply, budget);
  return typeof cause === "object" && Object.keys(cause ?? {}).length === 0;
}

function readCause(error: AnyObject, reply: Layer | undefined, budget: Budget): unknown {
  const { cause } = error;
  if (reply?.hasBody) return addsNothing(cause, reply, budget) ? undefined : cause;
  return cause ?? getFirst(error, CAUSE);
}

/** Reads one error object. May throw, if the object will not give up its cause or its members. */
export function readObject(error: AnyObject, budget: Budget): OwnPart {
  const reply = readReply(error, budget);
  const message = getFirstText(error, MESSAGE) ?? "";
  const text = readText(repeatsReply(message, reply, budget) ? "" : message, budget);
  // A class's name can tell what went wrong, or what was being done: `AuthenticationError`.
  const name = budget.take(getText(error, "name") ?? "").replace(CAMEL_CASE_JOINT, " ");
  const layers: Layer[] = [{ message: name, headers: getFirst(error, HEADERS) }];
  const clientError = findClientError(error);
  const code = reply?.hasBody || clientError ? undefined : readUsualCode(error);
  if (code) layers.push({ message: `(${budget.take(code)})` });
  layers.push(...text.layers);
  if (clientError) layers.push({ message: "", clientError });

  const cause = readCause(error, reply, budget);
  // Next to a reply, `errors` holds the details of that reply, and no further errors.
  if (reply) return { layers: [...layers, reply], cause };
  const { errors } = error;
  const members = Array.isArray(errors) ? errors : text.members;
  return { layers, members, cause: cause ?? text.cause };
}
