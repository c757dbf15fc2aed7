/** The way to Keystone, walked one layer at a time so that a failure has one cause. */
import dns, { type LookupAddress } from "node:dns";
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { connect, isIP, type Socket } from "node:net";
import { connect as connectTls, type TLSSocket } from "node:tls";
import { type ClientReason, toFault, describeTimeout } from "../fault.js";
import { isTimeout, runWithDeadline } from "../http/abort.js";
import { type Proxy, describeProxyRefusal } from "../http/proxy.js";
import { formatAuthority, readHost, readPort } from "../http/url.js";
import type { ClientSettings } from "../settings.js";
import type { Check, StepOutcome } from "./types.js";

export class ConnectionChecks {
  readonly #keystone: URL;
  readonly #proxy: Proxy | undefined;
  /** The outermost layer so far. It owns those within: destroying one of them first crashes Node. */
  #socket: Socket | undefined;

  constructor(
    private readonly settings: ClientSettings,
    private readonly signal: AbortSignal,
  ) {
    this.#keystone = settings.login.authUrl;
    this.#proxy = settings.chooseProxy(this.#keystone);
  }

  /** Each of these needs the one before. */
  get checks(): Check[] {
    const delegated = () => ({ skipped: true, detail: "The dispatcher makes the connections." });
    const checks: Check[] = [
      ["dns", () => this.#resolve()],
      ["connect", () => this.#connect()],
      ["tls", () => this.#secure()],
    ];
    return this.settings.dispatcher ? checks.map(([name]) => [name, delegated]) : checks;
  }

  close(): void {
    this.#socket?.destroy();
  }

  async #resolve(): Promise<StepOutcome> {
    const host = readHost(this.#proxy?.url ?? this.#keystone);
    const subject = this.#proxy ? `the proxy ${host}` : host;
    if (isIP(host)) return { skipped: true, detail: `There is no name to resolve in ${subject}.` };
    const { lookup = dns.lookup } = this.settings.socketOptions;
    const found = await this.#within(`Resolving ${subject}`, "dns-timeout", () => {
      return new Promise<string | LookupAddress[]>((resolve, reject) => {
        lookup(host, { all: true }, (error, addresses) => {
          if (error) reject(error);
          else resolve(addresses);
        });
      });
    });
    const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address);
    return { detail: `Resolved ${subject} to ${addresses.join(", ")}.` };
  }

  async #connect(): Promise<StepOutcome> {
    const proxy = this.#proxy;
    const firstHop = proxy?.url ?? this.#keystone;
    const subject = `${proxy ? "the proxy " : ""}${formatAuthority(firstHop)}`;
    const socket = connect({
      ...this.settings.socketOptions,
      host: readHost(firstHop),
      port: readPort(firstHop),
    });
    await this.#within(`Connecting to ${subject}`, "connect-timeout", () =>
      this.#open(socket, "connect"),
    );
    if (proxy?.url.protocol === "https:") await this.#handshake(proxy.url, subject);
    if (!proxy || this.#keystone.protocol === "http:")
      return { detail: `Connected to ${subject}.` };

    const target = `${formatAuthority(this.#keystone)} through ${subject}`;
    const tunnelling = `Connecting to ${target}`;
    const status = await this.#within(tunnelling, "connect-timeout", () => this.#tunnel(proxy));
    if (status !== 200) throw describeProxyRefusal(status, tunnelling);
    return { detail: `Connected to ${target}.` };
  }

  async #secure(): Promise<StepOutcome> {
    if (this.#keystone.protocol === "http:") {
      return { skipped: true, detail: "auth-url is plain HTTP, so the login is not encrypted." };
    }
    const socket = await this.#handshake(this.#keystone, formatAuthority(this.#keystone));
    const trust = socket.authorized ? "is trusted" : "is not trusted, but tls-insecure is set";
    return { detail: `The certificate, ${this.#describeIssuer(socket)}, ${trust}.` };
  }

  /** Asks the proxy to connect, and gives the status of its answer. */
  async #tunnel({ headers }: Proxy): Promise<number> {
    const path = formatAuthority(this.#keystone);
    const createConnection = () => this.#socket;
    const asked = request({
      method: "CONNECT",
      path,
      headers: { ...headers, host: path },
      createConnection,
    });
    const [{ statusCode = 0 }] = (await once(asked.end(), "connect")) as [IncomingMessage];
    return statusCode;
  }

  /** Verifies after the handshake, so that even a certificate that fails can be described. */
  async #handshake(peer: URL, subject: string): Promise<TLSSocket> {
    const { secureContext, rejectUnauthorized, checkServerIdentity } = this.settings.socketOptions;
    const host = readHost(peer);
    const socket = connectTls({
      socket: this.#socket,
      host,
      ...(!isIP(host) && { servername: host }),
      secureContext,
      checkServerIdentity,
      rejectUnauthorized: false,
    });
    const handshake = `The TLS handshake with ${subject}`;
    await this.#within(handshake, "tls-handshake-timeout", () =>
      this.#open(socket, "secureConnect"),
    );
    if (socket.authorized || !rejectUnauthorized) return socket;
    const check = `Verifying the certificate of ${subject}, ${this.#describeIssuer(socket)},`;
    throw toFault({ code: socket.authorizationError }, check);
  }

  #describeIssuer(socket: TLSSocket): string {
    const issuer = socket.getPeerX509Certificate()?.issuer ?? "";
    return `issued by ${this.settings.secrets.quote(issuer.replaceAll("\n", ", "))}`;
  }

  async #open(socket: Socket, event: string): Promise<void> {
    // An error after the step has ended is of no interest.
    this.#socket = socket.on("error", () => undefined);
    await once(socket, event);
  }

  async #within<T>(subject: string, onTimeout: ClientReason, work: () => Promise<T>): Promise<T> {
    const { timeoutMs } = this.settings;
    try {
      return await runWithDeadline(timeoutMs, this.signal, work);
    } catch (error) {
      throw isTimeout(error)
        ? describeTimeout(onTimeout, subject, timeoutMs)
        : toFault(error, subject);
    }
  }
}
