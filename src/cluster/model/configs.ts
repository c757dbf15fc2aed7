/** The config that a component really opens. */
import { type ConfigProvider, type ConfigTypes, parseConfig } from "../../config/index.js";
import type { ObjectName } from "../types.js";
import type { Component } from "./component.js";
import type { Setting } from "./settings.js";
import type { OpenedFile } from "./stored.js";

/** A file that a program opens, and what tells it to. */
export interface NamedFile {
  /** A flag, a variable, a config's key, or words such as "Its default path". */
  readonly namedBy: string;
  /** Left out if it may not be shown. */
  readonly path?: string | undefined;
  readonly file: OpenedFile;
  /** No volume holds it, but the image may. */
  readonly mayBeInImage?: boolean;
}

/** The file whose path a flag or a variable gives. */
export function openNamed(component: Component, { name, value, isSecret }: Setting): NamedFile {
  if (value === undefined) return { namedBy: name, file: { state: "unknown" } };
  const isPlain = !isSecret && /^[\w./-]{1,200}$/.test(value);
  return { namedBy: name, path: isPlain ? value : undefined, file: component.open(value) };
}

/** The files that `--cloud-config` names. A later one is layered over an earlier. */
export function openCloudConfig(component: Component): NamedFile[] {
  const named = component.flags.entries.filter(
    ({ name, value }) => name === "--cloud-config" && value !== "",
  );
  return named.map((setting) => openNamed(component, setting));
}

export function openDefault(component: Component, path: string): NamedFile {
  return openNamed(component, { name: "Its default path", value: path });
}

export function listConfigFiles(component: Component): NamedFile[] {
  return component.program.config?.open(component) ?? [];
}

/** The options with which the program reads its config, if it has one. */
export function readConfigOptions(component: Component) {
  const { config } = component.program;
  if (!config) return undefined;
  const { provider, consumer } = config;
  const version = config.hasOwnReleases === true ? undefined : component.release;
  return { provider, consumer, version, ...config.readOptions?.(component) };
}

/** The config's texts and the options to read them with, if the input holds them all. */
export function prepareConfig(component: Component) {
  const options = readConfigOptions(component);
  const files = listConfigFiles(component).map(({ file }) => file);
  const found = files.filter((file) => file.state === "found");
  if (!options || !found[0] || found.length < files.length) return undefined;
  return {
    files: found,
    input: found.length === 1 ? found[0].text : found.map(({ key, text }) => ({ name: key, text })),
    options,
  };
}

function parseOpened(component: Component) {
  const prepared = prepareConfig(component);
  const parsed = prepared && parseConfig(prepared.input, prepared.options);
  const holder = prepared?.files.at(-1)?.holder ?? component.ref;
  return parsed?.ok ? { value: parsed.value, holder } : undefined;
}

/** A rule may ask once for each Service. */
const PARSED = new WeakMap<Component, ReturnType<typeof parseOpened>>();

/** The parsed config, if the input holds it and the program would accept it. */
export function readConfig<Name extends ConfigProvider>(component: Component, provider: Name) {
  if (component.program.config?.provider !== provider) return undefined;
  if (!PARSED.has(component)) PARSED.set(component, parseOpened(component));
  // The provider has just been compared, so this is that provider's config.
  return PARSED.get(component) as
    { value: ConfigTypes[Name]["config"]; holder: ObjectName } | undefined;
}

/** An image brings its own certificates and programs under these. */
const IN_THE_IMAGE = /^\/(?:etc\/(?:ssl|pki)|usr)\//;

/** The files that a config's keys name, by key. Their paths are not shown, as no value of a config is. */
export function openPaths(
  component: Component,
  paths: Readonly<Record<string, string | undefined>>,
): NamedFile[] {
  return Object.entries(paths).flatMap(([key, path]) => {
    const file = path ? component.open(path) : undefined;
    const mayBeInImage = file?.state === "not-mounted" && IN_THE_IMAGE.test(path ?? "");
    const isMoot = mayBeInImage && component.workload.state !== "down";
    return file && !isMoot ? [{ namedBy: `The config's ${key}`, file, mayBeInImage }] : [];
  });
}
