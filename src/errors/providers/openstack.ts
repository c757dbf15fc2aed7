import type { Provider, Shape } from "../provider.js";

/** Nova, Cinder and Manila name the kind of fault in the body's one key. */
const faults = [
  "itemNotFound",
  "badRequest",
  "forbidden",
  "conflictingRequest",
  "overLimit",
  "computeFault",
].map((fault): Shape => ({
  when: { [`${fault}.message`]: /./ },
  code: fault,
  message: `${fault}.message`,
  status: `${fault}.code`,
  retryAfter: `${fault}.retryAfter`,
}));

/** Nova, Cinder, Neutron, Octavia and Keystone, and gophercloud in each of its major versions. */
export const openstack: Provider = {
  name: "openstack",
  // The services look things up by UUID alone, and say the same of a live one's name.
  ids: /^$|^[\da-f-]{36}$/i,
  shapes: [
    ...faults,
    {
      when: { "NeutronError.type": /./ },
      codes: ["NeutronError.type"],
      message: "NeutronError.message",
    },
    // Octavia, then Keystone.
    { when: { faultcode: /./ }, message: "faultstring" },
    { when: { "error.title": /./ }, message: "error.message", status: "error.code" },
  ],
  formats: [
    /Expected HTTP response code \[[\d ]*\] when accessing \[(?<method>[A-Z]+) (?<url>[^\s\]]*)\], but got (?<status>\d{3}) instead:?\s?/dg,
    // gophercloud v1 has a sentence of its own for some statuses.
    /((?<as400>Bad request with)|(?<as403>Request forbidden)|(?<as404>Resource not found)): \[(?<method>[A-Z]+) (?<url>[^\s\]]*)\], error message: /dg,
  ],
  rules: [
    {
      reason: "login-failed",
      status: [404],
      says: /^could not find (application credential|project|user|domain|trust|token)|^failed to validate token/,
    },
    {
      reason: "not-found",
      code: /itemNotFound/,
      says: /^(instance|volume|snapshot|backup|share) \S+ could not be found/,
    },
    { reason: "wrong-endpoint", says: /^the resource could not be found|^malformed request url/ },
    {
      reason: "dependency-not-found",
      code: /itemNotFound/,
      says: /^(flavor|image)/,
      absentIfAsked: true,
    },
    {
      reason: "not-found",
      code: /(Port|Network|Subnet|Router|FloatingIP|SecurityGroup(Rule)?|Trunk)NotFound/,
    },
    {
      reason: "not-found",
      status: [404],
      says: /^(load ?balancer|listener|pool|member|health ?monitor|l7policy) \S+ not found/,
    },
    { reason: "quota-exceeded", code: /overLimit|forbidden/, says: /maximum number of/ },
    { reason: "addresses-exhausted", code: /IpAddressGenerationFailure|.*AddressExhausted/ },
    { reason: "already-exists", status: [409], says: /^(another|duplicate)|already has a/ },
    {
      reason: "busy",
      status: [400, 409],
      says: /is immutable|invalid state|while it is in|status must be/,
    },
  ],
  phrases: {
    "credentials-missing": /you must provide/,
    "wrong-endpoint": /no suitable \w+ could be found/,
    "invalid-request": /due to incorrect syntax|input (provided )?for argument/,
    "invalid-response": /original_name\/id not found/,
    "bad-configuration": /found \d+ \w+ matching|multiple results/,
    conflict: /due to a conflict/,
    busy: /provisioning status: pending_\w+/,
    "no-capacity": /no valid host/,
    timeout: /a time out occurred/,
  },
};
