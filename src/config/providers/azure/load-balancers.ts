/** What the controller lets pass in silence about its load balancers. */
import { isAtLeast } from "../../../shared/releases.js";
import type { SectionView } from "../../engine/model.js";
import {
  between,
  isSet,
  needs,
  oneOf,
  required,
  respell,
  rule,
  valueRule,
} from "../../engine/rules/index.js";
import { requireName } from "./forms.js";
import {
  FIRST_WITH_GATEWAY,
  LOAD_BALANCERS,
  POOL_TYPE,
  PROBE_MODE,
  PROBE_PATH,
  PROBE_PORT,
} from "./keys.js";
import { getMode, getTop, hasText } from "./modes.js";

const NO_LOAD_BALANCER = "Services get no load balancer";
const PRECONFIGURED = "preConfiguredBackendPoolLoadBalancerTypes";

const hasSku = (view: SectionView, sku: string) => getMode(getTop(view), "loadBalancerSku") === sku;

export const SERVICE_RULES = [
  requireName(
    [
      "vnetName",
      "vnetResourceGroup",
      "subnetName",
      "securityGroupName",
      "securityGroupResourceGroup",
    ],
    NO_LOAD_BALANCER,
  ),
  requireName(["loadBalancerName", "loadBalancerResourceGroup"], NO_LOAD_BALANCER),
  requireName("privateLinkServiceResourceGroup", "Services get no private link"),
  oneOf("loadBalancerSku", { consequence: "Load balancers are treated as basic ones." }),
  valueRule({
    name: "basic-sku",
    keys: "loadBalancerSku",
    code: "risky-setting",
    explanation: "loadBalancerSku is basic, which Azure has retired.",
    hint: "Move the cluster to a standard load balancer.",
    when: (view) => hasSku(view, "basic"),
  }),
  rule({
    name: "gateway-too-new",
    code: "ineffective-setting",
    explanation: `{key} needs release ${FIRST_WITH_GATEWAY} for this value. Before it, podIP means nodeIPConfiguration and service means basic.`,
    hint: "Upgrade the controller, or remove it.",
    when: ({ model }) => !isAtLeast(model.options.version, FIRST_WITH_GATEWAY),
    check: (view) =>
      Object.entries({ [POOL_TYPE]: "podIP", loadBalancerSku: "service" }).flatMap(([at, text]) =>
        hasText(view, at, text) ? { at } : [],
      ),
  }),
  // Text such as "none" does what leaving the key out does.
  oneOf(PRECONFIGURED, {
    severity: "error",
    consequence: "The controller changes every pool.",
    // Once it is matched, the controller stops filling the pools.
    isUnsafe: true,
    onlyWarnsIf: (view) =>
      !respell(view.text(PRECONFIGURED), view.key(PRECONFIGURED).choices ?? []),
  }),
  between("maximumLoadBalancerRuleCount", [1, 1500], {
    zeroIsUnset: true,
    consequence: "Azure allows no more.",
  }),
  between(PROBE_PORT, [1, 65535], { zeroIsUnset: true, consequence: "It is a port." }),
  valueRule({
    name: "probe-path-form",
    keys: PROBE_PATH,
    code: "invalid-path",
    explanation: "{key} does not begin with /. It is sent to Azure as it is.",
    hint: "Write only the path, such as /healthz.",
    accepts: [/^\//],
  }),
  needs("excludeMasterFromStandardLB", "loadBalancerSku", {
    equals: "standard",
    when: (view) => hasSku(view, "basic"),
  }),
  rule({
    name: "node-ip-needs-standard-sku",
    at: POOL_TYPE,
    code: "conflicting-settings",
    explanation: "A basic load balancer has no pools of IP addresses, so Azure may refuse nodeIP.",
    hint: "Use the standard SKU.",
    when: (view) => hasSku(view, "basic") && hasText(view, POOL_TYPE, "nodeIP"),
  }),
  needs("enableMigrateToIPBasedBackendPoolAPI", POOL_TYPE, {
    equals: "nodeIP",
    when: (view) => !isSet(view, "serviceGatewayEnabled"),
  }),
  needs([PROBE_PORT, PROBE_PATH], PROBE_MODE, { equals: "shared" }),
  rule({
    name: "several-need-standard-sku",
    code: "ineffective-setting",
    explanation: `${LOAD_BALANCERS.name} has no effect unless loadBalancerSku is standard.`,
    hint: "Use the standard SKU, or remove the list.",
    // Start-up refuses the list beside the service gateway.
    when: (view) => !hasSku(view, "standard") && !isSet(view, "serviceGatewayEnabled"),
    check: ({ model }) =>
      model
        .listViews(LOAD_BALANCERS)
        .slice(0, 1)
        .map((view) => ({ view })),
  }),
  rule({
    name: "no-service-placement",
    code: "risky-setting",
    explanation: "No load balancer takes new Services.",
    hint: "Allow them on one.",
    when: (view) => hasSku(view, "standard"),
    check({ model }) {
      const several = model.listViews(LOAD_BALANCERS);
      const isClosed = several.every((each) => each.text("allowServicePlacement") === "false");
      return several[0] && isClosed ? { view: several[0], at: "allowServicePlacement" } : undefined;
    },
  }),
];

/** The list counts only with the standard SKU. */
const IF_USED = {
  when: (view: SectionView) =>
    hasSku(view, "standard") &&
    view.settings.some(({ ignoredBy }) => ignoredBy?.diagnostic.code !== "key-too-new"),
};

export const LOAD_BALANCER_RULES = [
  requireName("name", NO_LOAD_BALANCER),
  requireName("primaryVMSet", "no machine is sure to join the load balancer"),
  required("name", { ...IF_USED, consequence: "The load balancer cannot be created." }),
];

const UNUSABLE = "The selector cannot be used.";

export const EXPRESSION_RULES = [
  valueRule({
    name: "label-name-form",
    keys: "key",
    code: "invalid-pattern",
    severity: "error",
    explanation: "key is not the name of a label, so the selector cannot be used.",
    hint: "Write it as in tier or example.com/tier.",
    accepts: [/^(?:[a-z\d.-]+\/)?[A-Za-z\d](?:[\w.-]{0,61}[A-Za-z\d])?$/],
  }),
  oneOf("operator", { severity: "error", consequence: UNUSABLE }),
  required(["key", "operator"], { ...IF_USED, consequence: UNUSABLE }),
  rule({
    name: "operator-and-values",
    at: "operator",
    code: "conflicting-settings",
    severity: "error",
    explanation: "The operator does not fit its values, so the selector cannot be used.",
    hint: "In and NotIn need values; Exists and DoesNotExist take none.",
    check(view) {
      const [operator, hasValues] = [
        view.text("operator"),
        view.all("values").some(({ text }) => text !== undefined),
      ];
      const message = `The operator ${operator} ${hasValues ? "takes no values" : "needs values"}, so the selector cannot be used.`;
      return (hasValues ? ["Exists", "DoesNotExist"] : ["In", "NotIn"]).includes(operator)
        ? { message }
        : undefined;
    },
  }),
];
