import { isTerminating } from "../kube-object.js";
import type { KubeNode } from "../node.js";
import type { Round } from "./options.js";
import type { Deletion } from "./stored.js";

/** Limits how many of a scope's Nodes go in one window. Each planned deletion takes a place. */
export class DeletionCap {
  /** The scope's Nodes, those deleted within the window included. */
  private size = 0;
  /** By the Node's UID. */
  private readonly places = new Map<string, Deletion>();
  private oldestAt: number | undefined;

  constructor(
    private readonly scope: string,
    private readonly round: Round,
  ) {}

  /** Call for every recent deletion before any {@link addNode}. */
  addDeletion(deletion: Deletion): void {
    if (!this.places.has(deletion.uid)) this.size += 1;
    this.places.set(deletion.uid, deletion);
  }

  addNode(node: KubeNode): void {
    const place = this.places.get(node.metadata?.uid ?? "");
    if (!place) {
      this.size += 1;
      return;
    }
    // The Node is still here a whole window after it was first to go, so its deletes are failing.
    // It gives up its place, or it would keep every other Node waiting for ever.
    const heldForMs = this.round.now - (place.firstAt ?? place.at);
    if (heldForMs >= this.round.capWindowMs && !isTerminating(node)) this.places.delete(place.uid);
  }

  get limit(): number {
    // 0.29 * 100 is 28.999… in floating point.
    const share = Math.floor(this.size * this.round.capFraction + 1e-9);
    return Math.max(Math.floor(this.round.capMinimum), share);
  }

  /** A delete that is tried again has its place already. */
  hasRoom(uid: string): boolean {
    return this.places.has(uid) || this.places.size < this.limit;
  }

  takePlace(uid: string): void {
    const place = this.places.get(uid);
    const retried = place && { firstAt: place.firstAt ?? place.at };
    this.places.set(uid, { uid, scope: this.scope, at: this.round.now, ...retried });
  }

  /** How long it is until the oldest place is free. */
  get freeInMs(): number {
    if (this.limit === 0) return Infinity;
    this.oldestAt ??= this.deletions.reduce((oldest, { at }) => Math.min(oldest, at), Infinity);
    return this.oldestAt + this.round.capWindowMs - this.round.now;
  }

  get deletions(): Deletion[] {
    return [...this.places.values()];
  }
}
