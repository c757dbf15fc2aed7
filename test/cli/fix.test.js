import { createHash } from "node:crypto";
import {
  chmodSync,
  chownSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { replaceFile } from "../../src/cli/replace-file.js";
import { CLEAN as OCI } from "../config/oci/samples.js";
import { BAD, base64, block, directoryWith, GOOD, manifest, runIn } from "./configs.js";
import { runHere } from "./run.js";

const fix = (input, ...args) => runIn({ in: input }, ["fix", "in", ...args]);
const crlf = (text) => text.replaceAll("\n", "\r\n");

describe("printing", () => {
  test("the text is exact, and the report holds no secret", async () => {
    const dress = (text) => crlf(`#\ttab \x1b\n${text}`).trimEnd();
    const { status, stdout, stderr } = await runHere(["fix", "-"], { input: dress(BAD) });
    expect([status, stdout]).toEqual([0, dress(GOOD)]);
    expect(stderr).toContain("<stdin>:3");
    expect(stderr).not.toContain("hunter2");
  });

  test("an error that remains fails the command", async () => {
    const input = `${GOOD}[LoadBalancer]\nenabled=maybe\n`;
    const { status, stdout, stderr } = await fix(input);
    expect([status, stdout, stderr]).toEqual([
      1,
      input,
      expect.stringContaining("invalid-boolean"),
    ]);
  });

  test("--json has the text and both lists", async () => {
    expect(JSON.parse((await fix(BAD, "--json")).stdout)).toMatchObject({
      ok: true,
      changed: true,
      text: GOOD,
      fixed: [{ source: "in", line: 2 }],
      remaining: [],
    });
  });

  test("OCI's file passes through", async () => {
    expect(await fix(OCI)).toMatchObject({ status: 0, stdout: OCI });
  });

  test.each([[[]], [["a", "b"]], [["-", "--write"]], [["missing.conf"]]])(
    "%j is wrong usage",
    async (args) => {
      const { status, stdout, stderr } = await runHere(["fix", ...args]);
      expect([status, stdout, stderr.split("\n").length]).toEqual([2, "", 2]);
    },
  );
});

describe("--write", () => {
  test("replaces the file behind a link, and keeps its mode", async () => {
    const cwd = directoryWith({ real: BAD });
    const [real, link] = [path.join(cwd, "real"), path.join(cwd, "link")];
    chmodSync(real, 0o440);
    if (process.getuid?.() === 0) chownSync(real, 1234, 5678);
    symlinkSync("real", link);
    const before = statSync(real);

    expect(await runHere(["fix", "--write", "link"], { cwd })).toMatchObject({
      status: 0,
      stdout: "",
    });
    expect(readFileSync(real, "utf8")).toBe(GOOD);
    expect(statSync(real)).toMatchObject({ mode: before.mode, uid: before.uid, gid: before.gid });
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
    expect(readdirSync(cwd).sort()).toEqual(["link", "real"]);
  });

  test("writes in place, so that hard links and ACLs stay", async () => {
    const cwd = directoryWith({ a: `${BAD}#${"-".repeat(20)}\n` });
    linkSync(path.join(cwd, "a"), path.join(cwd, "b"));
    await replaceFile({ name: "a", path: path.join(cwd, "a") }, `${BAD}#${"-".repeat(20)}\n`, GOOD);
    expect(readFileSync(path.join(cwd, "b"), "utf8")).toBe(GOOD);
  });

  test("keeps what another program has saved meanwhile, and leaves no backup", async () => {
    const cwd = directoryWith({ a: "newer" });
    await expect(replaceFile({ name: "a", path: path.join(cwd, "a") }, BAD, GOOD)).rejects.toThrow(
      "another program",
    );
    expect([readdirSync(cwd), readFileSync(path.join(cwd, "a"), "utf8")]).toEqual([["a"], "newer"]);
  });

  test("does not touch a file that needs no repair", async () => {
    const cwd = directoryWith({ a: GOOD });
    const { mtimeMs } = statSync(path.join(cwd, "a"));
    const { stdout } = await runHere(["fix", "--write", "--json", "a"], { cwd });
    expect(JSON.parse(stdout)).toEqual({ ok: true, changed: false, fixed: [], remaining: [] });
    expect(statSync(path.join(cwd, "a")).mtimeMs).toBe(mtimeMs);
  });
});

describe("a manifest changes only where the file stands", () => {
  const secret = (field, value) =>
    `# note\n${manifest("Secret", field, { "cloud.conf": value, z: "eg==" })}`;

  test.each([
    ["base64", (text) => secret("data", `${base64(text)} # why`)],
    ["a block", (text) => secret("stringData", block(`${text}\n[Route]`))],
    [
      "a block and a blank line",
      (text) => secret("stringData", `${block(text).replace("|", "|- # why")}\n`),
    ],
    [
      "a block with its indentation given",
      (text) => secret("stringData", block(text).replace("|", "|2")),
    ],
    ["a block with CRLF", (text) => crlf(secret("stringData", block(text)))],
    ["a quoted string", (text) => secret("stringData", JSON.stringify(crlf(text)))],
    ["JSON", (text) => JSON.stringify({ kind: "Secret", data: { config: base64(text) } }, null, 4)],
    [
      "two documents",
      (text) => `${secret("data", base64(text))}---\n${secret("stringData", block(text))}`,
    ],
  ])("%s", async (_name, wrap) => {
    expect(await fix(wrap(BAD))).toMatchObject({ status: 0, stdout: wrap(GOOD) });
  });
});

test("a repair that changes a working config is listed, and made only on request", async () => {
  const text = GOOD.replace("region", "regoin");
  expect(await fix(text)).toMatchObject({
    status: 0,
    stdout: text,
    stderr: expect.stringMatching(/unsafe\[unknown-key\]: in:7:[^]*--unsafe-fixes/),
  });
  expect((await fix(text, "--unsafe-fixes")).stdout).toBe(GOOD);
});

test.each(["sha256", "sha512"])(
  "Ignition's %s hash follows the file, at each depth",
  async (algorithm) => {
    const resource = (text) => ({
      source: `data:;base64,${base64(text)}`,
      verification: { hash: `${algorithm}-${createHash(algorithm).update(text).digest("hex")}` },
    });
    const inner = (text) =>
      JSON.stringify({
        storage: { files: [{ path: "/etc/cloud.conf", contents: resource(text) }] },
      });
    const outer = (text) =>
      JSON.stringify({ ignition: { config: { merge: [resource(inner(text))] } } });
    expect((await fix(outer(BAD))).stdout).toBe(outer(GOOD));
  },
);
