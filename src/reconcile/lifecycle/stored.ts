/**
 * The stored format of `planNodeLifecycle`'s state. Users keep it across releases. An optional field
 * may be added, since older releases ignore it. Any other change needs a version and a migration.
 */
import * as z from "zod/mini";
import type { Diagnostic } from "../../shared/result.js";
import { epochMs } from "../arguments.js";
import { hashText } from "../hash.js";
import { type PlannerState, readState } from "../state.js";

/** A Node whose instance was absent when the cloud last gave a definite answer. */
export interface Absence {
  readonly uid: string;
  /** The hash of the Node's provider ID. An Azure ID has 200 characters, and the state need only notice a change. */
  readonly machine: string;
  /** The first `absent` since the instance was last present. */
  readonly firstAt: number;
  /** The start of the unbroken run of `absent`s that reaches this round, if there is one. */
  readonly since: number | null;
  /** The start of the kubelet's silence within the absence, if it is silent. */
  readonly silentSince: number | null;
  /** The Node's `lastHeartbeatTime` in the last round, by the Node's own clock. */
  readonly heartbeat: number | null;
  /** The last round in which the Node showed life. */
  readonly aliveAt: number | null;
  /** The last round that planned to delete it. */
  readonly deleteTriedAt: number | null;
  readonly final: boolean;
  /** It showed life while the cloud showed other machines. */
  readonly outOfSight: boolean;
  /** It showed life after its machine was deleted or replaced, so another machine's kubelet runs it. */
  readonly adopted: boolean;
}

/** A planned deletion that still counts against its scope's cap. */
export interface Deletion {
  readonly uid: string;
  readonly scope: string;
  /** When it was last planned. */
  readonly at: number;
  /** When it took its place in the cap, if that was earlier. */
  readonly firstAt?: number | undefined;
}

export interface LifecycleState {
  readonly at: number;
  readonly absences: readonly Absence[];
  readonly deletions: readonly Deletion[];
  /** The scopes, and the groups of machines, of which the cloud missed several and showed none. */
  readonly blindScopes: readonly string[];
  readonly blindGroups: readonly string[];
}

const time = z.nullable(epochMs);
const flag = z.boolean();
const isInOrder = z.refine<Absence>(
  ({ firstAt, since }) => since === null || since >= firstAt,
  "an absence whose times are in order",
);

/** An absence is stored as a row with no names, so that 5,000 of them fit in a ConfigMap's 1 MiB. */
const ROW = z.tuple([
  z.string(),
  z.string(),
  epochMs,
  time,
  time,
  time,
  time,
  time,
  flag,
  flag,
  flag,
]);
type Row = z.output<typeof ROW>;

function writeRow(absence: Absence): Row {
  const { uid, machine, firstAt, since, silentSince, heartbeat, aliveAt, deleteTriedAt } = absence;
  const times = [firstAt, since, silentSince, heartbeat, aliveAt, deleteTriedAt] as const;
  return [uid, machine, ...times, absence.final, absence.outOfSight, absence.adopted];
}

function readRow([uid, machine, firstAt, since, silentSince, heartbeat, ...rest]: Row): Absence {
  const [aliveAt, deleteTriedAt, final, outOfSight, adopted] = rest;
  const times = { firstAt, since, silentSince, heartbeat, aliveAt, deleteTriedAt };
  return { uid, machine, ...times, final, outOfSight, adopted };
}

const VERSION_1_ABSENCE = z.object({
  uid: z.string(),
  providerId: z.string(),
  firstAt: epochMs,
  since: time,
  final: flag,
  heartbeat: z.optional(epochMs),
  aliveAt: z.optional(epochMs),
  outOfSight: z.optional(flag),
  deleteTriedAt: z.optional(epochMs),
});

function migrateAbsence({ providerId, ...old }: z.output<typeof VERSION_1_ABSENCE>): Absence {
  const { heartbeat = null, aliveAt = null, deleteTriedAt = null, outOfSight = false } = old;
  const added = {
    machine: hashText(providerId),
    silentSince: aliveAt ?? old.firstAt,
    adopted: false,
  };
  return { ...old, ...added, heartbeat, aliveAt, deleteTriedAt, outOfSight };
}

const IN_BOTH_VERSIONS = {
  at: epochMs,
  deletions: z.array(
    z.object({ uid: z.string(), scope: z.string(), at: epochMs, firstAt: z.optional(epochMs) }),
  ),
  blindScopes: z.array(z.string()),
  blindGroups: z._default(z.array(z.string()), []),
};

const STATE = z.discriminatedUnion(
  "version",
  [
    z.object({
      version: z.literal(2),
      absences: z.array(z.pipe(ROW, z.transform(readRow)).check(isInOrder)),
      ...IN_BOTH_VERSIONS,
    }),
    z.object({
      version: z.literal(1),
      absences: z.array(z.pipe(VERSION_1_ABSENCE, z.transform(migrateAbsence)).check(isInOrder)),
      ...IN_BOTH_VERSIONS,
    }),
  ],
  "1 or 2",
);

export function readLifecycleState(state: unknown): {
  stored?: LifecycleState;
  diagnostics: readonly Diagnostic[];
} {
  return readState<LifecycleState>(STATE, state);
}

export function writeLifecycleState(state: LifecycleState): PlannerState {
  const stored = { version: 2, ...state, absences: state.absences.map(writeRow) };
  return stored;
}
