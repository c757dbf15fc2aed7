// No part of a secret appears in any output, whatever is wrong with its line.
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  editCloudConf,
  fixCloudConf,
  formatDiagnostics,
  parseCloudConf,
  parseOciConfig,
  validateCloudConf,
} from "../../../src/config/index.js";

// Runs of these letters are in no message, so any run in an output came from the secret.
const LEAK = /[qzxj]{3}/i;
const run = fc.string({ unit: fc.constantFrom(..."qzxjQZXJ"), minLength: 3, maxLength: 8 });

function secrets(punctuation) {
  const piece = fc.tuple(fc.constantFrom("", ...punctuation), run);
  return fc
    .tuple(fc.array(piece, { minLength: 1, maxLength: 4 }), fc.constantFrom("", ...punctuation))
    .map((parts) => parts.flat(2).join(""));
}

const PUNCTUATION = [
  ..."#;\"'`\\=:@/?[]{}<>$%&*!|,- \t\r\0\x1b\u00a0“",
  "\\\n",
  "\\n",
  ": ",
  " #",
  "{{",
  "${",
];

const CONF_LINES = [
  "password=§",
  'Password = "§"',
  "password='§'",
  "password: §",
  "password §",
  "password=a\npassword=§",
  "password=§\\\nregion=a",
  "password[]=§",
  "pasword=§",
  "secret-thing=§",
  "token=§",
  "trusteepassword=§",
  "application_credential_secret=§",
  "export OS_PASSWORD=§",
  "# password=§",
  "[Global] password=§",
  "[Route]\npassword=§",
  "[Other]\npassword=§",
  '[Global "a"]\ntrustee-password=§',
  "region=a\\\npassword=§",
  "region=a password=§",
  "os-endpoint-type=public\\\npassword=§",
  "tenant-id=a\rpassword=§",
  "cloud=a\\\npassword=§\nuse-clouds=true",
  "[LoadBalancer]\nlb-method=a\\\npassword=§",
  "[Networking]\naddress-sort-order=a\\\npassword=§",
  "[Metadata]\nsearch-order=a password=§",
  "auth-url=https://bob:§@keystone.example.com/v3",
];

const FRAMES = [
  (line) => `[Global]\nauth-url=https://keystone.example.com/v3\nusername=bob\n${line}\n`,
  (line) => `${line}\n[Global]\n`,
  (line) => `\ufeff[Global]\r\n${line}`,
  (line) => `[Global]\\n${line.replaceAll("\n", "\\n")}`,
  (line) => `[Global] ${line.replaceAll("\n", " ")}`,
];

const YAML_LINES = ["§", '"§"', "'§'", "|\n    §", ">-\n    §\n    §", "a\n    §", "[§]"];

const filled = (template, secret) => template.replaceAll("§", () => secret);

/** The diagnostics, their report, and an excerpt of every line besides. */
function expectNoLeak(diagnostics, files) {
  const everyLine = files.flatMap(({ name, text }) =>
    text.split("\n").map((_, index) => ({
      code: "a",
      severity: "error",
      message: "",
      source: name,
      line: index + 1,
    })),
  );
  expect(JSON.stringify(diagnostics)).not.toMatch(LEAK);
  expect(formatDiagnostics([...diagnostics, ...everyLine], files)).not.toMatch(LEAK);
}

test("in cloud.conf", () => {
  const parts = [fc.constantFrom(...FRAMES), fc.constantFrom(...CONF_LINES), secrets(PUNCTUATION)];
  const property = fc.property(...parts, (frame, line, secret) => {
    const text = frame(filled(line, secret));
    const { fixed, remaining, text: mended } = fixCloudConf(text);
    const edited = editCloudConf(text, { global: { password: secret } });
    expectNoLeak(
      [
        ...parseCloudConf(text).diagnostics,
        ...validateCloudConf(text),
        ...fixed,
        ...edited.diagnostics,
      ],
      [{ name: "cloud.conf", text }],
    );
    expectNoLeak(remaining, [{ name: "cloud.conf", text: mended }]);
  });
  fc.assert(property, { numRuns: 3000 });
});

test.each([
  "[Global] password=\rqqq=",
  "[Global]\\npassword=\rqqq=qqq",
  "[Global] # password=\rqqq=a",
  "[Global] password=a\nqqq=a",
  "[Global]\nregion=a password=a\nqqq=a",
  "[Global]\nregion=a\\\npassword= #qqq\\\nqqq=",
  "[Global]\ntenant-id=a\rpassword= #qqq\\\nqqq=qqq",
  "[Global]\nauth-url=https://bob:/qqq\\\nqqq@keystone.example.com/v3",
  "[Global]\nauth-url=https://bob:1/qqq\\\nqqq@keystone.example.com/v3",
])("where no secret's key is read on the line: %j", (text) => {
  const { remaining, text: mended } = fixCloudConf(text);
  expect(mended).toBe(text);
  expectNoLeak(remaining, [{ name: "cloud.conf", text }]);
});

test("on a line of its own, and in a file that is still base64", () => {
  const property = fc.property(secrets(PUNCTUATION), (secret) => {
    const text = `[Global]\npassword=\n${secret}\n`;
    expectNoLeak(validateCloudConf(text), [{ name: "cloud.conf", text }]);
    const encoded = Buffer.from(text).toString("base64");
    expect(formatDiagnostics(validateCloudConf(encoded), encoded)).not.toContain(
      encoded.slice(24, 30),
    );
  });
  fc.assert(property, { numRuns: 1000 });
});

test("in OCI's file", () => {
  const names = fc.constantFrom("key", "passphrase", "key_passphrase", "pass_phrase", "pasphrase");
  const frames = fc.constantFrom("auth:\n  ¶: §\n", "auth:\n  ¶:§\n", "auth: { ¶: § }\n", "¶: §\n");
  const parts = [frames, names, fc.constantFrom(...YAML_LINES), secrets(PUNCTUATION)];
  const property = fc.property(...parts, (frame, name, line, secret) => {
    const text = filled(filled(frame.replace("¶", name), line), secret);
    expectNoLeak(parseOciConfig(text).diagnostics, [{ name: "oci.yaml", text }]);
  });
  fc.assert(property, { numRuns: 2000 });
});

test("in clouds.yaml", () => {
  const property = fc.property(
    fc.constantFrom(...YAML_LINES),
    secrets(PUNCTUATION),
    (line, secret) => {
      const value = filled(line.replaceAll("\n", "\n    "), secret);
      const cloudsYaml = `clouds:\n  a:\n    auth:\n      password: ${value}\n`;
      const diagnostics = validateCloudConf("[Global]\nuse-clouds=true\ncloud=a\n", { cloudsYaml });
      expectNoLeak(diagnostics, [{ name: "clouds.yaml", text: cloudsYaml }]);
    },
  );
  fc.assert(property, { numRuns: 1000 });
});
