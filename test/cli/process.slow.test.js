// What only a real process shows: signals during `fix --write`, and colour on a terminal.
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { CLI } from "../support/cli.js";
import { BAD, directoryWith, GOOD } from "./configs.js";

/** Runs Node with some code first, and then the command. */
function runAfter(preamble, args, options) {
  const cwd = directoryWith({ a: BAD, "preamble.cjs": preamble });
  const result = spawnSync(process.execPath, ["--require", "./preamble.cjs", CLI, ...args], {
    cwd,
    encoding: "utf8",
    ...options,
  });
  return { ...result, cwd, left: readdirSync(cwd).filter((name) => name.endsWith(".bak")) };
}

const signalInMidWrite = (signal) => `const fs = require("node:fs");
  const { ftruncateSync } = fs;
  fs.ftruncateSync = (...args) => (process.kill(process.pid, "${signal}"), ftruncateSync(...args));`;

test.each(["SIGINT", "SIGTERM"])(
  "%s waits until the file is whole and the backup gone",
  (signal) => {
    const result = runAfter(signalInMidWrite(signal), ["fix", "--write", "a"]);
    expect(result).toMatchObject({ signal, left: [] });
    expect(readFileSync(path.join(result.cwd, "a"), "utf8")).toBe(GOOD);
  },
);

test("a kill leaves the old text in a backup that only its owner can read", () => {
  const { cwd, left } = runAfter(signalInMidWrite("SIGKILL"), ["fix", "--write", "a"]);
  const backup = path.join(cwd, left[0]);
  expect([readFileSync(backup, "utf8"), statSync(backup).mode & 0o777]).toEqual([BAD, 0o600]);
});

test("a write that fails is undone", () => {
  const failOnce = `const fs = require("node:fs");
    const { ftruncateSync } = fs;
    let calls = 0;
    fs.ftruncateSync = (...args) => { if (calls++ === 0) throw new Error("full"); ftruncateSync(...args); };`;
  const result = runAfter(failOnce, ["fix", "--write", "a"]);
  expect(result).toMatchObject({
    status: 2,
    left: [],
    stderr: expect.stringMatching(/^[^\n]*cannot write a[^\n]*\n$/),
  });
  expect(readFileSync(path.join(result.cwd, "a"), "utf8")).toBe(BAD);
});

test.each([
  [{}, true],
  [{ NO_COLOR: "1" }, false],
])("a terminal with %j gets colour: %s", (variables, hasColour) => {
  const terminal = `process.stderr.isTTY = true;
    const { hasColors, getColorDepth } = require("node:tty").WriteStream.prototype;
    Object.assign(process.stderr, { hasColors, getColorDepth });`;
  const { stderr } = runAfter(terminal, ["fix", "a"], { env: { TERM: "xterm", ...variables } });
  expect(stderr.includes("\x1b[")).toBe(hasColour);
});

test("a report that is larger than a pipe arrives whole", () => {
  const files = Object.fromEntries(
    Array.from({ length: 400 }, (_, index) => [`${"a".repeat(200)}${index}`, BAD]),
  );
  const { stdout } = spawnSync(process.execPath, [CLI, "check", "--json", "."], {
    cwd: directoryWith(files),
    encoding: "utf8",
  });
  expect(JSON.parse(stdout).checked).toBe(400);
});

test("the bundled check asks the model of a cluster too", () => {
  const container = {
    name: "a",
    image: "registry.k8s.io/provider-os/cinder-csi-plugin:v1.33.0",
    args: ["--cloud-config=/a/cloud.conf"],
    volumeMounts: [{ name: "a", mountPath: "/a" }],
  };
  const spec = { containers: [container], volumes: [{ name: "a", secret: { secretName: "a" } }] };
  const stringData = { "cloud.conf": `${GOOD}[LoadBalancer]\nenabled=maybe\n` };
  const items = [
    { kind: "Pod", spec },
    { kind: "Secret", stringData },
  ].map((item) => ({ ...item, metadata: { name: "a" } }));
  const check = (list) =>
    spawnSync(process.execPath, [CLI, "check", "-"], {
      input: JSON.stringify({ kind: "List", items: list }),
    }).status;
  expect([check(items), check(items.slice(1))]).toEqual([0, 1]);
});

test("saved bytecode is never run in place of another source", () => {
  const cwd = directoryWith({ a: GOOD });
  cpSync(path.dirname(CLI), path.join(cwd, "cli"), { recursive: true });
  const bundle = path.join(cwd, "cli/check.js");
  writeFileSync(bundle, readFileSync(bundle, "utf8").replaceAll("no problems", "NO PROBLEMS"));
  const { stdout } = spawnSync(process.execPath, ["cli/main.js", "check", "a"], {
    cwd,
    encoding: "utf8",
  });
  expect(stdout).toContain("NO PROBLEMS");
});

test("check's bundle stays small, since its size decides how soon it starts", () => {
  expect(statSync(path.join(path.dirname(CLI), "check.js")).size).toBeLessThan(650_000);
});
