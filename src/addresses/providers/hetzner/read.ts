import * as z from "zod/mini";
import { type Result, resultOf } from "../../../shared/result.js";
import { shortText } from "../../../shared/schema.js";
import { compiled } from "../../compiled.js";
import {
  maybeInside,
  maybeList,
  maybeNumber,
  maybeObject,
  maybeText,
  readReplies,
  recognisedBy,
} from "../../replies.js";
import type { HetznerServer } from "./types.js";

const NAME = "one Hetzner server";

/** A volume, an image and a network also have an ID, a name and a status, but none of these. */
export const SERVER_KEYS = ["public_net", "private_net", "server_type"];

const repliesSchema = compiled(() => {
  const named = maybeObject({ name: maybeText });
  const publicIp = maybeObject({ ip: maybeText });
  const server = z.object({
    id: z.int().check(z.minimum(1)),
    name: maybeText,
    status: maybeText,
    server_type: named,
    location: named,
    public_net: maybeObject({ ipv4: publicIp, ipv6: publicIp }),
    private_net: maybeList(
      z.object({ network: maybeNumber, ip: maybeText, alias_ips: maybeList(shortText) }),
    ),
  });
  return z.object({ server: maybeInside("server", NAME, recognisedBy(SERVER_KEYS, NAME, server)) });
});

export function readHetznerServer(replies: unknown): Result<HetznerServer> {
  const read = readReplies(repliesSchema(), replies);
  return read.ok ? resultOf(read.value.server) : read;
}
