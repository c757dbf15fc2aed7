import { isReady } from "../node.js";
import type { Absence, Deletion } from "./memory.js";
import type { Rules } from "./policy.js";
import type { LifecycleEntry } from "./types.js";

/** One round's tally of the Nodes that vouch for one another and share a cap. */
export class Scope {
  /** How many of its Nodes have an instance that is present. */
  present = 0;
  /** A Ready Node whose instance has been absent for too long: the cloud misses live machines. */
  contradictedBy: string | undefined;

  /** Its Nodes, those deleted within the window included. */
  private size = 0;
  private missing = 0;
  private readonly deletedAt = new Map<string, number>();

  constructor(
    readonly name: string,
    /** Whether it was {@link isBlind} in the last round. */
    readonly wasBlind: boolean,
    private readonly rules: Rules,
    private readonly now: number,
  ) {}

  /** Call for every recent deletion before any {@link addNode}. */
  addDeletion({ uid, at }: Deletion): void {
    this.deletedAt.set(uid, at);
    this.size += 1;
  }

  addNode({ node, observation }: LifecycleEntry, absence: Absence | undefined): void {
    if (!this.deletedAt.has(node.metadata?.uid ?? "")) this.size += 1;
    if (observation.state === "present") this.present += 1;
    if (absence) this.missing += 1;
    // `firstAt` ignores breaks, or a flaky API would keep this count under that of rule 2.
    if (absence && isReady(node) && this.now - absence.firstAt > this.rules.readyAbsentForMs) {
      this.contradictedBy ??= node.metadata?.name ?? absence.uid;
    }
  }

  /** The mark of credentials for the wrong project: several instances missing, and none present. */
  get isBlind(): boolean {
    return this.present === 0 && this.missing > 1;
  }

  get cap(): number {
    // 0.29 * 100 is 28.999… in floating point.
    const share = Math.floor(this.size * this.rules.capFraction + 1e-9);
    return Math.max(Math.floor(this.rules.capMinimum), share);
  }

  /** Books a deletion if the cap has room. One that is tried again keeps its place. */
  claimDeletion(uid: string): boolean {
    if (!this.deletedAt.has(uid) && this.deletedAt.size >= this.cap) return false;
    this.deletedAt.set(uid, this.now);
    return true;
  }

  get deletions(): Deletion[] {
    return Array.from(this.deletedAt, ([uid, at]) => ({ uid, scope: this.name, at }));
  }
}
