// Fixing, copying and writing must never change a working config for the worse.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  editCloudConf,
  fixCloudConf as fixSafely,
  fixConfig,
  formatCloudConf,
  formatConfig,
  parseCloudConf,
  planKeystoneLogin,
} from "../../src/config/index.js";
import { CLOUDS_YAML, codes, LOGIN, loginWith, UUID, VIA_YAML } from "./support.js";

// These repairs are left to a person even when the unsafe ones are asked for.
const fixCloudConf = (text, options) => fixSafely(text, { unsafe: true, ...options });
const ID = UUID.replaceAll("-", "");
const bodyOf = (config) => planKeystoneLogin(config).value?.body.reveal();

describe("fix renames or moves nothing", () => {
  test.each([
    ["in GCE's file", "[global]\nproject-id = demo-project\nmultizone = true\n"],
    ["in a file that may be GCE's", "[global]\nproject-id = demo-project\n"],
    ["in vSphere's file", "[Global]\nuser = svc\npassword = pw\nserver = vc.example.com\n"],
    ["in a file with no sign", "[Global]\nuser = svc\n"],
    ["in a parked section", `${LOGIN}[Global2]\npassword = old\n`],
    [
      "in a parked section that overrides nothing",
      `${LOGIN}[Route]\n[Route2]\nrouter-id = ${UUID}\n`,
    ],
    ["in a parked section that breaks the syntax", `${LOGIN}[Global_2]\npassword = old\n`],
    ["in a parked section that stands alone", `${LOGIN}[LoadBalancer2]\nenabled = false\n`],
    [
      "in a misspelt section beside the real one",
      `${LOGIN}[Route]\n[Routes]\nrouter-id = ${UUID}\n`,
    ],
    ["to another project", `${loginWith("tenant-id", "tenant-name = demo")}project-id = ${ID}\n`],
    [
      "to another project from a broken line",
      `${loginWith("tenant-id", "tenant-name = demo")}project_id = ${ID}\n`,
    ],
    ["in a section parked with an x", `${LOGIN}[xLoadBalancer]\nenabled = false\n`],
    ["in a key parked with an x", `${LOGIN}[LoadBalancer]\nenabledX = false\n`],
    [
      "over a key that it outranks",
      `${LOGIN}[LoadBalancer]\nfloating-subnet = edge\nfloating-subnetid = ${UUID}\n`,
    ],
    [
      "over the subnet that members default to",
      `${LOGIN}[LoadBalancer]\nsubnet-id = ${UUID}\nmember-subnetid = ${UUID}\n`,
    ],
    [
      "over what a class inherits",
      `${LOGIN}[LoadBalancer]\nfloating-subnet = a\n[LoadBalancerClass "b"]\nfloatingsubnet = b\n`,
    ],
    ["in another program's [network]", "[network]\ndomain_name = example.com\nsubnet_id = 1\n"],
    ["in Nova's file", "[neutron]\nauth_url = https://k/v3\nuser_domain_name = Default\n"],
    ["to a trust", `${LOGIN}trustid = ${ID}\n`],
    ["to a trust from another section", `${LOGIN}[Route]\ntrust-id = ${ID}\n`],
    [
      "into a list in effect",
      `${LOGIN}[Networking]\ninternal-network-name = a\nprivate-network-name = b\n`,
    ],
    ["over what clouds.yaml may set", `${VIA_YAML}region-name = south\n`],
  ])("%s", (_, text) => {
    const { text: after, fixed, remaining } = fixCloudConf(text);
    expect([after, fixed]).toEqual([text, []]);
    expect(remaining).not.toEqual([]);
  });

  test.each([
    ["gce", "[global]\nmultizone = true\nprojectid = other\n"],
    ["aws", "[Global]\nrole-arn = arn:aws:iam::111122223333:role/other\n"],
    ["aws", "[Global]\nRegion = eu-west-1\nZonee = us-east-2a\n"],
    ["aws", "[global]\nmultizone = true\nsubnet = nodes\n"],
  ])("for %s in %j", (provider, text) => {
    expect(fixConfig(text, { provider, unsafe: true }).text).toBe(text);
  });

  test("beside credentials that are added elsewhere", () => {
    const text = `[Global]\nauth-url = https://k/v3\nproject-id = ${ID}\n`;
    expect(fixCloudConf(text, { credentials: "external" }).text).toBe(text);
  });
});

test("a key is revived if the login needs it, or if it overrides nothing", () => {
  expect(fixCloudConf(LOGIN.replace("tenant-id", "project-id")).text).toBe(LOGIN);
  expect(fixCloudConf(LOGIN.replace("region", "region-name")).text).toBe(LOGIN);
  expect(fixCloudConf(`${VIA_YAML}cacert = /ca.pem\n`, { cloudsYaml: CLOUDS_YAML }).text).toContain(
    "ca-file",
  );
  expect(fixCloudConf("[Global]\nregion: north\n").text).toBe("[Global]\nregion = north\n");
});

test.each([
  ["[Network]\npublic_network_name = ext\n", "[Networking]\npublic-network-name = ext\n"],
  ["[Metadata]\nsearch_order = configDrive\n", "[Metadata]\nsearch-order = configDrive\n"],
  ["[LoadBalancr]\nlb_provider = amphora\n", "[LoadBalancer]\nlb-provider = amphora\n"],
  ["[Networking]\npublic network name = ext\n", "[Networking]\npublic-network-name = ext\n"],
  ["[LoadBalancer]\nlb.provider = amphora\n", "[LoadBalancer]\nlb-provider = amphora\n"],
])("a key that only OpenStack has is a sign in any spelling: %j", (text, expected) => {
  expect(fixCloudConf(text, { credentials: "external" }).text).toBe(expected);
});

test("a class's header is repaired, although the class then overrides [LoadBalancer]", () => {
  const text = `${LOGIN}[LoadBalancer]\nfloating-subnet = a\n[LoadBalancerClass "b"]\nfloating-subnet = b\n`;
  expect(fixCloudConf(text.replace("Class", "Clas")).text).toBe(text);
});

test("whatever stands beside a working login, fixing keeps that login", () => {
  const names = [
    "project-id",
    "trustid",
    "pasword",
    "user",
    "userid",
    "tokn",
    "cloud-name",
    "domainid",
    "app-cred-id",
    "trusteeid",
  ];
  const line = fc.oneof(
    fc.constantFrom(...names).map((name) => `${name} = ${ID}`),
    fc.constantFrom("[Global2]", "[Globals]", "[Route]", "Global", "[Auth]\npassword = old"),
  );
  const base = loginWith("tenant-id", "tenant-name = demo");
  fc.assert(
    fc.property(fc.array(line, { maxLength: 5 }), (lines) => {
      const { text } = fixCloudConf(base + lines.join("\n"));
      expect(bodyOf(parseCloudConf(text).value)).toBe(bodyOf(parseCloudConf(base).value));
    }),
  );
});

test("dead keys are removed only on request", () => {
  const text = `${LOGIN}secret-name = a\nmine = 1\n[Networking]\ninternal-network-name = ""\n[LoadBalancer]\nuse-octavia = true\n`;
  expect(fixCloudConf(text).text).toBe(text);
  const fix = fixCloudConf(text, { removeDeadKeys: true });
  expect(fix.text).toBe(`${LOGIN}secret-name = a\nmine = 1\n[Networking]\n[LoadBalancer]\n`);
  expect(codes(fix.fixed)).toEqual(["empty-network-name", "removed-key"]);
  expect(fixCloudConf(text, { removeDeadKeys: true, version: "1.25" }).text).toContain(
    "use-octavia",
  );
});

describe("a config that takes its credentials from clouds.yaml", () => {
  const text = `${LOGIN}use-clouds = true\ncloud = prod\n`;
  const config = parseCloudConf(text, { cloudsYaml: CLOUDS_YAML }).value;

  test("logs in the same after any copy", () => {
    expect(bodyOf(config)).toContain("application_credential");
    expect(bodyOf({ ...config, global: { ...config.global } })).toBe(bodyOf(config));
    expect(bodyOf({ ...config, global: Object.fromEntries(Object.entries(config.global)) })).toBe(
      bodyOf(config),
    );
  });

  test("shows nothing of that file, and does not write it", () => {
    expect(JSON.stringify(config)).not.toContain("s3cret");
    expect(formatCloudConf(config).value).not.toContain("clouds:");
  });
});

test("the sections that Cinder CSI does not read are not written as zeros", () => {
  const text = `${LOGIN}[Networking]\npublic-network-name = edge\n`;
  const config = parseCloudConf(text, { consumer: "cinder-csi" }).value;
  for (const { value } of [
    formatCloudConf(config),
    formatConfig(config, { provider: "openstack" }),
    editCloudConf(text, config),
  ]) {
    expect(value).not.toContain("[LoadBalancer]");
  }
  expect(editCloudConf(text, config).value).toContain("edge");
  expect(formatCloudConf({ loadBalancer: { enabled: false } }).value).toContain("enabled=false");
});
