/** The values from which a login is built. */
import { toText } from "../../../engine/value-types.js";
import type { CloudsEntry } from "../clouds-yaml.js";
import { CLOUDS_YAML_PATHS, GLOBAL, type GlobalKeys } from "../keys.js";

/** Secrets are revealed, and what is not set is empty. The last two come only from clouds.yaml. */
export type Credentials = Readonly<
  Record<keyof GlobalKeys | "defaultDomain" | "systemScope", string>
>;

/** What cloud.conf decides even when the rest comes from clouds.yaml. */
const ALWAYS_OWN = new Set(["authUrl", "cloud", "trustId", "trusteeId", "trusteePassword"]);

/**
 * The credentials of a `[Global]` section, whose fields `read` gives. `entry` is the one that its
 * `cloud` names: if that has an auth block, the section's own user, project and secrets are dropped.
 */
export function readCredentials(
  read: (field: string) => unknown,
  entry?: CloudsEntry,
): Credentials {
  const fromYaml = entry?.hasAuth ? entry.text : undefined;
  const credentials: Record<string, string> = {};
  for (const { field } of GLOBAL.keys) {
    credentials[field] =
      fromYaml && !ALWAYS_OWN.has(field)
        ? fromYaml(CLOUDS_YAML_PATHS[field] ?? "")
        : toText(read(field));
  }
  credentials.defaultDomain = fromYaml?.("auth.default_domain") ?? "";
  credentials.systemScope = fromYaml?.("auth.system_scope") ?? "";
  return credentials as Credentials;
}
