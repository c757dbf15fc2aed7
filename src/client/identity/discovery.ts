import * as z from "zod/mini";
import { makeFault } from "../fault.js";
import { readIfFits, ReplyFault, type Reply } from "../http/reply.js";
import type { Transport } from "../http/transport.js";
import { toDirectory, formatPlainUrl, toUrl } from "../http/url.js";
import type { ClientSettings } from "../settings.js";

// /v2.1/ and all after it, in /compute/v2.1/servers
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

/** Where a service offers one version of its API. */
interface Offer {
  readonly base: URL;
  /** The URL that the service itself gave, if that is at another origin and so is not used. */
  readonly ignored?: URL;
}

/** The offer of `version`, such as `v3`, in the reply from a service's `root`. */
function readOffer(reply: Reply, root: URL, version: string): Offer | undefined {
  const offers = readIfFits(VERSIONS, reply.body) ?? { versions: [] };
  const listed = "version" in offers ? [offers.version] : offers.versions;
  const versions = Array.isArray(listed) ? listed : listed.values;
  const found = versions.find(({ id }) => `${id}.`.startsWith(`${version}.`));
  if (!found) return undefined;
  const advertised = toUrl(found.links?.find(({ rel }) => rel === "self")?.href ?? "");
  if (advertised?.origin === root.origin) return { base: toDirectory(advertised) };
  // Behind a TLS proxy, a service often advertises its inner address. No secret goes there.
  return { base: new URL(`${version}/`, root), ...(advertised && { ignored: advertised }) };
}

/** `authUrl` cut before its version, if it has one: `/identity/v3/auth/tokens` is `/identity/`. */
function cutVersion(authUrl: URL): URL {
  const root = toDirectory(authUrl);
  root.pathname = root.pathname.replace(FROM_VERSION_ON, "/");
  return root;
}

/** The base URL of Identity v3. As in Go, Keystone is asked unless the URL ends in /v3 or a trust is used. */
export async function findIdentityV3(
  transport: Transport,
  { login: { authUrl, byTrust }, secrets, onLeniency }: ClientSettings,
): Promise<URL> {
  if (toDirectory(authUrl).pathname.endsWith("/v3/")) return toDirectory(authUrl);
  const root = cutVersion(authUrl);
  if (byTrust) return new URL("v3/", root);
  const reply = await transport.send({ url: root, alsoAccept: 300 }, transport.closed);
  const offer = readOffer(reply, root, "v3");
  if (!offer) throw makeFault("identity-v3-missing", `${reply.subject} offers no Identity v3.`);
  if (offer.ignored) {
    onLeniency("keystone-advertises-other-origin", secrets.quote(formatPlainUrl(offer.ignored)));
  }
  return offer.base;
}

/** The base URL of Nova's API: the catalog's, unless that has no version and Nova offers one. */
export async function findCompute(
  transport: Transport,
  url: URL,
  { secrets, onLeniency }: ClientSettings,
  signal: AbortSignal,
): Promise<URL> {
  if (FROM_VERSION_ON.test(url.pathname)) return url;
  try {
    const offer = readOffer(await transport.send({ url, alsoAccept: 300 }, signal), url, "v2.1");
    const base = offer?.base ?? url;
    if (base.href !== url.href)
      onLeniency("nova-url-lacks-version", secrets.quote(formatPlainUrl(url)));
    return base;
  } catch (error) {
    if (error instanceof ReplyFault && error.classification.kind !== "retryable") return url;
    throw error;
  }
}
