import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { REASONS } from "../../src/errors/reasons.js";

test("docs/errors.md lists every reason, with its kind and hint", () => {
  const page = readFileSync(new URL("../../docs/errors.md", import.meta.url), "utf8");
  const documented = page
    .split("## Reasons")[1]
    .split("\n")
    .filter((line) => line.startsWith("| `"))
    .map((line) => line.split("|").map((cell) => cell.trim()))
    .map(([, reason, kind, , hint]) => ({ reason: reason.slice(1, -1), kind, hint }));
  expect(documented).toEqual(Object.values(REASONS));
});

test("no two reasons share a hint", () => {
  const hints = Object.values(REASONS).map(({ hint }) => hint);
  expect(new Set(hints).size).toBe(hints.length);
});
