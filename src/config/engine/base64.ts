import { attempt } from "./attempt.js";

const SAMPLE_LENGTH = 4096;

/** The first few thousand bytes that `text` encodes, a character for each, if it is base64. */
export function decodeBase64Start(text: string): string | undefined {
  const sample = text.slice(0, SAMPLE_LENGTH);
  return /^[A-Za-z\d+/]+={0,2}$/.test(sample) ? attempt(() => atob(sample)) : undefined;
}
