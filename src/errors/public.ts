/**
 * What a failure means: whether to try again, to fix the credentials, or to believe that something
 * is gone. It reads the replies of the major clouds and of Kubernetes, the errors of their
 * JavaScript clients, and the text that their Go clients print.
 *
 * @module errors
 */
export { classifyError, classifyResponse } from "./classify.js";
export { retryDelayMs } from "./delay.js";
export type { ErrorReason } from "./reasons.js";
export type {
  Classification,
  ClassifyOptions,
  ErrorKind,
  HttpResponse,
  ResourceKind,
  RetryOptions,
} from "./types.js";
