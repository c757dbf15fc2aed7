import { unescape } from "node:querystring";
import { describeReason, makeFault, Fault } from "../fault.js";
import type { Secrets } from "../secrets.js";
import type { ConnectionOptions } from "../types.js";
import { isExempt, isLoopback } from "./no-proxy.js";
import type { Reply } from "./reply.js";
import { toUrl } from "./url.js";

export interface Proxy {
  /** Holds no credentials, so it may be shown. */
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
}

/** The proxy for a URL, if any. Throws a `Fault` if the setting that applies to it is unusable. */
export type ProxyRule = (url: URL) => Proxy | undefined;

function parseProxy(setting: string, text: string, secrets: Secrets): Proxy {
  const url = toUrl(text.includes("://") ? text : `http://${text}`);
  if (!url) {
    throw makeFault("invalid-proxy", `${setting} is not the URL of an HTTP or HTTPS proxy.`);
  }
  const [user, password] = [unescape(url.username), unescape(url.password)];
  if (!user && !password) return { url: new URL(url.origin), headers: {} };
  const credentials = Buffer.from(`${user}:${password}`).toString("base64");
  secrets.add(password || user, credentials);
  return { url: new URL(url.origin), headers: { "proxy-authorization": `Basic ${credentials}` } };
}

/** Uses the `proxy` and `noProxy` options if they are given, and else the environment, as Go does. */
export function readProxyRule(options: ConnectionOptions, secrets: Secrets): ProxyRule {
  const env = { ...(options.env ?? process.env) };
  const variable = (name: string) => [env[name], env[name.toLowerCase()]].find(Boolean) ?? "";
  const { proxy, noProxy = variable("NO_PROXY") } = options;
  return (url) => {
    if (proxy === false || proxy === "" || isExempt(url, noProxy)) return undefined;
    if (proxy) return parseProxy("The proxy option", proxy, secrets);
    const name = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
    if (!variable(name) || isLoopback(url)) return undefined;
    return parseProxy(name, variable(name), secrets);
  };
}

/** A proxy refuses plain HTTP with a 403 page. OpenStack's own 403 would be JSON. */
export function isProxysRefusal({ from, status, body }: Reply): boolean {
  return from.protocol === "http:" && status === 403 && typeof body === "string";
}

/** A proxy's refusal to connect. The classifier would take its 403 for a fault of the account. */
export function describeProxyRefusal(status: number, subject: string): Fault {
  const other = status >= 500 ? "proxy-cannot-connect" : "proxy-refused";
  const classification = {
    ...describeReason(status === 407 ? "proxy-auth-required" : other),
    status,
  };
  return new Fault(`${subject} failed: the proxy answered with status ${status}.`, classification);
}
