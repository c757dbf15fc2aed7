/** Whether a machine is a Node's own. A provider ID can be set only once, so a wrong one is never undone. */
import type { Instance } from "../observe/index.js";
import { parseProviderId } from "../providerid/index.js";
import { makeIpKey, parseIp } from "../shared/ip.js";
import { type Diagnostic, quoteText } from "../shared/result.js";
import { namesMachine } from "./machine-id.js";
import { isUninitialized, type KubeNode, PROVIDED_NODE_IP } from "./node.js";

const PATH = "spec.providerID";
const CHECK_PAIRING = "Check that each Node is paired with the observation of its own machine.";

/** The clouds whose ID for a machine is the UUID that its guest reads from the firmware. */
const CLOUDS_WITH_SYSTEM_UUID = ["openstack", "vsphere"];

/** What a Node and a machine both know: `true` if they agree, `false` if not, `undefined` if one does not say. */
type Agreement = boolean | undefined;

/** Why `node` must not be brought in line with `instance`, or gets no provider ID from it. */
export function checkIdentity(
  node: KubeNode,
  instance: Instance,
  trustNodeIp = false,
): Diagnostic[] {
  const own = node.spec?.providerID;
  const { providerId } = instance;
  if (own)
    return !providerId || namesMachine(own, providerId)
      ? []
      : [describeMismatch(own, node, instance)];

  const evidence = findEvidenceOfMixUp(node, instance, trustNodeIp);
  if (evidence) {
    const message = `The Node is left as it is, because the machine ${quoteText(providerId)} is another's: ${evidence}.`;
    const hint = `${CHECK_PAIRING} If the machine is the right one, give kubelet --provider-id.`;
    return [{ code: "machine-of-another-node", severity: "error", message, hint, path: PATH }];
  }
  if (providerId && isUninitialized(node)) return [];
  return [
    {
      code: "provider-id-missing",
      severity: isUninitialized(node) ? "error" : "warning",
      message: "The Node has no provider ID, and does not get one.",
      hint: "It needs an instance with a provider ID, and the taint that kubelet sets when it registers with --cloud-provider=external.",
      path: PATH,
    },
  ];
}

function describeMismatch(own: string, node: KubeNode, instance: Instance): Diagnostic {
  const replaced =
    "This machine has the Node's name. If the old one is gone for good, the Node must register afresh.";
  return {
    code: "provider-id-mismatch",
    severity: "error",
    message: `The Node belongs to ${quoteText(own)}, but the instance is ${quoteText(instance.providerId)}.`,
    hint: compareNames(node, instance) ? `${CHECK_PAIRING} ${replaced}` : CHECK_PAIRING,
    path: PATH,
  };
}

/**
 * What shows that a Node with no provider ID has been given another's machine. A name that differs
 * is not enough, since kubelet can be given any name. Something else must differ too, such as the host's own name, and nothing agree.
 */
function findEvidenceOfMixUp(
  node: KubeNode,
  instance: Instance,
  trustNodeIp: boolean,
): string | undefined {
  const name = node.metadata?.name;
  if (name && instance.nodeName) {
    return instance.nodeName === name
      ? undefined
      : `it was found for the Node ${quoteText(instance.nodeName)}`;
  }
  if (compareNames(node, instance) !== false) return undefined;
  const [uuids, ips] = [compareUuids(node, instance), compareIps(node, instance)];
  if (uuids || ips) return undefined;

  const names = listMachineNames(instance);
  const sibling = names.find((each) => areOfOneSeries(each, name ?? ""));
  const called = `it is called ${quoteText(sibling ?? names[0] ?? "")}`;
  if (sibling) return called;
  if (uuids === false) return `${called}, and its UUID is not the one that kubelet reports`;
  if (ips === false && !trustNodeIp) return `${called}, and has no IP that kubelet reports`;
  const [hostName] = listHostNames(node);
  return hostName && isMatchedByNameAlone(instance)
    ? `${called}, but kubelet's host is ${quoteText(hostName)}`
    : undefined;
}

/** On these clouds kubelet may report no UUID or IP that the cloud knows, and Go finds a machine by its name or not at all. */
function isMatchedByNameAlone({ providerId, name }: Instance): boolean {
  return name !== undefined && /^(?:azure|gce|hcloud):/.test(providerId);
}

function listHostNames(node: KubeNode): string[] {
  return (
    node.status?.addresses?.flatMap(({ type, address }) => (type === "Hostname" ? address : [])) ??
    []
  );
}

function compareLists(ours: readonly string[], theirs: readonly string[]): Agreement {
  if (ours.length === 0 || theirs.length === 0) return undefined;
  return ours.some((each) => theirs.includes(each));
}

function listMachineNames({ name, addresses }: Instance): string[] {
  const hostNames = addresses
    .filter(({ type }) => !type.endsWith("IP"))
    .map(({ address }) => address);
  return name ? [name, ...hostNames] : hostNames;
}

/** The words and numbers of a name, without its domain: "Web_01.example.com" gives "web" and "1". */
function splitName(name: string): string[] {
  const host = parseIp(name) ? name : name.replace(/\.[a-z].*/is, "");
  const words = host.toLowerCase().match(/\d+|[a-z]+/g) ?? [];
  return words.map((word) => word.replace(/^0+(?=\d)/, ""));
}

function compareNames(node: KubeNode, instance: Instance): Agreement {
  const own = [node.metadata?.name ?? [], listHostNames(node)].flat();
  const simplify = (name: string) => splitName(name).join("-");
  return compareLists(own.map(simplify), listMachineNames(instance).map(simplify));
}

/** Names that differ only in their numbers or their last part: node1 and node2, or md-0-x2k4p and md-0-q8z1m. */
function areOfOneSeries(a: string, b: string): boolean {
  const hideNumbers = (name: string) => splitName(name).join("-").replace(/\d+/g, "#");
  const cutLastPart = (name: string) => /^([^.]+)-[^.-]+(?:\.|$)/.exec(name.toLowerCase())?.[1];
  const stem = cutLastPart(a);
  return hideNumbers(a) === hideNumbers(b) || (stem !== undefined && stem === cutLastPart(b));
}

function compareUuids(node: KubeNode, { providerId }: Instance): Agreement {
  const uuid = node.status?.nodeInfo?.systemUUID;
  const id = parseProviderId(providerId);
  if (!uuid) return undefined;
  if (!id.ok || !CLOUDS_WITH_SYSTEM_UUID.includes(id.value.provider)) return undefined;
  const prefix = providerId.slice(0, providerId.lastIndexOf("/") + 1);
  return namesMachine(prefix + uuid.toLowerCase(), providerId);
}

function compareIps(node: KubeNode, instance: Instance): Agreement {
  const keepIps = (texts: readonly string[]) =>
    texts
      .flatMap((text) => parseIp(text) ?? [])
      .filter((ip) => ip.range() !== "unspecified")
      .map(makeIpKey);
  const own = [
    node.metadata?.name ?? "",
    ...(node.metadata?.annotations?.[PROVIDED_NODE_IP]?.split(",", 2) ?? []),
    ...(node.status?.addresses ?? []).map(({ address }) => address),
  ];
  return compareLists(keepIps(own), keepIps(instance.addresses.map(({ address }) => address)));
}
