import { ESLint } from "eslint";
import tseslint from "typescript-eslint";
import { expect, test } from "vitest";

const eslint = new ESLint({ overrideConfig: tseslint.configs.disableTypeChecked });

async function brokenRules(file, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: `src/${file}` });
  return messages.map(({ ruleId }) => ruleId);
}

test.each([
  ["config/a/b.ts", "../../shared/ip.js", true],
  ["reconcile/a.ts", "../errors/index.js", true],
  ["client/a.ts", "node:fs", true],
  ["config/a.ts", "node:fs", false],
  ["config/a.ts", "zod", false],
  ["errors/a.ts", "../shared/ip.js", false],
  ["observe/a.ts", "../reconcile/index.js", false],
  ["errors/a.ts", "../shared/schema.js", false],
  ["config/providers/gce/a.ts", "../../engine/b.js", true],
  ["config/providers/index.ts", "./gce/a.js", true],
  ["config/providers/gce/a.ts", "../aws/b.js", false],
  ["config/engine/a.ts", "../providers/any/a.js", false],
  ["config/formats/yaml/a.ts", "../../providers/index.js", false],
  ["shared/a.ts", "../config/index.js", false],
  ["manifests/a.ts", "../cli/input.js", false],
  ["cli/a.ts", "../config/index.js", true],
  ["cli/a.ts", "../config/engine/fix.js", false],
  ["index.ts", "./cluster/public.js", false],
  ["index.ts", "./client/index.js", false],
])("%s importing %s is allowed: %s", async (file, specifier, isAllowed) => {
  for (const code of [`export * from "${specifier}";`, `await import("${specifier}");`]) {
    expect(await brokenRules(file, code)).toEqual(isAllowed ? [] : ["project/layout"]);
  }
});

test.each([
  "Date.now()",
  "new Date()",
  "Math.random()",
  "globalThis",
  "process.env",
  '"a".localeCompare("b")',
])("the core may not use %s, and the client may", async (expression) => {
  const code = `export const value = ${expression};`;
  expect(await brokenRules("reconcile/a.ts", code)).toEqual([
    expect.stringMatching(/^no-restricted/),
  ]);
  expect(await brokenRules("client/a.ts", code)).toEqual([]);
});

test.each([
  'export const isSpecial = (name: string) => name === "tls-insecure";',
  "export const hint = `For OpenStack, write it so.`;",
  "export const isAwsKey = true;",
])("the config engine may not hold %s, and a provider may", async (code) => {
  expect(await brokenRules("config/engine/a.ts", code)).toEqual(["project/no-cloud-names"]);
  expect(await brokenRules("config/providers/gce/a.ts", code)).toEqual([]);
});
