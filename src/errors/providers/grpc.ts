import type { Provider } from "../provider.js";

/** gRPC's status codes as grpc-go and grpc-js print them, with the meanings that CSI gives them. */
export const grpc: Provider = {
  name: "grpc",
  relays: true,
  formats: [/code = (?<code>\w+) desc = ?/dg, /(?<=^|[:=\]] ?)\d\d? (?<code>[A-Z_]{7,19}): /dgm],
  rules: [
    // NOT_FOUND may as well be about a path or a device on the node.
    {
      reason: "not-found",
      code: /NotFound/,
      says: /^(\[(?!create)\w+\] )?(volume|snapshot|instance) ((?!path|device|type|attachment)[\w"'-]+ )?(not found|does not exist)$/,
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
