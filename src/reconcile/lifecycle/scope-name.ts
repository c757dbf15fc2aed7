import { parseProviderId } from "../../providerid/index.js";
import { INSTANCE_LABELS, isUninitialized, type KubeNode } from "../node.js";
import type { LifecycleEntry } from "./types.js";

/**
 * A function that names the scope of each of `entries`.
 *
 * A Node that is not initialised has no region label yet, and perhaps no provider ID. Alone in a
 * scope it would never find a witness, so it joins the others if they all share one that fits it.
 */
export function scopeNamer(entries: readonly LifecycleEntry[]): (entry: LifecycleEntry) => string {
  const nameOf = ({ node, scope }: LifecycleEntry) => scope ?? providerAndRegion(node);
  let settled: string[] | undefined;
  return (entry) => {
    const name = nameOf(entry);
    if (entry.scope !== undefined || !isUninitialized(entry.node)) return name;
    settled ??= [...new Set(entries.filter(({ node }) => !isUninitialized(node)).map(nameOf))];
    const [only] = settled;
    return settled.length === 1 && only?.startsWith(name) ? only : name;
  };
}

/** Such as `openstack/RegionOne/`. The less a Node states, the shorter a prefix of that it gets. */
function providerAndRegion({ metadata, spec }: KubeNode): string {
  const text = spec?.providerID ?? "";
  const id = parseProviderId(text);
  const provider = id.ok ? id.value.provider : /^[^:]*(?=:\/\/)/.exec(text)?.[0];
  const { stable, beta } = INSTANCE_LABELS.region;
  const labelled = metadata?.labels?.[stable] ?? metadata?.labels?.[beta];
  const inId = id.ok && "region" in id.value ? id.value.region : undefined;
  return segment(provider) + segment(inId) + segment(labelled === inId ? undefined : labelled);
}

const segment = (part: string | undefined) => (part ? `${part}/` : "");
