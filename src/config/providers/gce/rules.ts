/** The keys of gce.conf that need or exclude each other. */
import type { Rules } from "../../engine/dialect.js";
import type { SectionView } from "../../engine/model.js";
import {
  isSet,
  noEmptyItems,
  notCleared,
  notEmpty,
  rule,
  needs,
} from "../../engine/rules/index.js";
import { GLOBAL } from "./keys.js";
import { isMultizone, NETWORK_URL, SUBNETWORK_URL, VALUE_RULES, ZONE } from "./values.js";

const hasTokenUrl = (view: SectionView) =>
  isSet(view, "token-url") && view.text("token-url") !== "nil";

const TOGETHER = [
  rule({
    name: "token-body-needs-url",
    at: "token-body",
    code: "ineffective-setting",
    explanation: "token-body is ignored unless token-url is a URL.",
    hint: "Set token-url, or remove token-body.",
    when: (view) => isSet(view, "token-body") && !hasTokenUrl(view),
  }),
  rule({
    name: "token-body-logged",
    at: "token-body",
    code: "risky-setting",
    explanation: "The controller logs token-body at start-up, with the rest of the file.",
    hint: "Keep credentials out of it, or restrict who reads the log.",
    when: (view) => isSet(view, "token-body") && hasTokenUrl(view),
  }),
  needs("token-url", "token-body", {
    code: "missing-key",
    explanation: "token-url is set without token-body, so the request for a token is empty.",
    hint: "Set token-body, or write token-url = nil.",
    when: hasTokenUrl,
  }),
  rule({
    name: "subnetwork-in-other-region",
    at: ["subnetwork-name", "local-zone"],
    code: "conflicting-settings",
    explanation:
      "subnetwork-name is in another region than local-zone, so internal load balancers may be refused.",
    hint: "Name a subnetwork in the cluster's region.",
    when(view) {
      const [own, wanted] = [
        SUBNETWORK_URL.exec(view.text("subnetwork-name"))?.[2],
        ZONE.exec(view.text("local-zone"))?.[1],
      ];
      return Boolean(own && wanted) && own !== wanted;
    },
  }),
  rule({
    name: "network-in-other-project",
    code: "conflicting-settings",
    explanation:
      "{key} is in another project than the one in which firewall rules and routes are made.",
    hint: "For a shared VPC, set network-project-id to the project in that URL.",
    check(view) {
      const owner = view.text("network-project-id") || view.text("project-id");
      // A project's number cannot be compared with its ID.
      const isOther = (project = "") =>
        [project, owner].every((each) => /[a-z]/.test(each)) && project !== owner;
      if (isOther(NETWORK_URL.exec(view.text("network-name"))?.[1])) return { at: "network-name" };
      return isOther(SUBNETWORK_URL.exec(view.text("subnetwork-name"))?.[1])
        ? { at: "subnetwork-name" }
        : undefined;
    },
  }),
  notEmpty(["project-id", "local-zone", "network-name"], {
    consequence: "The metadata service is asked.",
  }),
  noEmptyItems("node-tags", { consequence: "The load balancers' firewall rules may be refused." }),
  noEmptyItems("alpha-features", { consequence: "It turns nothing on." }),
  notCleared(["node-tags", "alpha-features"]),
  rule({
    name: "regional-implies-multizone",
    at: ["regional", "multizone"],
    code: "ineffective-setting",
    explanation: "multizone = false is ignored: regional implies every zone of the region.",
    hint: "Remove one of the two.",
    when: (view) =>
      view.value("regional") === true && view.lastSetting("multizone")?.value === false,
  }),
  rule({
    name: "single-zone",
    code: "risky-setting",
    explanation:
      "Without multizone or regional, a new Node outside the controller's zone is not found, and is deleted.",
    hint: "Set multizone = true, unless every Node is in one zone.",
    when: (view) => !view.model.contents.isIncomplete && !isMultizone(view),
    check: (view) => ({ at: view.lastSetting("multizone") }),
  }),
  rule({
    name: "no-node-tags",
    code: "missing-key",
    explanation:
      "node-tags is not set, so load balancers fail unless each machine has a tag that its name begins with.",
    hint: "Set node-tags to a network tag that every Node's machine has.",
    when: (view) => !view.model.contents.isIncomplete && view.all("node-tags").length === 0,
  }),
];

export const RULES: Rules = {
  sections: [{ section: GLOBAL, rules: [...VALUE_RULES, ...TOGETHER], alsoIfAbsent: true }],
  // The controller never calls Kubernetes Engine, and drops a prefix that a machine's name lacks.
  isUnused: ({ key }, view) =>
    key.name === "token-body"
      ? !hasTokenUrl(view)
      : ["container-api-endpoint", "node-instance-prefix"].includes(key.name),
  spelling: {
    advice: [
      [
        /^(?:local)?region$/,
        "The region is taken from local-zone. For all its zones, set multizone = true.",
      ],
      [/^(?:managed)?zones$/, "Zones cannot be listed: set local-zone, and multizone = true."],
      [
        /credential|serviceaccount|keyfile/,
        "Write token-url = nil, and set GOOGLE_APPLICATION_CREDENTIALS in the Pod.",
      ],
      [/^clustername$/, "Pass it as the --cluster-name flag."],
    ],
  },
};
