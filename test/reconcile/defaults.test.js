/** What `planNodeLifecycle` deletes with no option set. */
import { describe, expect, test } from "vitest";
import { planNodeLifecycle } from "../../src/reconcile/index.js";
import {
  ABSENT,
  azureId,
  FINAL,
  MINUTE,
  PRESENT,
  SEEN,
  START,
  STOPPED,
  UNINITIALIZED,
  UNKNOWN,
} from "./nodes.js";
import { entries, entry, Rounds, verdictOf, WITNESS } from "./rounds.js";

const NEVER = { group: null };
const NEVER_SEEN = "hold machine-never-seen";
const beatAt = (minute) => new Date(START + (minute - (minute % 5)) * MINUTE);
const tainted = (key) => ({ taints: [{ key, effect: "NoSchedule" }] });
const present = (value) => ({ state: "present", value });
const outcome = (list, policy) => new Rounds(policy).runUntilDeleted(list);

describe("the minute at which a Node goes, or why it stays", () => {
  test.each([
    ["plain", ABSENT, {}, 60],
    ["plain, with no Ready condition at all", ABSENT, { ready: null }, 60],
    ["plain, and never seen", ABSENT, NEVER, NEVER_SEEN],
    ["plain, and never initialised", ABSENT, { ...NEVER, taints: [UNINITIALIZED] }, 60],
    [
      "plain, and seen beside other machines",
      ABSENT,
      { group: "other" },
      "hold no-instance-present",
    ],
    ["plain, with Ready=False", ABSENT, { ready: "False" }, "hold node-not-silent"],
    ["final", FINAL, NEVER, 2],
    [
      "final, and just created",
      FINAL,
      { ...NEVER, taints: [UNINITIALIZED], creationTimestamp: new Date(START) },
      2,
    ],
    ["cluster-autoscaler's taint", ABSENT, tainted("ToBeDeletedByClusterAutoscaler"), 2],
    ["Karpenter's taint", ABSENT, tainted("karpenter.sh/disrupted"), 2],
    ["Karpenter's earlier taint", ABSENT, tainted("karpenter.sh/disruption"), 2],
    [
      "Cluster API's annotation",
      ABSENT,
      { annotations: { "cluster.x-k8s.io/delete-machine": "" } },
      2,
    ],
    ["a new machine of its name", { ...ABSENT, replacedBy: "openstack:///new" }, {}, 2],
    [
      "a namesake that has a Node of its own",
      { ...ABSENT, replacedBy: "openstack:///witness" },
      {},
      60,
    ],
    ["a mere candidate for removal", ABSENT, tainted("DeletionCandidateOfClusterAutoscaler"), 60],
    [
      "a taint, but never seen",
      ABSENT,
      { ...NEVER, ...tainted("karpenter.sh/disrupted") },
      NEVER_SEEN,
    ],
    [
      "a taint, but Ready=False",
      ABSENT,
      { ready: "False", ...tainted("karpenter.sh/disrupted") },
      "hold node-not-silent",
    ],
    [
      "the keep label",
      FINAL,
      { labels: { "cloud-provider-core/keep": "true" } },
      "hold keep-label",
    ],
    ["the keep label, switched off", FINAL, { labels: { "cloud-provider-core/keep": "false" } }, 2],
  ])("%s", (_, observation, node, expected) => {
    expect(outcome([entry("a", observation, node), WITNESS])).toBe(expected);
  });

  test("absentForMs is the wait for a plain absence too, and does without no other rule", () => {
    const policy = { absentForMs: 5 * MINUTE };
    expect([ABSENT, FINAL].map((seen) => outcome([entry("a", seen), WITNESS], policy))).toEqual([
      5, 5,
    ]);
    expect(outcome([entry("a", ABSENT, NEVER), WITNESS], policy)).toBe(NEVER_SEEN);
  });

  test("the hour starts once the Node is both unseen and silent", () => {
    expect(
      outcome((minute) => [
        entry("a", ABSENT, { ready: minute < 4 ? "True" : "Unknown" }),
        WITNESS,
      ]),
    ).toBe(64);
  });

  test("a machine last seen being deleted, even with no state, and not once it is restored", () => {
    const after = (...values) => {
      const rounds = new Rounds();
      for (const value of values) rounds.at(0, entry("a", present(value)), WITNESS);
      rounds.state = undefined;
      return rounds.runUntilDeleted([entry("a", ABSENT), WITNESS]);
    };
    expect([after({ deleting: true }), after({ deleting: true }, {})]).toEqual([2, 60]);
  });

  test("a machine that had the name all along does not shorten the hour, even with no state", () => {
    const after = (...values) => {
      const rounds = new Rounds();
      for (const value of values) rounds.at(0, entry("a", present(value)), WITNESS);
      rounds.state = undefined;
      return rounds.runUntilDeleted([
        entry("a", { ...ABSENT, replacedBy: "openstack:///twin" }),
        WITNESS,
      ]);
    };
    expect([after({ hasNamesake: true }), after({ hasNamesake: true }, {})]).toEqual([60, 2]);
  });
});

describe("the record that a machine was seen", () => {
  const cluster = (seen) =>
    Object.entries(seen).map(([name, observation]) => entry(name, observation, NEVER));
  const groupsIn = (rounds) =>
    [...rounds.annotations.values()].map((each) => JSON.parse(each[SEEN]).group);

  test("comes with a keep or a taint, once, and outlives the state", () => {
    const rounds = new Rounds();
    const list = cluster({ a: PRESENT, b: STOPPED });
    const annotations = (name) => ({
      [SEEN]: `{"version":1,"machine":"openstack:///${name}","group":"uid-a"}`,
    });
    expect(rounds.plansAt(0, list)).toMatchObject([
      {
        action: "keep",
        patch: { metadata: { resourceVersion: "7", annotations: annotations("a") } },
      },
      {
        action: "taint",
        patch: { metadata: { annotations: annotations("b") }, spec: { taints: [{}] } },
      },
    ]);
    expect(rounds.plansAt(0, list)[0]).not.toHaveProperty("patch");
    rounds.state = undefined;
    expect(rounds.runUntilDeleted(cluster({ b: ABSENT, a: PRESENT }))).toBe(60);
  });

  test("is not put on a Node that is still to be initialised", () => {
    const [plan] = new Rounds().plansAt(0, [
      entry("a", PRESENT, { ...NEVER, taints: [UNINITIALIZED] }),
    ]);
    expect(plan).not.toHaveProperty("patch");
  });

  test("protects the first project's Nodes when the credentials move to a second", () => {
    const rounds = new Rounds();
    rounds.plansAt(0, cluster({ a: PRESENT, b: PRESENT, c: ABSENT }));
    expect(rounds.runUntilDeleted(cluster({ a: ABSENT, b: ABSENT, c: PRESENT }), 1)).toBe(
      "hold no-instance-present",
    );
    expect(rounds.at(182 * MINUTE, ...cluster({ a: ABSENT, b: PRESENT, c: ABSENT }))).toBe(
      "hold cloud-recovering",
    );
  });

  test("passes from old machines to new ones, and the larger of two groups takes in the smaller", () => {
    const rounds = new Rounds();
    rounds.plansAt(0, cluster({ a: PRESENT, b: UNKNOWN }));
    rounds.plansAt(0, cluster({ a: UNKNOWN, b: PRESENT, c: PRESENT }));
    expect(groupsIn(rounds)).toEqual(["uid-a", "uid-b", "uid-b"]);
    rounds.plansAt(0, cluster({ a: PRESENT, b: PRESENT, c: PRESENT, d: PRESENT }));
    expect(groupsIn(rounds)).toEqual(Array(4).fill("uid-b"));
  });

  test.each([
    "",
    "null",
    "{",
    '{"version":2,"machine":"openstack:///a","group":"first"}',
    '{"version":1,"machine":"openstack:///another","group":"first"}',
    '{"version":1,"machine":"openstack:///a","group":1}',
  ])("is none if it reads %s", (text) => {
    expect(
      outcome([entry("a", ABSENT, { ...NEVER, annotations: { [SEEN]: text } }), WITNESS]),
    ).toBe(NEVER_SEEN);
  });
});

test("an absence that shows a deletion under way corroborates the later ones, also across lost state", () => {
  const rounds = new Rounds();
  rounds.at(0, entry("a", { ...ABSENT, deleting: true }, { ready: "True" }), WITNESS);
  rounds.state = undefined;
  expect(rounds.runUntilDeleted([entry("a", ABSENT), WITNESS], 1)).toBe(3);
});

test.each([
  [{ absentForMs: 5 * MINUTE }, 60],
  [{ absentForMs: 90 * MINUTE }, 90],
  [{ absentForMs: 90 * MINUTE, uninitializedAbsentForMs: 5 * MINUTE }, 5],
])("with %j, an uninitialised Node goes at minute %i", (policy, minute) => {
  expect(
    outcome([entry("a", ABSENT, { ...NEVER, taints: [UNINITIALIZED] }), WITNESS], policy),
  ).toBe(minute);
});

describe("a Node that a new machine has adopted", () => {
  const REPLACED = "hold machine-replaced";
  const replaced = (seen) => ({ ...seen, replacedBy: "openstack:///new" });
  const beating = (minute, seen) => entry("a", seen, { ready: "True", heartbeat: beatAt(minute) });

  test.each([
    replaced(ABSENT),
    replaced(FINAL),
    FINAL,
    present({ providerId: "openstack:///new", name: "a" }),
  ])("is held, and is no evidence against the cloud: %j", (seen) => {
    const rounds = new Rounds();
    expect(
      rounds.runUntilDeleted((minute) => [entry("dead", ABSENT), beating(minute, seen), WITNESS]),
    ).toBe(60);
    const [plan] = rounds.plansAt(61 * MINUTE, [beating(61, seen), WITNESS]);
    expect([verdictOf(plan), plan.message]).toEqual([
      REPLACED,
      expect.stringContaining("restart kubelet"),
    ]);
  });

  test("stays while its new kubelet is silent, and goes once that machine has gone too", () => {
    const story = (later) => (minute) => [
      minute <= 10 ? beating(minute, replaced(FINAL)) : entry("a", later),
      WITNESS,
    ];
    expect(outcome(story(replaced(FINAL)))).toBe(REPLACED);
    expect(outcome(story(ABSENT))).toBe(71);
    expect(outcome(story(FINAL))).toBe(11);
  });

  test("is known by its firmware's UUID, though no round saw it happen", () => {
    const withUuid = (seen, systemUUID) => {
      const { node } = entry("a", seen);
      return {
        node: { ...node, status: { ...node.status, nodeInfo: { systemUUID } } },
        observation: seen,
      };
    };
    const after = (uuid, seen) => {
      const rounds = new Rounds();
      rounds.at(0, withUuid(PRESENT, "aa"), WITNESS);
      return rounds.runUntilDeleted([withUuid(seen, uuid), WITNESS]);
    };
    expect(["bb", "AA", ""].map((uuid) => after(uuid, replaced(FINAL)))).toEqual([REPLACED, 2, 2]);
    expect(after("bb", FINAL)).toBe(60);
  });
});

describe("an observation that is not its Node's", () => {
  const MISMATCH = "hold observation-mismatch";
  const UUID = "4237a1b2-c3d4-e5f6-0718-293a4b5c6d7e";

  test.each([
    ["openstack:///a", "openstack://r1/a", 2],
    ["openstack:///x1", "x1", 2],
    ["openstack:///x1", "worker", 2],
    ["openstack:///x1", "worker.example.com", 2],
    [`/${UUID}`, `openstack:///${UUID}`, 2],
    ["aws:///eu-west-1a/i-0abc", "i-0abc", 2],
    [azureId("one", "vm"), azureId("ONE", "VM").slice("azure://".length), 2],
    ["hcloud://bm-2", "hrobot://2", 2],
    [`vsphere://${UUID}`, "b2a13742-d4c3-f6e5-0718-293a4b5c6d7e", 2],
    ["", "i-0abc", 2],
    ["openstack:///x1", "openstack:///x2", MISMATCH],
    ["openstack:///x11", "1", MISMATCH],
    ["hcloud://bm-2", "2", MISMATCH],
    ["hcloud://bm-2", "hcloud://2", MISMATCH],
    ["gce://one/z/worker", "gce://two/z/worker", MISMATCH],
    ["", "witness", MISMATCH],
  ])("the Node of %j, with a deletion of %j: %s", (providerID, about, expected) => {
    expect(
      new Rounds().runUntilDeleted(
        [entry("worker.example.com", { ...FINAL, about }, { providerID }), WITNESS],
        0,
        5,
      ),
    ).toBe(expected);
  });

  test("two answers that changed places delete, taint and annotate nothing, and advise no deletion", () => {
    const list = [
      entry("live", FINAL),
      entry("dead", present({ providerId: "openstack:///live", shutdown: true }), NEVER),
      WITNESS,
    ];
    const rounds = new Rounds();
    expect(rounds.runUntilDeleted(list, 0, 5)).toBe(MISMATCH);
    for (const plan of rounds.plansAt(6 * MINUTE, list).slice(0, 2)) {
      expect([verdictOf(plan), plan.patch, /delete/i.test(plan.message)]).toEqual([
        MISMATCH,
        undefined,
        false,
      ]);
    }
    expect(rounds.at(7 * MINUTE, entry("live", UNKNOWN), WITNESS)).toBe("hold instance-unknown");
  });

  test.each([
    { providerId: "openstack:///witness" },
    { providerId: "openstack:///new", nodeName: "b" },
    { providerId: "openstack:///new", name: "witness" },
  ])("a new Node is held if its machine is %j", (value) => {
    const fresh = entry("a", present(value), { providerID: "", taints: [UNINITIALIZED] });
    expect(new Rounds().at(0, fresh, WITNESS)).toBe(MISMATCH);
  });

  test.each([
    undefined,
    null,
    "absent",
    {},
    { state: "present" },
    present({ providerId: 7 }),
    { ...FINAL, about: 7 },
    Promise.resolve(FINAL),
  ])("%j costs its own Node, and not the round", (observation) => {
    const list = [
      entry("a", observation),
      entry("b", observation, { ready: "True" }),
      entry("dead", FINAL),
    ];
    const plans = new Rounds({ absentForMs: 0 }).plansAt(0, list);
    expect(plans.map(verdictOf)).toEqual([
      "hold instance-unknown",
      "hold instance-unknown",
      "delete instance-deleted",
    ]);
  });

  test("an unknown needs no cause", () => {
    expect(new Rounds().at(0, entry("a", { state: "unknown" }))).toBe("hold instance-unknown");
  });
});

test("the state of 5,000 missing Azure machines, with every time set and the cap full, fits in a ConfigMap", () => {
  const uuid = (index) => `00000000-0000-4000-8000-${String(index).padStart(12, "0")}`;
  const labels = { "topology.kubernetes.io/region": "germanywestcentral" };
  const nodes = entries(5000, "aks-nodepool1-12345678-vmss", ABSENT).map(({ node }, index) => ({
    metadata: { ...node.metadata, uid: uuid(index), labels },
    spec: { providerID: azureId(uuid(0), node.metadata.name) },
  }));
  let state;
  for (const [minute, status, observation] of [
    [0, "True", ABSENT],
    [5, "True", ABSENT],
    [6, "Unknown", FINAL],
    [7, "Unknown", FINAL],
  ]) {
    const conditions = [{ type: "Ready", status, lastHeartbeatTime: beatAt(minute) }];
    const list = nodes.map((node) => ({ node: { ...node, status: { conditions } }, observation }));
    ({ state } = planNodeLifecycle(list, { now: START + minute * MINUTE, state }));
  }
  expect([state.absences.length, state.deletions.length]).toEqual([5000, 1000]);
  expect(JSON.stringify(state).length).toBeLessThan(0.9 * 2 ** 20);
});
