/**
 * IP addresses and ranges, read as Go's `net.ParseIP` and `net.ParseCIDR` read them. ipaddr.js
 * alone also takes octal, hex and short IPv4 forms, zones and stray colons, and reads `::10.0.0.1` as
 * IPv4-mapped. So the text is taken apart here, and ipaddr.js is given the numbers.
 */
import ipaddr from "ipaddr.js";

/** An IP address. One that is IPv4-mapped, such as `::ffff:10.0.0.1`, is an IPv4 address. */
export type Ip = ipaddr.IPv4 | ipaddr.IPv6;

/** The addresses that share their first `prefixLength` bits with `base`. */
export interface Cidr {
  readonly base: Ip;
  readonly prefixLength: number;
}

const OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
const IPV4 = new RegExp(`^${OCTET}\\.${OCTET}\\.${OCTET}\\.${OCTET}$`);
const GROUPS = "((?:[\\da-f]{1,4}(?::[\\da-f]{1,4}){0,7})?)";
const IPV6 = new RegExp(`^${GROUPS}(?:::${GROUPS})?$`, "i");
const MAPPED_PREFIX_LENGTH = 96;
const MAPPED_BASE = new ipaddr.IPv6([0, 0, 0, 0, 0, 0xffff, 0, 0]);

/** The numbers in text that has been checked. One pass over it is far quicker than `split`. */
function readNumbers(text: string, separator: string, radix: number): number[] {
  if (text === "") return [];
  const numbers: number[] = [];
  let value = 0;
  for (let index = 0; index < text.length; index++) {
    if (text[index] === separator) {
      numbers.push(value);
      value = 0;
    } else {
      value = value * radix + readDigit(text.charCodeAt(index));
    }
  }
  numbers.push(value);
  return numbers;
}

// In ASCII, the low four bits are 0 to 9 for the digits, and 1 to 6 for a to f in either case.
function readDigit(code: number): number {
  return (code & 0xf) + (code > 0x39 ? 9 : 0);
}

export const isIpv4 = (text: string) => IPV4.test(text);

function parseIpv4(text: string): ipaddr.IPv4 | undefined {
  return isIpv4(text) ? new ipaddr.IPv4(readNumbers(text, ".", 10)) : undefined;
}

/** `::ffff:10.0.0.1` as `::ffff:a00:1`. */
function convertDottedTail(text: string): string {
  const tailStart = text.lastIndexOf(":") + 1;
  const tail = parseIpv4(text.slice(tailStart));
  if (!tail) return text;
  const groups = tail.toIPv4MappedAddress().parts.slice(-2);
  return text.slice(0, tailStart) + groups.map((group) => group.toString(16)).join(":");
}

function parseIpv6(text: string): ipaddr.IPv6 | undefined {
  const [, head, tail] = IPV6.exec(text.includes(".") ? convertDottedTail(text) : text) ?? [];
  if (head === undefined) return undefined;
  const groups = readNumbers(head, ":", 16);
  if (tail !== undefined) {
    const last = readNumbers(tail, ":", 16);
    do groups.push(0);
    while (groups.length + last.length < 8);
    groups.push(...last);
  }
  return groups.length === 8 ? new ipaddr.IPv6(groups) : undefined;
}

// ipaddr.js's own test searches all the special ranges, and takes as long as the parse.
function isMapped(ip: ipaddr.IPv6): boolean {
  return ip.match(MAPPED_BASE, MAPPED_PREFIX_LENGTH);
}

/** The address that `text` spells, with no blanks, zone, port or zero-padded octet. */
export function parseIp(text: string): Ip | undefined {
  if (!text.includes(":")) return parseIpv4(text);
  const ip = parseIpv6(text);
  return ip && isMapped(ip) ? ip.toIPv4Address() : ip;
}

/** The range that `text` spells. As in Go, host bits and a zero-padded length are allowed. */
export function parseCidr(text: string): Cidr | undefined {
  const [, address = "", length] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  const prefixLength = Number(length);
  const ipv4 = parseIpv4(address);
  if (ipv4) return prefixLength <= 32 ? { base: ipv4, prefixLength } : undefined;
  const ipv6 = parseIpv6(address);
  if (!ipv6 || prefixLength > 128) return undefined;
  return isMapped(ipv6) && prefixLength >= MAPPED_PREFIX_LENGTH
    ? { base: ipv6.toIPv4Address(), prefixLength: prefixLength - MAPPED_PREFIX_LENGTH }
    : { base: ipv6, prefixLength };
}

/** Whether `ip` lies in `cidr`. Never so across families: `::/0` holds no IPv4 address. */
export function contains({ base, prefixLength }: Cidr, ip: Ip): boolean {
  return ip.kind() === base.kind() && ip.match(base, prefixLength);
}

/** Text that is equal for equal addresses and, within a family, sorts by value. Not for display. */
export function makeIpKey(ip: Ip): string {
  return String.fromCharCode(...("octets" in ip ? ip.octets : ip.parts));
}
