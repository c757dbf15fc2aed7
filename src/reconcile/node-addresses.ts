import { applyProvidedNodeIp } from "../addresses/node-ip.js";
import { parseIp } from "../shared/ip.js";
import type { Instance } from "../observe/index.js";
import { parseProviderId } from "../providerid/index.js";
import { type Diagnostic, failure, type Result, makeResult } from "../shared/result.js";
import { compareUtf8 } from "../shared/text-order.js";
import type { NodeUpdateOptions } from "./node-update.js";
import { isUninitialized, type KubeNode, PROVIDED_NODE_IP } from "./node.js";

type Addresses = readonly Readonly<Record<"type" | "address", string>>[];

/** The providers whose ordinary machine has public addresses only. */
const PUBLIC_ONLY_PROVIDERS = ["hcloud", "hrobot"];
const TRUST_HINT =
  "If kubelet's --node-ip is an address that the cloud cannot know, as on a VPN, pass trustNodeIp: true.";

const filterByType = (addresses: Addresses, type: string) =>
  addresses.filter((a) => a.type === type);
const hasInternalIp = (addresses: Addresses) => filterByType(addresses, "InternalIP").length > 0;

/** The addresses that `node` should have, or `undefined` if its own are to stay. */
export function planAddresses(
  node: KubeNode,
  instance: Instance,
  options: NodeUpdateOptions,
): Result<Addresses | undefined> {
  const current = node.status?.addresses ?? [];
  const isNew = isUninitialized(node);
  const nodeIp = node.metadata?.annotations?.[PROVIDED_NODE_IP];
  const trusted =
    options.trustNodeIp && nodeIp ? findUnlistedNodeIps(nodeIp, instance.addresses) : [];
  const fromCloud = dropRepeats([...trusted, ...instance.addresses]);

  const isRequired = options.requireInternalIp ?? !(isNew && isPublicOnlyByDesign(instance));
  const lacksInternalIp = isRequired && !hasInternalIp(fromCloud);
  if (lacksInternalIp && isNew) return failure([reportNoInternalIp("error", nodeIp)]);
  // Logs, exec and the Pod network use the InternalIP, so it stays. The other addresses follow the cloud.
  const kept = lacksInternalIp ? filterByType(current, "InternalIP") : [];
  const warnings = kept.length > 0 ? [reportNoInternalIp("warning", nodeIp)] : [];
  if (kept.length > 0 && filterByType(fromCloud, "ExternalIP").length === 0)
    return makeResult(undefined, warnings);
  const known = [...kept, ...fromCloud];

  // A new Node's --node-ip is checked even so, as in Kubernetes' own controller.
  const mustCheckNodeIp = isNew && nodeIp !== undefined;
  if (known.length === 0 && !mustCheckNodeIp) return makeResult(undefined, [reportNoAddress()]);

  const hasHostname = filterByType(known, "Hostname").length > 0;
  const all = hasHostname ? known : [...known, ...filterByType(current, "Hostname")];
  const wanted = nodeIp === undefined ? makeResult(all) : applyProvidedNodeIp(all, nodeIp);
  if (!wanted.ok) {
    return options.trustNodeIp ? wanted : failure(wanted.diagnostics.map(addTrustHint));
  }
  return makeResult(areSame(wanted.value, current) ? undefined : wanted.value, [
    ...warnings,
    ...wanted.diagnostics,
  ]);
}

/** Each IP of kubelet's `--node-ip` that the cloud does not list as an InternalIP, as one. */
function findUnlistedNodeIps(nodeIp: string, fromCloud: Addresses): Addresses {
  const internal = filterByType(fromCloud, "InternalIP");
  return nodeIp.split(",", 2).flatMap((text) => {
    const ip = parseIp(text);
    // 0.0.0.0 and :: only tell kubelet which family to prefer.
    if (!ip || ip.range() === "unspecified" || applyProvidedNodeIp(internal, text).ok) return [];
    return { type: "InternalIP", address: ip.toString() };
  });
}

/** The API server refuses a Node that lists an address twice under one type. */
function dropRepeats(addresses: Addresses): Addresses {
  return [...new Map(addresses.map((each) => [`${each.type} ${each.address}`, each])).values()];
}

function isPublicOnlyByDesign({ providerId, addresses }: Instance): boolean {
  if (filterByType(addresses, "ExternalIP").length === 0) return false;
  const id = parseProviderId(providerId);
  return id.ok && PUBLIC_ONLY_PROVIDERS.includes(id.value.provider);
}

/**
 * The order within a type counts, since clients take the first. The order of the types does not: the
 * API server regroups them when it gets a strategic merge patch, as Kubernetes' own controllers send.
 */
function areSame(a: Addresses, b: Addresses): boolean {
  const spelt = (addresses: Addresses) =>
    JSON.stringify(
      addresses
        .map(({ type, address }) => [type, address] as const)
        .sort(([x], [y]) => compareUtf8(x, y)),
    );
  return spelt(a) === spelt(b);
}

function addTrustHint(diagnostic: Diagnostic): Diagnostic {
  if (diagnostic.code !== "node-ip-not-found") return diagnostic;
  return { ...diagnostic, hint: `${diagnostic.hint} ${TRUST_HINT}` };
}

const CHECK_POLICY =
  "See the observation's diagnostics, and check the address policy against the machine's networks.";

function reportNoInternalIp(
  severity: Diagnostic["severity"],
  nodeIp: string | undefined,
): Diagnostic {
  const outcome = severity === "error" ? "stays uninitialised" : "keeps the one that it has";
  const hint = `${CHECK_POLICY} If the machine needs none, pass requireInternalIp: false.`;
  return {
    code: "no-internal-ip",
    severity,
    message: `The instance has no InternalIP, so the Node ${outcome}.`,
    hint: nodeIp === undefined ? hint : `${hint} ${TRUST_HINT}`,
    path: "status.addresses",
  };
}

function reportNoAddress(): Diagnostic {
  return {
    code: "no-internal-ip",
    severity: "warning",
    message: "The instance has no address at all, so the Node keeps those that it has.",
    hint: CHECK_POLICY,
    path: "status.addresses",
  };
}
