/** What must hold on every cloud, from the SDK's call to the planner's decision. */
import { beforeEach, describe, expect, test } from "vitest";
import { planNodeLifecycle } from "../../dist/index.js";

const MINUTE = 60_000;
const START = Date.parse("2026-06-01T00:00:00Z");
const HTML = { "content-type": "text/html" };

const FAULTS_ON_THE_WAY = [
  ["a proxy's 404 page", [404, "<html><h1>404 Not Found</h1></html>", HTML]],
  ["an empty 404", [404, ""]],
  ["a proxy's login page", [200, "<html><body>Please sign in</body></html>", HTML]],
  ["an empty 200", [200, ""]],
  ["a dropped connection", undefined],
];

const nodeOf = (name, ready) => ({
  metadata: { name, uid: name, creationTimestamp: "2026-01-01T00:00:00Z" },
  status: { conditions: [{ type: "Ready", status: ready }] },
});

/** Whether three hours of this observation delete a Node, while the cloud shows its neighbour. */
export function endsDeleted(observation) {
  const entries = [
    { node: nodeOf("suspect", "Unknown"), observation },
    { node: nodeOf("neighbour", "True"), observation: { state: "present", value: {} } },
  ];
  // A plain absence counts only against a Node whose machine has been seen.
  const present = entries.map(({ node }) => ({ node, observation: entries[1].observation }));
  planNodeLifecycle(present, { now: START - MINUTE }).plans.forEach(({ patch }, index) => {
    entries[index].node.metadata.annotations = patch?.metadata?.annotations;
  });
  let state;
  for (let minute = 0; minute < 180; minute += 3) {
    const now = START + minute * MINUTE;
    const round = planNodeLifecycle(entries, { now, state });
    if (round.plans[0].action === "delete") return true;
    state = round.state;
  }
  return false;
}

/**
 * `healthy` answers as a cloud that has the machines `ids.running` and `ids.stopped`, and lacks
 * `ids.missing`. `running` is the instance that the first must give. Each of `refusals` is
 * `[name, kind of error, answer]`. `provesAbsence` names the look-ups that can tell a machine is gone.
 */
export function testCloud({ server, lookups, healthy, ids, running, refusals, provesAbsence }) {
  beforeEach(() => {
    server.answer = healthy;
  });

  describe.each(["get", "list"])("by %s", (way) => {
    const lookUp = lookups[way];

    test("a running machine gives its provider ID, labels and addresses", async () => {
      expect(await lookUp(ids.running)).toMatchObject({
        state: "present",
        value: { ...running, shutdown: false },
      });
    });

    test("a stopped machine is shut down, and keeps its Node", async () => {
      const seen = await lookUp(ids.stopped);
      expect(seen).toMatchObject({ state: "present", value: { shutdown: true } });
      expect(endsDeleted(seen)).toBe(false);
    });

    if (provesAbsence.includes(way)) {
      test("a missing machine ends as a deleted Node", async () => {
        const seen = await lookUp(ids.missing);
        expect(seen).toEqual({ state: "absent", about: expect.any(String) });
        expect(endsDeleted(seen)).toBe(true);
      });
    }

    test.each(refusals)("%s is %s, and deletes no Node", async (_, kind, answer) => {
      server.answer = () => answer;
      const seen = await lookUp(ids.missing);
      expect(seen).toMatchObject({ state: "unknown", cause: { kind } });
      expect(endsDeleted(seen)).toBe(false);
    });

    test.each(FAULTS_ON_THE_WAY)("%s deletes no Node", async (_, answer) => {
      server.answer = () => answer;
      const seen = await lookUp(ids.running);
      expect([seen.state, endsDeleted(seen)]).toEqual(["unknown", false]);
    });
  });
}
