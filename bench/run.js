// Usage: npm run bench [-- NAME...]
//
// Each module in paths/ exports `comparisons`: { name, run, peerName, peer, atMost }[], and may
// export `report()`, which prints figures that are not a ratio of two JavaScript calls.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { do_not_optimize as keep, measure } from "mitata";

const ROUNDS = 5;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function nanoseconds(call) {
  const { p50 } = await measure(() => keep(call()), { min_cpu_time: 2e8 });
  return p50;
}

function shown(ns) {
  if (ns >= 1e6) return `${(ns / 1e6).toFixed(2)} ms`;
  return ns >= 1e3 ? `${(ns / 1e3).toFixed(1)} µs` : `${ns.toFixed(0)} ns`;
}

// The two sides take turns, so that a busy moment on the machine falls on both.
async function compare({ name, run, peerName, peer, atMost }) {
  const rounds = [];
  while (rounds.length < ROUNDS) {
    rounds.push({ ours: await nanoseconds(run), theirs: await nanoseconds(peer) });
  }
  const ratio = median(rounds.map(({ ours, theirs }) => ours / theirs));
  const time = (side) => shown(median(rounds.map((round) => round[side])));
  const verdict = atMost ? ` (at most ${atMost}x${ratio > atMost ? ": MISSED" : ""})` : "";
  console.log(
    `${name}: ${time("ours")}; ${peerName}: ${time("theirs")}; ${ratio.toFixed(2)}x${verdict}`,
  );
  if (ratio > atMost) process.exitCode = 1;
}

const all = readdirSync(new URL("paths", import.meta.url)).map((file) => file.replace(/\.js$/, ""));
const chosen = process.argv.slice(2);

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of chosen.length > 0 ? chosen : all) {
  const { comparisons = [], report } = await import(`./paths/${name}.js`);
  for (const comparison of comparisons) await compare(comparison);
  await report?.();
}
