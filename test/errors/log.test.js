import { describe, expect, test } from "vitest";
import { DeletionTally, LogReader, readLog } from "../../src/errors/index.js";

const klog = (level, text) => `${level}0102 03:04:05.000006       1 controller.go:310] ${text}`;
const REFUSED = 'Get "https://a.test": dial tcp 192.0.2.1:443: connect: connection refused';
const listReasons = (text) => readLog(text).map(({ classification }) => classification?.reason);

test("gives each entry its line, message, level and classification", () => {
  const lines = [
    klog("I", "Starting"),
    klog("W", "Careful"),
    "",
    klog("E", "failed:"),
    `\t${REFUSED}`,
    "done",
  ];
  expect(readLog(lines.join("\n"))).toMatchObject([
    { line: 1, message: lines[0], level: "info" },
    { line: 2, level: "warning" },
    {
      line: 4,
      message: `${lines[3]}\n${lines[4]}`,
      level: "error",
      classification: { reason: "connection-refused" },
    },
    { line: 6, message: "done", level: undefined },
  ]);
});

test("chunks of any size give the same entries", () => {
  const text = [klog("E", "failed:"), `\t${REFUSED}`, klog("I", "fine"), REFUSED].join("\r\n");
  const reader = new LogReader();
  expect([...[...text].flatMap((character) => reader.add(character)), ...reader.end()]).toEqual(
    readLog(text),
  );
});

test("entries that differ in more than their time keep their own verdicts", () => {
  const causes = Array.from({ length: 2500 }, (_, port) =>
    port % 2 ? ["EOF", "connection-reset"] : ["Forbidden", "forbidden"],
  );
  const text = causes.map(([cause], port) => klog("E", `port ${port}: ${cause}`)).join("\n");
  expect(listReasons(text)).toEqual(causes.map(([, reason]) => reason));
});

test.each([
  [klog("E", "something odd"), "unrecognized"],
  [klog("F", "something odd"), "unrecognized"],
  [klog("W", `retry after error: ${REFUSED}`), "connection-refused"],
  [klog("I", `"Will retry" err=${JSON.stringify(REFUSED)}`), "connection-refused"],
  ["2030-01-02T03:04:05.000Z\tERROR\tsomething odd", "unrecognized"],
  [`MESSAGE=${klog("E", "something odd")}`, "unrecognized"],
  ["[error] something odd", "unrecognized"],
  ['{"level":50,"msg":"something odd"}', "unrecognized"],
  ["failed to do it", "unrecognized"],
  [REFUSED, "connection-refused"],
  [klog("I", "Waited for 1s: request was throttled"), undefined],
  [klog("I", "Event: error count is 0"), undefined],
  [klog("I", '"Not found, so creating it" err=null'), undefined],
  [klog("W", "Use of an insecure cipher"), undefined],
  ["2030/01/02 03:04:05 INFO it already exists", undefined],
  ['level=debug msg="it already exists"', undefined],
  ["synced node error-page-1", undefined],
])("the failure in %j is %s", (text, reason) => {
  expect(listReasons(text)).toEqual([reason]);
});

describe("a Warning event is a failure, and a Normal one is not", () => {
  const message = "something odd";
  const list = (type) => ({
    apiVersion: "v1",
    items: [
      { message, type },
      { message, type },
    ],
  });
  test.each([
    ["kubectl get events", (type) => `2m5s   ${type}   Odd   service/web   ${message}`, 1],
    [
      "kubectl events -A",
      (type) => `shop   2m (x3 over 5m)   ${type}   Odd   Service/web   ${message}`,
      1,
    ],
    [
      "kubectl describe",
      (type) => `Events:\n  ${type}  Odd  2m  service-controller  ${message}`,
      1,
    ],
    [
      "klog",
      (type) =>
        klog("I", `"Event occurred" object="web" type="${type}" reason="Odd" message="${message}"`),
      1,
    ],
    [
      "older klog",
      (type) =>
        klog(
          "I",
          `Event(v1.ObjectReference{Kind:"Service"}): type: '${type}' reason: 'Odd' ${message}`,
        ),
      1,
    ],
    ["JSON", (type) => JSON.stringify(list(type), null, 4), 2],
    ["YAML", (type) => `items:\n- apiVersion: v1\n  message: ${message}\n  type: ${type}`, 1],
  ])("%s", (_, print, count) => {
    expect(listReasons(print("Warning")).filter(Boolean)).toHaveLength(count);
    expect(listReasons(print("Normal")).filter(Boolean)).toEqual([]);
  });
});

test.each([
  ["connect ECONNREFUSED 192.0.2.1:443", { phrase: "econnrefused" }],
  ["failed: Unauthorized", { phrase: "unauthorized" }],
  ["lookup a.test on 10.0.0.1:53: i/o timeout", { phrase: "lookup … on … i/o timeout" }],
  ['nodes "web" not found', { phrase: "not found" }],
  ["unexpected status 503", { status: 503 }],
  ["failed: WidgetQuotaExceeded", { code: "*Quota*Exceeded*" }],
  ["server is locked (locked)", { code: "locked" }],
  ["status 400: volume is in use", { status: 400, phrase: "is in use" }],
  ["something odd", {}],
])("the evidence for %j is in our own words", (text, evidence) => {
  expect(readLog(klog("E", text))[0].evidence).toEqual(evidence);
});

describe("which Nodes were deleted", () => {
  const SENTENCE = "deleting node since it is no longer present in cloud provider";
  const EVENT = "Deleting node web because it does not exist in the cloud provider";
  const LINES = {
    tried: klog("I", `${SENTENCE}: web`),
    structured: klog("I", `"${SENTENCE}" node="web"`),
    json: JSON.stringify({ msg: SENTENCE, node: { name: "web" } }),
    event: klog("I", `"Event occurred" type="Normal" reason="DeletingNode" message="${EVENT}"`),
    oldEvent: klog("I", "Deleting Node web because it's not present according to cloud provider"),
    failed: klog("E", `unable to delete node "web": ${REFUSED}`),
    failedInJson: JSON.stringify({
      level: "error",
      msg: `unable to delete node "web": ${REFUSED}`,
    }),
    failedEvent: `1m  Warning  DeletingNodeFailed  node/web  Failed deleting node web: ${REFUSED}`,
  };

  test.each([
    ["tried", 1],
    ["structured", 1],
    ["json", 1],
    ["event", 1],
    ["oldEvent", 1],
    ["tried event", 1],
    ["tried failed tried", 3],
    ["failed tried", 2],
    ["event failed event", 3],
    ["tried failed", undefined],
    ["json failedInJson", undefined],
    ["failed", undefined],
    ["tried failed event", undefined],
    ["tried failed event failedEvent tried event failed failedEvent", undefined],
    ["failed event", undefined],
    ["event failedEvent", undefined],
  ])("after %j, the Node went at line %s", (steps, line) => {
    const tally = new DeletionTally();
    const text = steps
      .split(" ")
      .map((step) => LINES[step])
      .join("\n");
    for (const entry of readLog(text)) tally.add(entry.deletion, entry.line);
    const [{ node, place, isDeleted }, ...others] = tally.list();
    expect([node, isDeleted ? place : undefined, others]).toEqual(["web", line, []]);
  });
});
