import type { Provider } from "../provider.js";

/** DigitalOcean. godo prints `METHOD url: status (request "id") message`. */
export const digitalocean: Provider = {
  name: "digitalocean",
  shapes: [{ when: { id: /^[a-z_]+$/, message: /./ }, codes: ["id"], message: "message" }],
  formats: [/(?<method>[A-Z]{3,6}) (?<url>https?:\/\/_+): (?<status>\d{3}) (\(request "_*"\) )?/dg],
  rules: [
    {
      reason: "not-found",
      status: [404],
      says: /^the resource you (were accessing|requested) could not be found/,
    },
    { reason: "busy", status: [403, 422], says: /pending event|in progress|previous actions/ },
  ],
};
