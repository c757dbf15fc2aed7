import type { CodeTable } from "./row.js";

/** The codes of `parseProviderId`. */
export const PROVIDER_ID_CODES = {
  "provider-id-empty": {
    severity: "error",
    summary: "The provider ID is missing or blank.",
    explanation:
      "The Node is not initialised yet. A cloud controller sets the ID when it removes the Node's uninitialized taint.",
  },
  "provider-id-not-text": {
    severity: "error",
    summary: "The provider ID is not text.",
    explanation: "Something else than a string was passed. Pass the Node's spec.providerID.",
  },
  "provider-id-too-long": {
    severity: "error",
    summary: "The provider ID is too long.",
    explanation:
      "It has more than 1,024 characters, which no cloud's ID has. Pass one Node's spec.providerID.",
  },
  "provider-id-stray-character": {
    severity: "error",
    summary: "The provider ID holds a stray character.",
    explanation:
      "It holds a blank, a quote, an unseen character or one of {}<>$%?#\\, or its last segment is only dots. Look for an unfilled " +
      "template variable where it is set. It is a warning if the named provider's controller accepts the ID.",
  },
  "provider-id-no-scheme": {
    severity: "error",
    summary: "The provider ID does not say whose it is.",
    explanation:
      "It does not begin with PROVIDER://, and no provider was named. Name the provider if its controller reads bare IDs.",
  },
  "provider-id-bad-scheme": {
    severity: "error",
    summary: "The provider ID's scheme is not a name in lower case.",
    explanation: "A scheme is a lower-case letter, then letters, digits, +, - or dots.",
  },
  "provider-id-wrong-provider": {
    severity: "error",
    summary: "The provider ID is another provider's.",
    explanation:
      "Its scheme is not that of the provider that was named, whose controller would refuse it.",
  },
  "provider-id-slashes": {
    severity: "error",
    summary: "The provider ID has the wrong number of slashes.",
    explanation:
      "Some providers write two slashes after the scheme, and others three. The hint has the corrected ID.",
  },
  "provider-id-malformed": {
    severity: "error",
    summary: "The provider ID fits none of its provider's forms.",
    explanation: "A part is missing, is extra, or is of the wrong kind. The hint shows the forms.",
  },
  "provider-id-damaged": {
    severity: "warning",
    summary: "The provider ID looks damaged.",
    explanation:
      "The named provider's controller accepts it, but only because it does not check. It may name no machine. The hint shows the " +
      "forms.",
  },
  "invalid-provider": {
    severity: "error",
    summary: "The provider that was named cannot be a scheme.",
    explanation: 'It holds a space, say. Name the provider as its IDs do, such as "openstack".',
  },
} as const satisfies CodeTable;

export type ProviderIdCode = keyof typeof PROVIDER_ID_CODES;
