import type { Evidence } from "../evidence.js";
import type { Provider } from "../provider.js";
import { PROVIDERS } from "../providers/index.js";
import type { Scan } from "./scan.js";
import { asStatus } from "./values.js";

export type Span = readonly [start: number, end: number];

/** A reply, as some client printed it inside a longer text. */
export interface PrintedReply {
  readonly start: number;
  readonly end: number;
  /** Where its message is, if the format encloses it. Otherwise the message follows `end`. */
  readonly messageSpan: Span | undefined;
  readonly evidence: Evidence;
}

function replyOf(match: RegExpExecArray, provider: Provider, plain: string): PrintedReply {
  const spans = match.indices?.groups ?? {};
  const group = (name: string) => spans[name] && plain.slice(...spans[name]);
  const code = group("code");
  const statusInWords = Object.keys(spans).find((name) => name.startsWith("as") && spans[name]);
  return {
    start: match.index,
    end: match.index + match[0].length,
    messageSpan: spans.message,
    evidence: {
      provider,
      message: group("message") ?? "",
      status: asStatus(statusInWords?.slice(2) ?? group("status")),
      codes: code ? [code] : [],
      method: group("method"),
      url: group("url"),
    },
  };
}

/** The replies in a text, in order. Of two that overlap, the one that starts first counts. */
export function findReplies({ plain, masked }: Scan): PrintedReply[] {
  const found: PrintedReply[] = [];
  for (const provider of PROVIDERS) {
    for (const format of provider.formats ?? []) {
      for (let match; (match = format.exec(masked));) found.push(replyOf(match, provider, plain));
    }
  }
  let reached = 0;
  return found
    .sort((a, b) => a.start - b.start)
    .filter(({ start, end }) => {
      if (start < reached) return false;
      reached = end;
      return true;
    });
}
