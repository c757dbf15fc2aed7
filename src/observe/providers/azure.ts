import * as z from "zod/mini";
import { type OptionsSchema } from "../../shared/options.js";
import {
  AZURE_ADAPTER,
  type AzureSettings,
  NODE_ADDRESSES,
} from "../../addresses/providers/azure/adapter.js";
import type { CheckedVm as Vm } from "../../addresses/providers/azure/read.js";
import type {
  AzureAddressOptions,
  AzureReplies,
  AzureVm,
} from "../../addresses/providers/azure/types.js";
import type { Maybe } from "../../shared/maybe.js";
import { buildQuickSchema } from "../../shared/quick-schema.js";
import { reportMalformed, maybeObject, maybeText, readReplies } from "../../shared/replies.js";
import { type Result, makeResult } from "../../shared/result.js";
import { shortText } from "../../shared/schema.js";
import { hasStrayCharacter } from "../../providerid/problems.js";
import type { MachineEvent, MachineFacts, MachineIdentity, MachineNames } from "../cloud.js";
import { doubtAbout, doubtField } from "../doubts.js";
import { observeInListing } from "../listing.js";
import type {
  Instance,
  InstanceListing,
  InstanceOptions,
  MachineListing,
  Observation,
} from "../observation.js";
import { defineObserver, buildPolicyOption } from "../observer.js";

// /subscriptions/0000/resourceGroups/nodes/providers/Microsoft.Compute/virtualMachines/worker-1,
// with virtualMachineScaleSets/pool/ before virtualMachines/ in a uniform scale set
const VM_ID = new RegExp(
  "^(/subscriptions/[^/]+/resourceGroups/)([^/]+)" +
    "(/providers/Microsoft[.]Compute/(virtualMachineScaleSets/[^/]+/)?virtualMachines/[^/]+)$",
  "i",
);

// 3, or pool_3 as a disk's `managedBy` spells it
const NUMBER_IN_SET = /(?:^|_)(0|[1-9]\d*)$/;

const SCHEME = "azure://";

const SHUT_DOWN = ["stopped", "deallocating", "deallocated"];

// Microsoft.Compute/virtualMachines/delete, with virtualMachineScaleSets/ before virtualMachines/ in a uniform scale set
const VM_OPERATION =
  /^Microsoft\.Compute\/(?:virtualMachineScaleSets\/)?virtualMachines\/(delete|write)$/i;

/**
 * How an Azure VM becomes an {@link Instance}. A parsed Azure config fits.
 * @group Azure
 */
export interface AzureInstanceOptions extends AzureAddressOptions, InstanceOptions {}

/**
 * A listing of Azure VMs, with the other replies about the one that is sought.
 * @group Azure
 */
export interface AzureListing extends InstanceListing<AzureVm>, Omit<AzureReplies, "vm"> {}

/**
 * The fields that we read of an entry in Azure's activity log. The SDK's `EventData` fits.
 * @inline
 */
export interface AzureActivity {
  /** What it acts on. */
  readonly resourceId?: Maybe<string>;
  /** Such as `Microsoft.Compute/virtualMachines/delete`. */
  readonly operationName?: Maybe<Readonly<Record<"value", string>>>;
  /** Such as `Started`, `Accepted`, `Succeeded` or `Failed`. */
  readonly status?: Maybe<Readonly<Record<"value", string>>>;
  /** The HTTP status in words, such as `NoContent`. */
  readonly subStatus?: Maybe<Readonly<Record<"value", Maybe<string>>>>;
  /** When it happened. */
  readonly eventTimestamp?: Maybe<Date | string>;
}

/**
 * The VMs of the cluster's resource groups and uniform scale sets, with the NICs and public IPs of them all.
 * @group Azure
 */
export interface AzureNodeListing extends MachineListing<AzureVm>, Omit<AzureReplies, "vm"> {
  /** Entries of the activity log. A VM's `delete` that `Succeeded` makes an absence final. */
  readonly history?: readonly AzureActivity[] | undefined;
}

/** A VM of a uniform scale set lives under the set's ID. One of a flexible set has an ID of its own. */
type VmKind = "single" | "uniform" | "flexible";

function findKind(vm: Vm, scaleSet: string | undefined): VmKind {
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

function findZone(vm: Vm, kind: VmKind, region: string): Result<string> {
  const [zone] = vm.zones ?? [];
  if (zone !== undefined) {
    // 1, 2 or 3
    return /^\d+$/.test(zone)
      ? makeResult(`${region}-${Number(zone)}`)
      : reportMalformed("vm.zones[0]", "a number");
  }
  const faultDomain = (vm.properties ?? vm).instanceView?.platformFaultDomain;
  if (faultDomain != null) return makeResult(String(faultDomain));
  if (kind === "single") return makeResult("0");
  return reportMalformed(
    "vm.instanceView.platformFaultDomain",
    "given for a scale set's VM that is in no zone",
  );
}

/** Go finds a single VM by its own name, and a scale set's by its computer name. */
function findName(vm: Vm, kind: VmKind): string | undefined {
  return (
    kind === "single" ? vm.name : (vm.properties ?? vm).osProfile?.computerName
  )?.toLowerCase();
}

function describe(vm: Vm): MachineFacts | Observation<never> {
  const [id, start = "", group = "", end = "", scaleSet] = VM_ID.exec(vm.id ?? "") ?? [];
  if (!id) return doubtField("vm.id", "the resource ID of a VM");
  // Go lower-cases the resource group, and leaves every other letter as Azure gave it.
  const providerId = `${SCHEME}${start}${group.toLowerCase()}${end}`;
  const { provisioningState, hardwareProfile } = vm.properties ?? vm;
  const kind = findKind(vm, scaleSet);
  const deleting = provisioningState?.toLowerCase() === "deleting";
  if (deleting && kind !== "flexible") return { state: "absent", deleting, about: providerId };

  const region = vm.location?.toLowerCase();
  if (!region) return doubtField("vm.location", "the name of a region");
  const zone = findZone(vm, kind, region);
  if (!zone.ok) return doubtAbout(zone);
  const instanceType = kind === "uniform" ? (vm.sku?.name ?? "") : hardwareProfile?.vmSize;
  if (instanceType == null) return doubtField("vm.hardwareProfile.vmSize", "the name of a size");
  return {
    providerId,
    name: findName(vm, kind),
    shutdown: isShutDown(vm),
    deleting,
    instanceType,
    zone: zone.value,
    region,
  };
}

/** A resource group's list of VMs leaves out those of its uniform scale sets, so each set is a place of its own. */
function identifyResource(resourceId: unknown): MachineIdentity | undefined {
  const id = typeof resourceId === "string" ? resourceId.toLowerCase() : "";
  const [, start, group, , scaleSet] = VM_ID.exec(id) ?? [];
  if (start === undefined || group === undefined) return undefined;
  if (!scaleSet) return { key: id, place: id.slice(0, start.length + group.length) };
  const nameStart = id.lastIndexOf("/") + 1;
  const number = NUMBER_IN_SET.exec(id.slice(nameStart))?.[1];
  const place = id.slice(0, nameStart - "/virtualMachines/".length);
  return number === undefined ? undefined : { key: id.slice(0, nameStart) + number, place };
}

/** An ID that looks damaged would match nothing, so it names no machine. */
function identifyId(text: string): MachineIdentity | undefined {
  return hasStrayCharacter(text) ? undefined : identifyResource(text.replace(/^azure:\/\//, ""));
}

function listNames(vm: Vm): MachineNames {
  const name = findName(vm, findKind(vm, VM_ID.exec(vm.id ?? "")?.[4]));
  const unmatched = [vm.name, (vm.properties ?? vm).osProfile?.computerName];
  return { matched: [name], unmatched, gap: name ? undefined : "has no name or computer name yet" };
}

const activitySchema = buildQuickSchema(() => {
  const named = maybeObject({ value: maybeText });
  const eventTimestamp = z.nullish(z.union([shortText, z.date()]));
  return z.object({
    resourceId: maybeText,
    operationName: named,
    status: named,
    subStatus: named,
    eventTimestamp,
  });
});

function readEvent(record: unknown): MachineEvent | undefined {
  const read = readReplies(activitySchema(), record);
  if (!read.ok) return undefined;
  const { resourceId, operationName, status, subStatus, eventTimestamp: time } = read.value;
  const key = identifyResource(resourceId)?.key;
  const verb = VM_OPERATION.exec(operationName?.value ?? "")?.[1]?.toLowerCase();
  if (key === undefined || verb === undefined) return undefined;
  if (verb === "write") return { key, kind: "creation", time };
  // Deleting a VM that is not there succeeds too, with 204.
  return status?.value === "Succeeded" && subStatus?.value !== "NoContent"
    ? { key, kind: "deletion", time }
    : undefined;
}

/** @internal */
export const AZURE = /* @__PURE__ */ (() =>
  defineObserver({
    ...AZURE_ADAPTER.parts,
    options: (): OptionsSchema<AzureSettings & InstanceOptions> =>
      z.object({ nodeName: maybeText, ...buildPolicyOption() }),
    describe,
    nameMissingReply: (vm, { nics }) =>
      !nics && (vm.properties ?? vm).networkProfile ? "networkInterfaces" : undefined,
    identifyId,
    guessKey: (id) => (id.startsWith(SCHEME) ? id.slice(SCHEME.length).toLowerCase() : id),
    identifyItem: ({ id }) => identifyResource(id),
    listNames,
    foreignLabels: [["kubernetes.azure.com/managed", "false"]],
    fitToNode: (_options, { name, readAddresses }) => ({
      nodeName: name,
      [NODE_ADDRESSES]: readAddresses,
    }),
    readEvent,
  }))();

/**
 * What Azure's record of a VM proves. It is shut down if it is stopped, deallocating or deallocated,
 * which only its instance view shows. `Deleting` is absent, except in a flexible scale set. A
 * record is never final.
 *
 * @group Azure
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
  return AZURE.observe(replies, options);
}

/**
 * What a whole listing of Azure VMs proves of one. A listing that has items, but none in the ID's
 * resource group and uniform scale set, proves nothing.
 *
 * @group Azure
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
  return observeInListing(AZURE, listing, options);
}
