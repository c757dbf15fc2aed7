import * as z from "zod/mini";
import { compiled } from "../../addresses/compiled.js";
import { readAdapterOptions } from "../../addresses/options.js";
import {
  AZURE_CONFIG_KEYS,
  azureCandidates,
  azureOptionsSchema,
} from "../../addresses/providers/azure/adapter.js";
import { type AzureRecords, readAzureRecords } from "../../addresses/providers/azure/read.js";
import type {
  AzureAddressOptions,
  AzureReplies,
  AzureVm,
} from "../../addresses/providers/azure/types.js";
import { malformed } from "../../addresses/replies.js";
import { parseProviderId } from "../../providerid/index.js";
import { type Result, resultOf } from "../../shared/result.js";
import { warning } from "../../addresses/diagnostics.js";
import { doubtAbout, malformedField } from "../doubts.js";
import {
  identifying,
  type MachineIdentity,
  type InstanceListing,
  observeInListing,
} from "../listing.js";
import type { Instance, InstanceOptions, Observation } from "../observation.js";
import { policyOption, presentInstance, presentWith, requiredText } from "../present.js";

// /subscriptions/0000/resourceGroups/nodes/providers/Microsoft.Compute/virtualMachines/worker-1,
// with virtualMachineScaleSets/pool/ before virtualMachines/ in a uniform scale set
const VM_ID = new RegExp(
  "^(/subscriptions/[^/]+/resourceGroups/)([^/]+)" +
    "(/providers/Microsoft[.]Compute/(virtualMachineScaleSets/[^/]+/)?virtualMachines/[^/]+)$",
  "i",
);

// 3, or pool_3 as a disk's `managedBy` spells it
const NUMBER_IN_SET = /(?:^|_)(0|[1-9]\d*)$/;

const SHUT_DOWN = ["stopped", "deallocating", "deallocated"];

const NICS_NOT_SUPPLIED = /* @__PURE__ */ warning(
  "addresses-unknown",
  "networkInterfaces was not given, so the instance has no addresses.",
  { hint: "Pass the VM's NICs where its addresses are needed." },
);

/** How an Azure VM becomes an {@link Instance}. A parsed Azure config fits. */
export interface AzureInstanceOptions extends AzureAddressOptions, InstanceOptions {}

/** A listing of Azure VMs, with the other replies about the one that is sought. */
export interface AzureListing extends InstanceListing<AzureVm>, Omit<AzureReplies, "vm"> {}

type Vm = AzureRecords["vm"];

/** A VM of a uniform scale set lives under the set's ID. One of a flexible set has an ID of its own. */
type VmKind = "single" | "uniform" | "flexible";

const optionsSchema = compiled(() => z.extend(azureOptionsSchema(), policyOption()));

function kindOf(vm: Vm, scaleSet: string | undefined): VmKind {
  if (scaleSet) return "uniform";
  return (vm.properties ?? vm).virtualMachineScaleSet || vm.instanceId ? "flexible" : "single";
}

function isShutDown(vm: Vm): boolean {
  const { provisioningState, instanceView } = vm.properties ?? vm;
  const codes = instanceView?.statuses?.map(({ code }) => code?.toLowerCase());
  // "PowerState/deallocated" in an instance view, and "VM deallocated" from az vm show -d.
  const state =
    codes?.find((code) => code?.startsWith("powerstate/"))?.slice("powerstate/".length) ??
    vm.powerState?.replace("VM ", "");
  return provisioningState?.toLowerCase() === "succeeded" && SHUT_DOWN.includes(state ?? "");
}

function zoneOf(vm: Vm, kind: VmKind, region: string): Result<string> {
  const [zone] = vm.zones ?? [];
  if (zone !== undefined) {
    // 1, 2 or 3
    return /^\d+$/.test(zone)
      ? resultOf(`${region}-${Number(zone)}`)
      : malformed("vm.zones[0]", "a number");
  }
  const faultDomain = (vm.properties ?? vm).instanceView?.platformFaultDomain;
  if (faultDomain != null) return resultOf(String(faultDomain));
  if (kind === "single") return resultOf("0");
  return malformed(
    "vm.instanceView.platformFaultDomain",
    "given for a scale set's VM that is in no zone",
  );
}

/**
 * What Azure's record of a VM proves. It is shut down if it is stopped, deallocating or deallocated,
 * which only its instance view shows. `Deleting` is absent, except in a flexible scale set, and
 * nothing is final.
 *
 * @example
 * ```ts
 * import { azureInstance } from "cloud-provider-core/observe";
 *
 * const vm = {
 *   id: "/subscriptions/0000/resourceGroups/Nodes/providers/Microsoft.Compute/virtualMachines/worker-1",
 *   location: "westeurope",
 *   zones: ["2"],
 *   hardwareProfile: { vmSize: "Standard_D4s_v5" },
 *   networkProfile: { networkInterfaces: [{ id: "nic-0" }] },
 * };
 * const networkInterfaces = [{ id: "nic-0", ipConfigurations: [{ privateIPAddress: "10.0.0.5" }] }];
 * const seen = azureInstance({ vm, networkInterfaces });
 * if (seen.state === "present") console.log(seen.value.zone, seen.value.addresses[0]);
 * ```
 * ```text
 * westeurope-2 { type: 'InternalIP', address: '10.0.0.5' }
 * ```
 */
export function azureInstance(
  replies: AzureReplies,
  options?: AzureInstanceOptions,
): Observation<Instance> {
  const read = readAzureRecords(replies);
  if (!read.ok) return doubtAbout(read);
  const { vm, networkInterfaces } = read.value;
  const [id, start = "", group = "", end = "", scaleSet] = VM_ID.exec(vm.id ?? "") ?? [];
  if (!id) return malformedField("vm.id", "the resource ID of a VM");
  const { provisioningState, hardwareProfile, networkProfile } = vm.properties ?? vm;
  const kind = kindOf(vm, scaleSet);
  if (provisioningState?.toLowerCase() === "deleting" && kind !== "flexible")
    return { state: "absent" };

  const settings = readAdapterOptions(optionsSchema(), options, AZURE_CONFIG_KEYS);
  if (!settings.ok) return doubtAbout(settings);
  const region = vm.location?.toLowerCase();
  if (!region) return malformedField("vm.location", "the name of a region");
  const zone = zoneOf(vm, kind, region);
  if (!zone.ok) return doubtAbout(zone);
  const instanceType = kind === "uniform" ? (vm.sku?.name ?? "") : hardwareProfile?.vmSize;
  if (instanceType == null)
    return malformedField("vm.hardwareProfile.vmSize", "the name of a size");

  // Go lower-cases the resource group, and leaves every other letter as Azure gave it.
  const providerId = `azure://${start}${group.toLowerCase()}${end}`;
  const machine = { providerId, shutdown: isShutDown(vm), instanceType, zone: zone.value, region };
  if (!networkInterfaces && networkProfile) {
    return presentWith(machine, [], [NICS_NOT_SUPPLIED, ...settings.diagnostics]);
  }
  return presentInstance(machine, azureCandidates(read.value, settings.value), settings);
}

/** A resource group's list of VMs leaves out those of its uniform scale sets, so each set is a scope. */
function identityOf(text: string): MachineIdentity | undefined {
  const id = parseProviderId(text.startsWith("/") ? `azure://${text}` : text, {
    provider: "azure",
  });
  // A warning means that the ID looks damaged, so it would match nothing.
  if (!id.ok || id.diagnostics.length > 0) return undefined;
  const { subscriptionId, resourceGroup, scaleSet, instanceId } = id.value;
  const scope = [subscriptionId, resourceGroup, scaleSet].join("/").toLowerCase();
  const name = scaleSet ? NUMBER_IN_SET.exec(instanceId)?.[1] : instanceId.toLowerCase();
  return name === undefined ? undefined : { key: `${scope}/${name}`, scope };
}

const identify = identifying(
  () => z.object({ id: requiredText() }),
  ({ id }) => identityOf(id),
);

/**
 * What a whole listing of Azure VMs proves of one. A listing that has items, but none in the ID's
 * resource group and uniform scale set, proves nothing.
 *
 * @example
 * ```ts
 * import { azureInstanceFromList } from "cloud-provider-core/observe";
 *
 * const group = "/subscriptions/0000/resourceGroups/nodes/providers/Microsoft.Compute";
 * const instances = [{ id: `${group}/virtualMachines/worker-1`, location: "westeurope" }];
 * for (const path of ["virtualMachines/worker-2", "virtualMachineScaleSets/pool/virtualMachines/3"]) {
 *   const instanceId = `azure://${group}/${path}`;
 *   console.log(azureInstanceFromList({ instanceId, instances, complete: true }).state);
 * }
 * ```
 * ```text
 * absent
 * unknown
 * ```
 */
export function azureInstanceFromList(
  listing: AzureListing,
  options?: AzureInstanceOptions,
): Observation<Instance> {
  return observeInListing(listing, {
    identityOf,
    identify,
    observe: (vm) => azureInstance({ ...listing, vm }, options),
  });
}
