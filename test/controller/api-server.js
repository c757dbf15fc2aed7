/** A stand-in for the API server on 127.0.0.1, with versions, preconditions, pages and a watch of Nodes. */
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { applyMergePatch } from "../reconcile/nodes.js";

const VERBS = { POST: "create", PUT: "update", PATCH: "patch", DELETE: "delete" };
/** Such as /api/v1/nodes/a/status or /apis/coordination.k8s.io/v1/namespaces/kube-system/leases/a. */
const PATH =
  /\/v1(?:\/namespaces\/(?<namespace>[^/]+))?\/(?<kind>\w+)(?:\/(?<name>[^/]+))?(?<status>\/status)?$/;

export class ApiServer {
  objects = { nodes: new Map(), leases: new Map(), configmaps: new Map(), events: new Map() };
  requests = [];
  pageSize = 500;
  /** Sees each request first. It may give `[status, body]` to answer in the server's place, or never settle. */
  intercept = () => undefined;
  #version = 0;
  #watchers = new Set();
  #server = createServer((request, response) =>
    this.#serve(request, response).catch(() => response.destroy()),
  );

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  dropConnections() {
    this.#server.closeAllConnections();
  }

  get watchers() {
    return this.#watchers.size;
  }

  get(kind, name) {
    return this.objects[kind].get(name);
  }

  put(kind, object) {
    const { name = `${object.metadata.generateName}${this.#version}` } = object.metadata;
    const stored = {
      ...object,
      metadata: { ...object.metadata, name, resourceVersion: String(++this.#version) },
    };
    const event = { type: this.objects[kind].has(name) ? "MODIFIED" : "ADDED", object: stored };
    this.objects[kind].set(name, stored);
    if (kind === "nodes") this.tellWatchers(JSON.stringify(event));
    return stored;
  }

  tellWatchers(line) {
    for (const watcher of this.#watchers) watcher.write(`${line}\n`);
  }

  change(kind, name, patch) {
    return this.put(kind, applyMergePatch(this.get(kind, name), patch));
  }

  async #serve(incoming, response) {
    const url = new URL(incoming.url, this.url);
    const { namespace, kind, name, status = "" } = PATH.exec(url.pathname).groups;
    const verb =
      VERBS[incoming.method] ?? (name ? "get" : url.searchParams.has("watch") ? "watch" : "list");
    const body = JSON.parse((await text(incoming)) || "null");
    const request = {
      verb,
      resource: kind + status,
      kind,
      namespace,
      name: name && decodeURIComponent(name),
      body,
      headers: incoming.headers,
    };
    this.requests.push(request);
    const intercepted = await this.intercept(request);
    if (verb === "watch" && !intercepted) {
      this.#watchers.add(response.on("close", () => this.#watchers.delete(response)));
      return response.flushHeaders();
    }
    const [code, answer] =
      intercepted ?? this.#answer(request, Number(url.searchParams.get("continue")));
    response.writeHead(code, { "content-type": "application/json" }).end(JSON.stringify(answer));
  }

  #answer({ verb, kind, name, body }, offset) {
    const conflict = [409, { message: "the object has been modified" }];
    if (verb === "list") {
      const all = [...this.objects[kind].values()];
      const end = offset + this.pageSize;
      const metadata = {
        resourceVersion: String(this.#version),
        continue: end < all.length ? String(end) : undefined,
      };
      return [200, { metadata, items: all.slice(offset, end) }];
    }
    if (verb === "create")
      return this.get(kind, body.metadata.name) ? conflict : [201, this.put(kind, body)];
    const found = this.get(kind, name);
    if (!found) return [404, { message: "not found" }];
    if (verb === "get") return [200, found];
    const { uid, resourceVersion } = found.metadata;
    const expected = body.preconditions ?? body.metadata;
    if (expected.resourceVersion !== resourceVersion || (expected.uid ?? uid) !== uid)
      return conflict;
    if (verb === "delete") return [200, this.objects[kind].delete(name) && found];
    return [200, verb === "patch" ? this.change(kind, name, body) : this.put(kind, body)];
  }
}
