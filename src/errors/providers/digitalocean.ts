import type { Provider } from "../provider.js";

/** DigitalOcean. godo prints `METHOD url: status (request "id") message`. */
export const digitalocean: Provider = {
  name: "digitalocean",
  shapes: [{ when: { id: /^[a-z_]+$/, message: /^/ }, codes: ["id"], message: "message" }],
  formats: [
    /(?<method>GET|POST|PUT|PATCH|DELETE) (?<url>https?:\/\/_+): (?<status>\d{3}) (?:\(request "_*"\) )?/dg,
  ],
  rules: [
    {
      reason: "not-found",
      status: [404],
      says: /^the resource you (were accessing|requested) could not be found|^(droplet|volume|load balancer) (\S+ )?not found/,
    },
    {
      reason: "busy",
      status: [409, 422],
      says: /pending event|in progress|processing a previous action/,
    },
  ],
};
