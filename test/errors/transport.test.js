import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { Agent, interceptors, ProxyAgent, request, RetryAgent } from "undici";
import { afterEach, describe, expect, test } from "vitest";
import { classifyError } from "../../src/errors/index.js";
import { coded, ID, novaBody } from "./support.js";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const key = fixture("test-only.key");
const cert = fixture("valid.crt");

const cleanups = [];
afterEach(() => Promise.all(cleanups.splice(0).map((cleanup) => cleanup())));

async function listen(server, scheme = "http") {
  server.on("connection", (socket) =>
    cleanups.push(() => socket.on("error", () => undefined).destroy()),
  );
  cleanups.push(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `${scheme}://127.0.0.1:${server.address().port}`;
}

const serve = (handler) => listen(http.createServer(handler));
const serveTls = (options) =>
  listen(
    https.createServer({ key, cert, ...options }, (_, response) => response.end()),
    "https",
  );
const onRequest = (action) =>
  listen(net.createServer((socket) => socket.once("data", () => action(socket))));

async function closedPort() {
  const server = net.createServer();
  const url = await listen(server);
  await once(server.close(), "close");
  return url;
}

function kept(dispatcher) {
  cleanups.push(() => dispatcher.destroy());
  return dispatcher;
}

const agent = (options) => kept(new Agent(options));
const viaUndici = async (url, options) => (await request(url, options)).body.text();
const reasonOf = (call, options) =>
  call.then(
    () => "no failure",
    (error) => classifyError(error, options).reason,
  );

const CLIENTS = {
  undici: (url, connect, signal) => viaUndici(url, { dispatcher: agent({ connect }), signal }),
  fetch: async (url, connect, signal) =>
    (await fetch(url, { dispatcher: agent({ connect }), signal })).text(),
  "node:http": (url, connect, signal) =>
    new Promise((resolve, reject) => {
      (url.startsWith("https") ? https : http)
        .get(url, { agent: false, signal, ...connect }, (response) =>
          response.on("error", reject).on("end", resolve).resume(),
        )
        .on("error", reject);
    }),
};

describe.each(Object.entries(CLIENTS))("%s", (_, get) => {
  const trusting = { ca: cert, servername: "api.test" };

  test.each([
    ["connection-refused", closedPort],
    ["connection-reset", () => onRequest((socket) => socket.resetAndDestroy())],
    ["connection-reset", () => onRequest((socket) => socket.end())],
    [
      "connection-reset",
      () => onRequest((socket) => socket.end("HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\ncut")),
    ],
    ["invalid-response", () => onRequest((socket) => socket.end("SSH-2.0-OpenSSH\r\n"))],
    [
      "invalid-response",
      () => serve((_, response) => response.setHeader("a", "b".repeat(100_000)).end()),
    ],
    ["tls-untrusted", serveTls],
    ["tls-name-mismatch", serveTls, { ca: cert, servername: "other.test" }],
    [
      "tls-expired",
      () => serveTls({ cert: fixture("expired.crt") }),
      { ...trusting, ca: fixture("expired.crt") },
    ],
    ["tls-protocol", async () => (await serve()).replace("http", "https")],
    [
      "tls-protocol",
      () => serveTls({ maxVersion: "TLSv1.2" }),
      { ...trusting, minVersion: "TLSv1.3" },
    ],
    ["no failure", serveTls, trusting],
  ])("%s (%#)", async (reason, start, connect) => {
    expect(await reasonOf(get(await start(), connect))).toBe(reason);
  });

  test.each([
    ["ENOTFOUND", "dns-not-found"],
    ["EAI_AGAIN", "dns-failure"],
    ["ETIMEOUT", "dns-timeout"],
  ])("a lookup that fails with %s", async (code, reason) => {
    const lookup = (_host, _options, done) => setImmediate(done, coded(code));
    expect(await reasonOf(get("http://api.test/", { lookup }))).toBe(reason);
  });

  test("every address of a host refuses", async () => {
    const addresses = ["127.0.0.1", "127.0.0.2"].map((address) => ({ address, family: 4 }));
    const lookup = (_host, _options, done) => setImmediate(done, null, addresses);
    const url = (await closedPort()).replace("127.0.0.1", "api.test");
    expect(await reasonOf(get(url, { lookup, autoSelectFamily: true }))).toBe("connection-refused");
  });

  test("a deadline is a timeout, and an abort is not", async () => {
    const controller = new AbortController();
    expect(await reasonOf(get(await serve(() => undefined), {}, AbortSignal.timeout(20)))).toBe(
      "timeout",
    );
    expect(await reasonOf(get(await serve(() => controller.abort()), {}, controller.signal))).toBe(
      "canceled",
    );
  });
});

describe("undici's own", () => {
  test("timeouts", async () => {
    const dispatcher = agent({ connect: { timeout: 20 }, headersTimeout: 20, bodyTimeout: 20 });
    const silent = await listen(net.createServer());
    const stalled = await serve((_, response) => response.write("a"));
    const [connect, headers, body] = await Promise.all([
      reasonOf(viaUndici(silent.replace("http", "https"), { dispatcher })),
      reasonOf(viaUndici(silent, { dispatcher: agent({ headersTimeout: 20 }) })),
      reasonOf(viaUndici(stalled, { dispatcher: agent({ bodyTimeout: 20 }) })),
    ]);
    expect([connect, headers, body]).toEqual(["connect-timeout", "timeout", "timeout"]);
  });

  test("a reply that is too large", async () => {
    const url = await serve((_, response) => response.end("a".repeat(100)));
    expect(await reasonOf(viaUndici(url, { dispatcher: agent({ maxResponseSize: 10 }) }))).toBe(
      "invalid-response",
    );
  });

  test("a redirect loop", async () => {
    const url = await serve((_, response) => response.writeHead(302, { location: "/" }).end());
    expect(await reasonOf(CLIENTS.fetch(url))).toBe("wrong-endpoint");
  });

  test("a proxy that wants credentials", async () => {
    const proxy = http
      .createServer()
      .on("connect", (_, socket) => socket.end("HTTP/1.1 407 No\r\n\r\n"));
    const dispatcher = kept(new ProxyAgent(await listen(proxy)));
    const url = await serveTls();
    expect(await reasonOf(viaUndici(url, { dispatcher }))).toBe("proxy-auth-required");
    expect(await reasonOf(fetch(url, { dispatcher }))).toBe("proxy-auth-required");
  });

  test("retries that run out", async () => {
    const url = await serve((_, response) => response.writeHead(429, { "retry-after": "7" }).end());
    const dispatcher = new RetryAgent(agent(), { maxRetries: 0 });
    const error = await viaUndici(url, { dispatcher }).catch((thrown) => thrown);
    expect(classifyError(error)).toMatchObject({
      reason: "throttled",
      status: 429,
      retryAfterMs: 7000,
    });
  });

  test("a response error", async () => {
    const url = await serve((_, response) =>
      response
        .writeHead(404, { "content-type": "application/json" })
        .end(JSON.stringify(novaBody())),
    );
    const dispatcher = agent().compose(interceptors.responseError());
    expect(await reasonOf(viaUndici(url, { dispatcher }), { resource: ID })).toBe("not-found");
  });
});
