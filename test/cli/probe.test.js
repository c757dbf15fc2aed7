import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { answering, owned, standIn } from "../client/helpers.js";
import { fixturePath, listenSilently, SERVER_TLS, startProxy } from "../client/loopback.js";
import { PASSWORD } from "../client/stand-in.js";
import { CLI } from "../support/cli.js";
import { runHere } from "./run.js";

const probe = (input, ...args) => runHere(["probe", "-", ...args], { input });

/** The verdict and the name of each step that was printed. */
const stepsIn = (stdout) =>
  [...stdout.matchAll(/^(ok|skip|warn|FAIL) +([\w-]+)/gm)].map(([, a, b]) => `${a} ${b}`);

test("a healthy cloud passes every step", async () => {
  const { cloudConf } = await standIn({ tls: SERVER_TLS });
  const { status, stdout, stderr } = await probe(cloudConf, "--ca-file", fixturePath("ca.crt"));
  expect([status, stderr]).toEqual([0, ""]);
  expect(stepsIn(stdout).join(", ")).toBe(
    "ok config, skip dns, ok connect, ok tls, ok login, ok catalog, ok compute, ok network, ok volume, ok load-balancer, skip resources",
  );
});

test("each step is printed as it ends", async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const { cloudConf } = await standIn({ intercept: () => held });
  const child = spawn(process.execPath, [CLI, "probe", "-", "--timeout=100"], { env: {} });
  const exit = once(child, "close");
  child.stdin.end(cloudConf);
  for await (const line of createInterface(child.stdout)) if (/^skip +tls/.test(line)) release();
  expect((await exit)[0]).toBe(0);
});

test("a failed login shows why, and what in the file may have caused it", async () => {
  const { cloudConf } = await standIn({ password: `${PASSWORD}#tail` });
  const { status, stdout } = await probe(cloudConf.replace(PASSWORD, `${PASSWORD}#tail`));
  expect([status, stepsIn(stdout).at(-1)]).toEqual([1, "FAIL login"]);
  expect(stdout).toMatch(/unauthenticated: [^]*<stdin>:4/);
  expect(stdout).not.toMatch(new RegExp(`${PASSWORD}|tail`));
});

test("Cinder down fails, but not for the controller manager", async () => {
  const { cloudConf } = await standIn({ intercept: answering("/volume/", { status: 503 }) });
  const { status, stdout } = await probe(cloudConf, "--json");
  expect([status, JSON.parse(stdout).steps.at(-3)]).toMatchObject([
    1,
    { name: "volume", ok: false, classification: { kind: "retryable", status: 503 } },
  ]);
  expect((await probe(cloudConf, "--consumer=cloud-controller-manager")).status).toBe(0);
});

test("an error in the file fails, though every step passes", async () => {
  const input = `${(await standIn()).cloudConf}[LoadBalancer]\nlb-version=v1\n`;
  const { status, stdout } = await probe(input);
  expect([status, stepsIn(stdout).filter((step) => step.startsWith("FAIL"))]).toEqual([1, []]);
  expect(stdout).toContain("lb-version");
  const json = await probe(input, "--json");
  expect([json.status, JSON.parse(json.stdout)]).toMatchObject([
    1,
    { ok: false, diagnostics: [{ severity: "warning" }, { code: "invalid-choice" }] },
  ]);
});

test("a missing Octavia is a warning, and a missing network fails with the real names", async () => {
  const cloud = await standIn();
  cloud.catalog.pop();
  const warned = await probe(cloud.cloudConf);
  expect([warned.status, stepsIn(warned.stdout).at(-2)]).toEqual([0, "warn load-balancer"]);
  const { status, stdout } = await probe(
    `${cloud.cloudConf}[Networking]\ninternal-network-name=lan`,
  );
  expect([status, stepsIn(stdout).at(-1)]).toEqual([1, "FAIL resources"]);
  expect(stdout).toMatch(/"lan", but Neutron has no such network\. The networks are .*"cluster"/);
});

test("a clouds.yaml is named as one, in one line", async () => {
  const { stdout, stderr } = await probe("clouds:\n  mine:\n    auth:\n      username: demo\n");
  expect([stdout, stderr]).toEqual(["", expect.stringMatching(/^.*clouds\.yaml.*\n$/)]);
});

test("a stalled handshake ends at --timeout", async () => {
  const { port } = owned(await listenSilently());
  const input = `${(await standIn()).cloudConf}auth-url=https://127.0.0.1:${port}/v3`;
  const { status, stdout } = await probe(input, "--timeout=0.5");
  expect([status, stepsIn(stdout).at(-1)]).toEqual([1, "FAIL tls"]);
});

test("--proxy is used, and its password is not shown", async () => {
  const { cloudConf } = await standIn({ tls: SERVER_TLS });
  const { url } = owned(await startProxy({ refuseWith: 407 }));
  const { stdout } = await probe(cloudConf, "--proxy", url.replace("//", "//me:hunter2@"));
  expect(stepsIn(stdout).at(-1)).toBe("FAIL connect");
  expect(stdout).not.toContain("hunter2");
});

test.each(["me:sesame@", "me:9/sesame@"])(
  "the password in an auth-url with %s is not shown",
  async (credentials) => {
    const input = `${(await standIn()).cloudConf.replace("//", `//${credentials}`)}password=wrong`;
    for (const args of [[], ["--json"]]) {
      const { status, stdout, stderr } = await probe(input, ...args);
      expect([status, stdout + stderr]).toEqual([1, expect.not.stringContaining("sesame")]);
    }
  },
);

const secretOf = (stringData) => JSON.stringify({ apiVersion: "v1", kind: "Secret", stringData });

test("a Secret is opened, with the clouds.yaml beside its cloud.conf", async () => {
  const { origin } = await standIn();
  const auth = {
    auth_url: `${origin}/identity`,
    user_id: "u",
    password: PASSWORD,
    project_id: "p",
  };
  const input = secretOf({
    "cloud.conf": "[Global]\nuse-clouds=true\ncloud=mine\n",
    "clouds.yaml": JSON.stringify({ clouds: { mine: { auth } } }),
  });
  expect(await probe(input)).toMatchObject({ status: 0, stderr: "" });
});

test("two configs in one Secret are not layered", async () => {
  const cloud = await standIn();
  const input = secretOf({ a: cloud.cloudConf, b: cloud.cloudConf });
  expect([(await probe(input)).status, cloud.requests.length]).toEqual([2, 0]);
  expect((await probe(input, "--key=b")).status).toBe(0);
});

test("a file that does not parse fails the first step", async () => {
  const { status, stdout } = await probe("[Global\n", "--json");
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    { ok: false, steps: [{ name: "config" }] },
  ]);
});

test.each([[[]], [["missing.conf"]], [["-", "--timeout=soon"]], [["-", "--consumer=nova"]]])(
  "probe %j is wrong usage",
  async (args) => {
    const { status, stdout, stderr } = await runHere(["probe", ...args]);
    expect([status, stdout, stderr.split("\n").length]).toEqual([2, "", 2]);
  },
);
