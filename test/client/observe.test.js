import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readCases, recorded } from "../support/cases.js";
import { codesOf, deepFreeze } from "../support/values.js";
import {
  answering,
  connected,
  DELETED_ID,
  fleet,
  FOUR_NIC,
  FOUR_NIC_ID,
  nodeNamed,
  nodeOf,
  outcomeOf,
  requestsTo,
  uuid,
} from "./helpers.js";
import { replay } from "./stand-in.js";

const addressesOf = ({ value }) => value.addresses.map(({ address }) => address);

describe("a server that exists", () => {
  test("is described in two requests after the login", async () => {
    const lines = "[Networking]\ninternal-network-name=cluster";
    const { cloud, client } = await connected({}, { lines });
    expect((await client.observeInstance(deepFreeze(FOUR_NIC))).value).toEqual({
      providerId: `openstack:///${FOUR_NIC_ID}`,
      name: "four-nic",
      shutdown: false,
      addresses: [{ type: "InternalIP", address: "10.30.0.117" }],
      instanceType: "m1.small",
      zone: "nova",
      region: "RegionOne",
    });
    expect(cloud.requests.map(({ method, path }) => `${method} ${path}`)).toEqual([
      "POST /identity/v3/auth/tokens",
      `GET /compute/v2.1/servers/${FOUR_NIC_ID}`,
      "GET /network/v2.0/ports",
    ]);
  });

  test("gets the option's address policy on top of the config's", async () => {
    const lines = "[Networking]\ninternal-network-name=backup\ninternal-network-name=storage";
    const addressPolicy = { order: "network", internalNetworkName: undefined };
    const { client } = await connected({}, { lines, addressPolicy });
    expect(addressesOf(await client.observeInstance(FOUR_NIC))).toEqual([
      "10.40.0.181",
      "10.20.0.155",
    ]);
  });

  test("has a regional provider ID if the Node's is, or on request", async () => {
    const providerID = `openstack://RegionOne/${FOUR_NIC_ID}`;
    const plain = await connected();
    expect((await plain.client.observeInstance({ spec: { providerID } })).value.providerId).toBe(
      providerID,
    );
    const regional = await connected({}, { regionalProviderId: true });
    expect((await regional.client.observeInstance(nodeNamed("four-nic"))).value.providerId).toBe(
      providerID,
    );
  });

  test("is found by an ID in upper case", async () => {
    const { client } = await connected();
    expect(outcomeOf(await client.observeInstance(nodeOf(FOUR_NIC_ID.toUpperCase())))).toBe(
      "present",
    );
  });

  test("has Nova's addresses, and a warning, in a cloud without Neutron", async () => {
    const { cloud, client } = await connected();
    cloud.catalog = cloud.catalog.filter(({ type }) => type !== "network");
    const seen = await client.observeInstance(FOUR_NIC);
    expect(addressesOf(seen).sort()).toEqual([
      "10.10.0.32",
      "10.20.0.155",
      "10.30.0.117",
      "10.40.0.181",
    ]);
    expect(codesOf(seen)).toContain("no-network-service");
  });

  test("is unknown if Neutron is only in another region", async () => {
    const { cloud, client } = await connected();
    Object.assign(cloud.catalog[1].endpoints[0], { region: "Two", region_id: "Two" });
    expect(outcomeOf(await client.observeInstance(FOUR_NIC))).toBe("region-not-in-catalog");
  });

  test("is unknown if Nova answers about another", async () => {
    const { client } = await connected({
      intercept: answering("/servers/", replay("nova.server-trunk")),
    });
    expect(outcomeOf(await client.observeInstance(FOUR_NIC))).toBe("invalid-response");
  });
});

describe("absence", () => {
  test("is final only where Nova records the delete", async () => {
    const { client } = await connected();
    expect(await client.observeInstances([nodeOf(DELETED_ID), nodeOf(uuid(1))])).toEqual([
      { state: "absent", final: true, about: `openstack:///${DELETED_ID}` },
      { state: "absent", about: `openstack:///${uuid(1)}` },
    ]);
  });

  test("does not come from a list that leaves out a server which can be restored", async () => {
    const project = fleet(3);
    project.servers[0].status = "SOFT_DELETED";
    const { client } = await connected({ ...project, deletedServerIds: [uuid(0)] });
    const seen = await client.observeInstances([0, 1, 2].map((n) => nodeOf(uuid(n))));
    expect(seen.map(outcomeOf)).toEqual(["present", "present", "present"]);
  });

  const actions = (...instanceActions) => ({ status: 200, body: { instanceActions } });
  test.each([
    ["no delete", actions({ action: "create" })],
    ["a delete that was undone", actions({ action: "restore" }, { action: "delete" })],
    ["a delete that failed", actions({ action: "delete", message: "Error" })],
    ["a refusal", replay("nova.policy")],
    ["an outage", replay("nova.cell-down")],
    ["a Nova older than 2.21", replay("nova.microversion-too-new")],
    ["a web page", { status: 200, body: "<p>delete</p>" }],
  ])("is not final when the actions give %s", async (_, reply) => {
    const { client } = await connected({ intercept: answering("os-instance-actions", reply) });
    expect(await client.observeInstance(nodeOf(DELETED_ID))).toEqual({
      state: "absent",
      about: `openstack:///${DELETED_ID}`,
    });
  });

  test("comes from no recorded failure but Nova's 404 for that very ID", async () => {
    const failures = readCases("openstack-responses").filter(({ status }) => status >= 300);
    const { cloud, client } = await connected({}, { retry: { maxAttempts: 1 } });
    const absent = [];
    for (const { id, status, body } of failures) {
      cloud.intercept = answering("/servers/", { status, body });
      if ((await client.observeInstance(nodeOf(DELETED_ID))).state !== "unknown") absent.push(id);
    }
    expect(absent).toEqual(["nova.deleted", "nova.deleted-os-interface", "nova.deleted-as-admin"]);
  });

  test.each(["/identity/", "/ports"])("does not come from that 404 at %s", async (part) => {
    const body = { itemNotFound: { message: `Instance ${FOUR_NIC_ID} could not be found.` } };
    const { client } = await connected({
      intercept: answering(part, { status: 404, body }),
    });
    const { state, cause } = await client.observeInstance(FOUR_NIC);
    expect(state).toBe("unknown");
    expect(cause.kind).not.toBe("absent");
  });

  test.each([
    ["Instance could not be found", "absent"],
    [`Info cache for instance ${DELETED_ID} could not be found.`, "unknown"],
    [`Instance ${DELETED_ID} has no mapping to a cell.`, "unknown"],
    [`Volume ${DELETED_ID} could not be found.`, "unknown"],
  ])("by the words %j is %s", async (message, state) => {
    const reply = { status: 404, body: { itemNotFound: { code: 404, message } } };
    const { client } = await connected({ intercept: answering("/servers/", reply, 1) });
    expect((await client.observeInstance(nodeOf(DELETED_ID))).state).toBe(state);
  });

  test("does not come from a 404 for the server that a redirect leads to", async () => {
    const intercept = ({ path }) => {
      if (path.endsWith(FOUR_NIC_ID)) return { status: 302, headers: { location: DELETED_ID } };
      const body = { itemNotFound: { message: "Instance could not be found" } };
      return path.endsWith(DELETED_ID) ? { status: 404, body } : undefined;
    };
    const { cloud, client } = await connected({ intercept });
    expect((await client.observeInstance(FOUR_NIC)).state).toBe("unknown");
    expect(requestsTo(cloud, DELETED_ID)).toHaveLength(1);
  });

  test("does not come from a record with the status DELETED", async () => {
    const project = fleet(3);
    for (const server of project.servers.slice(0, 2)) server.status = "DELETED";
    const { client } = await connected(project);
    const nodes = [nodeOf(uuid(0)), nodeNamed("node-1"), nodeOf(uuid(2))];
    expect((await client.observeInstances(nodes)).map(outcomeOf)).toEqual([
      "being-deleted",
      "name-not-found",
      "present",
    ]);
  });

  test("needs the record of a delete if the region is only the first of several", async () => {
    const { cloud, client } = await connected({}, { lines: "region=" });
    const [{ endpoints }] = cloud.catalog;
    endpoints.push({ ...endpoints[0], region: "Two", region_id: "Two" });
    const seen = await client.observeInstances([FOUR_NIC, nodeOf(uuid(1)), nodeOf(DELETED_ID)]);
    expect(seen.map(outcomeOf)).toEqual(["present", "region-ambiguous", "absent"]);
  });
});

describe("a Node that this cloud cannot be asked about", () => {
  test.each([
    ["aws:///eu-west-1a/i-0123456789abcdef0", "foreign-provider-id"],
    [`openstack://RegionTwo/${FOUR_NIC_ID}`, "foreign-region"],
    ...[
      "",
      "..",
      "detail",
      "a?b",
      "node.1",
      "four-nic",
      "%2e%2e",
      `${FOUR_NIC_ID}.json`,
      `${FOUR_NIC_ID}\n`,
    ].map((id) => [`openstack:///${id}`, "foreign-provider-id"]),
    ["", "node-unnamed"],
  ])("with the provider ID %j is unknown, without a request", async (providerID, reason) => {
    const { cloud, client } = await connected();
    expect(outcomeOf(await client.observeInstance({ spec: { providerID } }))).toBe(reason);
    expect(cloud.requests).toEqual([]);
  });
});

describe("a Node without a provider ID", () => {
  function named(...names) {
    const project = fleet(names.length);
    project.servers.forEach((server, index) => (server.name = names[index]));
    return project;
  }

  test("is matched by its whole name, in any letter case", async () => {
    const { client } = await connected(named("nodeX1", "node.10", "Node.1", "twin", "TWIN"));
    const seen = await client.observeInstances(["node.1", "twin", "node"].map(nodeNamed));
    expect(seen.map(outcomeOf)).toEqual(["present", "name-shared", "name-not-found"]);
    expect(seen[0].value.providerId).toBe(`openstack:///${uuid(2)}`);
  });

  test("is not matched with what a Nova that ignores the filter lists", async () => {
    const { client } = await connected({
      intercept: answering("/servers/detail", replay("nova.servers-detail")),
    });
    expect(outcomeOf(await client.observeInstance(nodeNamed("other")))).toBe("name-not-found");
  });

  test("changes neither the URL nor what the filter matches, whatever its name", async () => {
    const { cloud, client } = await connected(named("decoy"));
    const name = fc.string({ unit: fc.constantFrom(..."ab.*+?()[]{}|^$\\&=#/% -"), minLength: 1 });
    await fc.assert(
      fc.asyncProperty(name, async (text) => {
        await client.observeInstance(nodeNamed(text));
        const { pathname, searchParams } = cloud.requests.at(-1).url;
        expect([pathname, ...searchParams.keys()]).toEqual([
          "/compute/v2.1/servers/detail",
          "name",
          "limit",
        ]);
        const filter = new RegExp(searchParams.get("name"));
        const near = [text, `${text}a`, `a${text}`, "z".repeat(text.length), ""];
        expect(near.filter((each) => filter.test(each))).toEqual([text]);
      }),
    );
  });
});

describe("observeNodes", () => {
  const nodeWith = (name, id) => ({ ...nodeNamed(name), ...nodeOf(id) });

  test("ties each observation to its Node, and says what it is about", async () => {
    const { client } = await connected(fleet(2));
    const nodes = [
      nodeNamed("node-1"),
      nodeWith("a", uuid(0)),
      nodeNamed("b"),
      { spec: { providerID: "hcloud://1" } },
    ];
    const entries = await client.observeNodes(nodes);
    expect(entries.map(({ node }) => nodes.indexOf(node))).toEqual([0, 1, 2, 3]);
    expect(entries.map(({ observation }) => observation)).toMatchObject([
      { value: { providerId: `openstack:///${uuid(1)}`, nodeName: "node-1" } },
      { value: { providerId: `openstack:///${uuid(0)}` } },
      { state: "unknown", about: "b" },
      { state: "unknown", about: "hcloud://1" },
    ]);
  });

  test.each([
    ["a new server", [], `openstack:///${uuid(1)}`],
    ["another Node's server", [nodeWith("other", uuid(1))], undefined],
  ])("sees whether %s has replaced a missing one of its name", async (_, others, replacedBy) => {
    const { client } = await connected(fleet(2));
    const [{ observation }] = await client.observeNodes([nodeWith("node-1", uuid(9)), ...others]);
    expect([observation.state, observation.replacedBy]).toEqual(["absent", replacedBy]);
  });

  test.each([
    ["before a silent Node's last heartbeat", "Unknown", "2026-03-01T00:00:00Z", undefined],
    ["after it", "Unknown", "2026-01-01T00:00:00Z", `openstack:///${uuid(1)}`],
    ["and now runs the Node", "True", "2026-03-01T00:00:00Z", `openstack:///${uuid(1)}`],
  ])("weighs a namesake that was created %s", async (_, status, lastHeartbeatTime, replacedBy) => {
    const { cloud, client } = await connected(fleet(2));
    cloud.servers[1].created = "2026-02-01T00:00:00Z";
    const conditions = [{ type: "Ready", status, lastHeartbeatTime }];
    const node = { ...nodeWith("node-1", uuid(9)), status: { conditions } };
    const [{ observation }] = await client.observeNodes([node]);
    expect([observation.state, observation.replacedBy]).toEqual(["absent", replacedBy]);
  });

  test("keeps an absence if the look for a server of its name fails", async () => {
    const { client } = await connected({
      intercept: answering("/servers/detail", { status: 500 }),
    });
    const [{ observation }] = await client.observeNodes([nodeWith("four-nic", DELETED_ID)]);
    expect(observation).toEqual({
      state: "absent",
      final: true,
      about: `openstack:///${DELETED_ID}`,
    });
  });

  test("takes a bare signal, as a controller passes it", async () => {
    const { client } = await connected();
    const [{ observation }] = await client.observeNodes([FOUR_NIC], AbortSignal.abort());
    expect(outcomeOf(observation)).toBe("canceled");
  });
});

describe("the instance type", () => {
  test("comes from the flavor on a Nova older than 2.47, which is asked for 2.47 once", async () => {
    const { cloud, client } = await connected({ maxMicroversion: 38 });
    await client.observeInstance(FOUR_NIC);
    expect((await client.observeInstance(FOUR_NIC)).value.instanceType).toBe("m1.small");
    expect(cloud.requests.filter(({ headers }) => headers["openstack-api-version"])).toHaveLength(
      1,
    );
  });

  test.each([93, 38])(
    "is the flavor's ID if no label can hold its name, at 2.%i",
    async (maxMicroversion) => {
      const { client } = await connected({
        ...fleet(1, { flavorName: "Extra large " }),
        maxMicroversion,
      });
      expect((await client.observeInstance(nodeOf(uuid(0)))).value.instanceType).toBe("f0");
    },
  );

  test("is left out if an older Nova has deleted the flavor", async () => {
    const { client } = await connected({ maxMicroversion: 38, flavors: [] });
    const seen = await client.observeInstance(FOUR_NIC);
    expect([seen.state, seen.value.instanceType]).toEqual(["present", undefined]);
  });

  test.each(["nova.policy", "nova.wrong-path"])(
    "is left out, with a warning, after %s",
    async (id) => {
      const intercept = answering("/flavors/", replay(id));
      const { client } = await connected({ maxMicroversion: 38, intercept });
      const seen = await client.observeInstance(FOUR_NIC);
      expect(seen.value.instanceType).toBeUndefined();
      expect(codesOf(seen)).toContain("flavor-not-supplied");
    },
  );

  test("is waited for while the flavor's fault may pass", async () => {
    const intercept = answering("/flavors/", { status: 503 });
    const { client } = await connected({ maxMicroversion: 38, intercept });
    expect(outcomeOf(await client.observeInstance(FOUR_NIC))).toBe("unavailable");
  });

  test.each([
    ["a?b/c", ["/compute/v2.1/flavors/a%3Fb%2Fc"]],
    ["..", []],
    ["detail", []],
  ])("is not looked up elsewhere for the flavor ID %j", async (id, paths) => {
    const { cloud, client } = await connected({ maxMicroversion: 38 });
    cloud.servers[0].flavor.id = id;
    await client.observeInstance(FOUR_NIC);
    const others = requestsTo(cloud, "/compute/").filter(({ path }) => !path.includes("/servers/"));
    expect(others.map(({ path }) => path)).toEqual(paths);
  });
});

describe("a trunk", () => {
  const { server } = recorded("nova.server-trunk").body;
  const ports = [
    ...recorded("neutron.ports-trunk").body.ports,
    recorded("neutron.subport").body.port,
  ];

  test("adds its subport's address", async () => {
    const { client } = await connected({ servers: [server], ports });
    expect(addressesOf(await client.observeInstance(nodeOf(server.id)))).toEqual([
      "10.10.0.129",
      "10.60.0.203",
    ]);
  });

  test("does without a subport that is gone", async () => {
    const { client } = await connected({ servers: [server], ports: ports.slice(0, 1) });
    expect(addressesOf(await client.observeInstance(nodeOf(server.id)))).toEqual(["10.10.0.129"]);
  });

  test.each(["/ports/", "/networks/"])("makes the server unknown if %s fails", async (part) => {
    const { client } = await connected({
      servers: [server],
      ports,
      intercept: answering(part, { status: 503 }),
    });
    expect(outcomeOf(await client.observeInstance(nodeOf(server.id)))).toBe("unavailable");
  });
});
