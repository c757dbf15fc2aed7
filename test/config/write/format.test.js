import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  editCloudConf,
  formatCloudConf,
  parseCloudConf,
  Secret,
} from "../../../src/config/index.js";
import { readCases } from "../../support/cases.js";
import { codesOf, deepFreeze } from "../../support/values.js";
import { files, inputs, revealed, settingsIn } from "./generators.js";

describe("formatCloudConf", () => {
  test("writes sections and keys in a fixed order", () => {
    const values = deepFreeze({
      loadBalancerClass: { 'a"b': { subnetId: "s" }, "": {} },
      loadBalancer: { monitorDelayMs: 1500, monitorTimeoutMs: 60_000, enabled: false },
      networking: { publicNetworkName: ["a", "b"], addressSortOrder: ["::/0", "10.0.0.0/8"] },
      route: { routerId: null },
      global: { password: new Secret("pw"), authUrl: "https://k/v3", region: undefined },
    });
    expect(formatCloudConf(values).value.split("\n\n")).toEqual([
      "[Global]\nauth-url=https://k/v3\npassword=pw",
      "[Networking]\npublic-network-name=a\npublic-network-name=b\naddress-sort-order=::/0,10.0.0.0/8",
      "[LoadBalancer]\nenabled=false\nmonitor-delay=1500ms\nmonitor-timeout=60s",
      '[LoadBalancerClass "a\\"b"]\nsubnet-id=s',
      "[LoadBalancerClass]\n",
    ]);
  });

  test.each([
    ["a b=c", "a b=c"],
    ["", '""'],
    ["a#b", '"a#b"'],
    ["a;b", '"a;b"'],
    [" a", '" a"'],
    ["a ", '"a "'],
    ["'a'", `"'a'"`],
    ['a"\\\n\t', '"a\\"\\\\\\n\\t"'],
  ])("writes %j as %s", (password, written) => {
    expect(formatCloudConf({ global: { password } }).value).toBe(`[Global]\npassword=${written}\n`);
  });

  test.each([
    [{ global: { password: "hunter2\r" } }, "unwritable-value"],
    [{ global: { password: "hunter2\0" } }, "unwritable-value"],
    [{ global: { password: "hunter2\ud800" } }, "unwritable-value"],
    [{ namedGlobals: { "": {} } }, "unwritable-value"],
    [{ loadBalancerClass: { "a\n[Global]": {} } }, "unwritable-value"],
    [{ global: { pasword: "hunter2" } }, "unknown-setting"],
    [{ Global: {} }, "unknown-setting"],
    [JSON.parse('{ "global": { "__proto__": {} } }'), "unknown-setting"],
    [{ global: { username: new Secret("hunter2") } }, "invalid-setting"],
    [{ global: { osEndpointType: " public" } }, "invalid-setting"],
    [{ global: { tlsInsecure: "true" } }, "invalid-setting"],
    [{ loadBalancer: { monitorMaxRetries: -1 } }, "invalid-setting"],
    [{ loadBalancer: { maxSharedLb: 1.5 } }, "invalid-setting"],
    [{ loadBalancer: { maxSharedLb: 2 ** 53 } }, "invalid-setting"],
    [{ loadBalancer: { monitorDelayMs: NaN } }, "invalid-setting"],
    [{ loadBalancer: { monitorDelayMs: 1e13 } }, "invalid-setting"],
    [{ loadBalancer: { monitorDelayMs: 1e30 } }, "invalid-setting"],
    [{ metadata: { searchOrder: ["a,b"] } }, "invalid-setting"],
    [{ networking: { addressSortOrder: ["a b"] } }, "invalid-setting"],
    [{ networking: { publicNetworkName: "a" } }, "invalid-setting"],
    [{ global: "hunter2" }, "invalid-setting"],
    [{ loadBalancerClass: new Map() }, "invalid-setting"],
    [null, "invalid-setting"],
  ])("refuses %j", (values, code) => {
    const result = formatCloudConf(values);
    expect([result.ok, ...codesOf(result)]).toEqual([false, code]);
    expect(JSON.stringify(result)).not.toContain("hunter2");
  });

  test("refuses a file that no Secret holds", () => {
    const huge = { global: { caFileContents: "x".repeat(2 ** 20) } };
    expect(codesOf(formatCloudConf(huge))).toEqual(["file-too-large"]);
  });

  test("gives what the validator says of the text, as editCloudConf does", () => {
    const global = { authUrl: "https://keystone.example.com/v3", region: "north" };
    for (const write of [formatCloudConf, (...rest) => editCloudConf("", ...rest)]) {
      const written = write({ global });
      expect([written.ok, ...codesOf(written)]).toEqual([true, "missing-credentials"]);
      expect(codesOf(write({ global }, { credentials: "external" }))).toEqual([]);
    }
  });

  test("suggests the setting that was meant", () => {
    const [{ hint }] = formatCloudConf({ global: { "auth-url": "x" } }).diagnostics;
    expect(hint).toContain("authUrl");
  });

  test("every value is read back", () => {
    const property = fc.property(inputs(), (input) => {
      const config = revealed(parseCloudConf(formatCloudConf(input).value).value);
      for (const { path, value } of settingsIn(input)) {
        const read = path.reduce((parent, name) => parent[name], config);
        expect(read ?? "").toEqual(value);
      }
    });
    fc.assert(property);
  });

  test.each([undefined, "cloud-controller-manager", "cinder-csi"])(
    "parse, format and parse again gives the same config (%s)",
    (consumer) => {
      const cases = readCases("conf-syntax").map(({ text }) => text);
      for (const text of [...cases, ...fc.sample(files, 200)]) {
        const first = parseCloudConf(text, { consumer });
        if (!first.ok) continue;
        const second = parseCloudConf(formatCloudConf(first.value).value, { consumer });
        expect(revealed(second.value), text).toEqual(revealed(first.value));
      }
    },
  );
});
