import { MISSING_THING } from "../common/status-codes.js";
import { ERROR_START, type ErrorSource } from "../rule-types.js";

/** gRPC's codes by number. Google's REST clients use them too. */
export const GRPC_CODE_NAMES = {
  1: "CANCELLED",
  2: "UNKNOWN",
  3: "INVALID_ARGUMENT",
  4: "DEADLINE_EXCEEDED",
  5: "NOT_FOUND",
  6: "ALREADY_EXISTS",
  7: "PERMISSION_DENIED",
  8: "RESOURCE_EXHAUSTED",
  9: "FAILED_PRECONDITION",
  10: "ABORTED",
  11: "OUT_OF_RANGE",
  12: "UNIMPLEMENTED",
  13: "INTERNAL",
  14: "UNAVAILABLE",
  15: "DATA_LOSS",
  16: "UNAUTHENTICATED",
};

/** gRPC's status codes as grpc-go and grpc-js print them, with the meanings that CSI gives them. */
export const grpc: ErrorSource = {
  name: "grpc",
  wrapsOtherServices: true,
  formats: [
    // rpc error: code = NotFound desc = Volume not found
    { marker: " desc =", pattern: /code = (?<code>\w+) desc = ?/dg },
    // 5 NOT_FOUND: Volume not found
    {
      marker: /\d [A-Z_]{7}/,
      pattern: new RegExp(String.raw`${ERROR_START}\d\d? (?<code>[A-Z_]{7,19}): `, "dgm"),
    },
  ],
  rules: [
    {
      reason: "not-found",
      codes: ["NotFound"],
      // [ControllerPublishVolume] Volume vol-1 not found
      // A plain word, as in "volume path not found", is no ID, and the code may be about the node.
      says: [
        /^(\[(?!create)\w+\] )?(volume|snapshot|instance) (\W_+\W |[a-z]*[\d-][\w-]* )?(not found|does not exist)$/,
      ],
    },
    {
      reason: "unproven-not-found",
      codes: ["NotFound"],
      says: [MISSING_THING],
      subject: /./,
      absentIfAsked: true,
      yieldsTo: "any",
    },
    { reason: "busy", codes: ["Aborted"] },
    { reason: "invalid-request", says: ["larger than max"] },
    { reason: "quota-exceeded", codes: ["ResourceExhausted"], yieldsTo: "any" },
    {
      reason: "blocked",
      codes: ["FailedPrecondition", "DataLoss"],
      yieldsTo: "any",
      hint: "The server cannot do this as things stand. Its own log says what must change.",
    },
    { reason: "unavailable", codes: ["Unavailable"], yieldsTo: "any" },
    { reason: "canceled", codes: ["Canceled", "Cancelled"], yieldsTo: "any" },
  ],
  wordings: [{ reason: "connection-reset", says: ["rst_stream"] }],
  hints: {
    unsupported:
      "The plugin does not offer this call. Check that the driver and its sidecars have matching versions.",
  },
};
