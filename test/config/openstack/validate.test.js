import { describe, expect, test } from "vitest";
import { parseCloudConf, validateCloudConf } from "../../../src/config/index.js";
import { readCases } from "../../support/cases.js";
import {
  brief,
  CLOUDS_YAML,
  codes,
  errorsOf,
  LOGIN,
  loginWith,
  UUID,
  VIA_YAML,
} from "../support.js";

const check = (text, options) => brief(validateCloudConf(text, options));
const CCM = { consumer: "cloud-controller-manager" };
const CINDER = { consumer: "cinder-csi" };

test.each(readCases("conf-mistakes"))("$id is flagged first, at its line", (mistake) => {
  const { text, consumer, line, level } = mistake;
  const diagnostics = validateCloudConf(text, { consumer });
  expect(diagnostics[0]).toMatchObject({ severity: level, ...(line && { line }) });
  expect(new Set(codes(diagnostics)).size).toBe(1);

  const respaced = text
    .replaceAll("\n", "\r\n")
    .replace(/^([\w-]+)=/gm, (_, key) => `  ${key.toUpperCase()}\t= `);
  if (mistake.id !== "still-base64")
    expect(check(respaced, { consumer })).toEqual(brief(diagnostics));
});

test.each(readCases("conf-clean"))("$id has no error", ({ text, consumer }) => {
  expect(errorsOf(validateCloudConf(text, { consumer }))).toEqual([]);
});

describe("one mistake gives one diagnostic", () => {
  test.each([
    ["password", "password = ab #cd", "4 error value-cut-by-comment"],
    ["password", "password = ab # ours", "4 warning value-cut-by-comment"],
    ["password", "password = a&amp;b", "4 error encoded-value"],
    ["password", "password = cGFzc3dvcmQ=", "4 warning encoded-value"],
    ["password", 'password = "ab\ncd"', "4 error unclosed-quote"],
    ["password", "password = ab\nc!d\nef==", "5 error wrapped-value"],
    ["password", "password = ab region=x", "4 error joined-lines"],
    ["password", "pasword = ab", "4 error unknown-key"],
    ["password", "password =", "4 error missing-password"],
    ["password", 'password = ab\\"cd', "4 warning escape-in-value"],
    ["region", "region = north,south", "5 warning invalid-pattern"],
    ["tenant-id", `tenant-id = ${UUID}`, "6 warning not-an-id"],
    ["tenant-id", "tenant\u2013id = 5d1c7e0a9b2f4c638e4a1f7b3d9c2e60", "6 error invalid-key"],
    ["auth-url", "auth-url = <https://k/v3>", "2 error stray-text"],
    ["auth-url", "auth-url = http://localhost:5000/v3", "2 warning suspicious-auth-url"],
    ["auth-url", "auth-url = https://k/v2.0/tokens", "2 warning suspicious-auth-url"],
    ["username", 'username = "CORP\\tom"', "3 error escape-in-value"],
    ["domain-name", "domain = Default", "7 error unknown-key"],
    ["domain-name", "domain-id = Default", "7 warning not-an-id"],
    ["region", "region-name = north", "5 warning unknown-key"],
    ["auth-url", "auth-url = 'https://k/v3'", "2 error wrong-quotes"],
    ["auth-url", "auth-url = https://u:p@k/v3", "2 warning suspicious-auth-url"],
    ["auth-url", "auth-url = https://k:8774/v2.1", "2 warning suspicious-auth-url"],
  ])("%s as %j", (key, line, expected) => {
    expect(check(loginWith(key, line))).toEqual([expected]);
  });

  test.each([
    ["tls-insecure = True", "8 warning invalid-choice"],
    ["ca-file = /ca.pem\ntls-insecure = true", "9 warning ineffective-setting"],
    ["ca-file = /etc/ssl/certs/", "8 error invalid-path"],
    ['ca-file = "-----BEGIN CERTIFICATE-----\\nMIIB\\n"', "8 error invalid-path"],
    ["os-endpoint-type = 'public'", "8 error wrong-quotes"],
    ["[Metadata]\nsearch-order = configDrive,", "9 error stray-text"],
    ["[LoadBalancer]\nlb-version = ${VERSION}", "9 error placeholder"],
    [`[LoadBalancer]\nsubnet-id = ${UUID.replaceAll("-", "")}`, "9 warning not-an-id"],
    ["[Networking]\ninternal-network-name = net#2", "9 error value-cut-by-comment"],
    ['[Networking]\ninternal-network-name = ["a", "b"]', "9 error list-in-one-value"],
    ["[Networking]\ninternal-network-name = []", "9 error list-in-one-value"],
    ["[Networking]\npublic-network-name = []", "9 warning list-in-one-value"],
    ["[Networking]\naddress-sort-order = []", "9 warning invalid-cidr"],
    ["cloud = prod", "8 error use-clouds-off"],
    ["{% if ca %}", "8 error placeholder"],
    ["LoadBalancer\ninternal-lb = true", "8 warning invalid-section-header"],
    ['[LoadBalancerClass "a"]\nlb-method = SOURCE_IP', "9 warning misplaced-key"],
    ["[LoadBalancerClass]", "8 warning ineffective-setting"],
    ["[LoadBalancer]\nlb-version = v1", "9 error invalid-choice"],
    ["[LoadBalancer]\nlb-method = SOURCE_IP_PORT", "9 warning unsupported-by-provider"],
    ["[LoadBalancer]\nlb-provider = ovn\nlb-methd = SOURCE_IP_PORT", "10 warning unknown-key"],
    ["[LoadBalancer]\ncreate-monitor\nmonitor-delay = 500ms", "10 warning out-of-range"],
    ["[LoadBalancer]\ncreate-monitor\nmonitor-max-retries = 11", "10 warning out-of-range"],
    ["[LoadBalancer]\nmonitor-delay = 10s", "9 warning ineffective-setting"],
    ["[LoadBalancer]\nnode-selector = a!=b", "9 warning invalid-pattern"],
    ["[LoadBalancer]\nfloating-subnet = ~a(?!b)", "9 warning invalid-pattern"],
    [`[LoadBalancer]\ndefault-tls-container-ref = ${UUID}`, "9 warning invalid-pattern"],
    [
      `[LoadBalancer]\ninternal-lb\nfloating-network-id = ${UUID}`,
      "10 warning ineffective-setting",
    ],
    [
      `[LoadBalancer]\nnetwork-id = ${UUID}\nsubnet-id = ${UUID}`,
      "10 warning conflicting-settings",
    ],
    ["[Networking]\naddress-sort-order = 10.0.0.0/8, 10.1.0.0/16", "9 warning ineffective-setting"],
    [
      "[Networking]\ninternal-network-name = a\npublic-network-name = a",
      "10 warning conflicting-settings",
    ],
    ["[Metadata]\nsearch-order = configdrive", "9 error invalid-choice"],
  ])("%j", (lines, expected) => {
    expect(check(LOGIN + lines)).toEqual([expected]);
  });

  test.each([
    ["a misspelt [Global]", LOGIN.replace("Global", "Globals"), "1 error unknown-section"],
    ["UTF-16", Buffer.from(LOGIN, "utf16le").toString(), "1 error damaged-file"],
    ["Latin-1", Buffer.from(`${LOGIN}# café`, "latin1").toString(), "8 error damaged-file"],
    ["bare CRs", LOGIN.replaceAll("\n", "\r"), "1 error damaged-file"],
    ["a literal \\n", LOGIN.replaceAll("\n", "\\n"), "1 error damaged-file"],
    ["folded YAML", LOGIN.replaceAll("\n", " "), "1 error damaged-file"],
    ["echo's option", `-e ${LOGIN}`, "1 error damaged-file"],
    [
      "kubectl's table",
      "NAME   TYPE   DATA   AGE\na   Opaque   1   3d\n",
      "1 error wrong-file-kind",
    ],
    ["openrc", "#!/bin/sh\nexport OS_AUTH_URL=x\n", "2 error wrong-file-kind"],
    ["vSphere's", '[Global]\nuser = a\n[VirtualCenter "b"]\n', "1 error wrong-file-kind"],
  ])("%s", (_, text, expected) => {
    expect(check(text)).toEqual([expected]);
  });
});

test.each([
  loginWith("password", 'password = "a#b" # ours'),
  loginWith("password", "password = pa$$w0rd!{x}"),
  loginWith("region", "region = north ; ours"),
  loginWith("username", "username = \u{1f469}\u200d\u{1f4bb}"),
  `${LOGIN}[LoadBalancer]\nnode-selector = "env, example.com/zone=a"\nfloating-subnet = !~(?i)ext`,
  `${LOGIN}[LoadBalancer]\nenabled = false\nlb-version = v1`,
  `${LOGIN}[KeyManager]\nkey-id = ${UUID}`,
])("sound file %# earns no word", (text) => {
  expect(check(text)).toEqual([]);
});

test.each([
  ["trust-id = 5d1c7e0a9b2f4c638e4a1f7b3d9c2e60", "6 error conflicting-credentials"],
  ["password = s3cret", "6 error missing-user"],
])("an application credential does not go with %j", (line, expected) => {
  const credential = `application-credential-id = ${UUID}\napplication-credential-secret = s3cret`;
  expect(check(`[Global]\nauth-url = https://k/v3\nregion = a\n${credential}\n${line}`)).toEqual([
    expected,
  ]);
});

test("a hint names the key that was meant in this section", () => {
  const [{ hint }] = validateCloudConf(`${LOGIN}[Networking]\nexternal-network-name = a`);
  expect(hint).toContain("public-network-name");
});

test("the other program's sections are not judged", () => {
  const text = `${LOGIN}[BlockStorage]\nrescan-on-resize = maybe\n[Route]\nrouter-id = r1\n`;
  expect(check(text, CCM)).toEqual(["11 warning not-an-id"]);
  expect(check(text, CINDER)).toEqual(["9 error invalid-boolean"]);
  expect(check(`${LOGIN}[Global "b"]\nregion = b`, CCM)).toEqual([]);
});

test("a later file overrides an earlier one without a word, and each names its own faults", () => {
  const files = [
    { name: "a", text: LOGIN },
    { name: "b", text: "[Global]\nregion = south\nuser-id = 5d1c7e0a9b2f4c638e4a1f7b3d9c2e60" },
  ];
  expect(validateCloudConf(files)).toMatchObject([
    { source: "b", line: 3, path: "Global.user-id" },
  ]);
});

test("a release reads the keys of its time", () => {
  const text = `${LOGIN}[LoadBalancer]\nuse-octavia = true\nnode-selector = edge`;
  expect(check(text, { version: "v1.25.3" })).toEqual(["10 warning key-too-new"]);
  expect(check(text, { version: "1.31" })).toEqual(["9 warning removed-key"]);
  expect(check(`${LOGIN}[Global "b"]`, { ...CINDER, version: "1.30" })).toEqual([
    "8 warning key-too-new",
  ]);
});

test("external credentials excuse what is missing, not what conflicts", () => {
  const openShift = "[Global]\nsecret-name = creds\nsecret-namespace = kube-system\n";
  expect(check(openShift)).toEqual(["2 error removed-key"]);
  expect(check(openShift, { credentials: "external" })).toEqual([]);
  expect(check(`${LOGIN}domain-id = default`, { credentials: "external" })).toEqual([
    "8 error conflicting-domain",
  ]);
});

test("the login is checked with the credentials of clouds.yaml", () => {
  expect(check(VIA_YAML, { cloudsYaml: CLOUDS_YAML })).toEqual([]);
  expect(check(VIA_YAML, { cloudsYaml: CLOUDS_YAML.replace("_secret", "_key") })).toEqual([
    "3 error incomplete-application-credential",
  ]);
  expect(check(`${VIA_YAML}password = x`, { cloudsYaml: CLOUDS_YAML })).toEqual([
    "4 warning shadowed-credentials",
  ]);
});

test.each([
  [loginWith("region", "region = [north south]"), {}, "5 error invalid-pattern"],
  [loginWith("password", "password = <no value>"), {}, "4 error placeholder"],
  [loginWith("tenant-id", "tenant-id = %!s(<nil>)"), {}, "6 error placeholder"],
  [`${LOGIN}[Networking]\naddress-sort-order = [10.0.0.0/8 ::/0]`, {}, "9 warning invalid-cidr"],
  [`${LOGIN}[LoadBalancer]\nlb-provider = ovn\nlb-method = SOURCE_IP`, {}],
  [`${LOGIN}[Metadata]\nrequest-timeout = 10s`, CINDER, "9 warning ineffective-setting"],
  [`${LOGIN}[Metadata]\nrequest-timeout = 10s`, {}],
])("%j as %j", (text, options, ...expected) => {
  expect(check(text, options)).toEqual(expected);
});

describe("clouds.yaml", () => {
  const withProfile = CLOUDS_YAML.replace(/ {6}auth_url.*\n/, "") + "    profile: acme\n";
  const cloudsPublicYaml =
    "public-clouds:\n  acme:\n    region_name: theirs\n    auth: { auth_url: 'https://k/v3' }\n";

  test("takes what it lacks from its profile, which may be out of sight", () => {
    const options = { cloudsYaml: withProfile, cloudsPublicYaml };
    expect(check(VIA_YAML, options)).toEqual([]);
    expect(parseCloudConf(VIA_YAML, options).value.global).toMatchObject({
      authUrl: "https://k/v3",
      region: "RegionOne",
    });
    expect(check(VIA_YAML, { cloudsYaml: withProfile })).toEqual([
      "3 warning clouds-profile-not-read",
    ]);
    expect(check(VIA_YAML, { ...options, cloudsPublicYaml: "" })).toEqual([
      "3 error cloud-not-found",
    ]);
  });

  test("may hold what a template left", () => {
    const cloudsYaml = CLOUDS_YAML.replace("s3cret", "<no value>");
    expect(check(VIA_YAML, { cloudsYaml })).toEqual(["2 error placeholder"]);
  });

  test("has keys that Go does not copy", () => {
    const regions = CLOUDS_YAML.replace(/region_name.*/, "regions: [a, b]");
    expect(check(VIA_YAML, { cloudsYaml: regions })).toEqual(["2 warning missing-region"]);
    expect(check(`${VIA_YAML}region = a`, { cloudsYaml: regions })).toEqual([]);
    const cloudsYaml =
      "clouds: { prod: { auth: { auth_url: 'https://k/v3', user_id: a, password: b, trust_id: c } } }";
    expect(validateCloudConf(VIA_YAML, { cloudsYaml })).toMatchObject([
      { hint: "Set trust-id in cloud.conf." },
    ]);
  });
});
