/** Opens the connections of one client: directly, to a proxy, or through a proxy's tunnel. */
import type { Socket } from "node:net";
import type { buildConnector, Dispatcher } from "undici";
import { toFault } from "../fault.js";
import type { ClientSettings } from "../settings.js";
import { type Proxy, describeProxyRefusal } from "./proxy.js";
import { loadUndici } from "./undici.js";
import { formatAuthority } from "./url.js";

type Undici = Awaited<ReturnType<typeof loadUndici>>;

/** undici's connector returns its socket, which its types do not say. */
type Connect = (...args: Parameters<buildConnector.connector>) => Socket;

/** undici's own timers are coarse, so they tidy up after a request's deadline and do not race it. */
const TIDY_UP_MARGIN_MS = 1000;

/**
 * An agent destroys its open sockets when it is destroyed, but not those that are still connecting.
 * These are kept here until they connect or fail. Giving every socket one abort signal would be
 * shorter, but Node never takes a socket's listener off a signal, so no socket would ever be freed.
 */
export class Agents {
  readonly #connecting = new Set<Socket>();
  /** By the URL of the proxy. */
  readonly #tunnels = new Map<string, Dispatcher>();
  readonly #undici: Undici;
  readonly #connect: Connect;
  /** For requests that go straight to their origin, which may be a proxy. */
  readonly direct: Dispatcher;

  constructor(undici: Undici, { socketOptions, timeoutMs }: ClientSettings) {
    const timeout = timeoutMs + TIDY_UP_MARGIN_MS;
    this.#undici = undici;
    this.#connect = undici.buildConnector({ ...socketOptions, timeout }) as Connect;
    this.direct = new undici.Agent({ connect: this.#open, headersTimeout: timeout });
  }

  /** For HTTPS requests that go through `proxy`. */
  through(proxy: Proxy): Dispatcher {
    const connect: buildConnector.connector = (target, callback) => {
      this.#tunnel(proxy, new URL(`https://${target.host ?? target.hostname}`)).then(
        (httpSocket) => {
          this.#open({ ...target, httpSocket }, callback);
        },
        (error: unknown) => {
          callback(toFault(error, `Connecting to the proxy ${proxy.url.host}`), null);
        },
      );
    };
    const agent = this.#tunnels.get(proxy.url.href) ?? new this.#undici.Agent({ connect });
    this.#tunnels.set(proxy.url.href, agent);
    return agent;
  }

  async destroy(): Promise<void> {
    const destroyed = [...this.#tunnels.values(), this.direct].map((agent) => agent.destroy());
    for (const socket of this.#connecting) socket.destroy(new Error("The client was closed."));
    await Promise.all(destroyed);
  }

  readonly #open: buildConnector.connector = (target, callback) => {
    // undici takes the TLS name from the Host header, which for a proxy names the cloud.
    const socket = this.#connect({ ...target, servername: "" }, (...outcome) => {
      this.#connecting.delete(socket);
      callback(...outcome);
    });
    this.#connecting.add(socket);
  };

  async #tunnel(proxy: Proxy, target: URL): Promise<Socket> {
    const path = formatAuthority(target);
    const headers = { ...proxy.headers, host: path };
    const reply = await this.direct.connect({ origin: proxy.url.origin, path, headers });
    const socket = reply.socket.on("error", () => undefined) as unknown as Socket;
    if (reply.statusCode === 200) return socket;
    socket.destroy();
    throw describeProxyRefusal(
      reply.statusCode,
      `Connecting to ${path} through the proxy ${proxy.url.host}`,
    );
  }
}
