// Kubernetes' cloud controller says that it will delete a Node before it tries, and says nothing when
// it succeeds. So a Node was deleted only if some attempt has no failure to go with it.

/** What one log entry says about deleting a Node. */
export interface DeletionStep {
  readonly node: string;
  readonly step: "attempt" | "failure";
  /** The controller tells of each step twice: in its log, and a moment later in an event. */
  readonly channel: "log" | "event";
}

// A Node's name: "worker-1.example.com"
const NAME = String.raw`([a-z\d](?:[a-z\d.-]{0,251}[a-z\d])?)`;
// `: ` in plain text, `" node="` in structured text, and `","node":{"name":"` in JSON
const BEFORE_NAME = String.raw`(?:: |\W{1,6}node\W{1,6}(?:name\W{1,6})?)`;

const describe = (
  step: DeletionStep["step"],
  channel: DeletionStep["channel"],
  source: string,
) => ({
  step,
  channel,
  pattern: new RegExp(source, "i"),
});

const SENTENCES = [
  describe("failure", "log", String.raw`unable to delete node \\*"${NAME}`),
  describe("failure", "event", `Failed deleting node ${NAME}: `),
  // At -v=2 and above.
  describe(
    "attempt",
    "log",
    `deleting node since it is no longer present in cloud provider${BEFORE_NAME}${NAME}`,
  ),
  describe(
    "attempt",
    "event",
    `Deleting node ${NAME} because it does not exist in the cloud provider`,
  ),
  // In older releases.
  describe(
    "attempt",
    "event",
    `Deleting Node ${NAME} because it's not present according to cloud provider`,
  ),
];
const ANY_SENTENCE = /elet(?:e|ing) [Nn]ode /;

export function findDeletionStep(text: string): DeletionStep | undefined {
  if (!ANY_SENTENCE.test(text)) return undefined;
  for (const { step, channel, pattern } of SENTENCES) {
    const node = pattern.exec(text)?.[1];
    // A copy, since a slice would keep its whole chunk of the log in memory.
    if (node) return { node: structuredClone(node), step, channel };
  }
  return undefined;
}

/** This keeps memory bounded, whatever the log holds. */
const MAX_NODES = 10_000;

interface Steps<Place> {
  readonly attempt: { log: number; event: number };
  readonly failure: { log: number; event: number };
  /** The first attempt since the last failure. */
  place: Place;
  hasJustFailed: boolean;
}

function wasDeleted({ attempt, failure }: Steps<unknown>): boolean {
  if (attempt.log > 0) return attempt.log > failure.log;
  return attempt.event > Math.max(failure.log, failure.event);
}

/** Works out from the steps in a log which Nodes were deleted. A `Place` is the caller's note of where a step stands. */
export class DeletionTally<Place> {
  readonly #nodes = new Map<string, Steps<Place>>();

  add({ node, step, channel }: DeletionStep, place: Place): void {
    const steps = this.#nodes.get(node) ?? {
      attempt: { log: 0, event: 0 },
      failure: { log: 0, event: 0 },
      place,
      hasJustFailed: false,
    };
    if (this.#nodes.size < MAX_NODES) this.#nodes.set(node, steps);
    // A log may begin with a failure whose attempt was cut off.
    const isFirstLogged = channel === "log" && steps.attempt.log === 0;
    if (step === "attempt" && isFirstLogged) steps.failure.log = 0;
    if (step === "attempt" && steps.hasJustFailed) steps.place = place;
    steps.hasJustFailed = step === "failure";
    steps[step][channel]++;
  }

  /** The Nodes that the controller went to delete: those that went, and those for which every attempt failed. */
  list(): { readonly node: string; readonly place: Place; readonly isDeleted: boolean }[] {
    return [...this.#nodes].map(([node, steps]) => ({
      node,
      place: steps.place,
      isDeleted: wasDeleted(steps),
    }));
  }
}
