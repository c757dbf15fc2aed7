import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fixConfig, formatConfig, parseConfig, validateConfig } from "../../src/config/index.js";
import { AWS_CONF } from "../../src/config/providers/aws/keys.js";
import { AZURE_JSON } from "../../src/config/providers/azure/keys.js";
import { GCE_CONF } from "../../src/config/providers/gce/keys.js";
import { readCases } from "../support/cases.js";
import { errorsOf } from "./support.js";
import { revealed } from "./write/generators.js";

describe.each([
  ["aws", AWS_CONF],
  ["gce", GCE_CONF],
])("%s", (provider, root) => {
  const ofProvider = (name) => readCases(name).filter((each) => each.provider === provider);

  test.each(readCases(`conf-${provider}`))("$id is read as Go reads it", ({ text, expect: go }) => {
    const result = parseConfig(text, { provider });
    expect(result.ok).toBe(go.ok);
    if (go.ok) {
      expect(revealed(result.value)).toEqual(go.values);
      expect(
        revealed(parseConfig(formatConfig(result.value, { provider }).value, { provider }).value),
      ).toEqual(go.values);
    } else {
      expect(result.diagnostics[0].line).toEqual(go.line ?? expect.any(Number));
      expect(errorsOf(validateConfig(text, { provider }))).not.toEqual([]);
    }
  });

  test.each(ofProvider("clouds-mistakes"))(
    "$id is flagged first, at its line",
    ({ text, line, level }) => {
      expect(validateConfig(text, { provider })[0]).toMatchObject({ line, severity: level });
    },
  );

  test.each(ofProvider("clouds-clean"))("$id has no error, and is not changed", ({ text }) => {
    expect(errorsOf(validateConfig(text, { provider }))).toEqual([]);
    expect(fixConfig(text, { provider }).text).toBe(text);
  });

  test("the table has Go's keys", () => {
    const go = JSON.parse(
      readFileSync(new URL(`../cases/conf-${provider}-keys.json`, import.meta.url), "utf8"),
    );
    const ours = root.sections.flatMap((section) =>
      section.keys.map(({ name, field, type }) => [
        section.name,
        name,
        field,
        type.isSecret === true,
      ]),
    );
    expect(ours).toEqual(
      go.keys.map(({ section, name, property, secret }) => [section, name, property, secret]),
    );
  });
});
test.each([
  [
    "aws",
    (url) => ({
      serviceOverrides: { 1: { service: "EC2", region: "a", url, signingRegion: "a" } },
    }),
  ],
  ["gce", (url) => ({ tokenUrl: url, apiEndpoint: url, containerApiEndpoint: url })],
  ["azure", (url) => ({ resourceManagerEndpoint: url })],
])("a password in a URL of %s is hidden when parsed, and written back", (provider, makeInput) => {
  for (const url of ["https://bob:hunter2@host.example.com/", "bob:hunter2@host.example.com/"]) {
    const { value: text } = formatConfig(makeInput(url), { provider });
    const { value: config } = parseConfig(text, { provider });
    expect(JSON.stringify([config, validateConfig(text, { provider })])).not.toContain("hunter2");
    expect(formatConfig(config, { provider }).value.split(url)).toHaveLength(
      text.split(url).length,
    );
  }
});

test.each([
  ["aws", { nodeIpFamilies: ["IPv4"] }, "invalid-choice"],
  ["aws", { nodeIpFamilies: [""] }, "invalid-choice"],
  ["aws", { zone: "us-east-2a", region: "eu-west-1" }, "conflicting-settings"],
  ["gce", { apiEndpoint: "https://www.googleapis.com/compute/v1/projects/" }, "invalid-url"],
  ["gce", { localZone: "europe-west4" }, "invalid-zone"],
  ["azure", { vmType: "VMS" }, "invalid-choice"],
  ["azure", {}, "missing-key"],
])("writing %s's %j, which does harm, gives an error", (provider, input, code) => {
  const { diagnostics } = formatConfig(input, { provider });
  expect(errorsOf(diagnostics).map((each) => each.code)).toContain(code);
});

test.each([
  ["aws", AWS_CONF.sections.flatMap(({ keys }) => keys)],
  ["gce", GCE_CONF.sections[0].keys],
  ["azure", AZURE_JSON.keys],
])(
  "the table of %s has Go's choices, and the defaults that Go applies on use",
  (provider, keys) => {
    const go = JSON.parse(
      readFileSync(new URL(`../cases/conf-${provider}-keys.json`, import.meta.url), "utf8"),
    );
    for (const { name, choices, laterDefault } of go.keys) {
      const key = keys.find((each) => each.name === name);
      if (choices)
        expect(key.choices ?? key.examples, name).toEqual(expect.arrayContaining(choices));
      // One default is the value of another key.
      if (laterDefault && laterDefault !== "project-id")
        expect(key.impliedDefault, name).toBe(laterDefault);
    }
  },
);
