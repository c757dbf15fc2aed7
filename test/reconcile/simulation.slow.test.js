import { beforeAll, describe, expect, test } from "vitest";
import * as observe from "../../src/observe/index.js";
import * as reconcile from "../../src/reconcile/index.js";
import { simulate } from "./simulation/history.js";

let totals;
beforeAll(() => {
  totals = simulate({ ...observe, ...reconcile }, 100);
});

test("the histories hold every kind of trouble", () => {
  expect(Object.keys(totals.events).sort()).toEqual([
    "badProxy",
    "controlPlaneLag",
    "flaky",
    "forbidden",
    "kubeletsDown",
    "nameReused",
    "outage",
    "partition",
    "slowRounds",
    "slowToAppear",
    "spotReclaim",
    "staleRead",
    "stateLost",
    "stateRestored",
    "wrongProject",
  ]);
});

describe("a cluster in one project", () => {
  test("loses no live Node, where the upstream rule loses many", () => {
    expect(totals.ordinary.planner.liveDeleted).toBe(0);
    expect(totals.ordinary.upstream.liveDeleted).toBeGreaterThan(100);
  });

  test("is rid of every dead Node once the cloud is credible, within the cap", () => {
    expect(totals.ordinary.planner).toMatchObject({ deadLeft: 0, capBreaches: 0 });
    expect(totals.ordinary.planner.deadDeleted).toBeGreaterThan(1000);
  });
});

describe("a cluster across two projects", () => {
  test("loses no Node that is known to have shown life, and none while an unseen one is Ready", () => {
    const { planner, upstream } = totals.split;
    expect(planner).toMatchObject({ despiteLife: 0, despiteEvidence: 0, capBreaches: 0 });
    expect(planner.liveDeleted).toBeLessThan(upstream.liveDeleted);
  });

  test.each(["finalOnly", "scopedByProject"])("loses none with %s", (policy) => {
    expect(totals.split[policy].liveDeleted).toBe(0);
    expect(totals.split[policy].deadDeleted).toBeGreaterThan(0);
  });
});
