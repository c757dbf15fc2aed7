import * as z from "zod/mini";
import type { Result } from "../../../shared/result.js";
import { defineAdapter } from "../../adapter.js";
import type { AddressCandidate } from "../../types.js";
import { joinInventory } from "./join.js";
import { buildInventory, buildInventoryFields, buildNovaMachineSchema } from "./read.js";

/**
 * The parsed JSON of OpenStack's replies about one server, each with or without its envelope.
 * @group OpenStack
 */
export interface OpenStackReplies {
  /** Nova's `GET /servers/{id}`. */
  readonly server: unknown;
  /** Neutron's `GET /ports?device_id={id}`. */
  readonly ports?: unknown;
  /** Nova's `GET /servers/{id}/os-interface`, which can stand in for `ports` but shows no trunks. */
  readonly interfaceAttachments?: unknown;
  /** A list of the Neutron ports that the `trunk_details` of `ports` name. */
  readonly subports?: unknown;
  /** A list of Neutron networks. A subport counts only if the name of its network is known. */
  readonly networks?: unknown;
}

const ADAPTER = /* @__PURE__ */ defineAdapter({
  key: "server",
  machine: () => buildNovaMachineSchema({}),
  others: () => z.object(buildInventoryFields()),
  options: () => z.object({}),
  listCandidates: (server, _options, replies) => joinInventory(server, buildInventory(replies)),
});

/**
 * An OpenStack server's fixed, floating and access IPs and its `hostname` metadata item, as
 * candidates for `selectNodeAddresses`. A malformed reply gives errors, never a partial list.
 *
 * @group OpenStack
 * @example
 * ```ts
 * import { openStackAddresses } from "cloud-provider-core/addresses";
 *
 * const server = { addresses: { lan: [{ addr: "10.0.0.5", "OS-EXT-IPS:type": "fixed" }] } };
 * const candidates = openStackAddresses({ server });
 * if (candidates.ok) console.log(candidates.value.map(({ address }) => address));
 * ```
 * ```text
 * [ '10.0.0.5' ]
 * ```
 */
export function openStackAddresses(replies: OpenStackReplies): Result<AddressCandidate[]> {
  return ADAPTER.adapt(replies);
}
