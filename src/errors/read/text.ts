/**
 * Stage 1, for text: take off the known wrappers, mask the names and bodies, find the printed replies, split off a list of
 * errors, and cut what is left into layers.
 */
import { WRAPPERS } from "../common/wrappers.js";
import type { Layer } from "../layer.js";
import type { Budget } from "./budget.js";
import { LayerCollector } from "./layer-collector.js";
import { findList } from "./list.js";
import { mask, type MaskedText } from "./mask.js";
import { findReplies, type PrintedReply } from "./printed-replies.js";

/** What one error says by itself, and the errors inside it that are still to be read. */
export interface OwnPart {
  readonly layers: readonly Layer[];
  readonly members?: readonly unknown[] | undefined;
  readonly cause?: unknown;
}

/** A web page's no-break space, and the bar that Terraform draws beside an error. */
const ODD_SPACE = /[\u00a0\u2502\u2575\u2577]/g;
const ANY_WRAPPER = new RegExp(WRAPPERS.map(({ source }) => source).join("|"), "g");
/** `: boom` or `err=boom`. @kubernetes/client-node prints `Headers: ` after a body, which is neither. */
const LEADS_TO_CAUSE = /(?<!Headers):\s|\berr(or)?"?=/;

/**
 * In `nodes "a" not found, requeuing`, the words after the reply are the wrapper's. They are moved
 * before it, so that the reply is innermost. Words that bring in a further cause stay where they are.
 */
function moveLastReplyInnermost(layers: readonly Layer[]): readonly Layer[] {
  const index = layers.findLastIndex(({ provider }) => provider);
  const reply = layers[index];
  const after = layers.slice(index + 1);
  if (!reply || after.some(({ message }) => LEADS_TO_CAUSE.test(message))) return layers;
  return [...layers.slice(0, index), ...after, reply];
}

function readLayers(text: MaskedText, replies: readonly PrintedReply[], budget: Budget): OwnPart {
  const collector = new LayerCollector();
  let done = 0;
  for (const reply of replies) {
    collector.addText(text, done, reply.start);
    collector.addReply(reply);
    done = reply.end;
  }
  collector.addText(text, done);
  if (collector.hasBrokenBody) budget.isComplete = false;
  return { layers: moveLastReplyInnermost(collector.layers), cause: collector.logRecord };
}

/** Reads an error's message, or a line of a log. */
export function readText(source: string, budget: Budget): OwnPart {
  if (source === "") return { layers: [] };
  const tidy = budget
    .take(source)
    .replace(ODD_SPACE, " ")
    .replaceAll("\r\n", "\n")
    .replace(ANY_WRAPPER, "")
    .trim();
  const text = mask(tidy, budget);
  const replies = findReplies(text);
  const list = findList(text, replies);
  if (!list) return readLayers(text, replies, budget);
  const around = mask(list.around, budget);
  return { ...readLayers(around, findReplies(around), budget), members: list.members };
}
