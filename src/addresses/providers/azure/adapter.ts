import * as z from "zod/mini";
import { type Diagnostic, failure, quoted, type Result, resultOf } from "../../../shared/result.js";
import { error, warning } from "../../diagnostics.js";
import { compiled } from "../../compiled.js";
import { optionalDraft } from "../../draft.js";
import { adapt, readAdapterOptions } from "../../options.js";
import { maybeText } from "../../replies.js";
import type { AddressCandidate } from "../../types.js";
import { type AzureRecords, readAzureRecords } from "./read.js";
import type {
  AzureAddressOptions,
  AzureIpConfiguration,
  AzureIpConfigurationProperties,
  AzureNetworkInterface,
  AzurePublicIpAddress,
  AzureReplies,
} from "./types.js";

/** Every parsed Azure config has this key. */
export const AZURE_CONFIG_KEYS = ["vmType"];

const NIC_REFERENCES = "vm.networkProfile.networkInterfaces";

/** @internal */
export const azureOptionsSchema = compiled(() => z.object({ nodeName: maybeText }));

/** @internal */
type Options = z.output<ReturnType<typeof azureOptionsSchema>>;
type Nic = AzureNetworkInterface;
type IpConfiguration = AzureIpConfigurationProperties;
type PublicIp = AzurePublicIpAddress;
type MaybeText = string | null | undefined;

/** The only item, or else the first that is marked primary. */
function primaryOf<T extends Pick<AzureIpConfiguration, "primary" | "properties">>(
  items: readonly T[],
) {
  return items.length === 1 ? items[0] : items.find((item) => (item.properties ?? item).primary);
}

/** Finds resources by their whole ID. Azure is not consistent about an ID's letter case. */
function finderOf<T extends { id?: MaybeText }>(items: readonly T[] | null | undefined) {
  const byId = new Map(items?.map((item) => [item.id?.toLowerCase(), item]));
  return (id: MaybeText) => (id ? byId.get(id.toLowerCase()) : undefined);
}

const configurationsOf = (nic: Nic | undefined): IpConfiguration[] =>
  (nic && (nic.properties ?? nic).ipConfigurations?.map((each) => each.properties ?? each)) ?? [];
const addressOf = (ip: PublicIp | null | undefined) => ip && (ip.properties ?? ip).ipAddress;
const privateIpOf = (each: IpConfiguration) => each.privateIPAddress ?? each.privateIpAddress;
const publicIpOf = (each: IpConfiguration) => each.publicIPAddress ?? each.publicIpAddress;

/** The name that ends a resource ID, which is short enough for a message. */
const nameIn = (id: MaybeText) => quoted(id?.split("/").at(-1) ?? "");

function noPrimaryAddress(message: string, path: string): Result<never> {
  return failure([error("no-primary-address", message, { path })]);
}

function nicNotSupplied(id: MaybeText): Diagnostic {
  return error(
    "interface-not-supplied",
    `networkInterfaces lacks the primary NIC, ${nameIn(id)}.`,
    {
      hint: `Fetch the NICs that ${NIC_REFERENCES} names, as \`az network nic show --ids\` does.`,
      path: "networkInterfaces",
    },
  );
}

/** The VM's NICs, each once and the primary one first, and that one's primary IP configuration. */
function nicsOf({
  vm,
  networkInterfaces,
}: AzureRecords): Result<{ nics: (Nic | undefined)[]; primary: IpConfiguration }> {
  const references = (vm.properties ?? vm).networkProfile?.networkInterfaces ?? [];
  if (references.length === 0) {
    const message = `${NIC_REFERENCES} lists no network interface.`;
    return failure([error("no-nics", message, { path: NIC_REFERENCES })]);
  }
  const reference = primaryOf(references);
  if (!reference)
    return noPrimaryAddress(`${NIC_REFERENCES} marks no NIC as primary.`, NIC_REFERENCES);
  const findNic = finderOf(networkInterfaces);
  const nic = findNic(reference.id);
  if (!nic) return failure([nicNotSupplied(reference.id)]);

  const primary = primaryOf(configurationsOf(nic));
  if (!primary || !privateIpOf(primary)) {
    const path = `networkInterfaces[${networkInterfaces?.indexOf(nic) ?? 0}].ipConfigurations`;
    return noPrimaryAddress(`${path} has no primary item with a private IP.`, path);
  }
  const nics = new Set([nic, ...references.map(({ id }) => findNic(id))]);
  return resultOf({ nics: [...nics], primary });
}

function unsuppliedPublicIp(
  named: PublicIp | null | undefined,
  supplied: PublicIp | undefined,
): Diagnostic[] {
  if (!named?.id || addressOf(named) || supplied) return [];
  const message = `publicIpAddresses lacks ${nameIn(named.id)}, so the Node gets no ExternalIP.`;
  return [warning("public-ip-not-supplied", message, { path: "publicIpAddresses" })];
}

/** @internal */
export function azureCandidates(
  records: AzureRecords,
  options: Options,
): Result<AddressCandidate[]> {
  const found = nicsOf(records);
  if (!found.ok) return found;
  const { nics, primary } = found.value;
  const findPublicIp = finderOf(records.publicIpAddresses);
  const candidates: AddressCandidate[] = [];
  const add = (
    type: AddressCandidate["type"],
    address: MaybeText,
    from?: IpConfiguration,
    interfaceIndex?: number,
  ) => {
    if (!address) return;
    const secondary = from !== undefined && from !== primary;
    const place = { networkId: from?.subnet?.id ?? undefined, interfaceIndex };
    candidates.push(optionalDraft(address, type, place, secondary));
  };
  const addPublicIp = (from: IpConfiguration, interfaceIndex: number) => {
    const named = publicIpOf(from);
    add("ExternalIP", addressOf(findPublicIp(named?.id) ?? named), from, interfaceIndex);
  };

  const { vm } = records;
  const name = (vm.properties ?? vm).osProfile?.computerName || vm.name;
  add("InternalIP", privateIpOf(primary), primary, 0);
  add("Hostname", options.nodeName || name?.toLowerCase());
  addPublicIp(primary, 0);
  nics.forEach((nic, interfaceIndex) => {
    for (const each of configurationsOf(nic)) {
      if (each === primary) continue;
      add("InternalIP", privateIpOf(each), each, interfaceIndex);
      addPublicIp(each, interfaceIndex);
    }
  });
  const named = publicIpOf(primary);
  return resultOf(candidates, unsuppliedPublicIp(named, findPublicIp(named?.id)));
}

/**
 * An Azure VM's IPs and host name, as candidates for `selectNodeAddresses`. With no policy the
 * selector then gives what the Azure controller gives: the primary IP of the primary NIC, the name
 * and that IP's public one. The rest are secondary. A subnet's resource ID serves as a network ID.
 *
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
  const settings = readAdapterOptions(azureOptionsSchema(), options, AZURE_CONFIG_KEYS);
  return adapt(readAzureRecords(replies), settings, azureCandidates);
}
