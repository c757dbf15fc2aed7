import { setMaxListeners } from "node:events";
import { toFault, describeTimeout } from "../fault.js";
import type { ClientSettings } from "../settings.js";
import { isTimeout, runWithDeadline } from "./abort.js";
import { Agents } from "./agents.js";
import { isProxysRefusal, type Proxy, describeProxyRefusal } from "./proxy.js";
import { findNextHop } from "./redirect.js";
import { readBody, ReplyFault, type Reply } from "./reply.js";
import { runWithRetries } from "./retry.js";
import { Slots } from "./slots.js";
import { loadUndici } from "./undici.js";
import { formatPlainUrl } from "./url.js";

const MAX_REDIRECTS = 3;
const OWN_HEADERS = { accept: "application/json", "user-agent": "cloud-provider-core" };

export interface HttpRequest {
  readonly url: URL;
  readonly headers?: Readonly<Record<string, string>>;
  /** JSON text, which makes the request a POST. */
  readonly body?: string;
  /** A status outside 2xx that is a success here. */
  readonly alsoAccept?: number;
}

/**
 * HTTP with a deadline, a size limit, retries and a limit on the requests in flight. Redirects are
 * followed within the origin.
 */
export class Transport {
  readonly #settings: ClientSettings;
  readonly #closing = new AbortController();
  readonly #slots = new Slots();
  #agents: Agents | undefined;

  constructor(settings: ClientSettings) {
    this.#settings = settings;
    setMaxListeners(0, this.closed);
  }

  /** Aborts on `close`. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  /** A successful reply. Throws a `ReplyFault` for any other, and a `Fault` if there is none. */
  send(request: HttpRequest, signal: AbortSignal): Promise<Reply> {
    return runWithRetries(this.#settings.retry, signal, async () => {
      const reply = await this.#slots.run(signal, () => this.#follow(request, signal));
      if (reply.status < 300 || reply.status === request.alsoAccept) return reply;
      throw new ReplyFault(reply, this.#settings.secrets);
    });
  }

  /** Destroys every socket, one that is still connecting too. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#agents?.destroy();
  }

  async #follow(request: HttpRequest, signal: AbortSignal): Promise<Reply> {
    let reply = await this.#exchange(request, signal);
    for (let hops = 0; hops < MAX_REDIRECTS; hops++) {
      const url = findNextHop(reply, request.body !== undefined);
      if (!url) break;
      reply = await this.#exchange({ ...request, url }, signal);
    }
    return reply;
  }

  async #exchange({ url, headers, body }: HttpRequest, signal: AbortSignal): Promise<Reply> {
    const { chooseProxy, secrets, timeoutMs } = this.#settings;
    const proxy = chooseProxy(url);
    const { agent, ...target } = await this.#routeTo(url, proxy);
    const method = body === undefined ? "GET" : "POST";
    const route = proxy ? ` through the proxy ${proxy.url.host}` : "";
    const subject = `${method} ${secrets.quote(formatPlainUrl(url))}${route}`;
    try {
      return await runWithDeadline(timeoutMs, signal, async (deadline) => {
        const response = await agent.request({
          ...target,
          method,
          headers: { ...OWN_HEADERS, ...target.headers, ...headers },
          body: body ?? null,
          signal: deadline,
          // The deadline covers the whole exchange, where undici's timers watch only for silence.
          headersTimeout: 0,
          bodyTimeout: 0,
        });
        const reply = {
          subject,
          from: url,
          status: response.statusCode,
          headers: response.headers,
          body: await readBody(response.body, subject),
        };
        if (proxy && isProxysRefusal(reply)) throw describeProxyRefusal(reply.status, subject);
        return reply;
      });
    } catch (error) {
      if (isTimeout(error)) throw describeTimeout("timeout", subject, timeoutMs);
      throw toFault(error, subject);
    }
  }

  /** The agent that carries a request for `url`, and what to tell it. */
  async #routeTo(url: URL, proxy: Proxy | undefined) {
    const target = { origin: url.origin, path: url.pathname + url.search, headers: {} };
    const { dispatcher } = this.#settings;
    if (dispatcher) return { ...target, agent: dispatcher };
    const undici = await loadUndici();
    const agents = (this.#agents ??= new Agents(undici, this.#settings));
    if (!proxy) return { ...target, agent: agents.direct };
    if (url.protocol === "https:") return { ...target, agent: agents.through(proxy) };
    // As in Go, plain HTTP is not tunnelled: many proxies allow CONNECT only for HTTPS.
    return {
      origin: proxy.url.origin,
      path: target.origin + target.path,
      headers: { ...proxy.headers, host: url.host },
      agent: agents.direct,
    };
  }
}
