/** Finds the replies that clients have printed inside a text, by the providers' formats. */
import type { Layer } from "../layer.js";
import { SOURCES } from "../sources.js";
import type { ReplyFormat, ErrorSource } from "../rule-types.js";
import type { MaskedText } from "./mask.js";
import { readHttpStatus } from "./values.js";

export interface PrintedReply {
  readonly start: number;
  readonly end: number;
  /** Where its message is, if the format encloses it. Otherwise the message follows `end`. */
  readonly messageSpan: readonly [start: number, end: number] | undefined;
  readonly layer: Layer;
}

const FORMATS = SOURCES.flatMap((provider) =>
  (provider.formats ?? []).map((format) => ({ provider, format, marker: format.marker })),
);

/** One search for all the plain markers is much quicker than one for each. None may begin with another. */
const ANY_MARKER = new RegExp(
  FORMATS.flatMap(({ marker }) =>
    typeof marker === "string" ? marker.replace(/[.()[\]{}]/g, "\\$&") : [],
  ).join("|"),
  "g",
);

function findMarkers(text: string): string[] {
  const found: string[] = [];
  for (let match; (match = ANY_MARKER.exec(text));) {
    if (!found.includes(match[0])) found.push(match[0]);
    // Markers may overlap.
    ANY_MARKER.lastIndex = match.index + 1;
  }
  return found;
}

function readMatch(
  match: RegExpExecArray,
  provider: ErrorSource,
  format: ReplyFormat,
  plain: string,
): PrintedReply {
  const spans = match.indices?.groups ?? {};
  const group = (name: string) => spans[name] && plain.slice(...spans[name]);
  const code = format.impliedCode ?? group("code");
  return {
    start: match.index,
    end: match.index + match[0].length,
    messageSpan: spans.message,
    layer: {
      provider,
      message: group("message") ?? "",
      status: format.impliedStatus ?? readHttpStatus(group("status")),
      codes: code ? [code] : [],
      subject: group("subject"),
      operation: group("operation"),
      method: group("method"),
      url: group("url"),
      needsResource: format.needsResource,
    },
  };
}

/** Of two replies that overlap, the one that starts first counts, and then the earlier provider's. */
function dropOverlaps(replies: readonly PrintedReply[]): PrintedReply[] {
  const kept: PrintedReply[] = [];
  for (const reply of replies.toSorted((a, b) => a.start - b.start)) {
    if (reply.start >= (kept.at(-1)?.end ?? 0)) kept.push(reply);
  }
  return kept;
}

/** The replies in a text, in order. */
export function findReplies({ plain, masked }: MaskedText): PrintedReply[] {
  const found: PrintedReply[] = [];
  const markers = findMarkers(masked);
  let [lastMarker, isMarked]: [unknown, boolean] = [undefined, false];
  for (const { provider, format, marker } of FORMATS) {
    // Formats that follow each other often share a marker.
    if (marker !== lastMarker)
      isMarked = typeof marker === "string" ? markers.includes(marker) : marker.test(masked);
    lastMarker = marker;
    if (!isMarked) continue;
    for (let match; (match = format.pattern.exec(masked));) {
      found.push(readMatch(match, provider, format, plain));
    }
  }
  return found.length > 1 ? dropOverlaps(found) : found;
}
