// A secret that is replaced leaves nothing behind, and one in a URL is plain only in a file.
import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { editConfig, formatConfig, parseConfig, validateConfig } from "../../src/config/index.js";
import { codes, LOGIN, loginWith } from "./support.js";

const GLOBAL = { global: { password: "new" } };
const NEW_IN_A = { vcenters: [{ name: "a", password: "new" }] };
const SHARED = "[Global]\nuser=u@v\npassword=OLD\n";
const [A, B] = ['[VirtualCenter "a"]\n', '[VirtualCenter "b"]\n'];

// prettier-ignore
test.each([
  ["openstack", "[Global]\npassword=OLD#OLD\n", GLOBAL, '[Global]\npassword="new"\n'],
  ["openstack", "[Global]\r\npassword = OLD ;OLD\r\n", GLOBAL, "[Global]\r\npassword = new\r\n"],
  ["openstack", "[Global]\npassword=#OLD\n", GLOBAL, '[Global]\npassword="new"\n'],
  ["openstack", "[Global]\npassword=OLD\n[Global]\nPassword=new\n", GLOBAL, "[Global]\n[Global]\nPassword=new\n"],
  ["openstack", '[Global]\npassword="OLD"#ours\n', GLOBAL, '[Global]\npassword="new"#ours\n'],
  ["openstack", "[Global]\npassword=OLD ; monthly\n", GLOBAL, "[Global]\npassword=new ; monthly\n"],
  ["openstack", "[Global]\nauth-url=https://a:OLD@b\nauth-url=c\n", { global: { authUrl: "d" } }, "[Global]\nauth-url=d\n"],
  ["vsphere", "global:\n  password: OLD\n  password: OLD #OLD\n", GLOBAL, "global:\n  password: new\n"],
  ["vsphere", "global:\n  password: OLD\nglobal:\n  password: OLD # monthly\n", GLOBAL, "global: {}\nglobal:\n  password: new # monthly\n"],
  ["vsphere", "vcenter:\n  a:\n    password: OLD\n  a:\n    password: OLD\n", { vcenters: [{ name: "a", password: "new" }] },
    "vcenter:\n  a: {}\n  a:\n    password: new\n"],
  ["openstack", "[Global]\npassword='OLD # OLD'\n", GLOBAL, "[Global]\npassword=new\n"],
  ["vsphere", "vcenter:\n  a:\n    password: OLD\n  a:\n    server: a\n    password: OLD\n", { vcenters: [{ name: "a", password: null }] },
    "vcenter:\n  a: {}\n  a:\n    server: a\n"],
  ["vsphere", `${SHARED}${A}`, NEW_IN_A, `[Global]\nuser=u@v\n${A}password=new\n`],
  ["vsphere", `${SHARED}${A}password=OLD\n`, NEW_IN_A, `[Global]\nuser=u@v\n${A}password=new\n`],
  ["vsphere", `${SHARED}${A}${B}password=own\n`, NEW_IN_A, `[Global]\nuser=u@v\n${A}password=new\n${B}password=own\n`],
  ["vsphere", `${SHARED}${A}${B}`, NEW_IN_A, `${SHARED}${A}password=new\n${B}`],
  ["vsphere", `${SHARED}${A}`, { vcenters: [...NEW_IN_A.vcenters, { name: "b" }] }, `${SHARED}${A}password=new\n\n${B}`],
  ["oci", "auth:\n  key_passphrase: OLD\n", { auth: { passphrase: "new" } }, "auth:\n  key_passphrase: new\n  passphrase: new\n"],
  ["oci", "auth: {passphrase: OLD, key_passphrase: OLD}", { auth: { keyPassphrase: "new" } }, "auth: {passphrase: new, key_passphrase: new}"],
  ["oci", "auth: {passphrase: OLD, key_passphrase: other}", { auth: { passphrase: "new" } }, "auth: {passphrase: new, key_passphrase: other}"],
  ["azure", '{"AADClientSecret": "OLD", "aadClientSecret": "OLD"}', { aadClientSecret: "new" }, '{"aadClientSecret": "new"}'],
])("editing %s's %j", (provider, text, changes, expected) => {
  expect(editConfig(text, changes, { provider }).value).toBe(expected);
});

test("the writers say what the validator says of their text", () => {
  const options = { provider: "openstack" };
  const edited = editConfig(LOGIN, { global: { password: null } }, options);
  expect(edited).toMatchObject({ ok: true, diagnostics: validateConfig(edited.value, options) });
  expect(codes(edited.diagnostics)).toEqual(["missing-password"]);
  expect(codes(formatConfig({ region: "eu-west-1a" }, { provider: "aws" }).diagnostics)).toEqual([
    "invalid-region",
  ]);
});

describe.each(["Zq9hunter", "Zq9/hun@ter", "Zq9:hun?ter"])(
  "the password %s in a URL",
  (password) => {
    const url = `https://bob:${password}@host.example.com/v3`;
    test.each([
      ["openstack", loginWith("auth-url", `auth-url=${url}`)],
      [
        "aws",
        `[ServiceOverride "1"]\nService=EC2\nRegion=eu-west-1\nURL=${url}\nSigningRegion=eu-west-1\n`,
      ],
      ["gce", `[global]\ntoken-url=${url}\nnode-tags=a\nnode-tags=${url}\n`],
      [
        "azure",
        JSON.stringify({ resourceManagerEndpoint: url, useManagedIdentityExtension: true }),
      ],
      ["vsphere", `[Global]\nuser=a@b\npassword=xxxxx\n[VirtualCenter "${url}"]\nport=0\n`],
      ["vsphere", `[Global]\nuser=a@b\npassword=xxxxx\n[VirtualCenter "${url.slice(8)}"]\n`],
      ["vsphere", `global:\n  user: a@b\n  password: xxxxx\nvcenter:\n  a:\n    server: ${url}\n`],
      ["oci", `useInstancePrincipals: true\nvcn: ${url}\n`],
    ])("is hidden by %s, and written back", (provider, text) => {
      const parsed = parseConfig(text, { provider });
      const written = formatConfig({ ...parsed.value }, { provider });
      const shown = [parsed, validateConfig(text, { provider }), written.diagnostics];
      expect(JSON.stringify(shown) + inspect(shown, { depth: 9 })).not.toContain("Zq9");
      expect(JSON.stringify(parsed)).toContain("bob:[redacted]@host.example.com/v3");
      expect(written.value).toContain(url.slice(8));
    });
  },
);

describe("a password in a URL that is a name, or that is inside a map", () => {
  const url = "https://bob:Zq9@host/";
  const override = (name) =>
    `[ServiceOverride "${name}"]\nService=EC2\nRegion=r${name.length}\nURL=${url}\nSigningRegion=a\n`;

  test.each([
    ["aws", override(url) + override(url.replace("Zq9", "Zq9x"))],
    [
      "openstack",
      `[Global "${url}"]\nauth-url=${url}\n[LoadBalancerClass "${url}"]\nsubnet-id=a\n`,
    ],
    ["azure", JSON.stringify({ tagsMap: { [url]: url, a: url } })],
    ["azure", `resourceManagerEndpoint: !!binary ${btoa(url)}`],
    ["oci", `useInstancePrincipals: true\ntags: {common: {defined: {"${url}": {a: "${url}"}}}}\n`],
  ])("is hidden by %s, and written back: %#", (provider, text) => {
    const { value } = parseConfig(text, { provider });
    expect(inspect(value, { depth: 9 })).not.toContain("Zq9");
    const written = formatConfig({ ...value }, { provider }).value;
    expect(written).toContain(url);
    expect(written).not.toContain("redacted");
    expect(formatConfig(JSON.parse(JSON.stringify(value)), { provider }).ok).toBe(false);
  });

  test("adds no entry to the map, and loses none", () => {
    const { value } = parseConfig(JSON.stringify({ tagsMap: { a: url } }), { provider: "azure" });
    expect(value.tagsMap).toEqual({ a: "https://bob:[redacted]@host/" });
    expect(value.urlsWithPasswords["tagsMap.a"].reveal()).toBe(url);
    const two = parseConfig(override(url) + override("https://bob:b@host/"), { provider: "aws" });
    expect(Object.keys(two.value.serviceOverrides)).toHaveLength(2);
  });
});

test("the start of a URL's password is hidden if a comment cuts the rest off", () => {
  const { value } = parseConfig("[global]\ntoken-url=https://bob:Zq9#x@host/\n", {
    provider: "gce",
  });
  expect(value.tokenUrl).toBe("https://bob:[redacted]");
});

test("a URL that has lost its password is not written, and a new one is", () => {
  const options = { provider: "gce" };
  const { value } = parseConfig("[global]\ntoken-url=https://a:b@c/\n", options);
  expect(value.urlsWithPasswords.tokenUrl.reveal()).toBe("https://a:b@c/");
  expect(codes(formatConfig(JSON.parse(JSON.stringify(value)), options).diagnostics)).toEqual([
    "invalid-setting",
  ]);
  expect(formatConfig({ ...value, tokenUrl: "https://d/" }, options).value).toBe(
    "[global]\ntoken-url=https://d/\n",
  );
});

test.each([
  "https://host:5000/v3/a@b",
  "https://bob@host/v3",
  "arn:aws:iam::1:role/a@b",
  "oidc:bob@example.com",
])("%s holds no password", (username) => {
  expect(
    parseConfig(`[Global]\nusername=${username}\n`, { provider: "openstack" }).value.global
      .username,
  ).toBe(username);
});

test.each([
  ["openstack", (secret) => loginWith("password", `password = ${secret};x`)],
  ["openstack", (secret) => loginWith("password", `password = "${secret}\\q"`)],
  ["openstack", (secret) => loginWith("password", `password = a\n${secret}`)],
  ["openstack", (secret) => loginWith("auth-url", `auth-url = https://a:${secret}@b/v3`)],
  ["azure", (secret) => `{\n  "aadClientSecret": [${secret}]\n}`],
  ["vsphere", (secret) => `global:\n  password: "${secret}"x\n`],
])("the columns of %s do not measure a secret: %#", (provider, write) => {
  const [short, long] = ["Zq9x", "Zq9x7abcdefg"].map((each) =>
    validateConfig(write(each), { provider }),
  );
  expect(short).not.toEqual([]);
  expect(long).toEqual(short);
});

test("a URL's password may begin like a port and a path", () => {
  const text = loginWith("auth-url", "auth-url=https://bob:12/Zq9@host/v3");
  const { value } = parseConfig(text, { provider: "openstack" });
  expect(value.global.authUrl).toBe("https://bob:[redacted]@host/v3");
});

test("a password that holds another key's name is written so that it passes", () => {
  const edited = editConfig(
    LOGIN,
    { global: { password: "a region=b" } },
    { provider: "openstack" },
  );
  expect(edited).toEqual({
    ok: true,
    value: loginWith("password", 'password = "a region=b"'),
    diagnostics: [],
  });
});

test("an edit gives no error for a faulty section that vSphere's controller does without", () => {
  const text = "global:\n  server: vc\n  user: a@b\n  password: c\nnsxt:\n  insecureFlag: maybe\n";
  expect(editConfig(text, GLOBAL, { provider: "vsphere" })).toMatchObject({
    ok: true,
    diagnostics: [],
  });
});

test.each([
  ["https://bob:Zq9#x@vc", "VirtualCenter/https://bob:[redacted]"],
  ["https://vc:443", "VirtualCenter/https://vc:443"],
])("the path of a vCenter that %s names is %s", (server, path) => {
  const text = `[Global]\nvcenterip = ${server}\nuser = a@b\npassword = c\n[VirtualCenter "other"]\n`;
  expect(validateConfig(text, { provider: "vsphere", consumer: "csi" })).toContainEqual(
    expect.objectContaining({ path }),
  );
});
