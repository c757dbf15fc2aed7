/** What the controller demands at start-up, and the mistakes that it lets through. */
import type { Rules } from "../../engine/dialect.js";
import { escalate } from "../../engine/finding.js";
import type { Model, SectionView } from "../../engine/model.js";
import { respell, rule, type ConfigRule } from "../../engine/rules/index.js";
import { makeRuleName, type Keys } from "../../engine/rules/rule.js";
import { findKeyCalled } from "../../engine/table.js";
import {
  API_KEY,
  checkText,
  demand,
  findRead,
  getAuth,
  getRoot,
  hasLockedKey,
  isOn,
  isWritten,
  lacks,
  makesLoadBalancers,
  readText,
  usesApiKey,
  usesInstance,
} from "./as-read.js";
import {
  AUTH,
  CLOUD_PROVIDER_YAML,
  LOAD_BALANCER,
  METRICS,
  MODES,
  MOVED_KEYS,
  RATE_LIMITER,
} from "./keys.js";
import { findKeyFault, hasDamagedBody, isEncrypted } from "./private-key.js";

function takesOcid(keys: Keys, ...kinds: string[]): ConfigRule {
  const explanation = `{key} is not the OCID of a ${kinds.join(" or ")}.`;
  const hint = "Copy the OCID from the OCI console; a name does not work.";
  // ocid1.subnet.oc1.phx.aaaa
  return checkText(
    keys,
    { name: makeRuleName(keys, "ocid"), explanation, hint },
    (text) => !kinds.includes(/^ocid(?:1\.|v1:)(\w+)[.:][\w.:-]+$/.exec(text)?.[1] ?? ""),
  );
}

/** The root compartment is the tenancy. */
const takesCompartment = (key: string) => takesOcid(key, "compartment", "tenancy");

/** A deprecated key that belongs at the top level is moved by `fix`, unless it is there already. */
function deprecate(name: string, successor = `\`${name}\` at the top level`): ConfigRule {
  return rule({
    name: makeRuleName(name, "deprecated"),
    at: name,
    code: "oci-deprecated-key",
    explanation: `${name} is deprecated here, and still works.`,
    hint: `Set ${successor} instead.`,
    check(view) {
      const [at, key] = [findRead(view, name), findKeyCalled(CLOUD_PROVIDER_YAML, name)];
      const isMovable = key && !findRead(getRoot(view), name);
      return (
        at && {
          at,
          isAboutName: true,
          edits: isMovable ? at.entry.rename({ section: CLOUD_PROVIDER_YAML, key }) : [],
        }
      );
    },
  });
}

const LEFT_TO_METADATA = {
  code: "oci-left-to-metadata",
  severity: "warning",
  explanation: "{key} is not set, so the controller asks the instance that it runs on.",
  hint: "Set it, unless that instance's own is the right one and its metadata is in reach.",
} as const;

const demandsLogin = (view: SectionView) =>
  usesApiKey(view) &&
  view.model.options.credentials !== "external" &&
  !view.model.contents.isIncomplete;

const TOP_RULES: readonly ConfigRule[] = [
  demand("compartment", {
    ...LEFT_TO_METADATA,
    when: (view) => lacks(getAuth(view), "compartment"),
  }),
  takesCompartment("compartment"),
  takesOcid("vcn", "vcn"),
  rule({
    name: "two-logins",
    at: "useWorkloadIdentity",
    code: "oci-conflicting-logins",
    severity: "error",
    explanation: "useWorkloadIdentity and useInstancePrincipals exclude each other.",
    hint: "Keep one of them.",
    when: (view) => usesInstance(view) && isOn(view, "useWorkloadIdentity"),
  }),
  rule({
    name: "load-balancer-required",
    code: "missing-key",
    severity: "error",
    explanation:
      "There is no loadBalancer block, so the controller manager crashes at start-up. OCI's storage drivers need none.",
    hint: "Add the block. To have no load balancers, set `disabled: true` in it.",
    when: ({ model }) => !isWritten(model.getView(LOAD_BALANCER)) && !model.contents.isIncomplete,
    onlyWarnsIf: ({ model }) => model.options.consumer === undefined,
    check({ model }) {
      const misspelling = model.getView(LOAD_BALANCER).blocks[0]?.block.ignoredBy;
      if (!misspelling) return { path: LOAD_BALANCER.name };
      return model.options.consumer
        ? [escalate(misspelling, "Without the block, the controller manager crashes.")]
        : [];
    },
  }),
];

const AUTH_RULES: readonly ConfigRule[] = [
  demand("region", {
    ...LEFT_TO_METADATA,
    when: (view) => !usesInstance(view) && !view.model.contents.isIncomplete,
  }),
  demand(API_KEY, {
    name: "api-key-required",
    hint: "An API key needs it. To log in without one, set `useInstancePrincipals: true`.",
    when: demandsLogin,
  }),
  demand("keyPassphrase", {
    hint: "The key is encrypted, and only this key unlocks it. Put its passphrase in single quotes.",
    when: (view) => demandsLogin(view) && hasLockedKey(view) && lacks(view, "passphrase"),
  }),
  takesOcid("tenancy", "tenancy"),
  takesOcid("user", "user"),
  takesCompartment("compartment"),
  checkText(
    "fingerprint",
    {
      name: "fingerprint-form",
      explanation: "fingerprint is not 16 pairs of hex digits between colons.",
      hint: "Copy it from the user's API keys in the OCI console.",
      when: usesApiKey,
    },
    (text) => !/^[\da-f]{2}(:[\da-f]{2}){15}$/i.test(text),
  ),
  checkText(
    "key",
    {
      name: "key-form",
      code: "oci-invalid-private-key",
      severity: "error",
      explanation: "key is not an RSA private key as PEM text, so no login works.",
      when: usesApiKey,
    },
    (pem) => findKeyFault(pem) ?? false,
  ),
  checkText(
    "key",
    {
      name: "key-damaged",
      explanation: "key does not hold plain base64.",
      hint: "Paste the whole PEM file again.",
      when: usesApiKey,
    },
    (pem) => !findKeyFault(pem) && hasDamagedBody(pem),
  ),
  checkText(
    "passphrase",
    {
      name: "passphrase-ignored",
      code: "oci-passphrase-ignored",
      explanation:
        "passphrase has no effect: the controller unlocks the key with key_passphrase alone.",
      hint: "If the key is encrypted, give both keys the same value.",
      when: usesApiKey,
    },
    (text, view) =>
      text !== readText(view, "keyPassphrase") && {
        isError: demandsLogin(view) && hasLockedKey(view),
      },
  ),
  checkText(
    "keyPassphrase",
    {
      name: "key-passphrase-deprecated",
      code: "oci-deprecated-key",
      explanation: "key_passphrase is deprecated.",
      hint: "Add `passphrase` with the same value, but keep this key: only it unlocks the key.",
    },
    (_, view) => lacks(view, "passphrase"),
  ),
  ...MOVED_KEYS.map((name) => deprecate(name)),
];

const LOAD_BALANCER_RULES: readonly ConfigRule[] = [
  rule({
    name: "vcn-required",
    code: "oci-missing-key",
    severity: "error",
    explanation: "vcn is not set.",
    hint: "Load balancers need it or loadBalancer.subnet1, unless they are disabled.",
    when: (view) =>
      makesLoadBalancers(view) && lacks(view, "subnet1") && lacks(getRoot(view), "vcn"),
    check: (view) => ({ at: findRead(getRoot(view), "vcn"), isAboutName: true, path: "vcn" }),
  }),
  takesOcid(["subnet1", "subnet2"], "subnet"),
  checkText(
    "subnet2",
    {
      name: "subnet-twice",
      explanation: "subnet2 is the same as subnet1.",
      hint: "For one regional subnet, leave subnet2 out.",
      when: makesLoadBalancers,
    },
    (text, view) => text === readText(view, "subnet1"),
  ),
  checkText(
    "securityListManagementMode",
    {
      name: "mode-choice",
      code: "oci-invalid-mode",
      severity: "error",
      explanation: "{key} must be All, Frontend or None.",
      when: makesLoadBalancers,
    },
    (text) => {
      const replacement = respell(text, MODES);
      return (
        text !== replacement && {
          replacement,
          hint: replacement ? `Write it exactly as ${replacement}.` : "Leave it out to get All.",
        }
      );
    },
  ),
  deprecate("disableSecurityListManagement", "`securityListManagementMode` (`None` for true)"),
];

const NEGATIVE_LIMIT = checkText(
  ["rateLimitQPSRead", "rateLimitBucketRead", "rateLimitQPSWrite", "rateLimitBucketWrite"],
  {
    name: "rate-limit-negative",
    explanation: "{key} is negative.",
    hint: "To set no limit, write `disableRateLimiter: true`.",
  },
  (text) => /^-[\d._]*[1-9]/.test(text),
);

const METRICS_RULES = [
  demand(["compartmentID", "namespace", "resourceGroup"], {
    hint: "Set it, or remove the metrics block.",
    when: isWritten,
  }),
  takesCompartment("compartmentID"),
];

const isSwitchedOff = ({ contents }: Model) => contents.blocks.length === 0;

const EMPTY_FILE = rule({
  name: "empty-file",
  code: "oci-wrong-file",
  severity: "error",
  explanation: "This is an empty file, not OCI's cloud-provider.yaml.",
  hint: "The file is a YAML map with keys such as `auth` and `compartment`.",
  when: ({ model }) => isSwitchedOff(model) && !model.contents.isIncomplete,
});

export const RULES: Rules = {
  sections: [
    { section: CLOUD_PROVIDER_YAML, rules: [EMPTY_FILE] },
    { section: CLOUD_PROVIDER_YAML, rules: TOP_RULES, isSwitchedOff },
    { section: AUTH, rules: AUTH_RULES, isSwitchedOff, alsoIfAbsent: true },
    { section: LOAD_BALANCER, rules: LOAD_BALANCER_RULES },
    { section: RATE_LIMITER, rules: [NEGATIVE_LIMIT] },
    { section: METRICS, rules: METRICS_RULES },
  ],
  isUnused({ key: { field } }, view) {
    if (view.section !== AUTH) return false;
    if (!/passphrase$/i.test(field)) return API_KEY.includes(field) && !usesApiKey(view);
    return (
      !usesApiKey(view) ||
      !isEncrypted(readText(view, "key")) ||
      (field === "passphrase" && !hasLockedKey(view))
    );
  },
  hasLogin: (view) =>
    !usesApiKey(view) ||
    !(API_KEY.some((each) => lacks(getAuth(view), each)) || hasLockedKey(getAuth(view))),
  spelling: {
    // This is a name in ~/.oci/config, which is a different file.
    advice: [[/^keyfile$/, "The controller reads no key file: put the PEM text in auth.key."]],
  },
};
