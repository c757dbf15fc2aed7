import { describe, expect, test } from "vitest";
import { CLEAN as OCI, KEY_BODY } from "../config/oci/samples.js";
import { BAD, base64, block, checkIn, directoryWith, GOOD, manifest, runIn } from "./configs.js";
import { runHere } from "./run.js";

const check = (input, ...args) => checkIn({ in: input }, "in", ...args);

const places = ({ diagnostics }) => diagnostics.map(({ source, line }) => `${source}:${line}`);

describe("files", () => {
  test("a good file passes", async () => {
    const result = await runHere(["check", "-"], { input: GOOD });
    expect(result).toEqual({ status: 0, stdout: "<stdin>: no problems (OpenStack)\n", stderr: "" });
  });

  test.each([[[]], [["--json"]]])(
    "a bad one fails, and its secret is not shown (%j)",
    async (args) => {
      const input = GOOD.replace("hunter2", "hunter\\2nd");
      const { status, stdout } = await runHere(["check", "-", ...args], { input });
      expect(status).toBe(1);
      expect(stdout).toContain("unquoted-backslash");
      expect(stdout).not.toMatch(/hunter|2nd/);
    },
  );

  test("a list that Helm printed as one network's name fails the check", async () => {
    const { status, diagnostics } = await check(
      `${GOOD}[Networking]\ninternal-network-name = "[a b]"\n`,
    );
    expect([status, diagnostics[0].code]).toEqual([1, "list-in-one-value"]);
  });

  test("OCI's file is recognised, even when it is broken", async () => {
    expect(await check(OCI)).toMatchObject({ status: 0, diagnostics: [] });
    const { stdout } = await runHere(["check", "-"], { input: OCI.replace("key: |", "key: >") });
    expect(stdout).toContain("oci-invalid-private-key");
    expect(stdout).not.toContain(KEY_BODY.slice(0, 8));
    expect((await check(OCI.replace("  user", "\tuser"))).diagnostics[0].code).toBe("yaml-syntax");
  });

  test("several files are separate unless they are --layered", async () => {
    const cwd = directoryWith({ a: GOOD.replace(/auth-url.*\n/, ""), b: GOOD });
    expect((await runHere(["check", "a", "b"], { cwd })).status).toBe(1);
    expect(await runHere(["check", "--layered", "a", "b"], { cwd })).toMatchObject({
      status: 0,
      stdout: "a + b: no problems (OpenStack)\n",
    });
  });

  test("a missing file gets one line, and the others are still checked", async () => {
    expect(await runHere(["check", "gone", "a"], { cwd: directoryWith({ a: GOOD }) })).toEqual({
      status: 2,
      stdout: "a: no problems (OpenStack)\n",
      stderr: "cloud-provider-core: cannot read gone: no such file or directory\n",
    });
  });
});

describe("options", () => {
  test("--strict fails on a warning", async () => {
    const input = `${GOOD}colour=blue\n`;
    expect([(await check(input)).status, (await check(input, "--strict")).status]).toEqual([0, 1]);
  });

  test("--credentials, --consumer and --release reach the validator", async () => {
    expect((await check("[Route]\n")).ok).toBe(false);
    expect((await check("[Route]\n", "--credentials", "external")).ok).toBe(true);
    const input = `${GOOD}[LoadBalancer]\nenabled=maybe\n`;
    expect((await check(input, "--consumer", "cinder-csi")).ok).toBe(true);
    const recent = `${GOOD}[LoadBalancer]\nnode-selector=a=b\n`;
    expect(places(await check(recent, "--release", "1.30.0"))).toEqual(["in:9"]);
  });

  test("a fault in --clouds-yaml is reported under that file's name", async () => {
    const cwd = directoryWith({
      "my.yaml": "clouds:\n  a:\n    auth:\n      password: *hunter2\n",
    });
    const input = "[Global]\nuse-clouds=true\n";
    const { stdout } = await runHere(["check", "-", "--clouds-yaml", "my.yaml"], { cwd, input });
    expect(stdout).toMatch(/my\.yaml:4:17\n.*\n4 \| +password: \[redacted\]/);
  });

  test.each([[[]], [["-", "-"]], [["-", "--consumer", "ccm"]], [["-", "--release", "new"]]])(
    "%j is wrong usage",
    async (args) => {
      const { status, stdout, stderr } = await runHere(["check", ...args]);
      expect([status, stdout, stderr.split("\n").length]).toEqual([2, "", 2]);
    },
  );
});

describe("manifests", () => {
  const secret = {
    kind: "Secret",
    metadata: { name: "cloud" },
    data: { "cloud.conf": base64(BAD) },
  };
  const other = manifest("ConfigMap", "data", { "ceph.conf": block("[global]\nmon_host = a") });

  test.each([
    ["data", manifest("Secret", "data", { "ca.der": "/w==", "cloud.conf": base64(BAD) })],
    ["stringData", manifest("Secret", "stringData", { "cloud.conf": block(BAD) })],
    ["a ConfigMap", manifest("ConfigMap", "data", { "cloud.conf": JSON.stringify(BAD) })],
    ["JSON", JSON.stringify(secret)],
    ["a List", JSON.stringify({ kind: "List", items: [{ kind: "Pod" }, secret] }, null, 2)],
    [
      "a SecretList",
      JSON.stringify({ kind: "SecretList", items: [{ ...secret, kind: undefined }] }),
    ],
    ["several documents", `${other}---\n${JSON.stringify(secret)}\n---\n`],
  ])("the file is found in %s", async (_name, input) => {
    const result = await check(input);
    expect(result).toMatchObject({ status: 1, files: ["in#cloud/cloud.conf"] });
    expect(places(result)).toEqual(["in#cloud/cloud.conf:2"]);
  });

  test("objects of one name are told apart by their namespaces", async () => {
    const items = ["a", "b"].map((namespace) => ({
      ...secret,
      metadata: { name: "c", namespace },
    }));
    const { files } = await check(JSON.stringify({ kind: "List", items }));
    expect(files).toEqual(["in#a/c/cloud.conf", "in#b/c/cloud.conf"]);
  });

  test("the copy in kubectl's annotation is neither checked nor shown", async () => {
    const applied = JSON.stringify({ kind: "Secret", stringData: { "cloud.conf": BAD } });
    const input = `${manifest("Secret", "data", { "cloud.conf": base64(BAD) })}  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      ${applied}\n`;
    const { stdout } = await runIn({ input }, ["check", "input"]);
    expect(stdout).toContain("1 error, 0 warnings");
    expect(stdout).not.toContain("hunter2");
  });

  test("stringData beats data, as in Kubernetes", async () => {
    expect(
      (await check(JSON.stringify({ ...secret, stringData: { "cloud.conf": GOOD } }))).ok,
    ).toBe(true);
  });

  test("OCI's file is found, and --key picks any other", async () => {
    const input = manifest("Secret", "data", { "config.yaml": base64(OCI), odd: base64("?") });
    expect(await check(input)).toMatchObject({ ok: true, files: ["in#cloud/config.yaml"] });
    expect(await check(input, "--key", "odd")).toMatchObject({
      ok: false,
      files: ["in#cloud/odd"],
    });
  });

  test("a clouds.yaml in the same Secret is read", async () => {
    const input = manifest("Secret", "stringData", {
      "cloud.conf": block("[Global]\nuse-clouds=true\ncloud=b"),
      "clouds.yaml": block("clouds:\n  a:\n    auth: {}"),
    });
    expect((await check(input)).diagnostics[0].code).toBe("cloud-not-found");
  });

  test.each([
    ["invalid-base64", manifest("Secret", "data", { "cloud.conf": block(GOOD) })],
    [
      "invalid-base64",
      manifest("Secret", "data", { "cloud.conf": base64(Buffer.from(`\ufeff${GOOD}`, "utf16le")) }),
    ],
    ["no-config-in-manifest", manifest("Secret", "data", { password: base64("hunter2") })],
    ["yaml-syntax", manifest("Secret", "stringData", { "cloud.conf": `|\n${GOOD}` })],
  ])("%s shows nothing of the Secret", async (code, input) => {
    const { status, stdout } = await runIn({ input }, ["check", "input"]);
    expect([status, stdout]).toEqual([1, expect.stringContaining(`error[${code}]`)]);
    expect(stdout).not.toMatch(/hunter2|aHVudGVy/);
  });
});
