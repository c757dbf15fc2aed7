import { describe, expect, test } from "vitest";
import { answering, fleet, standIn, uuid } from "../../client/helpers.js";
import { PASSWORD } from "../../client/stand-in.js";
import { runHere } from "../run.js";
import { gistOf, kubeNode, preview, previewJson, spelt } from "./nodes.js";

const NEW = { taint: "uninitialized" };
const GONE = uuid(1, "a");
const networking = (cloud, lines) => `${cloud.cloudConf}[Networking]\n${lines}\n`;

/** Server N of a fleet with two NICs has 10.0.0.N on net-0, and 10.1.0.N on net-1. */
const twoNics = (count) => standIn(fleet(count, { nics: 2 }));
const bothIps = (n) => [`InternalIP 10.0.0.${n}`, `InternalIP 10.1.0.${n}`];
const settled = (n, more) => kubeNode(`node-${n}`, uuid(n), { addresses: bothIps(n), ...more });

async function expectGists(cloudConf, rows) {
  const report = await previewJson(
    cloudConf,
    rows.map(([node]) => node),
  );
  expect(report.nodes.map(gistOf)).toEqual(rows.map(([, gist]) => gist));
  return report;
}

test("a config that changes no first InternalIP passes, and nothing is written", async () => {
  const cloud = await twoNics(5);
  cloud.servers[4].status = "SHUTOFF";
  const { ok, status, nodes } = await expectGists(cloud.cloudConf, [
    [settled(0), "present: :"],
    [
      kubeNode("node-1", undefined, { ...NEW, addresses: ["Hostname one"] }),
      "present: initialize:",
    ],
    [
      settled(2, { addresses: ["InternalIP 10.0.0.2"] }),
      "present: change-addresses: addresses-change",
    ],
    [settled(3, { taint: "shutdown" }), "present: remove-shutdown-taint:"],
    [settled(4, { ready: false }), "present: add-shutdown-taint:"],
    [settled(0, { nodeIp: "10.1.0.0", addresses: ["InternalIP 10.1.0.0"] }), "present: :"],
    [settled(0, { providerID: `RegionOne/${uuid(0)}` }), "present: :"],
  ]);
  expect([ok, status, spelt(nodes[1].addresses)]).toEqual([
    true,
    0,
    [...bothIps(1), "Hostname one"],
  ]);
  expect(cloud.requests.filter(({ method }) => method !== "GET")).toHaveLength(1);
});

test("a server that is not found costs the Node, but only Nova's own 404 is absent", async () => {
  const intercept = answering(`/servers/${uuid(2, "a")}`, { status: 404, body: "no route" });
  const { cloudConf } = await standIn({ ...fleet(1), intercept });
  const down = { ready: false };
  const { ok, status } = await expectGists(cloudConf, [
    [kubeNode("a", GONE, down), "absent: delete: server-not-found"],
    [kubeNode("b", GONE), "absent: delete-when-not-ready: server-not-found"],
    [
      kubeNode("c", GONE, NEW),
      "absent: delete-when-not-ready,leave-uninitialized: server-not-found",
    ],
    [kubeNode("d", uuid(2, "a"), down), "unknown: delete: server-not-found"],
    [kubeNode("e", "node-0", down), "unknown: delete: server-not-found"],
    [kubeNode("f", `${uuid(0)}?x`, down), "unknown: delete: server-not-found"],
  ]);
  expect([ok, status]).toEqual([false, 1]);
});

test("a Node that Go cannot look up is never deleted", async () => {
  const cloud = await standIn({ ...fleet(2), intercept: answering(GONE, { status: 403 }) });
  cloud.servers[1].name = "node-0";
  const down = { ready: false };
  await expectGists(cloud.cloudConf, [
    [kubeNode("node-0", undefined, NEW), "unknown: leave-uninitialized: look-up-fails"],
    [kubeNode("nobody", undefined, down), "unknown: : look-up-fails"],
    [kubeNode("a", "", { ...down, providerID: "aws:///zone/i-1" }), "unknown: : look-up-fails"],
    [
      kubeNode("b", "", { ...down, providerID: `openstack://Two/${GONE}` }),
      "unknown: : look-up-fails",
    ],
    [kubeNode("c", GONE, down), "unknown: ?: no-answer"],
  ]);
});

describe("addresses", () => {
  test("that a filter moves are shown from, to and why", async () => {
    const { nodes } = await expectGists(
      networking(await twoNics(3), "internal-network-name=net-1"),
      [
        [settled(0), "present: change-addresses: internal-ip-changes"],
        [settled(1, { nodeIp: "10.0.0.1" }), "present: : unusable-node-ip"],
        [
          settled(2, { ...NEW, nodeIp: "10.0.0.2" }),
          "present: leave-uninitialized: unusable-node-ip",
        ],
      ],
    );
    const why = 'it is on the network "net-0", which internal-network-name does not list.';
    expect(nodes[0].diagnostics[0].message).toBe(
      "Its first InternalIP changes. From: InternalIP 10.0.0.0, InternalIP 10.1.0.0. To: InternalIP 10.1.0.0. " +
        `10.0.0.0 goes: ${why}`,
    );
    expect(nodes[2].diagnostics[0].message).toContain(`10.0.0.2 is left out: ${why}`);
  });

  test("in a new order change the first InternalIP", async () => {
    const config = networking(await twoNics(1), "address-sort-order=10.1.0.0/16");
    const { nodes } = await expectGists(config, [
      [settled(0), "present: change-addresses: internal-ip-changes"],
    ]);
    expect(nodes[0].diagnostics[0].message).toContain("address-sort-order");
  });

  test("in the order of a dual-stack --node-ip name that as the cause", async () => {
    const cloud = await standIn(fleet(1));
    cloud.ports[0].fixed_ips.push({ ip_address: "fd00::1" });
    const addresses = ["InternalIP 10.0.0.0", "InternalIP fd00::1"];
    const { nodes } = await expectGists(cloud.cloudConf, [
      [
        settled(0, { addresses, nodeIp: "fd00::1,10.0.0.0" }),
        "present: change-addresses: internal-ip-changes",
      ],
    ]);
    expect(nodes[0].diagnostics[0].message).toMatch(/--node-ip "fd00::1,10.0.0.0" first\.$/);
  });

  test("in a new order of types are no change to Go", async () => {
    const addresses = ["Hostname zero", "InternalIP 10.0.0.0"];
    await expectGists((await standIn(fleet(1))).cloudConf, [
      [settled(0, { addresses }), "present: :"],
    ]);
  });

  test("are foretold as the API server regroups them, so that the change ends", async () => {
    const cloud = await twoNics(1);
    cloud.servers[0].accessIPv4 = "10.0.9.9";
    const config = networking(cloud, "address-sort-order=10.0.0.0/16");
    const [first, second] = bothIps(0);
    const asSent = [first, "ExternalIP 10.0.9.9", second];
    const regrouped = [first, second, "ExternalIP 10.0.9.9"];
    const { nodes } = await expectGists(config, [
      [settled(0), "present: change-addresses: addresses-change"],
      [settled(0, { addresses: regrouped }), "present: :"],
      [settled(0, { addresses: asSent }), "present: :"],
      [settled(0, { ...NEW, addresses: [] }), "present: initialize:"],
    ]);
    expect(nodes.map(({ addresses }) => spelt(addresses))).toEqual([
      regrouped,
      regrouped,
      asSent,
      asSent,
    ]);
  });

  test("that --node-ip could name do not include the hostname", async () => {
    const node = settled(0, { nodeIp: "10.9.9.9", addresses: ["Hostname zero"] });
    const { nodes } = await expectGists((await twoNics(1)).cloudConf, [
      [node, "present: : unusable-node-ip"],
    ]);
    expect(nodes[0].diagnostics[0].message).not.toContain("zero");
  });

  test("are none for a network named by its ID, and a settled Node keeps its own", async () => {
    const config = networking(await twoNics(2), `internal-network-name=${uuid(0, "e")}`);
    const { nodes } = await expectGists(config, [
      [settled(0), "present: : no-internal-ip,network-named-by-id"],
      [
        kubeNode("new", uuid(1), NEW),
        "present: initialize,leave-without-internal-ip: no-internal-ip,network-named-by-id",
      ],
    ]);
    expect(nodes.map(({ addresses }) => addresses)).toEqual([[], []]);
  });

  test("on a public network take a settled Node's InternalIP away", async () => {
    await expectGists(networking(await standIn(fleet(1)), "public-network-name=net-0"), [
      [
        settled(0, { addresses: ["InternalIP 10.0.0.0"] }),
        "present: change-addresses,leave-without-internal-ip: no-internal-ip,addresses-change",
      ],
    ]);
  });
});

test("a deleted flavor keeps a new Node uninitialised", async () => {
  const { cloudConf } = await standIn({ ...fleet(2, { nics: 2 }), flavors: [] });
  await expectGists(cloudConf, [
    [settled(0), "present: : flavor-not-found"],
    [settled(1, NEW), "present: leave-uninitialized: flavor-not-found"],
  ]);
});

test("so does a region that no label can hold", async () => {
  const cloud = await twoNics(1);
  for (const { endpoints } of cloud.catalog) endpoints[0].region = "Region One";
  await expectGists(`${cloud.cloudConf}region=Region One`, [
    [settled(0), "present: :"],
    [settled(0, NEW), "present: leave-uninitialized: invalid-region-label"],
  ]);
});

test.each(["", "\nregion=Two", "\n[Global", "\npassword=wrong"])(
  "no password of a URL is printed (%j)",
  async (line) => {
    const { cloudConf } = await twoNics(1);
    for (const credentials of ["me:sesame@", "me:9/sesame@"]) {
      for (const args of [[], ["--json"]]) {
        const output = await preview(
          cloudConf.replace("//", `//${credentials}`) + line,
          [settled(0)],
          ...args,
        );
        expect(output.stdout + output.stderr).not.toContain("sesame");
      }
    }
  },
);

describe("the controller", () => {
  test.each([
    ["a wrong password", "password=wrong"],
    ["a wrong region", "region=Two"],
    ["a file that does not parse", "[Global"],
  ])("does not start with %s", async (_, line) => {
    const { cloudConf } = await twoNics(1);
    const report = await expectGists(cloudConf + line, [[settled(0), "unknown: ?: no-answer"]]);
    expect(report).toMatchObject({ ok: false, status: 1, diagnostics: [{ severity: "error" }] });
    expect(JSON.stringify(report)).not.toContain(PASSWORD);
  });

  test("that would exit for want of Octavia, or at an error in the file, earns a warning", async () => {
    const cloud = await twoNics(1);
    cloud.catalog.pop();
    expect(
      await previewJson(`${cloud.cloudConf}[LoadBalancer]\nlb-version=v1`, [settled(0)]),
    ).toMatchObject({
      ok: true,
      diagnostics: [{ code: "load-balancer-unavailable" }, { code: "config-has-errors" }],
    });
  });
});

describe("the text", () => {
  test("has the problems first, and a count last", async () => {
    const { status, stdout, stderr } = await preview((await twoNics(3)).cloudConf, [
      settled(0),
      settled(1, NEW),
      settled(2),
      kubeNode("lost", GONE),
      kubeNode("dead\nok", GONE, { ready: false }),
    ]);
    expect([status, stderr]).toEqual([1, ""]);
    expect(stdout).toMatchInlineSnapshot(`
      "error    dead\\u000aok: delete it now
               Nova has no server with the Node's provider ID.
               hint: Nova says the same of another project's servers. If the machine runs, check the config's project and region.

      error    lost: delete it as soon as it is not Ready
               Nova has no server with the Node's provider ID.

      change   node-1: initialise it

      ok       node-0, node-2: do nothing

      5 Nodes, 2 with errors. What Go would do:
            1  delete it now
            1  delete it as soon as it is not Ready
            1  initialise it
            2  do nothing
      "
    `);
  });

  test("explains one Node in full, and asks about no other", async () => {
    const cloud = await twoNics(2);
    const config = networking(cloud, "internal-network-name=net-0");
    const { status, stdout } = await preview(config, [settled(0), settled(1)], "--node=node-1");
    expect([status, cloud.requests.length]).toEqual([0, 4]);
    expect(stdout).toMatchInlineSnapshot(`
      "Node         node-1 (Ready, initialised)
      Provider ID  openstack:///00000000-0000-4000-8000-000000000001
      Server       00000000-0000-4000-8000-000000000001 ("node-1", ACTIVE)
      Has now      InternalIP 10.0.0.1, InternalIP 10.1.0.1
      Go finds     InternalIP 10.0.0.1
      Go would     change its addresses

      ADDRESS   TYPE        WHY
      10.0.0.1  InternalIP  it is on the network "net-0", which internal-network-name lists
      10.1.0.1  left out    it is on the network "net-1", which internal-network-name does not list
      Go orders the IPs as Neutron lists the ports, which need not be as the NICs are attached.

      warning  From: InternalIP 10.0.0.1, InternalIP 10.1.0.1.
               To: InternalIP 10.0.0.1.
               10.1.0.1 goes: it is on the network "net-1", which internal-network-name does not list.
      "
    `);
  });
});

describe("input that cannot be used is refused in one line:", () => {
  test.each([
    ["no Nodes", [], [], 1, /no Node/],
    [
      "a Node of the wrong shape",
      [{ metadata: { name: "a" }, status: { addresses: 1 } }],
      [],
      1,
      /status.addresses must be a list/,
    ],
    ["an unknown --node", [settled(1)], ["--node=nodes-1"], 2, /did you mean "node-1"/],
    ["standard input twice", [settled(1)], ["--ca-file=-"], 2, /only once/],
  ])("%s", async (_, nodes, args, expected, message) => {
    const cloud = await standIn();
    const { status, stdout, stderr } = await preview(cloud.cloudConf, nodes, ...args);
    expect([status, stdout, stderr.split("\n").length, cloud.requests]).toEqual([
      expected,
      "",
      2,
      [],
    ]);
    expect(stderr).toMatch(message);
  });

  test.each([[[]], [["cloud.conf"]]])("the arguments %j", async (args) => {
    expect(await runHere(["preview", ...args])).toMatchObject({ status: 2, stdout: "" });
  });
});
