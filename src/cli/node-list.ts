// The one reader of what `kubectl get nodes` prints as JSON or YAML.
import { findObjects } from "../manifests/index.js";
import { CommandError, EXIT } from "./command.js";
import { displayName, readText } from "./input.js";

/** A cluster of 5,000 Nodes prints about 100 MiB. */
export const MAX_NODE_LIST_MIB = 256;

const HOW_TO_LIST = "pass the output of `kubectl get nodes -o json`";

type Fields = Readonly<Record<string, unknown>>;

export interface ListedNode {
  readonly name: string;
  /** Empty if the Node has none. */
  readonly providerId: string;
  /** The whole Node, unchecked. A number in YAML is text here. */
  readonly object: Fields;
}

function refuseList(file: string, why: string): CommandError {
  return new CommandError(`${displayName(file)} ${why}`, EXIT.problems);
}

function readFields(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

/** The values in a JSON or YAML text, with lists taken apart: at least one. */
export function readObjects(text: string, file: string): unknown[] {
  const { objects, problems } = findObjects(text);
  const [problem] = problems;
  if (problem)
    throw refuseList(file, `cannot be read at line ${problem.line ?? 1}. ${problem.message}`);
  if (objects.length === 0) throw refuseList(file, `holds no Node: ${HOW_TO_LIST}`);
  return objects.map(({ value }) => value);
}

function readNode(item: unknown, file: string): ListedNode {
  const object = readFields(item);
  const { name } = readFields(object.metadata);
  if ((object.kind ?? "Node") !== "Node" || typeof name !== "string" || name === "") {
    throw refuseList(file, `holds something other than a Node with a name: ${HOW_TO_LIST}`);
  }
  const providerId = readFields(object.spec).providerID ?? "";
  if (typeof providerId !== "string") throw refuseList(file, "holds a providerID that is not text");
  return { name, providerId, object };
}

export function toNodes(objects: readonly unknown[], file: string): ListedNode[] {
  return objects.map((item) => readNode(item, file));
}

/** The Nodes in a file, or in standard input for `-`: at least one. */
export async function readNodes(file: string): Promise<ListedNode[]> {
  return toNodes(readObjects(await readText(file, MAX_NODE_LIST_MIB), file), file);
}
