/** The code of each diagnostic that `parseProviderId` can give. */
export const PROVIDER_ID_CODES = [
  "provider-id-empty",
  "provider-id-not-text",
  "provider-id-too-long",
  "provider-id-stray-character",
  "provider-id-no-scheme",
  "provider-id-bad-scheme",
  "provider-id-wrong-provider",
  "provider-id-slashes",
  "provider-id-malformed",
  "provider-id-damaged",
  "invalid-provider",
] as const;

export type ProviderIdCode = (typeof PROVIDER_ID_CODES)[number];
