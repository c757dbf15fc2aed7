import * as z from "zod/mini";
import { maybe } from "../../shared/schema.js";
import { VSPHERE_ADAPTER } from "../../addresses/providers/vsphere/adapter.js";
import {
  buildPolicy,
  buildVSphereOptionsSchema,
} from "../../addresses/providers/vsphere/policy.js";
import type {
  VSphereAddressOptions,
  VSphereReplies,
  VSphereVm,
} from "../../addresses/providers/vsphere/types.js";
import type { AddressPolicy } from "../../addresses/types.js";
import { parse } from "../../providerid/parse.js";
import { unifyByteOrder, UUID } from "../../providerid/uuid.js";
import { overrideOptions } from "../../shared/options.js";
import { isObject } from "../../shared/replies.js";
import { type Result, makeResult } from "../../shared/result.js";
import type {
  DoubtAbsence,
  Identities,
  MachineFacts,
  MachineIdentity,
  MachineNames,
} from "../cloud.js";
import { doubt, doubtField } from "../doubts.js";
import { blurName } from "../names.js";
import { observeInListing } from "../listing.js";
import type { Instance, InstanceListing, InstanceOptions, Observation } from "../observation.js";
import { defineObserver } from "../observer.js";
import { nameInstanceType } from "./vsphere-instance-type.js";

/**
 * How a vSphere VM becomes an {@link Instance}. A parsed vSphere config fits.
 * @group vSphere
 */
export interface VSphereInstanceOptions extends VSphereAddressOptions, InstanceOptions {}

const buildOptionsSchema = () =>
  z.extend(buildVSphereOptionsSchema(), {
    addressPolicy: maybe(z.custom<AddressPolicy>(isObject, "an object")),
  });

function choosePolicy(
  options: z.output<ReturnType<typeof buildOptionsSchema>>,
): Result<AddressPolicy> {
  const policy = buildPolicy(options);
  return policy.ok
    ? makeResult(overrideOptions(policy.value, options.addressPolicy), policy.diagnostics)
    : policy;
}

/** The VM may be damaged in any other field. */
function readUuid({ config, summary }: { config?: unknown; summary?: unknown }): unknown {
  const read = (holder: unknown) => (isObject(holder) ? holder.uuid : undefined);
  return read(config) || read(isObject(summary) && summary.config);
}

function tidyUuid(given: unknown): string | undefined {
  const uuid = typeof given === "string" ? given.trim().toLowerCase() : "";
  return UUID.test(uuid) ? uuid : undefined;
}

const readPowerState = (vm: VSphereVm) => vm.runtime?.powerState || vm.summary?.runtime?.powerState;

function describe(vm: VSphereVm): MachineFacts | Observation<never> {
  const uuid = tidyUuid(readUuid(vm));
  if (!uuid) return doubtField("vm.config.uuid", "a UUID, unless vm.summary has one");
  const powerState = readPowerState(vm);
  if (!powerState) return doubtField("vm.runtime.powerState", "given, unless vm.summary has it");
  return {
    providerId: `vsphere://${uuid}`,
    name: vm.guest?.hostName?.toLowerCase(),
    shutdown: powerState !== "poweredOn",
    instanceType: nameInstanceType(vm),
  };
}

function identifyUuid(given: unknown): MachineIdentity | undefined {
  const uuid = tidyUuid(given);
  return uuid === undefined ? undefined : { key: unifyByteOrder(uuid) };
}

function identifyId(text: string): MachineIdentity | undefined {
  const id = parse(text, "vsphere");
  return id.ok ? identifyUuid(id.value.instanceId) : undefined;
}

/** vCenter gives no configuration, and so no UUID, for a VM that is being made or whose files it cannot reach. */
function readVmWithoutUuid(item: unknown): VSphereVm | undefined {
  const isVm =
    isObject(item) &&
    !readUuid(item) &&
    ["config", "summary", "runtime", "guest"].some((key) => key in item);
  const read = isVm ? VSPHERE_ADAPTER.readRecord({ ...item, config: {} }) : undefined;
  return read?.ok ? read.value : undefined;
}

function identifyItem(item: Readonly<Record<string, unknown>>): MachineIdentity | undefined {
  return identifyUuid(readUuid(item)) ?? (readVmWithoutUuid(item) && { key: "" });
}

/** A VM without a UUID may be the missing one if it has the Node's name, or if it runs and nothing shows it to be another. */
function findDoubts(
  items: readonly unknown[],
  _options: unknown,
  identities: Identities,
): DoubtAbsence {
  const vms = items.flatMap((item, index) => {
    const vm = identities[index]?.key === "" && readVmWithoutUuid(item);
    return vm ? [{ vm, index }] : [];
  });
  const byName = new Map(
    vms.flatMap((each) =>
      [each.vm.name, each.vm.guest?.hostName].flatMap((name) =>
        name ? [[blurName(name), each] as const] : [],
      ),
    ),
  );
  const running = vms.filter(({ vm }) => readPowerState(vm) === "poweredOn");
  const runningUnnamed = running.find(({ vm }) => !vm.guest?.hostName);
  // If none has a UUID, it was not asked for.
  const anyOfAll = vms.length === items.length ? vms[0] : undefined;
  return (_instanceId, nodeName) => {
    const suspect =
      anyOfAll ?? (nodeName ? (byName.get(blurName(nodeName)) ?? runningUnnamed) : running[0]);
    if (!suspect) return undefined;
    const detail = `The VM instances[${suspect.index}] has no UUID: config.uuid was not asked for, or vCenter cannot reach the VM's files.`;
    return doubt("uncertain-match", detail);
  };
}

/** Go asks vCenter for the guest's host name, and then for its IP. It never uses the VM's own name. */
function listNames(vm: VSphereVm): MachineNames {
  const hostName = vm.guest?.hostName?.toLowerCase();
  const isUnreported = !hostName && readPowerState(vm) === "poweredOn";
  return {
    matched: [hostName],
    fallback: vm.guest?.net?.flatMap(({ ipAddress }) => ipAddress ?? []) ?? [],
    unmatched: [vm.name],
    gap: isUnreported ? "is running, and VMware Tools has reported no host name for it" : undefined,
  };
}

/** @internal */
export const VSPHERE = /* @__PURE__ */ (() =>
  defineObserver({
    ...VSPHERE_ADAPTER.parts,
    options: buildOptionsSchema,
    describe,
    choosePolicy,
    guestReportsAddresses: true,
    identifyId,
    identifyItem,
    findDoubts,
    listNames,
  }))();

/**
 * What vCenter's record of a VM proves. Any power state but `poweredOn` is shut down. A record is
 * never `absent`. A running VM whose addresses cannot be worked out is `unknown`.
 *
 * @group vSphere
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
  return VSPHERE.observe(replies, options);
}

/**
 * What a whole listing of vSphere VMs proves of one, whose UUID matches in either byte order. The
 * listing must cover every vCenter and datacenter of the cluster, which only you can know.
 *
 * @group vSphere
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
  return observeInListing(VSPHERE, listing, options);
}
