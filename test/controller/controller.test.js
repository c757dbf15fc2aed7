import { once } from "node:events";
import fs from "node:fs/promises";
import { inspect } from "node:util";
import { KubeConfig } from "@kubernetes/client-node";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { runNodeController } from "../../src/controller/index.js";
import {
  ABSENT,
  FINAL,
  nodeNamed,
  SEEN,
  SHUTDOWN,
  UNINITIALIZED,
  UNKNOWN,
} from "../reconcile/nodes.js";
import { ApiServer } from "./api-server.js";

const NAME = "cloud-provider-core";
const TOKEN = "made-up-token";
const ADDRESSES = [{ type: "InternalIP", address: "10.0.0.5" }];
const NEVER = () => new Promise(() => {});
const until = (check) => vi.waitUntil(check, { timeout: 20_000, interval: 5 });

let api;
let cloud;
let running;

beforeEach(async () => {
  api = await new ApiServer().start();
  cloud = {};
  running = [];
  addNode("alive", { ready: "True" });
});

afterEach(async () => {
  api.intercept = () => undefined;
  await Promise.all(running.map((each) => each.stop()));
  api.close();
  vi.restoreAllMocks();
});

const present = (name, value) => ({
  state: "present",
  value: { providerId: `openstack:///${name}`, shutdown: false, addresses: ADDRESSES, ...value },
});

function addNode(name, options, observation = present(name)) {
  cloud[name] = observation;
  api.put(
    "nodes",
    nodeNamed(name, {
      creationTimestamp: "2020-01-01T00:00:00Z",
      addresses: ADDRESSES,
      ...options,
    }),
  );
}

const addNewNode = (name) =>
  addNode(name, { providerID: "", taints: [UNINITIALIZED], addresses: [] });
const askCloud = async (nodes) =>
  nodes.map((node) => ({ node, observation: cloud[node.metadata.name] })).reverse();
const listWrites = () =>
  api.requests.filter(
    ({ verb, kind }) => kind !== "leases" && !["get", "list", "watch"].includes(verb),
  );
const listEvents = () =>
  [...api.objects.events.values()].map(
    ({ involvedObject, reason }) => `${involvedObject.name} ${reason}`,
  );
const isInitialised = (name) => Boolean(api.get("nodes", name).spec.providerID);

function connect() {
  const kubeConfig = new KubeConfig();
  kubeConfig.loadFromClusterAndUser(
    { name: "test", server: api.url, skipTLSVerify: true },
    { name: "test", token: TOKEN },
  );
  return kubeConfig;
}

function start(options) {
  const stopping = new AbortController();
  const events = [];
  // These rounds are quicker than any that is meant, which earns a warning.
  const onEvent = (event) => event.code === "time-in-seconds" || events.push(event);
  const defaults = {
    observe: askCloud,
    namespace: "kube-system",
    intervalMs: 10,
    policy: { absentForMs: 0 },
    onEvent,
  };
  const done = runNodeController({
    kubeConfig: connect(),
    signal: stopping.signal,
    ...defaults,
    ...options,
  });
  const replica = {
    events,
    said: (type) => events.filter((event) => event.type === type).map(({ message }) => message),
    async rounds(count) {
      const target = replica.said("round").length + count;
      await until(() => replica.said("round").length >= target);
    },
    stop: () => (stopping.abort(), done),
  };
  running.push(replica);
  return replica;
}

describe("a round", () => {
  test("initialises, addresses first, then records the sighting and falls quiet", async () => {
    addNewNode("new");
    const replica = start();
    await replica.rounds(5);
    const patches = listWrites().filter(({ name }) => name === "new");
    expect(patches.map(({ resource }) => resource)).toEqual(["nodes/status", "nodes", "nodes"]);
    expect(patches[0].headers).toMatchObject({
      authorization: `Bearer ${TOKEN}`,
      "content-type": "application/merge-patch+json",
    });
    expect(api.get("nodes", "new")).toMatchObject({
      metadata: { annotations: { [SEEN]: expect.stringContaining("openstack:///new") } },
      spec: { providerID: "openstack:///new", taints: [] },
      status: { addresses: ADDRESSES },
    });
    expect(replica.events.filter(({ type }) => type !== "round")).toMatchObject([
      { type: "leading" },
      { name: "new", action: "initialize" },
    ]);
  });

  test("taints a stopped machine's Node, and deletes it once the machine is gone, after saving the state", async () => {
    addNode("old", {}, present("old", { shutdown: true }));
    start();
    await until(() => api.get("nodes", "old").spec.taints);
    expect(api.get("nodes", "old").spec.taints).toEqual([SHUTDOWN]);
    cloud.old = ABSENT;
    await until(() => listEvents().includes("old NodeDeleted"));
    const writes = listWrites();
    const index = writes.findIndex(({ verb }) => verb === "delete");
    expect(writes[index].body.preconditions).toEqual({
      uid: "uid-old",
      resourceVersion: expect.any(String),
    });
    expect(JSON.parse(writes[index - 1].body.data.state).deletions).toMatchObject([
      { uid: "uid-old" },
    ]);
  });

  test("reports a hold, and a look-up that proved nothing, once", async () => {
    addNode("foreign", {}, ABSENT);
    addNode("doubtful", { ready: "True" }, UNKNOWN);
    const replica = start();
    await replica.rounds(4);
    expect(listEvents()).toEqual(["foreign NodeHeld"]);
    expect(replica.said("node")).toEqual([
      expect.stringMatching(/^foreign: hold \(machine-never-seen\)/),
    ]);
    expect(replica.said("warning")).toEqual([expect.stringMatching(/doubtful.*forbidden/)]);
    expect(replica.events.at(-1)).toMatchObject({ type: "round", nodes: 3, held: 1 });
  });

  test("reads every page, and changes no Node that has no entry, a malformed one or another's machine", async () => {
    api.pageSize = 2;
    for (const name of ["left-out", "malformed", "mixed-up", "last"]) addNewNode(name);
    Object.assign(cloud, { malformed: { state: "present" }, "mixed-up": present("alive") });
    const replica = start({
      observe: (nodes) => askCloud(nodes.filter(({ metadata }) => metadata.name !== "left-out")),
    });
    await replica.rounds(2);
    expect(["left-out", "malformed", "mixed-up", "last"].map(isInitialised)).toEqual([
      false,
      false,
      false,
      true,
    ]);
    expect(replica.said("error")).toEqual([]);
  });

  test("takes the safest of a Node's entries, in either order", async () => {
    const otherCloud = { state: "unknown", cause: { reason: "other-cloud" } };
    const second = { shown: present("shown"), doubtful: UNKNOWN, dead: otherCloud };
    for (const name of Object.keys(second)) addNode(name, { group: "g" }, FINAL);
    for (const order of ["toReversed", "slice"]) {
      const observe = async (nodes) =>
        [
          ...(await askCloud(nodes)),
          ...nodes.map((node) => ({ node, observation: second[node.metadata.name] })),
        ][order]();
      const replica = start({ observe, policy: { absentForMs: 0, finalSkipsCap: true } });
      await replica.rounds(2);
      await replica.stop();
      expect([...api.objects.nodes.keys()]).toEqual(["alive", "shown", "doubtful"]);
    }
  });

  test.each(["reverse", "slice"])(
    "joins two projects' answers, whichever comes first (%s)",
    async (order) => {
      addNewNode("new");
      addNode("replicated");
      addNode("dead", {}, ABSENT);
      const second = {
        alive: { ...ABSENT, replacedBy: "openstack:///twin" },
        new: present("twin-of-new"),
        replicated: present("replicated", { shutdown: true }),
        dead: FINAL,
      };
      const observe = async (nodes) =>
        [
          ...(await askCloud(nodes)),
          ...nodes.map((node) => ({ node, observation: second[node.metadata.name] })),
        ][order]();
      await start({ observe, policy: { absentForMs: 0 } }).rounds(2);
      expect([...api.objects.nodes.keys()]).toEqual(["alive", "new", "replicated"]);
      expect(isInitialised("new")).toBe(false);
      expect(api.get("nodes", "replicated").spec.taints).toBeUndefined();
      expect(JSON.parse(api.get("nodes", "alive").metadata.annotations[SEEN]).hasNamesake).toBe(
        true,
      );
    },
  );

  test("spares a Node that wakes just before its deletion", async () => {
    addNode("late", {}, FINAL);
    api.intercept = ({ verb }) =>
      void (
        verb === "delete" &&
        api.change("nodes", "late", { status: nodeNamed("late", { ready: "True" }).status })
      );
    const replica = start();
    await replica.rounds(2);
    expect([api.objects.nodes.has("late"), replica.said("error")]).toEqual([
      true,
      [expect.stringContaining("409")],
    ]);
  });

  test("is brought forward by a new Node, also after the watch broke, and by the end of a hold", async () => {
    const replica = start({ intervalMs: 3_600_000, policy: { absentForMs: 1000 } });
    await until(() => api.watchers === 1 && replica.said("round").length > 0);
    api.dropConnections();
    await until(
      () => api.requests.filter(({ verb }) => verb === "watch").length === 2 && api.watchers === 1,
    );
    expect(replica.said("round")).toHaveLength(1);
    addNode("dead", {}, FINAL);
    await until(() => !api.get("nodes", "dead"));
  });
});

describe("the state", () => {
  test("carries a count from one replica to the next, and keeps the ConfigMap's other keys", async () => {
    api.put("configmaps", {
      metadata: { name: NAME },
      data: { note: "kept", state: '{"version":' },
    });
    addNode("dead", {}, FINAL);
    const first = start({ policy: {} });
    await first.rounds(1);
    await first.stop();
    expect(first.events).toContainEqual(
      expect.objectContaining({ type: "warning", code: "state-ignored" }),
    );
    const readAbsences = () => JSON.parse(api.get("configmaps", NAME).data.state).absences;
    const before = readAbsences();
    await start({ policy: {} }).rounds(1);
    expect([readAbsences(), api.get("configmaps", NAME).data.note]).toEqual([before, "kept"]);
  });

  test("is left as it was by a look-up that failed as a whole", async () => {
    addNode("dead", {}, ABSENT);
    const replica = start({ policy: {} });
    await replica.rounds(1);
    Object.assign(cloud, { alive: UNKNOWN, dead: UNKNOWN });
    await replica.rounds(1);
    const before = api.get("configmaps", NAME);
    await replica.rounds(2);
    expect(api.get("configmaps", NAME)).toBe(before);
    expect(JSON.parse(before.data.state).absences[0][3]).toEqual(expect.any(Number));
  });

  test.each(["get", "create"])(
    "that cannot be had or saved (%s) stops deletions, and nothing else",
    async (failing) => {
      addNode("dead", {}, FINAL);
      addNewNode("new");
      api.intercept = ({ verb, kind }) =>
        kind === "configmaps" && verb === failing ? [500, {}] : undefined;
      await start().rounds(3);
      expect([api.objects.nodes.has("dead"), isInitialised("new")]).toEqual([true, true]);
    },
  );
});

describe("a failure costs a round, and not the loop", () => {
  test.each([
    ["rejects", () => Promise.reject(new Error("password=hunter2")), /unrecognized Error/],
    ["throws", (nodes) => nodes.hunter2(), /TypeError/],
    [
      "is refused",
      () => Promise.reject(Object.assign(new Error("hunter2"), { statusCode: 401 })),
      /unauth/,
    ],
    ["hangs", NEVER, /no answer in time/],
    ["gives no list", async () => undefined, /list of entries/],
  ])("observe %s", async (_, failing, message) => {
    addNewNode("new");
    const observe = vi.fn(askCloud).mockImplementationOnce(failing);
    const replica = start({ observe, observeTimeoutMs: 50 });
    await until(() => isInitialised("new"));
    expect(replica.events.filter(({ type }) => type === "error")).toMatchObject([
      { source: "observe", message: expect.stringMatching(message) },
    ]);
    expect(inspect(replica.events)).not.toContain("hunter2");
  });

  test.each([
    [503, { message: "etcd is down" }],
    [200, { status: "a proxy's answer" }],
    [200, undefined],
  ])("the list of Nodes is answered with %i %j", async (...answer) => {
    addNewNode("new");
    const answers = [answer];
    api.intercept = ({ verb }) => (verb === "list" ? answers.pop() : undefined);
    const replica = start();
    await until(() => isInitialised("new"));
    expect(replica.said("error")).toEqual([expect.stringMatching(/^Could not list nodes/)]);
  });

  test("the watch sends a line that is no JSON, and stays open", async () => {
    const replica = start();
    await until(() => api.watchers > 0);
    api.tellWatchers("<html>");
    await until(() => api.watchers === 0);
    await replica.rounds(2);
    expect(replica.said("error")).toEqual([expect.stringMatching(/^Could not watch nodes/)]);
  });

  test("the kubeconfig's exec plugin fails", async () => {
    const kubeConfig = connect();
    kubeConfig.users = [
      { name: "test", exec: { command: "sh", args: ["-c", `echo ${TOKEN} >&2; exit 1`] } },
    ];
    const replica = start({ kubeConfig });
    const message = await until(() => replica.said("error")[0]);
    expect(message).toMatch(/kubeconfig.*exec plugin/);
    expect(message).not.toContain(TOKEN);
  });

  test.each([() => JSON.parse("{"), () => Promise.reject(new Error("no disk"))])(
    "onEvent fails %#",
    async (onEvent) => {
      addNewNode("new");
      start({ onEvent });
      await until(() => api.get("nodes", "new").metadata.annotations);
      expect(isInitialised("new")).toBe(true);
    },
  );

  test.each([
    [
      "get",
      "leases",
      'a Role in the namespace kube-system with this rule: { apiGroups: ["coordination.k8s.io"]',
    ],
    ["list", "nodes", "a ClusterRole"],
    ["watch", "nodes", "a ClusterRole"],
    ["patch", "nodes/status", "a ClusterRole"],
    ["delete", "nodes", "a ClusterRole"],
    ["create", "configmaps", "a Role in the namespace kube-system"],
    ["create", "events", "a Role in the namespace default"],
  ])("the missing right to %s %s is named with its rule", async (verb, resource, role) => {
    addNewNode("new");
    addNode("dead", {}, FINAL);
    api.intercept = (request) =>
      request.verb === verb && request.resource === resource
        ? [403, { message: "forbidden" }]
        : undefined;
    const replica = start();
    const message = await until(() => replica.said("error")[0]);
    expect(message).toContain(role);
    expect(message).toContain(`resources: ["${resource}"], verbs: ["${verb}"] }`);
  });

  test("a refusal by an admission policy is passed on, and not blamed on RBAC", async () => {
    addNode("dead", {}, FINAL);
    api.intercept = ({ verb }) =>
      verb === "delete"
        ? [403, { message: "ValidatingAdmissionPolicy 'x' denied request" }]
        : undefined;
    const replica = start();
    expect(await until(() => replica.said("error")[0])).toBe(
      "Could not delete nodes dead: status 403. ValidatingAdmissionPolicy 'x' denied request",
    );
  });
});

describe("leader election", () => {
  const QUICK = { leaseDurationMs: 1000 };

  test("lets one replica work, and hands over when it stops", async () => {
    const replicas = [start(QUICK), start(QUICK)];
    const follower = await until(() => replicas.find((each) => each.said("following").length > 0));
    const leader = replicas.find((each) => each !== follower);
    await leader.rounds(3);
    expect(follower.events).toHaveLength(1);
    await leader.stop();
    expect(api.requests.some(({ body }) => body?.spec?.holderIdentity === "")).toBe(true);
    await follower.rounds(1);
    expect(api.get("leases", NAME).spec.leaseTransitions).toBe(1);
  });

  test("takes over a Lease that is no longer renewed, whatever its holder's clock said", async () => {
    api.put("leases", {
      metadata: { name: NAME },
      spec: {
        holderIdentity: "dead",
        leaseDurationSeconds: 1,
        renewTime: "2999-01-01T00:00:00.000000Z",
      },
    });
    const replica = start(QUICK);
    await replica.rounds(1);
    expect(replica.events.slice(0, 2)).toMatchObject([{ type: "following" }, { type: "leading" }]);
  });

  test.each([
    ["during the look-up", 0],
    ["after saving the state", 1],
  ])("a replica that loses the Lease %s writes no more", async (_, writes) => {
    addNode("dead", {}, FINAL);
    const steal = () =>
      void api.change("leases", NAME, {
        spec: { holderIdentity: "another", leaseDurationSeconds: 3600 },
      });
    api.intercept = ({ verb, kind }) =>
      verb === "create" && kind === "configmaps" ? steal() : undefined;
    const replica = start({ observe: (nodes) => (writes === 0 && steal(), askCloud(nodes)) });
    await until(() => replica.said("following").length > 0);
    await replica.stop();
    expect([listWrites().length, api.get("leases", NAME).spec.holderIdentity]).toEqual([
      writes,
      "another",
    ]);
  });

  test("a leader that cannot renew steps down, and leads again once the API server answers", async () => {
    const replica = start(QUICK);
    await replica.rounds(1);
    api.intercept = NEVER;
    await until(() => replica.said("following").length > 0);
    expect(replica.said("error")).toContainEqual(expect.stringContaining("no answer in time"));
    api.intercept = () => undefined;
    await replica.rounds(1);
    expect(replica.said("leading")).toHaveLength(2);
  });
});

test("a dry run reaches each change, says it once, and writes nothing", async () => {
  addNewNode("new");
  addNode("old");
  const replica = start({ dryRun: true });
  await replica.rounds(1);
  cloud.old = ABSENT;
  await replica.rounds(3);
  expect(replica.said("node")).toEqual([
    expect.stringMatching(/^new: would initialize/),
    expect.stringMatching(/^old: would delete/),
  ]);
  expect(new Set(api.requests.map(({ verb }) => verb))).toEqual(new Set(["list", "watch"]));
});

test("a stop aborts the look-up, ends the watch, and reports no failure", async () => {
  let seen;
  const replica = start({
    observe: (nodes, signal) => (
      (seen = signal),
      once(signal, "abort").then(() => askCloud(nodes))
    ),
  });
  await until(() => seen && api.watchers === 1);
  await replica.stop();
  await until(() => api.watchers === 0);
  expect([seen.aborted, listWrites(), replica.said("error")]).toEqual([true, [], []]);
});

describe("options", () => {
  test.each([
    [{ kubeConfig: new KubeConfig() }, "kubeConfig must be"],
    [{ kubeConfig: undefined }, "kubeConfig must be"],
    [{ observe: undefined }, "observe must be"],
    [{ signal: undefined }, "signal must be"],
    [{ name: "../secrets" }, "name must be"],
    [{ dryRun: "false" }, "dryRun must be"],
    [{ intervalMs: Infinity }, "intervalMs must be"],
    [{ policy: { capFraction: 20 } }, "capFraction must be"],
  ])("%# is refused before any request", async (options, message) => {
    const given = {
      kubeConfig: connect(),
      observe: askCloud,
      signal: AbortSignal.abort(),
      namespace: "a",
      ...options,
    };
    await expect(runNodeController(given)).rejects.toThrow(message);
    expect(api.requests).toEqual([]);
  });

  test("a misspelt one earns a warning, which is printed by default", async () => {
    const printed = vi.spyOn(console, "error").mockReturnValue();
    await start({ onEvent: undefined, intervalMs: 1000, namspace: "x" }).stop();
    expect(printed.mock.calls).toEqual([[expect.stringContaining("Did you mean namespace?")]]);
  });

  test("a misspelt dryRun is refused, since going on would write", async () => {
    const given = {
      kubeConfig: connect(),
      observe: askCloud,
      signal: AbortSignal.abort(),
      namespace: "a",
      dryrun: true,
    };
    await expect(runNodeController(given)).rejects.toThrow("Did you mean dryRun?");
  });

  test.each([
    [async () => "own\n", "own"],
    [() => Promise.reject(new Error("ENOENT")), "kube-system"],
  ])("the namespace is the Pod's, or else kube-system %#", async (readFile, expected) => {
    vi.spyOn(fs, "readFile").mockImplementation(readFile);
    await start({ namespace: undefined }).rounds(1);
    expect(api.requests[0]).toMatchObject({ kind: "leases", namespace: expected });
  });
});
