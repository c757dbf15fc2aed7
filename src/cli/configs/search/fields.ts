// The strings of a YAML or JSON document, each with what its surroundings say about it.
import { posix } from "node:path";
import {
  yamlAt,
  type YamlMap,
  type YamlNode,
  type YamlScalar,
  yamlText,
} from "../../../shared/yaml/read.js";
import { encryptionOf } from "../signs.js";

/** A Kubernetes object. */
export interface Owner {
  readonly name: string;
  readonly namespace: string | undefined;
}

interface Surroundings {
  readonly owner: Owner | undefined;
  /** The keys that lead from the owner to here, such as `spec.files[0]`. */
  readonly path: string;
  /** It is under a key named `template`, as in an ExternalSecret. */
  readonly isInTemplate: boolean;
}

export interface Field extends Surroundings {
  readonly node: YamlScalar;
  /** Its key, or the last part of the path that its file entry names. */
  readonly fileName: string;
  /** How a file is stored here. A string that is not declared to be a file has none. */
  readonly encoding: "text" | "base64" | "sealed" | undefined;
  /** The files of one Secret, or of one list of file entries, have the same `folder`. */
  readonly folder: YamlNode;
}

/** The maps of files in each kind of object. For the same key, a later one wins. */
const FILE_MAPS = new Map<string, Record<string, "text" | "base64">>([
  ["Secret", { data: "base64", stringData: "text" }],
  ["ConfigMap", { binaryData: "base64", data: "text" }],
]);

/** Where tools keep copies of what they once applied. No controller reads those. */
const COPIES = new Set([
  "kubectl.kubernetes.io/last-applied-configuration",
  "kapp.k14s.io/original",
  "objectset.rio.cattle.io/applied",
  "banzaicloud.com/last-applied",
  "managedFields",
]);
const HELM_HISTORY = "helm.sh/release.v1";

/** The keys that hold a file's content beside its `path`, for kubeadm, cloud-init, Talos and Ignition. */
const CONTENT_KEYS = new Set(["content", "contents", "inline"]);

function entriesOf(node: YamlNode | undefined): [string, YamlNode][] {
  if (node?.kind !== "map") return [];
  return Array.from(node.entries, ([key, { value }]) => [key, value]);
}

function ownerOf(map: YamlMap): Owner | undefined {
  const written = yamlText(map, "metadata", "name");
  const name = written && encryptionOf(written) ? undefined : written;
  const kind = yamlText(map, "kind") ?? "";
  if (name === undefined && !FILE_MAPS.has(kind)) return undefined;
  return { name: name ?? kind, namespace: yamlText(map, "metadata", "namespace") };
}

function filesOfHolder(holder: YamlMap, around: Surroundings): Field[] {
  const files = new Map<string, Field>();
  for (const [mapKey, encoding] of Object.entries(
    FILE_MAPS.get(yamlText(holder, "kind") ?? "") ?? {},
  )) {
    for (const [key, node] of entriesOf(yamlAt(holder, mapKey))) {
      if (node.kind !== "scalar") continue;
      files.set(key, { ...around, path: key, node, fileName: key, encoding, folder: holder });
    }
  }
  return [...files.values()];
}

/** The file that a map such as `{ path, content, encoding }` stands for. */
function fileOfEntry(entry: YamlMap, around: Surroundings, folder: YamlNode): Field | undefined {
  const path = yamlText(entry, "path");
  if (!path) return undefined;
  const [, content] = entriesOf(entry).find(([key]) => CONTENT_KEYS.has(key)) ?? [];
  const node =
    content?.kind === "map" ? (yamlAt(content, "source") ?? yamlAt(content, "inline")) : content;
  if (node?.kind !== "scalar") return undefined;
  // base64, b64, gzip+base64, gz+b64; and gzip alone, whose bytes YAML's !!binary holds in base64
  const encoding = /b(?:ase)?64|gz/.test(yamlText(entry, "encoding") ?? "") ? "base64" : "text";
  const fileName = posix.basename(path);
  return { ...around, path: path.replace(/^\//, ""), node, fileName, encoding, folder };
}

/** The files of a document, and its other strings if wanted. One that aliases repeat is given once. */
export function fieldsOf(
  document: YamlNode,
  isWanted: (text: string, key: string) => boolean,
): Field[] {
  const fields: Field[] = [];
  const seen = new Set<YamlNode>();

  const add = (field: Field) => {
    if (!seen.has(field.node)) fields.push(field);
    seen.add(field.node);
  };

  function visitMap(map: YamlMap, outer: Surroundings, parent: YamlNode): void {
    if (yamlText(map, "type") === HELM_HISTORY) return;
    const owner = ownerOf(map);
    const around = owner ? { ...outer, owner, path: "" } : outer;
    const fileMaps = FILE_MAPS.get(yamlText(map, "kind") ?? "") ?? {};
    filesOfHolder(map, around).forEach(add);
    const entry = fileOfEntry(map, around, parent);
    if (entry) add(entry);

    for (const [key, value] of entriesOf(map)) {
      if (COPIES.has(key) || Object.hasOwn(fileMaps, key)) continue;
      if (value.kind === "scalar" && !isWanted(value.text, key)) continue;
      // A list whose items leave out `kind` names their files as any other does.
      const isFileMap = around.path === "" && key === "data" && owner !== undefined;
      const path = isFileMap ? "" : [around.path, key].filter(Boolean).join(".");
      const isInTemplate = around.isInTemplate || key === "template" || key === "templates";
      visit(value, key, { owner: around.owner, path, isInTemplate }, map);
    }
  }

  function visit(node: YamlNode, key: string, around: Surroundings, parent: YamlNode): void {
    if (node.kind === "scalar") {
      const encoding = around.path.startsWith("spec.encryptedData.") ? "sealed" : undefined;
      add({ ...around, node, fileName: key, encoding, folder: parent });
      return;
    }
    if (seen.has(node)) return;
    seen.add(node);
    if (node.kind === "map") {
      visitMap(node, around, parent);
      return;
    }
    node.items.forEach((item, index) => {
      if (item.kind === "scalar" && !isWanted(item.text, "")) return;
      visit(item, "", { ...around, path: `${around.path}[${index}]` }, node);
    });
  }

  visit(document, "", { owner: undefined, path: "", isInTemplate: false }, document);
  return fields;
}
