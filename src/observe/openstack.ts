import { openStackAddresses, type OpenStackReplies } from "../addresses/index.js";
import { formatProviderId } from "../providerid/index.js";
import type { Diagnostic } from "../result.js";
import { doubt } from "./doubts.js";
import { isLabelValue } from "./label-value.js";
import type { Instance, InstanceOptions, Observation } from "./observation.js";
import { field, presentInstance, readReply, textField } from "./reply.js";

const FLAVOR_NOT_SUPPLIED: Diagnostic = {
  code: "flavor-not-supplied",
  severity: "warning",
  message:
    "The server's record has no flavor name that a label can hold, so the Node gets no instance type.",
  hint: "Pass Nova's reply for the flavor as `flavor`.",
};

/** What Nova and Neutron said of one server, each reply with or without its envelope. */
export interface OpenStackInstanceReplies extends OpenStackReplies {
  /** The server's flavor. From microversion 2.47 the server itself names it. */
  readonly flavor?: unknown;
}

/** How an OpenStack server becomes an {@link Instance}. */
export interface OpenStackInstanceOptions extends InstanceOptions {
  /** The configured region. Nova's replies do not name it. */
  readonly region?: string | undefined;
  /** Put the region in the provider ID, as the Go controller does with `OS_CCM_REGIONAL=true`. */
  readonly regionalProviderId?: boolean | undefined;
}

/**
 * What Nova's record of a server proves. `SHUTOFF` is shut down, `DELETED` is a final absence,
 * `UNKNOWN` (a cell is down) is unknown, and a server in any other state exists.
 *
 * @example
 * ```ts
 * import { openStackInstance } from "cloud-provider-core/observe";
 *
 * const server = {
 *   id: "3f2b8c1e-7a45-4d09-9e6b-52c0d1a7f384",
 *   status: "SHUTOFF",
 *   "OS-EXT-AZ:availability_zone": "Hall 2 (east)",
 *   addresses: { nodes: [{ addr: "192.0.2.10", "OS-EXT-IPS:type": "fixed" }] },
 * };
 * const seen = openStackInstance({ server }, { region: "RegionOne" });
 * if (seen.state === "present") console.log(seen.value.zone, seen.value.shutdown);
 * ```
 * ```text
 * Hall-2-east true
 * ```
 */
export function openStackInstance(
  replies: OpenStackInstanceReplies,
  options: OpenStackInstanceOptions = {},
): Observation<Instance> {
  return readReply(() => {
    const server = field(replies.server, "server") ?? replies.server;
    const instanceId = textField(server, "id");
    const status = textField(server, "status");
    if (!instanceId || !status) return doubt("malformed-reply");
    if (status === "UNKNOWN") return doubt("cell-down");
    if (status === "DELETED") return { state: "absent", final: true };

    const { region, regionalProviderId } = options;
    const machine = {
      providerId: formatProviderId({
        provider: "openstack",
        instanceId,
        ...(regionalProviderId && region && { region }),
      }),
      // A paused, suspended or shelved server may come back with its volumes still in use.
      shutdown: status === "SHUTOFF",
      instanceType: instanceTypeOf(server, field(replies.flavor, "flavor") ?? replies.flavor),
      zone: textField(server, "OS-EXT-AZ:availability_zone"),
      region,
    };
    const lacksFlavor = machine.instanceType === undefined && field(server, "flavor") !== undefined;
    const warnings = lacksFlavor ? [FLAVOR_NOT_SUPPLIED] : [];
    return presentInstance(machine, openStackAddresses(replies), options, warnings);
  });
}

/** The flavor's name if a label can hold it, else its ID. With no name to judge by, nothing. */
function instanceTypeOf(server: unknown, flavor: unknown): string | undefined {
  const names = [textField(field(server, "flavor"), "original_name"), textField(flavor, "name")];
  return names.find(isLabelValue) ?? textField(flavor, "id");
}
