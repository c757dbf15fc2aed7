/**
 * Requests to the API server. The kubeconfig supplies the login and TLS. client-node's own clients are
 * not used: they set no deadline, and it is an ES module only, which some CommonJS programs cannot load.
 */
import http from "node:http";
import https from "node:https";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { isJsonObject } from "../reconcile/json.js";
import { escapeControls } from "../shared/result.js";
import { explainError, Failure } from "./failure.js";
import type { KubeConnection } from "./types.js";
import { runWithDeadline } from "./waits.js";

const METHODS = {
  get: "GET",
  list: "GET",
  watch: "GET",
  create: "POST",
  update: "PUT",
  patch: "PATCH",
  delete: "DELETE",
};
const DEADLINE_MS = 15_000;
const UNUSABLE_KUBECONFIG =
  "the kubeconfig cannot be used. Check that its exec plugin runs and that its files exist. An http: server needs skipTLSVerify.";

/** A request, in the terms of the RBAC rule that allows it. */
export interface Request {
  readonly verb: keyof typeof METHODS;
  readonly resource: "nodes" | "nodes/status" | "configmaps" | "events" | "leases";
  readonly namespace?: string;
  readonly name?: string;
  readonly query?: Record<string, string>;
  readonly body?: object;
  readonly deadlineMs?: number;
}

export class KubeApi {
  constructor(private readonly connection: KubeConnection) {}

  /** @throws Failure */
  send<T>(request: Request, signal: AbortSignal): Promise<T> {
    return this.exchange(request, signal, (response) => json(response) as Promise<T>);
  }

  /** The object, or `undefined` if there is none. */
  async find<T>(place: Omit<Request, "verb">, signal: AbortSignal): Promise<T | undefined> {
    try {
      return await this.send<T>({ ...place, verb: "get" }, signal);
    } catch (error) {
      if (error instanceof Failure && error.status === 404) return undefined;
      throw error;
    }
  }

  /** Passes on each event of a watch, until the server ends it. */
  watch(
    request: Omit<Request, "verb">,
    signal: AbortSignal,
    onEvent: (event: unknown) => void,
  ): Promise<void> {
    return this.exchange({ ...request, verb: "watch" }, signal, async (input) => {
      const lines = createInterface({ input });
      try {
        for await (const line of lines) if (line) onEvent(JSON.parse(line));
      } finally {
        // Left open after a bad line, it would rethrow the end of the response where nothing can catch it.
        lines.close();
      }
    });
  }

  private async exchange<T>(
    request: Request,
    parent: AbortSignal,
    read: (response: http.IncomingMessage) => Promise<T>,
  ): Promise<T> {
    try {
      return await runWithDeadline(parent, request.deadlineMs ?? DEADLINE_MS, async (signal) => {
        const response = await this.open(request, signal);
        const status = response.statusCode ?? 0;
        if (status >= 200 && status < 300) return read(response);
        throw explainRefusal(request, status, await json(response).catch(() => undefined));
      });
    } catch (error) {
      if (error instanceof Failure) throw error;
      throw new Failure(
        "kubernetes",
        `Could not ${describeRequest(request)}: ${explainError(error)}`,
      );
    }
  }

  private async open(request: Request, signal: AbortSignal): Promise<http.IncomingMessage> {
    const server = this.connection.getCurrentCluster()?.server.replace(/\/$/, "") ?? "";
    const url = new URL(server + formatPath(request));
    url.search = new URLSearchParams(request.query).toString();
    const body = request.body && JSON.stringify(request.body);
    const type = request.verb === "patch" ? "application/merge-patch+json" : "application/json";
    const content = body && { "content-type": type, "content-length": Buffer.byteLength(body) };
    const options = {
      method: METHODS[request.verb],
      headers: { accept: "application/json", ...content },
      signal,
    };
    // This is done for each request, since tokens expire.
    await this.connection.applyToHTTPSOptions(options).catch(() => {
      // The error's own text stays out, since it may be a plugin's output.
      throw new Failure(
        "kubernetes",
        `Could not ${describeRequest(request)}: ${UNUSABLE_KUBECONFIG}`,
      );
    });
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      (url.protocol === "http:" ? http : https)
        .request(url, options, resolve)
        .on("error", reject)
        .end(body);
    });
  }
}

const findApiGroup = ({ resource }: Request) =>
  resource === "leases" ? "coordination.k8s.io" : "";

function formatPath(request: Request): string {
  const { verb, namespace, name } = request;
  const group = findApiGroup(request);
  const [resource, subresource] = request.resource.split("/");
  const steps = [
    ...(group ? ["apis", group, "v1"] : ["api", "v1"]),
    ...(namespace ? ["namespaces", namespace] : []),
    resource,
    verb === "create" ? undefined : name,
    subresource,
  ];
  return steps.map((step) => (step ? `/${encodeURIComponent(step)}` : "")).join("");
}

function describeRequest({ verb, resource, namespace, name }: Request): string {
  return escapeControls(
    [verb, resource, name, namespace && `in ${namespace}`].filter(Boolean).join(" "),
  );
}

/** A 403 with these words comes from something else than RBAC, so no rule would cure it. */
const NOT_RBAC = /admission|exceeded quota|being terminated/i;

function explainRefusal(request: Request, status: number, body: unknown): Failure {
  const said =
    isJsonObject(body) && typeof body.message === "string"
      ? escapeControls(body.message.slice(0, 500))
      : "";
  if (status !== 403 || NOT_RBAC.test(said)) {
    return new Failure(
      "kubernetes",
      `Could not ${describeRequest(request)}: status ${status}. ${said}`.trim(),
      status,
    );
  }
  const { verb, resource, namespace } = request;
  const role = namespace ? `a Role in the namespace ${namespace}` : "a ClusterRole";
  const rule = `{ apiGroups: ["${findApiGroup(request)}"], resources: ["${resource}"], verbs: ["${verb}"] }`;
  return new Failure(
    "kubernetes",
    `The controller's account may not ${verb} ${resource}. Bind it to ${role} with this rule: ${rule}`,
    status,
  );
}
