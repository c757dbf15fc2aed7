import { describe, expect, it } from "vitest";
import * as addresses from "../../src/addresses/index.js";
import * as observe from "../../src/observe/index.js";
import { readCases } from "../support/cases.js";
import { codesOf, deepFreeze } from "../support/values.js";

const { selectNodeAddresses } = addresses;

/** The value as a case states it: without the other labels, and with no empty text. */
function stated({ providerId, shutdown, addresses, instanceType, zone, region }) {
  const labels = { instanceType: instanceType || undefined, zone: zone || undefined };
  return { providerId, shutdown, addresses, ...labels, region: region || undefined };
}

describe.each(["aws", "gce", "azure"])("%s", (cloud) => {
  it.each(readCases(`instances-${cloud}`))("$id: $about", ({ input, options, expect: wanted }) => {
    const seen = observe[`${cloud}Instance`](deepFreeze(input), deepFreeze(options));
    if (wanted.error) return expect(seen.state).toBe("unknown");
    if (wanted.state === "absent")
      return expect(seen).toStrictEqual({
        ...wanted,
        // Azure's only record that is absent is one in `Deleting`.
        ...(cloud === "azure" && { deleting: true }),
        about: expect.stringMatching(`^${cloud}://`),
      });
    expect(stated(seen.value)).toEqual(stated(wanted));
    const candidates = addresses[`${cloud}Addresses`](input, options).value;
    expect(selectNodeAddresses(candidates).addresses).toEqual(wanted.addresses);
  });
});

it.each(readCases("addresses-hetzner"))("$id: $about", ({ server, settings, expect: wanted }) => {
  // Go prints an empty IP as <nil>.
  const kept = wanted.addresses.filter(({ address }) => address !== "<nil>");
  const seen = observe.hetznerInstance(deepFreeze({ server }), settings);
  expect(stated(seen.value)).toEqual(stated({ ...wanted, addresses: kept }));
  const candidates = addresses.hetznerAddresses({ server: { server } }, settings).value;
  expect(selectNodeAddresses(candidates).addresses).toEqual(kept);
});

describe("vsphere", () => {
  const cases = readCases("addresses-vsphere");
  const summary = {
    config: { uuid: "42130a1b-2c3d-4e5f-8a9b-0c1d2e3f4a5b" },
    runtime: { powerState: "poweredOn" },
  };
  const run = ({ vm, nodes, ipFamilies }) =>
    observe.vsphereInstance(deepFreeze({ vm: { ...vm, summary } }), { nodes, ipFamilies });

  const NOT_BINDING = ["metadata-fails-discovery", "two-spellings", "static-repeat"];
  const binding = cases.filter((each) => !NOT_BINDING.includes(each.upstreamDefects?.[0]));

  it.each(binding)("$id: $about", (each) => {
    const { vm, nodes, ipFamilies, expect: wanted, upstreamDefects = [] } = each;
    const seen = run(each);
    if (!wanted.addresses) return expect(seen.state).toBe("unknown");
    expect(seen.value.addresses).toEqual(wanted.addresses);
    const warned = upstreamDefects.filter((defect) => defect !== "random-order");
    expect(codesOf(seen)).toEqual(expect.arrayContaining(warned));

    const candidates = addresses.vsphereAddresses({ vm }, { nodes }).value;
    const policy = addresses.vsphereAddressPolicy({ nodes, ipFamilies }).value;
    expect(selectNodeAddresses(candidates, policy).addresses).toEqual(wanted.addresses);
  });

  it.each([
    ["115", "a static IP matches by value", "2001:DB8:1::10", []],
    ["117", "a repeated static IP keeps its first place", "192.0.2.10", []],
    ["135", "metadata that is not base64 is ignored", "192.0.2.5", ["metadata-ignored"]],
    ["136", "base64 needs no padding", "192.0.2.10", []],
    ["137", "metadata with no static IP is not parsed", "192.0.2.5", []],
    ["139", "a network that is not gzip is ignored", "192.0.2.5", ["metadata-ignored"]],
    ["140", "a static IP may have netplan's options", "192.0.2.10", []],
  ])("where Go is at fault, %s: %s", (number, _, address, codes) => {
    const seen = run(cases.find(({ id }) => id.endsWith(number)));
    expect([seen.value.addresses[1].address, codesOf(seen)]).toEqual([address, codes]);
  });
});
