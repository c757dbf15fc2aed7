import { describe, expect, test } from "vitest";
import { findScalarOffset } from "../../../src/shared/yaml/positions.js";
import { readYaml, findYamlNode, readYamlText } from "../../../src/shared/yaml/read.js";
import { readYamlDocuments } from "../../../src/shared/yaml/stream.js";

describe("yamlDocuments", () => {
  const summary = (text) =>
    Array.from(readYamlDocuments(text), ({ line, result }) => [
      line,
      result.ok ? readYamlText(result.value, "a") : result.diagnostics[0].code,
    ]);

  test.each([
    ["", [[1, undefined]]],
    ["# note\n%YAML 1.1\n---\na: 1\n", [[1, "1"]]],
    [
      "\ufeff---\r\na: 1\r\n--- {a: 2}\r\n",
      [
        [1, "1"],
        [3, "2"],
      ],
    ],
    [
      "a: 1\n...\n# note\n---\na: 2\n...\n",
      [
        [1, "1"],
        [2, "2"],
      ],
    ],
    ["a: |\n  ---\n---x: 1\n", [[1, "---\n"]]],
    [
      "---\n---\na: 1\n",
      [
        [1, undefined],
        [2, "1"],
      ],
    ],
  ])("splits %j", (text, expected) => {
    expect(summary(text)).toEqual(expected);
  });

  test("goes on after a document that is broken or too large", () => {
    const text = `a: 1\n---\nb: 1\na: @\n---\n${"[".repeat(200)}\n---\na: 4\n`;
    expect(summary(text).map(([, value]) => value)).toEqual([
      "1",
      "yaml-syntax",
      "yaml-too-large",
      "4",
    ]);
    expect([...readYamlDocuments(text)][1].result.diagnostics[0].line).toBe(4);
  });

  test("reads more documents than the limits allow in one, with offsets into the stream", () => {
    const text = "a: first\n---\n".repeat(4000) + "a: last\n";
    const { start, end } = findYamlNode([...readYamlDocuments(text)][4000].result.value, "a");
    expect(text.slice(start, end)).toBe("last");
  });
});

test.each([
  "|\n    one\n\n      two\n    X=1\n",
  "|2 # X\r\n    one\r\n  X\r\n",
  ">-\n  one\n  two\n\n  X\n",
  "one\n  two X",
  "'it''s\n\n  X'",
  '"a\\n\\u00e9\\U0001F600\\\\ \\\n  \\ X"',
])("scalarOffset finds the last X of %j", (written) => {
  const text = `key: ${written}`;
  const scalar = findYamlNode(readYaml(text).value[0], "key");
  expect(findScalarOffset(text, scalar, scalar.text.indexOf("X"))).toBe(text.lastIndexOf("X"));
});

describe("a list that is too large to read whole", () => {
  const padding = "x".repeat(2 ** 20);
  const items = ["one", "two", "three"].map((a) => ({ a, padding, b: ["]", { items: [] }] }));
  const indented = (indent) =>
    items.map(({ a }) => `${indent}- a: ${a}\n${indent}  padding: ${padding}\n`).join("# note\n");

  test.each([
    ["kubectl's YAML", `apiVersion: v1\nitems:\n${indented("")}kind: List\n`],
    ["indented items", `---\nitems:\r\n${indented("  ")}`],
    ["a bare list", `---\n${indented("")}`],
    ["kubectl's JSON", JSON.stringify({ metadata: {}, items, kind: "List" }, null, 4)],
    ["a JSON list", JSON.stringify(items)],
    ["jq's objects in a row", items.map(({ a }) => JSON.stringify({ a })).join("\n")],
  ])("gives each item of %s", (_name, text) => {
    const nodes = Array.from(readYamlDocuments(text), ({ result }) =>
      findYamlNode(result.value, "a"),
    );
    const written = nodes.map(({ start, end }) => text.slice(start, end).replaceAll('"', ""));
    expect(written).toEqual(["one", "two", "three"]);
  });
});
