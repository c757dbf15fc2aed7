import { randomUUID } from "node:crypto";
import { Agent } from "undici";
import { describe, expect, test } from "vitest";
import { nodeNamed, nodeOf, outcomeOf, owned } from "../client/helpers.js";
import {
  bootServer,
  byCredential,
  byPassword,
  byToken,
  byTrust,
  call,
  clientWith,
  create,
  fixtures,
  tokenOf,
  whileDown,
} from "./cloud.js";

const { servers } = fixtures;
const FOUR_NIC = nodeOf(servers.four_nic.id);
const ALL = Object.values(servers).map(({ id }) => nodeOf(id));

const observe = async (client, node = FOUR_NIC) => outcomeOf(await client.observeInstance(node));
const addressesOf = ({ value }) => value.addresses.map(({ type, address }) => `${type} ${address}`);

/** A dispatcher that notes each request, after `edit` has had its way with it. */
function watched(edit = (request) => request) {
  const requests = [];
  const dispatcher = owned(new Agent()).compose((dispatch) => (request, handler) => {
    requests.push(edit(request));
    return dispatch(requests.at(-1), handler);
  });
  return { dispatcher, requests };
}

describe("a login", () => {
  test.each([
    ["password", () => ""],
    ["application credential", () => byCredential(fixtures.application_credential)],
    ["trust", () => byTrust(fixtures.trust)],
    ["token", async () => byToken(await tokenOf(fixtures))],
    ["password, after discovery", () => `auth-url=${new URL(fixtures.auth_url).origin}`],
    ["password, for the internal endpoints", () => "os-endpoint-type=internal"],
  ])("by %s works", async (_, lines) => {
    expect(await observe(clientWith(await lines()))).toBe("present");
  });

  test("with an unknown application credential gets a 404 that is not absence", async () => {
    const client = clientWith(byCredential({ id: "0".repeat(32), secret: "unknown" }));
    expect((await client.observeInstance(FOUR_NIC)).cause).toMatchObject({
      kind: "auth",
      status: 404,
    });
  });

  test("is repeated once when its token has been revoked", async () => {
    const { dispatcher, requests } = watched();
    const client = clientWith("", { dispatcher });
    await observe(client);
    const token = requests.at(-1).headers["x-auth-token"];
    const headers = { "x-auth-token": token, "x-subject-token": token };
    await fetch(`${fixtures.auth_url}/auth/tokens`, { method: "DELETE", headers });
    expect((await client.observeInstances(ALL)).map(outcomeOf)).toEqual(ALL.map(() => "present"));
    expect(requests.filter(({ method }) => method !== "GET")).toHaveLength(2);
  });
});

describe("a server", () => {
  test("with four NICs has its addresses in the order of its NICs on request", async () => {
    const seen = await clientWith("", { addressPolicy: { order: "interface" } }).observeInstance(
      FOUR_NIC,
    );
    expect(seen.value).toEqual({
      providerId: FOUR_NIC.spec.providerID,
      name: "four-nic",
      shutdown: false,
      instanceType: "m1.small",
      zone: "nova",
      region: "RegionOne",
      addresses: Object.values(servers.four_nic.addresses).map(([{ addr }]) => ({
        type: "InternalIP",
        address: addr,
      })),
    });
  });

  test("has its floating IP, its trunk's subport, and its address though stopped", async () => {
    const nodes = [servers.floating, servers.trunk, servers.shutoff].map(({ id }) => nodeOf(id));
    const [floating, trunk, shutoff] = await clientWith().observeInstances(nodes);
    expect(addressesOf(floating)).toContain(
      `ExternalIP ${fixtures.floating_ip.floating_ip_address}`,
    );
    expect(addressesOf(trunk)).toContain(
      `InternalIP ${fixtures.trunk.subport.fixed_ips[0].ip_address}`,
    );
    expect([shutoff.value.shutdown, addressesOf(shutoff).length]).toEqual([true, 1]);
  });

  test("is found by its name, and by no other", async () => {
    const names = [
      "four-nic",
      "four.nic",
      "four",
      "four-nic|x",
      "(",
      "a\\",
      "twin",
      "deleted",
      "other-server",
    ];
    const client = clientWith();
    const singly = await Promise.all(names.map((name) => client.observeInstance(nodeNamed(name))));
    const missing = (count) => Array(count).fill("name-not-found");
    expect(singly.map(outcomeOf)).toEqual(["present", ...missing(5), "name-shared", ...missing(2)]);
    expect(await client.observeInstances(names.map(nodeNamed))).toEqual(singly);
  });

  test("that has taken a missing one's name is seen, and an entry is tied to its Node", async () => {
    const nodes = [{ ...nodeNamed("four-nic"), ...nodeOf(randomUUID()) }, nodeNamed("four-nic")];
    expect(await clientWith().observeNodes(nodes)).toMatchObject([
      { node: nodes[0], observation: { state: "absent", replacedBy: FOUR_NIC.spec.providerID } },
      { node: nodes[1], observation: { value: { providerId: FOUR_NIC.spec.providerID } } },
    ]);
  });

  test("keeps its type when its flavor is deleted, or has a name that no label can hold", async () => {
    const bootWithFlavor = async (name) => {
      const flavor = await create(
        "nova",
        "/flavors",
        "flavor",
        { name, vcpus: 1, ram: 64, disk: 1 },
        fixtures.admin,
      );
      const { id } = await bootServer("odd-flavor", flavor);
      await call("nova", "DELETE", `/flavors/${flavor.id}`, undefined, fixtures.admin);
      return { flavor, type: (await clientWith().observeInstance(nodeOf(id))).value.instanceType };
    };
    const [plain, spaced] = [
      await bootWithFlavor(randomUUID()),
      await bootWithFlavor(`a ${randomUUID()}`),
    ];
    expect([plain.type, spaced.type]).toEqual([plain.flavor.name, spaced.flavor.id]);
  });
});

describe("absence", () => {
  test("is final for a deleted server, but not for another project's or an invented one", async () => {
    const ids = [fixtures.deleted_server.id, fixtures.other.server.id, randomUUID()];
    expect(await clientWith().observeInstances(ids.map(nodeOf))).toEqual([
      { state: "absent", final: true, about: `openstack:///${ids[0]}` },
      { state: "absent", about: `openstack:///${ids[1]}` },
      { state: "absent", about: `openstack:///${ids[2]}` },
    ]);
  });

  test("is never final with another project's credentials", async () => {
    const nodes = [...ALL, nodeOf(fixtures.deleted_server.id)];
    const seen = await clientWith(byPassword(fixtures.other)).observeInstances(nodes);
    expect(seen).toEqual(nodes.map(({ spec }) => ({ state: "absent", about: spec.providerID })));
  });

  test.each(["celldb", "neutron", "keystone"])(
    "is not reported while %s is down",
    async (service) => {
      const client = clientWith("", { retry: { maxAttempts: 1 } });
      await observe(client);
      const seen = await whileDown(service, () => client.observeInstances(ALL));
      expect(seen.map(({ cause }) => cause?.kind)).toEqual(ALL.map(() => "retryable"));
      expect(await observe(client)).toBe("present");
    },
  );
});

describe("lists", () => {
  const singly = () => {
    const client = clientWith();
    return Promise.all(ALL.map((node) => client.observeInstance(node)));
  };

  test("in pages of two give what single requests give", async () => {
    const { dispatcher, requests } = watched((it) => ({
      ...it,
      path: it.path.replace(/limit=\d+/, "limit=2"),
    }));
    expect(await clientWith("", { dispatcher }).observeInstances(ALL)).toEqual(await singly());
    const paths = requests.map(({ path }) => path);
    expect(paths.filter((path) => /servers\/(?!detail)|device_id/.test(path))).toEqual([]);
    expect(paths.filter((path) => path.includes("marker=")).length).toBeGreaterThan(4);
  });

  test("give the same when Nova refuses the microversion", async () => {
    const { dispatcher, requests } = watched((request) => {
      const isVersioned = request.headers["openstack-api-version"];
      const tooNew = { ...request.headers, "openstack-api-version": "compute 2.999" };
      return isVersioned ? { ...request, headers: tooNew } : request;
    });
    expect(await clientWith("", { dispatcher }).observeInstances(ALL)).toEqual(await singly());
    expect(requests.filter(({ path }) => path.includes("/flavors/"))).toHaveLength(1);
  });
});
