import { afterEach, describe, expect, test, vi } from "vitest";
import { planKeystoneLogin } from "../../src/config/index.js";
import {
  answering,
  clientOf,
  configOf,
  connected,
  FOUR_NIC,
  loginsTo,
  never,
  outcomeOf,
  requestsTo,
  standIn,
} from "./helpers.js";
import { PASSWORD, replay } from "./stand-in.js";

const MINUTE = 60_000;
const observe = async (client, options) =>
  outcomeOf(await client.observeInstance(FOUR_NIC, options));
const together = (count, call) => Promise.all(Array.from({ length: count }, () => call()));

/** Stops the clock, for the stand-in too, and gives a function that moves it on. */
function stopClock() {
  vi.useFakeTimers({ toFake: ["Date"] });
  return (ms) => vi.setSystemTime(Date.now() + ms);
}
afterEach(() => vi.useRealTimers());

describe("the login", () => {
  test.each([
    ["password", ""],
    [
      "application credential",
      `password=\napplication-credential-id=a\napplication-credential-secret=${PASSWORD}`,
    ],
    ["trust", "trust-id=t"],
    ["token", `username=\npassword=\ndomain-name=\ntoken=${PASSWORD}`],
  ])("by %s sends what planKeystoneLogin plans", async (_, lines) => {
    const { cloud, client } = await connected({}, { lines });
    expect(await observe(client)).toBe("present");
    expect(cloud.requests[0].body).toBe(
      planKeystoneLogin(configOf(cloud, lines)).value.body.reveal(),
    );
  });

  test("can be that of a named [Global]", async () => {
    const [first, second] = [await standIn(), await standIn()];
    const lines = second.cloudConf.replace("[Global]", '[Global "second"]');
    expect(await observe(clientOf(first, { lines, name: "second" }))).toBe("present");
    expect([loginsTo(first), loginsTo(second)]).toEqual([0, 1]);
  });

  test("serves concurrent calls, which share a signal without a warning", async () => {
    const warn = vi.spyOn(process, "emitWarning");
    const { cloud, client } = await connected();
    const { signal } = new AbortController();
    expect(new Set(await together(50, () => observe(client, { signal })))).toEqual(
      new Set(["present"]),
    );
    expect(loginsTo(cloud)).toBe(1);
    expect(warn).not.toHaveBeenCalled();
  });

  test("outlives the caller that started it", async () => {
    const impatient = new AbortController();
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const { cloud, client } = await connected({ intercept: () => (impatient.abort(), held) });
    const [first, second] = [observe(client, { signal: impatient.signal }), observe(client)];
    expect(await first).toBe("canceled");
    release();
    expect([await second, loginsTo(cloud)]).toEqual(["present", 1]);
  });

  test("pauses after two failures in a row, for at most 30 seconds", async () => {
    const wait = stopClock();
    const { cloud, client } = await connected({ password: "changed" });
    for (let node = 0; node < 20; node++) expect(await observe(client)).toBe("unauthenticated");
    expect(loginsTo(cloud)).toBe(2);
    for (let round = 0; round < 10; round++) {
      wait(30_000);
      await observe(client);
    }
    expect(loginsTo(cloud)).toBe(12);
    cloud.password = PASSWORD;
    wait(30_000);
    expect(await observe(client)).toBe("present");
  });

  const token = (fields) => ({
    status: 201,
    headers: { "x-subject-token": "t" },
    body: { token: { expires_at: "2999-01-01T00:00:00Z", ...fields } },
  });
  test.each([
    ["an unknown credential", replay("keystone.appcred-unknown"), "login-failed"],
    ["a web page", { status: 200, body: "<h1>Welcome</h1>" }, "invalid-response"],
    ["no date of expiry", token({ expires_at: "soon" }), "invalid-response"],
    ["an unscoped token", token({}), "service-not-in-catalog"],
    ["a token for a domain", token({ domain: { id: "default" } }), "token-not-for-project"],
  ])("fails on %s", async (_, reply, reason) => {
    const { client } = await connected({ intercept: answering("/identity/", reply) });
    expect(await observe(client)).toBe(reason);
  });
});

describe("a token", () => {
  test("is renewed five minutes before it expires", async () => {
    const wait = stopClock();
    const { cloud, client } = await connected();
    const logins = [];
    for (const minutes of [0, 54, 2]) {
      wait(minutes * MINUTE);
      await observe(client);
      logins.push(loginsTo(cloud));
    }
    expect(logins).toEqual([1, 1, 2]);
  });

  test("lives by Keystone's clock, though ours is a day ahead", async () => {
    const wait = stopClock();
    const { cloud, client } = await connected();
    const DAY = 24 * 60 * MINUTE;
    cloud.intercept = (_, response) => {
      wait(-DAY);
      response.on("finish", () => wait(DAY));
    };
    await observe(client);
    wait(MINUTE);
    await observe(client);
    expect(loginsTo(cloud)).toBe(1);
  });

  test("is used until it expires while Keystone is down", async () => {
    const wait = stopClock();
    const { cloud, client } = await connected();
    await observe(client);
    cloud.intercept = answering("/identity/", { status: 503 });
    wait(56 * MINUTE);
    expect(await observe(client)).toBe("present");
    wait(5 * MINUTE);
    expect(await observe(client)).toBe("unavailable");
  });

  test("that was revoked is replaced once for all callers", async () => {
    const { cloud, client } = await connected();
    await observe(client);
    cloud.tokens.clear();
    expect(new Set(await together(20, () => observe(client)))).toEqual(new Set(["present"]));
    expect(loginsTo(cloud)).toBe(2);
  });

  test("that Nova refuses even when new costs one more login in 30 seconds", async () => {
    const wait = stopClock();
    const { cloud, client } = await connected({
      intercept: answering("/compute/", replay("nova.access-rule-denied")),
    });
    for (let node = 0; node < 20; node++) expect(await observe(client)).toBe("token-rejected");
    expect(loginsTo(cloud)).toBe(2);
    wait(30_000);
    await observe(client);
    expect(loginsTo(cloud)).toBe(3);
  });

  test("is not waited for past an abort", async () => {
    const caller = new AbortController();
    const { client } = await connected({
      intercept: () => (caller.abort("shutting down"), never()),
    });
    expect(await observe(client, { signal: caller.signal })).toBe("canceled");
  });
});

describe("discovery", () => {
  const pathsOf = (cloud) => requestsTo(cloud, "/identity").map(({ path }) => path);
  const at = (cloud, path, more = "") =>
    clientOf(cloud, { lines: `auth-url=${cloud.origin}${path}\n${more}` });

  test.each(["/identity", "/identity/", "/identity/v3/auth/tokens"])(
    "finds v3 from %s",
    async (path) => {
      const cloud = await standIn();
      expect(await observe(at(cloud, path))).toBe("present");
      expect(pathsOf(cloud)).toEqual(["/identity/", "/identity/v3/auth/tokens"]);
    },
  );

  test("is left out for a trust, as in Go", async () => {
    const cloud = await standIn();
    await observe(at(cloud, "/identity", "trust-id=t"));
    expect(pathsOf(cloud)).toEqual(["/identity/v3/auth/tokens"]);
  });

  test("follows a link within the origin", async () => {
    const cloud = await standIn();
    const links = [{ rel: "self", href: `${cloud.origin}/identity/v3` }];
    cloud.intercept = answering("/front/", {
      status: 200,
      body: { version: { id: "v3.14", links } },
    });
    expect(await observe(at(cloud, "/front"))).toBe("present");
  });

  test("sends no password to another origin that Keystone advertises", async () => {
    const elsewhere = await standIn();
    const cloud = await standIn({ linkOrigin: elsewhere.origin });
    expect(await observe(at(cloud, "/identity"))).toBe("present");
    expect(elsewhere.requests).toEqual([]);
  });

  test("fails, with no password sent, where another service answers", async () => {
    const cloud = await standIn({ intercept: () => replay("nova.versions") });
    expect(await observe(at(cloud, "/"))).toBe("identity-v3-missing");
    expect(loginsTo(cloud)).toBe(0);
  });
});

describe("the catalog", () => {
  test("gives the endpoint of the configured region and interface", async () => {
    const { cloud, client } = await connected(
      {},
      { lines: "region=Two\nos-endpoint-type=internal" },
    );
    for (const service of cloud.catalog) {
      const [{ url }] = service.endpoints;
      service.endpoints = [
        { region_id: "One", interface: "internal", url: `${cloud.origin}/wrong` },
        { region_id: "Two", interface: "public", url: `${cloud.origin}/wrong` },
        {
          region: "Two",
          interface: "internal",
          url: service.type === "network" ? `${url}/v2.0/` : url,
        },
      ];
    }
    expect(await observe(client)).toBe("present");
  });

  test.each([
    ["region=regionone", "region-not-in-catalog"],
    ["os-endpoint-type=admin", "interface-not-in-catalog"],
  ])("has nothing for %s", async (lines, reason) => {
    const { client } = await connected({}, { lines });
    expect(await observe(client)).toBe(reason);
  });

  test("may give Nova's root, which is asked once for its versions, without a token", async () => {
    const intercept = ({ path }) => (path === "/compute/" ? replay("nova.versions") : undefined);
    const { cloud, client } = await connected({ intercept });
    cloud.catalog[0].endpoints[0].url = `${cloud.origin}/compute`;
    expect([await observe(client), await observe(client)]).toEqual(["present", "present"]);
    const [discovery, ...later] = requestsTo(cloud, "/compute/");
    expect(discovery.headers["x-auth-token"]).toBeUndefined();
    expect(later.map(({ path }) => path.split("/")[2])).toEqual(["v2.1", "v2.1"]);
  });

  test.each([
    [404, "present"],
    [503, "unavailable"],
  ])("may give a URL without a version, where %i gives %s", async (status, outcome) => {
    const intercept = ({ path }) => (path === "/compute/api/" ? { status } : undefined);
    const { cloud, client } = await connected({ intercept });
    cloud.catalog[0].endpoints[0].url = `${cloud.origin}/compute/api`;
    expect(await observe(client)).toBe(outcome);
  });

  test("may give no URL but one of HTTP", async () => {
    const { cloud, client } = await connected();
    cloud.catalog[0].endpoints[0].url = "nova.example";
    expect(await observe(client)).toBe("invalid-response");
  });
});
