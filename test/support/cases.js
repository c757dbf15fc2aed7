import { readFileSync } from "node:fs";

/** The records of `test/cases/<name>.jsonl`. */
export function readCases(name) {
  return readFileSync(new URL(`../cases/${name}.jsonl`, import.meta.url), "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

let responses;

/** A fresh copy of one exchange recorded from the real OpenStack services. */
export function recorded(id) {
  responses ??= new Map(readCases("openstack-responses").map((each) => [each.id, each]));
  if (!responses.has(id)) throw new Error(`no recorded response is called ${id}`);
  return structuredClone(responses.get(id));
}
