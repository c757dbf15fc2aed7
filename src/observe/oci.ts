import { ociAddresses } from "../addresses/index.js";
import { formatProviderId, parseProviderId } from "../providerid/index.js";
import { doubt } from "./doubts.js";
import type { Instance, InstanceOptions, Observation } from "./observation.js";
import { presentInstance, readReply, textField } from "./reply.js";

const INSTANCE_OCID = /^ocid1\.instance\.[\w.-]+$/;

/** What OCI said of one instance, in its API's own JSON. */
export interface OciReplies {
  /** The reply to GetInstance. */
  readonly instance: unknown;
  /** The replies to GetVnic for its attached VNICs. Without them it has no addresses. */
  readonly vnics?: unknown;
}

/** A listing in which to look for one instance. */
export interface OciListing {
  /** The instance's OCID, or its provider ID. */
  readonly instanceId: string;
  /** Every item of ListInstances for the compartment that the instance lives in. */
  readonly instances: readonly unknown[];
  /** Your word that every call succeeded, and that no page or availability domain is missing. */
  readonly complete: boolean;
  /** The instance's VNICs, if its addresses are wanted. */
  readonly vnics?: unknown;
}

/**
 * What OCI's record of an instance proves. `STOPPING` and `STOPPED` are shut down, `TERMINATING`
 * is absent, `TERMINATED` is a final absence, and an instance in any other state exists.
 *
 * @example
 * ```ts
 * import { ociInstance } from "cloud-provider-core/observe";
 *
 * const instance = { id: "ocid1.instance.oc1.iad.abc", lifecycleState: "TERMINATED" };
 * console.log(ociInstance({ instance }));
 * ```
 * ```text
 * { state: 'absent', final: true }
 * ```
 */
export function ociInstance(
  replies: OciReplies,
  options: InstanceOptions = {},
): Observation<Instance> {
  return readReply(() => {
    const { instance, vnics } = replies;
    const instanceId = textField(instance, "id");
    const state = textField(instance, "lifecycleState");
    if (!instanceId || !state) return doubt("malformed-reply");
    if (state === "TERMINATED") return { state: "absent", final: true };
    if (state === "TERMINATING") return { state: "absent" };

    const domain = textField(instance, "availabilityDomain");
    const machine = {
      providerId: formatProviderId({ provider: "oci", instanceId }),
      shutdown: state === "STOPPING" || state === "STOPPED",
      instanceType: textField(instance, "shape"),
      // What stands before the colon is the tenancy's own prefix.
      zone: domain?.slice(domain.indexOf(":") + 1),
      region: textField(instance, "region"),
    };
    return presentInstance(machine, ociAddresses(vnics ?? []), options);
  });
}

/**
 * What a listing proves of one instance. OCI's 404 cannot tell "gone" from "forbidden", but a whole
 * listing that succeeded can. The absence is not final: the instance may be in another compartment.
 *
 * @example
 * ```ts
 * import { ociInstanceFromList } from "cloud-provider-core/observe";
 *
 * const instanceId = "oci://ocid1.instance.oc1.iad.abc";
 * const instances = [{ id: "ocid1.instance.oc1.iad.xyz", lifecycleState: "RUNNING" }];
 * console.log(ociInstanceFromList({ instanceId, instances, complete: true }).state);
 * console.log(ociInstanceFromList({ instanceId, instances, complete: false }).state);
 * ```
 * ```text
 * absent
 * unknown
 * ```
 */
export function ociInstanceFromList(
  listing: OciListing,
  options: InstanceOptions = {},
): Observation<Instance> {
  return readReply(() => {
    const wanted = instanceOcid(listing.instanceId);
    if (!wanted) return doubt("resource-not-named");
    if (!Array.isArray(listing.instances)) return doubt("malformed-reply");

    const listed = Array.from(listing.instances, (item) => instanceOcid(textField(item, "id")));
    const index = listed.findIndex((each) => each?.ocid === wanted.ocid);
    if (index >= 0) {
      return ociInstance({ instance: listing.instances[index], vnics: listing.vnics }, options);
    }
    if (listed.includes(undefined)) return doubt("malformed-reply");

    const isElsewhere = listed.length > 0 && listed.every((each) => each?.region !== wanted.region);
    // Only `true` is the caller's word: JavaScript could pass a page token or the text "false".
    const isComplete = (listing.complete as unknown) === true;
    return isComplete && !isElsewhere ? { state: "absent" } : doubt("incomplete-listing");
  });
}

/** The OCID in `text`, folded for comparing, if it is an instance's. Virtual nodes are never listed. */
function instanceOcid(text = ""): { ocid: string; region: string | undefined } | undefined {
  const id = parseProviderId(text.toLowerCase(), { provider: "oci" });
  if (!id.ok || !INSTANCE_OCID.test(id.value.instanceId)) return undefined;
  return { ocid: id.value.instanceId, region: id.value.region };
}
