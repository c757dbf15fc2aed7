/** Every code that a diagnostic about a config can have. Each has a row in the docs. */

/** The codes of mistakes that any cloud's config can hold. */
const SHARED = [
  // The input as a whole
  "invalid-input",
  "invalid-option",
  "unknown-option",
  "file-too-large",
  "too-many-problems",
  "byte-order-mark",
  "wrong-file-kind",
  "damaged-file",
  // Sections and keys
  "unknown-section",
  "unexpected-subsection",
  "repeated-section",
  "unknown-key",
  "misplaced-key",
  "removed-key",
  "deprecated-key",
  "reserved-key",
  "repeated-key",
  "key-too-new",
  "missing-key",
  // Text that came along with a value
  "placeholder",
  "padded-value",
  "invisible-character",
  "stray-text",
  "encoded-value",
  "list-in-one-value",
  // Values
  "invalid-boolean",
  "invalid-integer",
  "invalid-duration",
  "invalid-word",
  "invalid-choice",
  "invalid-path",
  "invalid-url",
  "invalid-certificate",
  "invalid-cidr",
  "invalid-pattern",
  "invalid-region",
  "invalid-zone",
  "out-of-range",
  "not-an-id",
  "id-for-name",
  // Keys together
  "ineffective-setting",
  "conflicting-settings",
  "risky-setting",
  "missing-credentials",
  "conflicting-credentials",
  "shadowed-credentials",
  // Writing
  "unknown-setting",
  "invalid-setting",
  "unwritable-value",
  "leftover-comment",
] as const;

const GCFG = [
  "illegal-character",
  "invalid-line",
  "invalid-key",
  "invalid-section-header",
  "missing-section-header",
  "missing-equals",
  "missing-value",
  "unclosed-quote",
  "invalid-escape",
  "unquoted-backslash",
  "value-cut-by-comment",
  "wrong-quotes",
  "dropped-quotes",
  "escape-in-value",
  "joined-lines",
  "wrapped-value",
  "pasted-certificate",
] as const;

const YAML = [
  "yaml-syntax",
  "yaml-too-large",
  "wrong-type",
  "needs-quotes",
  "not-json",
  "ignored-text",
] as const;

const OPENSTACK = [
  "empty-network-name",
  "unsupported-by-provider",
  "use-clouds-off",
  "missing-password",
  "missing-user",
  "conflicting-user",
  "missing-user-domain",
  "conflicting-domain",
  "missing-project-domain",
  "missing-project",
  "incomplete-application-credential",
  "unscoped-token",
  "expiring-token",
  "missing-auth-url",
  "invalid-auth-url",
  "identity-v2",
  "suspicious-auth-url",
  "missing-region",
  "named-global-only",
  "clouds-yaml-not-supplied",
  "clouds-yaml-missing",
  "cloud-not-found",
  "invalid-clouds-yaml",
  "clouds-profile-not-read",
] as const;

const VSPHERE = ["invalid-host", "invalid-user", "section-left-out"] as const;

const OCI = [
  "oci-wrong-file",
  "oci-wrong-type",
  "oci-missing-key",
  "oci-conflicting-logins",
  "oci-invalid-mode",
  "oci-invalid-private-key",
  "oci-unknown-key",
  "oci-repeated-key",
  "oci-deprecated-key",
  "oci-extra-document",
  "oci-left-to-metadata",
  "oci-passphrase-ignored",
  "oci-suspicious-value",
] as const;

/** The codes, by the format or the cloud that gives them. */
export const CONFIG_CODES = { SHARED, GCFG, YAML, OPENSTACK, VSPHERE, OCI } as const;

/** The code of a diagnostic about a config. */
export type ConfigCode = (typeof CONFIG_CODES)[keyof typeof CONFIG_CODES][number];
