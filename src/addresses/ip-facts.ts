/** What the selector and the adapters need to know of an IP, beyond parsing it. */
import { type Ip, isIpv4, parseIp } from "../shared/ip.js";

export const FAMILIES = ["ipv4", "ipv6"] as const;

export type Family = (typeof FAMILIES)[number];

/** In 169.254.0.0/16 or fe80::/10, which no router forwards. */
export function isLinkLocal(ip: Ip): boolean {
  if ("octets" in ip) return ip.octets[0] === 169 && ip.octets[1] === 254;
  return ((ip.parts[0] ?? 0) & 0xffc0) === 0xfe80;
}

/** 0.0.0.0 or ::. */
export function isUnspecified(ip: Ip): boolean {
  return ("octets" in ip ? ip.octets : ip.parts).every((number) => number === 0);
}

/** In 127.0.0.0/8, or ::1. */
function isLoopback(ip: Ip): boolean {
  if ("octets" in ip) return ip.octets[0] === 127;
  return ip.parts.every((part, index) => part === (index === 7 ? 1 : 0));
}

/** In 224.0.0.0/24, or an IPv6 multicast address with the scope 2, such as ff02::1. */
function isLinkLocalMulticast(ip: Ip): boolean {
  if ("octets" in ip) return ip.octets[0] === 224 && ip.octets[1] === 0 && ip.octets[2] === 0;
  return ((ip.parts[0] ?? 0) & 0xff0f) === 0xff02;
}

/** Whether the IP means nothing beyond the machine or its link. */
export function isLocalOnly(ip: Ip): boolean {
  return isLinkLocal(ip) || isLoopback(ip) || isUnspecified(ip) || isLinkLocalMulticast(ip);
}

/** IPv6 as Go prints it: the first longest run of zero groups is `::`. ipaddr.js takes five times as long. */
export function formatIpv6(groups: readonly number[]): string {
  let longest = { start: -1, length: 1 };
  let run = 0;
  groups.forEach((group, index) => {
    run = group === 0 ? run + 1 : 0;
    if (run > longest.length) longest = { start: index + 1 - run, length: run };
  });
  const { start, length } = longest;
  const spelt = (from: number, to: number) => {
    let text = "";
    for (let index = from; index < to; index++) {
      text += (index > from ? ":" : "") + (groups[index] ?? 0).toString(16);
    }
    return text;
  };
  return start < 0 ? spelt(0, 8) : `${spelt(0, start)}::${spelt(start + length, 8)}`;
}

/** An IP as Go prints it, such as `2001:db8::1` for `2001:DB8:0:0:0:0:0:1`. Nothing if it is no IP. */
export function shortenIp(text: string): string | undefined {
  if (isIpv4(text)) return text;
  const ip = parseIp(text);
  return ip && "parts" in ip ? formatIpv6(ip.parts) : ip?.toString();
}
