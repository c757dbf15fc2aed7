import { MISSING_THING } from "../common/status-codes.js";
import type { ErrorSource } from "../rule-types.js";

/** DigitalOcean. */
export const digitalocean: ErrorSource = {
  name: "digitalocean",
  // A number, a UUID or an IP address.
  idPattern: /^([\d.]+|[\da-f-]{36}|[\da-f:]+)$/i,
  shapes: [
    // { "id": "not_found", "message": "No." }
    { when: { id: /^[a-z_]+$/, message: /./ }, codes: ["id"], message: "message" },
  ],
  formats: [
    // godo: GET https://a.test/v2/droplets/1: 404 (request "0a") The resource you were accessing could not be found.
    // Other clients print the same up to the status, so the request's ID or that sentence must follow.
    {
      marker: /\d (\(request "|The resource you )/,
      pattern:
        /(?<method>[A-Z]{3,6}) (?<url>https?:\/\/_+): (?<status>\d{3}) (\(request "_*"\) |(?=The resource you ))/dg,
    },
  ],
  rules: [
    {
      reason: "not-found",
      statuses: [404],
      // The resource you requested could not be found.
      says: [/^the resource you (were accessing|requested) could not be found/],
    },
    // cluster not found
    {
      reason: "unproven-not-found",
      statuses: [404],
      hasBody: false,
      says: [MISSING_THING],
      absentIfAsked: true,
    },
  ],
  wordings: [{ reason: "busy", says: ["processes previous actions"] }],
};
