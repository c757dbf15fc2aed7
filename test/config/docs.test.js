import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { CONFIG_CODES } from "../../src/shared/codes/config.js";
import { validateConfig } from "../../src/config/index.js";
import { CLOUDS_YAML, codes, errorsOf, LOGIN, UUID, VIA_YAML } from "./support.js";

const ROOT = path.join(import.meta.dirname, "../..");
const read = (file) => readFileSync(path.join(ROOT, file), "utf8");

const textOf = (cell) =>
  Array.from(cell.matchAll(/`(.*?)`/g), ([, line]) => line)
    .join("\n")
    .replaceAll("⟨ID⟩", UUID.replaceAll("-", ""))
    .replaceAll("⟨UUID⟩", UUID)
    .replace(/⟨U\+(\w+)⟩/g, (_, hex) => String.fromCodePoint(parseInt(hex, 16)));

/** An example ends the file shown above its table. With no such file, it is a list of arguments. */
function argumentsOf(cell, start) {
  if (start) return [start + textOf(cell)];
  const names = { conf: LOGIN, viaYaml: VIA_YAML, yaml: CLOUDS_YAML, Buffer, btoa };
  return runInNewContext(`[${textOf(cell)}]`, names);
}

const examples = read("docs/diagnostics.md")
  .split(/^## /m)
  .flatMap((part) => {
    const start = /```ini\n([^]*?)```/.exec(part)?.[1];
    const provider = /for the provider `(\w+)`/.exec(part)?.[1] ?? "openstack";
    const rows = part.includes("| Bad") ? part.matchAll(/^\| `([\w-]+)` .*/gm) : [];
    return Array.from(rows, ([row, code]) => {
      const [, , severity, , bad, good] = row.split("|").map((cell) => cell.trim());
      return {
        code,
        severity,
        provider,
        bad: argumentsOf(bad, start),
        good: argumentsOf(good, start),
      };
    });
  });

test.each(examples)(
  "the examples of $code are bad and good",
  ({ code, severity, provider, bad, good }) => {
    const validate = (input, options) => validateConfig(input, { provider, ...options });
    const found = validate(...bad).find((diagnostic) => diagnostic.code === code);
    expect(found?.severity).toMatch(severity === "either" ? /error|warning/ : severity);
    expect(codes(validate(...good))).not.toContain(code);
    expect(errorsOf(validate(...good))).toEqual([]);
  },
);

test("every code has a row in the docs", () => {
  const pages = readdirSync(path.join(ROOT, "docs")).filter((page) =>
    /^(config|diagnostics)/.test(page),
  );
  const text = pages.map((page) => read(`docs/${page}`)).join("");
  const listed = Array.from(text.matchAll(/^\| `([\w-]+)` /gm), ([, code]) => code);
  const all = Object.values(CONFIG_CODES).flat();
  expect(all.filter((code) => !listed.includes(code))).toEqual([]);
  expect(all).toEqual(expect.arrayContaining(codes(examples)));
});

test("the key tables are those that the code gives", () => {
  const { stderr, status } = spawnSync(process.execPath, ["scripts/key-table.js", "--check"], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect([stderr, status]).toEqual(["", 0]);
});
