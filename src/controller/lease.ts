/** Leader election on a Lease, by the rules of client-go, so that one replica writes at a time. */
import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { KubeApi } from "./api.js";
import { Failure } from "./failure.js";
import type { Reporter } from "./reporter.js";
import type { Settings } from "./settings.js";
import { pause, runAbortable } from "./waits.js";

interface Lease {
  readonly metadata?: object;
  readonly spec?: {
    readonly holderIdentity?: string | null;
    readonly leaseDurationSeconds?: number | null;
    readonly renewTime?: string | null;
    readonly leaseTransitions?: number | null;
  };
}

/** One replica's time as the leader. */
export interface Term {
  /** Aborts when the term ends. */
  readonly signal: AbortSignal;
  /** Rejects unless this replica still holds the Lease. Await it before each write. */
  confirm(): Promise<void>;
}

export class Election {
  private readonly identity = `${hostname()}_${randomUUID()}`;
  private readonly place;
  private readonly retryMs: number;
  /** The leader gives up after this long without a renewal, well before another replica may take over. */
  private readonly renewDeadlineMs: number;
  /** The Lease's last renewal, and when we first saw it. Only our own clock is used, so the replicas' may differ. */
  private observed = { renewal: "", at: 0 };
  private mayHoldLease = false;

  constructor(
    private readonly api: KubeApi,
    private readonly settings: Settings,
    private readonly reporter: Reporter,
  ) {
    const { name, namespace, leaseDurationMs } = settings;
    this.place = { resource: "leases", namespace, name, deadlineMs: leaseDurationMs / 3 } as const;
    this.retryMs = (leaseDurationMs * 2) / 15;
    this.renewDeadlineMs = (leaseDurationMs * 2) / 3;
  }

  /** Calls `lead` each time that this replica wins the Lease, until `stop` aborts. Then it hands the Lease back. */
  async run(stop: AbortSignal, lead: (term: Term) => Promise<void>): Promise<void> {
    const lease = `the Lease ${this.place.namespace}/${this.place.name}`;
    let hasSaidFollowing = false;
    const follow = (message: string) => {
      if (!hasSaidFollowing && !stop.aborted) this.reporter.emit({ type: "following", message });
      hasSaidFollowing = true;
    };
    while (!stop.aborted) {
      const triedAt = performance.now();
      const outcome = await this.claim(stop);
      if (outcome === "ours") {
        this.reporter.emit({
          type: "leading",
          message: `This replica holds ${lease}, as ${this.identity}.`,
        });
        await runAbortable(stop, (term) =>
          Promise.all([this.keepRenewing(term, triedAt), lead(this.describeTerm(term))]),
        );
        hasSaidFollowing = false;
        follow(`This replica has lost ${lease}, and writes nothing until it wins it again.`);
      } else if (outcome === "taken") follow(`Another replica holds ${lease}.`);
      await pause(this.retryMs, stop);
    }
    // If this fails, the others only have to wait for the Lease to expire.
    if (this.mayHoldLease) await this.release().catch(() => undefined);
  }

  private async keepRenewing(term: AbortController, wonAt: number): Promise<void> {
    const { signal } = term;
    const expireFrom = (time: number) =>
      setTimeout(term.abort.bind(term), time + this.renewDeadlineMs - performance.now());
    let expiry = expireFrom(wonAt);
    while (!signal.aborted) {
      await pause(this.retryMs, signal);
      const triedAt = performance.now();
      const outcome = await this.claim(signal);
      if (outcome === "taken") term.abort();
      if (outcome !== "ours") continue;
      clearTimeout(expiry);
      expiry = expireFrom(triedAt);
    }
    clearTimeout(expiry);
  }

  /** A renewal notices a loss only after seconds, so each write asks first. Writes that start together share one question. */
  private describeTerm(term: AbortController): Term {
    const { signal } = term;
    let asking: Promise<void> | undefined;
    const ask = async () => {
      const lease = await this.api
        .find<Lease>(this.place, signal)
        .finally(() => (asking = undefined));
      if (lease?.spec?.holderIdentity !== this.identity) term.abort();
      signal.throwIfAborted();
    };
    return { signal, confirm: () => (asking ??= ask()) };
  }

  /** Takes or renews the Lease. The write carries the version that was read, so of two replicas one fails. */
  private async claim(signal: AbortSignal): Promise<"ours" | "taken" | "failed"> {
    try {
      const lease = await this.api.find<Lease>(this.place, signal);
      const isOurs = lease?.spec?.holderIdentity === this.identity;
      this.mayHoldLease = isOurs || !this.isHeld(lease);
      if (!this.mayHoldLease) return "taken";
      // The API wants six decimals.
      const now = new Date().toISOString().replace("Z", "000Z");
      await this.write(lease, signal, {
        holderIdentity: this.identity,
        leaseDurationSeconds: Math.ceil(this.settings.leaseDurationMs / 1000),
        renewTime: now,
        ...(!isOurs && {
          acquireTime: now,
          leaseTransitions: (lease?.spec?.leaseTransitions ?? -1) + 1,
        }),
      });
      return "ours";
    } catch (error) {
      const isLostRace = error instanceof Failure && error.status === 409;
      if (!isLostRace) this.reporter.fail(error, signal);
      return "failed";
    }
  }

  private isHeld(lease: Lease | undefined): boolean {
    const { holderIdentity, renewTime, leaseDurationSeconds } = lease?.spec ?? {};
    if (!holderIdentity) return false;
    const renewal = JSON.stringify([holderIdentity, renewTime]);
    if (renewal !== this.observed.renewal) this.observed = { renewal, at: performance.now() };
    const durationMs = leaseDurationSeconds
      ? leaseDurationSeconds * 1000
      : this.settings.leaseDurationMs;
    return performance.now() - this.observed.at < durationMs;
  }

  private async release(): Promise<void> {
    const { signal } = new AbortController();
    const lease = await this.api.find<Lease>(this.place, signal);
    if (lease?.spec?.holderIdentity === this.identity)
      await this.write(lease, signal, { holderIdentity: "" });
  }

  private async write(
    lease: Lease | undefined,
    signal: AbortSignal,
    changes: object,
  ): Promise<void> {
    const { name, namespace } = this.place;
    const object = lease ?? {
      apiVersion: "coordination.k8s.io/v1",
      kind: "Lease",
      metadata: { name, namespace },
    };
    const body = { ...object, spec: { ...lease?.spec, ...changes } };
    await this.api.send({ ...this.place, verb: lease ? "update" : "create", body }, signal);
  }
}
