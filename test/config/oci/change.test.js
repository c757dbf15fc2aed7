import { describe, expect, test } from "vitest";
import {
  editConfig,
  fixConfig,
  formatConfig,
  parseConfig,
  parseOciConfig,
} from "../../../src/config/index.js";
import { CLEAN, PEM } from "./samples.js";

const oci = { provider: "oci" };
const PRINCIPALS =
  "loadBalancer: {disabled: true}\nuseInstancePrincipals: true\ncompartment: ocid1.tenancy.oc1..aaaa\n";

describe("fixing", () => {
  test.each([
    [CLEAN.replace("loadBalancer", "loadbalancer"), CLEAN],
    [CLEAN.replace("fingerprint", "finger_print"), CLEAN],
    [CLEAN.replace("  subnet1", "subnet1"), CLEAN],
    [CLEAN.replace("loadBalancer:\n  ", ""), CLEAN],
    [
      `${CLEAN}  securityListManagementMode: none\n`,
      `${CLEAN}  securityListManagementMode: None\n`,
    ],
    [`${CLEAN}  disabled: "true" # for now\n`, `${CLEAN}  disabled: true # for now\n`],
    [`${CLEAN}  regionKey: phx\n`, `${CLEAN}regionKey: phx\n`],
    [
      `auth:\n  region: a\n  regionKey: phx\n${PRINCIPALS}`,
      `auth:\n  region: a\n${PRINCIPALS}regionKey: phx\n`,
    ],
    [
      `${PRINCIPALS}rateLimitQPSRead: 1\nrateLimitQPSWrite: 2\n`,
      `${PRINCIPALS}rateLimiter:\n  rateLimitQPSRead: 1\n  rateLimitQPSWrite: 2\n`,
    ],
    [
      `${PRINCIPALS}metrics: {compartment: ocid1.tenancy.oc1..b, namespace: a, resourceGroup: b}`,
      `${PRINCIPALS}metrics: {compartmentID: ocid1.tenancy.oc1..b, namespace: a, resourceGroup: b}`,
    ],
  ])("%#", (text, fixed) => {
    expect(fixConfig(text, { ...oci, unsafe: true })).toMatchObject({ text: fixed, remaining: [] });
  });

  test("a login that works is not changed", () => {
    const text = `${CLEAN}use_instance_principals: true\n`;
    expect(fixConfig(text, oci).text).toBe(text);
  });
});

describe("writing", () => {
  test.each(["yaml", "json"])("a config comes back from %s", (format) => {
    const { value } = parseConfig(`${CLEAN}tags: {common: {defined: {a: {"010": no}}}}\n`, oci);
    const again = parseOciConfig(formatConfig(value, { ...oci, format }).value);
    expect(JSON.stringify(again)).toBe(JSON.stringify({ ok: true, value, diagnostics: [] }));
    expect(again.value.auth.key.reveal()).toBe(PEM);
  });

  test("a new key keeps its block", () => {
    const key = PEM.replace("TUlJ", "AAAA\nBBBB");
    expect(editConfig(CLEAN, { auth: { key } }, oci).value).toBe(
      CLEAN.replace("TUlJ", "AAAA\n    BBBB"),
    );
  });

  test("turning a setting off removes its deprecated twin", () => {
    const text = "auth:\n  region: a\n  useInstancePrincipals: true\n";
    const { value } = editConfig(text, { useInstancePrincipals: false }, oci);
    expect(value).toBe("auth:\n  region: a\nuseInstancePrincipals: false\n");
  });
});
