import { inspect } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CONFIG_CODES } from "../../../src/shared/codes/config.js";
import { parseOciConfig, validateConfig } from "../../../src/config/index.js";
import { brief } from "../support.js";
import { CLEAN, KEY_BLOCK, KEY_BODY, PEM, PRINCIPALS, withAuth, withKey } from "./samples.js";

const found = (text) =>
  parseOciConfig(text).diagnostics.map(({ code, path, line }) =>
    [code, path, line].join(" ").trim(),
  );

describe("values", () => {
  test("a clean file is read, with its default", () => {
    const { value, diagnostics } = parseOciConfig(CLEAN);
    expect(diagnostics).toEqual([]);
    expect(value.auth.key.reveal()).toBe(PEM);
    expect(value).toMatchObject({
      auth: { region: "us-phoenix-1", user: "ocid1.user.oc1..bbbb" },
      useInstancePrincipals: false,
      loadBalancer: { disabled: false, securityListManagementMode: "All" },
    });
  });

  test.each([
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["CR", CLEAN.replaceAll("\n", "\r")],
    ["a byte-order mark", `\ufeff${CLEAN}`],
    ["document markers", `---\n${CLEAN}---\n`],
  ])("%s changes nothing", (_name, text) => {
    expect(JSON.stringify(parseOciConfig(text))).toBe(JSON.stringify(parseOciConfig(CLEAN)));
    expect(parseOciConfig(text).value.auth.key.reveal()).toBe(PEM);
  });

  test.each(["0123", "yes", "1e3", "0x1F"])(
    "the passphrase %s keeps its text, and is hidden",
    (text) => {
      const result = parseOciConfig(withAuth(`  key_passphrase: ${text}`));
      expect(result.value.auth.passphrase.reveal()).toBe(text);
      expect(result.value.auth.keyPassphrase.reveal()).toBe(text);
      expect(inspect(result, { depth: 9 })).not.toMatch(new RegExp(`${text}|${KEY_BODY}`));
    },
  );

  test("numbers and booleans are those of YAML 1.1", () => {
    const limits = "rateLimitQPSRead: 2.5, rateLimitBucketRead: 010, rateLimitBucketWrite: 1_0.9";
    const text = `${PRINCIPALS}rateLimiter: { ${limits}, disableRateLimiter: off }`;
    expect(parseOciConfig(text).value.rateLimiter).toEqual({
      rateLimitQPSRead: 2.5,
      rateLimitBucketRead: 8,
      rateLimitBucketWrite: 10,
      disableRateLimiter: false,
    });
  });

  test("deprecated keys fill their successors", () => {
    const { value } =
      parseOciConfig(`auth: { useInstancePrincipals: yes, compartment: c, regionKey: phx }
loadBalancer: { subnet1: s, disableSecurityListManagement: true }`);
    expect(value).toMatchObject({
      useInstancePrincipals: true,
      compartment: "c",
      regionKey: "phx",
      loadBalancer: { securityListManagementMode: "None" },
    });
  });

  test("a repeated block is merged, and a tag may have any name", () => {
    const tags =
      "tags: { common: { freeform: { __proto__: 1 } } }\ntags: { fss: { defined: { a: { b: c } } } }";
    expect(JSON.stringify(parseOciConfig(PRINCIPALS + tags).value.tags)).toBe(
      '{"common":{"freeform":{"__proto__":"1"}},"fss":{"defined":{"a":{"b":"c"}}}}',
    );
  });
});

describe("diagnostics", () => {
  // prettier-ignore
  test.each([
    [PRINCIPALS, []],
    [`${PRINCIPALS}loadBalancer:\nmetrics:\n`, []],
    [`${PRINCIPALS}loadBalancer: { disabled: true, securityListManagementMode: x }`, []],
    [CLEAN.replace(/ {2}user.*\n/, ""), ["oci-missing-key auth.user 1"]],
    [CLEAN.replace(/(user:).*/, '$1 ""'), ["oci-missing-key auth.user 4"]],
    [CLEAN.replace(/ {2}region.*\n/, ""), ["oci-left-to-metadata auth.region 1"]],
    ["useWorkloadIdentity: true", ["oci-left-to-metadata compartment 1", "oci-left-to-metadata auth.region 1"]],
    [`${PRINCIPALS}useWorkloadIdentity: true`, ["oci-conflicting-logins useWorkloadIdentity 3"]],
    [`${PRINCIPALS}loadBalancer:\n  disabled: false`, ["oci-missing-key vcn 3"]],
    [`${CLEAN}  securityListManagementMode: all`, ["oci-invalid-mode loadBalancer.securityListManagementMode 14"]],
    [`${CLEAN}  subnet2: ocid1.subnet.oc1.phx.eeee`, ["oci-suspicious-value loadBalancer.subnet2 14"]],
    [CLEAN.replace("ocid1.user", "ocid1.group"), ["oci-suspicious-value auth.user 4"]],
    [CLEAN.replace(":ff", ""), ["oci-suspicious-value auth.fingerprint 9"]],
    [`${PRINCIPALS}rateLimiter: { rateLimitQPSRead: -1 }`, ["oci-suspicious-value rateLimiter.rateLimitQPSRead 3"]],
    [`${PRINCIPALS}metrics:\n  compartment: c\n  namespace: n\n  resourceGroup: g`, ["oci-missing-key metrics.compartmentID 3",
      "oci-unknown-key metrics.compartment 4"]],
    [`${CLEAN}  disabled: "true"`, ["oci-wrong-type loadBalancer.disabled 14"]],
    ["auth: none\ncompartment: ocid1.tenancy.oc1..a", ["oci-wrong-type auth 1"]],
    [`${CLEAN}  securityLists: [a]`, ["oci-wrong-type loadBalancer.securityLists 14"]],
    [withAuth("  passphrase: a"), ["oci-passphrase-ignored auth.passphrase 2"]],
    [withAuth("  passphrase: a\n  key_passphrase: a"), []],
    [withKey(PEM.replaceAll("PRIVATE", "ENCRYPTED PRIVATE")), ["oci-missing-key auth.key_passphrase 1"]],
    [withKey(PEM.replace(KEY_BODY, "<snip>")), ["oci-suspicious-value auth.key 5"]],
    [withKey(`${PEM}OCI_API_KEY`), []],
    [withAuth("  colour: blue"), ["oci-unknown-key auth.colour 2"]],
    [withAuth("  passphrase: a\n  key_passphrase: a\n  rest: b"), ["oci-unknown-key auth 4"]],
    ["", ["oci-wrong-file"]],
    ["[DEFAULT]\nuser=ocid1.user.oc1..a\nkey_file=~/k.pem\n", ["oci-wrong-file"]],
    ["apiVersion: v1\nkind: Secret\n", ["oci-wrong-file"]],
    ["auth:\n\tregion: a\n", ["yaml-syntax  2"]],
  ])("%j gives %j", (text, expected) => {
    expect(found(text)).toEqual(expected);
  });

  test.each([
    "~/.oci/key.pem",
    PEM.replaceAll("\n", " "),
    PEM.replaceAll("\n", "\\n"),
    PEM.replaceAll("PRIVATE", "PUBLIC"),
    PEM.replaceAll("PRIVATE", "OPENSSH PRIVATE"),
    PEM.slice(0, 50),
    btoa(PEM),
    KEY_BODY,
  ])("the key %j is refused", (key) => {
    expect(found(withKey(key))).toEqual(["oci-invalid-private-key auth.key 5"]);
  });

  test.each([
    ["  finger_print: a", "fingerprint"],
    ["  Region: a", "region"],
    ["  key_file: a", "auth.key"],
    ["  subnet1: a", "under loadBalancer"],
    ["  vcn: a", "top level"],
  ])("the hint for %j has %j", (line, meant) => {
    const [{ code, hint }] = parseOciConfig(withAuth(line)).diagnostics;
    expect([code, hint]).toEqual(["oci-unknown-key", expect.stringContaining(meant)]);
  });

  const validate = (text, options) => brief(validateConfig(text, { provider: "oci", ...options }));

  test("only the controller manager needs a loadBalancer block", () => {
    expect(validate(PRINCIPALS)).toEqual(["1 warning missing-key"]);
    expect(validate(PRINCIPALS, { consumer: "cloud-controller-manager" })).toEqual([
      "1 error missing-key",
    ]);
  });

  test("passphrase alone leaves an encrypted key locked", () => {
    const text = withKey(PEM.replaceAll("PRIVATE", "ENCRYPTED PRIVATE")).replace(
      "auth:",
      "auth:\n  passphrase: a",
    );
    expect(validate(text)).toEqual(["2 error oci-passphrase-ignored"]);
    expect(validate(text.replace("auth:", "auth:\n  key_passphrase: a"))).toEqual([]);
  });

  test("what the chosen login never reads is no error", () => {
    const text = CLEAN.replace(/ocid1.user.*/, "<no value>");
    expect(validate(text)).toContain("4 error placeholder");
    expect(validate(`${text}useInstancePrincipals: true`).join()).not.toContain("error");
    expect(validate(withAuth("  key_passphrase: <no value>")).join()).not.toContain("error");
  });

  test("a release that lacks workload identity needs an API key", () => {
    const text = `${CLEAN.replace(KEY_BLOCK, "")}useWorkloadIdentity: true`;
    expect(validate(text, { version: "1.34.1" })).toEqual([]);
    expect(validate(text, { version: "1.34.0" })).toEqual([
      "1 error oci-missing-key",
      "10 warning key-too-new",
    ]);
    expect(
      validate(`${CLEAN}tags: { common: { freeform: { a: b } } }`, { version: "0.13" }),
    ).toEqual(["14 warning key-too-new"]);
  });

  test("the password in a URL is hidden", () => {
    expect(
      JSON.stringify(
        parseOciConfig(`${CLEAN}tags: { common: { freeform: { a: "https://b:Zq9hunter2@c" } } }`),
      ),
    ).not.toContain("Zq9hunter2");
  });

  test("nothing makes it throw", () => {
    const lines = fc.shuffledSubarray(CLEAN.split("\n")).map((each) => each.join("\n"));
    const property = fc.property(fc.oneof(fc.anything(), lines), (text) => {
      const { ok, diagnostics } = parseOciConfig(text);
      expect(ok).toBe(diagnostics.every(({ severity }) => severity === "warning"));
    });
    fc.assert(property);
  });
});

describe("OCI's own codes", () => {
  const rows = [
    ["oci-wrong-file", "error", "apiVersion: v1"],
    ["oci-wrong-type", "error", 'useInstancePrincipals: "true"'],
    ["oci-missing-key", "error", "auth: {region: us-phoenix-1}"],
    ["oci-conflicting-logins", "error", "{useInstancePrincipals: true, useWorkloadIdentity: true}"],
    ["oci-invalid-mode", "error", "loadBalancer: {securityListManagementMode: frontend}"],
    ["oci-invalid-private-key", "error", "auth: {key: /etc/oci/key.pem}"],
    ["oci-unknown-key", "warning", "useInstancePrincipal: true"],
    ["oci-repeated-key", "warning", "{vcn: a, vcn: b}"],
    ["oci-deprecated-key", "warning", "auth: {useInstancePrincipals: true}"],
    ["oci-passphrase-ignored", "warning", "auth: {passphrase: example}"],
    ["oci-extra-document", "warning", "{vcn: a}\n---\n{vcn: b}"],
    ["oci-left-to-metadata", "warning", "useInstancePrincipals: true"],
    ["oci-suspicious-value", "warning", "compartment: production"],
  ];

  test("each has an example", () => {
    const codes = Object.keys(CONFIG_CODES).filter((code) => code.startsWith("oci-"));
    expect(rows.map(([code]) => code).sort()).toEqual(codes.sort());
  });

  test.each(rows)("%s is the %s of %j", (code, severity, example) => {
    expect(parseOciConfig(example).diagnostics).toContainEqual(
      expect.objectContaining({ code, severity }),
    );
  });
});
