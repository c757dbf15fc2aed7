import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fixConfig, formatConfig, parseConfig, validateConfig } from "../../src/config/index.js";
import { AWS_CONF } from "../../src/config/providers/aws/keys.js";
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
