// Reads one cloud of a clouds.yaml, including what the Go programs do not take from it.
import { readYaml, findYamlNode, type YamlNode, readYamlText } from "../../shared/yaml/read.js";
import { createCloudsLookup } from "../../config/index.js";
import { failure, quoteText, type Result, makeResult } from "../../shared/result.js";
import { CommandError, EXIT } from "../command.js";
import type { SourceValue, Source } from "./source.js";

const MAX_NAMES_SHOWN = 20;

// As in `verify: False`
const NO = /^(false|no|off)$/i;

export interface CloudsFiles {
  readonly cloudsYaml: string;
  readonly secureYaml: string | undefined;
  readonly cloudsPublicYaml: string | undefined;
}

const listClouds = (names: readonly string[]) =>
  names.slice(0, MAX_NAMES_SHOWN).map(quoteText).join(", ");

function chooseCloudName(
  clouds: YamlNode | undefined,
  wanted: string | undefined,
  file: string,
): string {
  const names = clouds?.kind === "map" ? [...clouds.entries.keys()] : [];
  const [first] = names;
  if (first === undefined)
    throw new CommandError(`${file} lists no cloud under a top-level clouds:`, EXIT.problems);
  if (wanted === undefined && names.length === 1) return first;
  if (wanted !== undefined && names.includes(wanted)) return wanted;
  const lack = wanted === undefined ? "several clouds" : `no cloud ${quoteText(wanted)}`;
  throw new CommandError(`${file} has ${lack}: give --cloud one of ${listClouds(names)}`);
}

/** Each item of `regions:` is a name, or a map that has one. */
function listRegions(cloud: YamlNode | undefined): string[] {
  const regions = findYamlNode(cloud, "regions");
  const items = regions?.kind === "list" ? regions.items : [];
  return items.flatMap((item) => readYamlText(item) ?? readYamlText(item, "name") ?? []);
}

/** No region is guessed: in the wrong one, the controller finds no machine and deletes Nodes. */
function chooseRegion(regions: readonly string[]): SourceValue {
  if (regions.length <= 1) return regions[0] ?? "";
  return {
    code: "several-regions",
    severity: "warning",
    message: `The cloud lists the regions ${listClouds(regions)}, so region is not set.`,
    hint: "Set region to the one that the cluster is in.",
  };
}

export function readCloud(
  files: CloudsFiles,
  wanted: string | undefined,
  file: string,
): Result<Source> {
  const documents = readYaml(files.cloudsYaml);
  if (!documents.ok)
    return failure(documents.diagnostics.map((each) => ({ ...each, source: file })));
  const clouds = findYamlNode(documents.value[0], "clouds");
  const name = chooseCloudName(clouds, wanted, file);
  const entry = createCloudsLookup(files)?.(name);
  if (!entry?.ok) return failure(entry?.diagnostics ?? []);

  const { text } = entry.value;
  const cloud = findYamlNode(clouds, name);
  const spelledOtherwise = new Map([
    ["region_name", text("region_name") || chooseRegion(listRegions(cloud))],
    ["insecure", NO.test(text("verify")) ? "true" : undefined],
  ]);
  // The `openstack` command takes a login's settings from under `auth:` or from beside it.
  const setting = (key: string) => spelledOtherwise.get(key) ?? (text(`auth.${key}`) || text(key));
  return makeResult({ setting, diagnostics: entry.diagnostics });
}
