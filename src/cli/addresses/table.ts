import type { AddressSelection } from "../../addresses/index.js";
import { formatTable } from "../output.js";

const MAX_CELL_LENGTH = 64;

// One long cell would widen every row.
function clip(text: string): string {
  return text.length > MAX_CELL_LENGTH ? `${text.slice(0, MAX_CELL_LENGTH)}…` : text;
}

/** Azure names a subnet by a path, of which the end is enough. */
function shortenName(network: string): string {
  return network.startsWith("/subscriptions/")
    ? network.slice(network.lastIndexOf("/") + 1)
    : network;
}

/** What is kept, in the Node's order, then what is dropped. */
export function formatDecisions({ addresses, decisions }: AddressSelection): string {
  const places = new Map(addresses.map(({ type, address }, index) => [type + address, index]));
  const placed = decisions.map((decision) => ({
    ...decision,
    place:
      (decision.kept ? places.get(decision.type + decision.address) : undefined) ?? places.size,
  }));
  const rows = placed
    .sort((a, b) => a.place - b.place)
    .map(({ kept, type, address, network = "-", reason }) => [
      kept ? "kept" : "dropped",
      type,
      clip(address),
      clip(shortenName(network)),
      reason,
    ]);
  return formatTable([["RESULT", "TYPE", "ADDRESS", "NETWORK", "REASON"], ...rows]);
}
