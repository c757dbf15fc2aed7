/**
 * Two clouds go by two names. Provider IDs say `gce` and `hcloud`, while errors and storage classes
 * say `gcp` and `hetzner`. Each output keeps its own name, and every input takes either.
 */

const SCHEMES = { gcp: "gce", hetzner: "hcloud" } as const;

/** The type of {@link resolveCloudName}'s result. */
export type CloudNamed<Name extends string> = string extends Name
  ? string
  : Lowercase<Name> extends keyof typeof SCHEMES
    ? (typeof SCHEMES)[Lowercase<Name>]
    : Lowercase<Name>;

/** The name that provider IDs give a cloud, from either of its names in any letter case. */
export function resolveCloudName(name: string): string {
  const lower = name.toLowerCase();
  return Object.hasOwn(SCHEMES, lower) ? SCHEMES[lower as keyof typeof SCHEMES] : lower;
}
