import { retryDelayMs } from "../../errors/index.js";
import { type Fault, toFault } from "../fault.js";
import { awaitUnlessAborted } from "../http/abort.js";
import type { Grant } from "./login.js";

const MAX_PAUSE_MS = 30_000;

/** The logins that have failed in a row. */
interface LoginFailures {
  readonly count: number;
  readonly fault: Fault;
  readonly pausedUntil: number;
}

/** From the second failure in a row, logins pause, so that they do not lock the account. */
function noteLoginFailures(fault: Fault, count: number): LoginFailures {
  const asRetryable = { ...fault.classification, kind: "retryable" } as const;
  const pauseMs = count > 1 ? retryDelayMs(asRetryable, count - 1) : 0;
  return { count, fault, pausedUntil: Date.now() + Math.min(pauseMs ?? 0, MAX_PAUSE_MS) };
}

/** Keeps one token for all callers. A caller's abort ends its own wait, never the shared login. */
export class Session {
  readonly #logIn: () => Promise<Grant>;
  #grant: Grant | undefined;
  #pending: Promise<Grant> | undefined;
  #failures: LoginFailures | undefined;
  #keepUntil = 0;

  constructor(logIn: () => Promise<Grant>) {
    this.#logIn = logIn;
  }

  /** A token that is not about to expire or, while Keystone fails, one that has not expired yet. */
  async current(signal: AbortSignal): Promise<Grant> {
    signal.throwIfAborted();
    if (this.#grant && Date.now() < this.#grant.renewAt) return this.#grant;
    try {
      return await awaitUnlessAborted(this.#renew(), signal);
    } catch (error) {
      if (this.#grant && Date.now() < this.#grant.expiresAt) return this.#grant;
      throw error;
    }
  }

  /** The token to try after a service refused one. It is the same token if a recent renewal did not help. */
  replace(refused: Grant, signal: AbortSignal): Promise<Grant> {
    if (this.#grant === refused && Date.now() >= this.#keepUntil) this.#grant = undefined;
    return this.current(signal);
  }

  /** Notes that a service refused a new token too, so that the next Node's 401 costs no login. */
  renewalDidNotHelp(): void {
    this.#keepUntil = Date.now() + MAX_PAUSE_MS;
  }

  #renew(): Promise<Grant> {
    if (this.#failures && Date.now() < this.#failures.pausedUntil) throw this.#failures.fault;
    this.#pending ??= this.#attempt().finally(() => (this.#pending = undefined));
    return this.#pending;
  }

  async #attempt(): Promise<Grant> {
    try {
      this.#grant = await this.#logIn();
      this.#failures = undefined;
      return this.#grant;
    } catch (error) {
      this.#failures = noteLoginFailures(toFault(error), (this.#failures?.count ?? 0) + 1);
      throw this.#failures.fault;
    }
  }
}
