import type { CodeTable } from "./row.js";

/** The codes that say why a config was not found or not checked. */
export const COMMAND_CODES = {
  "config-encrypted": {
    severity: "warning",
    summary: "A config is encrypted, so it was not checked.",
    explanation:
      "SOPS, Sealed Secrets, git-crypt, Ansible Vault, age, PGP or OpenSSL has encrypted the config. Decrypt it and pipe it to the command, " +
      "or check it before it is encrypted. When no other config was checked this is an error, until you accept the code.",
  },
  "config-is-template": {
    severity: "warning",
    summary: "A config is still a template, so some or all of it was not checked.",
    explanation:
      "Helm, Flux, Terraform, a shell or another tool fills in parts of the config later. If its expressions only stand for values, " +
      "the other lines are checked. If they can add or remove lines, nothing is. Render it and check the result. " +
      "When no other config was checked this is an error, until you accept the code.",
  },
  "empty-input": {
    severity: "error",
    summary: "The input, or a config in it, is empty.",
    explanation:
      "A file that you named is empty or holds only comments, which often means that the command before the pipe has failed. " +
      "An empty config beside other configs is passed over, since it may be filled in later or never be read.",
  },
  "file-not-read": {
    severity: "warning",
    summary: "A file could not be read, so any config in it was not checked.",
    explanation:
      "The file cannot be opened, is too large, or is not UTF-8 text. This is an error if you named the file, " +
      "or if its name or content is that of a config: the controllers read only UTF-8.",
  },
  "invalid-base64": {
    severity: "error",
    summary: "A config should be UTF-8 text in base64, and is not.",
    explanation:
      "The values under a Secret's data must be base64, or Kubernetes refuses the Secret. " +
      "Encode the file with `base64 -w0`, or put it as plain text under stringData.",
  },
  "invalid-comment": {
    severity: "error",
    summary: "A comment that should accept a code does not.",
    explanation:
      "A comment that starts with `cloud-provider-core:` must go on with `ignore` and one or more known codes, with commas between them. " +
      "A reason may follow after ` -- `. The comment accepts those codes on the next line.",
  },
  "no-config-found": {
    severity: "error",
    summary: "None of the files holds a config.",
    explanation:
      "A check that has found nothing proves nothing, so it fails. Pass a config, a manifest that holds one, " +
      "or a directory that holds either, and see that `exclude` does not leave them all out.",
  },
  "no-config-in-manifest": {
    severity: "error",
    summary: "The manifest holds no config.",
    explanation:
      "No string in the one manifest that you named has the name or the content of a cloud's config. " +
      "Name its key with --key. If the config is put together later, pass what `helm template` or `kustomize build` prints.",
  },
  "unknown-provider": {
    severity: "error",
    summary: "Nothing in a config shows which cloud it is for.",
    explanation:
      "The config has no key that only one cloud has, and it is not a valid config for OpenStack. " +
      "Name the cloud with --provider, or with `provider` in the settings file.",
  },
  "unsupported-provider": {
    severity: "warning",
    summary: "A config is for a cloud that is not supported.",
    explanation:
      "The file is the config of a cloud whose keys this library does not know, such as CloudStack, so it was not checked.",
  },
} as const satisfies CodeTable;

export type CommandCode = keyof typeof COMMAND_CODES;
