import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { listAllSections } from "../../src/config/engine/table.js";
import { fixConfig, parseConfig, validateConfig } from "../../src/config/index.js";
import { readCases } from "../support/cases.js";
import { dialectsInUse } from "./dialects.js";
import { codes, errorsOf, LOGIN, loginWith } from "./support.js";

const openstack = { provider: "openstack" };
const OCI =
  "useInstancePrincipals: true\ncompartment: ocid1.compartment.oc1..aaaa\nvcn: ocid1.vcn.oc1..aaaa\n";
const VSPHERE = "global:\n  server: vc\n  user: a@b\n  password: c\n";
const CLEAN = [
  { ...openstack, text: LOGIN },
  { provider: "oci", text: OCI },
  ...readCases("conf-clean"),
  ...readCases("clouds-clean"),
];

const reveal = (config) =>
  JSON.parse(
    JSON.stringify(config, function (name, value) {
      return this[name]?.reveal?.() ?? value;
    }),
  );

const SLIPS = [
  (line) => line.replace(/(\w\w)\w/, "$1"),
  (line) => line.replace(/(\w)(\w)(\w)/, "$1$3$2"),
  (line) => line.replace(/[a-z](?=[A-Z])|-/, "$&_"),
  (line) => line.replace(/([=:] *)(\w+)/, (_, before, word) => before + word.toUpperCase()),
  (line) => line.replace(/([=:] *)([\w.-]+)$/, "$1'$2'"),
  (line) => `${line},`,
];

test.each([...new Set(dialectsInUse().map(({ provider }) => provider))])(
  "if a file of %s worked, its fixed form has the same values in effect",
  (provider) => {
    const files = CLEAN.filter((each) => (each.provider ?? "openstack") === provider);
    const names = dialectsInUse()
      .filter((each) => each.provider === provider)
      .flatMap(({ dialect }) =>
        listAllSections(dialect.root).flatMap(({ keys }) => keys.map(({ name }) => name)),
      );
    // A slip is made in a line, or in a copy of it that sets another key.
    const slip = fc.tuple(
      fc.nat(),
      fc.constantFrom(...SLIPS),
      fc.option(fc.constantFrom(...names), { freq: 2 }),
    );
    let heldBack = 0;
    const property = fc.property(
      fc.constantFrom(...files),
      slip,
      ({ text: clean, consumer }, [place, spoil, name]) => {
        const lines = clean.trimEnd().split("\n");
        const at = place % lines.length;
        lines[at] = name
          ? `${spoil(lines[at].replace(/[\w-]+/, name))}\n${lines[at]}`
          : spoil(lines[at]);
        const [text, options] = [lines.join("\n"), { provider, consumer }];
        if (errorsOf(validateConfig(text, options)).length > 0) return;

        const fix = fixConfig(text, options);
        expect(reveal(parseConfig(fix.text, options).value)).toEqual(
          reveal(parseConfig(text, options).value),
        );
        if (fix.remaining.some(({ fixable }) => fixable === "unsafe")) heldBack++;
      },
    );
    fc.assert(property, { numRuns: 60 });
    expect(heldBack).toBeGreaterThan(0);
  },
);

describe("in a file with no error", () => {
  const text = `${LOGIN}[LoadBalancer]\nlb-methd = ROUND_ROBIN\nlb-providr = ovn\nwhatever = 1\n`;

  test("a diagnostic says whether its repair changes a value", () => {
    const unknown = validateConfig(text, openstack).filter(({ code }) => code === "unknown-key");
    expect(unknown.map(({ fixable }) => fixable)).toEqual(["safe", "unsafe", undefined]);
  });

  test("that repair is listed, and made on request", () => {
    const fix = fixConfig(text, openstack);
    expect(fix.text).toBe(text.replace("methd", "method"));
    expect(fix.remaining).toContainEqual(expect.objectContaining({ line: 10, fixable: "unsafe" }));
    expect(fixConfig(text.replace("= ovn", "= f5"), { ...openstack, unsafe: true }).text).toContain(
      "lb-provider = f5",
    );
  });
});

test("an error elsewhere does not switch an ignored key on, while Go still reads the file", () => {
  const text = `${loginWith("password", "password = ab#cd")}[Network]\ninternal-network-name = old\n`;
  expect(fixConfig(text, openstack).text).toBe(text.replace("ab#cd", '"ab#cd"'));
});

describe("only", () => {
  const text =
    "[Global]\nNodeIPFamilies = ipv4,ipv6\nRegion = eu-west-1a\nNLBSecurityGroupMode = managed\n";
  const aws = { provider: "aws" };
  const found = validateConfig(text, aws);

  test("repairs the diagnostics that it is given, or those with a code", () => {
    expect(fixConfig(text, { ...aws, only: [found[1]] }).text).toBe(text.replace("1a", "1"));
    expect(codes(fixConfig(text, { ...aws, only: ["invalid-choice"] }).fixed)).toEqual([
      "invalid-choice",
    ]);
    expect(fixConfig(text, { ...aws, only: [] }).text).toBe(text);
    expect(fixConfig(text, { ...aws, only: found }).text).toBe(fixConfig(text, aws).text);
  });

  test("follows a diagnostic when an earlier repair moves it", () => {
    const late = "[Global]\nRegion = eu-west-1a\nNodeIPFamilies = ipv4,ipv6\n";
    expect(fixConfig(late, { ...aws, only: validateConfig(late, aws) }).remaining).toEqual([]);
  });

  test("takes nothing else", () => {
    expect(codes(fixConfig(text, { ...aws, only: [7] }).remaining)).toEqual(["invalid-option"]);
  });
});

test.each([
  "password = {{ .Values.password | quote }}#x",
  "password = '${PASSWORD}'",
  "password = ab#$(cat-it)",
  "pass_word = <%= password %>",
  "password = ab\\#cd\nca-file = $CA_FILE",
  "{{- if .Values.tls }}\nca_file = /ca.pem\n{{- end }}",
  "{% if tls %}\nca_file = /ca.pem\n{% endif %}",
])("text that is expanded first is not edited: %j", (lines) => {
  const text = loginWith("password", lines);
  expect(fixConfig(text, { ...openstack, unsafe: true }).text).toBe(text);
  expect(validateConfig(text, openstack).filter(({ fixable }) => fixable)).toEqual([]);
});

test("the other lines of a template are repaired", () => {
  const text = `${loginWith("password", "password = ${PASSWORD}")}ca_file = /ca.pem\n`;
  expect(fixConfig(text, openstack).text).toBe(text.replace("ca_file", "ca-file"));
});

test("a value of the wrong type is underlined whole", () => {
  const [text, azure] = ['{\n  "useInstanceMetadata": "true"\n}', { provider: "azure" }];
  const place = { code: "wrong-type", line: 2, column: 26, endColumn: 32 };
  expect(parseConfig(text, azure).diagnostics).toMatchObject([place]);
  expect(validateConfig(text, azure)).toContainEqual(expect.objectContaining(place));
});

test("a no-break space before a quote is named", () => {
  const found = validateConfig(loginWith("password", 'password =\u00a0"s3cret"'), openstack);
  expect(found).toMatchObject([{ code: "invisible-character", severity: "error" }]);
});

test("a misspelt vSphere ca-file is revived only on request, since a public CA may have signed the certificate", () => {
  const text = "global:\n  server: vc\n  user: a@b\n  password: c\n  ca-file: /etc/ca.pem\n";
  const fix = fixConfig(text, { provider: "vsphere" });
  expect(fix).toMatchObject({ text, remaining: [{ code: "unknown-key", fixable: "unsafe" }] });
  expect(fixConfig(text, { provider: "vsphere", unsafe: true }).text).toContain("caFile:");
});

test("a repair that would give the file an error is not offered, and holds back no other", () => {
  const text = "[global]\nmulti-zone = true\nnode-tags = a\napi-endpoit = not a URL\n";
  const gce = { provider: "gce", unsafe: true };
  const unknown = validateConfig(text, gce).filter(({ code }) => code === "unknown-key");
  expect(unknown.map(({ fixable }) => fixable)).toEqual(["unsafe", undefined]);
  expect(fixConfig(text, gce).text).toBe(text.replace("multi-zone", "multizone"));
});

test.each([
  ["csi", "[GC]\nendpoint = supervisor.example.com\nportt = 6443\n"],
  [
    "cloud-controller-manager",
    "[Global]\nserver = vc\nuser = a@b\npassword = c\napi-disabl = true\n",
  ],
])("a key that the parsed config of vSphere's %s leaves out is not revived", (consumer, text) => {
  expect(fixConfig(text, { provider: "vsphere", consumer }).text).toBe(text);
});

test.each([
  [
    "openstack",
    `${LOGIN}[Network]\ninternal-network-name = old\n[BlockStorage]\nignore-volume-az = maybe\n`,
  ],
  ["vsphere", `${VSPHERE}  ca-file: /etc/ca.pem\nloadBalancer:\n  snatDisabled: maybe\n`],
])(
  "a wrong type that %s's controller starts with does not switch an ignored key on",
  (provider, text) => {
    expect(fixConfig(text, { provider }).text).toBe(text);
    expect(fixConfig(text, { provider, unsafe: true }).text).not.toBe(text);
  },
);
