/** What AWS demands of `[Global]`. Its controller checks almost none of this. */
import { hasNoFinding, type SectionView, type Setting } from "../../engine/model.js";
import {
  between,
  isSet,
  needs,
  noEmptyItems,
  notCleared,
  notEmpty,
  oneItem,
  oneOf,
  rule,
  valueRule,
} from "../../engine/rules/index.js";
import { SERVICE_OVERRIDE } from "./keys.js";
import { checkRegion, extractRegion, findPartition, ZONE_SUFFIX } from "./regions.js";

const PROBE_MODE = "ClusterServiceLoadBalancerHealthProbeMode";
const PROBE_PORT = "ClusterServiceSharedLoadBalancerHealthProbePort";
const PROBE_PATH = "ClusterServiceSharedLoadBalancerHealthProbePath";
const CLUSTER_IDS = ["KubernetesClusterID", "KubernetesClusterTag"];
const NO_ADDRESSES = "Nodes get no addresses for it.";
const OWN_MACHINE = "The controller goes by its own machine.";
const UNREACHABLE = "no request reaches EC2";

/** The region in which the controller works, or empty if it asks the metadata service. */
export const getRegion = (global: SectionView) =>
  extractRegion(global.text("Zone")) ?? global.text("Region");

/** A cloud that imitates AWS names its regions and resources as it likes, and needs an override for its region. */
const isOverridden = ({ model }: SectionView, region: string) =>
  model.listViews(SERVICE_OVERRIDE).some((override) => override.text("Region") === region);

const isVpcUsed = (view: SectionView) =>
  isSet(view, CLUSTER_IDS) && isSet(view, ["SubnetID", "RoleARN"]);

/** Whether the controller does its work whatever this value is. */
export function isUnusedInGlobal({ key }: Setting, view: SectionView): boolean {
  switch (key.name) {
    case "Region":
      return extractRegion(view.text("Zone")) !== undefined;
    case "VPC":
      return !isVpcUsed(view);
    // It is the last resort if no subnet is tagged. Some installers write a dummy, to make VPC count.
    case "SubnetID":
      return true;
    case "SourceARN":
      return !isSet(view, "RoleARN");
    // An unknown family is skipped, and the others still count.
    case "NodeIPFamilies":
      return view.items(key.name).some(({ text = "" }) => key.choices?.includes(text));
    case PROBE_PORT:
    case PROBE_PATH:
      return view.text(PROBE_MODE) !== "Shared";
    default:
      return false;
  }
}

/** The ID of one `thing`: its prefix, a dash, and 8 or 17 hexadecimal digits. */
const requireId = (keys: string, prefix: string, thing: string) =>
  valueRule({
    name: `${prefix}-id`,
    keys,
    code: "not-an-id",
    severity: "error",
    explanation: `{key} is not the ID of a ${thing}, so none is found.`,
    hint: `Write the ID of one ${thing}, such as ${prefix}-0123456789abcdef0.`,
    onlyWarnsIf: (view) => isOverridden(view, getRegion(view)),
    check({ text, name }) {
      const digits = text.startsWith(`${prefix}-`) ? text.slice(prefix.length + 1) : "";
      if (!/^[\da-f]+$/.test(digits))
        return /[\s,]/.test(text) ? { message: `${name} takes one ID, not a list.` } : {};
      const message = `${name} is not a whole ID: it has too few or too many digits.`;
      return [8, 17].includes(digits.length) ? undefined : { message, isError: false };
    },
  });

const CLUSTER_ID = {
  keys: CLUSTER_IDS,
  code: "not-an-id",
  hint: "Write only the NAME in the machines' tag kubernetes.io/cluster/NAME.",
} as const;

/** `kubernetes.io/cluster/demo=owned`, or `arn:aws:eks:…:cluster/demo`. The group is the name. */
const WHOLE_TAG = /(?:kubernetes\.io\/|^arn:.*:)cluster\/([\w.-]+)(?:[=:]\w+)?$/;

const ONE_VALUE = [
  valueRule({
    name: "region-form",
    keys: "Region",
    code: "invalid-region",
    severity: "error",
    explanation: `Region is not the code of a region, so ${UNREACHABLE}.`,
    hint: "Write a region's code, such as eu-west-1.",
    accepts: ({ text, view }) => isOverridden(view, text),
    check: ({ text, name, view }) =>
      checkRegion(
        text,
        name,
        isSet(view, "Zone") ? "it would fail if Zone were removed" : UNREACHABLE,
      ),
  }),
  valueRule({
    name: "zone-form",
    keys: "Zone",
    code: "invalid-zone",
    severity: "error",
    explanation: `Zone does not begin with the code of a region, so ${UNREACHABLE}.`,
    hint: "Write one zone, such as eu-west-1a, or set Region alone.",
    check({ text, view }) {
      const region = extractRegion(text);
      // Go's own check at start-up reports a zone that holds no region.
      if (region === undefined || isOverridden(view, region)) return undefined;
      const problem = checkRegion(region, "The start of Zone", UNREACHABLE);
      if (problem) return { ...problem, replacement: problem.replacement && text.toLowerCase() };
      const message = "Zone is not the name of one zone. Only the region at its start is used.";
      return ZONE_SUFFIX.test(text.slice(region.length)) ? undefined : { message, isError: false };
    },
  }),
  requireId("VPC", "vpc", "VPC"),
  requireId("SubnetID", "subnet", "subnet"),
  requireId("RouteTableID", "rtb", "route table"),
  requireId("ElbSecurityGroup", "sg", "security group"),
  valueRule({
    name: "role-arn-form",
    keys: "RoleARN",
    code: "not-an-id",
    severity: "error",
    explanation: "RoleARN is not the ARN of an IAM role, so the controller cannot assume it.",
    hint: "Write it as in arn:aws:iam::111122223333:role/NAME. A user or an instance profile does not work.",
    accepts: [/^arn:aws[a-z-]*:iam::\d{12}:role\/\S+$/],
    onlyWarnsIf: (view) => isOverridden(view, getRegion(view)),
  }),
  valueRule({
    name: "source-arn-form",
    keys: "SourceARN",
    code: "not-an-id",
    explanation: "SourceARN is not an ARN with an account, so AWS may refuse the role.",
    hint: "Write it as in arn:aws:eks:eu-west-1:111122223333:cluster/NAME.",
    accepts: [/^arn:aws[a-z-]*:[a-z\d-]+:[a-z\d-]*:\d{12}:\S+$/],
  }),
  valueRule({
    ...CLUSTER_ID,
    name: "cluster-id-is-whole-tag",
    severity: "error",
    explanation:
      "{key} holds more than the cluster's name, so no machine has its tag, and new Nodes are not found.",
    accepts: ({ text }) => !WHOLE_TAG.test(text) && !/^KubernetesCluster[=:]/.test(text),
    check: ({ text }) => ({ replacement: WHOLE_TAG.exec(text)?.[1] }),
  }),
  valueRule({
    ...CLUSTER_ID,
    name: "cluster-id-is-list",
    code: "list-in-one-value",
    explanation: "{key} takes one name, not a list, so no machine has its tag.",
    accepts: ({ text }) => !text.includes(","),
  }),
  valueRule({
    ...CLUSTER_ID,
    name: "cluster-id-is-part-of-tag",
    explanation: "{key} holds a part of a tag, not the cluster's name, so no machine matches it.",
    accepts: ({ text }) => !["owned", "shared", "KubernetesCluster"].includes(text),
  }),
  oneItem("NodeIPFamilies", { consequence: NO_ADDRESSES }),
  oneOf("NodeIPFamilies", { severity: "error", consequence: NO_ADDRESSES }),
  oneOf(PROBE_MODE, { severity: "error", consequence: "Every network load balancer is refused." }),
  between(PROBE_PORT, [1, 65535], {
    zeroIsUnset: true,
    consequence: "It is sent to AWS as it is.",
  }),
  valueRule({
    name: "probe-path-form",
    keys: PROBE_PATH,
    code: "invalid-path",
    explanation: "{key} is not a path that starts with /, so AWS may refuse the health check.",
    hint: "Write it as in /healthz.",
    accepts: [/^\/\S*$/],
  }),
  valueRule({
    name: "topology-pattern-is-glob",
    keys: "SupportedTopologyInstanceTypePattern",
    code: "invalid-pattern",
    explanation: "{key} is a regular expression, but looks like a glob or a list.",
    hint: "Write it as in ^(p5|trn1).",
    // p5*, or p5,trn1
    accepts: ({ text }) => !/^[\w.-]*\w\*$|^[\w.*-]+(?:, *[\w.*-]+)+$/.test(text),
  }),
  oneOf("NLBSecurityGroupMode", {
    severity: "error",
    consequence: "A Service that needs a network load balancer is refused.",
  }),
];

/** The families, or none if one of them has a finding already. */
function listSoundFamilies(view: SectionView): readonly Setting[] {
  const items = view.items("NodeIPFamilies");
  return items.every((item) => hasNoFinding(item) && item.text !== "") ? items : [];
}

const TOGETHER = [
  rule({
    name: "zone-outside-region",
    at: "Zone",
    code: "conflicting-settings",
    severity: "error",
    explanation:
      "Zone is not in Region, and Zone wins. Machines are sought in its region, so live ones look absent and their Nodes are deleted.",
    hint: "Remove Zone, or correct one of the two.",
    when: (view) =>
      view.soundSetting("Region") !== undefined && getRegion(view) !== view.text("Region"),
  }),
  rule({
    name: "arn-in-other-partition",
    at: ["RoleARN", "SourceARN"],
    code: "conflicting-settings",
    explanation:
      "{key} is in another partition of AWS than the region, so AWS may refuse the role.",
    *check(view) {
      const partition = findPartition(getRegion(view));
      for (const at of partition ? ["RoleARN", "SourceARN"] : []) {
        const [, written = partition] = view.text(at).split(":");
        if (written !== partition)
          yield { at, hint: `In this region, an ARN begins with arn:${String(partition)}:.` };
      }
    },
  }),
  noEmptyItems("NodeIPFamilies", {
    severity: "error",
    consequence: `The default is lost and ${NO_ADDRESSES}`,
  }),
  notCleared("NodeIPFamilies"),
  rule({
    name: "family-repeated",
    code: "repeated-key",
    explanation:
      "NodeIPFamilies names one family twice, so a Node gets each of its addresses twice.",
    hint: "Name ipv4 and ipv6 once each, at most.",
    check(view) {
      const items = listSoundFamilies(view);
      const at = items.find(
        ({ text }, index) => items.findIndex((item) => item.text === text) < index,
      );
      return at && { at };
    },
  }),
  rule({
    name: "ipv6-only",
    at: "NodeIPFamilies",
    code: "risky-setting",
    explanation: "Without ipv4 in NodeIPFamilies, Nodes get no ExternalIP and no DNS names.",
    hint: "Unless the machines have no IPv4, add a second line: NodeIPFamilies = ipv4.",
    when: (view) =>
      listSoundFamilies(view)
        .map(({ text }) => text)
        .join() === "ipv6",
  }),
  rule({
    name: "vpc-needs-cluster-id",
    at: "VPC",
    code: "ineffective-setting",
    explanation:
      "VPC is ignored, and the controller asks the metadata service about its own machine.",
    when: (view) => isSet(view, "VPC") && !isVpcUsed(view),
    check: (view) => ({
      hint: `Set ${isSet(view, CLUSTER_IDS) ? "" : "KubernetesClusterID, and "}SubnetID or RoleARN too, or remove VPC.`,
    }),
  }),
  needs("SubnetID", "VPC"),
  needs("SourceARN", "RoleARN"),
  needs([PROBE_PORT, PROBE_PATH], PROBE_MODE, { equals: "Shared" }),
  needs("KubernetesClusterTag", "KubernetesClusterID", {
    name: "cluster-tag-deprecated",
    code: "deprecated-key",
    explanation: "KubernetesClusterTag is the older form of KubernetesClusterID.",
    hint: "Write KubernetesClusterID in its place.",
  }),
  notEmpty("Region", { consequence: OWN_MACHINE, when: (view) => !isSet(view, "Zone") }),
  notEmpty("KubernetesClusterID", {
    consequence: OWN_MACHINE,
    when: (view) => !isSet(view, "KubernetesClusterTag"),
  }),
];

export const GLOBAL_RULES = [...ONE_VALUE, ...TOGETHER];
