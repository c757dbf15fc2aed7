import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import {
  awsAddresses,
  azureAddresses,
  gceAddresses,
  hetznerAddresses,
  ociAddresses,
  selectNodeAddresses,
  vsphereAddresses,
  vsphereAddressPolicy,
} from "../../src/addresses/index.js";
import { brief, problemsOf } from "./support.js";

const select = (candidates, policy) => brief(selectNodeAddresses(candidates.value, policy));
const everything = { includeSecondary: true, ipFamilies: ["ipv4", "ipv6"] };

describe("AWS", () => {
  const ip = (PrivateIpAddress, Association) => ({ PrivateIpAddress, Association });
  const nic = (DeviceIndex, more) => ({
    Status: "in-use",
    Attachment: { DeviceIndex },
    SubnetId: `subnet-${DeviceIndex}`,
    ...more,
  });
  const instance = {
    PrivateIpAddress: "10.0.0.9",
    PublicIpAddress: "203.0.113.1",
    Ipv6Address: "fd00::9",
    NetworkInterfaces: [
      nic(1, { PrivateIpAddress: "10.1.0.1", Association: { CarrierIp: "203.0.113.3" } }),
      nic(0, {
        PrivateIpAddress: "10.0.0.1",
        PrivateIpAddresses: [
          ip("10.0.0.1", { PublicIp: "203.0.113.1" }),
          ip("10.0.0.2", { PublicIp: "203.0.113.2" }),
          ip(""),
        ],
        Ipv6Addresses: [{ Ipv6Address: "FD00:0::1" }, { Ipv6Address: "fd00:0::2" }],
      }),
    ],
  };
  const candidates = () => awsAddresses({ instance });
  const GO = ["I 10.0.0.1", "I 10.0.0.2", "E 203.0.113.1"];

  it("offers every IP of the reply once, though Go reports few", () => {
    expect(select(candidates())).toEqual(GO);
    const others = [
      "E 203.0.113.2",
      "I 10.1.0.1",
      "E 203.0.113.3",
      "I 10.0.0.9",
      "I fd00::1",
      "I fd00::2",
      "I fd00::9",
    ];
    expect(select(candidates(), everything)).toEqual([...GO, ...others]);
    expect(candidates().value).toHaveLength(10);
  });

  it("lets the policy choose a NIC or a subnet", () => {
    const internalOnly = (policy) =>
      select(candidates(), { includeSecondary: true, ...policy }).filter((each) => each[0] === "I");
    expect(internalOnly({ primaryInterfaceOnly: true })).toEqual(GO.slice(0, 2));
    expect(internalOnly({ internalNetworkName: ["subnet-1"] })).toEqual(["I 10.1.0.1"]);
  });

  it("takes the config's families, unless ipFamilies is set", () => {
    const config = { nodeIpFamilies: ["ipv6"], vpc: "vpc-1", ipFamlies: [] };
    const result = awsAddresses({ instance }, config);
    expect([select(result), problemsOf(result)]).toEqual([
      ["I fd00::1"],
      ["warning unknown-option ipFamlies"],
    ]);
    expect(select(awsAddresses({ instance }, { ...config, ipFamilies: ["ipv4"] }))).toEqual(GO);
  });

  it("fails only on a bad IP that Go would read", () => {
    const withNic = (more, options) =>
      problemsOf(
        awsAddresses({ instance: { NetworkInterfaces: [nic(1), nic(0, more)] } }, options),
      );
    const path = "error malformed-reply instance.NetworkInterfaces[1]";
    expect(withNic({ PrivateIpAddresses: [ip("10.0.0.1"), ip("x")] })).toEqual([
      `${path}.PrivateIpAddresses[1].PrivateIpAddress`,
    ]);
    expect(withNic({ PrivateIpAddresses: [ip("x")], Status: "detaching" })).toEqual([]);
    expect(withNic({ Ipv6Addresses: [{}] })).toEqual([]);
    expect(withNic({ Ipv6Addresses: [{}] }, { ipFamilies: ["ipv6"] })).toEqual([
      `${path}.Ipv6Addresses[0].Ipv6Address`,
    ]);
  });
});

it("on GCE, offers the external IPv6 addresses that Go passes over", () => {
  const ipv6AccessConfigs = [{ externalIpv6: "2001:db8::1" }, { externalIpv6: "2001:db8::2" }];
  const networkInterfaces = [
    { network: "global/networks/lan", networkIP: "10.0.0.1" },
    { network: "global/networks/edge", ipv6AccessType: "EXTERNAL", ipv6AccessConfigs },
  ];
  const candidates = gceAddresses({ instance: { networkInterfaces } });
  expect(select(candidates)).toEqual(["I 10.0.0.1", "I 2001:db8::2"]);
  expect(select(candidates, { ...everything, internalNetworkName: ["edge"] })).toEqual([
    "I 2001:db8::1",
    "I 2001:db8::2",
  ]);
  expect(select(candidates, { primaryInterfaceOnly: true })).toEqual(["I 10.0.0.1"]);
});

it("on GCE, an instance with no NIC is an error", () => {
  expect(problemsOf(gceAddresses({ instance: { name: "n" } }))).toEqual([
    "error no-nics instance.networkInterfaces",
  ]);
});

describe("Azure", () => {
  const vm = {
    name: "N",
    networkProfile: { networkInterfaces: [{ id: "b" }, { id: "a", primary: true }, { id: "c" }] },
  };
  const networkInterfaces = [
    {
      id: "b",
      ipConfigurations: [
        { privateIPAddress: "10.1.0.1", publicIPAddress: { id: "q", ipAddress: "203.0.113.2" } },
      ],
    },
    {
      id: "A",
      ipConfigurations: [
        { privateIPAddress: "fd00::1" },
        {
          primary: true,
          privateIPAddress: "10.0.0.1",
          subnet: { id: "lan" },
          publicIPAddress: { id: "ips/p" },
        },
      ],
    },
    { id: "foreign", ipConfigurations: [{ privateIPAddress: "10.9.0.1" }] },
  ];
  const publicIp = { id: "ips/p", ipAddress: "203.0.113.1" };

  it.each([[[publicIp]], [{ value: [publicIp] }], [publicIp]])(
    "offers every IP of the VM's NICs (%#)",
    (publicIpAddresses) => {
      const candidates = azureAddresses({ vm, networkInterfaces, publicIpAddresses });
      const GO = ["I 10.0.0.1", "H n", "E 203.0.113.1"];
      expect([select(candidates), candidates.diagnostics]).toEqual([GO, []]);
      expect(select(candidates, { includeSecondary: true })).toEqual([
        ...GO,
        "I fd00::1",
        "I 10.1.0.1",
        "E 203.0.113.2",
      ]);
      expect(select(candidates, { includeSecondary: true, primaryInterfaceOnly: true })).toEqual([
        ...GO,
        "I fd00::1",
      ]);
      expect(select(candidates, { internalNetworkName: ["lan"] })).toEqual(GO);
    },
  );

  it.each([
    [{ networkInterfaces }, "warning public-ip-not-supplied publicIpAddresses"],
    [
      { networkInterfaces: [networkInterfaces[0]] },
      "error interface-not-supplied networkInterfaces",
    ],
    [
      { networkInterfaces: [{ id: "b" }, { id: "a" }] },
      "error no-primary-address networkInterfaces[1].ipConfigurations",
    ],
    [{ vm: { id: "v" } }, "error no-nics vm.networkProfile.networkInterfaces"],
    [{ networkInterfaces: { error: {} } }, "error malformed-reply networkInterfaces"],
  ])("says what is missing (%#)", (replies, problem) => {
    expect(problemsOf(azureAddresses({ vm, ...replies }))).toEqual([problem]);
  });

  it.each([
    [{ id: "/groups/nodes/networkInterfaces/nic-0" }, '"nic-0"'],
    [{}, '""'],
  ])("names the missing NIC %j by the end of its ID", (reference, name) => {
    const { diagnostics } = azureAddresses({
      vm: { networkProfile: { networkInterfaces: [reference] } },
      networkInterfaces,
    });
    expect(diagnostics[0].message).toContain(name);
  });

  it("passes over a public IP that has no ID", () => {
    const publicIpAddresses = [{ ipAddress: "203.0.113.9" }, publicIp];
    expect(select(azureAddresses({ vm, networkInterfaces, publicIpAddresses }))).toContain(
      "E 203.0.113.1",
    );
  });
});

describe("Hetzner", () => {
  const server = {
    id: 1,
    public_net: { ipv4: { ip: "203.0.113.1" }, ipv6: { ip: "2001:db8::/64" } },
    private_net: [{ network: 7, ip: "10.0.0.1", alias_ips: ["10.0.0.2"] }],
  };

  it("lets a policy ask for the other family, a network and its alias IPs", () => {
    const chosen = select(hetznerAddresses({ server }), {
      ...everything,
      internalNetworkName: ["7"],
    });
    expect(chosen).toEqual(["E 203.0.113.1", "I 10.0.0.1", "I 10.0.0.2", "E 2001:db8::1"]);
  });

  it.each([
    [{}, { networkId: "7" }, []],
    [{}, { networkId: 0 }, []],
    [{ private_net: [{ ip: "10.9.0.1" }, ...server.private_net] }, { networkId: 7 }, []],
    [{}, { networkId: 8 }, ["warning network-not-found networkId"]],
    [{}, { networkId: "net7" }, ["error invalid-option networkId"]],
    [{}, { addressFamily: "both" }, ["error invalid-option addressFamily"]],
    [
      { public_net: { ipv6: { ip: "2001:db8::1" } } },
      {},
      ["warning not-an-ip server.public_net.ipv6.ip"],
    ],
  ])("with %j and %j reports %j", (changes, options, problems) => {
    expect(problemsOf(hetznerAddresses({ server: { ...server, ...changes } }, options))).toEqual(
      problems,
    );
  });
});

describe("vSphere", () => {
  const bridge = { ipAddress: ["172.17.0.1"], deviceConfigId: -1 };
  const guest = { hostName: "n", net: [bridge, { ipAddress: ["10.0.0.1", "10.0.0.2"] }] };
  const withMetadata = (text) => {
    const extraConfig = [
      { key: "guestinfo.metadata", value: Buffer.from(text).toString("base64") },
      { key: "guestinfo.metadata.encoding", value: "base64" },
    ];
    return vsphereAddresses({ vm: { guest, config: { extraConfig } } });
  };

  it("leaves out the guest's own devices, and does not count them as NICs", () => {
    const policy = { ...vsphereAddressPolicy().value, primaryInterfaceOnly: true };
    expect(select(vsphereAddresses({ vm: { guest } }), policy)).toEqual([
      "H n",
      "I 10.0.0.1",
      "E 10.0.0.1",
    ]);
  });

  it("counts the VM's own NICs from 0", () => {
    const net = [{ ipAddress: ["10.0.0.1"] }, bridge, {}, { ipAddress: ["10.2.0.1"] }];
    const { value } = vsphereAddresses({ vm: { guest: { hostName: "n", net } } });
    const internal = value.filter(({ type }) => type === "InternalIP");
    expect(internal.map(({ interfaceIndex }) => interfaceIndex)).toEqual([0, undefined, 2]);
  });

  const named = (internalVmNetworkName, externalVmNetworkName) => ({
    nodes: { internalVmNetworkName, externalVmNetworkName },
  });
  const onLan = { guest: { hostName: "n", net: [{}, { network: "lan" }] } };

  it.each([
    [{ config: {} }, {}, ["error no-host-name vm.guest.hostName"]],
    [{ summary: {} }, {}, ["error no-host-name vm.guest.hostName"]],
    [{ guest: { hostName: "n" } }, {}, ["error no-nics vm.guest.net"]],
    [onLan, named("a", "b"), ["error networks-not-found nodes"]],
    [onLan, named("LAN", "b"), []],
    [onLan, named("a", "LAN"), []],
    [{ guest, config: { extraConfig: [{ key: "guestinfo.metadata", value: 1 }] } }, {}, []],
    [{ virtualMachines: [{ guest }] }, {}, []],
    [{ virtualMachines: [{ guest }, { guest }] }, {}, ["error malformed-reply vm.virtualMachines"]],
  ])("says what is missing (%#)", (vm, options, problems) => {
    expect(problemsOf(vsphereAddresses({ vm }, options))).toEqual(problems);
  });

  it.each([
    [{ ipFamilies: ["IPv4"] }, ["error invalid-option ipFamilies[0]"]],
    [{ vcenters: [{}, { ipFamilies: ["ipv6"] }] }, ["error invalid-option vcenters"]],
    [{ vcenters: [] }, []],
    [{ node: {} }, ["warning unknown-option node"]],
    [
      { nodes: { internalNetworkSubnetCidr: ["10.0.0.1"] } },
      ["error invalid-option nodes.internalNetworkSubnetCidr[0]"],
    ],
  ])("the policy for %j reports %j", (options, problems) => {
    expect(problemsOf(vsphereAddressPolicy(options))).toEqual(problems);
  });

  it("does not warn of metadata that could not have changed the choice", () => {
    const net = [bridge, { ipAddress: ["10.0.0.1", "169.254.0.1", "fd00::1"] }];
    const extraConfig = [{ key: "guestinfo.metadata", value: "has no encoding" }];
    const vm = { guest: { hostName: "n", net }, config: { extraConfig } };
    expect(problemsOf(vsphereAddresses({ vm }))).toEqual([]);
  });

  it.each(["addresses: []", "network: { ethernets: addresses }"])(
    "finds no static IP in %j, and no fault",
    (text) => {
      const result = withMetadata(text);
      expect([select(result)[1], result.diagnostics]).toEqual(["I 10.0.0.1", []]);
    },
  );

  it("reads a network that is packed as base64", () => {
    const network = btoa("ethernets: { a: { addresses: [10.0.0.2/8] } }");
    const result = withMetadata(`network.encoding: base64\nnetwork: ${network}`);
    expect(select(result)[1]).toBe("I 10.0.0.2");
  });

  it("reads metadata that is JSON, given as plain text", () => {
    const metadata = JSON.stringify({
      network: { ethernets: { a: {}, b: { addresses: ["10.0.0.2/8"] } } },
    });
    expect(select(withMetadata(metadata))[1]).toBe("I 10.0.0.2");
  });

  it.each([
    "password: fern-Gully9\naddresses: [",
    `password: fern-Gully9\naddresses: ${"x".repeat(200_000)}`,
    `network.encoding: gz+b64\nnetwork: ${gzipSync("fern-Gully9".repeat(1e6)).toString("base64")}`,
  ])("warns of metadata that is broken or too large, and quotes none of it (%#)", (text) => {
    const result = withMetadata(text);
    expect(problemsOf(result)).toEqual(["warning metadata-ignored vm.config.extraConfig"]);
    expect(JSON.stringify(result)).not.toContain("Gully");
  });
});

it.each([
  [
    {
      "is-primary": true,
      "private-ip": "10.0.0.1",
      "ipv6-addresses": ["2001:0DB8:0:0:0:0:0:1", "fd::1"],
    },
  ],
])("on OCI, reads what the command prints, and gives IPv6 in short form", (vnic) => {
  for (const data of [vnic, [vnic]]) {
    expect(select(ociAddresses({ data }))).toEqual(["I 10.0.0.1", "E 2001:db8::1", "E fd::1"]);
  }
});

describe("a dual-stack Azure VM", () => {
  const ipConfigurations = [
    { primary: true, privateIPAddress: "10.0.0.4" },
    { privateIPAddress: "10.0.0.5" },
    { privateIPAddress: "fd00::4", publicIPAddress: { ipAddress: "2001:db8::4" } },
    { privateIPAddress: "fd00::5" },
  ];
  const vm = { networkProfile: { networkInterfaces: [{ id: "nic" }] } };
  const { value } = azureAddresses({ vm, networkInterfaces: [{ id: "nic", ipConfigurations }] });

  it.each([
    [{ ipFamilies: ["ipv4", "ipv6"] }, "10.0.0.4 fd00::4 2001:db8::4", []],
    [{ ipFamilies: ["ipv6"] }, "fd00::4 2001:db8::4", []],
    [{ ipFamilies: ["ipv4"] }, "10.0.0.4", []],
    [{ includeSecondary: true }, "10.0.0.4 10.0.0.5 fd00::4 2001:db8::4 fd00::5", []],
    [{}, "10.0.0.4", ["family-left-out"]],
  ])("under %j gives %s", (policy, kept, codes) => {
    const { addresses, diagnostics } = selectNodeAddresses(value, policy);
    expect(addresses.map(({ address }) => address).join(" ")).toBe(kept);
    expect(diagnostics.map(({ code }) => code)).toEqual(codes);
  });
});
