import { CAUSES_OF_REFUSAL, CODED_NOT_FOUND, MISSING_THING } from "../common/status-codes.js";
import { ERROR_START, type ReplyFormat, type ErrorSource, type BodyShape } from "../rule-types.js";

/** Nova, Cinder and Manila name the kind of fault in the body's one key. */
const FAULT_SHAPES = [
  "itemNotFound",
  "badRequest",
  "forbidden",
  "conflictingRequest",
  "overLimit",
  "computeFault",
].map((fault): BodyShape => ({
  when: { [`${fault}.message`]: /./ },
  impliedCode: fault,
  message: `${fault}.message`,
  status: `${fault}.code`,
  retryAfter: `${fault}.retryAfter`,
}));

/** `[GET https://nova.test/servers]` */
const REQUEST = String.raw`\[(?<method>[A-Z]+) (?<url>[^\s\]]*)\]`;

/** gophercloud v1 prints words for some statuses: `Request forbidden: [GET url], error message: `. */
const describeWordedStatus = (words: string, impliedStatus: number): ReplyFormat => ({
  marker: `${words}: [`,
  pattern: new RegExp(String.raw`${words}: ${REQUEST}, error message: `, "dg"),
  impliedStatus,
});

/** instance 5f0c1c2e could not be found */
const MISSING_ITEM = /^(instance|volume|snapshot|backup|share) \S+ could not be found/;

/** Nova, Cinder, Neutron, Octavia and Keystone, through gophercloud and the Python clients. */
export const openstack: ErrorSource = {
  name: "openstack",
  // A UUID, or the number that early releases used.
  idPattern: /^([\da-f-]{32,36}|\d+)$/i,
  shapes: [
    ...FAULT_SHAPES,
    {
      when: { "NeutronError.type": /./ },
      codes: ["NeutronError.type"],
      message: "NeutronError.message",
    },
    // Octavia
    { when: { faultcode: /./ }, message: "faultstring" },
    // Keystone
    { when: { "error.title": /./ }, message: "error.message", status: "error.code" },
  ],
  formats: [
    // Expected HTTP response code [200] when accessing [GET https://nova.test/servers], but got 404 instead: {...}
    {
      marker: " when accessing [",
      pattern: new RegExp(
        String.raw`(Expected )?HTTP response code \[[\d ]*\] when accessing ${REQUEST}, ` +
          String.raw`but got (?<status>\d{3}) instead:?\s?`,
        "dg",
      ),
    },
    describeWordedStatus("Bad request with", 400),
    describeWordedStatus("Request forbidden", 403),
    describeWordedStatus("Resource not found", 404),
    // Python: Instance 5f0c1c2e could not be found. (HTTP 404) (Request-ID: req-1)
    {
      marker: ") (Request-ID: req-",
      pattern: new RegExp(
        String.raw`${ERROR_START}(?<message>\w[^\n:]{0,400}) \(HTTP (?<status>404)\) \(Request-ID: req-[\w-]*\)`,
        "dgm",
      ),
    },
    // openstacksdk: NotFoundException: 404: Client Error for url: https://nova.test/servers/a, Instance a could not be found.
    // Where the caller has put its own words in place of the status: No Server found for a: Client Error for url: ...
    // Glance's page repeats the status before its sentence.
    {
      marker: " Error for url: ",
      needsResource: true,
      pattern:
        /((\w+Exception: )?\(?(?<status>\d{3})[:)] |(?<=: ))(Client|Server) Error for url: (?<url>\S*[^\s,]),? (404 Not Found: )?/dg,
    },
  ],
  rules: [
    {
      reason: "login-failed",
      statuses: [404],
      // Could not find Application Credential: 0a1b.
      says: [
        /^could not find (application credential|project|user|domain|trust|token)\b/,
        "failed to validate token",
      ],
    },

    { reason: "not-found", codes: ["itemNotFound"], says: [MISSING_ITEM] },
    // The Python clients print the sentence without its body.
    {
      reason: "unproven-not-found",
      hasBody: false,
      says: [MISSING_THING],
      absentIfAsked: true,
    },
    // The resource could not be found.
    {
      reason: "wrong-endpoint",
      says: [/^the resource could not be found/, "malformed request url"],
    },
    // Flavor m1.small could not be found.
    {
      reason: "dependency-not-found",
      codes: ["itemNotFound"],
      says: [/^(flavor|image)\b/],
      absentIfAsked: true,
    },
    {
      reason: "not-found",
      codes: [
        "PortNotFound",
        "NetworkNotFound",
        "SubnetNotFound",
        "RouterNotFound",
        "FloatingIPNotFound",
        "SecurityGroupNotFound",
        "SecurityGroupRuleNotFound",
        "TrunkNotFound",
      ],
      // The same codes are in other services' logs, where they prove nothing.
      hasBody: true,
    },
    {
      reason: "not-found",
      statuses: [404],
      // Load Balancer 5f0c1c2e not found.
      says: [/^(load ?balancer|listener|pool|member|health ?monitor|l7policy) \S+ not found/],
    },
    {
      reason: "dependency-not-found",
      codes: ["ExternalGatewayForFloatingIPNotFound"],
      hint: "No router joins the port's subnet to the floating network. Add one, or use another floating network.",
    },
    { ...CODED_NOT_FOUND, hasBody: true },

    { reason: "addresses-exhausted", codes: ["IpAddressGenerationFailure", "*AddressExhausted"] },
    { reason: "no-capacity", codes: ["NoValidHost", "NoNetworkAvailable", "NoVRIDAvailable"] },
    // Another Listener on this Load Balancer is already using protocol_port 80
    { reason: "already-exists", statuses: [409], says: [/^(another|duplicate) /, "already has a"] },
    {
      reason: "blocked",
      statuses: [409],
      // Cannot 'attach_volume' instance 5f0c1c2e while it is in vm_state error
      says: [/while it is in vm_state (error|deleted|soft-delete)/, /^instance \S+ is locked/],
      hint:
        "The server is locked, deleted or in ERROR, and waiting will not change that. " +
        "Unlock, repair or replace it.",
    },
    {
      reason: "busy",
      statuses: [400, 409],
      says: ["is immutable", "invalid state", "while it is in", "status must be", "is not ready"],
    },
    {
      reason: "conflict",
      codes: ["*GenerationConflict", "*UpdateConflict", "*Concurrent*", "RevisionNumber*"],
    },
    { reason: "in-use", codes: ["*InUse*", "*AlreadyAllocated", "*AlreadyAssociated"] },
    { reason: "already-exists", codes: ["*Exists", "Duplicate*"], statuses: [409] },
    {
      reason: "quota-exceeded",
      codes: ["*OverQuota", "*QuotaExceeded", "*LimitReached"],
      statuses: [409],
    },
    { reason: "busy", codes: ["*PendingState", "StateInvalid"], statuses: [409] },
    {
      reason: "invalid-request",
      statuses: [409],
      says: ["multiple possible networks", "more than one possible network"],
      hint: "The project has several networks. Name the one that the server should use.",
    },
    // Nova and Neutron, whose replies have a code, mostly use 409 for what cannot be done at all.
    {
      reason: "blocked",
      statuses: [409],
      codes: ["*"],
      hint:
        "The request conflicts with how things are set up, and a retry will not help. " +
        "Check the object's state, and what is attached to it.",
      yieldsTo: [...CAUSES_OF_REFUSAL, "conflict"],
    },
  ],
  wordings: [
    {
      reason: "credentials-missing",
      hint: "The login settings are incomplete, or do not go together. `cloud-provider-core check` names the key.",
      says: [
        // You must provide exactly one of DomainID or DomainName to authenticate by Username
        {
          from: ["you"],
          pattern:
            /you must provide [^.:\n]{1,80} (to authenticate|in a scope|application credential\w*)/y,
        },
        "passwordcredentials and tokencredentials",
        "required for auth plugin",
      ],
    },
    {
      reason: "wrong-endpoint",
      hint:
        "The catalog has no such service in this region. " +
        "Check region and os-endpoint-type; `cloud-provider-core probe` lists what there is.",
      says: ["no suitable endpoint could be found", "no suitable service could be found"],
    },
    {
      reason: "invalid-request",
      says: ["missing input for argument"],
    },
    {
      reason: "wrong-endpoint",
      hint: "Check that auth-url is Keystone's address. It usually ends in /v3.",
      says: ["versioned identity endpoints", "no supported version available"],
    },
    { reason: "invalid-response", says: ["original_name/id not found"] },
    {
      reason: "bad-configuration",
      hint: "The name fits several objects. Give the ID instead.",
      // Found 2 networks matching private
      says: [
        { from: ["found"], pattern: /found \d+ \w+ matching/y },
        "multiple possible networks found",
      ],
    },
    {
      reason: "busy",
      says: ["is immutable and cannot be updated", "while it is in task_state"],
    },
    { reason: "forbidden", says: ["policy doesn't allow"] },
    {
      reason: "no-capacity",
      says: ["no valid host", "no valid backend"],
      hint: "No compute host can take this flavor. Wait, or try another flavor or zone.",
    },
    {
      reason: "server-error",
      says: [
        "unexpected api error",
        "server has either erred",
        "unexpected error prevented the server",
      ],
    },
    { reason: "timeout", says: ["a time out occurred"] },
  ],
  hints: {
    unauthenticated:
      "Keystone refused the credentials or the token. `cloud-provider-core probe` tries the login step by step.",
    forbidden:
      "The cloud's policy refuses this call. " +
      "Check the user's roles in the project, and an application credential's access rules.",
    "quota-exceeded":
      "The project's quota is used up. Free something or ask for more; `openstack quota show` lists it.",
  },
};
