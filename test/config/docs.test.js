import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { validateCloudConf } from "../../src/config/index.js";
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
    return Array.from(part.matchAll(/^\| `([\w-]+)` .*/gm), ([row, code]) => {
      const [, , severity, , bad, good] = row.split("|").map((cell) => cell.trim());
      return { code, severity, bad: argumentsOf(bad, start), good: argumentsOf(good, start) };
    });
  });

test.each(examples)("the examples of $code are bad and good", ({ code, severity, bad, good }) => {
  const found = validateCloudConf(...bad).find((diagnostic) => diagnostic.code === code);
  expect(found?.severity).toMatch(severity === "either" ? /error|warning/ : severity);
  expect(codes(validateCloudConf(...good))).not.toContain(code);
  expect(errorsOf(validateCloudConf(...good))).toEqual([]);
});

test("every code in the source has its examples", () => {
  const sources = readdirSync(path.join(ROOT, "src/config"), { recursive: true })
    .filter((file) => file.endsWith(".ts") && !/^(oci|report|write|yaml)\b/.test(file))
    .map((file) => read(path.join("src/config", file)));
  const inSource = sources.join("").matchAll(/(?:code: |code = |refusal\(\s*)"([\w-]+)"/g);
  expect(new Set(codes(examples))).toEqual(new Set(Array.from(inSource, ([, code]) => code)));
});

test("the key tables are those that the code gives", () => {
  const squeezed = (text) => text.replace(/-{3,}|\s+/g, "");
  const generated = execFileSync(process.execPath, ["scripts/key-table.js"], { cwd: ROOT });
  expect(squeezed(read("docs/cloud-conf.md").split("<!-- keys -->")[1])).toBe(
    squeezed(String(generated)),
  );
});
