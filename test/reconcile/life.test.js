import { describe, expect, test } from "vitest";
import { ABSENT, FINAL, MINUTE, PRESENT, START, UNINITIALIZED, UNKNOWN } from "./nodes.js";
import { entry, QuickRounds, WITNESS } from "./rounds.js";

const DELETE = "delete instance-absent";
const ALIVE = "hold node-showed-life";
const at = (seconds) => new Date(START + seconds * 1000).toISOString();
const ready = (heartbeat, options, observation = ABSENT) =>
  entry("a", observation, { ready: "True", heartbeat, ...options });
const notReady = entry("a", ABSENT);

/** QuickRounds in which the Node is Ready and unseen. `beats` maps each round's second to its heartbeat's. */
function after(beats, { others = [WITNESS], policy, node } = {}) {
  const rounds = new QuickRounds(policy);
  for (const [second, beat] of Object.entries(beats)) {
    rounds.at(second * 1000, ready(at(beat), node), ...others);
  }
  return rounds;
}

/** The verdict on `first` after a round every five minutes, from minute 10 to `minutes`. */
function until(rounds, minutes, first = notReady) {
  let verdict;
  for (let minute = 10; minute <= minutes; minute += 5) {
    verdict = rounds.at(minute * MINUTE, first, WITNESS);
  }
  return verdict;
}

test.each([
  ["moves after 90 seconds", { 0: -10, 120: 91 }, ALIVE],
  ["moves, by a clock an hour behind", { 0: -3700, 120: -3500 }, ALIVE],
  ["moves, by a clock an hour ahead", { 0: 3600, 120: 3700 }, ALIVE],
  ["moves, by a clock four minutes behind", { 0: -240, 280: -240, 300: 60 }, ALIVE],
  ["stands still", { 0: -10, 120: -10, 400: -10 }, DELETE],
  ["stands still, by a clock an hour ahead", { 0: 3600, 120: 3600 }, DELETE],
  ["moves only within 90 seconds", { 0: -10, 60: 60, 90: 90, 400: 90 }, DELETE],
  ["moved within 90 seconds, but is noticed later", { 0: -10, 300: 30 }, DELETE],
])("an unseen Node whose heartbeat %s", (_, beats, verdict) => {
  expect(until(after(beats), 15)).toBe(verdict);
});

test("a heartbeat that moves while Ready is False is a sign of life", () => {
  const rounds = after({ 0: 0 });
  rounds.at(5 * MINUTE, entry("a", ABSENT, { ready: "False", heartbeat: at(300) }), WITNESS);
  expect(until(rounds, 600)).toBe(ALIVE);
});

test("an old heartbeat that is seen for the first time is no sign of life", () => {
  const rounds = new QuickRounds();
  rounds.at(0, ready(undefined), WITNESS);
  rounds.at(2 * MINUTE, ready(at(-600)), WITNESS);
  expect(until(rounds, 15)).toBe(DELETE);
});

test("a heartbeat may be a Date, and the same time in another form is no change", () => {
  const rounds = after({ 0: 3600 });
  rounds.at(2 * MINUTE, ready(new Date(at(3600))), WITNESS);
  expect(until(rounds, 15)).toBe(DELETE);
  rounds.at(16 * MINUTE, ready(new Date(at(3700))), WITNESS);
  expect(rounds.at(17 * MINUTE, notReady, WITNESS)).toBe(ALIVE);
});

describe("a Node that showed life", () => {
  const LIFE = { 0: 0, 300: 300 };

  test("stays for good, through unknown answers and pauses", () => {
    const rounds = after(LIFE);
    rounds.at(6 * MINUTE, entry("a", UNKNOWN), WITNESS);
    expect(until(rounds, 600)).toBe(ALIVE);
    rounds.at(700 * MINUTE, notReady, WITNESS);
    expect(rounds.at(705 * MINUTE, notReady, WITNESS)).toBe(ALIVE);
  });

  test.each([
    ["the state is lost", (rounds) => (rounds.state = undefined)],
    ["its patch is lost", (rounds) => rounds.annotations.clear()],
    ["a round leaves it out", (rounds) => rounds.plansAt(6 * MINUTE, [WITNESS])],
  ])("stays if %s", (_, mishap) => {
    const rounds = after(LIFE);
    mishap(rounds);
    expect(until(rounds, 600)).toBe(ALIVE);
  });

  test("stays if the life came while its own look-up failed", () => {
    const rounds = after({ 0: 0 });
    rounds.at(5 * MINUTE, ready(at(300), {}, UNKNOWN), WITNESS);
    expect(until(rounds, 600)).toBe(ALIVE);
  });

  test("stays while it is uninitialised, with no state", () => {
    const isNew = { taints: [UNINITIALIZED], group: null };
    const rounds = after(LIFE, { node: isNew });
    rounds.state = undefined;
    expect(until(rounds, 600, entry("a", ABSENT, isNew))).toBe(ALIVE);
  });

  test("goes on a final absence", () => {
    expect(until(after(LIFE), 10, entry("a", FINAL))).toBe("delete instance-deleted");
  });

  test("goes as usual once its machine has been seen", () => {
    const rounds = after(LIFE);
    rounds.at(6 * MINUTE, ready(at(300), {}, PRESENT), WITNESS);
    expect(until(rounds, 15)).toBe(DELETE);
  });

  test("does not protect a new Node of its name, or keep other dead Nodes", () => {
    expect(until(after(LIFE), 15, entry("a", ABSENT, { uid: "new" }))).toBe(DELETE);
    const rounds = after(LIFE);
    const list = [notReady, entry("dead", ABSENT), WITNESS];
    rounds.plansAt(6 * MINUTE, list);
    expect(rounds.deletesAt(8 * MINUTE, list)).toEqual(["dead"]);
  });

  test("only while the cloud showed no machine gets no patch, and goes after a silent hour", () => {
    const outage = { others: [{ ...WITNESS, observation: ABSENT }] };
    expect(after(LIFE, outage).annotations.size).toBe(0);
    expect(until(after(LIFE, outage), 60)).toBe(ALIVE);
    expect(until(after(LIFE, outage), 65)).toBe(DELETE);
    const policy = { silentForMs: Infinity };
    expect(until(after(LIFE, { ...outage, policy }), 600)).toBe(ALIVE);
  });
});
