/** The Kubernetes objects in a text of YAML or JSON, as plain values. */
import type { Diagnostic } from "../shared/result.js";
import { Lines } from "../shared/text/lines.js";
import { readYamlDocuments } from "../shared/yaml/stream.js";
import type { YamlNode } from "../shared/yaml/tree.js";

export interface FoundObject {
  /** Unchecked. A number in YAML is text here. */
  readonly value: unknown;
  /** Where it starts, counted from 1. Left out for an item of a list in JSON. */
  readonly line?: number;
}

function makePlain(node: YamlNode): unknown {
  if (node.kind === "list") return node.items.map(makePlain);
  if (node.kind === "map") {
    return Object.fromEntries([...node.entries].map(([key, { value }]) => [key, makePlain(value)]));
  }
  if (node.isNull) return null;
  const isBoolean = node.style === "plain" && ["true", "false"].includes(node.text);
  return isBoolean ? node.text === "true" : node.text;
}

/** The items of a list, each with the kind that a typed list such as `NodeList` leaves out of it. */
function listItems(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value as unknown[];
  const { kind, items } = (value ?? {}) as { kind?: unknown; items?: unknown };
  if (!Array.isArray(items)) return undefined;
  const itemKind = typeof kind === "string" ? /^(.+)List$/.exec(kind)?.[1] : undefined;
  return itemKind
    ? items.map((item: object) => ({ kind: itemKind, ...item }))
    : (items as unknown[]);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    return undefined;
  }
}

/** The documents of a text, with lists taken apart. One that cannot be read is a problem, and does not stop the next. */
export function findObjects(text: string): { objects: FoundObject[]; problems: Diagnostic[] } {
  // JSON is YAML too, but its own parser is far quicker. kubectl prints lists in a row, each ending in a line with only }.
  const parsed = /^\uFEFF?\s*[{[]/.test(text)
    ? text.split(/(?<=^\})\s*(?=^\{)/m).map(parseJson)
    : [undefined];
  if (!parsed.includes(undefined)) {
    return {
      objects: parsed.flatMap((each) => listItems(each) ?? [each]).map((value) => ({ value })),
      problems: [],
    };
  }
  const lines = new Lines(text);
  const objects: FoundObject[] = [];
  const problems: Diagnostic[] = [];
  for (const { line, result } of readYamlDocuments(text)) {
    if (!result.ok) {
      problems.push(...result.diagnostics.map((each) => ({ line, ...each })));
      continue;
    }
    const node = result.value;
    const value = makePlain(node);
    const list = node.kind === "map" ? node.entries.get("items")?.value : node;
    for (const [index, item] of (listItems(value) ?? [value]).entries()) {
      const written = (list?.kind === "list" ? list.items[index] : undefined) ?? node;
      if (item !== null) objects.push({ value: item, line: lines.locate(written).line });
    }
  }
  return { objects, problems };
}
