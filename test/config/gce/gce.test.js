import { expect, test } from "vitest";
import { fixConfig, validateConfig } from "../../../src/config/index.js";
import { renderSamples } from "../render-samples.js";
import { brief } from "../support.js";

const HOST = "projects/host-project";

// prettier-ignore
const VERDICTS = [
  ["project-id = My Project", "4 error not-an-id"],
  ["project-id = <no value>", "4 error placeholder"],
  ['project-id = ""', "4 warning ineffective-setting"],
  ["ProjectID = demo-project", "4 warning unknown-key"],
  ["region = europe-west4", "4 warning unknown-key"],
  ["local-zone = lab", "4 error invalid-zone"],
  ["local-zone = europe-west4-a,europe-west4-b", "4 error invalid-zone"],
  ["local-zone = projects/demo/zones/europe-west4-a", "4 error invalid-zone"],
  ["stack-type = ipv6", "4 error invalid-choice"],
  ["stack-type = IPV4_ONLY", "4 warning invalid-choice"],
  ["node-tags =", "4 warning invalid-choice"],
  ["node-tags = role=node", "4 warning invalid-pattern"],
  ["node-instance-prefix = Demo_", "4 warning invalid-pattern"],
  ["network-name = host-project/shared", "4 error invalid-pattern"],
  [`network-name = ${HOST}/regions/europe-west4/subnetworks/nodes`, "4 error invalid-pattern"],
  [`project-id = demo\nnetwork-name = ${HOST}/global/networks/shared`, "5 warning conflicting-settings"],
  [`local-zone = us-east1-b\nsubnetwork-name = ${HOST}/regions/europe-west4/subnetworks/nodes`, "5 warning conflicting-settings"],
  ["api-endpoint = https://compute.googleapis.com/compute/v1", "4 error invalid-url"],
  ["api-endpoint = https://compute.googleapis.com/", "4 error invalid-url"],
  ["token-body = abc", "4 warning ineffective-setting"],
  ["token-url = https://t.example.com/mint", "4 warning missing-key"],
  ['token-url = https://t.example.com/mint\ntoken-body = {"a":"b"}', "5 error dropped-quotes"],
  ["token-url = https://t.example.com/mint\ntoken-body = abc", "5 warning risky-setting"],
  ["token-url = NIL", "4 error invalid-url"],
  ["alpha-features = ILBSubsets,SkipIGsManagement", "4 warning list-in-one-value"],
  ["alpha-features = ilbsubsets", "4 warning invalid-choice"],
  ["secondary-range-name = pods", "4 warning deprecated-key"],
  ["token-url = nil\nproject-id = example.com:demo\nfirewall-rules-management = Disabled"],
  [`network-project-id = host-project\nnetwork-name = https://www.googleapis.com/compute/v1/${HOST}/global/networks/shared`],
  ["local-zone = europe-west4", "4 error invalid-zone"],
  ["network-project-id = Host Project", "4 error not-an-id"],
  ["node-tags = a,b", "4 error list-in-one-value"],
  ["alpha-features =", "4 warning invalid-choice"],
  ["api-endpoint = compute.googleapis.com/compute/v1/", "4 error invalid-url"],
  ["api-endpoint = https://proxy.example.com/", "4 warning invalid-url"],
  ["node-tags", "4 warning ineffective-setting"],
  ["regional = true\nmultizone = false", "5 warning repeated-key", "5 warning ineffective-setting"],
  ["api-endpoint = https://www.googleapis.com/compute/v1/projects/", "4 error invalid-url"],
  ["api-endpoint = https://proxy.example.com/gce/projects/", "4 error invalid-url"],
  ["api-endpoint = https://compute.googleapis.com:443/", "4 error invalid-url"],
  ["api-endpoint = https://www.googleapis.com/compute/staging_v1/"],
  // What the controller never uses, or gets by without, is no error.
  ["api-endpoint = https://www.googleapis.com/compute/v1/projects", "4 warning invalid-url"],
  ["container-api-endpoint = https://container.googleapis.com/v1", "4 warning invalid-url"],
  ["container-api-endpoint = none", "4 warning invalid-url"],
  ["node-instance-prefix = [a b]", "4 warning invalid-pattern"],
  ["stack-type = ipv4_ipv6", "4 warning invalid-choice"],
  ["network-name = 4815162342"],
  ["stack-type = dual", "4 warning invalid-choice"],
  ["local-zone = europe-west4-A", "4 warning invalid-zone"],
  ['token-url = nil\ntoken-body = {"a":"b"}', "5 warning dropped-quotes"],
  [`network-name = compute/v1/${HOST}/global/networks/shared`],
];

// prettier-ignore
const BY_RELEASE = [
  ["1.28", "stack-type = ipv6", "4 warning invalid-choice"],
  ["1.30", "stack-type = ipv6", "4 error invalid-choice"],
];

const SAMPLES = [
  ...VERDICTS.map(([lines, ...expected]) => ({ lines, expected })),
  ...BY_RELEASE.map(([version, lines, ...expected]) => ({ lines, version, expected })),
].map(({ lines, version, expected }) => ({
  title: `${JSON.stringify(lines)} ${version ?? ""}`.trim(),
  text: `[global]\nmultizone = true\nnode-tags = demo\n${lines}`,
  options: { provider: "gce", version },
  expected,
}));

test.each(SAMPLES)("$title", ({ text, options, expected }) => {
  expect(brief(validateConfig(text, options))).toEqual(expected);
});

test("what a person reads", async () => {
  await expect(renderSamples(SAMPLES)).toMatchFileSnapshot("__snapshots__/diagnostics.txt");
});

test.each([
  ["node-tags[] = a\r\nnode-tags[] = b", "node-tags = a\r\nnode-tags = b"],
  [
    "api-endpoint = https://c.example.com/compute/v1",
    "api-endpoint = https://c.example.com/compute/v1/",
  ],
  [
    "api-endpoint = https://c.example.com/compute/v1/projects/",
    "api-endpoint = https://c.example.com/compute/v1/",
  ],
])("%j is fixed", (before, after) => {
  const { text } = fixConfig(`[Global]\r\n${before}\r\n`, { provider: "gce" });
  expect(text).toBe(`[Global]\r\n${after}\r\n`);
});

test.each([
  "api-endpoint = https://www.googleapis.com/compute/v1/projects",
  "zone = us-east1-b",
  "stack-type = ipv6",
  "alpha-features = ilbsubsets",
])("fix leaves %j alone, as the cluster runs with it", (line) => {
  const text = `[global]\nmultizone = true\nnode-tags = a\n${line}\n`;
  expect(fixConfig(text, { provider: "gce" }).text).toBe(text);
});

test("an unsafe fix corrects the case of stack-type", () => {
  const { text } = fixConfig("[global]\nstack-type = ipv6\n", { provider: "gce", unsafe: true });
  expect(text).toBe("[global]\nstack-type = IPV6\n");
});

test("the controller's own numbering is taken as a release", () => {
  const check = (version) =>
    brief(
      validateConfig("[global]\nmultizone = true\nnode-tags = a\nstack-type = ipv6", {
        provider: "gce",
        version,
      }),
    );
  expect(check("v28.2.1")).toEqual(["4 warning invalid-choice"]);
  expect(check("32.2.5")).toEqual(["4 error invalid-choice"]);
});
