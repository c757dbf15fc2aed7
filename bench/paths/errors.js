import { isThrottlingError, isTransientError } from "@smithy/service-error-classification";
import { errors as undici } from "undici";
import { classifyError } from "../../dist/errors/index.js";

const system = (code, syscall) =>
  Object.assign(new Error(`${syscall} ${code} 192.0.2.1:443`), { code, syscall });
const refused = () => system("ECONNREFUSED", "connect");

const direct = [
  refused(),
  system("ECONNRESET", "read"),
  system("ETIMEDOUT", "connect"),
  system("EAI_AGAIN", "getaddrinfo"),
  system("ENOTFOUND", "getaddrinfo"),
  Object.assign(new Error("self-signed certificate"), { code: "DEPTH_ZERO_SELF_SIGNED_CERT" }),
  Object.assign(new AggregateError([refused(), refused()]), { code: "ECONNREFUSED" }),
  new undici.ConnectTimeoutError(),
  new undici.HeadersTimeoutError(),
  new undici.SocketError("other side closed"),
];
const errors = [
  ...direct,
  ...direct.map((cause) => new TypeError("fetch failed", { cause })),
  new DOMException("The operation was aborted due to timeout", "TimeoutError"),
  new DOMException("This operation was aborted", "AbortError"),
];

export const comparisons = [
  {
    name: `classifyError, ${errors.length} transport errors`,
    run: () => errors.map((error) => classifyError(error)),
    peerName: "@smithy/service-error-classification",
    // The two questions that its retry strategy asks of an error.
    peer: () => errors.map((error) => isThrottlingError(error) || isTransientError(error)),
    atMost: 5,
  },
];
