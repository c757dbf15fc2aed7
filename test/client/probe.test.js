import { Agent } from "undici";
import { describe, expect, test } from "vitest";
import { probeOpenStack } from "../../src/client/index.js";
import { answering, configOf, ISOLATED, loginsTo, never, owned, standIn } from "./helpers.js";
import { closedPort, fixture, listenSilently, SERVER_TLS, startProxy } from "./loopback.js";
import { replay } from "./stand-in.js";

const STEPS = [
  "config",
  "dns",
  "connect",
  "tls",
  "login",
  "catalog",
  "compute",
  "network",
  "volume",
];
const SECURE = { tls: SERVER_TLS, host: "cloud.test" };
const ca = fixture("ca.crt");

const probe = (cloud, { lines, ...options } = {}) =>
  probeOpenStack(configOf(cloud, lines), { ...ISOLATED, timeoutMs: 60_000, ...options });

const namesOf = (steps) => steps.map(({ name }) => name);
const skippedIn = ({ steps }) => namesOf(steps.filter(({ skipped }) => skipped));
const failuresIn = ({ steps }) =>
  steps
    .filter(({ ok }) => !ok)
    .map(({ name, classification }) => `${name}: ${classification.reason}`);

/** Expects `failure` to be the only one, and to have ended the probe. Returns its detail. */
function expectToStopAt(report, failure) {
  expect([report.ok, failuresIn(report)]).toEqual([false, [failure]]);
  expect(namesOf(report.steps)).toEqual(STEPS.slice(0, STEPS.indexOf(failure.split(":")[0]) + 1));
  return report.steps.at(-1).detail;
}

describe("a healthy cloud", () => {
  test("passes every step, with one login and nothing else written", async () => {
    const cloud = await standIn(SECURE);
    const report = await probe(cloud, { ca });
    expect([report.ok, namesOf(report.steps), skippedIn(report)]).toEqual([true, STEPS, []]);
    expect(cloud.requests.map(({ method }) => method)).toEqual(["POST", "GET", "GET", "GET"]);
  });

  test("has each step reported before the next begins", async () => {
    const cloud = await standIn();
    const requestsSoFar = [];
    const report = await probe(cloud, { onStep: () => requestsSoFar.push(cloud.requests.length) });
    expect(requestsSoFar).toEqual([0, 0, 0, 0, 1, 1, 2, 3, 4]);
    expect(skippedIn(report)).toEqual(["dns", "tls"]);
  });

  test.each([
    ["HTTP", undefined],
    ["HTTPS", SERVER_TLS],
  ])("is reached through an %s proxy, which is what is resolved", async (_, tls) => {
    const cloud = await standIn({ tls: SERVER_TLS });
    const proxy = owned(await startProxy({ toPort: cloud.port, tls }));
    const report = await probe(cloud, { ca, proxy: proxy.url.replace("127.0.0.1", "cloud.test") });
    expect([report.ok, skippedIn(report)]).toEqual([true, []]);
  });

  test("passes with tls-insecure, which is mentioned", async () => {
    const { ok, steps } = await probe(await standIn(SECURE), { lines: "tls-insecure=true" });
    expect([ok, steps[3].detail]).toEqual([true, expect.stringContaining("tls-insecure")]);
  });

  test("leaves the connections to a dispatcher", async () => {
    const report = await probe(await standIn(), { dispatcher: owned(new Agent()) });
    expect([report.ok, skippedIn(report)]).toEqual([true, ["dns", "connect", "tls"]]);
  });
});

describe("the probe stops at", () => {
  test.each(["password=", "ca-file=/missing", "auth-url=https://cloud.test/v2.0"])(
    "a config with %s",
    async (lines) =>
      expectToStopAt(await probe(await standIn(), { lines }), "config: invalid-config"),
  );

  test("a name that does not resolve", async () => {
    const report = await probe(await standIn({ host: "typo.test" }));
    expect(expectToStopAt(report, "dns: dns-not-found")).toContain("typo.test");
  });

  test("a resolver that does not answer", async () => {
    const report = await probe(await standIn(SECURE), { lookup: () => undefined, timeoutMs: 50 });
    expectToStopAt(report, "dns: dns-timeout");
  });

  test("a closed port", async () => {
    const address = `127.0.0.1:${await closedPort()}`;
    const report = await probe(await standIn(), { lines: `auth-url=http://${address}/v3` });
    expect(expectToStopAt(report, "connect: connection-refused")).toContain(address);
  });

  test("a stalled TLS handshake", async () => {
    const { port } = owned(await listenSilently());
    const lines = `auth-url=https://127.0.0.1:${port}/v3`;
    expectToStopAt(
      await probe(await standIn(), { lines, timeoutMs: 2000 }),
      "tls: tls-handshake-timeout",
    );
  });

  test("an untrusted CA, which it names, before any password is sent", async () => {
    const cloud = await standIn(SECURE);
    expect(expectToStopAt(await probe(cloud), "tls: tls-untrusted")).toContain("Test CA");
    expect(cloud.requests).toEqual([]);
  });

  test("a certificate for another name", async () => {
    const cloud = await standIn({ tls: SERVER_TLS, host: "other.test" });
    const { url } = owned(await startProxy({ toPort: cloud.port }));
    expectToStopAt(await probe(cloud, { ca, proxy: url }), "tls: tls-name-mismatch");
  });

  test("HTTPS to a port that speaks HTTP", async () => {
    const cloud = await standIn();
    const lines = `auth-url=https://127.0.0.1:${cloud.port}/v3`;
    expectToStopAt(await probe(cloud, { lines }), "tls: tls-protocol");
  });

  test.each([
    [403, "proxy-refused"],
    [407, "proxy-auth-required"],
  ])("a proxy that refuses with %i", async (refuseWith, reason) => {
    const { url, port } = owned(await startProxy({ refuseWith }));
    const report = await probe(await standIn(SECURE), { env: { HTTPS_PROXY: url } });
    expect(expectToStopAt(report, `connect: ${reason}`)).toContain(`proxy 127.0.0.1:${port}`);
  });

  test("a redirect to another origin, which it names", async () => {
    const { origin } = await standIn();
    const intercept = () => ({ status: 301, headers: { location: `${origin}/v3?state=hidden` } });
    const detail = expectToStopAt(
      await probe(await standIn({ intercept })),
      "login: wrong-endpoint",
    );
    expect(detail).toContain(`"${origin}/v3"`);
  });

  test("a wrong password, tried once", async () => {
    const cloud = await standIn({ password: "changed" });
    expectToStopAt(await probe(cloud), "login: unauthenticated");
    expect(loginsTo(cloud)).toBe(1);
  });

  test("a wrong region, and lists the real ones without their control characters", async () => {
    const cloud = await standIn();
    cloud.catalog[0].endpoints.push({ region_id: "\u001b[2JNorth", interface: "public" });
    const detail = expectToStopAt(
      await probe(cloud, { lines: "region=Two" }),
      "catalog: region-not-in-catalog",
    );
    expect(detail).toContain('"RegionOne", "\\u001b[2JNorth"');
  });

  test("an abort", async () => {
    const caller = new AbortController();
    const intercept = ({ path }) =>
      path.includes("/compute/") ? (caller.abort(), never()) : undefined;
    expectToStopAt(
      await probe(await standIn({ intercept }), { signal: caller.signal }),
      "compute: canceled",
    );
  });
});

describe("each service stands alone", () => {
  test.each([
    ["/compute/", replay("nova.access-rule-denied"), "compute: token-rejected"],
    ["/network/", { status: 200, body: "<h1>It works</h1>" }, "network: invalid-response"],
    ["/volume/", { status: 503 }, "volume: unavailable"],
  ])("when %s fails", async (part, reply, failure) => {
    const report = await probe(await standIn({ intercept: answering(part, reply) }));
    expect([report.ok, namesOf(report.steps), failuresIn(report)]).toEqual([
      false,
      STEPS,
      [failure],
    ]);
  });

  test.each([
    ["volumev3", undefined, []],
    ["volumev3", "cloud-controller-manager", []],
    ["volumev3", "cinder-csi", ["volume: service-not-in-catalog"]],
    ["network", undefined, ["network: service-not-in-catalog"]],
    ["network", "cinder-csi", []],
  ])("when the catalog has no %s, for the consumer %s", async (missing, consumer, failures) => {
    const cloud = await standIn();
    cloud.catalog = cloud.catalog.filter(({ type }) => type !== missing);
    expect(failuresIn(await probe(cloud, { consumer }))).toEqual(failures);
  });

  test("when Cinder goes by another type, after a retired version", async () => {
    const cloud = await standIn();
    const cinder = Object.assign(cloud.catalog[2], { type: "block-storage" });
    cloud.catalog.unshift({
      type: "volume",
      endpoints: [{ ...cinder.endpoints[0], url: `${cloud.origin}/v1/p` }],
    });
    expect((await probe(cloud, { consumer: "cinder-csi" })).ok).toBe(true);
  });
});
