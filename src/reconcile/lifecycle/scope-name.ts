import { parseProviderId } from "../../providerid/index.js";
import { INSTANCE_LABELS, isUninitialized, type KubeNode } from "../node.js";
import type { LifecycleEntry } from "./types.js";

/**
 * A function that names the scope of each of `entries`.
 *
 * A Node that is not initialised has no region label yet, and perhaps no provider ID. Alone in a
 * scope it would never find a witness, so it joins the initialised Nodes' scope if just one fits it.
 */
export function scopeNamer(entries: readonly LifecycleEntry[]): (entry: LifecycleEntry) => string {
  const nameOf = ({ node, scope }: LifecycleEntry) => scope ?? providerAndRegion(node);
  let settled: string[] | undefined;
  const joined = new Map<string, string>();

  function join(partialName: string): string {
    settled ??= [...new Set(entries.filter(({ node }) => !isUninitialized(node)).map(nameOf))];
    const [fit, rival] = settled.filter((name) => name !== "" && name.startsWith(partialName));
    const name = fit === undefined || rival !== undefined ? partialName : fit;
    joined.set(partialName, name);
    return name;
  }

  return (entry) => {
    const name = nameOf(entry);
    if (entry.scope !== undefined || !isUninitialized(entry.node)) return name;
    return joined.get(name) ?? join(name);
  };
}

/**
 * Such as `openstack/RegionOne/`, or `openstack/` for a Node that states no region: the less it
 * states, the shorter a prefix it gets. If the ID and the label name different regions, both count.
 */
function providerAndRegion({ metadata, spec }: KubeNode): string {
  const text = spec?.providerID ?? "";
  const id = parseProviderId(text);
  const provider = id.ok ? id.value.provider : /^[^:]*(?=:\/\/)/.exec(text)?.[0];
  const { stable, beta } = INSTANCE_LABELS.region;
  const labelled = metadata?.labels?.[stable] ?? metadata?.labels?.[beta];
  const inId = id.ok ? id.value.region : undefined;
  return segment(provider) + segment(inId) + segment(labelled === inId ? undefined : labelled);
}

const segment = (part: string | undefined) => (part ? `${part}/` : "");
