import { describe, expect, test } from "vitest";
import {
  readYaml,
  findYamlNode,
  readYamlBoolean,
  readYamlText,
} from "../../../src/shared/yaml/read.js";
import { Lines } from "../../../src/shared/text/lines.js";
import { codesOf } from "../../support/values.js";

const rootOf = (text) => readYaml(text).value[0];

describe("readYaml", () => {
  test.each([
    ["0123", "0123"],
    ["yes", "yes"],
    ["2024-01-01", "2024-01-01"],
    ["~", ""],
    ["null", ""],
    ["'null'", "null"],
    ["!!str null", "null"],
    ['"a\\tb"', "a\tb"],
    ["[a]", undefined],
  ])("a string field reads %s as %j", (written, text) => {
    expect(readYamlText(rootOf(`a: ${written}`), "a")).toBe(text);
  });

  test("quotes and brackets may go on in a line of any indentation, as in Go", () => {
    const root = rootOf("a:\n  b: 'c\nd'\n  e: [\nf]\n  g: h\n");
    expect([readYamlText(root, "a", "b"), readYamlText(root, "a", "g")]).toEqual(["c d", "h"]);
    expect(readYaml("a: 'b\nc: d\n").diagnostics).toMatchObject([{ code: "yaml-syntax", line: 1 }]);
  });

  test("only plain scalars are booleans", () => {
    const { items } = rootOf("[yes, Off, 'true', 1, tRUE]");
    expect(items.map(readYamlBoolean)).toEqual([true, false, undefined, undefined, undefined]);
  });

  test("a map's own keys beat merged ones, and an earlier merge beats a later", () => {
    const root = rootOf("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}");
    expect(["x", "y", "z"].map((key) => readYamlText(root, "c", key))).toEqual(["3", "1", "2"]);
  });

  test("nodes have places", () => {
    const text = "a:\r\n  b: long\r\n";
    const place = new Lines(text).locate(findYamlNode(rootOf(text), "a", "b"));
    expect(place).toEqual({ line: 2, column: 6, endColumn: 10 });
  });

  test.each([
    "*hunter2",
    '"hunter2',
    "@hunter2",
    '"\\hunter2"',
    "hunter2: x",
    "{{ hunter2 }}",
    "&hunter2 [*hunter2]",
    "|hunter2",
  ])("the error for %s quotes nothing", (value) => {
    const result = readYaml(`a: b\npassword: ${value}`);
    expect(result.diagnostics).toMatchObject([{ code: "yaml-syntax", line: 2 }]);
    expect(JSON.stringify(result)).not.toContain("unter2");
  });

  test.each([
    ["```yaml\na: b\n```\n", "Markdown"],
    ["a:\n  b:\u00a0c\n  d: e\n", "no-break"],
    ['// note\n{\n  "a": 1\n}\n', "comment"],
    ["a:\n\tb: c\n", "tab"],
  ])("the error for %j names its cause", (text, cause) => {
    expect(readYaml(text).diagnostics[0].message).toContain(cause);
  });

  const laughs = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
  test.each([
    ["length", `a: ${"x".repeat(2 ** 21)}`],
    ["lines", `a: |\n${" x\n".repeat(30_000)}`],
    ["tokens", "a: b\n".repeat(10_000)],
    ["bad escapes", `a: "${"\\q".repeat(30_000)}"`],
    ["nesting", "[".repeat(100)],
    ["aliases", `a: &a b\nc: [${"*a,".repeat(101)}]`],
    ["expansion", `a0: &a0 x\n${laughs.join("\n")}`],
  ])("refuses past its limit on %s", (_name, text) => {
    expect(codesOf(readYaml(text))).toEqual(["yaml-too-large"]);
  });
});

test("a quoted text in a list on several lines may go on at any indentation, as in Go", () => {
  const { value } = readYaml("a:\n  b: [\n    'x\n  y'\n  ]\n  c: d\n");
  expect(findYamlNode(value[0], "a", "b").items[0].text).toBe("x y");
  expect(findYamlNode(value[0], "a", "c").text).toBe("d");
});
