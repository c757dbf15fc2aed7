import * as z from "zod/mini";
import { maybeList, maybeText, recognisedBy } from "../../../shared/replies.js";
import type { GceInstance } from "./types.js";

/** A disk and an operation also have a name, a zone and a status. */
const buildKindSchema = () => z.nullish(z.enum(["compute#instance"], "compute#instance"));

export function buildGceMachineSchema(): z.ZodMiniType<GceInstance> {
  const networkInterface = z.object({
    network: maybeText,
    networkIP: maybeText,
    accessConfigs: maybeList(z.object({ natIP: maybeText })),
    ipv6Address: maybeText,
    ipv6AccessType: maybeText,
    ipv6AccessConfigs: maybeList(z.object({ externalIpv6: maybeText })),
  });
  const instance = z.object({
    kind: buildKindSchema(),
    name: maybeText,
    hostname: maybeText,
    zone: maybeText,
    selfLink: maybeText,
    status: maybeText,
    machineType: maybeText,
    networkInterfaces: maybeList(networkInterface),
  });
  return recognisedBy(["name", "networkInterfaces"], "one Compute Engine instance", instance);
}

/** `n2-standard-4` of `…/machineTypes/n2-standard-4`. */
export function takeLastSegment(url: string | null | undefined): string | undefined {
  return url?.slice(url.lastIndexOf("/") + 1);
}
