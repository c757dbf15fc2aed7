/** Reads the Nodes that the preview is about. */
import { type PreviewedNode, readPreviewedNode } from "../../preview/index.js";
import { quoteText } from "../../shared/result.js";
import { findClosestName } from "../../shared/suggest.js";
import { CommandError, EXIT } from "../command.js";
import { displayName } from "../input.js";
import { readNodes } from "../node-list.js";

/** The Nodes in `file`, or only the one called `only`. */
export async function readPreviewedNodes(
  file: string,
  only: string | undefined,
): Promise<PreviewedNode[]> {
  const nodes = (await readNodes(file)).map(({ object }, index) => {
    const node = readPreviewedNode(object, index);
    if (node.ok) return node.value;
    throw new CommandError(`${displayName(file)}: ${node.diagnostics[0]?.message}`, EXIT.problems);
  });
  if (only === undefined) return nodes;

  const node = nodes.find(({ metadata }) => metadata.name === only);
  if (node) return [node];
  const suggested = findClosestName(
    only,
    nodes.map(({ metadata }) => metadata.name),
  );
  const question = suggested === undefined ? "" : `; did you mean ${quoteText(suggested)}?`;
  throw new CommandError(`${displayName(file)} has no Node called ${quoteText(only)}${question}`);
}
