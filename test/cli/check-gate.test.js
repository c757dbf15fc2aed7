// `check` as a step of CI: what it reads, when it fails, and how it reports.
import { symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { BAD, block, checkIn, directoryWith, GOOD, manifest, runIn } from "./configs.js";

const DEPLOYMENT = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n";
const WARNED = `${GOOD}colour=blue\n`;
const secret = (text) => manifest("Secret", "stringData", { "cloud.conf": block(text) });

describe("a directory", () => {
  test("is searched, apart from tools' folders, documents, binaries and links", async () => {
    const root = directoryWith({
      "b/secret.yml": secret(GOOD),
      "a/prod.conf": GOOD,
      ".config/config": GOOD,
      ".git/cloud.conf": BAD,
      "node_modules/a/cloud.conf": BAD,
      "README.md": BAD,
      "cloud.conf.example": BAD,
      "empty.yaml": "",
      program: Buffer.from([0x7f, 0xff, 0]),
    });
    symlinkSync("..", path.join(root, "a/loop"));
    symlinkSync("a/prod.conf", path.join(root, "again.conf"));
    symlinkSync("gone", path.join(root, "dangling.yaml"));
    expect(await runIn(root, ["check", "."])).toEqual({
      status: 0,
      stdout: `.config/config: no problems (OpenStack)
a/prod.conf: no problems (OpenStack)
b/secret.yml#cloud/cloud.conf: no problems (OpenStack)
Checked 3 configs in 5 files: no problems.
`,
      stderr: "",
    });
  });

  test.each([
    ["UTF-16", Buffer.from(`\ufeff${GOOD}`, "utf16le")],
    ["UTF-16 with no mark", Buffer.from(GOOD, "utf16le").swap16()],
    ["Latin-1", Buffer.from(`# caf\xe9\n${GOOD}`, "latin1")],
  ])("a config in %s fails beside a good one", async (_name, bytes) => {
    const files = { "a.conf": GOOD, "b.conf": bytes, "c.conf": Buffer.from("caf\xe9", "latin1") };
    expect(await checkIn(files, ".")).toMatchObject({ status: 1, codes: ["file-not-read"] });
  });

  test.runIf(process.platform === "linux")(
    "a file whose name is not UTF-8 is checked",
    async () => {
      const root = directoryWith({ a: GOOD });
      writeFileSync(Buffer.from(path.join(root, "caf\xe9.conf"), "latin1"), BAD);
      expect((await checkIn(root, ".")).codes).toEqual(["invalid-key"]);
    },
  );

  test("a manifest in UTF-16 is named, not passed over", async () => {
    const files = { "a.conf": GOOD, "b.yaml": Buffer.from(`\ufeff${secret(BAD)}`, "utf16le") };
    expect((await checkIn(files, ".")).codes).toEqual(["file-not-read"]);
  });
});

describe("checking nothing is a failure", () => {
  test.each([
    ["empty-input", { a: "" }, ["a", "--credentials", "external"]],
    ["empty-input", { a: "---\n# Source: a.yaml\n\n---\n" }, ["a"]],
    ["empty-input", { a: "\n", b: GOOD }, ["a", "b"]],
    ["no-config-in-manifest", { a: DEPLOYMENT }, ["a"]],
    ["no-config-found", { a: DEPLOYMENT, b: DEPLOYMENT }, ["a", "b"]],
    ["no-config-found", {}, ["."]],
    ["no-config-found", { a: "" }, ["a", "--ignore", "empty-input"]],
  ])("%s for %j", async (code, files, args) => {
    expect(await checkIn(files, ...args)).toMatchObject({ status: 1, ok: false, codes: [code] });
  });

  test("but files with no config may stand beside one", async () => {
    const files = { "a.yaml": DEPLOYMENT, "b.md": `# Notes\nApply this.\n${DEPLOYMENT}`, c: GOOD };
    const { status, stdout } = await runIn(files, ["check", "a.yaml", "b.md", "c"]);
    expect([status, stdout]).toEqual([0, expect.stringContaining("a.yaml: holds no config")]);
  });

  test("and a layer may be all comments", async () => {
    const result = await checkIn({ a: GOOD, b: "# Nothing yet.\n" }, "--layered", "a", "b");
    expect(result).toMatchObject({ status: 0, files: ["a", "b"] });
  });
});

describe("options", () => {
  test("--ignore takes codes one by one or with commas, and the summary counts them", async () => {
    const files = { a: `${BAD}colour=blue\n` };
    expect((await checkIn(files, "a", "--ignore", "unknown-key")).codes).toEqual(["invalid-key"]);
    const args = [
      "check",
      "a",
      "--strict",
      "--ignore=placeholder,unknown-key",
      "--ignore=invalid-key",
    ];
    const { status, stdout } = await runIn(files, args);
    expect([status, stdout]).toEqual([0, expect.stringContaining("no problems, 2 ignored.")]);
  });

  test("--quiet prints the problems alone", async () => {
    expect((await runIn({ a: GOOD }, ["check", "--quiet", "."])).stdout).toBe("");
    const { stdout } = await runIn({ a: WARNED }, ["check", "--quiet", "."]);
    expect(stdout).toMatch(/^warning\[unknown-key\][^]*= help: .*\n$/);
  });

  test.each([[["--format", "xml"]], [["--json", "--format", "sarif"]], [["--layered"]]])(
    "%j is wrong usage for a directory",
    async (args) => {
      expect(await runIn({}, ["check", ".", ...args])).toMatchObject({ status: 2, stdout: "" });
    },
  );
});

describe("formats", () => {
  const files = { "k8s/a b.yaml": secret(BAD) };

  test("text gives the line in the config and the line in the file", async () => {
    const { stdout } = await runIn(files, ["check", "k8s"]);
    expect(stdout).toContain(" --> k8s/a b.yaml#cloud/cloud.conf:2:5\n ::: k8s/a b.yaml:6\n");
  });

  test("github", async () => {
    const { status, stdout } = await runIn(files, ["check", "--format=github", "./k8s"]);
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /^::error file=k8s\/a b.yaml,line=6,col=9,endColumn=9,title=invalid-key::A/,
    );
  });

  test("sarif", async () => {
    const { status, stdout } = await runIn(files, ["check", "--format=sarif", "k8s"]);
    const { version, runs } = JSON.parse(stdout);
    const region = { startLine: 6, startColumn: 9, endLine: 6, endColumn: 10 };
    const text = { text: expect.stringMatching(/ .*\.$/) };
    const physicalLocation = { artifactLocation: { uri: "k8s/a%20b.yaml" }, region };
    expect([status, version]).toEqual([1, "2.1.0"]);
    expect(runs).toMatchObject([
      {
        tool: {
          driver: {
            rules: [
              { id: "invalid-key", shortDescription: text, fullDescription: text, help: text },
            ],
          },
        },
        results: [{ ruleId: "invalid-key", level: "error", locations: [{ physicalLocation }] }],
      },
    ]);
  });

  test("names from the user stay text", async () => {
    const name = "a,line=1::%0A\n::add-mask::##[b]{0}[c](d).yaml";
    const hostile = { [name]: secret(BAD), "ok##[a].conf": GOOD };
    const github = await runIn(hostile, ["check", "--format=github", ".", "##[gone]"]);
    const [unread, annotation, ...rest] = github.stdout.trimEnd().split("\n");
    expect([github.status, github.stderr]).toEqual([2, ""]);
    expect(unread).toMatch(/^::error file=##\[gone\],title=file-not-read::/);
    expect(annotation).toContain("file=a%2Cline=1%3A%3A%250A%0A%3A%3Aadd-mask%3A%3A##");
    expect(rest).toEqual(["Checked 2 configs in 2 files: 1 error, 0 warnings."]);

    const sarif = JSON.parse((await runIn(hostile, ["check", "--format=sarif", "."])).stdout);
    const [{ message, locations }] = sarif.runs[0].results;
    expect(message.text).toContain("{{0}}\\[c\\](d)");
    expect(decodeURIComponent(locations[0].physicalLocation.artifactLocation.uri)).toBe(name);
  });

  test.each(["text", "json"])("%s holds nothing that a CI system obeys", async (format) => {
    const hostile = {
      "::error::a.conf": GOOD,
      "##vso[b]": `${GOOD}[LoadBalancer]\nlb-method="##[error]c"\n`,
    };
    const { stdout, stderr } = await runIn(hostile, ["check", "--format", format, ".", "##[gone]"]);
    expect(stdout + stderr).not.toMatch(/^\s*::\w|##\w*\[/m);
    expect(format === "json" ? JSON.parse(stdout).files : stdout).toContain(
      format === "json" ? "##vso[b]" : "a.conf",
    );
  });

  test.each(["text", "json", "github", "sarif"])("%s shows no secret", async (format) => {
    const text = secret(GOOD.replace("hunter2", "hunter\\2nd"));
    const { stdout } = await runIn({ a: text }, ["check", "--format", format, "a"]);
    expect(stdout).toContain("unquoted-backslash");
    expect(stdout).not.toMatch(/hunter|2nd/);
  });
});
