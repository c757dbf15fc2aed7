import * as z from "zod/mini";
import { makeFault } from "../fault.js";
import { describeMalformed, read, type Reply } from "../http/reply.js";
import type { Transport } from "../http/transport.js";
import type { ClientSettings } from "../settings.js";
import { CATALOG, type Catalog } from "./catalog.js";
import { findIdentityV3 } from "./discovery.js";

const RENEWAL_MARGIN_MS = 5 * 60_000;
/** A token that has already expired when it arrives is used this long, or the client would log in without pause. */
const MIN_USE_MS = 1000;

/** What a login gives. Times are by this machine's clock. */
export interface Grant {
  readonly token: string;
  readonly project: string | undefined;
  readonly catalog: Catalog;
  readonly renewAt: number;
  readonly expiresAt: number;
}

const TOKEN = z.lazy(() =>
  z.object({
    expires_at: z.string(),
    project: z.optional(z.object({ name: z.optional(z.string()) })),
    domain: z.optional(z.unknown()),
    system: z.optional(z.unknown()),
    catalog: z.optional(CATALOG),
  }),
);

/** Our clock may be wrong, so this uses the reply's `Date` header, which is rounded down to a second. */
function measureLifetimeMs(reply: Reply, expiresAt: string): number {
  const issuedBy = Date.parse(String(reply.headers.date)) + 1000;
  const lifetime = Date.parse(expiresAt) - (Number.isNaN(issuedBy) ? Date.now() : issuedBy);
  if (Number.isNaN(lifetime)) throw describeMalformed(reply);
  return lifetime;
}

export async function logIn(transport: Transport, settings: ClientSettings): Promise<Grant> {
  const { login, secrets } = settings;
  const request = {
    url: new URL("auth/tokens", await findIdentityV3(transport, settings)),
    headers: { "content-type": "application/json" },
    body: login.body.reveal(),
  };
  const reply = await transport.send(request, transport.closed);
  const token = reply.headers["x-subject-token"];
  if (typeof token !== "string" || token === "") throw describeMalformed(reply);
  secrets.addToken(token);

  const { expires_at, project, domain, system, catalog = [] } = read(reply, TOKEN, "token");
  // With a token for a domain or the system, Nova may answer "not found" for every server.
  if (!project && (domain ?? system)) {
    throw makeFault("token-not-for-project", "Keystone accepted the login, but for no project.");
  }
  const lifetime = measureLifetimeMs(reply, expires_at);
  const usableMs = Math.max(lifetime - RENEWAL_MARGIN_MS, lifetime / 2, MIN_USE_MS);
  const now = Date.now();
  return {
    token,
    project: project?.name,
    catalog,
    renewAt: now + usableMs,
    expiresAt: now + lifetime,
  };
}
