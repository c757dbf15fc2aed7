import { describe, expect, test } from "vitest";
import {
  ABSENT,
  azureId,
  FINAL,
  MINUTE,
  PRESENT,
  START,
  STOPPED,
  UNINITIALIZED,
  UNKNOWN,
} from "./nodes.js";
import { entries, entry, QuickRounds, WITNESS } from "./rounds.js";

const DELETE = "delete instance-absent";
const DELETE_FINAL = "delete instance-deleted";
const TOO_SHORT = "hold absence-too-short";
const gone = entry("a", ABSENT);

/** The verdict on the first of `list` once it has been the same for two minutes. */
function afterTwoMinutes(list, policy) {
  const rounds = new QuickRounds(policy);
  rounds.at(0, ...list);
  return rounds.at(2 * MINUTE, ...list);
}

describe("not Ready, and not new", () => {
  const aged = (ms) => ({ creationTimestamp: new Date(START + 2 * MINUTE - ms) });

  test.each([
    [aged(10 * MINUTE), {}, DELETE],
    [aged(10 * MINUTE - 1), {}, "hold node-too-young"],
    [aged(-60 * MINUTE), {}, "hold node-too-young"],
    [aged(3 * MINUTE), { minNodeAgeMs: 3 * MINUTE }, DELETE],
    [{ creationTimestamp: undefined }, {}, "hold node-unidentified"],
    [{ creationTimestamp: null }, {}, "hold node-unidentified"],
    [{ creationTimestamp: "yesterday" }, {}, "hold node-unidentified"],
    [{ uid: undefined }, {}, "hold node-unidentified"],
    [{ ready: "True" }, {}, "hold ready-but-absent"],
    [{ ready: "False" }, {}, "hold node-not-silent"],
  ])("%j with %j: %s", (node, policy, verdict) => {
    expect(afterTwoMinutes([entry("a", ABSENT, node), WITNESS], policy)).toBe(verdict);
  });

  test("a final absence waits for no age and no silence, but spares a Ready Node", () => {
    expect(afterTwoMinutes([entry("a", FINAL, aged(2 * MINUTE))])).toBe(DELETE_FINAL);
    expect(afterTwoMinutes([entry("a", FINAL, { ready: "False" })])).toBe(DELETE_FINAL);
    expect(afterTwoMinutes([entry("a", FINAL, { ready: "True" })])).toBe("hold ready-but-absent");
  });
});

describe("absent for long enough, without a break", () => {
  test("takes two minutes", () => {
    const rounds = new QuickRounds();
    rounds.at(0, gone, WITNESS);
    expect(rounds.at(2 * MINUTE - 1, gone, WITNESS)).toBe(TOO_SHORT);
    expect(rounds.at(2 * MINUTE, gone, WITNESS)).toBe(DELETE);
  });

  test("says how far the count has come", () => {
    const rounds = new QuickRounds();
    rounds.at(0, gone);
    expect(rounds.plansAt(45_500, [gone, WITNESS])[0].message).toContain("45 s of the 2 min");
  });

  test("counts from the end of the first round to the start of this one", () => {
    const rounds = new QuickRounds();
    const list = [gone, WITNESS];
    rounds.plansAt(100_000, list, 1);
    const [slow] = rounds.plansAt(222_000, list, 115_000);
    expect(slow).toMatchObject({ action: "hold", message: expect.stringContaining("15 s of") });
    expect(rounds.plansAt(400_000, list, 222_000)[0].message).toContain("for 2 min");
  });

  test("does not take a slow round for a pause", () => {
    const rounds = new QuickRounds();
    rounds.at(0, gone, WITNESS);
    expect(rounds.plansAt(20 * MINUTE, [gone, WITNESS], 2 * MINUTE)[0].action).toBe("delete");
  });

  test("takes an hour for an uninitialised Node", () => {
    const fresh = entry("a", ABSENT, { taints: [UNINITIALIZED] });
    const rounds = new QuickRounds();
    for (let minute = 0; minute < 60; minute++) {
      expect(rounds.at(minute * MINUTE, fresh, WITNESS)).toBe(TOO_SHORT);
    }
    expect(rounds.at(60 * MINUTE, fresh, WITNESS)).toBe(DELETE);
  });

  test.each([
    ["unknown", entry("a", UNKNOWN)],
    ["present", entry("a", PRESENT)],
    ["another UID", entry("a", ABSENT, { uid: "new" })],
    ["another provider ID", entry("a", ABSENT, { providerID: "openstack:///new" })],
    ["a round without the Node", entry("b", PRESENT)],
  ])("starts again after %s", (_, interruption) => {
    const rounds = new QuickRounds();
    rounds.at(0, gone, WITNESS);
    expect(rounds.at(2 * MINUTE, interruption, WITNESS)).not.toMatch(/^delete/);
    expect(rounds.at(3 * MINUTE, gone, WITNESS)).toBe(TOO_SHORT);
    expect(rounds.at(5 * MINUTE, gone, WITNESS)).toBe(DELETE);
  });

  test.each([
    [10 * MINUTE - 1, {}, DELETE],
    [10 * MINUTE, {}, TOO_SHORT],
    [10 * MINUTE, { maxRoundGapMs: 20 * MINUTE }, DELETE],
  ])("after a pause of %i ms with %j: %s", (pause, policy, verdict) => {
    const rounds = new QuickRounds(policy);
    rounds.at(0, gone, WITNESS);
    expect(rounds.at(pause, gone, WITNESS)).toBe(verdict);
  });

  test("goes on within one millisecond, and starts again when the clock is set back", () => {
    const rounds = new QuickRounds();
    rounds.at(0, gone);
    rounds.at(5 * MINUTE, gone);
    expect(rounds.at(5 * MINUTE, gone, WITNESS)).toBe(DELETE);
    expect(rounds.at(4 * MINUTE, gone, WITNESS)).toBe(TOO_SHORT);
  });

  test.each([UNKNOWN, ABSENT])("a final absence outlasts %j", (later) => {
    const rounds = new QuickRounds();
    rounds.at(0, entry("a", FINAL));
    expect(rounds.at(MINUTE, entry("a", later))).toBe(TOO_SHORT);
    expect(rounds.at(2 * MINUTE, entry("a", later))).toBe(DELETE_FINAL);
  });

  test("a final absence needs no unbroken run", () => {
    for (const [first, second] of [
      [FINAL, FINAL],
      [FINAL, UNKNOWN],
      [ABSENT, FINAL],
    ]) {
      const rounds = new QuickRounds();
      expect(rounds.at(0, entry("a", first), WITNESS)).toBe(TOO_SHORT);
      expect(rounds.at(15 * MINUTE, entry("a", second))).toBe(DELETE_FINAL);
    }
  });

  test.each([
    entry("a", PRESENT),
    entry("a", UNKNOWN, { providerID: "openstack:///new" }),
    entry("a", UNKNOWN, { uid: "new" }),
  ])("a final absence ends with another machine, or the same one seen %#", (later) => {
    const rounds = new QuickRounds();
    rounds.at(0, entry("a", FINAL));
    rounds.at(MINUTE, later);
    expect(rounds.at(3 * MINUTE, { ...later, observation: UNKNOWN })).toBe("hold instance-unknown");
  });

  test("only an absence can be final", () => {
    const rounds = new QuickRounds();
    rounds.at(0, gone);
    expect(rounds.at(2 * MINUTE, entry("a", { ...UNKNOWN, final: true }))).toBe(
      "hold instance-unknown",
    );
  });
});

describe("the cloud is credible", () => {
  const NO_WITNESS = "hold no-instance-present";
  const readyButAbsent = entry("live", ABSENT, { ready: "True" });

  test.each([
    [[], {}, NO_WITNESS],
    [[entry("b", ABSENT), entry("c", UNKNOWN, { ready: "True" })], {}, NO_WITNESS],
    [[entry("b", STOPPED)], {}, DELETE],
    [[WITNESS], { minPresent: 2 }, NO_WITNESS],
    [[], { minPresent: 0 }, DELETE],
    [[WITNESS, readyButAbsent], {}, "hold cloud-contradicted"],
    [[WITNESS, readyButAbsent], { readyAbsentForMs: Infinity }, DELETE],
    [[WITNESS, { ...readyButAbsent, scope: "elsewhere" }], {}, DELETE],
    [[WITNESS, { ...readyButAbsent, observation: FINAL }], {}, DELETE],
    [[WITNESS], { finalOnly: true }, "hold absence-not-final"],
  ])("case %#", (others, policy, verdict) => {
    expect(afterTwoMinutes([gone, ...others], policy)).toBe(verdict);
  });

  test.each([false, "true", 1])("final: %j is not final", (final) => {
    expect(afterTwoMinutes([entry("a", { state: "absent", final })])).toBe(NO_WITNESS);
  });

  test("a final absence needs no credit", () => {
    expect(afterTwoMinutes([entry("a", FINAL), readyButAbsent], { finalOnly: true })).toBe(
      DELETE_FINAL,
    );
  });

  test("a Node that has just died may stay Ready for 90 seconds", () => {
    const rounds = new QuickRounds();
    rounds.at(0, gone, WITNESS);
    rounds.at(MINUTE, gone, WITNESS, readyButAbsent);
    expect(rounds.at(2.5 * MINUTE, gone, WITNESS, readyButAbsent)).toBe(DELETE);
    const [plan] = rounds.plansAt(2.5 * MINUTE + 1, [gone, WITNESS, readyButAbsent]);
    expect(plan).toMatchObject({ action: "hold", message: expect.stringContaining('"live"') });
  });

  test("credentials fixed in mid-round delete nothing", () => {
    const others = (observation) => entries(1, "other", observation);
    const rounds = new QuickRounds();
    rounds.at(0, gone, ...others(ABSENT));
    rounds.at(4 * MINUTE, gone, ...others(UNKNOWN));
    expect(rounds.at(5 * MINUTE, gone, ...others(PRESENT))).toBe("hold cloud-recovering");
    expect(rounds.at(5 * MINUTE + 1, gone, ...others(PRESENT))).toBe(DELETE);
  });

  test("a witness that was merely unknown, or another scope's trouble, costs no extra round", () => {
    const elsewhere = entries(2, "elsewhere", ABSENT, { scope: "elsewhere", group: "other" });
    const rounds = new QuickRounds();
    rounds.at(0, gone, { ...WITNESS, observation: UNKNOWN }, ...elsewhere);
    expect(rounds.at(2 * MINUTE, gone, WITNESS)).toBe(DELETE);
  });

  test("a Node that reports False counts against the cloud, and one with the keep label does not", () => {
    const kept = { ready: "True", labels: { "cloud-provider-core/keep": "true" } };
    expect(afterTwoMinutes([gone, WITNESS, entry("live", ABSENT, { ready: "False" })])).toBe(
      "hold cloud-contradicted",
    );
    expect(afterTwoMinutes([gone, WITNESS, entry("live", ABSENT, kept)])).toBe(DELETE);
  });

  test("a Ready Node that was never seen counts only against uninitialised Nodes", () => {
    const foreign = entry("live", ABSENT, { ready: "True", group: null });
    const fresh = entry("a", ABSENT, { taints: [UNINITIALIZED] });
    expect(afterTwoMinutes([gone, WITNESS, foreign])).toBe(DELETE);
    expect(afterTwoMinutes([fresh, WITNESS, foreign], { uninitializedAbsentForMs: 0 })).toBe(
      "hold cloud-contradicted",
    );
  });

  test("a flaky answer does not clear a Ready Node's absence", () => {
    const flaky = { ...readyButAbsent, observation: UNKNOWN };
    const rounds = new QuickRounds();
    rounds.at(0, gone, WITNESS, readyButAbsent);
    rounds.at(MINUTE, gone, WITNESS, flaky);
    expect(rounds.at(2 * MINUTE, gone, WITNESS, readyButAbsent)).toBe("hold cloud-contradicted");
    expect(rounds.at(3 * MINUTE, gone, WITNESS, flaky)).toBe("hold cloud-contradicted");
    expect(rounds.at(4 * MINUTE, gone, WITNESS, { ...flaky, observation: PRESENT })).toBe(DELETE);
  });

  const region = (name) => ({ labels: { "topology.kubernetes.io/region": name } });
  const betaRegion = (name) => ({ labels: { "failure-domain.beta.kubernetes.io/region": name } });
  const id = (providerID) => ({ providerID });
  const fresh = (options) => ({ taints: [UNINITIALIZED], ...options });

  test.each([
    [region("r1"), [region("r1")], DELETE],
    [region("r1"), [region("r2")], NO_WITNESS],
    [region("r1"), [betaRegion("r1")], DELETE],
    [betaRegion("r1"), [betaRegion("r2")], NO_WITNESS],
    [{}, [region("r1")], DELETE],
    [{}, [region("r1"), region("r2")], NO_WITNESS],
    [id("hcloud://bm-2"), [id("hcloud://1")], NO_WITNESS],
    [fresh(id("hcloud://bm-2")), [id("hcloud://1")], NO_WITNESS],
    [id("hcloud://bm-2"), [id("hrobot://1")], DELETE],
    [id("openstack://r1/a"), [id("openstack://r2/b")], NO_WITNESS],
    [{ ...id("openstack://r1/a"), ...region("r1") }, [region("r1")], DELETE],
    [
      { ...id("openstack://r1/a"), ...region("r") },
      [{ ...id("openstack://r2/b"), ...region("r") }],
      NO_WITNESS,
    ],
    [id("hcloud://1"), [{}], NO_WITNESS],
    [id("hcloud://damaged"), [id("hcloud://2")], DELETE],
    [id("hcloud://damaged"), [id("linode://damaged")], NO_WITNESS],
    [id(""), [{}], NO_WITNESS],
    [{ scope: "p1" }, [{ scope: "p2" }], NO_WITNESS],
    [{ scope: "p1", ...region("r1") }, [{ scope: "p1", ...region("r2") }], DELETE],
    [fresh(), [region("r1"), region("r1")], DELETE],
    [fresh(id("")), [region("r1")], DELETE],
    [fresh(), [region("r1"), region("r2")], NO_WITNESS],
    [fresh(id("openstack://r/a")), [region("r1")], NO_WITNESS],
    [fresh(id("hcloud://1")), [region("r1")], NO_WITNESS],
    [fresh({ scope: "p" }), [{ scope: "p1" }], NO_WITNESS],
    [fresh(), [], NO_WITNESS],
    [fresh(), [region("r1"), id("hcloud://1"), id("")], DELETE],
    [fresh(id("")), [{ ...id(""), observation: UNKNOWN }, region("r1")], DELETE],
    [id(azureId("one", "a")), [id(azureId("two", "b"))], NO_WITNESS],
    [id(azureId("one", "a")), [id(azureId("ONE", "b"))], DELETE],
    [id("gce://one/z/a"), [id("gce://two/z/b")], NO_WITNESS],
    [id("gce://one/z1/a"), [id("gce://one/z2/b")], DELETE],
    [fresh(id("gce://one/z/a")), [{ ...id("gce://one/z/b"), ...region("r") }], DELETE],
    [fresh(id("gce://one/z/a")), [{ ...id("gce://one-more/z/b"), ...region("r") }], NO_WITNESS],
    [id("/0d1f6a52-7c3e-4b8a-9e21-5f4c3b2a1908"), [{}], DELETE],
    [id("r1/0d1f6a52-7c3e-4b8a-9e21-5f4c3b2a1908"), [region("r1")], DELETE],
    [id("r2/0d1f6a52-7c3e-4b8a-9e21-5f4c3b2a1908"), [region("r1")], NO_WITNESS],
    [id("x:hcloud://1"), [id("hcloud://2")], NO_WITNESS],
  ])("a Node with %j, among %j: %s", (node, others, verdict) => {
    const witnesses = others.map(({ observation = PRESENT, ...options }, index) =>
      entry(`w${index}`, observation, options),
    );
    const policy = { uninitializedAbsentForMs: 2 * MINUTE };
    expect(afterTwoMinutes([entry("a", ABSENT, node), ...witnesses], policy)).toBe(verdict);
  });
});

describe("the cap", () => {
  const AT_ONCE = { absentForMs: 0 };
  const live = (count, options) => entries(count, "live", PRESENT, options);
  const dead = (count, options) => entries(count, "dead", ABSENT, options);

  test.each([
    [4, {}, 1],
    [9, {}, 1],
    [10, {}, 2],
    [100, {}, 20],
    [100, { capFraction: 0.29 }, 29],
    [4, { capMinimum: 2.5 }, 2],
    [4, { capMinimum: 0 }, 0],
    [4, { capFraction: 1 }, 3],
  ])("of %i Nodes with %j lets %i go", (size, policy, count) => {
    const plans = new QuickRounds({ ...AT_ONCE, ...policy }).plansAt(0, [
      ...dead(size - 1),
      ...live(1),
    ]);
    expect(plans.filter(({ action }) => action === "delete")).toHaveLength(count);
    expect(plans.filter(({ reason }) => reason === "deletion-cap-reached")).toHaveLength(
      size - 1 - count,
    );
  });

  test("binds final absences too", () => {
    expect(new QuickRounds(AT_ONCE).deletesAt(0, entries(5, "dead", FINAL))).toEqual(["dead-0"]);
  });

  test("spans ten minutes, pauses included", () => {
    const rounds = new QuickRounds({ ...AT_ONCE, maxRoundGapMs: MINUTE });
    const [first, ...rest] = [...dead(2), ...live(1)];
    expect(rounds.deletesAt(0, [first, ...rest])).toEqual(["dead-0"]);
    expect(rounds.deletesAt(5 * MINUTE, rest)).toEqual([]);
    expect(rounds.deletesAt(10 * MINUTE - 1, rest)).toEqual([]);
    expect(rounds.deletesAt(10 * MINUTE, rest)).toEqual(["dead-1"]);
  });

  test("counts Nodes just deleted as part of the scope, once", () => {
    const [first, second, third] = dead(3);
    const rounds = new QuickRounds(AT_ONCE);
    expect(rounds.deletesAt(0, [first, ...live(8)])).toEqual(["dead-0"]);
    expect(rounds.deletesAt(MINUTE, [first, second, ...live(7)])).toEqual(["dead-0"]);
    expect(rounds.deletesAt(2 * MINUTE, [second, third, ...live(7)])).toEqual(["dead-1"]);
  });

  test("plans a failed delete again, and counts it from the last try", () => {
    const [first, second] = dead(2);
    const rounds = new QuickRounds(AT_ONCE);
    rounds.deletesAt(0, [first, ...live(1)]);
    expect(rounds.deletesAt(5 * MINUTE, [second, first, ...live(1)])).toEqual(["dead-0"]);
    expect(rounds.deletesAt(14 * MINUTE, [second, ...live(1)])).toEqual([]);
  });

  test("gives every Node its turn while some deletes keep failing, within the cap", () => {
    const failing = entries(2, "failing", ABSENT);
    let others = dead(2);
    const rounds = new QuickRounds(AT_ONCE);
    const turns = [];
    for (let minute = 0; minute < 70; minute++) {
      const names = rounds.deletesAt(minute * MINUTE, [...failing, ...others, ...live(1)]);
      expect(names.length).toBeLessThanOrEqual(1);
      if (names[0] && names[0] !== turns.at(-1)?.[1]) turns.push([minute, names[0]]);
      others = others.filter(({ node }) => node.metadata.name !== names[0]);
    }
    expect(turns).toEqual([
      [0, "failing-0"],
      [10, "failing-1"],
      [20, "dead-0"],
      [30, "dead-1"],
      [40, "failing-0"],
      [50, "failing-1"],
      [60, "failing-0"],
    ]);
  });

  test("with finalSkipsCap, recorded deletions neither wait for it nor use it up", () => {
    const rounds = new QuickRounds({ ...AT_ONCE, finalSkipsCap: true });
    const names = rounds.deletesAt(0, [...entries(700, "final", FINAL), ...dead(250), ...live(50)]);
    expect(names.filter((name) => name.startsWith("final"))).toHaveLength(700);
    expect(names.filter((name) => name.startsWith("dead"))).toHaveLength(200);
  });

  test("is shared by a Node with no region label, with every region that it could be in", () => {
    const inRegion = (name, region) =>
      entry(name, FINAL, { labels: { "topology.kubernetes.io/region": region } });
    const [bare, first, second] = [entry("bare", FINAL), inRegion("a", "r1"), inRegion("b", "r2")];
    expect(new QuickRounds(AT_ONCE).deletesAt(0, [first, bare])).toEqual(["a"]);
    expect(new QuickRounds(AT_ONCE).deletesAt(0, [first, second, bare])).toEqual(["a", "b"]);
    const rounds = new QuickRounds(AT_ONCE);
    expect(rounds.deletesAt(0, [bare, first, second])).toEqual(["bare"]);
    expect(rounds.deletesAt(MINUTE, [first, second])).toEqual([]);
  });

  test("is each scope's own", () => {
    const list = ["p1", "p2"].flatMap((scope) => entries(2, scope, FINAL, { scope }));
    expect(new QuickRounds(AT_ONCE).deletesAt(0, list)).toEqual(["p1-0", "p2-0"]);
  });

  test("lasts one window, and no more, when the clock is set back", () => {
    const [first, ...rest] = [...dead(2), ...live(1)];
    const rounds = new QuickRounds(AT_ONCE);
    rounds.deletesAt(60 * MINUTE, [first, ...rest]);
    expect(rounds.deletesAt(0, rest)).toEqual([]);
    expect(rounds.deletesAt(10 * MINUTE, rest)).toEqual(["dead-1"]);
  });
});
