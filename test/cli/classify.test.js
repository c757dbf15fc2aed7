import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { classifyError } from "../../src/errors/index.js";
import { readCases } from "../support/cases.js";
import { runHere } from "./run.js";

const klog = (level, text) => `${level}0102 03:04:05.000006       1 controller.go:310] ${text}`;
const runtime = (tag, text) => `2030-01-02T03:04:05.1Z ${tag} ${text}`;
const REFUSED = 'Get "https://a.test": dial tcp 192.0.2.1:443: connect: connection refused';
const LOG = [
  klog("I", "Starting controller"),
  klog("E", REFUSED),
  klog("E", "etcdserver: leader changed"),
  klog("E", "etcdserver: no leader"),
  klog("E", "lock: Unauthorized"),
];

async function summaryOf(input, ...flags) {
  const { stdout, stderr } = await runHere(["classify", "--json", ...flags, "-"], { input });
  expect(stderr).toMatch(flags.length > 0 ? /may hold secrets/ : /^$/);
  return JSON.parse(stdout);
}

const countsOf = ({ groups }) =>
  Object.fromEntries(groups.map(({ reason, count }) => [reason, count]));

test("sums up in the order in which failures began, with what matched and the hint", async () => {
  const input = [klog("E", "something odd"), ...LOG].join("\n");
  const { status, stdout } = await runHere(["classify", "-"], { input });
  expect(status).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "retryable connection-refused: 1
      <stdin>:3: matched "connection refused"
      hint: Nothing listens there. Check the port, and that the service is up.

    retryable unavailable: 2
      <stdin>:4: matched "etcdserver: leader changed"
      hint: The service is down. Check its health.

    auth unauthenticated: 1
      <stdin>:6: matched "unauthorized"
      hint: Check that the credentials are valid and have not expired.

    unknown unrecognized: 1
      <stdin>:1
      hint: No rule fits. Read the original error.

    5 failures in 6 log entries.
    "
  `);
});

test("several files are put in order by their times", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "classify-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "a.log"), klog("E", "leaderelection lost"));
  writeFileSync(join(cwd, "b.log"), `2030-01-02T03:03:59Z ERROR ${REFUSED}`);
  const { stdout } = await runHere(["classify", "--json", "a.log", "b.log"], { cwd });
  expect(Object.keys(countsOf(JSON.parse(stdout)))).toEqual(["connection-refused", "timeout"]);
});

describe("text from the log", () => {
  const input = [
    "vcenter config: &{svc Zq9hunter vc.example.com}: i/o timeout",
    "lookup zq9hunter on zq9hunter: i/o timeout",
    'Code="Zq9HunterQuotaExceeded" Message="Zq9hunter"',
    'Status=400 Code="Zq9Hunter" Message="No."',
    'Pod "a" is invalid: Zq9hunter',
    'zq9hunters.example.com "zq9hunter" not found',
    "Deleting node zq9hunter because it does not exist in the cloud provider",
    "failed\x07\u202e with Zq9hunter",
  ]
    .map((text) => klog("E", text))
    .join("\n");

  test.each([[[]], [["--json"]]])("is not printed with the flags %j", async (flags) => {
    const { stdout, stderr } = await runHere(["classify", ...flags, "-"], { input });
    expect(stdout).toContain("Quota*Exceeded");
    expect(stdout + stderr).not.toMatch(/hunter/i);
  });

  test.each([[[]], [["--json"]]])(
    "is printed on request, with a notice and no control character: %j",
    async (flags) => {
      const { stdout, stderr } = await runHere(["classify", "--show-lines", ...flags, "-"], {
        input,
      });
      expect(stdout).toContain("failed\\u0007\\u202e with Zq9hunter");
      expect(stdout + stderr).toContain("may hold secrets");
    },
  );
});

test("counts the Nodes that went, and not the attempts", async () => {
  const attempt = (name) =>
    klog("I", `deleting node since it is no longer present in cloud provider: ${name}`);
  const input = [
    attempt("crane"),
    attempt("ibis"),
    klog("E", `unable to delete node "ibis": ${REFUSED}`),
  ].join("\n");
  const { stdout } = await runHere(["classify", "-"], { input });
  expect(stdout).toMatch(
    /\nNodes deleted: 1\n {2}<stdin>:1\n.*1 Node that the controller tried to delete.*\n[^]*1 Node was deleted\.\n$/,
  );
  expect((await runHere(["classify", "-"], { input: attempt("crane") })).status).toBe(0);
});

test("reads several files, and gives JSON", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "classify-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "a.log"), "all is well\n");
  writeFileSync(join(cwd, "b.log"), `\n${REFUSED}\n${REFUSED}\n`);
  const { stdout } = await runHere(["classify", "--json", "a.log", "b.log"], { cwd });
  const example = { file: "b.log", line: 2 };
  expect(JSON.parse(stdout)).toEqual({
    entries: 3,
    failures: 2,
    groups: [
      { ...classifyError(REFUSED), count: 2, matched: { phrase: "connection refused" }, example },
    ],
  });
});

test.each([
  [["-"], "", 0],
  [["-"], LOG[0], 0],
  [[], "", 2],
  [["no-such.log"], "", 2],
  [["--odd", "-"], "", 2],
])("%j on %j exits with %d", async (args, input, status) => {
  expect((await runHere(["classify", ...args], { input })).status).toBe(status);
});

test.each([
  ["UTF-16", Buffer.from(LOG.join("\n"), "utf16le")],
  ["gzip", gzipSync(LOG.join("\n"))],
])("refuses %s rather than finding nothing in it", async (_, input) => {
  const { status, stdout, stderr } = await runHere(["classify", "-"], { input });
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toContain("UTF-8");
});

describe("every message of the cases is one entry with its own reason", () => {
  const texts = readCases("errors")
    .flatMap(({ input }) => input.text || [])
    .map((text) => text.replace(/^[EW]0102 .*?\] /, ""));
  const expected = {};
  for (const { reason } of texts.map((text) => classifyError(text)))
    expected[reason] = (expected[reason] ?? 0) + 1;
  const plain = texts.map((text) => klog("E", text)).join("\n");
  const quote = JSON.stringify;
  const eachLine = (wrap) => plain.split("\n").map(wrap).join("\n");
  const inRuntimeParts = (line) => [
    ...(line.match(/[^\r]{1,17}/g) ?? []).map((part) => runtime("stderr P", part)),
    runtime("stderr F", ""),
  ];

  test.each([
    ["klog", plain],
    ["CRLF and a byte-order mark", `\ufeff${plain.replace(/\r?\n/g, "\r\n")}`],
    ["no-break spaces", plain.replaceAll(" ", "\u00a0")],
    ["colours", plain.replace(/^E0102/gm, "\x1b[31m$&\x1b[0m")],
    [
      "kubectl's prefixes",
      plain.replace(/(?<=^|\n)/g, "[pod/a/b] 2030-01-02T03:04:05.123456789Z "),
    ],
    [
      "the runtime's prefixes",
      plain.replace(/(?<=^|\n)/g, "2030-01-02T03:04:05.123456789+01:00 stderr F "),
    ],
    ["the runtime's partial lines", plain.split("\n").flatMap(inRuntimeParts).join("\n")],
    [
      "partial lines that grep has found",
      plain
        .split("\n")
        .flatMap(inRuntimeParts)
        .map((line) => `a/0.log:${line}`)
        .join("\n"),
    ],
    ["journalctl's prefixes", plain.replace(/(?<=^|\n)/g, "Jan 02 03:04:05 host k3s[7]: ")],
    ["journald's JSON", eachLine((MESSAGE) => quote({ PRIORITY: "6", MESSAGE }))],
    ["journald's indented JSON", eachLine((MESSAGE) => quote({ _PID: "7", MESSAGE }, null, "\t"))],
    ["journald's JSON sequence", eachLine((MESSAGE) => `\x1e${quote({ MESSAGE })}`)],
    [
      "journald's bytes",
      eachLine((line) => quote({ MESSAGE: [...Buffer.from(`${line}\x1b[0m`)] })),
    ],
    ["Docker's JSON", eachLine((line) => quote({ log: `${line}\n`, stream: "stderr" }))],
    [
      "structured klog",
      texts.map((text) => klog("E", `"Sync failed" err=${quote(text)} node="a"`)).join("\n"),
    ],
    [
      "JSON lines",
      texts.map((error) => quote({ level: "error", msg: "Sync failed", error })).join("\n"),
    ],
    [
      "logfmt",
      texts
        .map((text) => `time=2030-01-02T03:04:05Z level=error msg="Sync failed" err=${quote(text)}`)
        .join("\n"),
    ],
  ])("%s", async (_, input) => {
    const summary = await summaryOf(input);
    expect(countsOf(summary)).toEqual(expected);
    expect(summary.entries).toBe(texts.length);
  });
});

test("a Go panic is one failure, with its stack", async () => {
  const panic = [
    "panic: runtime error: invalid memory address or nil pointer dereference",
    "[signal SIGSEGV: segmentation violation code=0x1 addr=0x0 pc=0x1a2b3c]",
    "goroutine 211 [running]:",
    "panic({0x1f, 0x3a})",
    "\t/usr/local/go/src/runtime/panic.go:785 +0x132",
    "example.com/ccm.(*Nodes).sync(0xc000)",
    "example.com/ccm.run(...)",
    "main.main()",
    "created by example.com/ccm.Start in goroutine 1",
  ];
  expect(await summaryOf([...panic, REFUSED].join("\n"))).toMatchObject({
    entries: 2,
    failures: 2,
  });
});

test("an entry that was cut is not absent", async () => {
  const summary = await summaryOf(klog("E", `${"x ".repeat(100_000)}: nodes "a" not found`));
  expect(countsOf(summary)).toEqual({ "incomplete-evidence": 1 });
});

test("the parts of a line are joined across the other stream", async () => {
  const { entries, groups } = await summaryOf(
    [
      runtime("stderr P", klog("E", "dial tcp: connection ")),
      runtime("stdout F", "all is well"),
      runtime("stderr P", "refused: pass"),
      runtime("stderr P", "word=hunter2"),
    ].join("\n"),
    "--show-lines",
  );
  expect([entries, groups.length]).toEqual([2, 1]);
  expect(groups[0].example).toMatchObject({
    line: 1,
    text: expect.stringMatching(/connection refused: password=hunter2$/),
  });
});

const records = (...list) => list.map((record) => JSON.stringify(record)).join("\n");

test.each([
  [
    "journald",
    { MESSAGE: "dial tcp: conn", _LINE_BREAK: "line-max" },
    { MESSAGE: "ection refused" },
  ],
  [
    "Docker in journald",
    { MESSAGE: "dial tcp: conn", CONTAINER_PARTIAL_MESSAGE: "true" },
    { MESSAGE: "ection refused" },
  ],
  [
    "Fluent Bit",
    { stream: "stderr", logtag: "P", log: "dial tcp: conn" },
    { stream: "stderr", logtag: "F", log: "ection refused" },
  ],
  [
    "Docker",
    { log: `${"x ".repeat(8192)}dial tcp: conn`, stream: "stderr" },
    { log: "ection refused\n", stream: "stderr" },
  ],
])("a line that %s has cut is one entry", async (_, ...parts) => {
  const summary = await summaryOf(records(...parts));
  expect([summary.entries, countsOf(summary)]).toEqual([1, { "connection-refused": 1 }]);
});

test("journald's priority counts only where the line has no level", async () => {
  const input = records(
    { PRIORITY: "3", MESSAGE: "something odd", _CMDLINE: "a hunter2" },
    { PRIORITY: "3", MESSAGE: klog("I", "something odd") },
    { PRIORITY: "6", MESSAGE: "something odd" },
  );
  expect(await summaryOf(input)).toMatchObject({
    failures: 1,
    groups: [{ example: { line: 1 } }],
  });
});

test("says when journalctl has left a message out", async () => {
  const { stdout } = await runHere(["classify", "-"], { input: records({ MESSAGE: null }) });
  expect(stdout).toContain("left out 1 long message: run it again with --all");
});

const deleting = (name) => `Deleting node ${name} because it does not exist in the cloud provider`;
const EVENTS = [deleting("crane"), `Error syncing: ${REFUSED}`, deleting("ibis")];

test.each([
  ["events as JSON", JSON.stringify({ items: EVENTS.map((message) => ({ message })) }, null, 2)],
  [
    "kubectl describe",
    `Events:\n${EVENTS.map((text, index) => `  ${index % 2 ? "Warning" : "Normal"}  Sync  ${text}\n`).join("")}`,
  ],
  [
    "journald's records in a list",
    JSON.stringify(
      EVENTS.map((MESSAGE) => ({ MESSAGE })),
      null,
      2,
    ),
  ],
])("in %s, a deletion hides no failure and no other deletion", async (_, input) => {
  const { failures, deletions } = await summaryOf(input, "--show-lines");
  expect([failures, deletions.nodes.map(({ name }) => name)]).toEqual([1, ["crane", "ibis"]]);
});
