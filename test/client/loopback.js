/** Servers on 127.0.0.1, and a resolver that knows only them. */
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { fileURLToPath } from "node:url";

export const fixturePath = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
export const fixture = (name) => readFileSync(fixturePath(name), "utf8");

/** A certificate for cloud.test, localhost and 127.0.0.1 that `ca.crt` signed. */
export const SERVER_TLS = { cert: fixture("server.crt"), key: fixture("server.key") };

/** Starts `server` on a free port. `sockets` holds the connections that are open. */
export async function listen(server) {
  const sockets = new Set();
  server.on("connection", (socket) => {
    sockets.add(socket);
    socket.on("error", () => undefined).on("close", () => sockets.delete(socket));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = async () => {
    for (const socket of sockets) socket.destroy();
    await new Promise((resolve) => server.close(resolve));
  };
  return { server, port: server.address().port, sockets, close };
}

export function listenHttp(tls, handler) {
  return listen(tls ? https.createServer(tls, handler) : http.createServer(handler));
}

/** Accepts connections and never says a word. */
export function listenSilently() {
  return listen(net.createServer((socket) => socket.resume()));
}

/** A port that was ours a moment ago, and on which nothing listens now. */
export async function closedPort() {
  const { port, close } = await listenSilently();
  await close();
  return port;
}

/** In place of `dns.lookup`: cloud.test is 127.0.0.1, and no other name exists. */
export function lookup(hostname, { all }, callback) {
  const error = Object.assign(new Error(`getaddrinfo ENOTFOUND ${hostname}`), {
    code: "ENOTFOUND",
    syscall: "getaddrinfo",
  });
  setImmediate(() => {
    if (hostname !== "cloud.test") callback(error);
    else callback(null, all ? [{ address: "127.0.0.1", family: 4 }] : "127.0.0.1", 4);
  });
}

/**
 * A proxy that passes everything on to one loopback port, whatever is asked for, or answers with
 * the status `refuseWith`. `requests` holds what it was asked.
 */
export async function startProxy({ toPort, refuseWith, tls }) {
  const requests = [];
  const listener = await listenHttp(tls, (request, response) => {
    requests.push(request);
    if (refuseWith) return void response.writeHead(refuseWith).end();
    const { method, url: path, headers } = request;
    const onward = http.request({ host: "127.0.0.1", port: toPort, method, path, headers });
    onward.on("response", (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(onward).on("error", () => response.destroy());
  });
  listener.server.on("connect", (request, socket) => {
    requests.push(request);
    if (refuseWith) return void socket.end(`HTTP/1.1 ${refuseWith} Refused\r\n\r\n`);
    const onward = net.connect(toPort, "127.0.0.1").on("error", () => socket.destroy());
    socket.on("error", () => undefined).on("close", () => onward.destroy());
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(onward).pipe(socket);
  });
  return { ...listener, requests, url: `${tls ? "https" : "http"}://127.0.0.1:${listener.port}` };
}
