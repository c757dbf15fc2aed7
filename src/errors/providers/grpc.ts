import type { Provider } from "../provider.js";

/** gRPC's status codes as grpc-go and grpc-js print them, with the meanings that CSI gives them. */
export const grpc: Provider = {
  name: "grpc",
  relays: true,
  // grpc-go prints `code = NotFound desc = `, and grpc-js `5 NOT_FOUND: `.
  formats: [/code = (?<code>\w+) desc = ?/dg, /(?<=^|[:=\]] ?)\d\d? (?<code>[A-Z_]{7,19}): /dgm],
  rules: [
    // NOT_FOUND may as well be about the node. A plain word, as in "volume path not found", is no ID.
    {
      reason: "not-found",
      code: /NotFound/,
      says: /^(\[(?!create)\w+\] )?(volume|snapshot|instance) (\W_+\W |[a-z]*[\d-][\w-]* )?(not found|does not exist)$/,
    },
    { reason: "unproven-not-found", code: /NotFound/, weak: true },
    { reason: "busy", code: /Aborted/ },
    { reason: "invalid-request", says: /larger than max/ },
    { reason: "quota-exceeded", code: /ResourceExhausted/, weak: true },
    { reason: "blocked", code: /FailedPrecondition|DataLoss/, weak: true },
    { reason: "unavailable", code: /Unavailable/, weak: true },
    { reason: "canceled", code: /Cancell?ed/, weak: true },
  ],
  phrases: {
    busy: /an operation with the given .{0,99} already exists/,
    "connection-reset": /rst_stream/,
  },
};
