import type { Layer } from "../layer.js";
import { readForeignBody, readKnownBody } from "./body.js";
import { Budget } from "./budget.js";
import { isPythonDict, parseLoosely, salvageFields } from "./loose-json.js";
import { BODY, FIELD_END, type MaskedText } from "./mask.js";
import type { PrintedReply } from "./printed-replies.js";
import { readHttpStatus, getFirst, getFirstText } from "./values.js";

/** A body, a run of words, or the end of a field. */
const PART = new RegExp(`${BODY}+|[^${BODY}${FIELD_END}]+|${FIELD_END}`, "g");
const MESSAGE_FIELDS = ["error", "err", "msg", "message", "Message", "errorMessage", "log"];
const STATUS_FIELDS = ["status", "statusCode", "status_code", "code"];

/** Whether an object of no known layout tells of an error, and is not just a log's extra fields. */
function tellsOfError(value: unknown): boolean {
  const status = readHttpStatus(getFirstText(value, STATUS_FIELDS)) ?? 0;
  return status >= 400 || getFirst(value, MESSAGE_FIELDS) !== undefined;
}

/** `{"error": "instance not found", "status": 404}` is a service's body, unless it has a log record's level. */
function readLoneNotFound(value: unknown, budget: Budget): Layer | undefined {
  const isNotFound =
    getFirstText(value, STATUS_FIELDS) === "404" && getFirst(value, ["level", "msg"]) === undefined;
  const body = isNotFound ? readForeignBody(value, budget) : undefined;
  return body && { ...body, status: 404 };
}

/** Gathers a text's layers from left to right, which in a Go error is from the outside in. */
export class LayerCollector {
  readonly layers: Layer[] = [];
  /** A JSON log record, or the fields that a logger put after the text. It is read as the cause. */
  logRecord: unknown;
  /** Some JSON did not parse, so a part of the error is lost. */
  hasBrokenBody = false;
  /** The last layer, while it is a reply whose message or body may still follow. */
  #openReply: Layer | undefined;
  // The text as a whole has already been charged to the caller's budget.
  readonly #budget = new Budget();

  addReply({ layer, messageSpan }: PrintedReply): void {
    this.layers.push(layer);
    this.#openReply = messageSpan ? undefined : layer;
  }

  addText({ plain, masked }: MaskedText, start: number, end?: number): void {
    let from = start;
    for (const part of masked.slice(start, end).match(PART) ?? []) {
      const text = plain.slice(from, from + part.length);
      from += part.length;
      if (part === FIELD_END) this.#openReply = undefined;
      else if (part.startsWith(BODY)) this.#addBody(text);
      else if (text.trim()) this.#addWords(text);
    }
  }

  #addWords(message: string): void {
    if (!this.#openReply) {
      this.layers.push({ message });
      return;
    }
    this.#openReply = { ...this.#openReply, message: message.trim() };
    this.layers.splice(-1, 1, this.#openReply);
  }

  #addBody(text: string): void {
    const value = parseLoosely(text);
    const reply = this.#openReply;
    if (typeof value === "string" && !value.startsWith("<")) {
      this.#addBrokenBody(text);
    } else {
      const known = readKnownBody(value, this.#budget, reply?.provider);
      const body =
        known ??
        (reply?.status
          ? readForeignBody(value, this.#budget)
          : readLoneNotFound(value, this.#budget));
      if (body)
        this.#addBodyOfReply(isPythonDict(text) ? { ...body, needsResource: true } : body, reply);
      else if (tellsOfError(value)) this.logRecord = value;
    }
    this.#openReply = undefined;
  }

  #addBrokenBody(text: string): void {
    this.hasBrokenBody = true;
    const fields = salvageFields(text);
    if (this.#openReply?.status) this.#addWords(getFirstText(fields, MESSAGE_FIELDS) ?? "");
    else if (tellsOfError(fields)) this.logRecord = fields;
  }

  #addBodyOfReply(body: Layer, reply: Layer | undefined): void {
    // The body takes over the status. Any words between the two stay, as a wrapper's.
    if (reply?.status) this.layers.splice(-1, 1, { message: reply.message });
    this.layers.push({
      ...body,
      provider: body.provider ?? reply?.provider,
      printedBy: reply?.provider,
      needsResource: body.needsResource ?? reply?.needsResource,
      method: reply?.method,
      url: reply?.url,
      status: reply?.status ?? body.status,
      codes: [...(body.codes ?? []), ...(reply?.codes ?? [])],
    });
  }
}
