import { unescape } from "node:querystring";
import { quoted } from "../shared/result.js";

/** Shorter secrets are not looked for, because they would match URLs and names by chance. */
const MIN_LENGTH = 4;
/** Logins go on for as long as a controller runs, so only the latest tokens are remembered. */
const MAX_TOKENS = 8;

/** The secrets that a client has sent, so that a server's echo of one is never passed on. */
export class Secrets {
  readonly #fixed = new Set<string>();
  #tokens: string[] = [];

  add(...secrets: string[]): void {
    for (const secret of secrets) if (secret.length >= MIN_LENGTH) this.#fixed.add(secret);
  }

  addToken(token: string): void {
    if (token.length >= MIN_LENGTH) this.#tokens = [token, ...this.#tokens].slice(0, MAX_TOKENS);
  }

  /** Whether `text` holds a secret or is a part of one. */
  overlap(text: string): boolean {
    return this.#areIn(text) || this.#all().some((secret) => secret.includes(text.toLowerCase()));
  }

  /** A server's text as a message may show it. */
  quote(text: string): string {
    return this.#areIn(text) ? "[redacted]" : quoted(text);
  }

  /** In any letter case, and percent-encoded or not, because a URL changes both. */
  #areIn(text: string): boolean {
    const forms = [text, unescape(text)].map((form) => form.toLowerCase());
    return this.#all().some((secret) => forms.some((form) => form.includes(secret)));
  }

  #all(): string[] {
    return [...this.#fixed, ...this.#tokens].map((secret) => secret.toLowerCase());
  }
}
