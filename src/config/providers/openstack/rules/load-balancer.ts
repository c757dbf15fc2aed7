/** What the controller manager and Octavia demand of `[LoadBalancer]` and its classes. */
import { parseCidr } from "../../../../shared/ip.js";
import type { SectionView, Setting } from "../../../engine/model.js";
import {
  between,
  excludes,
  isGoRegExp,
  isSet,
  needs,
  notEmpty,
  oneOf,
  rule,
  UUID,
  valueRule,
  type ConfigRule,
} from "../../../engine/rules/index.js";
import { LOAD_BALANCER, LOAD_BALANCER_CLASS } from "../keys.js";
import { LABEL, takesName, takesUuid } from "./shapes.js";

const NETWORKS = ["floating-network-id", "network-id"];
const SUBNETS = ["floating-subnet-id", "subnet-id", "member-subnet-id"];
const FLOATING_SUBNET = ["floating-subnet-id", "floating-subnet", "floating-subnet-tags"];
const MONITOR_TIMES = ["monitor-delay", "monitor-timeout"];
const MONITOR_RETRIES = ["monitor-max-retries", "monitor-max-retries-down"];
const NOT_IN_OVN = {
  "flavor-id": "flavors",
  "availability-zone": "availability zones",
  "default-tls-container-ref": "TLS termination",
  "enable-ingress-hostname": "PROXY protocol",
};

/** `env=prod`, `example.com/edge` */
const SELECTOR = new RegExp(`^(?:(?:[a-z\\d.-]{1,253}/)?${LABEL}(?:=(?:${LABEL})?)?)?$`);

const isOvn = (view: SectionView) => view.text("lb-provider") === "ovn";

/** For the keys that a class shares with `[LoadBalancer]`. */
const PLACEMENT_RULES: readonly ConfigRule[] = [
  ...NETWORKS.map((key) => takesUuid(key, "network")),
  ...SUBNETS.map((key) => takesUuid(key, "subnet")),
  valueRule({
    name: "floating-subnet-pattern",
    keys: "floating-subnet",
    code: "invalid-pattern",
    explanation:
      "floating-subnet starts with ~, but the rest is not a valid regular expression in Go.",
    hint: "Correct the expression, or drop the ~ and write a glob such as ext-*.",
    check({ text }) {
      const pattern = text.replace(/^!/, "");
      if (pattern.startsWith("~")) return isGoRegExp(pattern.slice(1)) ? undefined : {};
      // ^ext, ext$, ext.*, ext\d
      if (/^\^|\$$|\.[*+]|\\d/.test(pattern)) {
        return {
          message: "floating-subnet looks like a regular expression, but is read as a glob.",
          hint: "Put ~ before a regular expression.",
        };
      }
      const message = "floating-subnet is matched against the names of subnets, not their CIDRs.";
      return (
        parseCidr(pattern) && {
          message,
          hint: "Write the subnet's name, or use floating-subnet-id.",
        }
      );
    },
  }),
  takesName("floating-subnet", "Give the ID as floating-subnet-id."),
  excludes("floating-subnet-id", ["floating-subnet", "floating-subnet-tags"]),
  rule({
    name: "network-id-as-subnet-id",
    code: "conflicting-settings",
    explanation:
      "A network's key and a subnet's hold the same ID, but a network and a subnet never share one.",
    hint: "Look them up with `openstack network list` and `openstack subnet list`.",
    *check(view) {
      for (const network of NETWORKS.filter((key) => view.text(key) !== "")) {
        const subnet = SUBNETS.find((key) => view.text(key) === view.text(network));
        if (subnet)
          yield {
            at: [network, subnet],
            message: `${network} and ${subnet} hold the same ID, but a network and a subnet never share one.`,
          };
      }
    },
  }),
];

export const CLASS_RULES: readonly ConfigRule[] = [
  ...PLACEMENT_RULES,
  rule({
    name: "class-without-name",
    code: "ineffective-setting",
    explanation: "[LoadBalancerClass] has no name, so no Service can choose it.",
    hint: 'Write [LoadBalancerClass "name"].',
    when: (view) => view.name === "" && isHeaderRead(view),
  }),
];

export const LOAD_BALANCER_RULES: readonly ConfigRule[] = [
  ...PLACEMENT_RULES,
  takesUuid("flavor-id", "loadbalancer flavor"),
  oneOf("lb-version", { severity: "error", consequence: "The controller manager exits." }),
  oneOf("lb-method", { consequence: "Octavia refuses every pool." }),
  oneOf("lb-provider", {
    consequence: "It is untested, and works only if the cloud has a provider of that name.",
  }),
  oneOf("container-store", { consequence: "TLS references go unchecked." }),
  between(MONITOR_RETRIES, [1, 10], { consequence: "Octavia refuses any other health monitor." }),
  between("max-shared-lb", [1, Infinity], {
    consequence: "It counts the first Service too, and 0 does not mean unlimited.",
  }),
  valueRule({
    name: "monitor-whole-seconds",
    keys: MONITOR_TIMES,
    code: "out-of-range",
    explanation:
      "{key} must be a whole number of seconds, at least 1s; Octavia is sent it rounded down to seconds.",
    hint: "Write a value that is a whole number of seconds, at least 1s.",
    accepts: ({ value }) => Number(value) >= 1000 && Number(value) % 1000 === 0,
  }),
  valueRule({
    name: "node-selector-form",
    keys: "node-selector",
    code: "invalid-pattern",
    explanation: "node-selector takes only key=value and key, so this matches no Node's labels.",
    hint: "Write terms such as env=prod, edge. There is no !=, ==, in or colon.",
    accepts: ({ text }) => text.split(",").every((term) => SELECTOR.test(term.trim())),
  }),
  valueRule({
    name: "ingress-hostname-suffix-form",
    keys: "ingress-hostname-suffix",
    code: "invalid-pattern",
    explanation:
      "ingress-hostname-suffix is not a DNS name in lower case. A dot is added before it.",
    hint: "Write a bare domain, such as nip.io.",
    accepts: ({ text }) =>
      text.split(".").every((label) => /^(?!-)[a-z\d-]{1,63}(?<!-)$/.test(label)),
  }),
  notEmpty("lb-method", {
    code: "invalid-choice",
    explanation: "lb-method is empty, which erases its default, so Octavia refuses every pool.",
    hint: "Remove the line, or write ROUND_ROBIN, LEAST_CONNECTIONS, SOURCE_IP or SOURCE_IP_PORT.",
  }),
  rule({
    name: "lb-method-not-in-ovn",
    at: "lb-method",
    code: "unsupported-by-provider",
    explanation:
      "The ovn provider supports only the lb-method SOURCE_IP_PORT or SOURCE_IP, and the default is ROUND_ROBIN.",
    hint: "Set lb-method = SOURCE_IP_PORT.",
    when: (view) =>
      isOvn(view) && !["", "SOURCE_IP_PORT", "SOURCE_IP"].includes(view.text("lb-method")),
    check: (view) => (view.lastSetting("lb-method") ? {} : { at: "lb-provider" }),
  }),
  rule({
    name: "lb-method-not-in-amphora",
    at: "lb-method",
    code: "unsupported-by-provider",
    explanation: "The amphora provider does not support the lb-method SOURCE_IP_PORT.",
    hint: "Use ROUND_ROBIN, LEAST_CONNECTIONS or SOURCE_IP, or set lb-provider = ovn.",
    when: (view) =>
      ["amphora", "octavia", "amphorav2"].includes(view.text("lb-provider")) &&
      view.text("lb-method") === "SOURCE_IP_PORT",
  }),
  ...Object.entries(NOT_IN_OVN).map(([key, feature]) =>
    rule({
      name: `${key}-not-in-ovn`,
      at: key,
      code: "unsupported-by-provider",
      explanation: `${key} cannot work: the ovn provider has no ${feature}.`,
      hint: "Remove it, or set lb-provider = amphora.",
      when: (view) => isOvn(view) && isSet(view, key),
    }),
  ),
  rule({
    name: "monitor-timeout-past-delay",
    at: MONITOR_TIMES,
    code: "conflicting-settings",
    explanation: "monitor-timeout is longer than monitor-delay, and Octavia wants it shorter.",
    hint: "Lower the timeout or raise the delay. The defaults are 3s and 5s.",
    when: (view) => Number(view.value("monitor-timeout")) > Number(view.value("monitor-delay")),
  }),
  rule({
    name: "monitor-needs-create-monitor",
    at: [...MONITOR_TIMES, ...MONITOR_RETRIES],
    code: "ineffective-setting",
    explanation: "{key} is set, but health monitors are off by default.",
    hint: "Set create-monitor = true.",
    // An explicit false shows that the author knows: a Service's annotation can still ask for a monitor.
    when: (view) => !view.lastSetting("create-monitor"),
    check(view) {
      const first = view.settings.find(({ key }) => key.name.startsWith("monitor-"));
      return first && { at: first.key.name };
    },
  }),
  needs("ingress-hostname-suffix", "enable-ingress-hostname"),
  notEmpty("ingress-hostname-suffix", {
    code: "invalid-pattern",
    explanation:
      "ingress-hostname-suffix is empty, which erases its default and gives invalid host names.",
    hint: "Remove the line, or write a domain.",
    when: (view) => isSet(view, "enable-ingress-hostname"),
  }),
  rule({
    name: "default-tls-container-ref-form",
    at: "default-tls-container-ref",
    code: "invalid-pattern",
    explanation: "default-tls-container-ref is not the URL of a container or secret in Barbican.",
    hint: "Write https://HOST/v1/containers/UUID, or set container-store = external.",
    when(view) {
      const reference = view.text("default-tls-container-ref");
      const [kind = "", id = ""] = reference.split("/").slice(-2);
      const isInBarbican = ["containers", "secrets"].includes(kind) && UUID.test(id);
      return reference !== "" && view.text("container-store") === "barbican" && !isInBarbican;
    },
  }),
  excludes("internal-lb", ["floating-network-id", ...FLOATING_SUBNET], {
    consequence: "No load balancer gets a floating IP.",
    hint: "Remove one of the two. A single Service is made internal by an annotation.",
  }),
];

function isHeaderRead({ blocks }: SectionView): boolean {
  return blocks.some(({ block }) => !block.ignoredBy && !block.refusedBy);
}

/** The keys whose values would be overridden or narrowed if `name` were set too. */
function listDisplacedKeys(name: string): readonly string[] {
  if (FLOATING_SUBNET.includes(name)) return FLOATING_SUBNET;
  return name === "member-subnet-id" ? [name, "subnet-id"] : [name];
}

/** Whether another key decides now what an ignored one would, or `[LoadBalancer]` does for a class. */
export function isDecidedByOtherKey({ key }: Setting, view: SectionView): boolean {
  const isClass = view.section === LOAD_BALANCER_CLASS;
  if (!isClass && view.section !== LOAD_BALANCER) return false;
  // A class whose header Go does not read inherits nothing.
  const sources =
    isClass && isHeaderRead(view) ? [view, view.model.getView(LOAD_BALANCER)] : [view];
  return listDisplacedKeys(key.name)
    .flatMap((name) => sources.flatMap((source) => source.nonEmptySetting(name) ?? []))
    .some(({ ignoredBy }) => !ignoredBy);
}
