import type { Provider } from "../provider.js";

/** gRPC's status codes as grpc-go and grpc-js spell them, with the meanings that CSI gives them. */
export const grpc: Provider = {
  name: "grpc",
  relays: true,
  formats: [
    /(?:rpc error: )?code = (?<code>[A-Z]\w+) desc = ?/dg,
    /(?<=^|: )\d\d? (?<code>[A-Z][A-Z_]{5,18}): /dgm,
  ],
  rules: [
    // NOT_FOUND may as well be about the node, or about a path on it.
    {
      reason: "not-found",
      code: /NotFound|NOT_FOUND/,
      says: /^(\[\w+\] |\w+: )?(volume|snapshot|disk) ((with )?id:? )?((?!path|device|type|attachment)[\w"'.-]+ )?(not found|does not exist|could not be found)\.?$/,
    },
    {
      reason: "unproven-not-found",
      code: /NotFound|NOT_FOUND/,
      says: /^(\[\w+\] |\w+: )?(instance|server|node) \S+ (not found|does not exist)\.?$/,
      absentIfAsked: true,
    },
    { reason: "unproven-not-found", code: /NotFound|NOT_FOUND/, weak: true },
    { reason: "unauthenticated", code: /Unauthenticated|UNAUTHENTICATED/ },
    { reason: "forbidden", code: /PermissionDenied|PERMISSION_DENIED/ },
    { reason: "busy", code: /Aborted|ABORTED/ },
    { reason: "timeout", code: /DeadlineExceeded|DEADLINE_EXCEEDED/ },
    { reason: "already-exists", code: /AlreadyExists|ALREADY_EXISTS/ },
    { reason: "invalid-request", code: /InvalidArgument|INVALID_ARGUMENT|OutOfRange|OUT_OF_RANGE/ },
    { reason: "unsupported", code: /Unimplemented|UNIMPLEMENTED/ },
    { reason: "invalid-request", says: /message larger than max/ },
    { reason: "quota-exceeded", code: /ResourceExhausted|RESOURCE_EXHAUSTED/, weak: true },
    { reason: "blocked", code: /FailedPrecondition|FAILED_PRECONDITION/, weak: true },
    { reason: "invalid-response", code: /DataLoss|DATA_LOSS/ },
    { reason: "unavailable", code: /Unavailable|UNAVAILABLE/, weak: true },
    { reason: "canceled", code: /Canceled|CANCELLED/, weak: true },
  ],
  phrases: {
    busy: /an operation with the given \w+( id)? \S+ already exists/,
    "connection-reset": /transport is closing|received rst_stream/,
  },
};
