import { createRandom } from "../../support/random.js";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;

const UNINITIALIZED = {
  key: "node.cloudprovider.kubernetes.io/uninitialized",
  effect: "NoSchedule",
};
/** Kubelet reports its conditions when they change, and otherwise this often. */
const HEARTBEAT_PERIOD = 5 * MINUTE;
const HEARTBEAT_GRACE = 40 * SECOND;
const FAULTS = [
  "forbidden",
  "wrongProject",
  "outage",
  "badProxy",
  "flaky",
  "partition",
  "kubeletsDown",
];

/** What a history has besides the everyday faults, and what share of the histories asked for it gets. */
export const SCENARIOS = {
  "one project": { share: 0.9 },
  // The credentials never see the second project.
  "two projects": { share: 0.1, isSplit: true, sees: (isForeign) => !isForeign },
  "credentials move": {
    share: 0.1,
    isSplit: true,
    sees: (isForeign, isLate) => isForeign === isLate,
  },
  "credentials lose a project": {
    share: 0.1,
    isSplit: true,
    sees: (isForeign, isLate) => !isForeign || !isLate,
  },
  "hidden, reporting False": { share: 0.1, hides: { minutes: [2, 120], status: "False" } },
  "hidden by a host fault": { share: 0.1, hides: { minutes: [2, 30], status: "Unknown" } },
  "name taken": { share: 0.1, takesNames: true },
};
const AUTOSCALED = { key: "ToBeDeletedByClusterAutoscaler", effect: "NoSchedule" };

/**
 * One cluster's true history, which no controller can change. A machine is the truth about a Node:
 * `diedAt` is set once it is really deleted. The first machine of each region never dies.
 */
export class World {
  now = Date.UTC(2026, 0, 1);
  machines = [];
  faults = [];
  /** The kinds of event that this history has had. */
  events = new Set();
  /** When this round's first question was sent. `now` is when its last answer came. */
  roundStartedAt = this.now;
  #serial = 0;
  #isLate = false;
  #slowUntil = 0;
  #laggingUntil = 0;

  constructor(seed, scenario) {
    const random = (this.random = createRandom(seed));
    this.scenario = SCENARIOS[scenario];
    this.isSpot = scenario === "one project" && seed % 90 === 0;
    this.isSplit = this.scenario.isSplit;
    this.provider = random.pick(["openstack", "oci"]);
    this.regions = ["iad", "phx", "fra"].slice(0, random.pick([1, 1, 2, 3]));
    this.roundMs = random.pick([20, 30, 60]) * SECOND;
    this.calmAt = this.now + random.between(120, 240) * MINUTE;
    this.credentialsChangeAt = this.now + random.between(25, 90) * MINUTE;

    const size = this.isSpot ? 1000 : random.between(2, 15) * this.regions.length;
    for (let index = 0; index < size; index++) {
      const isAnchor = index < this.regions.length;
      const region = this.regions[index % this.regions.length];
      const machine = this.#boot({ region, isAnchor, bornAt: this.now - 24 * 60 * MINUTE });
      machine.isForeign = Boolean(this.isSplit) && !isAnchor && random.chance(0.4);
      this.#initialise(machine);
    }
  }

  get isCalm() {
    return this.now >= this.calmAt;
  }

  /** Moves on by one round, and leaves in each machine's `answer` what the cloud says of it now. */
  step() {
    this.now += this.roundMs;
    this.roundStartedAt = this.now;
    // In a slow round, the answers all come at its end, or all but the last at its start.
    const delay = this.now < this.#slowUntil ? this.random.between(30, 150) * SECOND : 0;
    const answersComeLate = delay > 0 && this.random.chance(0.5);
    if (answersComeLate) this.now += delay;
    if (!this.isCalm) this.#stir();
    // A fault ends while the controller is part-way through its Nodes.
    const turn = this.random.between(0, this.machines.length - 1);
    for (const [index, machine] of this.machines.entries()) {
      if (index === turn) {
        this.faults = this.faults.filter(({ until }) => until > this.now && !this.isCalm);
        this.#isLate = this.now >= this.credentialsChangeAt;
      }
      machine.answer = this.#answerFor(machine);
      machine.unseenSince = ["running", "stopped"].includes(machine.answer)
        ? undefined
        : (machine.unseenSince ?? this.now);
      if (machine.shownAt && machine.node.spec.taints?.[0] === UNINITIALIZED)
        this.#initialise(machine);
      this.#report(machine);
    }
    if (!answersComeLate) this.now += delay;
  }

  /** Writes the Node's Ready condition. Only a live kubelet moves its heartbeat. */
  #report(machine) {
    const status = this.#findStatus(machine);
    const hasChanged = status !== machine.status;
    const beats =
      status !== "Unknown" && !machine.diedAt && (hasChanged || this.now >= machine.nextBeatAt);
    if (beats) {
      machine.heartbeat = new Date(this.now + machine.clockSkew);
      machine.nextBeatAt =
        this.now + this.random.between(0.96 * HEARTBEAT_PERIOD, HEARTBEAT_PERIOD);
    }
    if (!beats && !hasChanged) return;
    machine.status = status;
    machine.silentSince = status === "Unknown" ? this.now : undefined;
    machine.node.status.conditions = [
      { type: "Ready", status, lastHeartbeatTime: machine.heartbeat },
    ];
  }

  /** True about once in `minutes`. */
  onceIn(minutes) {
    return this.random.chance(this.roundMs / (minutes * MINUTE));
  }

  #after(leastMinutes, mostMinutes) {
    return this.now + this.random.between(leastMinutes * MINUTE, mostMinutes * MINUTE);
  }

  #boot({ region, name, isAnchor = false, bornAt = this.now }) {
    const uid = `uid-${this.#serial++}`;
    const providerID =
      this.provider === "oci"
        ? `oci://ocid1.instance.oc1.${region}.${this.#serial}`
        : `openstack://${region}/${uid}`;
    const metadata = { name: name ?? `node-${uid}`, uid, creationTimestamp: new Date(bornAt) };
    const node = {
      metadata,
      spec: { providerID, taints: [UNINITIALIZED] },
      status: { nodeInfo: { systemUUID: `firmware-${uid}` } },
    };
    const machine = { node, region, isAnchor, visibleAt: bornAt, sickUntil: 0, stoppedUntil: 0 };
    machine.clockSkew = this.random.chance(0.1) ? this.random.between(-60, 60) * MINUTE : 0;
    this.machines.push(machine);
    return machine;
  }

  #initialise({ node, region }) {
    node.metadata.labels = { "topology.kubernetes.io/region": region };
    delete node.spec.taints;
  }

  #stir() {
    const { random } = this;
    if (this.onceIn(30)) {
      const kind = random.pick(FAULTS);
      const region =
        kind === "partition" || random.chance(0.3) ? random.pick(this.regions) : undefined;
      this.faults.push({ kind, region, until: this.#after(1, 60) });
      this.events.add(kind);
    }
    if (this.onceIn(120)) {
      this.#slowUntil = this.#after(2, 20);
      this.events.add("slowRounds");
    }
    if (this.onceIn(240)) {
      this.#laggingUntil = this.#after(2, 15);
      this.events.add("controlPlaneLag");
    }
    if (this.isSplit && this.onceIn(90)) {
      const until = this.#after(3, 30);
      for (const machine of this.machines) if (machine.isForeign) machine.sickUntil = until;
    }
    const isReclaim = this.isSpot && this.onceIn(60);
    if (isReclaim) this.events.add("spotReclaim");
    for (const machine of this.machines.filter(({ diedAt }) => !diedAt)) {
      if (this.onceIn(300)) machine.sickUntil = this.#after(1, 40);
      if (this.onceIn(900)) machine.stoppedUntil = this.#after(1, 40);
      const { hides } = this.scenario;
      if (hides && !machine.isAnchor && this.onceIn(600))
        machine.hiddenUntil = this.#after(...hides.minutes);
      const dies = this.onceIn(this.isSpot ? 180 : 600) || (isReclaim && random.chance(0.3));
      if (dies && !machine.isAnchor && !machine.isForeign && !machine.predecessor)
        this.#replace(machine);
    }
  }

  #replace(old) {
    const { random } = this;
    old.diedAt = this.now;
    old.listedUntil = this.#after(0, 1);
    old.recordedUntil = random.chance(0.5) ? this.#after(1, 30) : 0;
    if (random.chance(0.3)) old.node.spec.taints = [...(old.node.spec.taints ?? []), AUTOSCALED];
    if (this.scenario.takesNames) return this.#bootNamesake(old);

    // Someone else deletes the old Node, and the new machine registers one of the same name.
    const reusesName = random.chance(0.2);
    if (reusesName) {
      this.machines.splice(this.machines.indexOf(old), 1);
      this.events.add("nameReused");
    }
    const fresh = this.#boot({
      region: old.region,
      name: reusesName ? old.node.metadata.name : undefined,
    });
    fresh.sickUntil = this.#after(1, 45);
    if (random.chance(0.3)) {
      fresh.visibleAt = this.#after(0, 30);
      this.events.add("slowToAppear");
    }
  }

  /** A new machine gets the dead one's name. Its kubelet adopts the old Node, if that is still there when it starts. */
  #bootNamesake(old) {
    const visibleAt = this.#after(1, 10);
    const bornAt = visibleAt + this.random.between(30, 180) * SECOND;
    old.successor = this.#boot({ region: old.region, name: old.node.metadata.name, bornAt });
    Object.assign(old.successor, { predecessor: old, visibleAt, registersAt: bornAt });
    this.events.add("nameTaken");
  }

  #suffers({ region }, kind) {
    return this.faults.some((fault) => fault.kind === kind && (fault.region ?? region) === region);
  }

  #findStatus(machine) {
    if (machine.diedAt) {
      const isUnnoticed =
        this.now - machine.diedAt < HEARTBEAT_GRACE || this.now < this.#laggingUntil;
      return isUnnoticed ? (machine.status ?? "Unknown") : "Unknown";
    }
    if (this.now < Math.max(machine.sickUntil, machine.stoppedUntil)) return "Unknown";
    if (this.#suffers(machine, "partition") || this.#suffers(machine, "kubeletsDown"))
      return "Unknown";
    return this.now < machine.hiddenUntil ? this.scenario.hides.status : "True";
  }

  #answerFor(machine) {
    if (this.#suffers(machine, "partition")) return "timeout";
    const refusal = ["badProxy", "outage", "forbidden"].find((kind) =>
      this.#suffers(machine, kind),
    );
    if (refusal) return refusal;
    if (this.#suffers(machine, "flaky") && this.random.chance(0.3)) return "outage";
    if (this.#suffers(machine, "wrongProject")) return "unseen";
    if (this.scenario.sees?.(Boolean(machine.isForeign), this.#isLate) === false) return "unseen";
    if (this.now < machine.visibleAt || this.now < machine.hiddenUntil) return "unseen";
    if (machine.diedAt && this.now >= machine.listedUntil) {
      return this.now < machine.recordedUntil ? "justDeleted" : "longDeleted";
    }
    if (this.#isStaleRead(machine)) return "unseen";
    return this.now < machine.stoppedUntil ? "stopped" : "running";
  }

  /** A cache that has just shown a machine to the controller may miss it for up to 90 seconds. */
  #isStaleRead(machine) {
    if (!this.isCalm && machine.shownAt === this.now - this.roundMs && this.onceIn(240)) {
      machine.missedUntil = this.#after(0, 1.5);
      this.events.add("staleRead");
    }
    return this.now < machine.missedUntil;
  }
}
