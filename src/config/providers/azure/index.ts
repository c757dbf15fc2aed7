import { makeResult } from "../../../shared/result.js";
import type { Dialect, Provider } from "../../engine/dialect.js";
import { THROUGH_JSON, defineYamlFormat } from "../../formats/yaml/index.js";
import { applyDefaults } from "./defaults.js";
import { AZURE_JSON } from "./keys.js";
import { RULES } from "./rules.js";
import { START_UP } from "./start-up.js";
import type { AzureConfig } from "./types.js";

/** One reader takes both syntaxes. They differ only in how a new file is written. */
function makeDialect(syntax: "json" | "yaml"): Dialect<AzureConfig> {
  return {
    root: AZURE_JSON,
    format: defineYamlFormat(THROUGH_JSON, syntax),
    startUp: START_UP,
    finish: (values, { version }) => makeResult(applyDefaults(values, version)),
    rules: RULES,
  };
}

export const AZURE: Provider = {
  name: "azure",
  title: "Azure",
  fileDescription: "an azure.json",
  consumers: ["cloud-controller-manager"],
  formats: ["json", "yaml"],
  chooseDialect: (_files, { format }) => makeDialect(format === "yaml" ? "yaml" : "json"),
};
