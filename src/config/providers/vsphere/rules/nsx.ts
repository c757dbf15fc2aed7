/** The sections for NSX-T. The controller drops one that fails its checks, and starts without it. */
import type { SectionRules } from "../../../engine/dialect.js";
import type { SectionView, Setting } from "../../../engine/model.js";
import {
  makeRuleName,
  excludes,
  filePath,
  isSet,
  oneOf,
  required,
  requiredOneOf,
  valueRule,
} from "../../../engine/rules/index.js";
import { readTags, type NsxSections } from "../keys.js";

/** The ways to log in to NSX-T, each as the key that chooses it and the key that it needs. Go checks the first that is set. */
const LOGINS = [
  ["vmcAccessToken", "vmcAuthHost"],
  ["user", "password"],
  ["clientAuthKeyFile", "clientAuthCertFile"],
  ["clientAuthCertFile", "clientAuthKeyFile"],
  ["secretName", "secretNamespace"],
  ["secretNamespace", "secretName"],
] as const;

const POOL = ["ipPoolName", "ipPoolId"];
const GATEWAY = ["tier1GatewayPath", "lbServiceId"];

const chooseLogin = (view: SectionView) => LOGINS.find(([chooser]) => isSet(view, chooser))?.[0];

const wantsLoadBalancers = (nsx: NsxSections, { model }: SectionView) =>
  isSet(model.getView(nsx.loadBalancer), ["size", ...POOL, ...GATEWAY]) ||
  model.listViews(nsx.loadBalancerClass).length > 0;

/** A section that nothing uses may be incomplete. */
const wantsManager = (nsx: NsxSections, view: SectionView) =>
  wantsLoadBalancers(nsx, view) || isSet(view.model.getView(nsx.route), "routerPath");

/** With a whole login, the controller opens its files and exchanges its token at start-up, even if nothing needs NSX-T. */
export function isUnusedByNsx(
  nsx: NsxSections,
  { key: { field } }: Setting,
  view: SectionView,
): boolean {
  const isWanted = wantsManager(nsx, view);
  if (!isWanted && !(isSet(view, "host") && chooseLogin(view))) return true;
  const hasCertificate = isSet(view, "clientAuthCertFile");
  if (field.startsWith("clientAuth")) return !hasCertificate;
  if (field.startsWith("vmc")) return hasCertificate || !isSet(view, "vmcAccessToken");
  if (field === "user" || field === "password")
    return !isWanted || isSet(view, ["clientAuthCertFile", "vmcAccessToken", "secretName"]);
  return field !== "caFile" && !isWanted;
}

export function makeNsxRules(nsx: NsxSections): SectionRules[] {
  const forManager = {
    consequence: "The controller makes no routes or load balancers.",
    when: (view: SectionView) => wantsManager(nsx, view),
  };
  const forBalancers = {
    consequence: "No Service gets a load balancer.",
    when: (view: SectionView) => wantsLoadBalancers(nsx, view),
  };
  const gatewayPath = valueRule({
    name: "gateway-path-form",
    keys: ["routerPath", "tier1GatewayPath"],
    code: "invalid-path",
    explanation: "{key} is not a gateway's path, so NSX-T may not find the gateway.",
    hint: "Write it as in /infra/tier-1s/ID, not the display name.",
    accepts: [/^\/\S+$/],
  });
  const ofManager = [
    filePath(["caFile", "clientAuthCertFile", "clientAuthKeyFile"], { isDirectoryFatal: true }),
    valueRule({
      name: "host-has-scheme",
      keys: ["host", "vmcAuthHost"],
      code: "invalid-host",
      severity: "error",
      explanation:
        "{key} has a scheme, and the controller puts https:// before it once more, so it cannot be reached.",
      hint: "Remove the scheme.",
      accepts: ({ text }) => !text.includes("://"),
      check: ({ text }) => ({ replacement: /^https:\/\/([\w.:/-]+?)\/?$/.exec(text)?.[1] }),
    }),
    required("host", forManager),
    requiredOneOf(["user", "secretName", "clientAuthCertFile", "vmcAccessToken"], {
      ...forManager,
      name: "login-required",
      when: (view) => forManager.when(view) && !chooseLogin(view),
    }),
    ...LOGINS.map(([chooser, needed]) =>
      required([needed, chooser], {
        ...forManager,
        name: makeRuleName(chooser, "needs", needed),
        when: (view) => forManager.when(view) && chooseLogin(view) === chooser,
      }),
    ),
    required("clientAuthKeyFile", {
      consequence: "The controller cannot load the client certificate, and does not start.",
      when: (view) =>
        ["host", "clientAuthCertFile"].every((field) => view.soundSetting(field)) &&
        isSet(view, ["user", "vmcAccessToken"]),
    }),
  ];
  const ofBalancers = [
    gatewayPath,
    valueRule({
      name: "tags-not-json",
      keys: "tags",
      code: "wrong-type",
      severity: "error",
      explanation: "{key} is not a JSON object of strings, so no Service gets a load balancer.",
      hint: 'In INI, escape its quotes, as in tags = {\\"owner\\": \\"web\\"}.',
      accepts: ({ value }) => readTags(value) !== undefined,
    }),
    oneOf("size", { severity: "error", isUnsafe: true, consequence: forBalancers.consequence }),
    required("size", forBalancers),
    requiredOneOf(GATEWAY, forBalancers),
    requiredOneOf(["tcpAppProfileName", "tcpAppProfilePath"], forBalancers),
    requiredOneOf(["udpAppProfileName", "udpAppProfilePath"], forBalancers),
    // Go's check takes the pool of the class default in its place, but its set-up then looks for a pool with no name.
    requiredOneOf(POOL, {
      ...forBalancers,
      hint: "Set {ipPoolName} or {ipPoolId} in this section. A pool in the class default is not enough.",
    }),
    excludes("ipPoolId", "ipPoolName", {
      code: "conflicting-settings",
      severity: "error",
      explanation:
        "The IP pool is given both by name and by ID, so no Service gets a load balancer.",
    }),
  ];
  return [
    { section: nsx.nsxt, rules: ofManager, alsoIfAbsent: true },
    { section: nsx.route, rules: [gatewayPath] },
    { section: nsx.loadBalancer, rules: ofBalancers, alsoIfAbsent: true },
  ];
}
