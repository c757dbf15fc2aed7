import { readFileSync } from "node:fs";
import { buildPeer } from "../../test/live/gcfg/peer.js";

const RUNS = 5000;

/** Times the controllers' own parser on the file that `parseCloudConf` is timed on. */
export function report() {
  let peer;
  try {
    peer = buildPeer();
  } catch {
    console.log("Go gcfg: not measured; it needs Debian's golang-go and golang-gopkg-gcfg.v1-dev");
    return;
  }
  try {
    const text = readFileSync(new URL("../inputs/cloud-1k.conf", import.meta.url), "utf8");
    const answers = peer.read("cloud-controller-manager", Array(RUNS).fill(text));
    if (!answers[0].values) throw new Error(`gcfg refused the file: ${answers[0].error}`);
    const median = answers.map(({ nanoseconds }) => nanoseconds).sort((a, b) => a - b)[RUNS / 2];
    console.log(`Go gcfg, 1 KB, typed: ${(median / 1e3).toFixed(1)} µs (median of ${RUNS})`);
  } finally {
    peer.remove();
  }
}
