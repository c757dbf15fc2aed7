import { describe, expect, test } from "vitest";
import { parseCloudConf, planKeystoneLogin } from "../../src/config/index.js";
import { readCases } from "../support/cases.js";
import { codes, errorsOf, flatten, retyped } from "./support.js";

describe.each([
  ["conf-syntax", "cloud-controller-manager"],
  ["conf-ccm", "cloud-controller-manager"],
  ["conf-cinder", "cinder-csi"],
])("%s is read as Go reads it", (name, consumer) => {
  test.each(readCases(name))("$id", ({ text, texts = [text], expect: go, ...yaml }) => {
    const files = texts.map((each, index) => ({ name: `file-${index}`, text: each }));
    const { cloudsYaml = null, secureYaml } = yaml;
    const result = parseCloudConf(files, { consumer, cloudsYaml, secureYaml });
    const [first] = errorsOf(result.diagnostics);

    if (go.message?.startsWith("1:1: illegal character U+FEFF")) {
      expect(codes(result.diagnostics)).toContain("byte-order-mark");
    } else if (!go.ok) {
      expect(first).toMatchObject({
        line: go.line ?? expect.any(Number),
        hint: expect.any(String),
      });
      const [, variable] = /variable "(.*)"$/.exec(go.message) ?? [];
      if (variable) expect(first.path.split(".").at(-1)).toBe(variable.toLowerCase());
    } else if (Object.entries(go.values).some(isInexactInteger)) {
      expect(first.code).toBe("invalid-integer");
    } else {
      expect(first).toBeUndefined();
      expect(flatten(result.value)).toEqual(retyped(go.values));
    }
  });
});

function isInexactInteger([path, value]) {
  return /retries|max-shared|limit/.test(path) && !Number.isSafeInteger(Number(value));
}

describe("the login is the one that Go sent", () => {
  test.each(readCases("keystone-logins"))("$id", ({ text, expect: go, ...yaml }) => {
    const options = { cloudsYaml: yaml.cloudsYaml ?? null, secureYaml: yaml.secureYaml };
    const config = parseCloudConf(text, options).value;

    for (const login of [planKeystoneLogin(config, options), planKeystoneLogin(config)]) {
      if (go.path?.includes("v2.0")) expect(codes(login.diagnostics)).toEqual(["identity-v2"]);
      else if (go.error) expect(login.ok).toBe(false);
      else expect(login.value.body.reveal()).toBe(JSON.stringify(go.body));
    }
  });
});
