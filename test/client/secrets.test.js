import { inspect } from "node:util";
import { expect, test } from "vitest";
import { createOpenStackClient, probeOpenStack } from "../../src/client/index.js";
import { clientOf, configOf, FOUR_NIC, ISOLATED, owned, standIn } from "./helpers.js";
import { fixture, startProxy } from "./loopback.js";

// Letters alone, so that it could pass for a service's error code.
const PASSWORD = "CorrectHorseBatteryStaple";
const PROXY_PASSWORD = "ProxyOpenSesame";
const LEAK = /horse|sesame|stand-in-token|bWU6UHJveH/i;

const inFull = (value) => inspect(value, { depth: Infinity, showHidden: true });

/** All that a user could print after using the client and the probe on `cloud`. */
async function everythingSaidOf(cloud, lines = "") {
  cloud.password = PASSWORD;
  const { url } = owned(await startProxy({ toPort: cloud.port }));
  const options = { ...ISOLATED, proxy: url.replace("//", `//me:${PROXY_PASSWORD}@`) };
  const allLines = `password=${PASSWORD}\n${lines}`;
  const client = clientOf(cloud, { ...options, lines: allLines });
  const observation = await client.observeInstance(FOUR_NIC);
  const report = await probeOpenStack(configOf(cloud, allLines), options);
  expect([observation.state, report.ok]).toEqual(["unknown", false]);
  return inFull([client, observation, report]);
}

test.each([
  ["/identity/", 401],
  ["/identity/", 200],
  ["/compute/", 401],
  ["/compute/", 500],
  ["/network/", 404],
])("no secret gets out when %s echoes the request with status %i", async (part, status) => {
  const intercept = ({ path, headers, body }) => {
    const message = JSON.stringify([headers, body]);
    const echo = { NeutronError: { type: PASSWORD, message }, code: PROXY_PASSWORD, message };
    return path.includes(part) ? { status, body: echo } : undefined;
  };
  expect(await everythingSaidOf(await standIn({ intercept }))).not.toMatch(LEAK);
});

test("no secret gets out through the catalog's regions", async () => {
  const cloud = await standIn();
  const regions = [PASSWORD, `${"x".repeat(105)}${PASSWORD}`, btoa(`me:${PROXY_PASSWORD}`)];
  cloud.catalog[0].endpoints = regions.map((region) => ({ region }));
  expect(await everythingSaidOf(cloud)).not.toMatch(LEAK);
});

test("no secret gets out through a URL", async () => {
  const cloud = await standIn();
  cloud.catalog[0].endpoints[0].url = `${cloud.origin}/${PASSWORD.replace("C", "%43")}`;
  const lines = `auth-url=${cloud.origin.replace("//", "//me:sesame@")}/identity/v3`;
  expect(await everythingSaidOf(cloud, lines)).not.toMatch(LEAK);
});

const KEY = fixture("client.key");

test.each([
  ["as it is", KEY],
  ["in base64", btoa(KEY)],
])("a key that was pasted %s in place of its file's name is not shown", async (_, key) => {
  const config = configOf(await standIn(), `key-file=${JSON.stringify(key)}`);
  const result = createOpenStackClient(config, ISOLATED);
  expect(result.ok).toBe(false);
  expect(inFull(result)).not.toContain(key.slice(40, 60));
});

test.each([
  "auth-url=http://me:9/sesame@127.0.0.1/v3",
  "auth-url=http://me:9?sesame@127.0.0.1/v3",
  "ca-file=https://me:sesame@files.test/ca.pem",
  "region=https://me:sesame@cloud.test",
])("the password in %s is not shown", async (line) => {
  const config = configOf(await standIn(), line);
  const report = await probeOpenStack(config, ISOLATED);
  expect(report.ok).toBe(false);
  expect(inFull([report, createOpenStackClient(config, ISOLATED)])).not.toMatch(LEAK);
});

test("a short password is hidden where it stands as a word, and nowhere else", async () => {
  const cloud = await standIn({ password: "a+b" });
  cloud.catalog[0].endpoints = ["zone-a+b", "data+base"].map((region) => ({ region }));
  const { steps } = await probeOpenStack(configOf(cloud, "password=a+b"), ISOLATED);
  expect(steps.at(-1).detail).toContain('only [redacted], "data+base".');
});
