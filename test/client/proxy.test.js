import { describe, expect, test, vi } from "vitest";
import { readProxyRule } from "../../src/client/http/proxy.js";
import { createOpenStackClient } from "../../src/client/index.js";
import { Secrets } from "../../src/client/secrets.js";
import { codesOf } from "../support/values.js";
import { clientOf, configOf, FOUR_NIC, outcomeOf, owned, standIn } from "./helpers.js";
import { fixture, listenSilently, SERVER_TLS, startProxy } from "./loopback.js";

// These only choose a route. Nothing is resolved or sent.
const routeOf = (url, options) => readProxyRule(options, new Secrets())(new URL(url))?.url.host;

describe("the route", () => {
  test.each([
    ["*", "https://a.test", true],
    ["b.test, *", "https://a.test", true],
    ["a.test", "https://a.test", true],
    [" A.Test ,", "https://x.a.test", true],
    ["a.test", "https://xa.test", false],
    [".a.test", "https://a.test", false],
    [".a.test", "https://x.a.test", true],
    ["*.a.test", "https://a.test", false],
    ["*.a.test", "https://x.a.test", true],
    ["a.test:443", "https://a.test", true],
    ["a.test:443", "https://a.test:5000", false],
    ["bücher.test", "https://bücher.test", true],
    ["192.0.2.0/24", "https://192.0.2.7:5000", true],
    ["192.0.2.0/24", "https://192.0.3.7", false],
    ["192.0.2.0/24", "https://[::ffff:192.0.2.7]", true],
    ["0.0.0.0/0", "https://a.test", false],
    ["192.0.2.7", "https://192.0.2.7", true],
    ["192.0.2.7:80", "https://192.0.2.7", false],
    ["2.7", "https://192.0.2.7", false],
    ["2001:db8::/32", "https://[2001:db8::1]", true],
    ["2001:DB8:0::1", "https://[2001:db8::1]", true],
    ["[2001:db8::1]:5000", "https://[2001:db8::1]:5000", true],
    [",,:443,.", "https://a.test.", false],
    ["", "https://localhost", true],
    ["", "https://127.8.8.8", true],
    ["", "https://[::1]", true],
  ])("with NO_PROXY=%j to %s is direct: %s", (NO_PROXY, url, isDirect) => {
    expect(routeOf(url, { env: { HTTPS_PROXY: "p.test:3128", NO_PROXY } })).toBe(
      isDirect ? undefined : "p.test:3128",
    );
  });

  test.each([
    [
      "https://a.test",
      { env: { HTTPS_PROXY: "upper.test", https_proxy: "lower.test" } },
      "upper.test",
    ],
    ["https://a.test", { env: { HTTPS_PROXY: "", https_proxy: "lower.test" } }, "lower.test"],
    ["https://a.test", { env: { HTTPS_PROXY: "p.test", no_proxy: "a.test" } }, undefined],
    ["https://a.test", { env: { HTTP_PROXY: "socks5://p.test" } }, undefined],
    ["http://a.test", { env: { HTTPS_PROXY: "s.test", HTTP_PROXY: "p.test" } }, "p.test"],
    ["https://a.test", { env: { HTTPS_PROXY: "http://p.test\n" } }, "p.test"],
    ["https://a.test", { env: {}, proxy: "http://me:50% off@p.test" }, "p.test"],
    ["https://a.test", { env: { HTTPS_PROXY: "p.test" }, proxy: false }, undefined],
    ["https://a.test", { env: { HTTPS_PROXY: "p.test" }, noProxy: "a.test" }, undefined],
    ["https://localhost", { env: {}, proxy: "p.test" }, "p.test"],
    ["https://127.0.0.1", { env: { NO_PROXY: "127.0.0.0/8" }, proxy: "p.test" }, undefined],
    ["https://a.test", { env: { NO_PROXY: "*" }, proxy: "p.test", noProxy: "" }, "p.test"],
    ["https://a.test", { env: {}, proxy: "p.test", noProxy: "a.test" }, undefined],
  ])("to %s with %j is %s", (url, options, host) => {
    expect(routeOf(url, options)).toBe(host);
  });
});

describe("a proxy", () => {
  const ca = fixture("ca.crt");
  const observe = async (cloud, options) =>
    outcomeOf(await clientOf(cloud, { ca, ...options }).observeInstance(FOUR_NIC));

  test.each([
    ["HTTP", undefined],
    ["HTTPS", SERVER_TLS],
  ])("over %s, from HTTPS_PROXY, tunnels and alone gets its credentials", async (_, tls) => {
    const cloud = await standIn({ tls: SERVER_TLS, host: "cloud.test" });
    const proxy = owned(await startProxy({ toPort: cloud.port, tls }));
    const HTTPS_PROXY = proxy.url.replace("//127.0.0.1", "//me:p%40ss@cloud.test");
    expect(await observe(cloud, { env: { HTTPS_PROXY } })).toBe("present");
    expect(proxy.requests[0]).toMatchObject({
      method: "CONNECT",
      url: `cloud.test:${cloud.port}`,
      headers: { "proxy-authorization": `Basic ${btoa("me:p@ss")}` },
    });
    expect(cloud.requests.filter(({ headers }) => headers["proxy-authorization"])).toEqual([]);
  });

  test.each([
    ["HTTP", undefined],
    ["HTTPS", SERVER_TLS],
  ])("over %s is left at close(), in the middle of the cloud's handshake", async (_, tls) => {
    const silent = owned(await listenSilently());
    const proxy = owned(await startProxy({ toPort: silent.port, tls }));
    const client = clientOf(await standIn({ tls: SERVER_TLS }), { ca, proxy: proxy.url });
    silent.server.on("connection", (socket) => socket.once("data", () => void client.close()));
    expect(outcomeOf(await client.observeInstance(FOUR_NIC))).toBe("canceled");
    await vi.waitUntil(() => proxy.sockets.size === 0, 20_000);
  });

  test("that does not answer is left at close()", async () => {
    const silent = owned(await listenSilently());
    const proxy = `http://127.0.0.1:${silent.port}`;
    const client = clientOf(await standIn({ tls: SERVER_TLS }), { ca, proxy });
    silent.server.on("connection", (socket) => socket.once("data", () => void client.close()));
    expect(outcomeOf(await client.observeInstance(FOUR_NIC))).toBe("canceled");
    await vi.waitUntil(() => silent.sockets.size === 0, 20_000);
  });

  test("that hangs up is tried no more often than any request", async () => {
    const rude = owned(await listenSilently());
    let connections = 0;
    rude.server.on("connection", (socket) =>
      socket.once("data", () => (connections++, socket.end())),
    );
    const proxy = `http://127.0.0.1:${rude.port}`;
    const outcome = await observe(await standIn({ tls: SERVER_TLS }), { proxy });
    expect([outcome, connections]).toEqual(["connection-reset", 3]);
  });

  test("is passed by for a name in NO_PROXY", async () => {
    const cloud = await standIn({ tls: SERVER_TLS, host: "cloud.test" });
    const proxy = owned(await startProxy({ refuseWith: 403 }));
    expect(await observe(cloud, { env: { HTTPS_PROXY: proxy.url, NO_PROXY: ".test" } })).toBe(
      "present",
    );
  });

  test("from the option is used for loopback, with no tunnel for plain HTTP", async () => {
    const cloud = await standIn();
    const proxy = owned(await startProxy({ toPort: cloud.port }));
    expect(await observe(cloud, { proxy: proxy.url })).toBe("present");
    expect(proxy.requests.map(({ url }) => url)).toEqual(cloud.requests.map(({ url }) => url.href));
  });

  test("does not weaken the check of the cloud's certificate", async () => {
    const cloud = await standIn({ tls: SERVER_TLS, host: "other.test" });
    const proxy = owned(await startProxy({ toPort: cloud.port }));
    expect(await observe(cloud, { proxy: proxy.url })).toBe("tls-name-mismatch");
  });

  test.each([
    [403, SERVER_TLS, "proxy-refused"],
    [403, undefined, "proxy-refused"],
    [404, SERVER_TLS, "proxy-refused"],
    [407, SERVER_TLS, "proxy-auth-required"],
    [407, undefined, "proxy-auth-required"],
    [502, SERVER_TLS, "proxy-cannot-connect"],
  ])("that answers %i is not taken for the cloud (%#)", async (refuseWith, tls, reason) => {
    const proxy = owned(await startProxy({ refuseWith }));
    expect(await observe(await standIn({ tls }), { proxy: proxy.url })).toBe(reason);
  });

  test.each(["socks5://me:hunter2@p.test", "http://me:hunter2@", "http://hunter2:1/x@p.test"])(
    "written as %s is refused, and not shown",
    async (proxy) => {
      const result = createOpenStackClient(configOf(await standIn()), { proxy });
      expect([result.ok, codesOf(result)]).toEqual([false, ["invalid-proxy"]]);
      expect(JSON.stringify(result)).not.toContain("hunter2");
    },
  );
});
