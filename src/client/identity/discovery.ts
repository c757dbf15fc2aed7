import * as z from "zod/mini";
import { clientFault } from "../fault.js";
import { Refusal, type Reply } from "../http/reply.js";
import type { Transport } from "../http/transport.js";
import { directoryOf, parseHttpUrl } from "../http/url.js";

const FROM_VERSION_ON = /\/v\d+(\.\d+)?\/.*/;

/** The versions on offer, in any of the three forms that the services have used. */
const VERSIONS = z.lazy(() => {
  const links = z.array(z.object({ rel: z.string(), href: z.string() }));
  const version = z.object({ id: z.string(), links: z.optional(links) });
  return z.union([
    z.object({ versions: z.object({ values: z.array(version) }) }),
    z.object({ versions: z.array(version) }),
    z.object({ version }),
  ]);
});

/** The base URL of `version`, such as `v3`, if the reply from a service's `root` offers it. */
function offeredBy(reply: Reply, root: URL, version: string): URL | undefined {
  const offer = VERSIONS.safeParse(reply.body).data ?? { versions: [] };
  const listed = "version" in offer ? [offer.version] : offer.versions;
  const versions = Array.isArray(listed) ? listed : listed.values;
  const found = versions.find(({ id }) => `${id}.`.startsWith(`${version}.`));
  if (!found) return undefined;
  // Behind a TLS proxy, a service often advertises its inner address. No secret goes there.
  const advertised = parseHttpUrl(found.links?.find(({ rel }) => rel === "self")?.href ?? "");
  return directoryOf(advertised?.origin === root.origin ? advertised : new URL(version, root));
}

/** `authUrl` cut before its version, if it has one: `/identity/v3/auth/tokens` is `/identity/`. */
function rootOf(authUrl: URL): URL {
  const root = directoryOf(authUrl);
  root.pathname = root.pathname.replace(FROM_VERSION_ON, "/");
  return root;
}

/** The base URL of Identity v3. As in Go, Keystone is not asked if the URL says, or for a trust. */
export async function findIdentityV3(
  transport: Transport,
  { authUrl, byTrust }: { readonly authUrl: URL; readonly byTrust: boolean },
): Promise<URL> {
  if (directoryOf(authUrl).pathname.endsWith("/v3/")) return directoryOf(authUrl);
  const root = rootOf(authUrl);
  if (byTrust) return new URL("v3/", root);
  const reply = await transport.send({ url: root, alsoAccept: 300 }, transport.closed);
  const base = offeredBy(reply, root, "v3");
  if (!base) throw clientFault("identity-v3-missing", `${reply.subject} offers no Identity v3.`);
  return base;
}

/** The base URL of Nova's API: the catalog's, unless that has no version and Nova offers one. */
export async function findCompute(
  transport: Transport,
  url: URL,
  signal: AbortSignal,
): Promise<URL> {
  if (FROM_VERSION_ON.test(url.pathname)) return url;
  try {
    return offeredBy(await transport.send({ url, alsoAccept: 300 }, signal), url, "v2.1") ?? url;
  } catch (error) {
    if (error instanceof Refusal && error.classification.kind !== "retryable") return url;
    throw error;
  }
}
