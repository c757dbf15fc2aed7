import { type CloudNamed, resolveCloudName } from "../shared/cloud-names.js";
import type { ProviderId } from "./types.js";

/**
 * Whether a parsed ID has this provider's scheme. TypeScript then knows which parts it has. The name
 * may be in any letter case, and `gcp` and `hetzner` stand for `gce` and `hcloud`.
 *
 * @group Reading
 * @example
 * ```ts
 * import { isProvider, parseProviderId } from "cloud-provider-core/providerid";
 *
 * const id = parseProviderId("gce://demo/us-central1-a/node-7");
 * if (id.ok && isProvider(id.value, "gce")) console.log(id.value.project.toUpperCase());
 * ```
 * ```text
 * DEMO
 * ```
 */
export function isProvider<Name extends string>(
  id: ProviderId,
  name: Name,
): id is ProviderId<CloudNamed<Name>> {
  return id.provider === resolveCloudName(name);
}
