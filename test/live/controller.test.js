/** `runNodeController` with its default rules, on OpenStack, under the account of the example's rbac.yaml. */
import { beforeEach, describe, expect, test } from "vitest";
import { bootServer, byPassword, clientWith, fixtures, whileDown } from "./cloud.js";
import { installExample, listEvents, PLACE, prepareController } from "./example.js";
import {
  addNode,
  AS_MERGE_PATCH,
  core,
  nodeNames,
  objects,
  setReady,
  SHUTDOWN,
  taintsOf,
  UNINITIALIZED,
} from "./kube.js";

const { servers } = fixtures;

let account;
beforeEach(async () => {
  account = await installExample();
});

const start = (client = clientWith(), options) =>
  prepareController(account, client.observeNodes, options);

test("a new Node gets its provider ID, labels and one InternalIP, and loses its taint", async () => {
  await addNode("four-nic");
  const run = start(clientWith("[Networking]\ninternal-network-name=cluster"));
  await run.rounds(2);
  const { metadata, spec, status } = await core.readNode({ name: "four-nic" });
  expect(spec.providerID).toBe(`openstack:///${servers.four_nic.id}`);
  expect(metadata.labels).toMatchObject({
    "node.kubernetes.io/instance-type": "m1.small",
    "topology.kubernetes.io/zone": "nova",
    "topology.kubernetes.io/region": "RegionOne",
  });
  expect(status.addresses).toEqual([
    { type: "InternalIP", address: servers.four_nic.addresses.cluster[0].addr },
  ]);
  expect(await taintsOf("four-nic")).not.toContain(UNINITIALIZED);

  run.log.length = 0;
  await run.rounds(1);
  const again = await core.readNode({ name: "four-nic" });
  expect([again.metadata.resourceVersion, run.log]).toEqual([metadata.resourceVersion, []]);
});

describe("no Node is deleted, and all recovers, after", () => {
  const withCredentials = (lines, rounds) => async (run) => {
    const right = run.observe;
    run.observe = clientWith(lines).observeNodes;
    await rounds(run);
    run.observe = right;
  };

  test.each([
    [
      "a wrong password",
      withCredentials("password=wrong", (run) => run.rounds(2)),
      "instance-unknown",
    ],
    [
      "an hour with another project's credentials",
      withCredentials(byPassword(fixtures.other), (run) => run.anHour()),
      "no-instance-present",
    ],
    ["Nova's database down", (run) => whileDown("celldb", () => run.rounds(2)), "instance-unknown"],
  ])("%s", async (_, suffer, reason) => {
    for (const key of ["floating", "trunk", "shutoff"])
      await addNode(key, { server: servers[key] });
    const run = start(clientWith("", { retry: { maxAttempts: 1 } }));
    await run.rounds(1);
    await addNode("dead", { server: fixtures.deleted_server });
    await addNode("four-nic");
    const before = await nodeNames();

    await suffer(run);
    expect(await nodeNames()).toEqual(before);
    expect(run.lastAbout("trunk")).toContain(`hold (${reason})`);
    expect(await taintsOf("four-nic")).toContain(UNINITIALIZED);

    await run.rounds(2);
    expect(await nodeNames()).toEqual(before.filter((name) => name !== "dead"));
    expect(await taintsOf("four-nic")).not.toContain(UNINITIALIZED);
  });
});

test("a stopped server's Node is tainted, and a deleted server's goes in minutes, however young it is", async () => {
  const server = await bootServer("short-lived");
  await addNode("short-lived", { server, isReady: true });
  const run = start();
  await server.stop();
  await setReady("short-lived", "Unknown");
  await run.rounds(1, 0);
  expect(await taintsOf("short-lived")).toContain(SHUTDOWN);

  await server.delete();
  await run.rounds(1, 0);
  expect(await nodeNames()).toEqual(["short-lived"]);
  await run.rounds(1);
  expect([await nodeNames(), await listEvents("short-lived")]).toEqual([
    [],
    ["NodeHeld", "NodeDeleted"],
  ]);
});

test("in a cluster that spans two projects, the Node that the credentials cannot see stays, even with no state", async () => {
  await addNode("ours", { server: servers.trunk });
  await addNode("theirs", { server: fixtures.other.server });
  await addNode("kept", { server: fixtures.deleted_server });
  await core.patchNode(
    { name: "kept", body: { metadata: { labels: { "cloud-provider-core/keep": "true" } } } },
    AS_MERGE_PATCH,
  );
  const run = start();
  await run.rounds(2);
  await core.replaceNamespacedConfigMap({ ...PLACE, body: { metadata: PLACE } });
  await run.anHour();
  expect(await nodeNames()).toEqual(["kept", "ours", "theirs"]);
  expect([run.lastAbout("theirs"), run.lastAbout("kept")]).toEqual([
    expect.stringContaining("machine-never-seen"),
    expect.stringContaining("keep-label"),
  ]);
});

test("a hidden machine's Node stays while its kubelet reports False, and a silent one stays for an hour", async () => {
  for (const key of ["floating", "trunk", "shutoff"]) await addNode(key, { server: servers[key] });
  await setReady("floating", "False");
  const [ours, theirs] = [clientWith(), clientWith(byPassword(fixtures.other))];
  const run = start(ours);
  await run.rounds(1);
  // Nova answers about the hidden server as it does to a stranger.
  const hide = (name) => async (nodes, signal) => [
    ...(await ours.observeNodes(
      nodes.filter(({ metadata }) => metadata.name !== name),
      signal,
    )),
    ...(await theirs.observeNodes(
      nodes.filter(({ metadata }) => metadata.name === name),
      signal,
    )),
  ];
  run.observe = hide("floating");
  await run.anHour();
  expect(run.lastAbout("floating")).toContain("node-not-silent");

  run.observe = hide("trunk");
  await run.rounds(7, 8 * 60_000);
  expect(await nodeNames()).toContain("trunk");
  await run.rounds(2, 8 * 60_000);
  expect(await nodeNames()).toEqual(["floating", "shutoff"]);
});

test("a Node that a new server has adopted is held, and says so", async () => {
  await addNode("trunk", { server: fixtures.deleted_server, isReady: true });
  const run = start();
  await run.rounds(2);
  await setReady("trunk", "True");
  await run.rounds(1);
  await setReady("trunk", "Unknown");
  await run.rounds(2);
  expect([await nodeNames(), run.lastAbout("trunk")]).toEqual([
    ["trunk"],
    expect.stringContaining("machine-replaced"),
  ]);
});

test("the UID precondition spares a new Node that took the name meanwhile", async () => {
  await addNode("reused", { server: fixtures.deleted_server });
  const run = start();
  await run.rounds(1);
  const { observe } = run;
  run.observe = async (nodes, signal) => {
    await core.deleteNode({ name: "reused" });
    await addNode("reused", { server: servers.trunk });
    return observe(nodes, signal);
  };
  await run.rounds(1);
  expect([await nodeNames(), run.log.at(-1)]).toEqual([
    ["reused"],
    expect.stringContaining("delete nodes reused: status 409"),
  ]);
});

test("a missing right is named with its rule", async () => {
  await addNode("four-nic");
  const role = await objects.read({
    apiVersion: "rbac.authorization.k8s.io/v1",
    kind: "ClusterRole",
    metadata: { name: PLACE.name },
  });
  await objects.replace({
    ...role,
    rules: role.rules.filter(({ resources }) => resources[0] !== "nodes/status"),
  });
  const run = start();
  await run.rounds(1);
  expect(run.log).toEqual([
    expect.stringContaining('{ apiGroups: [""], resources: ["nodes/status"], verbs: ["patch"] }'),
  ]);
  expect(await taintsOf("four-nic")).toContain(UNINITIALIZED);
});
