/** What `use-clouds` does to a `[Global]` section. */
import type { Diagnostic } from "../../../shared/result.js";
import { error, warning, type Problem } from "../../engine/finding.js";
import type { Values } from "../../engine/table.js";
import { toText } from "../../engine/value-types.js";
import { Secret } from "../../secret.js";
import { createCloudsLookup, NOT_SUPPLIED, type CloudsLookup } from "./clouds-yaml.js";
import { CLOUDS_YAML_PATHS, GLOBAL } from "./keys.js";
import type { CloudsYamlOptions } from "./options.js";

const NO_AUTH: Problem = {
  code: "invalid-clouds-yaml",
  message: "The clouds.yaml entry has no auth block, which crashes the Go programs.",
  hint: "Add auth: to it, with auth_url and the credentials indented below.",
};

/** Fills the empty keys of `values`, if it asks for that. Problems with no place are the section's. */
export function useClouds(values: Values, lookup: CloudsLookup | undefined): readonly Diagnostic[] {
  if (values.useClouds !== true) return [];
  if (!lookup) return [warning(NOT_SUPPLIED)];

  const entry = lookup(toText(values.cloud));
  if (!entry.ok) return entry.diagnostics;
  if (!entry.value.hasAuth && !entry.value.hasUnreadProfile) return [error(NO_AUTH)];

  for (const { field, type } of GLOBAL.keys) {
    const path = CLOUDS_YAML_PATHS[field];
    const text = path === undefined ? "" : entry.value.text(path);
    if (text === "" || toText(values[field]) !== "") continue;
    values[field] = type.isSecret ? new Secret(text) : text;
  }
  return entry.diagnostics;
}

/**
 * The files as the field `cloudsFiles` holds them. When `cloud` is set, a login takes its credentials
 * from them alone, and the merged values no longer tell which those are.
 */
export function packCloudsFiles({
  cloudsYaml,
  secureYaml,
  cloudsPublicYaml,
}: CloudsYamlOptions): Secret {
  return new Secret(JSON.stringify({ cloudsYaml, secureYaml, cloudsPublicYaml }));
}

export function unpackCloudsFiles(packed: unknown): CloudsLookup | undefined {
  return packed instanceof Secret
    ? createCloudsLookup(JSON.parse(packed.reveal()) as CloudsYamlOptions)
    : undefined;
}
