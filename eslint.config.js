import { existsSync } from "node:fs";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";
import { layoutRule } from "./scripts/layout-rule.js";
import { noCloudNamesRule } from "./scripts/no-cloud-names-rule.js";

const message = "The core has no I/O, clock, environment or randomness: take it as an argument.";

// The tests compile these files themselves, against packages that `npm ci` at the root may not install.
const withoutTypes = ["test/{sdk,package,types}/**/*.{ts,cts,mts}"];
withoutTypes.push("scripts/core-globals.d.ts"); // tsconfig.json leaves it out.
if (!existsSync(new URL("examples/node-controller/node_modules", import.meta.url)))
  withoutTypes.push("examples/node-controller/*.ts");

export default defineConfig(
  globalIgnores(["**/dist", "site", "coverage", "reports", ".stryker-tmp"]),
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["**/*.{ts,cts,mts}"],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      eqeqeq: ["error", "always", { null: "ignore" }],
    },
  },
  { files: withoutTypes, extends: [tseslint.configs.disableTypeChecked] },
  {
    files: ["src/**/*.ts"],
    plugins: { project: { rules: { layout: layoutRule, "no-cloud-names": noCloudNamesRule } } },
    rules: { "project/layout": "error" },
  },
  { files: ["src/config/{engine,formats}/**/*.ts"], rules: { "project/no-cloud-names": "error" } },
  {
    // tsconfig.core.json removes Node's globals. These are the ways out that the language itself has.
    files: ["src/**/*.ts"],
    ignores: ["src/{client,controller,preview,cli}/**"],
    rules: {
      "no-eval": "error",
      "no-param-reassign": "error",
      "no-restricted-globals": [
        "error",
        ...["globalThis", "process", "console", "fetch", "performance", "Intl"].map((name) => ({
          name,
          message,
        })),
      ],
      "no-restricted-properties": [
        "error",
        { object: "Date", property: "now", message },
        { object: "Math", property: "random", message },
      ],
      "no-restricted-syntax": [
        "error",
        ...[
          "NewExpression[callee.name='Date'][arguments.length!=1]",
          "CallExpression[callee.name='Date']",
          "MemberExpression[property.name=/^(toLocale|localeCompare$)/]",
          "MetaProperty",
        ].map((selector) => ({ selector, message })),
      ],
    },
  },
);
