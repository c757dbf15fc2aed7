import { describe, expect, test } from "vitest";
import { listAllSections, findKeyCalled } from "../../src/config/engine/table.js";
import { isAfter, isAtLeast } from "../../src/shared/releases.js";
import { dialectsInUse } from "./dialects.js";

describe.each(dialectsInUse())(
  "the rules of $provider, $consumer, $format",
  ({ dialect: { root, rules, startUp } }) => {
    const listRules = (section) =>
      rules.sections.filter((each) => each.section === section).flatMap((each) => each.rules);

    test("have names of their own, and whole sentences", () => {
      for (const list of [...listAllSections(root).map(listRules), startUp?.rules ?? []]) {
        expect(list.map(({ name }) => name)).toEqual([...new Set(list.map(({ name }) => name))]);
        for (const { name, explanation } of list) {
          expect(name).toMatch(/^[a-z][a-z\d]*(?:-[a-z\d]+)*$/);
          expect(explanation).toMatch(/\.$/);
        }
      }
    });

    test("are each about a key that exists", () => {
      const isUsed = (rule) =>
        listAllSections(root).some(
          (section) =>
            listRules(section).includes(rule) &&
            rule.keys.some((each) => findKeyCalled(section, each)),
        );
      const ofValues = listAllSections(root)
        .flatMap(listRules)
        .filter(({ stage }) => stage === "value");
      expect(ofValues.filter((rule) => !isUsed(rule)).map(({ name }) => name)).toEqual([]);
    });
  },
);

const BACKPORTED = ["1.29.9", "1.31.9", "1.33.1"];

test.each([
  [undefined, "1.99", true],
  ["1.33", "1.34", false],
  ["v1.34.0-rc.1", "1.34", true],
  ["1.29.8", BACKPORTED, false],
  ["1.29.10", BACKPORTED, true],
  ["1.29", BACKPORTED, true],
  ["1.30.12", BACKPORTED, false],
  ["1.33.0", BACKPORTED, false],
  ["1.34.0", BACKPORTED, true],
  ["v32.2.5", "1.33", false],
  ["2.0", "2.4", false],
  ["1.31", "2.4", true],
])("%s is at least %s: %s", (version, since, expected) => {
  expect(isAtLeast(version, since)).toBe(expected);
});

test.each([
  ["1.27.9", "1.27", false],
  ["1.27.1", "1.27.0", true],
  ["1.27.0", "1.27.0", false],
  ["1.28", "1.27", true],
])("%s is after %s: %s", (version, last, expected) => {
  expect(isAfter(version, last)).toBe(expected);
});
