// The fixtures are what released versions stored. They are never edited: a new format gets a new file.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { planDegraded } from "../../src/reconcile/index.js";
import {
  ABSENT,
  azureId,
  FINAL,
  MINUTE,
  nodeNamed,
  PRESENT,
  START,
  UNINITIALIZED,
  UNKNOWN,
} from "./nodes.js";
import { entries, entry, QuickRounds, Rounds, verdictOf } from "./rounds.js";

const stored = (name) =>
  JSON.parse(readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), "utf8"));

test("planNodeLifecycle reads every field of version 1", () => {
  const inRegion = (region, name, observation, options) =>
    entry(name, observation, { providerID: `openstack://${region}/${name}`, ...options });
  const inMain = { labels: { "topology.kubernetes.io/region": "main" } };
  const plans = new QuickRounds({}, stored("lifecycle-state-v1")).plansAt(2 * MINUTE, [
    entry("absent", ABSENT, inMain),
    entry("final", UNKNOWN, inMain),
    inRegion("small", "capped", ABSENT),
    inRegion("split", "doubted", ABSENT),
    inRegion("blind", "unseen", ABSENT),
    inRegion("blind", "seen", PRESENT),
    inRegion("split", "ready", ABSENT, { ready: "True" }),
    inRegion("split", "witness", PRESENT),
    ...entries(8, "live", PRESENT, inMain),
  ]);
  expect(plans.slice(0, 5).map(verdictOf)).toEqual([
    "delete instance-absent",
    "delete instance-deleted",
    "hold deletion-cap-reached",
    "hold cloud-contradicted",
    "hold cloud-recovering",
  ]);
});

test("a version 1 state keeps its counts and its cap where a scope has been renamed since", () => {
  const machine = (name, providerID, region, observation) =>
    entry(name, observation, { providerID, labels: { "topology.kubernetes.io/region": region } });
  const list = [
    machine("az-next", azureId("one", "az-next"), "eastus", ABSENT),
    machine("az-other", azureId("two", "az-other"), "eastus", FINAL),
    machine("os-next", "/00000000-0000-4000-8000-000000000002", "RegionOne", FINAL),
    machine("gce-a", "gce://demo/us-east1-b/gce-a", "us-east1", ABSENT),
    machine("gce-b", "gce://demo/us-east1-b/gce-b", "us-east1", PRESENT),
    machine("az-live", azureId("one", "az-live"), "eastus", PRESENT),
  ];
  const rounds = new QuickRounds({}, stored("lifecycle-state-v1-scopes"));
  expect(
    rounds
      .plansAt(3 * MINUTE, list)
      .slice(0, 4)
      .map(verdictOf),
  ).toEqual([
    "hold deletion-cap-reached",
    "hold deletion-cap-reached",
    "hold deletion-cap-reached",
    "hold cloud-recovering",
  ]);
  expect(rounds.diagnostics).toEqual([]);
  expect(rounds.deletesAt(12 * MINUTE - 1, list)).toEqual(["gce-a"]);
  expect(rounds.deletesAt(12 * MINUTE, list)).toEqual(["az-next", "az-other", "os-next", "gce-a"]);
});

test("the cap carries on when the caller starts to name the scopes", () => {
  const rounds = new QuickRounds({ absentForMs: 0 });
  expect(rounds.deletesAt(0, entries(2, "dead", FINAL))).toEqual(["dead-0"]);
  expect(rounds.at(MINUTE, entry("dead-1", FINAL, { scope: "p" }))).toBe(
    "hold deletion-cap-reached",
  );
});

test("a scope that the caller names takes no deletions from one that is still in use", () => {
  const rounds = new QuickRounds({ absentForMs: 0 });
  expect(rounds.deletesAt(0, entries(2, "dead", FINAL))).toEqual(["dead-0"]);
  const shortId = { providerID: "/00000000-0000-4000-8000-000000000001" };
  const list = [
    entry("dead-1", FINAL),
    entry("named", FINAL, { scope: "p" }),
    entry("live", PRESENT, shortId),
  ];
  expect(rounds.deletesAt(MINUTE, list)).toEqual(["named"]);
});

test.each([
  ["Azure", azureId("one", "moved"), "azure:///damaged"],
  ["GCE", "gce://demo/us-east1-b/moved", "gce://damaged"],
])(
  "where only some Nodes of a scope on %s have a new name, both keep its cap",
  (_, movedId, id) => {
    const labels = { "topology.kubernetes.io/region": "us-east1" };
    const scope = `${id.split(":")[0]}/us-east1/`;
    const deletions = [{ uid: "uid-gone", scope, at: START }];
    const state = { version: 1, at: START, absences: [], deletions, blindScopes: [] };
    const plans = new QuickRounds({ absentForMs: 0 }, state).plansAt(MINUTE, [
      entry("moved", FINAL, { providerID: movedId, labels }),
      entry("stays", FINAL, { providerID: id, labels }),
    ]);
    expect(plans.map(verdictOf)).toEqual(Array(2).fill("hold deletion-cap-reached"));
  },
);

// Release 0.2.0 made the first of the two files below, from rounds at minutes 0, 2 and 5.
const LATER = [
  // It sent a heartbeat at minute 5, while the cloud showed the witness.
  entry("lived", ABSENT),
  // Uninitialised, and absent since minute 0.
  entry("new", ABSENT, { taints: [UNINITIALIZED], group: null }),
  // Final since minute 5.
  entry("final", UNKNOWN, { group: null }),
  // Deleted at minute 2, which failed.
  entry("retried", ABSENT),
  ...entries(20, "live", PRESENT),
];

test.each(["lifecycle-state-v1-life", "lifecycle-state-v2"])(
  "%s keeps its counts and its signs of life",
  (name) => {
    const rounds = new QuickRounds({}, stored(name));
    expect(
      rounds
        .plansAt(7 * MINUTE, LATER)
        .slice(0, 4)
        .map(verdictOf),
    ).toEqual([
      "hold node-showed-life",
      "hold absence-too-short",
      "delete instance-deleted",
      "delete instance-absent",
    ]);
    expect(rounds.diagnostics).toEqual([]);
    expect(rounds.runUntilDeleted(LATER.slice(1), 8)).toBe(60);
  },
);

test.each([
  ["a Node with no region label", "openstack/", "openstack:///a", "r1"],
  ["a Robot server", "hcloud/fsn1/", "hcloud://bm-2", "fsn1"],
])("the cap that %s used up in version 1 still holds", (_, scope, providerID, region) => {
  const state = {
    version: 1,
    at: START,
    absences: [],
    deletions: [{ uid: "uid-gone", scope, at: START }],
    blindScopes: [],
  };
  const next = entry("a", FINAL, {
    providerID,
    labels: { "topology.kubernetes.io/region": region },
  });
  expect(new QuickRounds({ absentForMs: 0 }, state).at(MINUTE, next)).toBe(
    "hold deletion-cap-reached",
  );
});

test.each([
  ["seen", 60],
  ["deleting", 2],
  ["outOfSight", "hold node-showed-life"],
  ["otherFirmware", "hold machine-replaced"],
])("version 1 of the annotation is read: %s", (name, outcome) => {
  const annotations = stored("node-annotation-v1");
  const [suspect, witness] = [name, "witness"].map((key) => ({
    node: {
      ...nodeNamed(key, annotations[key]),
      status: { nodeInfo: { systemUUID: "4C4C4544-0042" } },
    },
    observation: key === "witness" ? PRESENT : ABSENT,
  }));
  const rounds = new Rounds();
  expect(rounds.runUntilDeleted([suspect, witness], 0, name === "otherFirmware" ? 30 : 90)).toBe(
    outcome,
  );
  expect(rounds.annotations.size).toBe(0);
});

test("planDegraded reads every field of version 1", () => {
  const fault = { kind: "retryable", reason: "throttled", hint: "Slow down." };
  const at = (ms) =>
    planDegraded({ fault, now: START + ms, state: stored("degraded-state-v1") }).condition;
  expect(at(MINUTE)).toMatchObject({ status: "False", lastTransitionTime: "2026-05-31T23:00:00Z" });
  expect(at(2 * MINUTE).status).toBe("True");
});
