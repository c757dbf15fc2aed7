import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { exampleOf } from "../../src/cli/log/example.js";
import { failureIn } from "../../src/cli/log/failures.js";
import { classifyError } from "../../src/errors/index.js";
import { readCases } from "../support/cases.js";
import { runCli } from "../support/cli.js";

const klog = (level, text) => `${level}0102 03:04:05.000006       1 controller.go:310] ${text}`;
const REFUSED = 'Get "https://a.test": dial tcp 192.0.2.1:443: connect: connection refused';
const LOG = [
  klog("I", "Starting controller"),
  klog("E", REFUSED),
  klog("E", "etcdserver: leader changed"),
  klog("E", "etcdserver: no leader"),
  klog("E", "lock: Unauthorized"),
];

async function summaryOf(input, env) {
  const { stdout, stderr } = await runCli(["classify", "--json", "-"], { input, env });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

const countsOf = ({ groups }) =>
  Object.fromEntries(groups.map(({ reason, count }) => [reason, count]));

test("sums up by class, then by count, with the first example and the hint", async () => {
  const { status, stdout } = await runCli(["classify", "-"], { input: LOG.join("\n") });
  expect(status).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "auth unauthenticated: 1
      <stdin>:5: E0102 03:04:05.000006 1 controller.go:310] lock: Unauthorized
      hint: Check that the credentials are valid and have not expired.

    retryable unavailable: 2
      <stdin>:3: E0102 03:04:05.000006 1 controller.go:310] etcdserver: leader changed
      hint: The service is down. Check its health.

    retryable connection-refused: 1
      <stdin>:2: E0102 03:04:05.000006 1 controller.go:310] Get "https://a.test": dial tcp 192.0.2.1:443: connect: connection refused
      hint: Check the port, and that the service is up.

    4 failures in 5 log entries.
    "
  `);
});

test("reads several files, and gives JSON", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "classify-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "a.log"), "all is well\n");
  writeFileSync(join(cwd, "b.log"), `\n${REFUSED}\n${REFUSED}\n`);
  const { stdout } = await runCli(["classify", "--json", "a.log", "b.log"], { cwd });
  const example = { file: "b.log", line: 2, text: REFUSED };
  expect(JSON.parse(stdout)).toEqual({
    entries: 3,
    failures: 2,
    groups: [{ ...classifyError(REFUSED), count: 2, example }],
  });
});

test.each([
  [["-"], "", 0],
  [["-"], LOG[0], 0],
  [[], "", 2],
  [["no-such.log"], "", 2],
  [["--odd", "-"], "", 2],
])("%j on %j exits with %d", async (args, input, status) => {
  expect((await runCli(["classify", ...args], { input })).status).toBe(status);
});

test.each([
  ["UTF-16", Buffer.from(LOG.join("\n"), "utf16le")],
  ["gzip", gzipSync(LOG.join("\n"))],
])("refuses %s rather than finding nothing in it", async (_, input) => {
  const { status, stdout, stderr } = await runCli(["classify", "-"], { input });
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

  test.each([
    ["klog", plain],
    ["CRLF and a byte-order mark", `\ufeff${plain.replace(/\r?\n/g, "\r\n")}`],
    ["colours", plain.replace(/^E0102/gm, "\x1b[31m$&\x1b[0m")],
    [
      "kubectl's prefixes",
      plain.replace(/(?<=^|\n)/g, "[pod/a/b] 2030-01-02T03:04:05.123456789Z "),
    ],
    [
      "the runtime's prefixes",
      plain.replace(/(?<=^|\n)/g, "2030-01-02T03:04:05.123456789+01:00 stderr F "),
    ],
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

test("an endless line, and an endless entry, fit in a small heap", async () => {
  const line = klog("E", `${"x ".repeat(40_000_000)}${REFUSED}`);
  const entry = klog(
    "E",
    `failed:${"\n\tand more of the same, line after line".repeat(500_000)}\n\t: Unauthorized`,
  );
  const summary = await summaryOf(`${line}\n${entry}`, { NODE_OPTIONS: "--max-old-space-size=48" });
  expect(countsOf(summary)).toEqual({ "connection-refused": 1, unauthenticated: 1 });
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

test("entries that differ in more than their time keep their own verdicts", () => {
  for (let port = 0; port < 2500; port++) {
    const [cause, reason] = port % 2 ? ["EOF", "connection-reset"] : ["Forbidden", "forbidden"];
    expect(failureIn(klog("E", `port ${port}: ${cause}`)).reason).toBe(reason);
  }
});

test("an entry that was cut is not absent", async () => {
  const summary = await summaryOf(klog("E", `${"x ".repeat(100_000)}: nodes "a" not found`));
  expect(countsOf(summary)).toEqual({ "incomplete-evidence": 1 });
});

test("neither control characters nor secrets reach the terminal", async () => {
  const input = klog("E", "failed\x07\u202e with password=hunter2");
  for (const flags of [[], ["--json"]]) {
    const { stdout } = await runCli(["classify", ...flags, "-"], { input });
    expect(stdout).toContain("failed\\u0007\\u202e with password=***");
  }
});

test.each([
  [klog("E", "something odd"), "unrecognized"],
  [klog("F", "something odd"), "unrecognized"],
  [klog("W", `retry after error: ${REFUSED}`), "connection-refused"],
  [klog("I", `"Will retry" err=${JSON.stringify(REFUSED)}`), "connection-refused"],
  ["2030-01-02T03:04:05.000Z\tERROR\tsomething odd", "unrecognized"],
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
  expect(failureIn(text)?.reason).toBe(reason);
});

test.each([
  "password=hunter2",
  "password = hunter2 and hunter2",
  "password: hunter2",
  "OS_PASSWORD='hunter2 hunter2' x",
  '{"password": "a\\"hunter2", "name": "a"}',
  'err="body {\\"application_credential_secret\\":\\"hunter2\\"}"',
  "{Username:a Password:hunter2}",
  "run --os-password hunter2",
  "X-Auth-Token: hunter2",
  "map[X-Subject-Token:[hunter2]]",
  "Authorization: AWS4 hunter2",
  "sent Bearer hunter2hunter2",
  "bad token: hunter2hunter2",
  "https://user:hun@ter2@a.test/",
  "https://a.test/?X-Amz-Signature=hunter2&sig=hunter2&key=hunter2",
  "got eyJhunter2hunter2.hunter2.hunter2",
  "got gAAAAAhunter2",
  "got AKIAhunter2hunter2ab",
  `got ${"hunter2".repeat(9)}`,
  "-----BEGIN PRIVATE KEY-----\nhunter2",
  `${"x ".repeat(200)}password="${"hunter2 ".repeat(100)}"`,
])("the secret in %j is masked", (text) => {
  expect(exampleOf(text)).not.toMatch(/hun|ter2/);
  expect(exampleOf(text)).toContain("***");
});

test.each([
  "cannot get token: connection refused",
  "Instance 5f0c1c2e-7a41-4b5e-9d03-2c8e6f1a9b70 could not be found",
  'Post "https://a.test/v3/auth/tokens": EOF',
  'secrets "cloud-credentials" not found',
])("%j is shown as it is", (text) => {
  expect(exampleOf(text)).toBe(text);
});
