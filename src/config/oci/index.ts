export { parseOciConfig } from "./parse.js";
export type {
  OciAuthConfig,
  OciConfig,
  OciLoadBalancerConfig,
  OciMetricsConfig,
  OciRateLimiterConfig,
  OciTagConfig,
} from "./types.js";
