import { describe, expect, test } from "vitest";
import {
  answering,
  connected,
  DELETED_ID,
  fleet,
  loginsTo,
  nodeNamed,
  nodeOf,
  outcomeOf,
  requestsTo,
  standIn,
  uuid,
} from "./helpers.js";
import { replay } from "./stand-in.js";

const nodesOf = ({ servers }) => servers.map(({ id }) => nodeOf(id));
const outcomesOf = (observations) => [...new Set(observations.map(outcomeOf))];

describe("5,000 live Nodes", () => {
  const trunked = { nics: 4, subports: 2, flavorCount: 200 };
  test.each([
    ["one NIC each", {}, {}, 12],
    ["four NICs, two subports and 200 flavors", trunked, {}, 48],
    ["the same on a Nova older than 2.47", trunked, { maxMicroversion: 38 }, 50],
    [
      "the same with flavor names that no label can hold",
      { ...trunked, flavorName: "Size " },
      {},
      53,
    ],
  ])("with %s take few requests", async (_, shape, settings, requests) => {
    const { cloud, client } = await connected({ ...fleet(5000, shape), ...settings });
    const seen = await client.observeInstances(nodesOf(cloud));
    expect(seen.map(({ value }) => value.providerId)).toEqual(
      cloud.servers.map(({ id }) => `openstack:///${id}`),
    );
    const addressCount = (shape.nics ?? 1) + (shape.subports ?? 0);
    expect(
      seen.filter(({ value }) => value.addresses.length !== addressCount || !value.instanceType),
    ).toEqual([]);
    expect(cloud.requests.length).toBe(requests);
  });

  test("without provider IDs take few requests too", async () => {
    const { cloud, client } = await connected(fleet(5000));
    const seen = await client.observeInstances(cloud.servers.map(({ name }) => nodeNamed(name)));
    expect(outcomesOf(seen)).toEqual(["present"]);
    expect(cloud.requests.length).toBe(13);
  });

  test.each([
    ["Nova", "/compute/"],
    ["Neutron", "/network/"],
  ])("do not each ask a %s that is down", async (_, part) => {
    const { cloud, client } = await connected({
      ...fleet(5000),
      intercept: answering(part, { status: 503 }),
    });
    expect(outcomesOf(await client.observeInstances(nodesOf(cloud)))).toEqual(["unavailable"]);
    expect(cloud.requests.length).toBeLessThan(100);
  });

  test("share one failed login", async () => {
    const { cloud, client } = await connected({ ...fleet(5000), password: "changed" });
    expect(outcomesOf(await client.observeInstances(nodesOf(cloud)))).toEqual(["unauthenticated"]);
    expect(loginsTo(cloud)).toBe(1);
  });
});

describe("in a project of many servers", () => {
  test("one Node lists nothing", async () => {
    const { cloud, client } = await connected(fleet(2000));
    await client.observeInstances(nodesOf(cloud).slice(-1));
    expect(cloud.requests).toHaveLength(3);
    expect(requestsTo(cloud, "/detail")).toEqual([]);
  });

  test("two Nodes that a short page shows are not asked about singly", async () => {
    const { cloud, client } = await connected(fleet(2000));
    await client.observeInstances(nodesOf(cloud).slice(0, 2));
    expect(requestsTo(cloud, "/servers/").map(({ url }) => url.search)).toEqual(["?limit=200"]);
  });

  test("ten Nodes give up on a list after its first page", async () => {
    const { cloud, client } = await connected(fleet(20_000));
    expect(outcomesOf(await client.observeInstances(nodesOf(cloud).slice(-10)))).toEqual([
      "present",
    ]);
    expect(cloud.requests).toHaveLength(1 + 2 * (1 + 10));
  });
});

describe("a list", () => {
  test("gives what single requests give, in the order of the Nodes", async () => {
    const { cloud, client } = await connected({
      ...fleet(12, { nics: 3, subports: 1 }),
      maxLimit: 5,
    });
    const live = nodesOf(cloud).reverse();
    const nodes = [nodeOf(DELETED_ID), ...live, {}, live[0], nodeNamed("node-3"), nodeOf(uuid(99))];
    const together = await client.observeInstances(nodes);
    const askedSingly = requestsTo(cloud, "/servers/").map(({ path }) => path.split("/")[4]);
    expect(new Set(askedSingly)).toEqual(new Set(["detail", DELETED_ID, uuid(99)]));
    expect(together).toEqual(await Promise.all(nodes.map((node) => client.observeInstance(node))));
  });

  test("of no Nodes takes no request", async () => {
    const { cloud, client } = await connected();
    expect([await client.observeInstances([]), cloud.requests]).toEqual([[], []]);
  });

  test("that is empty because a cell is down proves nothing", async () => {
    const intercept = ({ path }) => {
      if (path.endsWith("/servers/detail")) return replay("nova.cell-down-list-all");
      return path.includes("/servers/") ? replay("nova.cell-down") : undefined;
    };
    const { cloud, client } = await connected({ ...fleet(10), intercept });
    expect(outcomesOf(await client.observeInstances(nodesOf(cloud)))).toEqual(["server-error"]);
  });

  test("that misses servers is followed by at most eight requests at a time", async () => {
    let [open, most] = [0, 0];
    const intercept = async () => {
      most = Math.max(most, ++open);
      await new Promise((resolve) => setTimeout(resolve, 5));
      open--;
    };
    const { client } = await connected({ intercept });
    expect(outcomesOf(await client.observeInstances(nodesOf(fleet(60))))).toEqual(["absent"]);
    expect(most).toBeLessThanOrEqual(8);
  });

  test("of ports that breaks off is not taken for the whole", async () => {
    const intercept = ({ path, url }) =>
      path.endsWith("/ports") && url.searchParams.has("marker") ? { status: 500 } : undefined;
    const project = fleet(8, { nics: 2 });
    for (const server of project.servers) server.addresses = {};
    const { cloud, client } = await connected({ ...project, maxLimit: 3, intercept });
    const seen = await client.observeInstances(nodesOf(cloud));
    expect(seen.map(({ value }) => value.addresses.length)).toEqual(Array(8).fill(2));
  });

  test("goes on at the catalog's origin when its next link names another", async () => {
    const elsewhere = await standIn();
    const { cloud, client } = await connected({
      ...fleet(10),
      maxLimit: 3,
      linkOrigin: elsewhere.origin,
    });
    expect(outcomesOf(await client.observeInstances(nodesOf(cloud)))).toEqual(["present"]);
    expect(requestsTo(cloud, "/servers/").map(({ path }) => path.split("/")[4])).toEqual(
      Array(4).fill("detail"),
    );
    expect(elsewhere.requests).toEqual([]);
  });

  test("goes on by its next link's query, whatever that holds, but keeps its filter", async () => {
    const { cloud, client } = await connected(fleet(2));
    cloud.intercept = ({ path, url }) => {
      if (!path.endsWith("/detail") || url.searchParams.has("cursor")) return undefined;
      const servers_links = [{ rel: "next", href: "/servers?cursor=a%2Bb&name=other" }];
      return { status: 200, body: { servers: [cloud.servers[0]], servers_links } };
    };
    expect(outcomeOf(await client.observeInstance(nodeNamed("node-1")))).toBe("present");
    expect(Object.fromEntries(requestsTo(cloud, "/detail")[1].url.searchParams)).toEqual({
      cursor: "a+b",
      name: "^node-1$",
      limit: "1000",
    });
  });

  test.each([
    ["repeat", () => "same", 2],
    ["never end", (page) => `page-${page}`, 500],
  ])("is given up when its pages %s", async (_, markerOf, pages) => {
    const { cloud, client } = await connected();
    cloud.intercept = ({ path }) => {
      const servers_links = [{ rel: "next", href: `?marker=${markerOf(cloud.requests.length)}` }];
      const body = { servers: [{ id: uuid(1), name: "a" }], servers_links };
      return path.endsWith("/detail") ? { status: 200, body } : undefined;
    };
    expect(outcomeOf(await client.observeInstance(nodeNamed("a")))).toBe("endless-listing");
    expect(requestsTo(cloud, "/detail")).toHaveLength(pages);
  });
});
