import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";

const ROOT = fileURLToPath(new URL("../../examples/node-controller", import.meta.url));

const isLoophole = (node) =>
  ts.isAssertionExpression(node) ||
  ts.isNonNullExpression(node) ||
  node.kind === ts.SyntaxKind.AnyKeyword;

function loopholesIn(node) {
  return isLoophole(node) ? [node.getText()] : node.getChildren().flatMap(loopholesIn);
}

test("the example controller compiles against the built package, without a cast", () => {
  const config = JSON.parse(readFileSync(`${ROOT}/tsconfig.json`, "utf8"));
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const program = ts.createProgram(fileNames, options);
  const errors = ts.getPreEmitDiagnostics(program);
  expect(
    errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n")),
  ).toEqual([]);
  expect(fileNames).toHaveLength(3);
  expect(fileNames.flatMap((name) => loopholesIn(program.getSourceFile(name)))).toEqual([]);
});
