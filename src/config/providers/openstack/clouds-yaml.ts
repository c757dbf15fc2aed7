/** Finds an entry of clouds.yaml, secure.yaml and clouds-public.yaml as gophercloud does. */
import {
  failure,
  quoteText,
  makeResult,
  type Diagnostic,
  type Result,
} from "../../../shared/result.js";
import { error, warning, type Problem } from "../../engine/finding.js";
import { SourceFile } from "../../engine/source.js";
import {
  readYaml,
  findYamlNode,
  readYamlBoolean,
  readYamlText,
  type YamlNode,
} from "../../../shared/yaml/read.js";
import { CLOUDS_YAML_PATHS } from "./keys.js";
import type { CloudsYamlOptions } from "./options.js";

/** One cloud, with secure.yaml and its profile merged in. */
export interface CloudsEntry {
  readonly hasAuth: boolean;
  /** It lists `regions`, which the Go programs do not copy. */
  readonly hasRegions: boolean;
  /** It builds on a profile in a file that was not supplied, so what it lacks may be there. */
  readonly hasUnreadProfile: boolean;
  /** The text at a dotted path such as `auth.password`; empty if there is none. */
  readonly text: (path: string) => string;
}

/** Gives the entry of that name, or with `""` the only one. */
export type CloudsLookup = (name: string) => Result<CloudsEntry>;

type Clouds = ReadonlyMap<string, YamlNode>;

const MAX_NAMES_SHOWN = 10;

/** The first node of a cloud that does not fit Go's field for it, and what would. */
function findMisfit(cloud: YamlNode): [YamlNode, string] | undefined {
  const isSet = (node: YamlNode | undefined): node is YamlNode =>
    node !== undefined && !(node.kind === "scalar" && node.isNull);
  const [auth, verify] = [findYamlNode(cloud, "auth"), findYamlNode(cloud, "verify")];
  if (isSet(cloud) && cloud.kind !== "map") return [cloud, "A cloud must be a map"];
  if (isSet(auth) && auth.kind !== "map") return [auth, "auth must be a map"];
  if (isSet(verify) && readYamlBoolean(verify) === undefined) {
    return [verify, "verify must be true or false"];
  }
  for (const path of Object.values(CLOUDS_YAML_PATHS)) {
    const node = path === undefined ? undefined : findYamlNode(cloud, ...path.split("."));
    if (node && node.kind !== "scalar") return [node, `${path ?? ""} must be text`];
  }
  return undefined;
}

function readClouds(file: SourceFile, listName: string): Result<Clouds> {
  const { text, name: source = "" } = file;
  const documents = readYaml(text);
  if (!documents.ok) return failure(documents.diagnostics.map((each) => ({ ...each, source })));

  const listing = findYamlNode(documents.value[0], listName);
  const clouds = new Map<string, YamlNode>();
  for (const [name, { value }] of listing?.kind === "map" ? listing.entries : []) {
    const [node, rule] = findMisfit(value) ?? [];
    if (node) {
      const problem: Problem = {
        code: "invalid-clouds-yaml",
        message: `${rule ?? ""}, so ${source} cannot be loaded.`,
        hint: "Check the indentation, and put a value that starts with [ or { in quotes.",
      };
      return failure([error(problem, file.place(node))]);
    }
    clouds.set(name, value);
  }
  return makeResult(clouds);
}

/** `layers` are the nodes of one cloud in each file. The first that has a value wins. */
function mergeEntry(
  layers: readonly (YamlNode | undefined)[],
  hasUnreadProfile = false,
): CloudsEntry {
  const text = (path: string): string => {
    const texts = layers.map((node) => readYamlText(node, ...path.split(".")));
    return texts.find(Boolean) ?? (path === "endpoint_type" ? text("interface") : "");
  };
  const hasAuth = layers.some((node) => findYamlNode(node, "auth")?.kind === "map");
  const hasRegions = layers.some((node) => findYamlNode(node, "regions")?.kind === "list");
  return { hasAuth, hasRegions, hasUnreadProfile, text };
}

/** The entry with the profile that it names merged in. `profiles` is left out if that file was not supplied. */
function mergeProfile(
  secure: YamlNode | undefined,
  cloud: YamlNode,
  profiles: (() => Result<Clouds>) | undefined,
): Result<CloudsEntry> {
  const name = [readYamlText(cloud, "profile"), readYamlText(cloud, "cloud")].find(Boolean);
  if (name === undefined) return makeResult(mergeEntry([secure, cloud]));

  const builds = `The clouds.yaml entry builds on the profile ${quoteText(name)}`;
  const known = profiles?.();
  if (!known) {
    const message = `${builds}, which was not read.`;
    const hint =
      "Mount a clouds-public.yaml that holds it, and pass cloudsPublicYaml (to the command, --clouds-public-yaml).";
    return makeResult(mergeEntry([secure, cloud], true), [
      warning({ code: "clouds-profile-not-read", message, hint }),
    ]);
  }
  if (!known.ok) return known;
  const profile = known.value.get(name);
  if (profile) return makeResult(mergeEntry([secure, cloud, profile]));
  const hint =
    "List it under public-clouds: there, or copy its settings into the entry and remove profile.";
  return failure([
    error({ code: "cloud-not-found", message: `${builds}, which clouds-public.yaml lacks.`, hint }),
  ]);
}

function reportNotFound(name: string, clouds: Clouds): Diagnostic {
  const names = [...clouds.keys()].slice(0, MAX_NAMES_SHOWN).map(quoteText).join(", ");
  // A slip of syntax can run a secret into any value, so only a plain name is repeated.
  const shown = /^[\w.-]+$/.test(name) ? quoteText(name) : "of that name";
  const lack = name === "" ? "several clouds, and cloud names none" : `no cloud ${shown}`;
  return error({
    code: "cloud-not-found",
    message: `clouds.yaml has ${clouds.size === 0 ? "no clouds" : lack}.`,
    hint:
      clouds.size === 0 ? "List them under a top-level clouds:." : `Set cloud to one of ${names}.`,
  });
}

function findOnly(clouds: Clouds): YamlNode | undefined {
  return clouds.size === 1 ? clouds.values().next().value : undefined;
}

const MISSING: Problem = {
  code: "clouds-yaml-missing",
  message: "The settings refer to clouds.yaml, but there is no such file.",
  hint: "Mount it and name it in clouds-file, or remove use-clouds and cloud.",
};

/** The warning for a clouds.yaml that is needed and that the caller did not pass. */
export const NOT_SUPPLIED: Problem = {
  code: "clouds-yaml-not-supplied",
  message: "The settings refer to clouds.yaml, which was not supplied and so was not read.",
  hint: "To have it read and the login checked, pass cloudsYaml (to the command, --clouds-yaml).",
};

/** `undefined` if clouds.yaml was not supplied. The files are parsed once, at the first look-up. */
export function createCloudsLookup(options: CloudsYamlOptions): CloudsLookup | undefined {
  const { cloudsYaml, secureYaml = "", cloudsPublicYaml } = options;
  if (cloudsYaml === undefined) return undefined;
  if (cloudsYaml === null) return () => failure([error(MISSING)]);

  const lazily = (text: string, name: string, listName = "clouds") => {
    let clouds: Result<Clouds> | undefined;
    return () => (clouds ??= readClouds(new SourceFile(text, name), listName));
  };
  const files = [lazily(cloudsYaml, "clouds.yaml"), lazily(secureYaml, "secure.yaml")] as const;
  const profiles =
    cloudsPublicYaml === undefined
      ? undefined
      : lazily(cloudsPublicYaml, "clouds-public.yaml", "public-clouds");

  return (name) => {
    const [clouds, secure] = [files[0](), files[1]()];
    if (!clouds.ok || !secure.ok) return failure([...clouds.diagnostics, ...secure.diagnostics]);

    const cloud =
      name === "" ? (findOnly(clouds.value) ?? findOnly(secure.value)) : clouds.value.get(name);
    if (!cloud) return failure([reportNotFound(name, clouds.value)]);
    return mergeProfile(secure.value.get(name), cloud, profiles);
  };
}
