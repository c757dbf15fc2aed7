import { expect, test } from "vitest";
import { editScalar } from "../../../src/config/index.js";
import { applyEdits } from "../../../src/shared/text/edits.js";
import { readYaml, findYamlNode } from "../../../src/shared/yaml/read.js";

function change(block, from, to) {
  const text = `data:\n  conf: ${block}  next: 1\n`;
  const node = findYamlNode(readYaml(text).value[0], "data", "conf");
  const wanted = node.text.replace(from, to);
  const edited = applyEdits(text, [editScalar(text, node, wanted)]);
  expect(findYamlNode(readYaml(edited).value[0], "data", "conf").text).toBe(wanted);
  return edited.slice("data:\n  conf: ".length, -"  next: 1\n".length);
}

test.each([
  "|\n    [Global]\n    a_b = 1\n",
  "|2\n      [Global]\n    a_b = 1\n",
  "|4-   # ours  \n      [Global]\n      \n      a_b = 1\n",
  "|+\n    [Global]\n    a_b = 1\n\n  \n",
  "|-\n\n    [Global]  \n    a_b = 1\n",
  "|\r\n    [Global]\r\n    a_b = 1\r\n",
  ">\n    [Global]\n\n    a_b =\n    1\n",
  ">2-\n    [Global]\n     a_b = 1\n",
])("only the changed characters of %j are rewritten", (block) => {
  expect(change(block, "a_b", "a-b")).toBe(block.replace("a_b", "a-b"));
});

test.each([
  [
    "|2 # ours\n     [A]\n    a = 1,2\n",
    ",",
    "\na = ",
    "|2 # ours\n     [A]\n    a = 1\n    a = 2\n",
  ],
  [">\n    [A]\n\n    a = 1,2\n", ",", "\na = ", ">\n    [A]\n\n    a = 1\n\n    a = 2\n"],
  ["|-\n    [A]\n    a = 1\n", "a = 1", "\n[B]\na = 1\n", "|\n    [A]\n\n    [B]\n    a = 1\n"],
  ["|\n    a\n    b\n    c\n", "b\n", "", "|\n    a\n    c\n"],
])("lines come and go in %j", (block, from, to, expected) => {
  expect(change(block, from, to)).toBe(expected);
});

test("a value that no block can hold is put in quotes", () => {
  expect(change("|\n    a\n", "a", "a\x07")).toBe('"a\\u0007\\n"\n');
});
