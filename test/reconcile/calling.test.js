import { describe, expect, test } from "vitest";
import { planNodeLifecycle } from "../../src/reconcile/index.js";
import { codesOf } from "../support/values.js";
import { ABSENT, FINAL, MINUTE, PRESENT, START, UNINITIALIZED, UNKNOWN } from "./nodes.js";
import { entries, entry, QuickRounds, Rounds, WITNESS } from "./rounds.js";

const gone = entry("a", ABSENT);

describe("warnings about the call", () => {
  const { state } = planNodeLifecycle([gone, WITNESS], { now: START });
  const call = (options, list = [gone, WITNESS]) =>
    planNodeLifecycle(list, { now: START + MINUTE, state, ...options }).diagnostics;

  test.each([
    [{}, []],
    [{ state: undefined }, []],
    [{ state: null }, []],
    [{ state: { state } }, ["state-ignored"]],
    [{ state: { ...state, version: 3 } }, ["state-ignored"]],
    [{ now: START + 15 * MINUTE }, ["rounds-too-far-apart"]],
    [{ now: START + 15 * MINUTE, maxRoundGapMs: 20 * MINUTE }, []],
    [{ now: START - 1 }, ["clock-set-back"]],
    [{ roundStartedAt: START / 1000 }, ["rounds-overlap"]],
    [{ now: START / 1000, state: undefined }, ["time-in-seconds"]],
    [{ absentForMs: 120 }, ["time-in-seconds"]],
    [{ capWindowMs: 3600 }, ["time-in-seconds"]],
    [{ absentForMs: 0, minNodeAgeMs: 2000, silentForMs: Infinity, capMinimum: 120 }, []],
  ])("case %#", (options, codes) => {
    expect(codesOf(call(options))).toEqual(codes);
  });

  test("say what to do about unparsed state and a misspelt option", () => {
    expect(call({ state: JSON.stringify(state), finalonly: true })).toMatchObject([
      { code: "unknown-option", severity: "warning", hint: "Did you mean finalOnly?" },
      { code: "state-ignored", severity: "warning", hint: expect.stringContaining("JSON.parse") },
    ]);
  });

  test("notice one Node at a time, but not a healthy cluster of one", () => {
    expect(codesOf(call({ state: undefined }, [gone]))).toEqual(["one-node-at-a-time"]);
    expect(codesOf(call({}, [WITNESS]))).toEqual(["one-node-at-a-time"]);
    expect(call({ state: undefined }, [WITNESS])).toEqual([]);
    const rounds = new QuickRounds({ absentForMs: 0 });
    rounds.at(0, gone, WITNESS);
    rounds.at(MINUTE, WITNESS);
    expect(rounds.diagnostics).toEqual([]);
  });

  test.each([
    { roundStartedAt: NaN },
    { roundStartedAt: START + 2 * MINUTE },
    { finalSkipsCap: "false" },
  ])("give way to an exception for %j", (options) => {
    expect(() => call(options)).toThrow(RangeError);
  });
});

describe("requeueAfterMs", () => {
  /** The minutes at which a controller runs that wakes only when told to, until `first` goes. */
  function wakings(first, others = [WITNESS], rounds = new QuickRounds()) {
    const minutes = [];
    for (let ms = 0; minutes.length < 20;) {
      minutes.push(ms / MINUTE);
      const [plan] = rounds.plansAt(ms, [first, ...others]);
      if (plan.action === "delete") break;
      ms += plan.requeueAfterMs;
    }
    return minutes;
  }

  test("leads to the deletion, in steps that do not restart the count", () => {
    expect(wakings(gone)).toEqual([0, 2]);
    expect(
      wakings(entry("a", ABSENT, { creationTimestamp: new Date(START - 3 * MINUTE) })),
    ).toEqual([0, 7]);
    expect(wakings(entry("a", ABSENT, { taints: [UNINITIALIZED] }))).toEqual([
      0, 9, 18, 27, 36, 45, 54, 60,
    ]);
    expect(wakings(entry("a", FINAL, { taints: [UNINITIALIZED] }))).toEqual([0, 2]);
    expect(wakings(gone, [WITNESS], new Rounds())).toEqual([0, 9, 18, 27, 36, 45, 54, 60]);
  });

  test("waits for a place in the cap", () => {
    const rounds = new QuickRounds({ absentForMs: 0 });
    rounds.at(-4 * MINUTE, entry("earlier", ABSENT), WITNESS);
    expect(wakings(gone, [WITNESS], rounds)).toEqual([0, 6]);
  });

  test.each([
    [[entry("a", UNKNOWN), WITNESS], {}],
    [[entry("a", PRESENT), WITNESS], {}],
    [entries(2, "unseen", ABSENT), { absentForMs: 0 }],
    [[gone, WITNESS], { absentForMs: Infinity }],
    [[gone, WITNESS], { absentForMs: 0, capMinimum: 0 }],
  ])("is left out where time alone changes nothing %#", (list, policy) => {
    expect(new QuickRounds(policy).plansAt(0, list)[0]).not.toHaveProperty("requeueAfterMs");
  });
});
