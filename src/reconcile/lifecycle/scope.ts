import { DeletionCap } from "./cap.js";
import type { Round } from "./options.js";

/** What the cloud says of some machines in one round, which shows whether it can be believed about any one of them. */
export class Tally {
  present = 0;
  missing = 0;
  /** A Node whose kubelet reports long after its machine went missing: the cloud misses live machines. */
  contradictedBy: string | undefined;

  /** @param wasBlind - whether it was {@link isBlind} in the last round */
  constructor(readonly wasBlind: boolean) {}

  /** Several machines are missing and none is present, as with another project's credentials. */
  get isBlind(): boolean {
    return this.present === 0 && this.missing > 1;
  }
}

/** The Nodes that one set of credentials should see. They share a cap. */
export class Scope {
  readonly cap: DeletionCap;
  /** Its own cap, and those of the regions that its Nodes could be in if they name none. */
  readonly caps: DeletionCap[];
  readonly all: Tally;
  /** The machines that were once seen together, by the token in their Nodes' annotation. */
  readonly groups = new Map<string, Tally>();
  private chosenGroup: string | undefined;

  constructor(
    readonly name: string,
    wasBlind: boolean,
    round: Round,
  ) {
    this.cap = new DeletionCap(name, round);
    this.caps = [this.cap];
    this.all = new Tally(wasBlind);
  }

  /**
   * The group of every machine that is present now: the one that most of them have, or else a new
   * one that is named `newToken`. Call it once every Node is counted.
   */
  chooseGroup(newToken: string): string {
    if (this.chosenGroup !== undefined) return this.chosenGroup;
    let [token, most] = [newToken, 0];
    for (const [each, { present }] of this.groups) {
      if (present > most) [token, most] = [each, present];
    }
    return (this.chosenGroup = token);
  }
}
