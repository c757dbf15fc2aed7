import * as z from "zod/mini";
import { error, warning } from "../../shared/diagnostics.js";
import {
  type AddressCandidate,
  type AddressPolicy,
  openStackAddresses,
} from "../../addresses/index.js";
import { isObject, readReplies } from "../../shared/replies.js";
import { parseCloudConf } from "../../config/index.js";
import { type Diagnostic, failure, quoteText, type Result } from "../../shared/result.js";
import { readJson } from "../json-input.js";
import { type CloudInput, type SelectorInput, toSelectorInput } from "./cloud.js";

const FLOATING_IPS_UNKNOWN = warning(
  "floating-ips-unknown",
  "`openstack server show` does not say which IPs are floating, so all are taken for fixed ones.",
  { hint: "Add --ports with the output of `openstack port list --server NAME -f json`." },
);

const NOT_ONE_SERVER = error("malformed-reply", "The input is not one OpenStack server.", {
  hint: "Pass the output of `openstack server show NAME -f json`, or name another cloud with --provider.",
});

/** `lan=10.0.0.5, 203.0.113.9; storage=10.1.0.5`, as an older `openstack` prints `addresses`. */
function parseAddressLine(line: string): [string, string[]][] {
  return line.split("; ").flatMap((part): [string, string[]][] => {
    const at = part.lastIndexOf("=");
    return at < 0 ? [] : [[part.slice(0, at), part.slice(at + 1).split(", ")]];
  });
}

/** `openstack server show -f json` lists bare IPs, and calls the metadata `properties`. */
function readShownServer(document: object) {
  const byNetwork = z.record(z.string(), z.array(z.string()));
  const shown = readReplies(
    z.looseObject({ addresses: z.union([z.string(), byNetwork]) }),
    document,
  );
  if (!shown.ok) return undefined;
  const {
    addresses,
    properties,
    metadata = isObject(properties) ? properties : undefined,
  } = shown.value;
  const networks =
    typeof addresses === "string" ? parseAddressLine(addresses) : Object.entries(addresses);
  return { fields: { ...shown.value, metadata }, networks };
}

/** Nova's record of a server that `openstack` has printed. An IP that no port has is floating. */
function toNovaServer(
  document: object,
  portReplies: object,
): { server: object; warnings: Diagnostic[] } {
  const shown = readShownServer(document);
  if (!shown) return { server: document, warnings: [] };
  const onPorts = openStackAddresses({ ...portReplies, server: { name: "" } });
  const fixedIps = new Set(onPorts.ok ? onPorts.value.map(({ address }) => address) : []);
  const toNovaEntry = (addr: string) => ({
    addr,
    "OS-EXT-IPS:type": fixedIps.size === 0 || fixedIps.has(addr) ? "fixed" : "floating",
  });
  const addresses = Object.fromEntries(
    shown.networks.map(([name, ips]) => [name, ips.map(toNovaEntry)]),
  );
  // A floating IP is always listed beside a fixed IPv4 address.
  const mayHaveFloating = shown.networks.some(
    ([, ips]) => ips.filter((ip) => !ip.includes(":")).length > 1,
  );
  const warnings = fixedIps.size === 0 && mayHaveFloating ? [FLOATING_IPS_UNKNOWN] : [];
  return { server: { ...shown.fields, addresses }, warnings };
}

/** Our selector also matches a network by its ID. The controller that will read the config does not. */
function warnOfNetworkIds(
  candidates: readonly AddressCandidate[],
  policy: AddressPolicy = {},
): Diagnostic[] {
  const names = new Set(candidates.map(({ networkName }) => networkName));
  return [...(policy.internalNetworkName ?? []), ...(policy.publicNetworkName ?? [])].flatMap(
    (given) => {
      const match = candidates.find(({ networkId }) => networkId === given);
      if (!match || names.has(given)) return [];
      const message = `${quoteText(given)} is a network's ID, but the Go controller matches names only.`;
      const name = match.networkName === undefined ? "" : `, ${quoteText(match.networkName)},`;
      return warning("network-named-by-id", message, {
        hint: `Write the network's name${name} in the config.`,
      });
    },
  );
}

/** `openstack port list -f json` names each field by the title of its column. */
function toNeutronPort(row: unknown): unknown {
  if (!isObject(row) || !("Fixed IP Addresses" in row)) return row;
  return {
    id: row.ID,
    mac_address: row["MAC Address"],
    status: row.Status,
    fixed_ips: row["Fixed IP Addresses"],
  };
}

/** What `--ports` holds, under the name that the adapter has for it. */
function toPortReplies(document: object | undefined): object {
  const first: unknown = Array.isArray(document) ? document[0] : document;
  const isFromNova = ["interfaceAttachments", "port_state"].some((key) => key in Object(first));
  if (isFromNova) return { interfaceAttachments: document };
  return { ports: Array.isArray(document) ? document.map(toNeutronPort) : document };
}

/** A list is no server, and a Node would pass for a server that has no address. */
const isNoServer = (document: object) =>
  !isObject(document) || "servers" in document || "kind" in document;

const readIfGiven = (file?: string) => (file === undefined ? undefined : readJson(file));

export async function readOpenStack({
  documents: [document = {}],
  flags,
  config,
}: CloudInput): Promise<Result<SelectorInput>> {
  if (isNoServer(document)) return failure([NOT_ONE_SERVER]);
  const portReplies = toPortReplies(await readIfGiven(flags.ports));
  const { server, warnings } = toNovaServer(document, portReplies);
  const candidates = openStackAddresses({
    server,
    ...portReplies,
    subports: await readIfGiven(flags.subports),
    networks: await readIfGiven(flags.networks),
  });

  const parsed = config && parseCloudConf(config.files, config.options);
  if (parsed?.ok === false) return parsed;
  const policy = parsed?.value.networking;
  const byId = candidates.ok ? warnOfNetworkIds(candidates.value, policy) : [];
  return toSelectorInput(candidates, policy, [
    ...(parsed?.diagnostics ?? []),
    ...warnings,
    ...byId,
  ]);
}
