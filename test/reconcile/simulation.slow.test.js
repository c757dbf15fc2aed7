import { beforeAll, expect, test } from "vitest";
import * as observe from "../../src/observe/index.js";
import * as reconcile from "../../src/reconcile/index.js";
import { simulate } from "./simulation/history.js";
import { SCENARIOS } from "./simulation/world.js";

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
    "nameTaken",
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

test.each(["one project", "two projects"])(
  "%s: no live Node is lost, where the upstream rule loses many",
  (scenario) => {
    expect(totals.planner[scenario].liveDeleted).toBe(0);
    expect(totals.upstream[scenario].liveDeleted).toBeGreaterThan(50);
  },
);

test.each(Object.keys(SCENARIOS))(
  "%s: no live Node goes within the hour, and each dead one goes or says what to do",
  (scenario) => {
    expect(totals.planner[scenario]).toMatchObject({
      withinTheHour: 0,
      capBreaches: 0,
      unexplained: 0,
    });
    expect(totals.planner[scenario].deadDeleted).toBeGreaterThan(0);
  },
);

test("in one project, under one dead Node in fifty is left for a person", () => {
  const { deadLeft, deadDeleted } = totals.planner["one project"];
  expect(deadLeft).toBeLessThan(deadDeleted / 50);
});

test("an adopted Node is held as replaced", () => {
  expect(totals.heldFor["name taken"]["machine-replaced"]).toBe(
    totals.planner["name taken"].adopted,
  );
});
