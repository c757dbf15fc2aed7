import { applyProvidedNodeIp } from "../addresses/node-ip.js";
import type { Instance } from "../observe/index.js";
import { type Diagnostic, type Result, resultOf } from "../result.js";
import { isUninitialized, type KubeNode } from "./node.js";

type Addresses = readonly Readonly<Record<"type" | "address", string>>[];

const PROVIDED_NODE_IP = "alpha.kubernetes.io/provided-node-ip";

const ofType = (addresses: Addresses, type: string) => addresses.filter((a) => a.type === type);
const hasInternalIp = (addresses: Addresses) => ofType(addresses, "InternalIP").length > 0;

/** The addresses that `node` should have, or `undefined` if its own are to stay. */
export function planAddresses(node: KubeNode, instance: Instance): Result<Addresses | undefined> {
  const current = node.status?.addresses ?? [];
  const fromCloud = instance.addresses;
  if (!hasInternalIp(fromCloud)) {
    if (isUninitialized(node)) return resultOf(undefined, [noInternalIp("error")]);
    if (fromCloud.length === 0 || hasInternalIp(current)) {
      return resultOf(undefined, [noInternalIp("warning")]);
    }
  }

  const hasHostname = ofType(fromCloud, "Hostname").length > 0;
  const all = hasHostname ? fromCloud : [...fromCloud, ...ofType(current, "Hostname")];
  const providedIp = node.metadata?.annotations?.[PROVIDED_NODE_IP];
  const wanted = providedIp === undefined ? resultOf(all) : applyProvidedNodeIp(all, providedIp);
  if (!wanted.ok) return wanted;
  return resultOf(areSame(wanted.value, current) ? undefined : wanted.value, wanted.diagnostics);
}

/** Order counts: clients take the first address of a type. */
function areSame(a: Addresses, b: Addresses): boolean {
  const spelt = (addresses: Addresses) =>
    JSON.stringify(addresses.map(({ type, address }) => [type, address]));
  return spelt(a) === spelt(b);
}

function noInternalIp(severity: Diagnostic["severity"]): Diagnostic {
  const outcome = severity === "error" ? "stays uninitialised" : "keeps the addresses that it has";
  return {
    code: "no-internal-ip",
    severity,
    message: `The instance has no InternalIP, so the Node ${outcome}.`,
    hint: "See the observation's diagnostics, and check the address policy against the machine's networks.",
    path: "status.addresses",
  };
}
