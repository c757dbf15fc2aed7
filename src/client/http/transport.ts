import { setMaxListeners } from "node:events";
import type { Dispatcher } from "undici";
import { faultOf, timedOut } from "../fault.js";
import type { Settings } from "../settings.js";
import { isTimeout, withDeadline } from "./abort.js";
import { isProxysRefusal, type Proxy, proxyRefusal, refusalStatusIn } from "./proxy.js";
import { nextHop } from "./redirect.js";
import { readBody, Refusal, type Reply } from "./reply.js";
import { withRetries } from "./retry.js";
import { loadUndici } from "./undici.js";
import { plainUrl } from "./url.js";

const MAX_REDIRECTS = 3;

export interface Request {
  readonly url: URL;
  readonly headers?: Readonly<Record<string, string>>;
  /** JSON text, which makes the request a POST. */
  readonly body?: string;
  /** A status outside 2xx that is a success here. */
  readonly alsoAccept?: number;
}

/** HTTP with a deadline, a size limit and retries. Redirects are followed within the origin. */
export class Transport {
  readonly #settings: Settings;
  readonly #closing = new AbortController();
  /** By the URL of the proxy; `undefined` is the direct route. */
  readonly #agents = new Map<string | undefined, Dispatcher>();

  constructor(settings: Settings) {
    this.#settings = settings;
    setMaxListeners(0, this.closed);
  }

  /** Aborts on `close`. That destroys every socket, one that is still connecting too. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  /** A successful reply. Throws a `Refusal` for any other, and a `Fault` if there is none. */
  send(request: Request, signal: AbortSignal): Promise<Reply> {
    return withRetries(this.#settings.retry, signal, async () => {
      const reply = await this.#follow(request, signal);
      if (reply.status < 300 || reply.status === request.alsoAccept) return reply;
      throw new Refusal(reply, this.#settings.secrets);
    });
  }

  async close(): Promise<void> {
    const destroyed = [...this.#agents.values()].map((agent) => agent.destroy());
    this.#agents.clear();
    this.#closing.abort();
    await Promise.all(destroyed);
  }

  async #follow(request: Request, signal: AbortSignal): Promise<Reply> {
    let reply = await this.#exchange(request, signal);
    for (let hops = 0; hops < MAX_REDIRECTS; hops++) {
      const url = nextHop(reply, request.body !== undefined);
      if (!url) break;
      reply = await this.#exchange({ ...request, url }, signal);
    }
    return reply;
  }

  async #exchange({ url, headers, body }: Request, signal: AbortSignal): Promise<Reply> {
    const { proxyFor, dispatcher, secrets, timeoutMs } = this.#settings;
    const proxy = proxyFor(url);
    const agent = dispatcher ?? (await this.#agentFor(proxy));
    const method = body === undefined ? "GET" : "POST";
    const route = proxy ? ` through the proxy ${proxy.url.host}` : "";
    const subject = `${method} ${secrets.quote(plainUrl(url))}${route}`;
    try {
      return await withDeadline(timeoutMs, signal, async (deadline) => {
        const response = await agent.request({
          origin: url.origin,
          path: url.pathname + url.search,
          method,
          headers: { accept: "application/json", "user-agent": "cloud-provider-core", ...headers },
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
        if (proxy && isProxysRefusal(reply)) throw proxyRefusal(reply.status, subject);
        return reply;
      });
    } catch (error) {
      if (isTimeout(error)) throw timedOut("timeout", subject, timeoutMs);
      const status = refusalStatusIn(error);
      throw status ? proxyRefusal(status, subject) : faultOf(error, subject);
    }
  }

  async #agentFor(proxy: Proxy | undefined): Promise<Dispatcher> {
    const { Agent, ProxyAgent } = await loadUndici();
    const { socketOptions, timeoutMs } = this.#settings;
    // undici's own timer is coarse, so it is set to tidy up after the deadline and not to race it.
    const connect = { ...socketOptions, timeout: timeoutMs + 1000, signal: this.closed };
    const agent =
      this.#agents.get(proxy?.url.href) ??
      (proxy
        ? new ProxyAgent({
            uri: proxy.url.href,
            headers: proxy.headers,
            proxyTls: connect,
            requestTls: connect,
            // As in Go, plain HTTP is not tunnelled: many proxies allow CONNECT only for HTTPS.
            proxyTunnel: false,
          })
        : new Agent({ connect }));
    this.#agents.set(proxy?.url.href, agent);
    return agent;
  }
}
