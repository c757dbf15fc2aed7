/** The values in Secrets and ConfigMaps, and the variables and files that a container gets from them. */
import { readBase64 } from "../../manifests/index.js";
import type { ObjectName } from "../types.js";
import { expandVariables } from "./command-line.js";
import { findItem, readField, readList, readMap, readText } from "./fields.js";
import { type Inventory, type KubeItem, nameBeside } from "./inventory.js";
import { type Setting, Settings } from "./settings.js";

const DATA_FIELDS = ["stringData", "data", "binaryData"];

export function listKeys({ fields }: KubeItem): string[] {
  return DATA_FIELDS.flatMap((field) => Object.keys(readMap(fields[field])));
}

/** What stands in for a value that SOPS encrypted, or that someone blanked before sharing it. */
const WITHHELD = /^(?:ENC\[|[<[]?redacted[>\]]?$|\*{3,}$)/i;

/** The text under a key, unless it is withheld or is no text. */
export function readStored({ ref, fields }: KubeItem, key: string): string | undefined {
  const field = DATA_FIELDS.find((each) => Object.hasOwn(readMap(fields[each]), key)) ?? "data";
  const stored = readText(fields[field], key);
  if (stored === undefined || WITHHELD.test(stored)) return undefined;
  const isEncoded = field === "binaryData" || (field === "data" && ref.kind === "Secret");
  return isEncoded ? readBase64(stored) : stored;
}

/** A Pod's reference to a Secret or a ConfigMap, or to one key of it. */
export interface Reference {
  readonly holder: ObjectName;
  readonly key?: string | undefined;
  readonly isOptional: boolean;
}

/** `source` has a field such as `secretKeyRef` or `configMapKeyRef`, for the suffix `KeyRef`. */
export function readReference(owner: ObjectName, source: unknown, suffix: string) {
  const secret = readField(source, `secret${suffix}`);
  const target = secret ?? readField(source, `configMap${suffix}`);
  const name = readText(target, "secretName") ?? readText(target, "name");
  if (!name) return undefined;
  return {
    holder: nameBeside(owner, secret ? "Secret" : "ConfigMap", name),
    key: readText(target, "key"),
    isOptional: readText(target, "optional") === "true",
    items: readList(target, "items"),
  };
}

/** The Secrets and ConfigMaps of a volume: one, several if it is projected, or none. */
export function listVolumeSources(owner: ObjectName, volume: unknown) {
  const sources = [volume, ...readList(volume, "projected", "sources")];
  return sources.flatMap((source) => readReference(owner, source, "") ?? []);
}

export function readEnvironment(inventory: Inventory, owner: ObjectName, container: unknown) {
  const entries: Setting[] = [];
  let isComplete = true;
  const addStored = (name: string, holder: KubeItem | undefined, key: string) => {
    const value = holder && readStored(holder, key);
    entries.push({ name, value, isSecret: holder?.ref.kind === "Secret" });
  };
  for (const source of readList(container, "envFrom")) {
    const reference = readReference(owner, source, "Ref");
    const holder = reference && inventory.find(reference.holder);
    if (!holder) isComplete = false;
    const prefix = readText(source, "prefix") ?? "";
    for (const key of holder ? listKeys(holder) : []) addStored(prefix + key, holder, key);
  }
  for (const variable of readList(container, "env")) {
    const name = readText(variable, "name") ?? "";
    const source = readField(variable, "valueFrom");
    if (source == null) {
      const written = readText(variable, "value") ?? "";
      entries.push({ ...expandVariables(written, new Settings(entries, isComplete)), name });
      continue;
    }
    const reference = readReference(owner, source, "KeyRef");
    const holder = reference && inventory.find(reference.holder);
    const key = reference?.key ?? "";
    const isSkipped = holder && reference.isOptional && !listKeys(holder).includes(key);
    if (!isSkipped) addStored(name, holder, key);
  }
  return new Settings(entries, isComplete);
}

/** What a program finds when it opens a file. */
export type OpenedFile =
  | {
      readonly state: "found";
      readonly holder: ObjectName;
      readonly key: string;
      readonly text: string;
    }
  /** The volume is there, but none of its `files` has this name. */
  | {
      readonly state: "no-such-key";
      readonly holder: ObjectName;
      readonly key: string;
      readonly files: readonly string[];
    }
  /** The path is that of a volume, which is a directory. */
  | { readonly state: "directory"; readonly holder: ObjectName }
  /** No volume holds the path, so the file exists only if the image has it. */
  | { readonly state: "not-mounted" }
  /** The file lies on the host, or in a `holder` that the input lacks or withholds. */
  | { readonly state: "unknown"; readonly holder?: ObjectName };

/** The file that a program gets by reading one key through the Kubernetes API. */
export function openKey(inventory: Inventory, holder: ObjectName, key: string): OpenedFile {
  const found = inventory.find(holder);
  if (!found) return { state: "unknown", holder };
  const files = listKeys(found);
  if (!files.includes(key)) return { state: "no-such-key", holder: found.ref, key, files };
  const text = readStored(found, key);
  return text === undefined
    ? { state: "unknown" }
    : { state: "found", holder: found.ref, key, text };
}

const splitPath = (path: string) => path.split("/").filter((part) => part !== "" && part !== ".");

/** The innermost volume that holds `path`, and the rest of the path within that volume. */
export function findMount(pod: unknown, container: unknown, path: string) {
  const wanted = splitPath(path);
  const [innermost] = readList(container, "volumeMounts")
    .map((mount) => ({ mount, parts: splitPath(readText(mount, "mountPath") ?? "") }))
    .filter(({ parts }) => parts.every((part, index) => part === wanted[index]))
    .sort((a, b) => b.parts.length - a.parts.length);
  if (!innermost) return undefined;
  const { mount, parts } = innermost;
  const volume = findItem(readList(pod, "volumes"), "name", readText(mount, "name"));
  const inside = [...splitPath(readText(mount, "subPath") ?? ""), ...wanted.slice(parts.length)];
  return { volume, inside: inside.join("/") };
}

/** The file at `inside` in a volume. */
export function openInVolume(
  inventory: Inventory,
  owner: ObjectName,
  volume: unknown,
  inside: string,
): OpenedFile {
  const opened = listVolumeSources(owner, volume).map(({ holder, items }): OpenedFile => {
    if (inside === "") return { state: "directory", holder };
    if (items.length === 0) return openKey(inventory, holder, inside);
    const files = items.map((item) => splitPath(readText(item, "path") ?? "").join("/"));
    const key = readText(items[files.indexOf(inside)], "key");
    return key
      ? openKey(inventory, holder, key)
      : { state: "no-such-key", holder, key: inside, files };
  });
  const isTokenToo = readList(volume, "projected", "sources").length > opened.length;
  return (
    opened.find(({ state }) => state === "found") ??
    opened.find(({ state }) => state === "unknown") ??
    (isTokenToo ? undefined : opened[0]) ?? { state: "unknown" }
  );
}
