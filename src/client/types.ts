import type { LookupFunction } from "node:net";
import type { Dispatcher } from "undici";
import type { AddressPolicy } from "../addresses/index.js";
import type { Instance, Observation } from "../observe/index.js";
import type { KubeNode } from "../reconcile/index.js";

/**
 * How to reach a cloud. Each option takes the place of what the config or the environment says.
 *
 * @group Connecting
 */
export interface ConnectionOptions {
  /** Use `[Global "name"]` in place of `[Global]`. */
  readonly name?: string | undefined;
  /**
   * The certificates to trust, as PEM text. As in Go, they replace the system's, and an intermediate CA is
   * enough. Default: `ca-file`, then `cafilecontents`, then Node's own. `tls-insecure=true` turns the check off.
   */
  readonly ca?: string | undefined;
  /** The client's certificate, as PEM text. Default: `cert-file`. */
  readonly cert?: string | undefined;
  /** The client's key, as PEM text. Default: `key-file`. */
  readonly key?: string | undefined;
  /**
   * The URL of an HTTP or HTTPS proxy, which is used for loopback too, or `false` for none.
   * Default, by Go's rules: `HTTPS_PROXY` for HTTPS and `HTTP_PROXY` for HTTP. Upper case wins, and
   * loopback is not proxied.
   */
  readonly proxy?: string | false | undefined;
  /**
   * What to reach without a proxy: `*`, domains (`.example.org` for subdomains only), addresses and CIDRs. A domain or
   * an address may have a port. A CIDR does not match a name that resolves into it. Default: `NO_PROXY`.
   */
  readonly noProxy?: string | undefined;
  /** Where the proxy variables are read from. Default: `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /**
   * The deadline of each request, from resolving the name to the last byte. Default:
   * `request-timeout`, or else 60 seconds for a client and 10 for a probe.
   */
  readonly timeoutMs?: number | undefined;
  /** Resolves host names, as `dns.lookup` does. */
  readonly lookup?: LookupFunction | undefined;
  /**
   * An undici dispatcher to send every request through. TLS, proxies and names are then its
   * business, and it is not closed for you. It must not follow redirects: the token would too.
   */
  readonly dispatcher?: Dispatcher | undefined;
}

/**
 * How a request is repeated after a retryable failure.
 *
 * @group Connecting
 */
export interface RetryPolicy {
  /** How often a request is made in all. Default: 3. */
  readonly maxAttempts?: number | undefined;
  /** The first pause, which doubles with each attempt. Default: 250 milliseconds. */
  readonly baseMs?: number | undefined;
  /** The longest pause. If the service asks for more, the client gives up. Default: 30 seconds. */
  readonly maxMs?: number | undefined;
}

/**
 * How a client reaches its cloud, and what it makes of the replies.
 *
 * @group Observing Nodes
 */
export interface OpenStackClientOptions extends ConnectionOptions {
  /** Which addresses a Node gets. What it leaves out comes from the config's `[Networking]`. */
  readonly addressPolicy?: AddressPolicy | undefined;
  /**
   * Put the region in provider IDs, as the Go controller does with `OS_CCM_REGIONAL=true`.
   * Default: only for a Node whose own provider ID has it.
   */
  readonly regionalProviderId?: boolean | undefined;
  /** How failed requests are repeated. */
  readonly retry?: RetryPolicy | undefined;
}

/**
 * The options of one call.
 *
 * @group Observing Nodes
 */
export interface ObserveOptions {
  /** Ends the call at once, with `unknown` for every Node. Other calls go on. */
  readonly signal?: AbortSignal | undefined;
}

/**
 * Reads Nodes' machines from one OpenStack project. No method rejects because the cloud failed.
 *
 * @group Observing Nodes
 */
export interface OpenStackClient {
  /**
   * Finds each Node's server by its provider ID or, if it has none, by its name, in few requests.
   * Gives one entry for each Node, in order. It fits `runNodeController`'s `observe`, and its result
   * fits `planNodeLifecycle`.
   */
  readonly observeNodes: <Node extends KubeNode>(
    nodes: readonly Node[],
    options?: ObserveOptions | AbortSignal,
  ) => Promise<
    {
      /** The Node that was passed. */
      readonly node: Node;
      /** What the cloud says of its server. */
      readonly observation: Observation<Instance>;
    }[]
  >;
  /** The same, with the observations alone. */
  readonly observeInstances: (
    nodes: readonly KubeNode[],
    options?: ObserveOptions,
  ) => Promise<Observation<Instance>[]>;
  /** The observation of one Node. */
  readonly observeInstance: (
    node: KubeNode,
    options?: ObserveOptions,
  ) => Promise<Observation<Instance>>;
  /** Closes the connections. Calls in progress, and later ones, give `unknown`. */
  readonly close: () => Promise<void>;
}
