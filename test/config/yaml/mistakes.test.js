// The mistakes of YAML and JSON themselves, as any cloud's file can have them.
import { describe, expect, test } from "vitest";
import {
  fixConfig,
  formatDiagnostics,
  parseConfig,
  validateConfig,
} from "../../../src/config/index.js";
import { readAsGo } from "../../../src/config/formats/yaml/document.js";
import { createRandom } from "../../support/random.js";

const oci = { provider: "oci" };
const TOP = "useInstancePrincipals: true\ncompartment: ocid1.tenancy.oc1..aaaa\n";

describe("a syntax error names its cause, at the line to change", () => {
  test.each([
    ["a:\n  b: 1\n    c: 2\n", 3, "indented further"],
    ["a:\n  b: 1\n\tc: 2\n", 3, "tab"],
    ["a: 'b'\n\t\n", 2, "tab"],
    ["a:\n  b: 1\n  c:2\n", 3, "no space after the colon"],
    ["a:\n  b: 1\n  c = 2\n", 3, "INI"],
    ["a:\n  b: 1\n[Labels]\nc = 2\n", 3, "INI section"],
    ['a:\n  b: "x\n  c: 2\n  d: "y"\n', 2, "not closed"],
    ["a:\n  b: [x, y\n  c: 1\n", 2, "bracket"],
    ["a: 'it's'\n", 1, "quote inside"],
    ["a: 1\nb: *!x\n", 2, "starts with"],
    ["a: 1\nb: \x1b[0m\n", 2, "control character"],
    ['{\n "a": 1\n "b": 2\n}', 2, "comma is missing"],
    ['{\n "a": 1,\n // note\n "b": 2\n}', 3, "comment"],
    ['{\n "a": "b"c",\n "d": 1\n}', 2, "quote inside"],
    ['{\n "a": "b\\",\n "d": 1\n}', 2, "not closed"],
    ['{\n "a": ${B},\n "d": 1\n}', 2, "template"],
    ['{\n "a": "\\/"\n}', 2, "escape"],
    ['{\n "a": 1\n', 2, "brace"],
  ])("%j", (text, line, cause) => {
    const { offset, message } = readAsGo(text);
    expect([text.slice(0, offset).split("\n").length, message]).toEqual([
      line,
      expect.stringContaining(cause),
    ]);
  });
});

describe("what Go reads otherwise than it was meant", () => {
  const found = (lines) =>
    validateConfig(TOP + lines, oci)
      .filter(({ code }) => !["oci-deprecated-key", "missing-key"].includes(code))
      .map(({ severity, code, line }) => `${severity} ${code} ${line}`);

  test.each([
    ["fern #9\n", "error value-cut-by-comment 4"],
    ["#9\n", "error value-cut-by-comment 4"],
    ["fern # the old one\n"],
    ["&fern\n", "error needs-quotes 4"],
    ["!fern\n", "error needs-quotes 4"],
    ["~\n", "warning needs-quotes 4"],
    ["“fern”\n", "error wrong-quotes 4"],
    ["|\n    fern\n", "error padded-value 4"],
    ["fern\n    port:1\n", "error wrapped-value 4"],
    ["{fern}\n", "error wrong-type 4"],
  ])("the password %j", (value, ...expected) => {
    const text = `vcenter:\n  a: {server: a.example.com, user: a@b}\nglobal:\n  password: ${value}`;
    const diagnostics = validateConfig(text, { provider: "vsphere", credentials: "external" });
    expect(diagnostics.map(({ severity, code, line }) => `${severity} ${code} ${line}`)).toEqual(
      expected,
    );
  });

  test.each([
    ['regionKey: "a\\robot"\n', "error escape-in-value 3"],
    ["regionKey: phx ; note\n", "warning stray-text 3"],
    ["rateLimiter:\n  rateLimitBucketRead: 010\n", "error invalid-integer 4"],
    ["rateLimiter:\n  rateLimitBucketRead: 1.5\n", "warning invalid-integer 4"],
    ["x: &x {regionKey: a}\n<<: *x\nregionKey: b\n"],
    ["x: &x {regionKey: a}\nregionKey: b\n<<: *x\n", "warning oci-repeated-key 4"],
    ["auth:\n  region: a\nauth:\n", "warning oci-repeated-key 5"],
    ["---\nvcn: [\n", "warning oci-extra-document 3"],
  ])("%j", (lines, ...expected) => {
    expect(found(lines)).toEqual(expected);
  });

  test("a brace too many hides the rest of the file", () => {
    const text = '{\n "useInstancePrincipals": true\n},\n "vcn": "a"\n}';
    expect(validateConfig(text, oci)).toContainEqual(
      expect.objectContaining({ severity: "error", line: 3 }),
    );
  });
});

describe("a secret that is pasted in as it is", () => {
  const PIECES = [
    ..." #:,'\"\\{}[]&*!|>@%\t",
    ": ",
    " #",
    "\n",
    "\n  ",
    "\n- ",
    "//",
    "/*",
    "“",
    "\r\n",
  ];
  const FILES = [
    ["azure", (secret) => `{\n  "aadClientSecret": "${secret}",\n  "vmType": 7\n}\n`],
    [
      "azure",
      (secret) => `{"vmType": "a", "aadClientSecret": "${secret}", "clientSecret": "${secret}"}`,
    ],
    ["azure", (secret) => `aadClientSecret: ${secret}\nvmType: a\n`],
    ["azure", (secret) => `aadClientSecret: '${secret}'\naadClientCertPassword: "${secret}"\n`],
    ["oci", (secret) => `auth:\n  passphrase: ${secret}\n  region: a\nvcn: a\n`],
    ["oci", (secret) => `auth: {key: ${secret}, region: a}\n`],
  ];

  test("reaches no output, and fixing twice changes no more than fixing once", () => {
    const random = createRandom(1);
    const part = () =>
      random.chance(0.5) ? random.pick(["zqx", "Zqx9", "zqx_k"]) : random.pick(PIECES);
    for (let run = 0; run < 300; run++) {
      const [provider, write] = random.pick(FILES);
      const text = write(Array.from({ length: random.between(1, 6) }, part).join(""));
      const diagnostics = [
        ...validateConfig(text, { provider }),
        ...parseConfig(text, { provider }).diagnostics,
      ];
      const fix = fixConfig(text, { provider });
      const output =
        JSON.stringify([diagnostics, fix.fixed, fix.remaining]) +
        formatDiagnostics(diagnostics, text);
      expect(output, JSON.stringify(text)).not.toMatch(/zqx/i);
      expect(fixConfig(fix.text, { provider }).text, JSON.stringify(text)).toBe(fix.text);
    }
  });
});
