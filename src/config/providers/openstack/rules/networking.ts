import { parseCidr, parseIp, type Cidr } from "../../../../shared/ip.js";
import { isPrintedList } from "../../../engine/checks/values.js";
import { hasNoFinding, findLatest } from "../../../engine/model.js";
import {
  isSet,
  noEmptyItems,
  notCleared,
  rule,
  valueRule,
  type ConfigRule,
  isCovered,
} from "../../../engine/rules/index.js";
import { takesName } from "./shapes.js";

const [INTERNAL, PUBLIC] = ["internal-network-name", "public-network-name"];
const NETWORKS = [INTERNAL, PUBLIC];

/** Each range is compared with all before it, so only this many are. */
const MAX_COMPARED = 50;

const EMPTY_NAME = {
  code: "empty-network-name",
  hint: "Remove the line, or write the network's name.",
} as const;

export const NETWORKING_RULES: readonly ConfigRule[] = [
  valueRule({
    name: "network-name-list",
    keys: NETWORKS,
    code: "list-in-one-value",
    explanation: "{key} holds a list, but the whole value is read as the name of one network.",
    hint: "Repeat {key} on a line of its own for each network. With the Helm chart, write the file as cloudConfigContents.",
    accepts: ({ text }) => !isPrintedList(text) && !text.includes(","),
    // A name may hold a comma, and an empty list of public networks does what was meant.
    check: ({ text }) => ({ isError: isPrintedList(text) && text !== "[]" }),
  }),
  valueRule({
    name: "network-name-pattern",
    keys: NETWORKS,
    code: "invalid-pattern",
    explanation: "{key} is matched against the exact names of networks, not patterns or CIDRs.",
    hint: "Write the network's name. To prefer a range of addresses, use address-sort-order.",
    accepts: ({ text }) => !text.includes("*") && !(parseCidr(text) ?? parseIp(text)),
  }),
  ...NETWORKS.map((key) =>
    takesName(key, "Write the network's name, which `openstack network list` shows."),
  ),
  valueRule({
    name: "address-sort-order-item",
    keys: "address-sort-order",
    code: "invalid-cidr",
    explanation:
      "An item of address-sort-order has no effect, as it is no CIDR or lies within an earlier one.",
    hint: "Write CIDRs with commas between them, such as 192.0.2.0/24, 2001:db8::/32.",
    check({ text }) {
      const ranges: Cidr[] = [];
      for (const item of text.split(/[\s,]+/).filter(Boolean)) {
        const range = parseCidr(item);
        const subject = `Item ${ranges.length + 1} of address-sort-order`;
        if (!range)
          return {
            message: `${subject} ${parseIp(item) ? "has no prefix length" : "is not a CIDR"}, and is skipped.`,
          };
        if (ranges.length < MAX_COMPARED && isCovered(range, ranges)) {
          const message = `${subject} lies within an earlier one, and an address ranks by the first that holds it.`;
          return { code: "ineffective-setting", message, hint: "Put the narrower range first." };
        }
        ranges.push(range);
      }
      return undefined;
    },
  }),
  notCleared(NETWORKS),
  noEmptyItems(PUBLIC, { ...EMPTY_NAME, consequence: "It matches no network." }),
  noEmptyItems(INTERNAL, {
    ...EMPTY_NAME,
    severity: "error",
    consequence: "No Node gets an InternalIP unless another item names its network.",
    onlyWarnsIf: (view) => view.items(INTERNAL).some(({ text }) => text !== ""),
  }),
  rule({
    name: "network-both-internal-and-public",
    code: "conflicting-settings",
    explanation:
      "One network is both internal-network-name and public-network-name. Public wins, so its addresses are no InternalIPs.",
    hint: "Name it in only one of the two.",
    check(view) {
      const listNetworks = (key: string) =>
        view.items(key).filter((item) => item.text !== "" && hasNoFinding(item));
      const internal = new Map(listNetworks(INTERNAL).map((each) => [each.text, each]));
      const external = listNetworks(PUBLIC).find(({ text }) => internal.has(text));
      return external && { at: findLatest([external, internal.get(external.text) ?? external]) };
    },
  }),
  rule({
    name: "address-sort-order-without-ipv6",
    at: ["ipv6-support-disabled", "address-sort-order"],
    code: "ineffective-setting",
    explanation:
      "address-sort-order ranks IPv6 addresses, but ipv6-support-disabled leaves them out.",
    hint: "Remove one of the two.",
    when: (view) =>
      isSet(view, "ipv6-support-disabled") && view.text("address-sort-order").includes(":"),
  }),
];
