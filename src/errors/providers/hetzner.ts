import { CAUSES_OF_REFUSAL } from "../common/status-codes.js";
import type { ErrorSource, Rule } from "../rule-types.js";

// The codes that hcloud-go lists, less those of DNS, and some that only the API's actions give.
const RULES: readonly Rule[] = [
  {
    reason: "not-found",
    codes: ["not_found"],
    // server with ID '42' not found
    // A plain word, as in "server type not found", is no ID.
    says: [
      /^(server|volume|load.balancer|network|firewall|\w+_ip|floating ip) (with id )?(\W_+\W |\d+ )?not found$/,
    ],
  },
  { reason: "dependency-not-found", codes: ["firewall_resource_not_found"] },
  {
    reason: "unauthenticated",
    codes: ["unauthorized"],
    hint: "The API token is wrong or was revoked. Check the Secret, and that the token has no line break.",
  },
  { reason: "forbidden", codes: ["forbidden"] },
  {
    reason: "forbidden",
    codes: ["token_readonly"],
    hint: "The API token is read-only. Make one with write access.",
  },
  {
    reason: "throttled",
    codes: ["rate_limit_exceeded"],
    hint: "The project's hourly requests are used up. Wait, and poll less often.",
  },
  {
    reason: "throttled",
    codes: [
      "ca_too_many_authorizations_failed_recently",
      "ca_too_many_certificates_issued_for_registered_domain",
      "ca_too_many_duplicate_certificates",
    ],
  },
  { reason: "quota-exceeded", codes: ["resource_limit_exceeded"] },
  { reason: "addresses-exhausted", codes: ["no_subnet_available"] },
  { reason: "conflict", codes: ["conflict"] },
  { reason: "busy", codes: ["locked"] },
  { reason: "timeout", codes: ["timeout"] },
  {
    reason: "unavailable",
    codes: ["maintenance", "bad_gateway", "robot_unavailable", "unavailable"],
  },
  // The API also gives service_error for requests that it refuses, so the words must tell.
  { reason: "blocked", codes: ["service_error"], says: ["not attached"] },
  {
    reason: "server-error",
    codes: ["service_error", "server_error", "unknown_error"],
    yieldsTo: [...CAUSES_OF_REFUSAL, "unsupported", "invalid-request"],
  },
  {
    reason: "no-capacity",
    codes: ["resource_unavailable", "placement_error", "no_space_left_in_location"],
  },
  {
    reason: "already-exists",
    codes: [
      "uniqueness_error",
      "target_already_defined",
      "server_already_added",
      "firewall_already_applied",
      "server_has_ipv4",
      "server_has_ipv6",
    ],
  },
  {
    reason: "in-use",
    codes: [
      "resource_in_use",
      "server_already_attached",
      "volume_already_attached",
      "load_balancer_already_attached",
      "primary_ip_assigned",
      "primary_ip_already_assigned",
      "source_port_already_used",
      "vswitch_id_already_used",
      "server_is_load_balancer_target",
    ],
  },
  {
    reason: "in-use",
    codes: ["ip_not_available"],
    hint: "The address is taken, or is outside the network's subnets. Choose another.",
  },
  {
    reason: "blocked",
    codes: ["protected"],
    hint: "The resource is protected. Switch its protection off first.",
  },
  {
    reason: "blocked",
    codes: ["resource_locked", "user_action_required"],
    hint: "Hetzner needs you to act first. Ask its support.",
  },
  { reason: "blocked", codes: ["server_not_stopped"], hint: "Stop the server first." },
  {
    reason: "blocked",
    codes: ["server_not_attached_to_network", "load_balancer_not_attached_to_network"],
    hint: "Attach the server and the load balancer to the same network.",
  },
  {
    reason: "blocked",
    codes: [
      "targets_without_use_private_ip",
      "firewall_managed_by_label_selector",
      "firewall_already_removed",
      "private_net_only_server",
      "missing_ipv4",
    ],
  },
  { reason: "unsupported", codes: ["unsupported_error", "deprecated_api_endpoint"] },
  {
    reason: "invalid-request",
    codes: [
      "invalid_input",
      "json_error",
      "invalid_server_type",
      "invalid_load_balancer_type",
      "ip_not_owned",
      "cloud_resource_ip_not_allowed",
      "networks_overlap",
      "incompatible_network_type",
      "primary_ip_datacenter_mismatch",
      "primary_ip_version_mismatch",
    ],
  },
];

const KNOWN_CODES = RULES.flatMap(({ codes = [] }) => codes);
/** A code that is listed, or any that comes with a correlation ID. Other words stand in brackets too. */
const CODE = String.raw`(?<code>${KNOWN_CODES.join("|")}|[a-z]+_[a-z_\d]+(?=, [\da-f]{6}))`;

/** Hetzner Cloud. */
export const hetzner: ErrorSource = {
  name: "hetzner",
  idPattern: /^\d+$/,
  shapes: [
    // { "error": { "code": "not_found", "message": "server not found" } }
    {
      when: { "error.code": new RegExp(`^(${KNOWN_CODES.join("|")})$`) },
      codes: ["error.code"],
      message: "error.message",
    },
  ],
  formats: [
    // server is locked (locked)
    // server is locked (locked, 0a1b2c)
    {
      marker: /\([a-z_\d]{6,60}(, \w+)?\)/,
      pattern: new RegExp(
        String.raw`(?<=^|[:=\]] |=)(?<message>\w[^\n:=[\]]{0,200}) \(${CODE}(, \w+)?\)(?!: [^[]| \w+ )`,
        "dgm",
      ),
    },
  ],
  rules: RULES,
  wordings: [
    {
      reason: "credentials-missing",
      hint: "Set HCLOUD_TOKEN to the 64 characters of an API token, with no line break.",
      says: ["entered token is invalid", "token contains invalid characters"],
    },
  ],
};
