import * as z from "zod/mini";
import { shortenIp } from "../../ip-facts.js";
import { type Maybe } from "../../../shared/maybe.js";
import { defineAdapter } from "../../adapter.js";
import {
  type Diagnostic,
  failure,
  quoteText,
  type Result,
  makeResult,
} from "../../../shared/result.js";
import { error, warning } from "../../../shared/diagnostics.js";
import { draftOptional } from "../../draft.js";
import { maybeText } from "../../../shared/replies.js";
import type { AddressCandidate, NodeAddress } from "../../types.js";
import {
  buildAzureMachineSchema,
  type AzureNetwork,
  buildAzureNetworkSchema,
  type CheckedVm,
} from "./read.js";
import type {
  AzureAddressOptions,
  AzureIpConfiguration,
  AzureIpConfigurationProperties,
  AzureNetworkInterface,
  AzurePublicIpAddress,
  AzureReplies,
} from "./types.js";

const NIC_REFERENCES = "vm.networkProfile.networkInterfaces";

/**
 * The key of a setting that is no option.
 * @internal
 */
export const NODE_ADDRESSES = /* @__PURE__ */ Symbol();

/** @internal */
export interface AzureSettings {
  readonly nodeName?: Maybe<string>;
  /** Gives the addresses that the Node has now. An IPv6 address among them is not taken away. */
  readonly [NODE_ADDRESSES]?: () => Maybe<readonly Pick<NodeAddress, "address">[]>;
}

type Nic = AzureNetworkInterface;
type IpConfiguration = AzureIpConfigurationProperties;
type PublicIp = AzurePublicIpAddress;

/** The only item, or else the first that is marked primary. */
function findPrimary<T extends Pick<AzureIpConfiguration, "primary" | "properties">>(
  items: readonly T[],
) {
  return items.length === 1 ? items[0] : items.find((item) => (item.properties ?? item).primary);
}

const listConfigurations = (nic: Nic | undefined): IpConfiguration[] =>
  (nic && (nic.properties ?? nic).ipConfigurations?.map((each) => each.properties ?? each)) ?? [];
const readPublicAddress = (ip: Maybe<PublicIp>) => ip && (ip.properties ?? ip).ipAddress;
const readPrivateIp = (each: IpConfiguration) => each.privateIPAddress ?? each.privateIpAddress;
const readPublicIp = (each: IpConfiguration) => each.publicIPAddress ?? each.publicIpAddress;

/** The name that ends a resource ID, which is short enough for a message. */
const quoteName = (id: Maybe<string>) => quoteText(id?.split("/").at(-1) ?? "");

function refuseWithoutPrimary(message: string, path: string): Result<never> {
  return failure([error("no-primary-address", message, { path })]);
}

function reportMissingNic(id: Maybe<string>): Diagnostic {
  return error(
    "interface-not-supplied",
    `networkInterfaces lacks the primary NIC, ${quoteName(id)}.`,
    {
      hint: `Fetch the NICs that ${NIC_REFERENCES} names, as \`az network nic show --ids\` does.`,
      path: "networkInterfaces",
    },
  );
}

/** The VM's NICs, each once and the primary one first, and that one's primary IP configuration. */
function findNics(
  vm: CheckedVm,
  { nics: supplied, findNic }: AzureNetwork,
): Result<{ nics: (Nic | undefined)[]; primary: IpConfiguration }> {
  const references = (vm.properties ?? vm).networkProfile?.networkInterfaces ?? [];
  if (references.length === 0) {
    const message = `${NIC_REFERENCES} lists no network interface.`;
    return failure([error("no-nics", message, { path: NIC_REFERENCES })]);
  }
  const reference = findPrimary(references);
  if (!reference)
    return refuseWithoutPrimary(`${NIC_REFERENCES} marks no NIC as primary.`, NIC_REFERENCES);
  const nic = findNic(reference.id);
  if (!nic) return failure([reportMissingNic(reference.id)]);

  const primary = findPrimary(listConfigurations(nic));
  if (!primary || !readPrivateIp(primary)) {
    const path = `networkInterfaces[${supplied?.indexOf(nic) ?? 0}].ipConfigurations`;
    return refuseWithoutPrimary(`${path} has no primary item with a private IP.`, path);
  }
  const nics = new Set([nic, ...references.map(({ id }) => findNic(id))]);
  return makeResult({ nics: [...nics], primary });
}

function warnOfUnsuppliedIp(named: Maybe<PublicIp>, supplied: PublicIp | undefined): Diagnostic[] {
  if (!named?.id || readPublicAddress(named) || supplied) return [];
  const message = `publicIpAddresses lacks ${quoteName(named.id)}, so the Node gets no ExternalIP.`;
  return [warning("public-ip-not-supplied", message, { path: "publicIpAddresses" })];
}

function listCandidates(
  vm: CheckedVm,
  { nodeName, [NODE_ADDRESSES]: readNodeAddresses }: AzureSettings,
  network: AzureNetwork,
): Result<AddressCandidate[]> {
  const found = findNics(vm, network);
  if (!found.ok) return found;
  const { nics, primary } = found.value;
  // From the metadata service, Go also reports the first IPv6 pair of the first NIC.
  const firstIpv6 = listConfigurations(nics[0]).find((each) => readPrivateIp(each)?.includes(":"));
  const ipv6 = firstIpv6 && shortenIp(readPrivateIp(firstIpv6) ?? "");
  const hasIpv6 = ipv6 && readNodeAddresses?.()?.some(({ address }) => shortenIp(address) === ipv6);
  const candidates: AddressCandidate[] = [];
  const add = (
    type: AddressCandidate["type"],
    address: Maybe<string>,
    from: IpConfiguration,
    interfaceIndex: number,
  ) => {
    if (!address) return;
    const origin = { networkId: from.subnet?.id ?? undefined, interfaceIndex };
    const secondary =
      from !== primary && (from !== firstIpv6 || (!hasIpv6 && "unless-family-listed"));
    candidates.push(draftOptional(address, type, origin, secondary));
  };
  const addPublicIp = (from: IpConfiguration, interfaceIndex: number) => {
    const named = readPublicIp(from);
    add(
      "ExternalIP",
      readPublicAddress(network.findPublicIp(named?.id) ?? named),
      from,
      interfaceIndex,
    );
  };

  const name =
    nodeName || ((vm.properties ?? vm).osProfile?.computerName || vm.name)?.toLowerCase();
  add("InternalIP", readPrivateIp(primary), primary, 0);
  if (name) candidates.push(draftOptional(name, "Hostname", undefined, false));
  addPublicIp(primary, 0);
  nics.forEach((nic, interfaceIndex) => {
    for (const each of listConfigurations(nic)) {
      if (each === primary) continue;
      add("InternalIP", readPrivateIp(each), each, interfaceIndex);
      addPublicIp(each, interfaceIndex);
    }
  });
  const named = readPublicIp(primary);
  return makeResult(candidates, warnOfUnsuppliedIp(named, network.findPublicIp(named?.id)));
}

/** @internal */
export const AZURE_ADAPTER = /* @__PURE__ */ defineAdapter({
  key: "vm",
  machine: buildAzureMachineSchema,
  others: buildAzureNetworkSchema,
  options: () => z.object({ nodeName: maybeText }),
  isConfig: (options) => "vmType" in options,
  listCandidates,
});

/**
 * An Azure VM's IPs and host name, as candidates for `selectNodeAddresses`. With no policy the
 * selector then gives what the Azure controller gives: the primary IP of the primary NIC, the name
 * and that IP's public one. The rest are secondary, but a policy whose `ipFamilies` has `ipv6` also
 * keeps that NIC's first IPv6 pair. A subnet's resource ID serves as a network ID.
 *
 * @group Azure
 * @example
 * ```ts
 * import { azureAddresses } from "cloud-provider-core/addresses";
 *
 * const networkProfile = { networkInterfaces: [{ id: "nic-0" }] };
 * const candidates = azureAddresses({
 *   vm: { name: "Worker-1", location: "westeurope", networkProfile },
 *   networkInterfaces: [{ id: "nic-0", ipConfigurations: [{ privateIPAddress: "10.0.0.5" }] }],
 * });
 * if (candidates.ok) console.log(candidates.value.map(({ address }) => address));
 * ```
 * ```text
 * [ '10.0.0.5', 'worker-1' ]
 * ```
 */
export function azureAddresses(
  replies: AzureReplies,
  options?: AzureAddressOptions,
): Result<AddressCandidate[]> {
  return AZURE_ADAPTER.adapt(replies, options);
}
