/** What the controller demands at start-up, and the mistakes that it lets through. */
import type { ConfigCode } from "../../../shared/codes/config.js";
import type { ValueProblem } from "../../engine/finding.js";
import { isPlainObject } from "../../engine/value-types.js";
import { usesInstancePrincipals } from "./config.js";
import { MODES, type OciFile } from "./keys.js";
import { hasDamagedBody, isEncrypted, privateKeyFault } from "./private-key.js";

export interface OciProblem extends ValueProblem {
  /** The key at fault, whether it is written or not. */
  readonly path: string;
}

/** What stops the controller or its login. */
const ERRORS: readonly ConfigCode[] = [
  "oci-missing-key",
  "oci-conflicting-logins",
  "oci-invalid-mode",
  "oci-invalid-private-key",
];

/** The kinds of OCID that a key takes. The root compartment is the tenancy. */
const OCID_KINDS = new Map([
  ["auth.tenancy", ["tenancy"]],
  ["auth.user", ["user"]],
  ["auth.compartment", ["compartment", "tenancy"]],
  ["compartment", ["compartment", "tenancy"]],
  ["metrics.compartmentID", ["compartment", "tenancy"]],
  ["vcn", ["vcn"]],
  ["loadBalancer.subnet1", ["subnet"]],
  ["loadBalancer.subnet2", ["subnet"]],
]);

function problem(code: ConfigCode, path: string, predicate: string, hint: string): OciProblem {
  return { code, path, message: `${path} ${predicate}.`, hint, isError: ERRORS.includes(code) };
}

const missing = (path: string, hint: string) =>
  problem("oci-missing-key", path, "is not set", hint);

const suspicious = (path: string, predicate: string, hint: string) =>
  problem("oci-suspicious-value", path, predicate, hint);

function leftToMetadata(path: string): OciProblem {
  const predicate = "is not set, so the controller asks the instance that it runs on";
  const hint = "Set it, unless that instance's own is the right one and its metadata is in reach.";
  return problem("oci-left-to-metadata", path, predicate, hint);
}

function* login(file: OciFile): Iterable<OciProblem> {
  if (!(file.compartment ?? file.auth?.compartment)) yield leftToMetadata("compartment");
  if (usesInstancePrincipals(file)) {
    if (!file.useWorkloadIdentity) return;
    const predicate = "and useInstancePrincipals exclude each other";
    yield problem("oci-conflicting-logins", "useWorkloadIdentity", predicate, "Keep one of them.");
    return;
  }
  if (!file.auth?.region) yield leftToMetadata("auth.region");
  if (!file.useWorkloadIdentity) yield* apiKey(file.auth ?? {});
}

function* apiKey(auth: NonNullable<OciFile["auth"]>): Iterable<OciProblem> {
  for (const name of ["tenancy", "user", "key", "fingerprint"] as const) {
    const hint = "An API key needs it. To log in without one, set `useInstancePrincipals: true`.";
    if (!auth[name]) yield missing(`auth.${name}`, hint);
  }
  if (auth.fingerprint && !/^[\da-f]{2}(:[\da-f]{2}){15}$/i.test(auth.fingerprint)) {
    const hint = "Copy it from the user's API keys in the OCI console.";
    yield suspicious("auth.fingerprint", "is not 16 pairs of hex digits between colons", hint);
  }
  if (auth.passphrase && auth.passphrase.reveal() !== auth.keyPassphrase?.reveal()) {
    const predicate =
      "has no effect: the controller unlocks the key with auth.key_passphrase alone";
    const hint = "If the key is encrypted, give both keys the same value.";
    yield problem("oci-passphrase-ignored", "auth.passphrase", predicate, hint);
  }
  if (auth.key) yield* privateKey(auth.key.reveal(), !!(auth.passphrase ?? auth.keyPassphrase));
}

function* privateKey(pem: string, hasPassphrase: boolean): Iterable<OciProblem> {
  const fault = privateKeyFault(pem);
  if (fault) {
    yield problem("oci-invalid-private-key", "auth.key", ...fault);
  } else if (hasDamagedBody(pem)) {
    yield suspicious("auth.key", "does not hold plain base64", "Paste the whole PEM file again.");
  } else if (isEncrypted(pem) && !hasPassphrase) {
    const hint = "The key is encrypted. Put its passphrase in single quotes.";
    yield missing("auth.key_passphrase", hint);
  }
}

function* loadBalancers({ loadBalancer, vcn }: OciFile): Iterable<OciProblem> {
  if (!loadBalancer || loadBalancer.disabled) return;
  const { subnet1, subnet2, securityListManagementMode: mode } = loadBalancer;
  if (!subnet1 && !vcn) {
    yield missing(
      "vcn",
      "Load balancers need it or loadBalancer.subnet1, unless they are disabled.",
    );
  }
  if (subnet1 && subnet1 === subnet2) {
    const hint = "For one regional subnet, leave subnet2 out.";
    yield suspicious("loadBalancer.subnet2", "is the same as subnet1", hint);
  }
  if (mode !== undefined && !MODES.some((choice) => choice === mode)) {
    const meant = MODES.find((choice) => choice.toLowerCase() === mode.trim().toLowerCase());
    const hint = meant ? `Write it exactly as ${meant}.` : "Leave it out to get All.";
    const path = "loadBalancer.securityListManagementMode";
    yield {
      ...problem("oci-invalid-mode", path, "must be All, Frontend or None", hint),
      replacement: meant,
    };
  }
}

function* metrics(file: OciFile): Iterable<OciProblem> {
  if (!file.metrics) return;
  for (const name of ["compartmentID", "namespace", "resourceGroup"] as const) {
    const hint = "Set it, or remove the metrics block.";
    if (!file.metrics[name]) yield missing(`metrics.${name}`, hint);
  }
}

function* rateLimits({ rateLimiter = {} }: OciFile): Iterable<OciProblem> {
  for (const [name, limit] of Object.entries(rateLimiter)) {
    const hint = "To set no limit, write `disableRateLimiter: true`.";
    if (Number(limit) < 0) yield suspicious(`rateLimiter.${name}`, "is negative", hint);
  }
}

function* ocids(file: OciFile): Iterable<OciProblem> {
  const child = (parent: unknown, name: string) =>
    isPlainObject(parent) ? parent[name] : undefined;
  for (const [path, kinds] of OCID_KINDS) {
    const text = path.split(".").reduce(child, file);
    if (typeof text !== "string") continue;
    // ocid1.subnet.oc1.phx.aaaa
    const [, kind = ""] = /^ocid(?:1\.|v1:)(\w+)[.:][\w.:-]+$/.exec(text) ?? [];
    if (kinds.includes(kind)) continue;
    const hint = "Copy the OCID from the OCI console; a name does not work.";
    yield suspicious(path, `is not the OCID of a ${kinds.join(" or ")}`, hint);
  }
}

function* oldPassphrase({ auth }: OciFile): Iterable<OciProblem> {
  if (!auth?.keyPassphrase || auth.passphrase) return;
  const hint = "Add `passphrase` with the same value, but keep this key: only it unlocks the key.";
  yield problem("oci-deprecated-key", "auth.key_passphrase", "is deprecated", hint);
}

export function problemsOf(file: OciFile): OciProblem[] {
  const checks = [login, loadBalancers, metrics, rateLimits, ocids, oldPassphrase];
  return checks.flatMap((check) => [...check(file)]);
}
