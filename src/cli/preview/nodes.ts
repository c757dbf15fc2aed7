/** The Nodes that the preview is about. */
import * as z from "zod/mini";
import { quoted } from "../../shared/result.js";
import { readShape } from "../../shared/schema.js";
import { closest } from "../../shared/suggest.js";
import { CommandError, EXIT } from "../command.js";
import { displayName } from "../input.js";
import { readNodes } from "../node-list.js";

const text = z.string();

/** A field that is left out, or `null` as an empty key in YAML is. */
function orNothing<T>(shape: z.ZodMiniType<T>) {
  return z.optional(
    z.pipe(
      z.nullable(shape),
      z.transform((value) => value ?? undefined),
    ),
  );
}

const NODE = z.object({
  metadata: z.object({ name: text, annotations: orNothing(z.record(text, text)) }),
  spec: orNothing(
    z.object({
      providerID: orNothing(text),
      taints: orNothing(z.array(z.object({ key: text, effect: z._default(text, "") }))),
    }),
  ),
  status: orNothing(
    z.object({
      addresses: orNothing(z.array(z.object({ type: text, address: text }))),
      conditions: orNothing(z.array(z.object({ type: text, status: text }))),
    }),
  ),
});

export type PreviewedNode = z.output<typeof NODE>;

/** The Nodes in `file`, or only the one called `only`. */
export async function readPreviewedNodes(
  file: string,
  only: string | undefined,
): Promise<PreviewedNode[]> {
  const nodes = (await readNodes(file)).map(({ object }, index) => {
    const node = readShape(NODE, object, { code: "invalid-node" }, ["items", index]);
    if (node.ok) return node.value;
    throw new CommandError(`${displayName(file)}: ${node.diagnostics[0]?.message}`, EXIT.problems);
  });
  if (only === undefined) return nodes;

  const node = nodes.find(({ metadata }) => metadata.name === only);
  if (node) return [node];
  const suggested = closest(
    only,
    nodes.map(({ metadata }) => metadata.name),
  );
  const question = suggested === undefined ? "" : `; did you mean ${quoted(suggested)}?`;
  throw new CommandError(`${displayName(file)} has no Node called ${quoted(only)}${question}`);
}
