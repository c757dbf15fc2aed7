import { inspect } from "node:util";
import { expect, test } from "vitest";
import {
  formatCloudConf,
  parseCloudConf,
  parseGcfg,
  planKeystoneLogin,
  Secret,
} from "../../../src/config/index.js";
import { CLOUD_CONF } from "../../../src/config/providers/openstack/keys.js";
import { brief, CLOUDS_YAML, codes, goKeys, LOGIN, VIA_YAML } from "../support.js";

/** `1.31`, `v1.31.0` and `["1.31.0"]` alike. A key that every 1.x has needs none. */
const spell = (since = []) =>
  [since]
    .flat()
    .map((each) => each.replace(/^v/, "").replace(/^(\d+\.\d+)\.0$/, "$1"))
    .filter((each) => each.startsWith("1."));

test("the key table has Go's keys and releases", () => {
  const ours = CLOUD_CONF.sections.flatMap(({ name, keys }) =>
    keys.map(({ name: key, since, sinceFor }) => [
      `${name}.${key}`,
      { ccm: spell(since), cinder: spell(sinceFor?.["cinder-csi"] ?? since) },
    ]),
  );
  const go = goKeys.keys.map(({ section, key, since, backports, programs }) => [
    `${section}.${key}`,
    Object.fromEntries(
      programs.map((program) => [program, spell(backports ?? since[program] ?? [])]),
    ),
  ]);
  expect(ours).toHaveLength(go.length);
  expect(Object.fromEntries(ours)).toMatchObject(Object.fromEntries(go));
  for (const { name, until } of CLOUD_CONF.sections.flatMap(
    ({ removedKeys = [] }) => removedKeys,
  )) {
    const { lastRelease } = goKeys.removed.find(({ key }) => key === name);
    expect(/^v(1\.\d+)/.exec(lastRelease)?.[1]).toBe(until);
  }
});

test("a secret shows only when it is revealed", () => {
  const secret = new Secret("hunter2");
  const shown = [
    inspect(secret, { showHidden: true, customInspect: false }),
    inspect(secret),
    `${secret}`,
  ];
  expect(JSON.stringify([shown, secret, structuredClone(secret), { ...secret }])).not.toContain(
    "hunter2",
  );
  expect(secret.reveal()).toBe("hunter2");
});

test("a bad file gives all its errors, in Go's order", () => {
  const text =
    '[LoadBalancerClass "a"]\nsubnet-id\n[Global]\na_b = 1\nuse-clouds = x\nregion = "a\n';
  const { diagnostics } = parseCloudConf(text);
  expect(diagnostics.map(({ line, column, code }) => [line, column, code])).toEqual([
    [4, 2, "invalid-key"],
    [5, 14, "invalid-boolean"],
    [6, 10, "unclosed-quote"],
    [2, 1, "missing-value"],
  ]);
});

test("errors past the first 100 are counted", () => {
  const { diagnostics } = parseCloudConf("?\n".repeat(500));
  expect(diagnostics).toHaveLength(101);
  expect(diagnostics[100].message).toContain("400");
});

test("the size limit counts bytes", () => {
  expect(parseCloudConf(`#${"é".repeat(2 ** 19 - 1)}a`).ok).toBe(true);
  expect(codes(parseCloudConf(`#${"é".repeat(2 ** 19)}`).diagnostics)).toEqual(["file-too-large"]);
});

test("what is unset is absent, an erased default is empty, and results share nothing", () => {
  const { value } = parseCloudConf(
    "[LoadBalancer]\nlb-method =\n[Networking]\npublic-network-name = a",
  );
  expect(value.loadBalancer.lbMethod).toBe("");
  expect(value.global).toEqual({ tlsInsecure: false, useClouds: false });
  expect(parseCloudConf("").value.networking.publicNetworkName).toEqual([]);
});

test("a subsection may be called __proto__", () => {
  const { value } = parseCloudConf(LOGIN.replace("]", ' "__proto__"]'));
  expect(Object.keys(value.namedGlobals)).toEqual(["__proto__"]);
  expect({}.region).toBeUndefined();
  expect(planKeystoneLogin(value, { name: "__proto__" }).ok).toBe(true);
  expect(codes(planKeystoneLogin(value, { name: "constructor" }).diagnostics)).toEqual([
    "invalid-input",
  ]);
});

test("clouds.yaml may use anchors, but not without limit", () => {
  const merged = `base: &base { region_name: north }\n${CLOUDS_YAML.replace(/region_name.*/, "<<: *base")}`;
  expect(parseCloudConf(VIA_YAML, { cloudsYaml: merged }).value.global.region).toBe("north");
  const bomb = `a: &a x\nb: [${"*a,".repeat(500)}]\n${CLOUDS_YAML}`;
  expect(codes(parseCloudConf(VIA_YAML, { cloudsYaml: bomb }).diagnostics)).toEqual([
    "yaml-too-large",
  ]);
});

test("a value of the wrong kind is placed in clouds.yaml", () => {
  const { diagnostics } = parseCloudConf(VIA_YAML, {
    cloudsYaml: CLOUDS_YAML.replace("s3cret", "[s3cret]"),
  });
  expect(brief(diagnostics)).toEqual(["6 error invalid-clouds-yaml"]);
  expect(diagnostics[0].source).toBe("clouds.yaml");
});

test("parseGcfg keeps every header and entry, with its place", () => {
  const { value } = parseGcfg('[A "x"]\n  Key = a\\\n b\nflag\n[A]\n');
  const entries = [
    { key: "Key", value: "a b", line: 2, column: 3 },
    { key: "flag", value: undefined, line: 4, column: 1 },
  ];
  expect(value.sections).toEqual([
    { name: "A", subsection: "x", line: 1, column: 1, entries },
    { name: "A", subsection: undefined, line: 5, column: 1, entries: [] },
  ]);
});

// The lines are those that gcfg 1.2.3 reports.
test.each([
  ["[LoadBalancer]\nenabled=maybe\n\0", 3],
  ['[LoadBalancer]\nsubnet-id="a\n\0', 3],
  ['[LoadBalancer]\nsubnet-id="a\\\n\0', 3],
  ["[LoadBalancer\n\0", 2],
  ["[LoadBalancer]\nenabled=maybe\n \0", 2],
  ["[LoadBalancer]\nsubnet-id=a\\b\n\0", 2],
  ['a "b\n\0', 1],
])("Go reads one character ahead: the first error of %j is on line %i", (text, line) => {
  expect(parseCloudConf(text).diagnostics[0].line).toBe(line);
});

test.each([
  ["structuredClone", structuredClone],
  ["JSON", (config) => JSON.parse(JSON.stringify(config))],
])("a secret that was lost in %s is neither sent nor written", (_, copy) => {
  const config = copy(parseCloudConf(LOGIN).value);
  const path = "Global.password";
  expect(planKeystoneLogin(config).diagnostics).toMatchObject([{ code: "invalid-input", path }]);
  expect(formatCloudConf(config).diagnostics).toMatchObject([{ code: "invalid-setting", path }]);
});

test("a spread keeps the secrets", () => {
  const { value } = parseCloudConf(LOGIN);
  const login = planKeystoneLogin({ ...value, global: { ...value.global } });
  expect(login.value.body.reveal()).toContain("Tr4il-mix");
});
