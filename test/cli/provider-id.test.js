import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { stringify } from "yaml";
import { findIds } from "../../src/cli/id-list.js";
import { codesOf } from "../support/values.js";
import { runHere } from "./run.js";

const run = (args, input) => runHere(["provider-id", ...args], { input });

it("prints the parts", async () => {
  const { status, stdout } = await run(["gce://p/z/n"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/provider +gce\n +project +p\n +zone +z\n +instanceId +n\n$/);
});

it("reads a list as Windows saves it, and reports each ID", async () => {
  const { status, stdout } = await run(["-", "--json"], "\ufeffk3s://a\r\n\r\nopenstack://b\r\n");
  const [good, bad] = JSON.parse(stdout);
  expect([status, good.text, good.ok]).toEqual([1, "k3s://a", true]);
  expect(codesOf(bad)).toEqual(["provider-id-slashes"]);
});

it("prints no control character", async () => {
  const { status, stdout } = await run(["--provider", "openstack", "openstack:///a\x1b[2J\nb"]);
  expect(status).toBe(0);
  expect(stdout).toContain("a\\u001b[2J\\u000ab");
  expect(stdout).not.toContain("\x1b");
});

it.each([
  [["aws:///z/i-1", "aws:///i-1"], true],
  [["aws:///z/i-1", "i-1", "--provider", "aws"], true],
  [["aws:///z/i-1", "i-1"], false],
  [["aws:///i-1", "aws:///i-2"], false],
  [[`${"r".repeat(1020)}/a`, "/a", "--provider", "openstack"], false],
])("compares pair %#", async (args, same) => {
  const { status, stdout } = await run(["--same", "--json", ...args]);
  expect([status, JSON.parse(stdout).same]).toEqual([same ? 0 : 1, same]);
});

it.each([[[]], [["-"]], [["--same", "k3s://a"]], [["--provider", "a b", "i-1"]], [["--what"]]])(
  "refuses the usage %j in one line",
  async (args) => {
    const { status, stdout, stderr } = await run(args);
    expect([status, stdout, stderr.split("\n").length]).toEqual([2, "", 2]);
  },
);

const [A, B] = ["aws:///z/i-1", "aws:///z/i-2"];
const node = (name, providerID) => ({ kind: "Node", metadata: { name }, spec: { providerID } });
const NODES = [node("heron", A), node("egret")];
const json = (value) => JSON.stringify(value, undefined, 2);

it.each([
  ["a List", json({ kind: "List", items: NODES })],
  ["a List saved on Windows", `\ufeff${json({ items: NODES }).replaceAll("\n", "\r\n")}`],
  ["a NodeList", json({ items: NODES.map((each) => ({ ...each, kind: undefined })) })],
  ["an array", json(NODES)],
  ["objects in a row", NODES.map(json).join("\n")],
  ["a List in YAML", stringify({ apiVersion: "v1", items: NODES })],
  ["a stream in YAML", `# Nodes\n${NODES.map((each) => stringify(each)).join("---\n")}---\n`],
  ["jsonpath with tabs", `heron\t${A}\negret\t\n`],
  ["jsonpath with spaces", `heron ${A}\negret \n`],
  ["jsonpath with colons", `heron: ${A}\negret: \n`],
  ["jsonpath with commas", `heron,${A}\negret,\n`],
  ["custom columns", `NAME    PROVIDER-ID    ZONE\nheron   ${A}   z\negret   <none>         z\n`],
  ["custom columns, the ID first", `ID   NAME\n${A}   heron\n<none>   egret\n`],
  ["jsonpath with arrows", `heron -> ${A}\negret -> \n`],
  ["jsonpath with bare colons", `heron:${A}\negret:\n`],
  ["rows with a kind and a status", `node/heron Ready ${A}\nnode/egret\n`],
  [
    "jq's objects",
    json([
      { name: "heron", providerID: A },
      { name: "egret", providerID: null },
    ]),
  ],
  ["jq's CSV", `"heron","${A}"\n"egret",\n`],
  ["jq's rows", `"heron ${A}"\n"egret null"\n`],
])("finds each Node and its ID in %s", (_, text) => {
  expect(findIds(text, "-")).toEqual([
    { node: "heron", text: A },
    { node: "egret", text: "" },
  ]);
});

it.each([
  [`${A} ${B}`, [A, B]],
  [`'${A} ${B}'`, [A, B]],
  [`${A},${B},`, [A, B]],
  [`${A} i-3 aws:/z`, [A, "i-3", "aws:/z"]],
  [`"${A}"\nnull\n`, [A, ""]],
  [`PROVIDERID\n${A}\n`, [A]],
  [json([A, null, B]), [A, "", B]],
  [`ProviderID:     ${A}\n    providerID: ${B}\n  "providerID": "${A}",`, [A, B, A]],
  [`heron egret ${A} ${B}`, ["heron", "egret", A, B]],
  ["i-1\ni-2", ["i-1", "i-2"]],
  ["openstack://Region One/a", ["openstack://Region One/a"]],
])("finds the IDs in %j", (text, ids) => {
  expect(findIds(text, "-")).toEqual(ids.map((id) => ({ text: id })));
});

it.each([`heron ${A} egret  crane ${B} `, `heron=${A},egret=,crane=${B},`])(
  "pairs names and IDs on the one line %j",
  (text) => {
    expect(findIds(text, "-")).toEqual([
      { node: "heron", text: A },
      { node: "egret", text: "" },
      { node: "crane", text: B },
    ]);
  },
);

it("prints a row for each Node, and each problem once", async () => {
  const { status, stdout } = await run(["-", "-"], json([...NODES, node("crane")]));
  expect(status).toBe(1);
  expect(stdout).toMatch(/^NODE +PROVIDER +MACHINE\nheron +aws +zone=z instanceId=i-1\n/);
  expect(stdout).toMatch(
    /crane +- +no provider ID\n\negret, crane\n.*\[provider-id-empty\]\n.*\n$/,
  );
});

it("reads a file by its name", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "provider-id-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "node.yaml"), stringify(NODES[0]));
  const { status, stdout } = await runHere(["provider-id", "--json", "node.yaml"], { cwd });
  expect([status, JSON.parse(stdout)]).toMatchObject([0, [{ node: "heron", text: A, ok: true }]]);
});

it.each([
  [json({ kind: "List", items: [] }), "holds no Node"],
  [json({ kind: "Secret", data: { a: "hunter2" } }), "other than a Node"],
  [json({ password: "hunter2" }), "other than a Node"],
  [json(node("a", 7)), "providerID that is not text"],
  ['{\n"items": [{"hunter2": ', "cannot be read at line"],
])("refuses the list %j in one line", async (input, why) => {
  const { status, stdout, stderr } = await run(["-"], input);
  expect([status, stdout, stderr.split("\n").length]).toEqual([1, "", 2]);
  expect(stderr).toContain(why);
  expect(stderr).not.toContain("hunter2");
});
