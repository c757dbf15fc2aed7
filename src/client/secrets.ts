import { unescape } from "node:querystring";
import { quoteText } from "../shared/result.js";

/** A shorter secret counts only as a whole word, because it would be inside most URLs and names by chance. */
const MIN_LENGTH = 4;
/** Logins go on for as long as a controller runs, so only the latest tokens are remembered. */
const MAX_TOKENS = 8;

/** Such as https://bob:secret@host. */
function isUrlWithCredentials(text: string): boolean {
  return text.includes("://") && text.lastIndexOf("@") > text.indexOf("://");
}

function holdsSecret(text: string, secret: string): boolean {
  if (secret.length >= MIN_LENGTH) return text.includes(secret);
  const escaped = secret.replace(/[^a-z\d]/g, "\\$&");
  return new RegExp(`(?<![a-z\\d])${escaped}(?![a-z\\d])`).test(text);
}

/** The secrets that a client has sent, so that a server's echo of one is never passed on. */
export class Secrets {
  readonly #fixed = new Set<string>();
  #tokens: string[] = [];

  add(...secrets: string[]): void {
    for (const secret of secrets) if (secret) this.#fixed.add(secret);
  }

  addToken(token: string): void {
    this.#tokens = [token, ...this.#tokens].slice(0, MAX_TOKENS);
  }

  /** Whether `text` holds a secret or is a part of one. */
  overlap(text: string): boolean {
    return (
      this.#hasSecretInside(text) ||
      this.#all().some((secret) => secret.includes(text.toLowerCase()))
    );
  }

  /** A server's text as a message may show it. */
  quote(text: string): string {
    return this.#hasSecretInside(text) || isUrlWithCredentials(text)
      ? "[redacted]"
      : quoteText(text);
  }

  /** In any letter case, and percent-encoded or not, because a URL changes both. */
  #hasSecretInside(text: string): boolean {
    const forms = [text, unescape(text)].map((form) => form.toLowerCase());
    return this.#all().some((secret) => forms.some((form) => holdsSecret(form, secret)));
  }

  #all(): string[] {
    return [...this.#fixed, ...this.#tokens].map((secret) => secret.toLowerCase());
  }
}
