import { resultOf } from "../../../shared/result.js";
import type { Dialect, Provider } from "../../engine/dialect.js";
import { THROUGH_JSON, yamlFormat } from "../../formats/yaml/index.js";
import { AZURE_JSON } from "./keys.js";
import { RULES } from "./rules.js";
import { configOf, startUpErrors } from "./start-up.js";
import type { AzureConfig } from "./types.js";

/** One reader takes both syntaxes. They differ only in how a new file is written. */
function dialectIn(syntax: "json" | "yaml"): Dialect<AzureConfig> {
  return {
    root: AZURE_JSON,
    format: yamlFormat(THROUGH_JSON, syntax),
    startUpErrors,
    finish: (values) => resultOf(configOf(values)),
    rules: RULES,
  };
}

export const AZURE: Provider = {
  name: "azure",
  title: "Azure",
  fileDescription: "an azure.json",
  consumers: ["cloud-controller-manager"],
  formats: ["json", "yaml"],
  dialectFor: (_files, { format }) => dialectIn(format === "yaml" ? "yaml" : "json"),
};
