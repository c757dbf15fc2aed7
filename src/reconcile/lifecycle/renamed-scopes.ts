import type { Memory } from "./memory.js";
import { findNarrowerNames, mayBeRenamed, nameFormerScope, nameScopes } from "./scope-name.js";
import type { LifecycleEntry } from "./types.js";

/**
 * `memory`, with what it holds under a scope's former name moved to the scope's present name. Where
 * one scope has become several, each gets all of it, since the state does not say whose it was.
 *
 * @param names - the present name of the scope of each of `entries`
 */
export function followRenamedScopes(
  memory: Memory,
  entries: readonly LifecycleEntry[],
  names: readonly string[],
): Memory {
  const storedNames = [...memory.deletions.map(({ scope }) => scope), ...memory.blindScopes];
  if (storedNames.length === 0) return memory;
  const inUse = new Set(names);
  const areAllInUse = storedNames.every((name) => inUse.has(name));
  if (areAllInUse && !entries.some(({ node }) => mayBeRenamed(node))) return memory;

  const unnamed = entries.map(({ node, observation }) => ({ node, observation }));
  const successors = new Map<string, Set<string>>();
  for (const [index, former] of nameScopes(unnamed, nameFormerScope).entries()) {
    // A scope that the caller names takes over from a default one only once that has no Node left.
    if (entries[index]?.scope !== undefined && inUse.has(former)) continue;
    successors.set(former, (successors.get(former) ?? new Set()).add(names[index] ?? former));
  }

  const findPresentNames = (stored: string): string[] => {
    // A Node with no region label was once alone in a scope, and now belongs to its neighbours'.
    const narrower = inUse.has(stored) ? [] : findNarrowerNames(stored, inUse);
    const renamed = [...(successors.get(stored) ?? (narrower.length > 0 ? narrower : [stored]))];
    return inUse.has(stored) && !renamed.includes(stored) ? [stored, ...renamed] : renamed;
  };
  return {
    ...memory,
    deletions: memory.deletions.flatMap((deletion) =>
      findPresentNames(deletion.scope).map((scope) => ({ ...deletion, scope })),
    ),
    blindScopes: memory.blindScopes.flatMap(findPresentNames),
  };
}
