import type { KubeNode } from "../reconcile/index.js";
import { KEEP_LABEL } from "../reconcile/lifecycle/facts.js";
import { isReady, isSilent, PROVIDED_NODE_IP } from "../reconcile/node.js";
import type { KubeApi } from "./api.js";
import { Failure } from "./failure.js";
import type { Reporter } from "./reporter.js";
import { pause, runAbortable } from "./waits.js";

const PAGE_SIZE = 500;
const WATCH_SECONDS = 300;

interface NodeList {
  readonly metadata?: { readonly resourceVersion?: string; readonly continue?: string };
  readonly items?: readonly KubeNode[] | null;
}

/** What of a Node is worth a round as soon as it changes. Heartbeats are not. */
function summarize(node: KubeNode): string {
  const { uid, labels, annotations } = node.metadata ?? {};
  const taints = node.spec?.taints?.map(({ key }) => key) ?? [];
  return JSON.stringify([
    uid,
    isReady(node),
    isSilent(node),
    taints,
    labels?.[KEEP_LABEL],
    annotations?.[PROVIDED_NODE_IP],
  ]);
}

/** Lists the Nodes for each round, and watches them in between. The watch only brings rounds forward, so it may miss events. */
export class NodeSource {
  private summaries = new Map<string | undefined, string>();
  private resourceVersion = "";
  private hasChanged = false;
  private wake: (() => void) | undefined;
  private watching: Promise<void> | undefined;

  constructor(
    private readonly api: KubeApi,
    private readonly reporter: Reporter,
    private readonly signal: AbortSignal,
  ) {}

  async list(): Promise<KubeNode[]> {
    this.hasChanged = false;
    const nodes: KubeNode[] = [];
    let page: NodeList | undefined;
    do {
      const next = page?.metadata?.continue;
      const query = { limit: String(PAGE_SIZE), ...(next && { continue: next }) };
      page = await this.api.send<NodeList>({ verb: "list", resource: "nodes", query }, this.signal);
      if (page.items === undefined)
        throw new Failure("kubernetes", "Could not list nodes: the answer is no list.");
      for (const node of page.items ?? []) nodes.push(node);
    } while (page.metadata?.continue);
    this.summaries = new Map(nodes.map((node) => [node.metadata?.name, summarize(node)]));
    this.resourceVersion = page.metadata?.resourceVersion ?? "";
    this.watching ??= this.keepWatching();
    return nodes;
  }

  /** Waits for `ms`, or until a Node has changed since the last list began. */
  async awaitChange(ms: number): Promise<void> {
    if (this.hasChanged) return;
    await runAbortable(this.signal, (wait) => {
      this.wake = wait.abort.bind(wait);
      return pause(ms, wait.signal);
    });
  }

  /** Resolves once the watch has ended, which it does when the signal aborts. */
  async awaitEnd(): Promise<void> {
    await this.watching;
  }

  private async keepWatching(): Promise<void> {
    let failures = 0;
    while (!this.signal.aborted) {
      const query = {
        watch: "true",
        resourceVersion: this.resourceVersion,
        timeoutSeconds: String(WATCH_SECONDS),
      };
      try {
        await this.api.watch(
          { resource: "nodes", query, deadlineMs: (WATCH_SECONDS + 30) * 1000 },
          this.signal,
          this.note.bind(this),
        );
        failures = 0;
      } catch (error) {
        this.reporter.fail(error, this.signal);
        failures += 1;
      }
      await pause(Math.min(500 * 2 ** Math.max(1, failures), 30_000), this.signal);
    }
  }

  private note(event: unknown): void {
    const { type, object } = event as { type: string; object: KubeNode };
    if (type !== "ADDED" && type !== "MODIFIED") return;
    if (this.summaries.get(object.metadata?.name) === summarize(object)) return;
    this.hasChanged = true;
    this.wake?.();
  }
}
