/** One round: list the Nodes, ask the cloud, plan, save the state, and carry out the plans. */
import {
  type KubeNode,
  type LifecycleEntry,
  type NodePlan,
  planNodeLifecycle,
} from "../reconcile/index.js";
import { isUninitialized } from "../reconcile/node.js";
import { carryOut, type Tools } from "./carry-out.js";
import { explainError, Failure } from "./failure.js";
import { joinEntries } from "./join.js";
import type { NodeSource } from "./node-source.js";
import { runWithDeadline } from "./waits.js";

const WRITES_IN_FLIGHT = 8;

export interface RoundOutcome {
  /** Whether a read or a write failed, so that the next round should come soon. */
  readonly hasFailures: boolean;
  /** When the first hold ends, in epoch milliseconds. */
  readonly dueAt: number;
}

/** @throws if the Nodes cannot be listed or observed. Nothing is planned then, so no count of an absence starts again. */
export async function runRound(
  source: NodeSource,
  tools: Tools,
  signal: AbortSignal,
): Promise<RoundOutcome> {
  const { store, reporter, settings } = tools;
  const failures = new Set<string>();
  /** One missing permission fails for every Node, and is said once. */
  const noteFailure = (error: unknown): undefined => {
    if (!failures.has(String(error))) reporter.fail(error, signal);
    failures.add(String(error));
  };

  const startedAt = performance.now();
  const nodes = store.overlay(await source.list());
  // Taken before the cloud is asked, so that a slow round cannot make a brief absence look long.
  const askedAt = Date.now();
  const entries = await observeAll(nodes, tools, signal);
  const now = Date.now();

  const stored = await store.openState().catch(noteFailure);
  const times = { now, roundStartedAt: Math.min(askedAt, now) };
  const { plans, state, diagnostics } = planNodeLifecycle(entries, {
    ...settings.policy,
    ...times,
    state: stored?.state,
  });
  warnOfUnknowns(entries, tools);
  // A look-up that failed as a whole is a missed round. Saving it would start every hour's wait again.
  const isMissed =
    entries.length > 1 && entries.every(({ observation }) => observation.state === "unknown");
  if (!isMissed) reporter.warn(diagnostics);
  // Saved first, so that a crash cannot make the cap forget a deletion. Unsaved, the round deletes nothing.
  const isSaved = !isMissed && (await stored?.save(state).then(() => true, noteFailure));

  const tasks = entries.flatMap((entry, index) => {
    const plan = plans[index];
    return plan && (isSaved || plan.action !== "delete") ? { entry, plan } : [];
  });
  const queue = tasks.sort((a, b) => Number(isUrgent(b)) - Number(isUrgent(a))).values();
  const work = async () => {
    for (const { entry, plan } of queue)
      if (!signal.aborted) await carryOut(entry, plan, tools).catch(noteFailure);
  };
  await Promise.all(Array.from({ length: WRITES_IN_FLIGHT }, work));
  signal.throwIfAborted();

  reporter.endRound();
  const held = plans.filter(({ action }) => action === "hold").length;
  const durationMs = Math.round(performance.now() - startedAt);
  const message = `The round took ${durationMs} ms. Nodes: ${nodes.length}, held: ${held}.`;
  reporter.emit({ type: "round", nodes: nodes.length, held, durationMs, message });
  const waitMs = plans.reduce(
    (least, { requeueAfterMs = Infinity }) => Math.min(least, requeueAfterMs),
    Infinity,
  );
  return { hasFailures: failures.size > 0, dueAt: now + waitMs };
}

/** Thousands of annotations or Events must not keep a new Node waiting, or let a deletion's proof grow stale. */
function isUrgent({ entry, plan }: { entry: LifecycleEntry; plan: NodePlan }): boolean {
  return plan.action === "delete" || isUninitialized(entry.node);
}

async function observeAll(
  nodes: readonly KubeNode[],
  { settings }: Tools,
  signal: AbortSignal,
): Promise<LifecycleEntry[]> {
  const given: unknown = await runWithDeadline(signal, settings.observeTimeoutMs, (deadline) =>
    settings.observe([...nodes], deadline),
  ).catch((error: unknown) => {
    throw new Failure("observe", `observe failed: ${explainError(error)}`);
  });
  if (!Array.isArray(given))
    throw new Failure("observe", "observe must give a list of entries, as observeNodes does.");
  return joinEntries(nodes, given);
}

/** A Ready Node is kept whatever the cloud says, so without this a wrong password would go unnoticed. */
function warnOfUnknowns(entries: readonly LifecycleEntry[], { reporter }: Tools): void {
  for (const { node, observation } of entries) {
    const { cause } = observation as { cause?: { reason: string; hint: string } | null };
    const why = cause && `${cause.reason}. ${cause.hint}`;
    if (!why || !reporter.isNews(why)) continue;
    reporter.emit({
      type: "warning",
      message: `The cloud did not say whether the machine of ${node.metadata?.name ?? ""} exists: ${why}`,
    });
  }
}
