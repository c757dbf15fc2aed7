// Usage: npm run simulate [-- HISTORIES]
import * as library from "cloud-provider-core";
import { simulate } from "../test/reconcile/simulation/history.js";

const { upstream, planner, heldFor, events, faultySeeds } = simulate(
  library,
  Number(process.argv[2] ?? 1000),
  (scenario) => console.error(`Finished: ${scenario}`),
);

console.log("Kubernetes' own rule");
console.table(upstream, [
  "histories",
  "liveDeleted",
  "deadDeleted",
  "medianMinutes",
  "deadLeft",
  "adopted",
]);
console.log("planNodeLifecycle");
console.table(planner);
console.log("Why the Nodes of dead machines were held at the end:", heldFor);
console.log("Histories with each kind of event:", events);
console.log("Histories that break a promise:", faultySeeds);
if (faultySeeds.length > 0) process.exitCode = 1;
