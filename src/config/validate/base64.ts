const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const SAMPLE_LENGTH = 4096;

/** The first few thousand bytes that `text` encodes, a character for each, if it is base64. */
export function decodeBase64Start(text: string): string | undefined {
  const sample = text.slice(0, SAMPLE_LENGTH);
  if (!/^[A-Za-z\d+/]+={0,2}$/.test(sample)) return undefined;
  let decoded = "";
  let bits = 0;
  let count = 0;
  for (const digit of sample.replaceAll("=", "")) {
    bits = (bits << 6) | ALPHABET.indexOf(digit);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    decoded += String.fromCharCode((bits >> count) & 0xff);
  }
  return decoded;
}
