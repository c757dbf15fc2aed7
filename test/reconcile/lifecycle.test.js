import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planNodeLifecycle } from "../../src/reconcile/index.js";
import {
  ABSENT,
  FINAL,
  MINUTE,
  OTHER_TAINT,
  PRESENT,
  SHUTDOWN,
  START,
  STOPPED,
  UNKNOWN,
} from "./nodes.js";
import { entries, entry, QuickRounds, verdictOf, WITNESS } from "./rounds.js";

describe("one round", () => {
  test.each([
    ["True", PRESENT, [], "keep node-ready"],
    ["True", STOPPED, [], "keep node-ready"],
    ["True", UNKNOWN, [], "keep node-ready"],
    ["True", ABSENT, [], "hold ready-but-absent"],
    ["True", FINAL, [], "hold ready-but-absent"],
    ["True", PRESENT, [OTHER_TAINT], "keep node-ready"],
    ["True", PRESENT, [OTHER_TAINT, SHUTDOWN], "untaint node-ready"],
    ["True", UNKNOWN, [SHUTDOWN], "untaint node-ready"],
    ["False", PRESENT, [], "keep instance-running"],
    ["False", PRESENT, [SHUTDOWN], "keep instance-running"],
    ["False", STOPPED, undefined, "taint instance-shut-down"],
    ["Unknown", STOPPED, [SHUTDOWN], "keep instance-shut-down"],
    ["Unknown", UNKNOWN, [], "hold instance-unknown"],
    ["Unknown", { state: "gone" }, [], "hold instance-unknown"],
    ["False", ABSENT, [], "hold node-not-silent"],
    ["Unknown", ABSENT, [], "hold absence-too-short"],
    ["Unknown", FINAL, [], "hold absence-too-short"],
  ])("Ready=%s, %j, taints %j: %s", (ready, observation, taints, verdict) => {
    const [plan] = new QuickRounds().plansAt(0, [
      entry("a", observation, { ready, taints }),
      WITNESS,
    ]);
    expect(verdictOf(plan)).toBe(verdict);
    expect(plan).toMatchObject({ name: "a", uid: "uid-a", resourceVersion: "7" });
    expect(plan.message).toMatch(/^The /);
  });

  test("taints and untaints with patches that leave other taints", () => {
    const plans = new QuickRounds().plansAt(0, [
      entry("a", STOPPED, { taints: [OTHER_TAINT] }),
      entry("b", STOPPED),
      entry("c", PRESENT, { ready: "True", taints: [SHUTDOWN, OTHER_TAINT] }),
    ]);
    expect(plans.map(({ patch }) => patch)).toEqual(
      [[OTHER_TAINT, SHUTDOWN], [SHUTDOWN], [OTHER_TAINT]].map((taints) => ({
        metadata: { resourceVersion: "7" },
        spec: { taints },
      })),
    );
  });

  test("passes on why the cloud did not answer", () => {
    const [plan] = new QuickRounds().plansAt(0, [entry("a", UNKNOWN)]);
    expect(plan.message).toContain("forbidden. Check the role.");
  });

  test.each([{}, { metadata: {}, spec: {}, status: {} }, { status: { conditions: [] } }])(
    "copes with the bare Node %j",
    (node) => {
      const plans = new QuickRounds().plansAt(
        0,
        [ABSENT, STOPPED].map((observation) => ({ node, observation })),
      );
      expect(plans.map(verdictOf)).toEqual(["hold node-unidentified", "taint instance-shut-down"]);
      expect(plans[0]).toMatchObject({ name: "", uid: "", resourceVersion: "" });
    },
  );

  test("does not delete a Node again that is already going", () => {
    const going = entry("a", FINAL, { deletionTimestamp: new Date(START) });
    expect(new QuickRounds({ absentForMs: 0 }).at(0, going)).toBe("keep node-terminating");
  });
});

describe("arguments", () => {
  test.each([NaN, undefined, Infinity, "0", new Date(0)])("refuses the time %s", (now) => {
    expect(() => planNodeLifecycle([], { now })).toThrow(/^now must/);
  });

  test.each([{ absentForMs: NaN }, { minNodeAgeMs: -1 }, { capMinimum: "3" }, { capFraction: 20 }])(
    "refuses the policy %j",
    (policy) => {
      expect(() => planNodeLifecycle([], { now: 0, ...policy })).toThrow(Object.keys(policy)[0]);
    },
  );

  test("takes undefined for a default", () => {
    const rounds = new QuickRounds({ absentForMs: undefined, finalOnly: undefined });
    expect(rounds.at(0, entry("a", ABSENT), WITNESS)).toBe("hold absence-too-short");
  });
});

describe("state", () => {
  const gone = entry("a", ABSENT);
  const stateAfterOneRound = () => {
    const rounds = new QuickRounds();
    rounds.at(0, gone, WITNESS);
    return rounds.state;
  };
  const COLUMNS = [
    "uid",
    "machine",
    "firstAt",
    "since",
    "silentSince",
    "heartbeat",
    "aliveAt",
    "deleteTriedAt",
    "final",
  ];
  const withAbsence = (change) => (state) => {
    const changes = { uid: "other", ...change };
    const row = state.absences[0].map((value, index) =>
      COLUMNS[index] in changes ? changes[COLUMNS[index]] : value,
    );
    return { ...state, absences: [...state.absences, row] };
  };
  const withDeletion = (change) => (state) => ({
    ...state,
    deletions: [{ uid: "b", scope: "elsewhere", at: START, ...change }],
  });

  test.each([(state) => state, withAbsence({ since: null }), withDeletion({})])(
    "carries the count %#",
    (keep) => {
      const rounds = new QuickRounds({}, keep(stateAfterOneRound()));
      expect(rounds.at(2 * MINUTE, gone, WITNESS)).toBe("delete instance-absent");
    },
  );

  test.each([
    () => null,
    JSON.stringify,
    (state) => ({ ...state, version: 3 }),
    (state) => ({ ...state, at: String(state.at) }),
    (state) => ({ ...state, absences: {} }),
    (state) => ({ ...state, absences: [...state.absences, null] }),
    (state) => ({ ...state, deletions: undefined }),
    (state) => ({ ...state, blindScopes: "" }),
    (state) => ({ ...state, blindScopes: ["elsewhere", 1] }),
    withAbsence({ since: 0 }),
    withAbsence({ uid: 1 }),
    withAbsence({ machine: null }),
    withAbsence({ firstAt: null }),
    withAbsence({ since: "0" }),
    withAbsence({ since: -1e300 }),
    withAbsence({ final: "true" }),
    withDeletion({ uid: null }),
    withDeletion({ scope: 1 }),
    withDeletion({ at: null }),
  ])("counts as none when damaged %#", (damage) => {
    const rounds = new QuickRounds({}, damage(stateAfterOneRound()));
    expect(rounds.at(2 * MINUTE, gone, WITNESS)).toBe("hold absence-too-short");
  });

  test("of any shape leads to no early deletion", () => {
    fc.assert(
      fc.property(fc.anything(), (state) => {
        expect(planNodeLifecycle([gone, WITNESS], { now: START, state }).plans[0].action).toBe(
          "hold",
        );
      }),
    );
  });

  test("holds nothing of healthy Nodes, or of Nodes that are gone", () => {
    const rounds = new QuickRounds({ absentForMs: 0 });
    rounds.plansAt(0, [...entries(50, "gone", ABSENT), WITNESS]);
    rounds.plansAt(5 * MINUTE, [WITNESS]);
    rounds.plansAt(10 * MINUTE, [WITNESS, entry("b", UNKNOWN)]);
    expect(rounds.state).toEqual({
      version: 2,
      at: START + 10 * MINUTE,
      absences: [],
      deletions: [],
      blindScopes: [],
      blindGroups: [],
    });
  });

  test.each(["__proto__", "constructor"])("tracks a Node and a scope called %s", (name) => {
    const list = [entry(name, ABSENT, { uid: name, scope: name }), { ...WITNESS, scope: name }];
    const rounds = new QuickRounds();
    expect(rounds.deletesAt(0, list)).toEqual([]);
    expect(rounds.deletesAt(2 * MINUTE, list)).toEqual([name]);
  });
});
