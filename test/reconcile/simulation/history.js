import { createAnswers } from "./answers.js";
import { Planned, Upstream } from "./controllers.js";
import { MINUTE, SCENARIOS, World } from "./world.js";

/** How long a calm cloud gets to clear the dead: the hour's wait, then the cap's turns. */
const CALM_LIMIT = 180 * MINUTE;

/** Stops the controllers for a while. They come back with their state, as JSON, or without it. */
function restart(world, controllers) {
  const losesState = world.random.chance(0.5);
  world.events.add(losesState ? "stateLost" : "stateRestored");
  for (const controller of controllers) {
    if (losesState) controller.forget();
    else controller.state &&= JSON.parse(JSON.stringify(controller.state));
  }
  return world.now + world.random.between(0, 20) * MINUTE;
}

const saysWhatToDo = (plan) =>
  plan?.action === "hold" && /delete the Node|Check that/.test(plan.message);

const waitsForPerson = (plan) => saysWhatToDo(plan) && plan.reason !== "cloud-contradicted";

function runHistory(world, controllers) {
  const all = Object.values(controllers);
  const isSettled = () =>
    world.now > world.calmAt + 25 * MINUTE && controllers.planner.leftovers.every(waitsForPerson);
  let downUntil = 0;
  while (!world.isCalm || (!isSettled() && world.now < world.calmAt + CALM_LIMIT)) {
    world.step();
    for (const controller of all) controller.registerNamesakes();
    if (!world.isCalm && world.onceIn(90)) downUntil = restart(world, all);
    if (world.now < downUntil) continue;

    const writesFail = world.random.chance(0.05);
    for (const controller of all) controller.round({ writesFail });
    for (const machine of world.machines) {
      if (machine.answer === "running") machine.shownAt = world.now;
    }
    world.machines = world.machines.filter(
      (each) => !all.every(({ deleted }) => deleted.has(each)),
    );
  }
}

/** One history. Call it with the seed of a fault, and a `planNodeLifecycle` that logs, to see what happened. */
export function runSeed(library, answers, scenario, seed) {
  const world = new World(seed, scenario);
  const controllers = {
    upstream: new Upstream(world, answers),
    planner: new Planned(world, answers, library.planNodeLifecycle),
  };
  runHistory(world, controllers);
  return { world, controllers };
}

function addUp(controllers) {
  const sum = (count) => controllers.reduce((total, each) => total + count(each), 0);
  const waits = controllers.flatMap((each) => each.waits).sort((a, b) => a - b);
  return {
    histories: controllers.length,
    liveDeleted: sum(({ harm }) => harm.liveDeleted),
    withinTheHour: sum(({ harm }) => harm.withinTheHour),
    capBreaches: sum(({ harm }) => harm.capBreaches),
    deadDeleted: waits.length,
    medianMinutes: Math.round(waits[waits.length >> 1] / MINUTE),
    deadLeft: sum(({ dead }) => dead.length),
    adopted: sum(({ adopted }) => adopted.size),
    unexplained: sum(
      ({ leftovers = [] }) => leftovers.filter((plan) => !saysWhatToDo(plan)).length,
    ),
  };
}

function breaksPromise(scenario, planner) {
  const { liveDeleted, withinTheHour, capBreaches, unexplained } = addUp([planner]);
  const mayLoseAfterAnHour = scenario !== "one project" && scenario !== "two projects";
  return (mayLoseAfterAnHour ? withinTheHour : liveDeleted) + capBreaches + unexplained > 0;
}

/** Runs each scenario's share of `count` histories through `library`, with seeds from 1. */
export function simulate(library, count, afterScenario = () => {}) {
  const answers = createAnswers(library);
  const totals = { upstream: {}, planner: {}, heldFor: {}, events: {}, faultySeeds: [] };
  const add = (counts, key) => (counts[key] = (counts[key] ?? 0) + 1);
  for (const [scenario, { share }] of Object.entries(SCENARIOS)) {
    const runs = [];
    for (let seed = 1; seed <= Math.round(count * share); seed++) {
      const { world, controllers } = runSeed(library, answers, scenario, seed);
      runs.push(controllers);
      if (breaksPromise(scenario, controllers.planner))
        totals.faultySeeds.push(`${scenario} ${seed}`);
      for (const event of world.events) add(totals.events, event);
      for (const plan of controllers.planner.leftovers)
        add((totals.heldFor[scenario] ??= {}), plan?.reason);
    }
    for (const rule of ["upstream", "planner"])
      totals[rule][scenario] = addUp(runs.map((run) => run[rule]));
    afterScenario(scenario, totals);
  }
  return totals;
}
