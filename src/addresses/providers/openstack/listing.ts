import { type Draft, draft } from "../../draft.js";
import type { Server } from "./read.js";
import { UniqueMap } from "./unique-map.js";

type Networks = NonNullable<Server["addresses"]>;

// JavaScript puts keys such as "10" first in an object, whatever order the JSON had them in.
function isOrderLost(networks: Networks): boolean {
  const [first = ""] = networks.keys();
  return (
    /^(0|[1-9]\d{0,9})$/.test(first) &&
    [...networks.values()].filter((each) => each?.length).length > 1
  );
}

/** Nova's `addresses` as candidates. Nova lists them as the NICs are attached. */
export class Listing {
  readonly drafts: Draft[] = [];
  private readonly interfaceIndexes = new Map<string, number>();
  private readonly fixed = new UniqueMap<{ candidate: Draft; mac: string | undefined }>();

  constructor({ addresses: networks }: Server) {
    if (!networks) return;
    const isOrdered = !isOrderLost(networks);
    for (const [networkName, entries] of networks) {
      for (const entry of entries ?? []) {
        const isFloating = entry["OS-EXT-IPS:type"] === "floating";
        const mac = entry["OS-EXT-IPS-MAC:mac_addr"] ?? undefined;
        const candidate = draft(entry.addr, isFloating ? "ExternalIP" : "InternalIP", {
          networkName,
        });
        if (isOrdered) candidate.interfaceIndex = this.numberInterface(mac ?? networkName);
        if (!isFloating) this.fixed.add(entry.addr, { candidate, mac });
        this.drafts.push(candidate);
      }
    }
  }

  /** The one entry that is this fixed IP of the port with this MAC address. */
  find(address: string, mac: string | undefined): Draft | undefined {
    const entry = this.fixed.get(address);
    return entry?.mac && mac && entry.mac !== mac ? undefined : entry?.candidate;
  }

  interfaceIndexOf(mac: string | undefined): number | undefined {
    return mac === undefined ? undefined : this.interfaceIndexes.get(mac);
  }

  private numberInterface(nic: string): number {
    const index = this.interfaceIndexes.get(nic) ?? this.interfaceIndexes.size;
    this.interfaceIndexes.set(nic, index);
    return index;
  }
}
