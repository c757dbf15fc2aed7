import * as z from "zod/mini";
import { clientFault } from "../fault.js";
import { read } from "../http/reply.js";
import type { Transport } from "../http/transport.js";
import { directoryOf, parseHttpUrl } from "../http/url.js";

/** The versions on offer, in any of the three forms that Keystone has used. */
const VERSIONS = z.lazy(() => {
  const links = z.array(z.object({ rel: z.string(), href: z.string() }));
  const version = z.object({ id: z.string(), links: z.optional(links) });
  return z.union([
    z.object({ versions: z.object({ values: z.array(version) }) }),
    z.object({ versions: z.array(version) }),
    z.object({ version }),
  ]);
});

/** `authUrl` cut before its version, if it has one: `/identity/v3/auth/tokens` is `/identity/`. */
function rootOf(authUrl: URL): URL {
  const root = directoryOf(authUrl);
  root.pathname = root.pathname.replace(/\/v\d+(\.\d+)?\/.*/, "/");
  return root;
}

/** The base URL of Identity v3. As in Go, Keystone is not asked if the URL says, or for a trust. */
export async function findIdentityV3(
  transport: Transport,
  { authUrl, byTrust }: { readonly authUrl: URL; readonly byTrust: boolean },
): Promise<URL> {
  if (directoryOf(authUrl).pathname.endsWith("/v3/")) return directoryOf(authUrl);
  const root = rootOf(authUrl);
  const usual = new URL("v3/", root);
  if (byTrust) return usual;

  const reply = await transport.send({ url: root, alsoAccept: 300 }, transport.closed);
  const offer = read(reply, VERSIONS);
  const listed = "version" in offer ? [offer.version] : offer.versions;
  const versions = Array.isArray(listed) ? listed : listed.values;
  const v3 = versions.find(({ id }) => /^v3(\.|$)/.test(id));
  if (!v3) throw clientFault("identity-v3-missing", `${reply.subject} offers no Identity v3.`);
  // Behind a TLS proxy, Keystone often advertises its inner address. No password goes there.
  const advertised = parseHttpUrl(v3.links?.find(({ rel }) => rel === "self")?.href ?? "");
  return advertised?.origin === root.origin ? directoryOf(advertised) : usual;
}
