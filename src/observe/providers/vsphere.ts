import * as z from "zod/mini";
import { compiled } from "../../addresses/compiled.js";
import { readAdapterOptions } from "../../addresses/options.js";
import { overridden } from "../../addresses/policy.js";
import { vsphereCandidates } from "../../addresses/providers/vsphere/adapter.js";
import {
  policyOf,
  VSPHERE_CONFIG_KEYS,
  vsphereOptionsSchema,
} from "../../addresses/providers/vsphere/policy.js";
import { readVSphereVm } from "../../addresses/providers/vsphere/read.js";
import type {
  VSphereAddressOptions,
  VSphereReplies,
  VSphereVm,
} from "../../addresses/providers/vsphere/types.js";
import { maybeObject, maybeText } from "../../addresses/replies.js";
import { selectNodeAddresses } from "../../addresses/select.js";
import { parseProviderId } from "../../providerid/index.js";
import type { Diagnostic } from "../../shared/result.js";
import { doubtAbout, malformedField } from "../doubts.js";
import {
  identifying,
  type MachineIdentity,
  type InstanceListing,
  observeInListing,
  UUID,
} from "../listing.js";
import type { Instance, InstanceOptions, Observation } from "../observation.js";
import { type Machine, presentWith } from "../present.js";
import { instanceTypeOf } from "./vsphere-instance-type.js";

/** How a vSphere VM becomes an {@link Instance}. A parsed vSphere config fits. */
export interface VSphereInstanceOptions extends VSphereAddressOptions, InstanceOptions {}

const optionsSchema = compiled(() =>
  z.extend(vsphereOptionsSchema(), { addressPolicy: z.nullish(z.record(z.string(), z.unknown())) }),
);

function uuidOf({ config, summary }: VSphereVm): string | undefined {
  const uuid = (config?.uuid || summary?.config?.uuid)?.trim().toLowerCase();
  return uuid && UUID.test(uuid) ? uuid : undefined;
}

/**
 * VMware Tools reports nothing for a VM that is off. Go then fails, and never taints the Node. Here
 * such a VM is present and shut down, with no addresses, and the errors become warnings.
 */
function withoutAddresses(
  machine: Machine,
  diagnostics: readonly Diagnostic[],
): Observation<Instance> {
  if (!machine.shutdown) return doubtAbout({ diagnostics });
  return presentWith(
    machine,
    [],
    diagnostics.map((each) => ({ ...each, severity: "warning" })),
  );
}

/**
 * What vCenter's record of a VM proves. Any power state but `poweredOn` is shut down. A record is
 * never `absent`. A running VM whose addresses cannot be worked out is `unknown`.
 *
 * @example
 * ```ts
 * import { vsphereInstance } from "cloud-provider-core/observe";
 *
 * const vm = {
 *   config: { uuid: "42130a1b-2c3d-4e5f-8a9b-0c1d2e3f4a5b" },
 *   runtime: { powerState: "poweredOn" },
 *   guest: { hostName: "node-1", net: [{ ipAddress: ["10.9.0.5", "10.0.0.5"] }] },
 * };
 * const seen = vsphereInstance({ vm }, { nodes: { internalNetworkSubnetCidr: ["10.0.0.0/16"] } });
 * if (seen.state === "present") console.log(seen.value.addresses.map(({ address }) => address));
 * ```
 * ```text
 * [ 'node-1', '10.0.0.5' ]
 * ```
 */
export function vsphereInstance(
  replies: VSphereReplies,
  options?: VSphereInstanceOptions,
): Observation<Instance> {
  const read = readVSphereVm(replies);
  if (!read.ok) return doubtAbout(read);
  const vm = read.value;
  const uuid = uuidOf(vm);
  if (!uuid) return malformedField("vm.config.uuid", "a UUID, unless vm.summary has one");
  const powerState = vm.runtime?.powerState || vm.summary?.runtime?.powerState;
  if (!powerState)
    return malformedField("vm.runtime.powerState", "given, unless vm.summary has it");
  const settings = readAdapterOptions(optionsSchema(), options, VSPHERE_CONFIG_KEYS);
  if (!settings.ok) return doubtAbout(settings);
  const policy = policyOf(settings.value);
  if (!policy.ok) return doubtAbout(policy);

  const machine = {
    providerId: `vsphere://${uuid}`,
    shutdown: powerState !== "poweredOn",
    instanceType: instanceTypeOf(vm),
  };
  const candidates = vsphereCandidates(vm, settings.value);
  const earlier = settings.diagnostics.concat(policy.diagnostics, candidates.diagnostics);
  if (!candidates.ok) return withoutAddresses(machine, earlier);
  const selection = selectNodeAddresses(
    candidates.value,
    overridden(policy.value, settings.value.addressPolicy),
  );
  const diagnostics = earlier.concat(selection.diagnostics);
  if (diagnostics.some(({ code }) => code === "family-not-found"))
    return withoutAddresses(machine, diagnostics);
  return presentWith(machine, selection.addresses, diagnostics);
}

/** A guest may report the first three groups with their bytes reversed, so both orders share a key. */
function identityFor(uuid: string): MachineIdentity {
  const reversed = (group: string) => group.match(/../g)?.reverse().join("");
  const swapped = uuid
    .split("-")
    .map((group, index) => (index < 3 ? reversed(group) : group))
    .join("-");
  return { key: uuid < swapped ? uuid : swapped };
}

function identityOf(text: string): MachineIdentity | undefined {
  const id = parseProviderId(text, { provider: "vsphere" });
  return id.ok && UUID.test(id.value.instanceId)
    ? identityFor(id.value.instanceId.toLowerCase())
    : undefined;
}

const identify = identifying(
  () => {
    const config = maybeObject({ uuid: maybeText });
    return z.object({ config, summary: maybeObject({ config }) });
  },
  (vm) => {
    const uuid = uuidOf(vm);
    return uuid === undefined ? undefined : identityFor(uuid);
  },
);

/**
 * What a whole listing of vSphere VMs proves of one, whose UUID matches in either byte order. The
 * listing must cover every vCenter and datacenter of the cluster, which only you can know.
 *
 * @example
 * ```ts
 * import { vsphereInstanceFromList } from "cloud-provider-core/observe";
 *
 * const vm = { config: { uuid: "42130a1b-2c3d-4e5f-8a9b-0c1d2e3f4a5b" }, runtime: { powerState: "poweredOff" } };
 * const instanceId = "vsphere://1b0a1342-3d2c-5f4e-8a9b-0c1d2e3f4a5b";
 * console.log(vsphereInstanceFromList({ instanceId, instances: [vm], complete: true }).state);
 * ```
 * ```text
 * present
 * ```
 */
export function vsphereInstanceFromList(
  listing: InstanceListing<VSphereVm>,
  options?: VSphereInstanceOptions,
): Observation<Instance> {
  return observeInListing(listing, {
    identityOf,
    identify,
    observe: (vm) => vsphereInstance({ vm }, options),
  });
}
