import type { Evidence } from "../evidence.js";
import { readForeignBody, readShape } from "./body.js";
import { Budget } from "./budget.js";
import { findList } from "./list.js";
import { findReplies, type PrintedReply } from "./replies.js";
import { BODY, FIELD_END, type Scan, scan } from "./scan.js";
import { firstAt, parsed } from "./values.js";

/** What one error says by itself, and the errors inside it that are still to be read. */
export interface Reading {
  readonly layers: readonly Evidence[];
  readonly members?: readonly unknown[] | undefined;
  readonly cause?: unknown;
}

/** A body, a run of words, or the end of a field. */
const PART = new RegExp(`${BODY}+|[^${BODY}${FIELD_END}]+|${FIELD_END}`, "g");
/** A wrapper's colon or a log's error field. @kubernetes/client-node prints `Headers: ` after a body. */
const LEADS_TO_CAUSE = /(?<!Headers):\s|\berr(or)?"?=/;
const RECORD_FIELDS = ["error", "err", "msg", "message", "log"];

/** Gathers a text's layers from left to right, which in a Go error is from the outside in. */
class Layers {
  readonly all: Evidence[] = [];
  /** A JSON log record, or the fields that a logger put after the text. */
  record: unknown;
  /** The last layer, while it is a reply that may yet get a message or a body. */
  #open: Evidence | undefined;
  // The text as a whole has been charged to the caller's budget.
  readonly #budget = new Budget();

  addReply({ evidence, messageSpan }: PrintedReply): void {
    this.all.push(evidence);
    this.#open = messageSpan ? undefined : evidence;
  }

  addText({ plain, masked }: Scan, start: number, end?: number): void {
    for (const { 0: part, index } of masked.slice(start, end).matchAll(PART)) {
      const text = plain.slice(start + index, start + index + part.length);
      if (part === FIELD_END) this.#open = undefined;
      else if (part.startsWith(BODY)) this.#addBody(parsed(text));
      else if (text.trim()) this.#addWords(text);
    }
  }

  #addWords(message: string): void {
    if (!this.#open) {
      this.all.push({ message });
      return;
    }
    this.#open = { ...this.#open, message: message.trim() };
    this.all.splice(-1, 1, this.#open);
  }

  #addBody(value: unknown): void {
    const open = this.#open;
    this.#open = undefined;
    // JSON that does not parse was cut short or mangled: it is nobody's word.
    if (typeof value === "string" && !value.startsWith("<")) return;
    const known = readShape(value, this.#budget, open?.provider);
    const body = known ?? (open?.status ? readForeignBody(value, this.#budget) : undefined);
    if (!body) {
      if (firstAt(value, RECORD_FIELDS) !== undefined) this.record = value;
      return;
    }
    // The body takes over the status. Whose client printed it, and in what words, stays as context.
    const { method, url, status = body.status, codes = [] } = open ?? {};
    const provider = body.provider ?? open?.provider;
    if (open?.status) {
      this.all.splice(-1, 1, { message: "", provider: open.provider }, { message: open.message });
    }
    this.all.push({
      ...body,
      provider,
      method,
      url,
      status,
      codes: [...(body.codes ?? []), ...codes],
    });
  }
}

/** Words after the last reply are context, unless they bring in a further cause. */
function withAsidesFirst(layers: readonly Evidence[]): readonly Evidence[] {
  const end = layers.findLastIndex(({ provider }) => provider) + 1;
  if (end === 0 || layers.slice(end).some(({ message }) => LEADS_TO_CAUSE.test(message)))
    return layers;
  return [...layers.slice(0, end - 1), ...layers.slice(end), ...layers.slice(end - 1, end)];
}

function readLayers(text: Scan, replies: readonly PrintedReply[]): Reading {
  const layers = new Layers();
  let done = 0;
  for (const reply of replies) {
    layers.addText(text, done, reply.start);
    layers.addReply(reply);
    done = reply.end;
  }
  layers.addText(text, done);
  return { layers: withAsidesFirst(layers.all), cause: layers.record };
}

/** Reads an error's message, or a line of a log. */
export function readText(source: string, budget: Budget): Reading {
  // Text pasted from a web page may have no-break spaces.
  const text = scan(budget.take(source).replaceAll("\u00a0", " "), budget);
  const replies = findReplies(text);
  const list = findList(text, replies);
  if (!list) return readLayers(text, replies);
  const around = scan(list.around, budget);
  return { ...readLayers(around, findReplies(around)), members: list.members };
}
