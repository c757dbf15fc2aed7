import { isIP } from "node:net";
import fc from "fast-check";
import ipaddr from "ipaddr.js";
import { describe, expect, it } from "vitest";
import { contains, makeIpKey, parseCidr, parseIp } from "../src/shared/ip.js";

describe("parseIp", () => {
  it.each([
    ["0.0.0.0", "0.0.0.0"],
    ["255.249.199.99", "255.249.199.99"],
    ["::", "::"],
    ["2001:0DB8:0:0:0:0:0:00aF", "2001:db8::af"],
    ["1:2:3:4:5:6:7::", "1:2:3:4:5:6:7:0"],
    ["::ffff:10.0.0.1", "10.0.0.1"],
    ["::FFFF:a00:1", "10.0.0.1"],
    ["::10.0.0.1", "::a00:1"],
    ["1:2:3:4:5:6:10.0.0.1", "1:2:3:4:5:6:a00:1"],
  ])("reads %s as %s", (text, value) => {
    expect(parseIp(text).toString()).toBe(value);
  });

  it.each([
    ...["", "010.0.0.1", "0x0a.0.0.1", "10.1", "167772161", "256.0.0.1", "1.2.3.4.5", "1.2.3.4:80"],
    ...[" 10.0.0.1", "10.0.0.1\n", "١.2.3.4", "fe80::1%eth0", "::ffff:010.0.0.1", "[::1]", ":::"],
    ...["1::2::3", ":1::", "1:2:3:4:5:6:7:8:", "1:2:3:4:5:6:7", "1:2:3:4::5:6:7:8", "12345::"],
    ...["10.0.0.1::", "1:2:3:4:5:6:7:10.0.0.1"],
  ])("refuses %j, as Go does", (text) => {
    expect(parseIp(text)).toBeUndefined();
  });

  it("accepts what Node accepts", () => {
    const piece = fc.constantFrom(":", ":", "::", "1:", "a:b:c:", "0", "ffff", ".", "1.2.3.4", "9");
    const text = fc.string({ unit: piece, maxLength: 9 });
    fc.assert(
      fc.property(text, (each) => (parseIp(each) !== undefined) === (isIP(each) !== 0)),
      { numRuns: 20_000 },
    );
  });

  it("gives the value that ipaddr.js gives to unambiguous text", () => {
    const text = fc.oneof(fc.ipV4(), fc.ipV6()).filter((each) => !/^::[\d.]+$/.test(each));
    fc.assert(
      fc.property(text, (each) => {
        expect(parseIp(each).toString()).toBe(ipaddr.process(each).toString());
      }),
    );
  });
});

describe("ranges", () => {
  it.each([
    ["10.0.0.0/8", "10.255.0.1", true],
    ["10.0.0.0/8", "11.0.0.0", false],
    ["10.9.9.9/008", "10.0.0.1", true],
    ["10.0.0.1/32", "10.0.0.1", true],
    ["10.0.0.0/8", "::ffff:10.0.0.1", true],
    ["::ffff:10.0.0.0/104", "10.0.0.1", true],
    ["::ffff:0:0/96", "192.0.2.1", true],
    ["::ffff:0:0/95", "192.0.2.1", false],
    ["::/0", "10.0.0.1", false],
    ["0.0.0.0/0", "::1", false],
    ["2001:db8::/33", "2001:db8:7fff::", true],
    ["2001:db8::/33", "2001:db8:8000::", false],
    ["::1/128", "::1", true],
  ])("%s holds %s: %s", (cidr, ip, expected) => {
    expect(contains(parseCidr(cidr), parseIp(ip))).toBe(expected);
  });

  it.each(["", "10.0.0.0", "10/8", "10.0.0.0/", "10.0.0.0/33", "::/129", "::/+1", "::/1/1", "/8"])(
    "refuses %j",
    (text) => {
      expect(parseCidr(text)).toBeUndefined();
    },
  );
});

it("keys addresses by value", () => {
  const key = (text) => makeIpKey(parseIp(text));
  expect(key("2001:DB8::A")).toBe(key("2001:db8:0::a"));
  expect(key("10.0.0.9") < key("10.0.0.10")).toBe(true);
  expect(key("::d800") < key("::ffff")).toBe(true);
});
