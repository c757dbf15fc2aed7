// Why a config was not found, or cannot be checked.
import type { FileKind } from "../config/index.js";
import type { CommandCode } from "../shared/codes/command.js";
import { type Diagnostic, type DiagnosticCode, quoteText } from "../shared/result.js";

const MAX_KEYS_SHOWN = 10;

function error(code: CommandCode | DiagnosticCode, message: string, hint: string): Diagnostic {
  return { code, severity: "error", message, hint };
}

function warning(code: CommandCode, message: string, hint: string): Diagnostic {
  return { code, severity: "warning", message, hint };
}

export const EMPTY_INPUT = /* @__PURE__ */ error(
  "empty-input",
  "The input is empty, or holds only comments.",
  "If another command made it, such as helm or kubectl, see why that one failed.",
);

export const EMPTY_CONFIG = /* @__PURE__ */ error(
  "empty-input",
  "The config is empty, or holds only comments.",
  "If a template made it, see why that gave nothing.",
);

export const NOT_BASE64 = /* @__PURE__ */ error(
  "invalid-base64",
  "The config is not base64.",
  "Encode the file with `base64 -w0`, or put it as it is under stringData.",
);

export const NOT_UTF8 = /* @__PURE__ */ error(
  "invalid-base64",
  "The config is base64, but not of UTF-8 text.",
  "Save the file as UTF-8, and encode it again.",
);

export const TEMPLATE_NOT_CHECKED = /* @__PURE__ */ warning(
  "config-is-template",
  "The config is still a template, so it was not checked.",
  "Render it first, as with `helm template`, and check the result.",
);

export const TEMPLATE_PARTLY_CHECKED = /* @__PURE__ */ warning(
  "config-is-template",
  "The config is still a template, so the lines that it fills in were not checked.",
  "Check the rendered config as well.",
);

export function describeEncrypted(tool: string, cure: string): Diagnostic {
  const message = `The config is encrypted with ${tool}, so it was not checked.`;
  return warning("config-encrypted", message, cure);
}

/** `kind` is what a file is, when that is no config that we read. */
export function describeOtherKind({
  description,
  hint,
  isCloudConfig,
  isDamage,
}: FileKind): Diagnostic {
  if (isCloudConfig) {
    return warning("unsupported-provider", `This is ${description}, which is not supported.`, "");
  }
  if (isDamage) return error("damaged-file", `The file is ${description}.`, hint);
  return error("wrong-file-kind", `This is ${description}, not a cloud controller's config.`, hint);
}

export function describeUnread(why: string): Diagnostic {
  return warning("file-not-read", why, "Any config in it was not checked.");
}

/** `keys` are those of the Secrets and ConfigMaps that were seen. `encryption` is the file's own. */
export function describeBareManifest(
  keys: ReadonlySet<string>,
  encryption?: Diagnostic,
): Diagnostic {
  if (encryption) {
    const message = "The manifest is encrypted, and no name in it is that of a config.";
    return error("no-config-in-manifest", message, encryption.hint ?? "");
  }
  const listed = [...keys].slice(0, MAX_KEYS_SHOWN).map(quoteText).join(", ");
  const hint = listed
    ? `Name its key with --key. The keys are ${listed}.`
    : "If the config is put together later, pass what `helm template` or `kustomize build` prints.";
  return error("no-config-in-manifest", "No string in the manifest holds a cloud's config.", hint);
}

export const NO_CONFIG_FOUND = /* @__PURE__ */ error(
  "no-config-found",
  "No config was checked.",
  "Pass a config, a manifest that holds one, or a directory that holds either.",
);
