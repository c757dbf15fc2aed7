/** What the preview reads of a Node. */
import * as z from "zod/mini";
import type { Result } from "../shared/result.js";
import { maybe, readShape } from "../shared/schema.js";

const text = z.string();

const NODE = z.object({
  metadata: z.object({ name: text, annotations: maybe(z.record(text, text)) }),
  spec: maybe(
    z.object({
      providerID: maybe(text),
      taints: maybe(z.array(z.object({ key: text, effect: z._default(text, "") }))),
    }),
  ),
  status: maybe(
    z.object({
      addresses: maybe(z.array(z.object({ type: text, address: text }))),
      conditions: maybe(z.array(z.object({ type: text, status: text }))),
    }),
  ),
});

export type PreviewedNode = z.output<typeof NODE>;

/** @param index - the Node's place in its list, for a message */
export function readPreviewedNode(object: unknown, index: number): Result<PreviewedNode> {
  return readShape(NODE, object, { code: "invalid-input" }, ["items", index]);
}
