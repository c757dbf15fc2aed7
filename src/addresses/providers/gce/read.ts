import * as z from "zod/mini";
import { type Result, resultOf } from "../../../shared/result.js";
import { compiled } from "../../compiled.js";
import { maybeList, maybeText, readReplies, recognisedBy } from "../../replies.js";
import type { GceInstance } from "./types.js";

/** A disk and an operation also have a name, a zone and a status. */
export const instanceKind = () => z.nullish(z.literal("compute#instance", "compute#instance"));

const repliesSchema = compiled(() => {
  const networkInterface = z.object({
    network: maybeText,
    networkIP: maybeText,
    accessConfigs: maybeList(z.object({ natIP: maybeText })),
    ipv6Address: maybeText,
    ipv6AccessType: maybeText,
    ipv6AccessConfigs: maybeList(z.object({ externalIpv6: maybeText })),
  });
  const instance = z.object({
    kind: instanceKind(),
    name: maybeText,
    zone: maybeText,
    selfLink: maybeText,
    status: maybeText,
    machineType: maybeText,
    networkInterfaces: maybeList(networkInterface),
  });
  const keys = ["name", "networkInterfaces"];
  return z.object({ instance: recognisedBy(keys, "one Compute Engine instance", instance) });
});

export function readGceInstance(replies: unknown): Result<GceInstance> {
  const read = readReplies(repliesSchema(), replies);
  return read.ok ? resultOf(read.value.instance) : read;
}

/** `n2-standard-4` of `…/machineTypes/n2-standard-4`. */
export function lastSegment(url: string | null | undefined): string | undefined {
  return url?.slice(url.lastIndexOf("/") + 1);
}
