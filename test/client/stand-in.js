import { text } from "node:stream/consumers";
import { recorded } from "../support/cases.js";
import { listenHttp } from "./loopback.js";

export const PASSWORD = "stand-in-password";
const PROJECT = recorded("keystone.token").body.token.project;

/** The answer that a real service gave in the recorded exchange `id`. */
export function replay(id) {
  const { status, body } = recorded(id);
  return { status, body };
}

const ok = (body) => ({ status: 200, body });

const itemNotFound = (message) => ({ status: 404, body: { itemNotFound: { code: 404, message } } });

/** What the recorded project held: a four-NIC server, and one that was deleted. */
function recordedProject() {
  return {
    servers: [recorded("nova.server-four-nic").body.server],
    deletedServerIds: [recorded("nova.deleted").request.path.split("/").at(-1)],
    flavors: [recorded("nova.flavor").body.flavor],
    ports: recorded("neutron.ports-four-nic").body.ports,
    networks: recorded("neutron.networks").body.networks,
    subnets: [],
    routers: [],
  };
}

function catalogOf(origin) {
  const paths = {
    compute: "/compute/v2.1",
    network: "/network",
    volumev3: "/volume/v3/project",
    "load-balancer": "/load-balancer",
  };
  return Object.entries(paths).map(([type, path]) => ({
    type,
    endpoints: [
      { interface: "public", region: "RegionOne", region_id: "RegionOne", url: origin + path },
    ],
  }));
}

/** As the real services do, it gives a next link with every full page, the last one too. */
function page(cloud, { url }, plural, items) {
  const marker = url.searchParams.get("marker");
  const start = marker === null ? 0 : items.findIndex(({ id }) => id === marker) + 1;
  const limit = Math.min(Number(url.searchParams.get("limit") ?? Infinity), cloud.maxLimit);
  const shown = items.slice(start, start + limit);
  if (shown.length < limit) return { [plural]: shown };
  const next = new URL(url.pathname + url.search, cloud.linkOrigin);
  next.searchParams.set("marker", shown.at(-1).id);
  return { [plural]: shown, [`${plural}_links`]: [{ rel: "next", href: next.href }] };
}

function keystone(cloud, { method, path, body }) {
  if (path === "/identity/") {
    const links = [{ rel: "self", href: `${cloud.linkOrigin}/identity/v3/` }];
    return { status: 300, body: { versions: { values: [{ id: "v3.14", links }] } } };
  }
  if (method !== "POST" || path !== "/identity/v3/auth/tokens")
    return replay("keystone.missing-v3");
  if (!body.includes(JSON.stringify(cloud.password))) return replay("keystone.wrong-password");
  const token = `stand-in-token-${cloud.requests.length}`;
  cloud.tokens.add(token);
  const expires_at = new Date(Date.now() + cloud.tokenLifetimeMs).toISOString();
  return {
    status: 201,
    headers: { "x-subject-token": token, date: new Date().toUTCString() },
    body: { token: { expires_at, project: PROJECT, catalog: cloud.catalog } },
  };
}

function nova(cloud, request, [collection, id, part]) {
  const minor = Number(request.headers["x-openstack-nova-api-version"]?.split(".")[1] ?? 1);
  if (minor > cloud.maxMicroversion) return replay("nova.microversion-too-new");
  const view = (server) => {
    if (minor < 47) return server;
    const { name } = cloud.flavors.find((flavor) => flavor.id === server.flavor.id);
    return { ...server, flavor: { original_name: name } };
  };

  if (collection === "flavors") {
    if (id === "detail") return ok(page(cloud, request, "flavors", cloud.flavors));
    const flavor = cloud.flavors.find((each) => each.id === id);
    return flavor ? ok({ flavor }) : itemNotFound(`Flavor ${id} could not be found.`);
  }
  if (collection !== "servers") return replay("nova.wrong-path");
  if (id === undefined || id === "detail") {
    const pattern = new RegExp(request.url.searchParams.get("name") ?? "", "i");
    // Nova lists a server that was soft-deleted only to an administrator who asks for those.
    const listed = cloud.servers.filter(({ status }) => status !== "SOFT_DELETED");
    const matches = listed.filter(({ name }) => pattern.test(name));
    const { servers, ...links } = page(cloud, request, "servers", matches);
    return ok({ servers: servers.map(view), ...links });
  }
  if (part === "os-instance-actions" && minor >= 21 && cloud.deletedServerIds.includes(id)) {
    return replay("nova.deleted-actions");
  }
  const server = part === undefined && cloud.servers.find((each) => each.id === id);
  return server ? ok({ server: view(server) }) : itemNotFound(`Instance ${id} could not be found.`);
}

function neutron(cloud, request, [plural, id]) {
  if (!["ports", "networks", "subnets", "routers"].includes(plural))
    return replay("neutron.missing-extension");
  if (id === undefined) {
    const filters = [...request.url.searchParams].filter(([key]) => key.startsWith("device_"));
    const matches = cloud[plural].filter((each) => filters.every(([key, it]) => each[key] === it));
    return ok(page(cloud, request, plural, matches));
  }
  const found = cloud[plural].find((each) => each.id === id);
  if (found) return ok({ [plural.slice(0, -1)]: found });
  const kind = plural === "ports" ? "Port" : "Network";
  const error = { type: `${kind}NotFound`, message: `${kind} ${id} could not be found.` };
  return { status: 404, body: { NeutronError: { ...error, detail: "" } } };
}

function answer(cloud, request) {
  const [, service, , ...rest] = request.path.split("/").map(decodeURIComponent);
  if (service === "identity") return keystone(cloud, request);
  if (!cloud.tokens.has(request.headers["x-auth-token"])) return replay("nova.token-garbage");
  if (service === "compute") return nova(cloud, request, rest);
  if (service === "network") return neutron(cloud, request, rest);
  if (request.path === "/load-balancer/v2.0/lbaas/loadbalancers") return ok({ loadbalancers: [] });
  return service === "volume" ? ok({ volumes: [] }) : replay("nova.wrong-path");
}

/**
 * Starts Keystone, Nova, Neutron, Cinder and Octavia on one loopback port, holding the recorded four-NIC
 * server. `cloudConf` is the text of a config for it, and `close()` stops it.
 *
 * `settings` override the fields below, which a test may also change later. `intercept(request,
 * response)` may return `{ status, headers, body }` to answer in the service's place, or a promise
 * of that. With `tls` (options of `https.createServer`) it serves HTTPS.
 */
export async function startStandIn({ tls, host = "127.0.0.1", ...settings } = {}) {
  const listener = await listenHttp(tls, async (incoming, response) => {
    const url = new URL(incoming.url, cloud.origin);
    const { method, headers } = incoming;
    const request = {
      method,
      url,
      path: url.pathname,
      headers,
      body: await text(incoming).catch(() => ""),
    };
    cloud.requests.push(request);
    const reply = (await cloud.intercept?.(request, response)) ?? answer(cloud, request);
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  });
  const origin = `${tls ? "https" : "http"}://${host}:${listener.port}`;
  const cloud = {
    ...listener,
    origin,
    cloudConf: `[Global]
auth-url=${origin}/identity/v3
username=demo
password=${PASSWORD}
tenant-id=${PROJECT.id}
domain-name=Default
region=RegionOne
`,
    requests: [],
    tokens: new Set(),
    password: PASSWORD,
    tokenLifetimeMs: 3_600_000,
    catalog: catalogOf(origin),
    linkOrigin: origin,
    maxLimit: 1000,
    maxMicroversion: 93,
    ...recordedProject(),
    ...settings,
  };
  return cloud;
}
