import * as z from "zod/mini";
import { classifyResponse } from "../../errors/index.js";
import { readShape } from "../../shared/schema.js";
import { makeFault, Fault } from "../fault.js";
import type { Secrets } from "../secrets.js";
import { readLocation } from "./redirect.js";
import { formatPlainUrl } from "./url.js";

const MAX_REPLY_MIB = 16;

export interface Reply {
  /** The request, as a message may name it. */
  readonly subject: string;
  /** The URL that answered, after any redirects. */
  readonly from: URL;
  readonly status: number;
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
  /** Parsed if it is JSON, and else the text. */
  readonly body: unknown;
}

/** A reply with a status of failure. */
export class ReplyFault extends Fault {
  constructor(
    readonly reply: Reply,
    secrets: Secrets,
  ) {
    const { code, ...classification } = classifyResponse(reply);
    const location = readLocation(reply);
    const onward = location ? `, a redirect to ${secrets.quote(formatPlainUrl(location))}` : "";
    super(
      `${reply.subject} was answered with status ${reply.status}${onward}.`,
      code === undefined || secrets.overlap(code) ? classification : { ...classification, code },
    );
  }
}

export function isRefusal(error: unknown, status: number): error is ReplyFault {
  return error instanceof ReplyFault && error.reply.status === status;
}

function readJsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export async function readBody(stream: AsyncIterable<Buffer>, subject: string): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_REPLY_MIB * 2 ** 20) {
      throw makeFault("reply-too-large", `${subject} was answered with over ${MAX_REPLY_MIB} MiB.`);
    }
    chunks.push(chunk);
  }
  return readJsonOrText(new TextDecoder().decode(Buffer.concat(chunks)));
}

export function describeMalformed({ subject }: Reply): Fault {
  return makeFault("invalid-response", `${subject} was not answered as the API documents.`);
}

/** What `shape` makes of some JSON, or `undefined` if the JSON does not fit. */
export function readIfFits<T>(shape: z.ZodMiniType<T>, json: unknown): T | undefined {
  const result = readShape(shape, json, { code: "malformed-reply" });
  return result.ok ? result.value : undefined;
}

/** The field `name` of a reply's body, which must have the given shape. */
export function read<T>(reply: Reply, shape: z.ZodMiniType<T>, name: string): T {
  const body = readIfFits(z.object({ [name]: shape }), reply.body);
  if (!body) throw describeMalformed(reply);
  return body[name] as T;
}
