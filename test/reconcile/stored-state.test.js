// The fixtures are what released versions stored. They are never edited: a new format gets a new file.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { planDegraded } from "../../src/reconcile/index.js";
import { ABSENT, MINUTE, PRESENT, START, UNKNOWN } from "./nodes.js";
import { entries, entry, Rounds, verdictOf } from "./rounds.js";

const stored = (name) =>
  JSON.parse(readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), "utf8"));

test("planNodeLifecycle reads every field of version 1", () => {
  const inRegion = (region, name, observation, options) =>
    entry(name, observation, { providerID: `openstack://${region}/${name}`, ...options });
  const plans = new Rounds({}, stored("lifecycle-state-v1")).plansAt(2 * MINUTE, [
    entry("absent", ABSENT),
    entry("final", UNKNOWN),
    inRegion("small", "capped", ABSENT),
    inRegion("split", "doubted", ABSENT),
    inRegion("blind", "unseen", ABSENT),
    inRegion("blind", "seen", PRESENT),
    inRegion("split", "ready", ABSENT, { ready: "True" }),
    inRegion("split", "witness", PRESENT),
    ...entries(8, "live", PRESENT),
  ]);
  expect(plans.slice(0, 5).map(verdictOf)).toEqual([
    "delete instance-absent",
    "delete instance-deleted",
    "hold deletion-cap-reached",
    "hold cloud-contradicted",
    "hold cloud-recovering",
  ]);
});

test("planDegraded reads every field of version 1", () => {
  const fault = { kind: "retryable", reason: "throttled", hint: "Slow down." };
  const at = (ms) =>
    planDegraded({ fault, now: START + ms, state: stored("degraded-state-v1") }).condition;
  expect(at(MINUTE)).toMatchObject({ status: "False", lastTransitionTime: "2026-05-31T23:00:00Z" });
  expect(at(2 * MINUTE).status).toBe("True");
});
