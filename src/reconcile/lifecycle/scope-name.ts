import { parseProviderId, type ProviderId } from "../../providerid/index.js";
import { INSTANCE_LABELS, isUninitialized, type KubeNode } from "../node.js";
import type { LifecycleEntry } from "./types.js";

/** Names a Node's default scope. The less the Node states, the shorter a prefix it gets. */
type Naming = (node: KubeNode) => string;

/** The name of the scope of each of `entries`, in their order. */
export function nameScopes(entries: readonly LifecycleEntry[], naming = nameScope): string[] {
  const names = entries.map(({ node, scope }) => scope ?? naming(node));
  const initialized = new Set(
    names.filter((_, index) => !isUninitialized(entries[index]?.node ?? {})),
  );
  const completed = new Map<string, string>();

  // A Node may lack its region label, and a new one its provider ID too. Alone in a scope, it would have
  // a cap of its own and nothing to show that the cloud works. So it joins the others if just one scope fits.
  function complete(partialName: string): string {
    const fits = findNarrowerNames(partialName, initialized);
    const longest = fits.reduce((a, b) => (b.length > a.length ? b : a), partialName);
    const name = fits.every((fit) => longest.startsWith(fit)) ? longest : partialName;
    completed.set(partialName, name);
    return name;
  }

  return entries.map(({ node, scope }, index) => {
    const name = names[index] ?? "";
    const isOfNoCloud = name === "" && !isUninitialized(node);
    if (scope !== undefined || isOfNoCloud) return name;
    return completed.get(name) ?? complete(name);
  });
}

/** Those of `names` that say what the default name `name` does, and more. */
export function findNarrowerNames(name: string, names: Iterable<string>): string[] {
  if (name !== "" && !name.endsWith("/")) return [];
  return [...names].filter((other) => other !== name && other.startsWith(name));
}

/** Such as `openstack/RegionOne/` or `gce/project=demo/us-central1/`. */
const nameScope: Naming = (node) => {
  const id = parseId(node) ?? parseShortOpenStackId(node);
  // Hetzner's Robot servers have an API and credentials of their own.
  const isRobot = id?.provider === "hcloud" && id.instanceId.startsWith("bm-");
  return joinName(node, isRobot ? { ...id, provider: "hrobot" } : id, nameAccount(id));
};

/** The name that release 0.1.0 stored in its state. It left out accounts, short IDs and Robot servers. */
export const nameFormerScope: Naming = (node) => joinName(node, parseId(node), undefined);

/** A quick test that is true of every Node whose {@link nameFormerScope} differs from its present one. */
export function mayBeRenamed({ spec }: KubeNode): boolean {
  const id = spec?.providerID ?? "";
  return /^(?:azure:|gce:|hcloud:\/\/bm-)/i.test(id) || SHORT_OPENSTACK_ID.test(id);
}

function joinName(node: KubeNode, id: ProviderId | undefined, account: string | undefined): string {
  // Matches "hcloud" in "hcloud://damaged".
  const provider = id?.provider ?? /^[^:]*(?=:\/\/)/.exec(node.spec?.providerID ?? "")?.[0];
  const { stable, beta } = INSTANCE_LABELS.region;
  const labelled = node.metadata?.labels?.[stable] ?? node.metadata?.labels?.[beta];
  // If the ID and the label name different regions, both count.
  const otherRegion = labelled === id?.region ? undefined : labelled;
  return (
    endSegment(provider) + endSegment(account) + endSegment(id?.region) + endSegment(otherRegion)
  );
}

const endSegment = (part: string | undefined) => (part ? `${part}/` : "");

/** Access is granted for each subscription or project, so seeing one says nothing of another. */
function nameAccount(id: ProviderId | undefined): string | undefined {
  if (id?.subscriptionId) return `subscription=${id.subscriptionId.toLowerCase()}`;
  return id?.project ? `project=${id.project}` : undefined;
}

function parseId(node: KubeNode, provider?: string): ProviderId | undefined {
  const id = parseProviderId(node.spec?.providerID, { provider });
  return id.ok ? id.value : undefined;
}

/** Matches "/0d1f6a52-7c3e-4b8a-9e21-5f4c3b2a1908", with or without a region before the slash. */
const SHORT_OPENSTACK_ID = /^[^/:]*\/[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

function parseShortOpenStackId(node: KubeNode): ProviderId | undefined {
  const isShort = SHORT_OPENSTACK_ID.test(node.spec?.providerID ?? "");
  return isShort ? parseId(node, "openstack") : undefined;
}
