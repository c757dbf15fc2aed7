import { beforeAll, describe, expect, test } from "vitest";
import * as observe from "../../src/observe/index.js";
import * as reconcile from "../../src/reconcile/index.js";
import { simulate } from "./simulation/history.js";

let totals;
beforeAll(() => {
  totals = simulate({ ...observe, ...reconcile }, 200);
});

test("the histories hold every kind of trouble", () => {
  expect(Object.keys(totals.events).sort()).toEqual([
    "badProxy",
    "flaky",
    "forbidden",
    "kubeletsDown",
    "nameReused",
    "outage",
    "partition",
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
  test("loses live Nodes only while none of the unseen is Ready, and within the cap", () => {
    const { planner, upstream } = totals.split;
    expect(planner).toMatchObject({ despiteEvidence: 0, capBreaches: 0 });
    expect(planner.liveDeleted).toBeLessThan(upstream.liveDeleted);
  });

  test.each(["finalOnly", "scopedByProject"])("loses none with %s", (policy) => {
    expect(totals.split[policy].liveDeleted).toBe(0);
    expect(totals.split[policy].deadDeleted).toBeGreaterThan(0);
  });
});
