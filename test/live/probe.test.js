import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { probeOpenStack } from "../../src/client/index.js";
import { runCli } from "../support/cli.js";
import { byCredential, call, cloudFile, configWith, create, fixtures, whileDown } from "./cloud.js";

const probe = (lines, options) =>
  probeOpenStack(configWith(lines), { timeoutMs: 120_000, ...options });

const failuresIn = ({ steps }) =>
  steps
    .filter(({ ok }) => !ok)
    .map(({ name, classification }) => `${name}: ${classification.reason}`);

test("the command passes a healthy cloud, and prints no password", async () => {
  const { status, stdout } = await runCli(["probe", cloudFile("cloud.conf"), "--timeout=120"]);
  expect([status, stdout.match(/^ok /gm).length]).toEqual([0, 7]);
  expect(stdout).not.toContain(fixtures.user.password);
});

test("the command logs in from clouds.yaml", async () => {
  const args = ["probe", "-", "--timeout=120", "--clouds-yaml", cloudFile("clouds.yaml")];
  const input = "[Global]\nuse-clouds=true\ncloud=testcloud-appcred\n";
  expect((await runCli(args, { input })).status).toBe(0);
});

test("a wrong password", async () => {
  expect(failuresIn(await probe("password=wrong"))).toEqual(["login: unauthenticated"]);
});

test("a wrong region, with the real ones listed", async () => {
  const report = await probe("region=Elsewhere");
  expect(failuresIn(report)).toEqual(["catalog: region-not-in-catalog"]);
  expect(report.steps.at(-1).detail).toContain(fixtures.region);
});

test("an auth-url that leads to Nova", async () => {
  const report = await probe(`auth-url=${fixtures.endpoints.nova}`);
  expect(failuresIn(report)).toEqual(["login: identity-v3-missing"]);
});

test("a token that Keystone accepts and Nova rejects", async () => {
  const access_rules = [
    { service: "network", method: "GET", path: "/**" },
    { service: "volumev3", method: "GET", path: "/**" },
  ];
  const path = `/users/${fixtures.user.id}/application_credentials`;
  const credential = await create("keystone", path, "application_credential", {
    name: randomUUID(),
    access_rules,
  });
  expect(failuresIn(await probe(byCredential(credential)))).toEqual(["compute: token-rejected"]);
});

test("a closed port, with Keystone down", async () => {
  expect(failuresIn(await whileDown("keystone", () => probe()))).toEqual([
    "connect: connection-refused",
  ]);
});

const CONSUMERS = [undefined, "cinder-csi", "cloud-controller-manager"];
const failuresByConsumer = async () =>
  (await Promise.all(CONSUMERS.map((consumer) => probe("", { consumer })))).map(failuresIn);

test("Cinder down fails all but the controller manager", async () => {
  const refused = ["volume: connection-refused"];
  expect(await whileDown("cinder", failuresByConsumer)).toEqual([refused, refused, []]);
});

test("a cloud without Cinder fails only cinder-csi", async () => {
  const asAdmin = (method, path, body) => call("keystone", method, path, body, fixtures.admin);
  const [{ id }] = (await asAdmin("GET", "/services?type=volumev3")).services;
  const setEnabled = (enabled) => asAdmin("PATCH", `/services/${id}`, { service: { enabled } });
  onTestFinished(() => setEnabled(true));
  await setEnabled(false);
  expect(await failuresByConsumer()).toEqual([[], ["volume: service-not-in-catalog"], []]);
});
