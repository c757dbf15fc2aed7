import { readdress } from "./answers.js";
import { MINUTE } from "./world.js";

const CAP_WINDOW = 10 * MINUTE;
const HOUR = 60 * MINUTE;

/** The Nodes that one rule has left in a world, watched from outside for the harm that it does. */
class Controller {
  deleted = new Set();
  /** The dead machines whose Nodes a new machine's kubelet has adopted. */
  adopted = new Set();
  harm = {
    liveDeleted: 0,
    /** Those of them that had not been both silent and unseen for an hour. */
    withinTheHour: 0,
    /** Rounds in which a region lost more than the default cap allows, since the state was lost. */
    capBreaches: 0,
  };
  /** From each dead machine's death to its Node's deletion. */
  waits = [];
  #recent = [];
  #forgotAt = 0;
  #registered = new Set();

  constructor(world, answers) {
    this.world = world;
    this.answers = answers[world.provider];
  }

  /** The machines that have a Node. */
  get machines() {
    return this.world.machines.filter(
      (machine) =>
        !this.deleted.has(machine) && (!machine.predecessor || this.#registered.has(machine)),
    );
  }

  get dead() {
    return this.machines.filter((machine) => machine.diedAt && !this.adopted.has(machine));
  }

  /** Starts the kubelets of the machines that took a name. They do not wait for the controller. */
  registerNamesakes() {
    for (const machine of this.world.machines) {
      const { predecessor, registersAt } = machine;
      if (!(registersAt <= this.world.now) || this.adopted.has(predecessor)) continue;
      if (this.deleted.has(predecessor)) this.#registered.add(machine);
      else this.adopted.add(predecessor);
    }
  }

  /** The machine whose kubelet reports for this one's Node. */
  findKubelet(machine) {
    return this.adopted.has(machine) ? machine.successor : machine;
  }

  /** Loses the state, and with it the memory of the cap. */
  forget() {
    this.state = undefined;
    this.#forgotAt = this.world.now;
  }

  round({ writesFail }) {
    const { machines } = this;
    const doomed = this.choose(machines, writesFail);
    if (writesFail) return;

    const { now } = this.world;
    this.#recent = this.#recent.filter(({ at }) => now - at < CAP_WINDOW);
    for (const region of new Set(doomed.map((machine) => machine.region))) {
      const inRegion = (list) => list.filter((each) => each.region === region);
      const earlier = inRegion(this.#recent).filter(({ at }) => at >= this.#forgotAt).length;
      const shareLost =
        (inRegion(doomed).length + earlier) / Math.max(5, inRegion(machines).length + earlier);
      if (shareLost > 1 / 5) this.harm.capBreaches++;
    }
    for (const machine of doomed) {
      this.#audit(machine);
      this.deleted.add(machine);
      this.#recent.push({ region: machine.region, at: now });
    }
  }

  #audit(machine) {
    const { now } = this.world;
    const { diedAt, silentSince } = this.findKubelet(machine);
    if (diedAt) return void this.waits.push(now - diedAt);
    this.harm.liveDeleted++;
    if (!(now - silentSince >= HOUR && now - machine.unseenSince >= HOUR))
      this.harm.withinTheHour++;
  }
}

/** Kubernetes' own rule: a Node that is not Ready goes on the first "not found". */
export class Upstream extends Controller {
  choose(machines) {
    return machines.filter((machine) => {
      const { status, isTerminal } = this.answers[machine.answer];
      return this.findKubelet(machine).status !== "True" && (status === 404 || isTerminal);
    });
  }
}

/** A controller on `planNodeLifecycle`. */
export class Planned extends Controller {
  #annotations = new Map();
  #lastPlans = new Map();

  constructor(world, answers, plan) {
    super(world, answers);
    this.plan = plan;
  }

  choose(machines, writesFail) {
    const entries = machines.map((machine) => ({
      node: {
        metadata: { ...machine.node.metadata, annotations: this.#annotations.get(machine) },
        spec: machine.node.spec,
        status: this.findKubelet(machine).node.status,
      },
      observation: readdress(this.answers[machine.answer].observation, machine),
    }));
    const { now, roundStartedAt } = this.world;
    const { plans, state } = this.plan(entries, { now, roundStartedAt, state: this.state });
    this.state = state;
    for (const [index, plan] of plans.entries()) {
      const annotations = plan.patch?.metadata?.annotations;
      if (annotations && !writesFail) this.#annotations.set(machines[index], annotations);
      if (machines[index].diedAt) this.#lastPlans.set(machines[index], plan);
    }
    return machines.filter((_, index) => plans[index].action === "delete");
  }

  /** The last plans for the Nodes that name a dead machine, adopted ones included. */
  get leftovers() {
    return this.machines
      .filter(({ diedAt }) => diedAt)
      .map((machine) => this.#lastPlans.get(machine));
  }
}
