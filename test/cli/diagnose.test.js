import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { stringify } from "yaml";
import { diagnoseCluster } from "../../src/cluster/index.js";
import { controller, credentials, server, TOKEN } from "../cluster/hetzner-cluster.js";
import { live, node, UNINITIALIZED } from "../cluster/support.js";
import { runCli } from "../support/cli.js";
import { runHere } from "./run.js";

const SOUND = [controller({ state: "running" }), credentials, server(1)];
const WAITING = [
  controller({ state: "running" }),
  credentials,
  node("a", undefined, { taints: [UNINITIALIZED] }),
];
const LOG = `E0304 09:14:11.5 1 a.go:1] error syncing 'a': no matching server found for node 'a': hunter2\n`;
const asList = (items, kind = "List") => ({ apiVersion: "v1", kind, items });
const diagnose = (input, ...args) => runHere(["diagnose", ...args, "-"], { input });

let folder;
beforeAll(async () => (folder = await mkdtemp(path.join(tmpdir(), "diagnose-"))));
afterAll(() => rm(folder, { recursive: true }));

test("a sound cluster gets a few lines", async () => {
  const { status, stdout } = await diagnose(stringify(asList(SOUND)));
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^Recognised:\n +hcloud-cloud-controller-manager 1\.23\.0 +hetzner +Deployment kube-system\/hcloud\nNot checked:\n/,
  );
  expect(stdout).toMatch(/\nChecked 3 objects \(1 Node, 1 Secret\): no problems\n$/);
  expect(stdout).not.toContain(TOKEN);
});

test.each([
  ["a List in YAML", stringify(asList(WAITING))],
  [
    "documents, from Windows",
    `\uFEFF${WAITING.map((each) => stringify(each))
      .join("---\n")
      .replaceAll("\n", "\r\n")}`,
  ],
  ["a List in JSON", JSON.stringify(asList(WAITING), undefined, 4)],
  ["an array", JSON.stringify(WAITING)],
  [
    "Lists in YAML with nothing between them",
    WAITING.map((each) =>
      stringify({
        apiVersion: "v1",
        items: [each],
        kind: "List",
        metadata: { resourceVersion: "" },
      }),
    ).join(""),
  ],
  [
    "what helm install --dry-run prints",
    `NAME: ccm\nMANIFEST:\n---\n${WAITING.map((each) => stringify(each)).join("---\n")}\nNOTES:\nSee: this: page\n`,
  ],
  [
    "JSON after a warning of kubectl's",
    `Warning: v1 Endpoints is deprecated in v1.33+\n${JSON.stringify(asList(WAITING), undefined, 4)}`,
  ],
  [
    "YAML before a refusal of kubectl's",
    `${stringify(asList(WAITING))}Error from server (Forbidden): pods is forbidden: no\n`,
  ],
  ["a line of JSON for each", WAITING.map((each) => JSON.stringify(each)).join("\n")],
])("--json prints what diagnoseCluster returns, for %s", async (_, input) => {
  const { status, stdout } = await diagnose(input, "--json");
  expect(JSON.parse(stdout)).toEqual(diagnoseCluster({ objects: WAITING }));
  expect(status).toBe(1);
});

test("a dump in one stream is taken apart into its lists and its logs", async () => {
  const printList = ({ kind, ...item }) =>
    `${JSON.stringify(asList([item], `${kind}List`), undefined, 4)}\n`;
  const printLog = (pod, text) =>
    `==== START logs for container c of pod kube-system/${pod} ====\n${text}==== END logs for container c of pod kube-system/${pod} ====\n`;
  const dump = [
    ...[...WAITING, live("Pod", "etcd", {}, "kube-system")].map(printList),
    printLog("etcd", "panic: runtime error"),
    printLog("hcloud-5d-x", LOG),
    printList(server(2)),
  ];
  const { stdout } = await diagnose(dump.join(""), "--json");
  expect(JSON.parse(stdout).diagnostics).toMatchObject([
    { code: "known-failure", object: { name: "a" }, source: "kube-system/hcloud-5d-x/c", line: 1 },
  ]);
});

test("a directory's logs are read, and never printed", async () => {
  await mkdir(path.join(folder, "dump"));
  await writeFile(path.join(folder, "dump/cluster.yaml"), stringify(asList(WAITING)));
  await writeFile(
    path.join(folder, "dump/controller.log"),
    Buffer.concat([Buffer.from(LOG), Buffer.of(0xe2)]),
  );
  const run = (...args) => runHere(["diagnose", ...args, "dump"], { cwd: folder });
  expect((await run("--quiet")).stdout).toMatch(
    /^error\[known-failure\]: .*\n --> Node a \(dump\/controller\.log, line 1\)\n {2}= help: .*\n$/,
  );
  expect((await run("--format", "github")).stdout).toMatch(
    /^::error file=dump\/cluster\.yaml,line=\d+.*::Node a: /,
  );
  const sarif = await run("--format", "sarif");
  expect(JSON.parse(sarif.stdout).runs[0].results).toMatchObject([{ ruleId: "known-failure" }]);
  expect(sarif.stdout).not.toContain("hunter2");
  expect((await run("--ignore", "known-failure")).status).toBe(0);
});

test("a list with no items is not taken for a log", async () => {
  const { stdout } = await diagnose(JSON.stringify(asList([], "EventList")));
  expect(stdout).toMatch(/The input has no log or Event[^]*Checked 0 objects: /);
});

test("--strict fails on a warning", async () => {
  const input = JSON.stringify([controller({ state: "running", args: ["--port=1"] })]);
  expect([(await diagnose(input)).status, (await diagnose(input, "--strict")).status]).toEqual([
    0, 1,
  ]);
});

test.each([
  ["nothing", "", /^error\[empty-input\][^]*no-component-found/],
  ["prose", "hello\n", /no-component-found/],
  [
    "broken YAML beside a sound cluster",
    `${stringify(asList(SOUND))}---\nkind: Node\nmetadata: [\n`,
    /error\[yaml-syntax\][^]*<stdin> \(line \d+\)/,
  ],
  ["UTF-16", Buffer.from(`\uFEFF${stringify(asList(SOUND))}`, "utf16le"), /not UTF-8/],
])("%s is a failure that says why", async (_, input, why) => {
  const { status, stdout, stderr } = await diagnose(input);
  expect([status, stdout + stderr]).toEqual([1, expect.stringMatching(why)]);
});

test.each([
  [["missing.yaml"], /cannot read missing\.yaml/],
  [["--context", "a", "-"], /not both/],
  [["--kubernetes", "new", "-"], /such as 1\.31/],
  [["--ignore", "node-uninitialised", "-"], /Did you mean node-uninitialized/],
])("%j is wrong usage", async (args, why) => {
  expect(await runHere(["diagnose", ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(why),
  });
});

test("all that the account may not read is named in one line", async () => {
  const bin = path.join(folder, "bin");
  await mkdir(bin);
  const script = "#!/bin/sh\necho 'Error from server (Forbidden): hunter2' >&2\nexit 1\n";
  await writeFile(path.join(bin, "kubectl"), script, { mode: 0o755 });
  const { stdout } = await runCli(["diagnose"], { env: { PATH: bin } });
  expect(stdout.match(/may not read.*/g)).toEqual([expect.stringMatching(/ nodes, .* pods, /)]);
  expect(stdout).not.toContain("hunter2");
});

test("with no kubectl, it says so", async () => {
  expect(await runCli(["diagnose"], { env: { PATH: folder } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("kubectl was not found"),
  });
});
