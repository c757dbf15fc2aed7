/** The `alpha.kubernetes.io/provided-node-ip` annotation, by the rules of Kubernetes. */
import { type Ip, makeIpKey, parseIp } from "../shared/ip.js";
import { type Diagnostic, failure, quoteText, type Result, makeResult } from "../shared/result.js";
import { error } from "../shared/diagnostics.js";
import { isUnspecified } from "./ip-facts.js";
import { formatList } from "../shared/listed.js";
import type { AddressDecision } from "./types.js";

interface Address {
  readonly type: string;
  readonly address: string;
}

/** The addresses that survive a provided node IP. The Node gets `matches`, then `others`. */
interface Survivors<T> {
  readonly matches: readonly T[];
  readonly others: readonly T[];
}

const PATH = "providedNodeIp";

// Kubernetes still reads 010.0.0.1 as 10.0.0.1, as Go did before 1.17.
function parseSloppyIp(text: string): Ip | undefined {
  return parseIp(text.replace(/(?<![\da-f])0+(?=[\da-f])/gi, ""));
}

function isSameIp(text: string, ip: Ip): boolean {
  const other = parseSloppyIp(text);
  return other !== undefined && makeIpKey(other) === makeIpKey(ip);
}

function parseAnnotation(text: string): Result<Ip[]> {
  const refusal = (why: string) =>
    failure([
      error("invalid-node-ip", `The provided node IP ${quoteText(text)} ${why}.`, {
        hint: "Give kubelet's --node-ip one IP, or an IPv4 and an IPv6 address joined by a comma alone.",
        path: PATH,
      }),
    ]);
  const parts = text.split(",", 3);
  const ips = parts.flatMap((part) => parseSloppyIp(part) ?? []);
  if (ips.length < parts.length) return refusal("holds something that is not an IP address");
  if (new Set(ips.map((ip) => ip.kind())).size < ips.length) {
    return refusal("holds two addresses of one family");
  }
  if (ips.length > 1 && ips.some(isUnspecified)) return refusal("has 0.0.0.0 or :: in a pair");
  return makeResult(ips);
}

function reportNotFound(
  ip: Ip,
  addresses: readonly Address[],
  dropped: readonly AddressDecision[],
): Diagnostic {
  const culprit = dropped.find(({ address }) => isSameIp(address, ip));
  const problem = culprit
    ? `was dropped by the rule ${culprit.rule}: ${culprit.reason}`
    : "is not among the machine's addresses";
  const isIp = ({ address }: Address) => parseSloppyIp(address) !== undefined;
  const choices = formatList(
    [...new Set(addresses.filter(isIp).map(({ address }) => address))],
    quoteText,
  );
  const droppedIps = dropped.filter(isIp);
  const others = formatList(droppedIps, ({ address, rule }) => `${quoteText(address)} (${rule})`);
  const message =
    `The provided node IP ${ip.toString()} ${problem}. Candidates: ${choices}.` +
    (droppedIps.length > 0 ? ` Dropped: ${others}.` : "");
  return error("node-ip-not-found", message, {
    hint: "Set kubelet's --node-ip to one of the candidates, or change what the cloud reports.",
    path: PATH,
  });
}

/**
 * Each provided IP must be among `addresses`. Its matches displace all other addresses of their
 * types. `dropped` serves to explain an IP that is missing.
 */
export function matchNodeIp<T extends Address>(
  addresses: readonly T[],
  annotation: string,
  dropped: readonly AddressDecision[] = [],
): Result<Survivors<T>> {
  const ips = parseAnnotation(annotation);
  if (!ips.ok) return ips;
  const errors: Diagnostic[] = [];
  const matches = ips.value.flatMap((ip) => {
    const found = addresses.filter(({ address }) => isSameIp(address, ip));
    if (found.length === 0) errors.push(reportNotFound(ip, addresses, dropped));
    return found;
  });
  const types = new Set(matches.map(({ type }) => type));
  return makeResult({ matches, others: addresses.filter(({ type }) => !types.has(type)) }, errors);
}

/** What a Node with this annotation gets of the cloud's addresses. */
export function applyProvidedNodeIp<T extends Address>(
  addresses: readonly T[],
  annotation: string,
): Result<T[]> {
  const survivors = matchNodeIp(addresses, annotation);
  if (!survivors.ok) return survivors;
  return makeResult([...survivors.value.matches, ...survivors.value.others]);
}
