import fc from "fast-check";
import { expect, test } from "vitest";
import * as config from "../../src/config/index.js";
import { errorsOf, LOGIN, loginWith, VIA_YAML } from "./support.js";

const { fixCloudConf, parseCloudConf, parseGcfg, planKeystoneLogin, validateCloudConf } = config;

const PIECES = [
  ..."\n\n\n\r \t\"'`\\#;=:[]_\0\u00a0\ufeff",
  ...[
    "[Global]\n",
    '[Global "a"]\n',
    "[LoadBalancer]\n",
    "[Network]\n",
    "[Metadata",
    "a",
    "10",
    "true",
  ],
  ...[
    "password=",
    "project_name=",
    "cloud=",
    "use-clouds",
    "monitor-delay=",
    "region = ",
    "ca-file=",
  ],
];
const pieces = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 25, size: "max" });
const files = fc.tuple(fc.constantFrom("", LOGIN), pieces).map((parts) => parts.join(""));

test("nothing throws, whatever it is given", () => {
  const anything = fc.oneof(fc.anything(), files);
  fc.assert(
    fc.property(anything, anything, (input, options) => {
      for (const call of [
        parseGcfg,
        parseCloudConf,
        validateCloudConf,
        fixCloudConf,
        planKeystoneLogin,
      ]) {
        expect(typeof call(input, options)).toBe("object");
      }
    }),
  );
});

test("what Go refuses does not validate", () => {
  fc.assert(
    fc.property(
      files,
      (text) => parseCloudConf(text).ok || errorsOf(validateCloudConf(text)).length > 0,
    ),
    { numRuns: 200 },
  );
});

test("fixing is idempotent, reports every change, and says what remains", () => {
  fc.assert(
    fc.property(files, (text) => {
      const fix = fixCloudConf(text);
      expect(fixCloudConf(fix.text).text).toBe(fix.text);
      expect(fix.fixed.length === 0).toBe(fix.text === text);
      expect(fix.remaining).toEqual(validateCloudConf(fix.text));
    }),
    { numRuns: 200 },
  );
});

test("no part of a secret is in a diagnostic, however it is written", () => {
  const parts = ["zqxv", "kjwq", "vzzx"];
  const secret = fc.string({
    unit: fc.constantFrom(...parts, ...parts, ..."\n\"'\\#;=[] _:"),
    minLength: 1,
  });
  const key = fc.constantFrom(
    "password = ",
    "pasword=",
    "pass_word=",
    "password: ",
    "my-secret = ",
    "auth-url = https://u:",
  );
  fc.assert(
    fc.property(key, secret, (start, value) => {
      const text = loginWith(
        "password",
        start + (start.includes("url") ? value.replaceAll("\n", "") : value),
      );
      const cloudsYaml = `clouds:\n  prod:\n    auth:\n      password: ${value}`;
      const { fixed, remaining } = fixCloudConf(text);
      const said = [
        parseCloudConf(text),
        validateCloudConf(text),
        fixed,
        remaining,
        validateCloudConf(VIA_YAML, { cloudsYaml }),
      ];
      expect(JSON.stringify(said.map((each) => each.diagnostics ?? each))).not.toMatch(
        new RegExp(parts.join("|")),
      );
    }),
    { numRuns: 200 },
  );
});

test.each(["x", "1s", '"', "a\n", "\\\n", "{{", "region=a\n"])(
  "a long run of %j is answered",
  (fragment) => {
    const text = `[Global]\npassword=${fragment.repeat(100_000 / fragment.length)}z`;
    expect(errorsOf(validateCloudConf(text)).length).toBeGreaterThan(0);
  },
);
