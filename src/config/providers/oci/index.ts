import { failure, makeResult, type Diagnostic, type Result } from "../../../shared/result.js";
import type { Dialect, Provider } from "../../engine/dialect.js";
import { readJob } from "../../engine/read.js";
import type { Sniffer } from "../../engine/sniff.js";
import { inspect } from "../../engine/validate.js";
import { YAML_V2, defineYamlFormat } from "../../formats/yaml/index.js";
import { makeConfig, toOciFile, addTwins } from "./config.js";
import { CLOUD_PROVIDER_YAML } from "./keys.js";
import { RULES } from "./rules.js";
import type { OciConfig } from "./types.js";

function makeDialect(syntax: "json" | "yaml"): Dialect<OciConfig> {
  return {
    root: CLOUD_PROVIDER_YAML,
    format: defineYamlFormat(YAML_V2, syntax),
    finish: (values) => makeResult(makeConfig(toOciFile(values))),
    fromConfig: (changes, current) => makeResult(addTwins(changes, current)),
    rules: RULES,
  };
}

export const OCI = {
  name: "oci",
  title: "OCI",
  fileDescription: "OCI's cloud-provider.yaml",
  consumers: ["cloud-controller-manager"],
  formats: ["yaml", "json"],
  ownReleases: /^v?0\./,
  codes: {
    "wrong-file-kind": "oci-wrong-file",
    "damaged-file": "oci-wrong-file",
    "invalid-input": "oci-wrong-file",
    "file-too-large": "yaml-too-large",
    "wrong-type": "oci-wrong-type",
    "unknown-key": "oci-unknown-key",
    "misplaced-key": "oci-unknown-key",
    "unknown-section": "oci-unknown-key",
    "repeated-key": "oci-repeated-key",
    "repeated-section": "oci-repeated-key",
    "ignored-text": "oci-extra-document",
  },
  chooseDialect: (_files, { format }) => makeDialect(format === "json" ? "json" : "yaml"),
  parse,
} satisfies Provider<Dialect<OciConfig>>;

/**
 * OCI's parser also checks, but only by OCI's own rules. The engine's advice on values is left to
 * the validator, since some of it would refuse a file that the controller takes.
 */
function parse(input: unknown, options: unknown, sniff: Sniffer): Result<OciConfig> {
  const provider: Provider<Dialect<OciConfig>> = OCI;
  const { basis, diagnostics } = inspect(provider, sniff, input, options);
  const wrongFile = diagnostics.find(({ code }) => code === "oci-wrong-file");
  if (wrongFile) return failure([dropPosition(wrongFile)]);
  if (!basis) return failure(diagnostics);

  const read = readJob(
    { ...basis.job, dialect: provider.chooseDialect(basis.job.files, basis.job.options) },
    diagnostics.filter(({ code }) => code === "unknown-option"),
  );
  const isOwn = ({ code }: Diagnostic) =>
    code === "too-many-problems" || (code.startsWith("oci-") && code !== "oci-wrong-type");
  const getLine = ({ line = Number.MAX_SAFE_INTEGER }: Diagnostic) => line;
  const all = [...read.diagnostics, ...diagnostics.filter(isOwn)].sort(
    (a, b) => getLine(a) - getLine(b),
  );
  return read.ok ? makeResult(read.value, all) : failure(all);
}

function dropPosition({ code, severity, message, hint = "", source }: Diagnostic): Diagnostic {
  return { code, severity, message, hint, ...(source !== undefined && { source }) };
}
