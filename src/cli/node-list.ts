// The one reader of what `kubectl get nodes` prints as JSON or YAML.
import { yamlDocuments } from "../shared/yaml/stream.js";
import type { YamlNode } from "../shared/yaml/tree.js";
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

function refusal(file: string, why: string): CommandError {
  return new CommandError(`${displayName(file)} ${why}`, EXIT.problems);
}

function asFields(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

function plainValue(node: YamlNode): unknown {
  if (node.kind === "list") return node.items.map(plainValue);
  if (node.kind === "map") {
    return Object.fromEntries(
      [...node.entries].map(([key, { value }]) => [key, plainValue(value)]),
    );
  }
  if (node.isNull) return null;
  const isBoolean = node.style === "plain" && ["true", "false"].includes(node.text);
  return isBoolean ? node.text === "true" : node.text;
}

function yamlValues(text: string, file: string): unknown[] {
  return Array.from(yamlDocuments(text), ({ line, result }) => {
    if (result.ok) return plainValue(result.value);
    const { line: faultyLine = line, message = "" } = result.diagnostics[0] ?? {};
    throw refusal(file, `cannot be read at line ${faultyLine}. ${message}`);
  });
}

/** The values in a JSON or YAML text. JSON is YAML too, but its own parser is far quicker. */
export function documentsIn(text: string, file: string): unknown[] {
  try {
    return [JSON.parse(text.replace(/^\uFEFF/, ""))];
  } catch {
    return yamlValues(text, file);
  }
}

function listItems(document: unknown): unknown[] {
  const list = asFields(document).items ?? document ?? [];
  return Array.isArray(list) ? list : [list];
}

function readNode(item: unknown, file: string): ListedNode {
  const object = asFields(item);
  const { name } = asFields(object.metadata);
  // The API server leaves `kind` out of the items of a NodeList.
  if ((object.kind ?? "Node") !== "Node" || typeof name !== "string" || name === "") {
    throw refusal(file, `holds something other than a Node with a name: ${HOW_TO_LIST}`);
  }
  const providerId = asFields(object.spec).providerID ?? "";
  if (typeof providerId !== "string") throw refusal(file, "holds a providerID that is not text");
  return { name, providerId, object };
}

/** The Nodes in Lists, arrays and single objects. */
export function nodesIn(documents: readonly unknown[], file: string): ListedNode[] {
  const items = documents.flatMap(listItems);
  if (items.length === 0) throw refusal(file, `holds no Node: ${HOW_TO_LIST}`);
  return items.map((item) => readNode(item, file));
}

/** The Nodes in a file, or in standard input for `-`: at least one. */
export async function readNodes(file: string): Promise<ListedNode[]> {
  return nodesIn(documentsIn(await readText(file, MAX_NODE_LIST_MIB), file), file);
}
