/** The codes of the diagnostics that the command gives itself, beside those of the library. */
export const COMMAND_CODES = [
  "config-encrypted",
  "config-is-template",
  "damaged-file",
  "empty-input",
  "file-not-read",
  "invalid-base64",
  "no-config-found",
  "no-config-in-manifest",
  "unknown-provider",
  "unsupported-provider",
  "wrong-file-kind",
] as const;

export type CommandCode = (typeof COMMAND_CODES)[number];
