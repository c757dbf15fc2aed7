import { hasShape, isFlag, isListOf, isText, isTime, isTimeOrNull, type Shape } from "../state.js";
import type { Rules } from "./policy.js";
import type { LifecycleEntry } from "./types.js";

/** A Node whose instance was absent when the cloud last gave a definite answer. */
export interface Absence {
  readonly uid: string;
  readonly providerId: string;
  /** The first `absent` since the instance was last present. */
  readonly firstAt: number;
  /** The start of the unbroken run of `absent`s that reaches this round, if there is one. */
  readonly since: number | null;
  readonly final: boolean;
}

/** A planned deletion that still counts against its scope's cap. */
export interface Deletion {
  readonly uid: string;
  readonly scope: string;
  readonly at: number;
}

/** The stored format. Users keep it across releases, so a change needs a version and a migration. */
export interface LifecycleState {
  readonly version: 1;
  readonly at: number;
  readonly absences: readonly Absence[];
  readonly deletions: readonly Deletion[];
  /** The scopes in which the cloud missed several instances and showed none. */
  readonly blindScopes: readonly string[];
}

const STATE: Shape<LifecycleState> = {
  version: (version) => version === 1,
  at: isTime,
  absences: isListOf<Absence>({
    uid: isText,
    providerId: isText,
    firstAt: isTime,
    since: isTimeOrNull,
    final: isFlag,
  }),
  deletions: isListOf<Deletion>({ uid: isText, scope: isText, at: isTime }),
  blindScopes: (names) => Array.isArray(names) && names.every(isText),
};

/** What of the last round's state still holds. */
export interface Memory {
  /** By the Node's UID. */
  readonly absences: ReadonlyMap<string, Absence>;
  readonly deletions: readonly Deletion[];
  readonly blindScopes: ReadonlySet<string>;
}

function isSound(state: unknown): state is LifecycleState {
  const isInOrder = ({ firstAt, since }: Absence) => since === null || since >= firstAt;
  return hasShape(state, STATE) && state.absences.every(isInOrder);
}

export function recall(state: unknown, now: number, rules: Rules): Memory {
  if (!isSound(state)) return { absences: new Map(), deletions: [], blindScopes: new Set() };

  // After a long pause, or a clock set back, nobody knows what happened in between.
  const isContinuous = now >= state.at && now - state.at < rules.maxRoundGapMs;
  const absences = new Map<string, Absence>();
  for (const absence of state.absences) {
    absences.set(absence.uid, isContinuous ? absence : { ...absence, firstAt: now, since: null });
  }
  const deletions = state.deletions
    .filter(({ at }) => now - at < rules.capWindowMs)
    .map(({ uid, scope, at }) => ({ uid, scope, at: Math.min(at, now) }));
  return { absences, deletions, blindScopes: new Set(state.blindScopes) };
}

/** The Node's absence after this round's observation, if it has one. */
export function trackAbsence(
  { node, observation }: LifecycleEntry,
  known: ReadonlyMap<string, Absence>,
  now: number,
): Absence | undefined {
  if (observation.state === "present") return undefined;
  const uid = node.metadata?.uid ?? "";
  const providerId = node.spec?.providerID ?? "";
  const sameUid = known.get(uid);
  const before = sameUid?.providerId === providerId ? sameUid : undefined;

  const isAbsent = observation.state === "absent";
  if (!isAbsent && !before) return undefined;
  // A final absence outlasts `unknown`: soon after a termination, OCI will no longer say.
  const final = before?.final === true || (isAbsent && observation.final === true);
  const since = isAbsent || final ? (before?.since ?? now) : null;
  return { uid, providerId, firstAt: before?.firstAt ?? now, since, final };
}
