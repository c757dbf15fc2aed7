/** `NO_PROXY` as Go reads it. undici's own reader knows no CIDRs, and proxies loopback. */
import { domainToASCII } from "node:url";
import { contains, parseCidr, parseIp } from "../../shared/ip.js";
import { readHost, readPort } from "./url.js";

function splitPort(entry: string): [host: string, port: string] {
  const [, bracketed, plain, port = ""] = /^(?:\[(.*)\]|([^:]*)):(\d*)$/.exec(entry) ?? [];
  return [bracketed ?? plain ?? entry, port];
}

/** `example.org` covers itself and the names under it; a leading `.` or `*.` only the latter. */
function coversName(pattern: string, host: string): boolean {
  const domain = pattern.replace(/^\*?\./, "");
  const ascii = domainToASCII(domain);
  return ascii !== "" && (host.endsWith(`.${ascii}`) || (host === ascii && domain === pattern));
}

function covers(entry: string, url: URL): boolean {
  if (entry === "*") return true;
  const host = readHost(url);
  const ip = parseIp(host);
  const range = parseCidr(entry);
  if (range) return ip !== undefined && contains(range, ip);
  const [pattern, port] = splitPort(entry);
  if (port !== "" && port !== String(readPort(url))) return false;
  return ip ? parseIp(pattern)?.toString() === ip.toString() : coversName(pattern, host);
}

/** Whether the comma-separated `list` exempts `url`. A name is never resolved to match a CIDR. */
export function isExempt(url: URL, list: string): boolean {
  return list.split(",").some((entry) => covers(entry.trim().toLowerCase(), url));
}

export function isLoopback(url: URL): boolean {
  return url.hostname === "localhost" || parseIp(readHost(url))?.range() === "loopback";
}
