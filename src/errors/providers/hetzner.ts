import type { Provider, Rule } from "../provider.js";

const RULES: readonly (Rule & { code: RegExp })[] = [
  {
    reason: "not-found",
    code: /not_found/,
    says: /^(server|volume|load[ _]balancer|network|firewall|(floating|primary)[ _]ip|certificate|placement[ _]group) (with id \S+ |\S+ )?not found$/,
  },
  { reason: "unproven-not-found", code: /not_found/ },
  { reason: "dependency-not-found", code: /\w+_not_found/ },
  { reason: "unauthenticated", code: /unauthorized/ },
  { reason: "forbidden", code: /forbidden|token_readonly/ },
  { reason: "throttled", code: /rate_limit_exceeded|limit_reached/ },
  { reason: "quota-exceeded", code: /resource_limit_exceeded/ },
  { reason: "conflict", code: /conflict/ },
  { reason: "busy", code: /locked/ },
  { reason: "timeout", code: /timeout/ },
  { reason: "unavailable", code: /maintenance|bad_gateway|(robot_)?unavailable/ },
  { reason: "server-error", code: /(service|server|unknown)_error/ },
  { reason: "no-capacity", code: /resource_unavailable|placement_error|no_space_left_in_location/ },
  { reason: "addresses-exhausted", code: /no_subnet_available/ },
  { reason: "already-exists", code: /uniqueness_error|\w+_already_(defined|added|applied)/ },
  {
    reason: "in-use",
    code: /resource_in_use|ip_not_available|\w+_already_(attached|assigned|used)/,
  },
  { reason: "blocked", code: /protected|resource_locked|server_not_stopped/ },
  { reason: "unsupported", code: /unsupported_error|deprecated_api_endpoint/ },
  {
    reason: "invalid-request",
    code: /invalid_(input|\w+_type)|json_error|networks_overlap|ip_not_owned|\w+_not_attached_to_network/,
  },
];

const KNOWN_CODE = RULES.map(({ code }) => code.source).join("|");

/** Hetzner Cloud. hcloud-go prints `message (code)` or `message (code, correlation ID)`. */
export const hetzner: Provider = {
  name: "hetzner",
  shapes: [
    { when: { "error.code": /^[a-z_]+$/ }, codes: ["error.code"], message: "error.message" },
  ],
  formats: [
    new RegExp(
      String.raw`(?<=^|[:=\]] |[=[])(?<message>[^\s:=[\]][^\n:=[\]]{0,200}) \((?<code>${KNOWN_CODE})(?:, [\w-]+)?\)(?!:| \w+ )`,
      "dgm",
    ),
  ],
  rules: RULES,
};
