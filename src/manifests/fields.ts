// The strings of a YAML or JSON document, each with what its surroundings say about it.
import {
  findYamlNode,
  readYamlBoolean,
  type YamlMap,
  type YamlNode,
  type YamlScalar,
  readYamlText,
} from "../shared/yaml/read.js";
import { renderChart } from "./charts.js";
import { describeEncryption } from "./encryption.js";
import { takeBaseName } from "./names.js";
import type { Piece } from "./passage.js";
import type { Stage } from "./template.js";

/** A Kubernetes object. */
export interface Owner {
  readonly kind: string;
  readonly name: string;
  readonly namespace: string | undefined;
}

export interface Surroundings {
  readonly owner: Owner | undefined;
  /** The keys that lead from the owner to here, such as `spec.files[0]`. */
  readonly path: string;
  /** What the document says of it, if anything: under a key named `template`, it is one. */
  readonly stage: Stage | undefined;
  /** SOPS has signed the document, so any change would break it. */
  readonly isSigned: boolean;
}

export interface Field extends Surroundings {
  readonly node: YamlScalar;
  /** Its key, or the last part of the path that its file entry names. */
  readonly fileName: string;
  /** How a file is stored here. A string that is not declared to be a file has none. */
  readonly encoding: "text" | "base64" | "sealed" | undefined;
  /** The files of one Secret, or of one list of file entries, have the same `folder`. */
  readonly folder: YamlNode;
  /** Ignition's hash of the decoded file. */
  readonly checksum?: YamlScalar | undefined;
  /** It is added to the end of a file. */
  readonly isAppended?: boolean;
}

/** The config that a chart builds from some values. */
export interface ChartValues extends Surroundings {
  readonly pieces: readonly Piece[];
}

/** The maps of files in each kind of object. For the same key, a later one wins. */
const FILE_MAPS = /* @__PURE__ */ new Map<string, Record<string, "text" | "base64">>([
  ["Secret", { data: "base64", stringData: "text" }],
  ["ConfigMap", { binaryData: "base64", data: "text" }],
]);

/** Where tools keep copies of what they once applied. No controller reads those. */
const COPIES = /* @__PURE__ */ new Set([
  "kubectl.kubernetes.io/last-applied-configuration",
  "kapp.k14s.io/original",
  "objectset.rio.cattle.io/applied",
  "banzaicloud.com/last-applied",
  "managedFields",
]);
const HELM_HISTORY = "helm.sh/release.v1";

/** The keys that hold a file's content beside its `path`, for kubeadm, cloud-init, Talos and Ignition. */
const CONTENT_KEYS = /* @__PURE__ */ new Set(["content", "contents", "inline"]);

function listEntries(node: YamlNode | undefined): [string, YamlNode][] {
  if (node?.kind !== "map") return [];
  return Array.from(node.entries, ([key, { value }]) => [key, value]);
}

function readOwner(map: YamlMap): Owner | undefined {
  const written = readYamlText(map, "metadata", "name");
  const name = written && describeEncryption(written) ? undefined : written;
  const kind = readYamlText(map, "kind") ?? "";
  if (name === undefined && !FILE_MAPS.has(kind)) return undefined;
  return { kind, name: name ?? kind, namespace: readYamlText(map, "metadata", "namespace") };
}

/** What an object's metadata says of the stage of the files in it. */
function readStage(holder: YamlMap, isRendered: boolean): Stage | undefined {
  // Sveltos: projectsveltos.io/template
  const annotations = listEntries(findYamlNode(holder, "metadata", "annotations"));
  if (annotations.some(([name]) => name.endsWith("/template"))) return "template";
  // Only an API server gives an object these.
  if (["uid", "resourceVersion"].some((key) => readYamlText(holder, "metadata", key)))
    return "final";
  if (annotations.some(([name]) => name === "avp.kubernetes.io/path")) return "vault";
  return isRendered ? "rendered" : undefined;
}

function readChecksum(resource: YamlNode | undefined): YamlScalar | undefined {
  const hash = findYamlNode(resource, "verification", "hash");
  return hash?.kind === "scalar" ? hash : undefined;
}

function listHeldFiles(holder: YamlMap, around: Surroundings): Field[] {
  const files = new Map<string, Field>();
  for (const [mapKey, encoding] of Object.entries(
    FILE_MAPS.get(readYamlText(holder, "kind") ?? "") ?? {},
  )) {
    for (const [key, node] of listEntries(findYamlNode(holder, mapKey))) {
      if (node.kind !== "scalar") continue;
      files.set(key, {
        ...around,
        path: key,
        node,
        fileName: key,
        encoding,
        folder: holder,
      });
    }
  }
  return [...files.values()];
}

/** The file that a map such as `{ path, content, encoding }` stands for. */
function readFileEntry(entry: YamlMap, around: Surroundings, folder: YamlNode): Field | undefined {
  const path = readYamlText(entry, "path");
  if (!path) return undefined;
  const [, content] = listEntries(entry).find(([key]) => CONTENT_KEYS.has(key)) ?? [];
  const node =
    content?.kind === "map"
      ? (findYamlNode(content, "source") ?? findYamlNode(content, "inline"))
      : content;
  if (node?.kind !== "scalar") return undefined;
  // base64, b64, gzip+base64, gz+b64; and gzip alone, whose bytes YAML's !!binary holds in base64
  const encoding = /b(?:ase)?64|gz/.test(readYamlText(entry, "encoding") ?? "") ? "base64" : "text";
  const fileName = takeBaseName(path);
  return {
    ...around,
    path: path.replace(/^\//, ""),
    node,
    fileName,
    encoding,
    folder,
    checksum: readChecksum(content),
    // cloud-init, and Talos
    isAppended:
      readYamlBoolean(findYamlNode(entry, "append")) ?? readYamlText(entry, "op") === "append",
  };
}

/**
 * The files of a document, its other strings if wanted, and its charts' values. One that aliases
 * repeat is given once. `isRendered` says that Helm has printed the document.
 */
export function listFields(
  document: YamlNode,
  isWanted: (text: string, key: string) => boolean,
  isRendered: boolean,
) {
  const fields: Field[] = [];
  const charts: ChartValues[] = [];
  const seen = new Set<YamlNode>();
  const extendPath = (path: string, key: string) => (path ? `${path}.${key}` : key);

  const add = (field: Field) => {
    if (!seen.has(field.node)) fields.push(field);
    seen.add(field.node);
  };

  function visitMap(map: YamlMap, outer: Surroundings, parent: YamlNode): void {
    if (readYamlText(map, "type") === HELM_HISTORY) return;
    const owner = readOwner(map);
    const around = owner ? { ...outer, owner, path: "" } : outer;
    const fileStage = around.stage ?? (owner && readStage(map, isRendered));
    const fileMaps = FILE_MAPS.get(readYamlText(map, "kind") ?? "") ?? {};
    if (owner) listHeldFiles(map, { ...around, stage: fileStage }).forEach(add);
    const entry = readFileEntry(map, around, parent);
    if (entry) add(entry);
    const chart = renderChart(map);
    if (chart)
      charts.push({ ...around, path: extendPath(around.path, chart.key), pieces: chart.pieces });

    for (const [key, value] of listEntries(map)) {
      if (COPIES.has(key) || Object.hasOwn(fileMaps, key)) continue;
      if (value.kind === "scalar" && !isWanted(value.text, key)) continue;
      // A list whose items leave out `kind` names their files as any other does.
      const isFileMap = key === "data" && owner !== undefined;
      const stage = key === "template" || key === "templates" ? "template" : around.stage;
      const inner = isFileMap
        ? { path: "", stage: fileStage }
        : { path: extendPath(around.path, key), stage };
      visit(value, key, { ...around, ...inner }, map);
    }
  }

  function visit(node: YamlNode, key: string, around: Surroundings, parent: YamlNode): void {
    if (node.kind === "scalar") {
      const encoding = around.path.startsWith("spec.encryptedData.") ? "sealed" : undefined;
      add({
        ...around,
        node,
        fileName: key,
        encoding,
        folder: parent,
        checksum: readChecksum(parent),
      });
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

  const isSigned = findYamlNode(document, "sops") !== undefined;
  visit(document, "", { owner: undefined, path: "", stage: undefined, isSigned }, document);
  return { fields, charts };
}
