import * as z from "zod/mini";
import { type Maybe } from "../../../shared/maybe.js";
import { defineAdapter, buildNoOthers } from "../../adapter.js";
import { type Result, makeResult } from "../../../shared/result.js";
import { draftOptional } from "../../draft.js";
import { FAMILIES, type Family, shortenIp } from "../../ip-facts.js";
import { reportMalformed, maybeList } from "../../../shared/replies.js";
import { LAST } from "../../tracked.js";
import type { AddressCandidate } from "../../types.js";
import { buildAwsMachineSchema } from "./read.js";
import type { AwsAddressOptions, AwsInstance, AwsNetworkInterface, AwsReplies } from "./types.js";

type Options = Partial<Record<keyof AwsAddressOptions, Maybe<readonly Family[]>>>;

/** @internal */
export function buildAwsOptionFields() {
  const families = maybeList(z.enum(FAMILIES));
  return { ipFamilies: families, nodeIpFamilies: families };
}

/** A NIC with its place in the order of the devices, or the instance as a whole. */
type Owner = Pick<AddressCandidate, "networkId" | "interfaceIndex" | "inactive">;

/** The candidates of one family, in Go's order, then the secondary ones. */
class FamilyList {
  private readonly reported: AddressCandidate[] = [];
  private readonly extras: AddressCandidate[] = [];
  /** The first field that Go would read and that holds no IP. */
  faultyField: string | undefined;

  constructor(
    private readonly family: Family,
    private readonly isWanted: boolean,
  ) {}

  addIp(text: string, type: AddressCandidate["type"], owner: Owner, field: () => string): void {
    const address = shortenIp(text);
    if (address === undefined && this.isWanted && !owner.inactive) this.faultyField ??= field();
    this.reported.push(this.candidate(address ?? text, type, owner, false));
  }

  addName(name: Maybe<string>, type: AddressCandidate["type"]): void {
    if (name) this.reported.push(this.candidate(name, type, {}, false));
  }

  addSecondary(text: Maybe<string>, type: AddressCandidate["type"], owner: Owner): void {
    if (!text) return;
    const address = this.family === "ipv6" ? (shortenIp(text) ?? text) : text;
    this.extras.push(this.candidate(address, type, owner, true));
  }

  /** EC2 states an IP in up to three fields, so a secondary one that is known is left out. */
  candidates(): AddressCandidate[] {
    if (this.extras.length === 0) return this.reported;
    const known = new Set<string>();
    for (const { address } of this.reported) known.add(address);
    const isNew = ({ address }: AddressCandidate) => !known.has(address) && known.add(address);
    return [...this.reported, ...this.extras.filter(isNew)];
  }

  private candidate(
    address: string,
    type: AddressCandidate["type"],
    owner: Owner,
    secondary: boolean,
  ): AddressCandidate {
    const onlyIfListed = this.isWanted ? undefined : "family";
    const candidate = draftOptional(address, type, owner, secondary, onlyIfListed);
    candidate.family = this.family;
    return candidate;
  }
}

interface Nic extends Owner {
  readonly record: AwsNetworkInterface;
  /** Its place in the reply, for naming a field. */
  readonly listIndex: number;
}

function rankDevice({ Attachment: attachment }: AwsNetworkInterface): number {
  if (!attachment) return LAST;
  const device = attachment.DeviceIndex ?? 0;
  const isPrimary = device === 0 && !attachment.NetworkCardIndex;
  return isPrimary ? -1 : device;
}

function sortNics(instance: AwsInstance): Nic[] {
  return (instance.NetworkInterfaces ?? [])
    .map((record, listIndex) => ({ record, listIndex }))
    .sort((a, b) => rankDevice(a.record) - rankDevice(b.record))
    .map(({ record, listIndex }, interfaceIndex) => ({
      record,
      listIndex,
      interfaceIndex,
      networkId: record.SubnetId ?? undefined,
      inactive: record.Status !== "in-use",
    }));
}

function addIpv4(list: FamilyList, instance: AwsInstance, nics: readonly Nic[]): void {
  for (const nic of nics) {
    const { PrivateIpAddress, PrivateIpAddresses, Association } = nic.record;
    PrivateIpAddresses?.forEach((item, index) => {
      const field = () =>
        `NetworkInterfaces[${nic.listIndex}].PrivateIpAddresses[${index}].PrivateIpAddress`;
      if (item.PrivateIpAddress) list.addIp(item.PrivateIpAddress, "InternalIP", nic, field);
      list.addSecondary(
        item.Association?.PublicIp ?? item.Association?.CarrierIp,
        "ExternalIP",
        nic,
      );
    });
    list.addSecondary(PrivateIpAddress, "InternalIP", nic);
    list.addSecondary(Association?.PublicIp ?? Association?.CarrierIp, "ExternalIP", nic);
  }
  const { PublicIpAddress: publicIp } = instance;
  if (publicIp) list.addIp(publicIp, "ExternalIP", {}, () => "PublicIpAddress");
  list.addName(instance.PrivateDnsName, "InternalDNS");
  list.addName(instance.PrivateDnsName, "Hostname");
  list.addName(instance.PublicDnsName, "ExternalDNS");
  list.addSecondary(instance.PrivateIpAddress, "InternalIP", {});
}

/** Go reports each NIC's first IPv6 address, as an InternalIP even if it is a public one. */
function addIpv6(list: FamilyList, instance: AwsInstance, nics: readonly Nic[]): void {
  for (const nic of nics) {
    const field = () => `NetworkInterfaces[${nic.listIndex}].Ipv6Addresses[0].Ipv6Address`;
    nic.record.Ipv6Addresses?.forEach(({ Ipv6Address: text }, index) => {
      if (index === 0) list.addIp(text ?? "", "InternalIP", nic, field);
      else list.addSecondary(text, "InternalIP", nic);
    });
  }
  list.addSecondary(instance.Ipv6Address, "InternalIP", {});
}

function listCandidates(instance: AwsInstance, options: Options): Result<AddressCandidate[]> {
  const given = [options.ipFamilies, options.nodeIpFamilies].find((list) => list?.length);
  const wanted: readonly Family[] = given ?? ["ipv4"];
  const ipv4 = new FamilyList("ipv4", wanted.includes("ipv4"));
  const ipv6 = new FamilyList("ipv6", wanted.includes("ipv6"));
  const nics = sortNics(instance);
  addIpv4(ipv4, instance, nics);
  addIpv6(ipv6, instance, nics);

  const faultyField = ipv4.faultyField ?? ipv6.faultyField;
  if (faultyField) return reportMalformed(`instance.${faultyField}`, "an IP address");
  const [first, second] = wanted[0] === "ipv6" ? [ipv6, ipv4] : [ipv4, ipv6];
  return makeResult([...first.candidates(), ...second.candidates()]);
}

/** @internal */
export const AWS_ADAPTER = /* @__PURE__ */ defineAdapter({
  key: "instance",
  machine: buildAwsMachineSchema,
  others: buildNoOthers,
  options: () => z.object(buildAwsOptionFields()),
  isConfig: (options) => "nodeIpFamilies" in options,
  listCandidates,
});

/**
 * An EC2 instance's IPs and DNS names, as candidates for `selectNodeAddresses`. With no policy the
 * selector then gives what the AWS controller gives. A NIC's subnet counts as its network.
 *
 * @group AWS
 * @example
 * ```ts
 * import { awsAddresses, selectNodeAddresses } from "cloud-provider-core/addresses";
 *
 * const nic = {
 *   Status: "in-use",
 *   PrivateIpAddresses: [{ PrivateIpAddress: "10.0.0.5" }],
 *   Ipv6Addresses: [{ Ipv6Address: "2001:db8::5" }],
 * };
 * const candidates = awsAddresses({ instance: { NetworkInterfaces: [nic] } });
 * const { decisions } = selectNodeAddresses(candidates.ok ? candidates.value : []);
 * for (const { address, kept, rule } of decisions) console.log(address, kept, rule);
 * ```
 * ```text
 * 10.0.0.5 true any-network
 * 2001:db8::5 false family-not-listed
 * ```
 */
export function awsAddresses(
  replies: AwsReplies,
  options?: AwsAddressOptions,
): Result<AddressCandidate[]> {
  return AWS_ADAPTER.adapt(replies, options);
}
