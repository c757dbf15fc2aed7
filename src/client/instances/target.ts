import { UUID } from "../../providerid/uuid.js";
import { parseProviderId } from "../../providerid/index.js";
import type { KubeNode } from "../../reconcile/index.js";
import type { ClientReason } from "../fault.js";

/** How to find a Node's server, or why this cloud cannot be asked. */
export type Target = { readonly isRegional?: boolean } & (
  | { readonly id: string; readonly name?: never; readonly refusal?: never }
  | { readonly id?: never; readonly name: string; readonly refusal?: never }
  | { readonly id?: never; readonly name?: never; readonly refusal: ClientReason }
);

export function chooseTarget(node: KubeNode, configuredRegion: string): Target {
  const providerId = node.spec?.providerID;
  if (!providerId) {
    const name = node.metadata?.name;
    return name ? { name: name.toLowerCase() } : { refusal: "node-unnamed" };
  }
  const parsed = parseProviderId(providerId, { provider: "openstack" });
  const { instanceId = "", region } = parsed.ok ? parsed.value : {};
  const id = instanceId.toLowerCase();
  // Only a UUID is asked for. Nova answers "not found" for any other text, even a live server's name.
  if (!UUID.test(id)) return { refusal: "foreign-provider-id" };
  if (region && region !== configuredRegion) return { refusal: "foreign-region" };
  return { id, isRegional: Boolean(region) };
}
