import * as z from "zod/mini";
import { shortText } from "../../../shared/schema.js";
import {
  maybeInside,
  maybeList,
  maybeNumber,
  maybeObject,
  maybeText,
  recognisedBy,
} from "../../../shared/replies.js";
import type { HetznerServer } from "./types.js";

const NAME = "one Hetzner server";

/** A volume, an image and a network also have an ID, a name and a status, but none of these. */
export const SERVER_KEYS = ["public_net", "private_net", "server_type"];

const buildServerIdSchema = () =>
  z.custom<number>((id) => Number.isSafeInteger(id) && id > 0, "a whole number above 0");

export function buildHetznerMachineSchema(): z.ZodMiniType<HetznerServer> {
  const named = maybeObject({ name: maybeText });
  const publicIp = maybeObject({ ip: maybeText });
  const server = z.object({
    id: buildServerIdSchema(),
    name: maybeText,
    status: maybeText,
    server_type: named,
    location: named,
    public_net: maybeObject({ ipv4: publicIp, ipv6: publicIp }),
    private_net: maybeList(
      z.object({ network: maybeNumber, ip: maybeText, alias_ips: maybeList(shortText) }),
    ),
  });
  return maybeInside("server", NAME, recognisedBy(SERVER_KEYS, NAME, server));
}
