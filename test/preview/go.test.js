/** The preview's copies of Go's rules, against what the Go code gave. Its faults count too. */
import { expect, test } from "vitest";
import { workOutGoAddresses } from "../../src/preview/go-addresses.js";
import { parseGoProviderId } from "../../src/preview/look-up.js";
import { readCases } from "../support/cases.js";

const answered = readCases("addresses").filter((each) => !each.expect.panic);

test.each(answered)(
  "$id: $about",
  ({ server, ports, subports, networks, networking, expect: expected }) => {
    const trunked = ports
      .flatMap((port) => port.trunk_details?.sub_ports ?? [])
      .flatMap(({ port_id }) => subports.filter(({ id }) => id === port_id));
    const { addresses, reasons } = workOutGoAddresses(
      { server, ports, subports: trunked, networks },
      {
        internalNetworkName: networking["internal-network-name"],
        publicNetworkName: networking["public-network-name"],
        addressSortOrder: networking["address-sort-order"].split(/[\s,]+/),
        ipv6SupportDisabled: networking["ipv6-support-disabled"],
      },
    );
    expect(addresses).toEqual(expected);
    expect(addresses.filter(({ address }) => !reasons.has(address))).toEqual([]);
  },
);

test.each(readCases("provider-ids-openstack"))("$id: $about", ({ providerId, expect: go }) => {
  expect(parseGoProviderId(providerId)).toEqual(
    go.ok ? { region: go.region, id: go.instanceId } : undefined,
  );
});
