import { setMaxListeners } from "node:events";
import { describeReason, Fault } from "./fault.js";
import { isRefusal, type ReplyFault, type Reply } from "./http/reply.js";
import { Transport } from "./http/transport.js";
import { type Endpoint, findEndpoint, type Service, SERVICES } from "./identity/catalog.js";
import { findCompute } from "./identity/discovery.js";
import { type Grant, logIn } from "./identity/login.js";
import { Session } from "./identity/session.js";
import type { ClientSettings } from "./settings.js";

/** Something to read from a service. */
export interface Query {
  readonly service: Service;
  /** Relative to the endpoint. Someone else's text goes in only through `encodePathSegment`. */
  readonly path: string;
  readonly parameters?: Readonly<Record<string, string>>;
  /** The microversion of Nova to ask for. */
  readonly microversion?: string | undefined;
}

/** `id` as one segment of a path, which cannot lead anywhere else. */
export function encodePathSegment(id: string): string {
  if (["", ".", "..", "detail"].includes(id)) {
    throw new Fault(
      "The cloud gave an ID that no URL can hold.",
      describeReason("invalid-response"),
    );
  }
  return encodeURIComponent(id);
}

function describeRejectedToken({ service }: Query, { message, classification }: ReplyFault): Fault {
  return new Fault(
    `Keystone issued the token, but ${SERVICES[service].title} refuses it: ${message}`,
    {
      ...classification,
      ...describeReason("token-rejected"),
    },
  );
}

/** Authenticated reading from the services of one cloud. Every failure is thrown as a `Fault`. */
export class CloudReader {
  readonly #transport: Transport;
  readonly #session: Session;
  readonly #calls = new Set<AbortController>();
  /** By the URL in the catalog. */
  readonly #computeBases = new Map<string, URL>();

  constructor(readonly settings: ClientSettings) {
    this.#transport = new Transport(settings);
    this.#session = new Session(() => logIn(this.#transport, settings));
  }

  /**
   * Begins a call. Its signal aborts with the caller's own, or on `close`. Nothing of the call is
   * kept after `end`, which `AbortSignal.any` does not promise on Node 20.
   */
  beginCall(callers: AbortSignal | undefined): { signal: AbortSignal; end: () => void } {
    const call = new AbortController();
    setMaxListeners(0, call.signal);
    const abort = () => {
      call.abort(callers?.reason);
    };
    if (callers?.aborted || this.#transport.closed.aborted) abort();
    // A caller may share one signal among thousands of calls.
    if (callers) setMaxListeners(0, callers);
    callers?.addEventListener("abort", abort);
    this.#calls.add(call);
    const end = () => {
      callers?.removeEventListener("abort", abort);
      this.#calls.delete(call);
    };
    return { signal: call.signal, end };
  }

  logIn(signal: AbortSignal): Promise<Grant> {
    return this.#session.current(signal);
  }

  async endpoint(service: Service, signal: AbortSignal): Promise<Endpoint> {
    return this.#locate(service, await this.logIn(signal), signal);
  }

  /** After a 401, the request is made once more with a new token. */
  async get(query: Query, signal: AbortSignal): Promise<Reply> {
    const grant = await this.logIn(signal);
    try {
      return await this.#send(query, grant, signal);
    } catch (error) {
      if (!isRefusal(error, 401)) throw error;
      const renewed = await this.#session.replace(grant, signal);
      if (renewed === grant) throw describeRejectedToken(query, error);
      return this.#replay(query, renewed, signal);
    }
  }

  close(): Promise<void> {
    for (const call of this.#calls) call.abort();
    return this.#transport.close();
  }

  async #replay(query: Query, grant: Grant, signal: AbortSignal): Promise<Reply> {
    try {
      return await this.#send(query, grant, signal);
    } catch (error) {
      if (!isRefusal(error, 401)) throw error;
      this.#session.renewalDidNotHelp();
      throw describeRejectedToken(query, error);
    }
  }

  async #locate(service: Service, { catalog }: Grant, signal: AbortSignal): Promise<Endpoint> {
    const endpoint = findEndpoint(catalog, service, this.settings);
    if (service !== "compute") return endpoint;
    const { href } = endpoint.url;
    const url =
      this.#computeBases.get(href) ??
      (await findCompute(this.#transport, endpoint.url, this.settings, signal));
    this.#computeBases.set(href, url);
    return { ...endpoint, url };
  }

  async #send(query: Query, grant: Grant, signal: AbortSignal): Promise<Reply> {
    const { service, path, parameters, microversion } = query;
    const url = new URL(path, (await this.#locate(service, grant, signal)).url);
    url.search = new URLSearchParams(parameters).toString();
    const headers = {
      "x-auth-token": grant.token,
      ...(microversion && {
        "openstack-api-version": `compute ${microversion}`,
        // The only form that Nova reads before 2.27.
        "x-openstack-nova-api-version": microversion,
      }),
    };
    return this.#transport.send({ url, headers }, signal);
  }
}
