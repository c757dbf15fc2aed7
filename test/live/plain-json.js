/** Talks to the API server without the client's models, which drop a field that they do not know. */
import { request } from "node:https";
import { text } from "node:stream/consumers";
import * as k8s from "@kubernetes/client-node";
import { KUBECONFIG } from "./kube.js";

const config = new k8s.KubeConfig();
config.loadFromFile(KUBECONFIG);

/** The reply, or `undefined` if a GET finds nothing. */
export async function sendJson(method, path, body, contentType = "application/json") {
  const options = { method };
  await config.applyToHTTPSOptions(options);
  options.headers = { ...options.headers, "content-type": contentType };
  const response = await new Promise((resolve, reject) => {
    request(config.getCurrentCluster().server + path, options, resolve)
      .on("error", reject)
      .end(JSON.stringify(body));
  });
  const reply = JSON.parse(await text(response));
  if (response.statusCode === 404 && method === "GET") return undefined;
  if (response.statusCode >= 300) throw new Error(reply.message);
  return reply;
}
