import type { Provider, Shape } from "../provider.js";

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const MISSING = /^(instance|server|volume|snapshot|backup|share) .+ (could not be|not) found/;

/** Nova, Cinder and Manila name the kind of fault in the body's one key. */
const faults = [
  "itemNotFound",
  "badRequest",
  "forbidden",
  "conflictingRequest",
  "overLimit",
  "computeFault",
  "serviceUnavailable",
].map((fault): Shape => ({
  when: { [`${fault}.message`]: /^/ },
  code: fault,
  message: `${fault}.message`,
  status: `${fault}.code`,
  retryAfter: `${fault}.retryAfter`,
}));

/** Nova, Cinder, Neutron, Octavia and Keystone, and gophercloud in each of its major versions. */
export const openstack: Provider = {
  name: "openstack",
  shapes: [
    ...faults,
    {
      when: { "NeutronError.type": /^/ },
      codes: ["NeutronError.type"],
      message: "NeutronError.message",
    },
    { when: { faultcode: /^(Client|Server)$/ }, message: "faultstring" },
    {
      when: { "error.title": /^/, "error.code": /^\d+$/ },
      message: "error.message",
      status: "error.code",
    },
  ],
  formats: [
    /Expected HTTP response code \[[\d ]*\] when accessing \[(?<method>[A-Z]+) (?<url>[^\s\]]*)\], but got (?<status>\d{3}) instead:?\s?/dg,
  ],
  formatsByStatus: {
    400: /Bad request with: \[(?<method>[A-Z]+) (?<url>[^\s\]]*)\], error message: ?/dg,
    403: /Request forbidden: \[(?<method>[A-Z]+) (?<url>[^\s\]]*)\], error message: ?/dg,
    404: /Resource not found: \[(?<method>[A-Z]+) (?<url>[^\s\]]*)\], error message: ?/dg,
  },
  rules: [
    {
      reason: "login-failed",
      status: [404],
      says: /^could not find (application credential|project|user|domain|trust|token|role)|^failed to validate token/,
    },
    { reason: "not-found", code: /itemNotFound/, says: MISSING, subject: UUID },
    // Nova looks a server up by its UUID alone, and says the same of a live server's name.
    {
      reason: "unproven-not-found",
      code: /itemNotFound/,
      says: MISSING,
      subject: /^\S+$/,
      absentIfAsked: true,
    },
    {
      reason: "dependency-not-found",
      code: /itemNotFound/,
      says: /^(flavor|image|port|network) \S+ could not be found/,
      absentIfAsked: true,
    },
    {
      reason: "wrong-endpoint",
      status: [404],
      says: /^the resource could not be found|^not found/,
    },
    {
      reason: "not-found",
      code: /(Port|Network|Subnet|SubnetPool|Router|FloatingIP|SecurityGroup|SecurityGroupRule|Trunk|QosPolicy)NotFound/,
    },
    {
      reason: "not-found",
      status: [404],
      says: /^(load ?balancer|listener|pool|member|health ?monitor|l7 ?(policy|rule)) \S+ not found/,
    },
    { reason: "dependency-not-found", code: /\w+NotFound/, status: [404] },
    { reason: "quota-exceeded", code: /OverQuota/ },
    {
      reason: "quota-exceeded",
      code: /overLimit|forbidden/,
      says: /\w+(limitexceeded|availablequota)|maximum number of/,
    },
    {
      reason: "addresses-exhausted",
      code: /IpAddressGenerationFailure|ExternalIpAddressExhausted/,
    },
    { reason: "already-exists", code: /\w+(Exists|AlreadyAllocated)|Duplicate\w+/ },
    { reason: "already-exists", status: [409], says: /^another \w+|^duplicate|already has a/ },
    { reason: "in-use", code: /\w+InUse\w*|\w+AlreadyAssociated/ },
    { reason: "blocked", status: [409], says: /is locked|vm_state error/ },
    {
      reason: "busy",
      status: [400, 409],
      says: /is immutable|invalid state|while it is in|status must be|is not ready/,
    },
    { reason: "no-capacity", says: /no valid (host|backend) was found/ },
    { reason: "wrong-endpoint", status: [400], says: /malformed request url/ },
  ],
  phrases: {
    "login-failed": /unable to re-authenticate/,
    "credentials-missing":
      /you must provide (a password|an application credential|exactly one of)|exactly one of (username|passwordcredentials)/,
    "wrong-endpoint":
      /no suitable (endpoint|service) could be found|no supported version available/,
    "invalid-request":
      /invalid request due to incorrect syntax|(missing input|invalid input provided) for argument/,
    "invalid-response": /flavor original_name\/id not found/,
    "bad-configuration": /found \d+ \w+ matching|multiple results where only one expected/,
    conflict: /request failed due to a conflict/,
    "no-capacity": /no valid (host|backend) was found/,
    timeout: /a time out occurred/,
  },
};
