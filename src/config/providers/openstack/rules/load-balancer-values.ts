/** What the controller manager and Octavia demand of each key of `[LoadBalancer]` by itself. */
import { parseCidr } from "../../../../shared/ip.js";
import { isPrintedList } from "../../../engine/checks/values.js";
import type { ValueRule } from "../../../engine/dialect.js";
import { invalidPattern, isGoRegExp, oneOf, outOfRange } from "../../../engine/rules.js";
import { idForName, LABEL, uuidOf } from "./shapes.js";

export const METHODS = ["ROUND_ROBIN", "LEAST_CONNECTIONS", "SOURCE_IP", "SOURCE_IP_PORT"];
export const AMPHORA = ["amphora", "octavia", "amphorav2"];

/** `env=prod`, `example.com/edge` */
const SELECTOR = new RegExp(`^(?:(?:[a-z\\d.-]{1,253}/)?${LABEL}(?:=(?:${LABEL})?)?)?$`);

const knownProvider = oneOf(
  ["amphora", "octavia", "ovn", "f5"],
  "it is untested, and works only if the cloud has a provider of that name",
);

const retries: ValueRule = (_text, key, value) => {
  const count = Number(value);
  if (count >= 1 && count <= 10) return undefined;
  return outOfRange(key.name, "from 1 to 10", "Octavia refuses any other health monitor");
};

const wholeSeconds: ValueRule = (_text, key, value) => {
  const milliseconds = Number(value);
  if (milliseconds >= 1000 && milliseconds % 1000 === 0) return undefined;
  return outOfRange(
    key.name,
    "a whole number of seconds, at least 1s",
    "Octavia is sent it rounded down to seconds",
  );
};

const floatingSubnet: ValueRule = (text, key) => {
  const pattern = text.replace(/^!/, "");
  if (pattern.startsWith("~")) {
    if (isGoRegExp(pattern.slice(1))) return undefined;
    const message =
      "floating-subnet starts with ~, but the rest is not a valid regular expression in Go.";
    return invalidPattern(
      message,
      "Correct the expression, or drop the ~ and write a glob such as ext-*.",
    );
  }
  // ^ext, ext$, ext.*, ext\d
  if (/^\^|\$$|\.[*+]|\\d/.test(pattern)) {
    const message = "floating-subnet looks like a regular expression, but is read as a glob.";
    return invalidPattern(message, "Put ~ before a regular expression.");
  }
  if (parseCidr(pattern)) {
    const message = "floating-subnet is matched against the names of subnets, not their CIDRs.";
    return invalidPattern(message, "Write the subnet's name, or use floating-subnet-id.");
  }
  return idForName(text, key, "Give the ID as floating-subnet-id.");
};

/** The keys that a class shares with `[LoadBalancer]`. */
export const PLACEMENT_VALUES: Readonly<Record<string, ValueRule>> = {
  "network-id": uuidOf("network"),
  "subnet-id": uuidOf("subnet"),
  "member-subnet-id": uuidOf("subnet"),
  "floating-network-id": uuidOf("network"),
  "floating-subnet-id": uuidOf("subnet"),
  "floating-subnet": floatingSubnet,
  "floating-subnet-tags": (text) => {
    if (!isPrintedList(text)) return undefined;
    const message = "floating-subnet-tags holds a list in brackets, which become part of the tags.";
    return {
      code: "list-in-one-value",
      message,
      hint: "Write the tags with only commas between them.",
    };
  },
};

export const LOAD_BALANCER_VALUES: Readonly<Record<string, ValueRule>> = {
  ...PLACEMENT_VALUES,
  "flavor-id": uuidOf("loadbalancer flavor"),
  "lb-version": oneOf(["v2"], "the controller manager exits", { isError: true }),
  "lb-method": oneOf(METHODS, "Octavia refuses every pool"),
  "lb-provider": (text, key, value) =>
    AMPHORA.includes(text) ? undefined : knownProvider(text, key, value),
  "container-store": oneOf(["barbican", "external"], "TLS references go unchecked"),
  "monitor-delay": wholeSeconds,
  "monitor-timeout": wholeSeconds,
  "monitor-max-retries": retries,
  "monitor-max-retries-down": retries,
  "max-shared-lb": (_text, key, value) =>
    Number(value) >= 1
      ? undefined
      : outOfRange(
          key.name,
          "at least 1",
          "it counts the first Service too, and 0 does not mean unlimited",
        ),
  "node-selector": (text) => {
    if (text.split(",").every((term) => SELECTOR.test(term.trim()))) return undefined;
    const message = "node-selector takes only key=value and key, so this matches no Node's labels.";
    return invalidPattern(
      message,
      "Write terms such as env=prod, edge. There is no !=, ==, in or colon.",
    );
  },
  "ingress-hostname-suffix": (text) => {
    if (text.split(".").every((label) => /^(?!-)[a-z\d-]{1,63}(?<!-)$/.test(label)))
      return undefined;
    const message =
      "ingress-hostname-suffix is not a DNS name in lower case. A dot is added before it.";
    return invalidPattern(message, "Write a bare domain, such as nip.io.");
  },
};
