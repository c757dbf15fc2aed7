import type { AddressCandidate } from "./types.js";

/**
 * A candidate with its places in the order of OpenStack's controller. The order of a list cannot
 * stand for them, because they depend on which networks the policy calls public.
 */
export interface PlacedCandidate extends AddressCandidate {
  /** Its place in the `"port"` order. Candidates without one follow, in the order given. */
  readonly place?: number | undefined;
  /** What replaces `place` if its network is public, because Go moves such addresses. */
  readonly placeIfPublic?: number | undefined;
}

/** A candidate while an adapter fills it in. */
export type Draft = { -readonly [Key in keyof PlacedCandidate]: PlacedCandidate[Key] };

/** Where an address is. */
type Origin = Pick<AddressCandidate, "networkName" | "networkId" | "interfaceIndex" | "inactive">;

/** Every adapter's candidates have every field from the start: one shape keeps the selector fast. */
export function draft(address: string, type: Draft["type"], origin?: Origin): Draft {
  return {
    address,
    type,
    networkName: origin?.networkName,
    networkId: origin?.networkId,
    interfaceIndex: origin?.interfaceIndex,
    inactive: origin?.inactive ?? false,
    secondary: undefined,
    onlyIfListed: undefined,
    family: undefined,
    place: undefined,
    placeIfPublic: undefined,
  };
}

/** The same, for an address that Go may leave out. */
export function draftOptional(
  address: string,
  type: Draft["type"],
  origin: Origin | undefined,
  secondary: Draft["secondary"],
  onlyIfListed?: Draft["onlyIfListed"],
): Draft {
  const candidate = draft(address, type, origin);
  candidate.secondary = secondary;
  candidate.onlyIfListed = onlyIfListed;
  return candidate;
}
