import { CAUSES_OF_REFUSAL, MISSING_THING } from "../common/status-codes.js";
import { GRPC_CODE_NAMES } from "./grpc.js";
import type { ErrorSource, Rule } from "../rule-types.js";

/** The resource 'projects/p/zones/z/disks/a' was not found */
const MISSING = /^the resource '_+' was not found/;

const API_OFF_HINT = "The API is switched off in this project. Enable it, and wait a few minutes.";
const CONSTRAINT_HINT =
  "An organization policy forbids this. Meet its constraint, or ask for an exception.";

/** Each rule twice, since a not-found has a status in some layouts and only a code in others. */
const whenNotFound = (rules: readonly Rule[]): Rule[] =>
  rules.flatMap((rule) => [
    { ...rule, statuses: [404] },
    { ...rule, codes: ["NotFound", "ResourceNotFound"] },
  ]);

/** Google's JSON errors, Compute's operations, googleapi, gaxios and google-gax. */
export const gcp: ErrorSource = {
  name: "gcp",
  shapes: [
    // { "error": { "code": 404, "message": "No.", "errors": [{ "reason": "notFound" }] } }
    {
      when: { "error.code": /^\d+$/, "error.message": /./ },
      codes: ["error.errors.0.reason", "error.status"],
      message: "error.message",
      status: "error.code",
      retryAfter: "error.details.0.retryDelay",
    },
    {
      when: { kind: /#operation$/, "error.errors.0.code": /./ },
      codes: ["error.errors.0.code"],
      message: "error.errors.0.message",
    },
    // One of its `errors`, as libcloud prints it.
    { when: { domain: /^global$/, reason: /./ }, codes: ["reason"], message: "message" },
    // google-gax turns the status into gRPC's number. Unlike grpc-js, it has a list as `details`.
    {
      when: { code: /^\d\d?$/, "details.length": /./, name: /Error$/ },
      codes: ["reason", "code"],
      codeNames: GRPC_CODE_NAMES,
      message: "message",
    },
  ],
  formats: [
    // googleapi: Error 404: The resource 'a' was not found, notFound
    {
      marker: "googleapi: Error ",
      pattern: /googleapi: Error (?<status>\d{3}): (?<message>.*?)(, (?<code>[a-z]+[A-Z]\w*)|$)/dgm,
    },
    // Python: <HttpError 403 when requesting https://a.test/disks returned "Rate Limit Exceeded">
    {
      marker: " when requesting ",
      needsResource: true,
      pattern: /HttpError (?<status>\d{3}) when requesting \S+ returned (?<message>.*)/dg,
    },
    // GCE 503 - ZONE_RESOURCE_POOL_EXHAUSTED: No.
    { marker: "GCE ", pattern: /GCE (?<status>\d{3}) - (?<code>\w+): /dg },
    // gcloud, Terraform and a failed operation print the sentence alone: The resource 'projects/p/zones/z/disks/a' was not found
    {
      marker: "The resource '",
      needsResource: true,
      impliedCode: "notFound",
      pattern: /(?<message>The resource '_+' was not found)/dg,
    },
  ],
  rules: [
    // Compute sends both a rate limit and a full quota as 403.
    { reason: "throttled", says: ["for quota metric", "for quota group"] },
    { reason: "throttled", codes: ["concurrentLimitExceeded"] },
    {
      reason: "addresses-exhausted",
      codes: ["IP_SPACE_EXHAUSTED", "IP_SPACE_EXHAUSTED_WITH_DETAILS"],
    },
    {
      reason: "no-capacity",
      codes: [
        "ZONE_RESOURCE_POOL_EXHAUSTED",
        "ZONE_RESOURCE_POOL_EXHAUSTED_WITH_DETAILS",
        "*RESOURCE_POOL_EXHAUSTED*",
      ],
    },
    // API key not valid.
    { reason: "unauthenticated", says: [/^api key\b/] },
    { reason: "forbidden", says: ["has not been used in project"], hint: API_OFF_HINT },
    { reason: "forbidden", codes: ["accessNotConfigured"], hint: API_OFF_HINT },
    {
      reason: "forbidden",
      says: ["insufficient authentication scopes"],
      hint: "The VM's access scopes are too narrow. Give it the cloud-platform scope.",
    },
    {
      reason: "blocked",
      statuses: [403],
      says: ["billing disabled", "billing to be enabled", "billing account for"],
      hint: "The project's billing is switched off. Link an open billing account.",
    },
    // Constraint constraints/compute.vmExternalIpAccess violated for project 1.
    { reason: "blocked", says: [/\bconstraint \S+ violated/], hint: CONSTRAINT_HINT },
    { reason: "canceled", codes: ["OPERATION_CANCELED_BY_USER"] },
    { reason: "conflict", codes: ["conditionNotMet"] },
    { reason: "conflict", codes: ["ABORTED"], yieldsTo: CAUSES_OF_REFUSAL },
    // Operation operation-1 is currently deleting a node pool
    {
      reason: "busy",
      statuses: [400, 409],
      says: [/\bis currently \w+ing\b/, "running incompatible operation", "is not ready"],
    },

    ...whenNotFound([
      {
        reason: "dependency-not-found",
        says: [MISSING],
        // projects/p/zones/z/machineTypes/big
        subject: /\/(\w+Types|images|instanceTemplates|\w*networks|operations)\//,
        absentIfAsked: true,
      },
      {
        reason: "not-found",
        says: [MISSING],
        // projects/p/zones/z/disks/a: a thing inside a zone, a region or `global`. A shorter path is a scope.
        subject: /^projects\/[^/]+\/(global|(zones|regions)\/[^/]+)\/\w+\/[^/]+$/,
      },
      { reason: "scope-not-found", says: [MISSING] },
      // Not found: projects/p/locations/l/clusters/c.
      {
        reason: "dependency-not-found",
        says: [/^not found: projects\//, MISSING_THING],
        absentIfAsked: true,
      },
    ]),
    { reason: "dependency-not-found", says: [MISSING] },

    // What is left of a status once google-gax has turned it into a code.
    {
      reason: "throttled",
      codes: ["RESOURCE_EXHAUSTED"],
      hasBody: true,
      yieldsTo: ["quota-exceeded", "no-capacity"],
    },
    { reason: "unavailable", codes: ["UNAVAILABLE"] },
    { reason: "server-error", codes: ["INTERNAL"] },
    { reason: "blocked", codes: ["FAILED_PRECONDITION"], yieldsTo: CAUSES_OF_REFUSAL },
  ],
  wordings: [
    { reason: "login-failed", says: ["cannot fetch token", "invalid jwt"] },
    {
      reason: "blocked",
      // Constraint constraints/compute.vmExternalIpAccess violated for project 1.
      says: [{ from: ["constraint"], pattern: /constraint \S+ violated for project/y }],
      hint: CONSTRAINT_HINT,
    },
    {
      reason: "credentials-missing",
      says: [
        "default credentials",
        "not currently have an active account",
        // metadata: GCE metadata "instance/service-accounts/default/token" not defined
        { from: ["gce"], pattern: /gce metadata "_+" not defined/y },
      ],
    },
    // Quota 'CPUS' exceeded.
    { reason: "quota-exceeded", says: [{ from: ["quota"], pattern: /quota '_+' exceeded/y }] },
    {
      reason: "throttled",
      says: ["quota exceeded for quota metric", "quota exceeded for quota group"],
    },
    // Permission 'compute.disks.get' denied on resource
    {
      reason: "forbidden",
      says: [{ from: ["permission"], pattern: /permission ['"]_+['"] denied/y }],
    },
    { reason: "conflict", says: ["supplied fingerprint does not match"] },
    { reason: "no-capacity", says: ["does not have enough resources available"] },
    // Required 'compute.instances.get' permission for 'projects/p'
    {
      reason: "forbidden",
      says: [{ from: ["required"], pattern: /required ['"]_+['"] permission/y }],
    },
    // The resource 'projects/p/global/networks/a' is not ready
    { reason: "busy", says: [{ from: ["resource"], pattern: /resource '_+' is not ready/y }] },
  ],
  hints: {
    forbidden: "Grant the service account a role that allows this call, in the right project.",
  },
};
