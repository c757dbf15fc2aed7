import { contains, parseCidr, parseIp, type Cidr } from "../../../../shared/ip.js";
import { isPrintedList } from "../../../engine/checks/values.js";
import type { SectionRules, ValueRule } from "../../../engine/dialect.js";
import type { Finding, ValueProblem } from "../../../engine/finding.js";
import { hasNoFinding, latest, type SectionScope } from "../../../engine/model.js";
import { clearedList, ineffective } from "../../../engine/rules.js";
import { NETWORKING } from "../keys.js";
import { idForName } from "./shapes.js";

/** Each range is compared with all before it, so only this many are. */
const MAX_COMPARED = 50;

const networkName: ValueRule = (text, key) => {
  const { name } = key;
  if (isPrintedList(text) || text.includes(",")) {
    return {
      code: "list-in-one-value",
      message: `${name} holds a list, but the whole value is read as the name of one network.`,
      hint: `Repeat ${name} on a line of its own for each network. With the Helm chart, write the file as cloudConfigContents.`,
    };
  }
  if (text.includes("*") || (parseCidr(text) ?? parseIp(text))) {
    return {
      code: "invalid-pattern",
      message: `${name} is matched against the exact names of networks, not patterns or CIDRs.`,
      hint: "Write the network's name. To prefer a range of addresses, use address-sort-order.",
    };
  }
  return idForName(text, key, "Write the network's name, which `openstack network list` shows.");
};

const itemsOf = (text: string) => text.split(/[\s,]+/).filter(Boolean);

const covers = (outer: Cidr, inner: Cidr) =>
  outer.prefixLength <= inner.prefixLength && contains(outer, inner.base);

const addressSortOrder: ValueRule = (text) => {
  const ranges: Cidr[] = [];
  for (const item of itemsOf(text)) {
    const range = parseCidr(item);
    const subject = `Item ${ranges.length + 1} of address-sort-order`;
    if (!range) {
      return {
        code: "invalid-cidr",
        message: `${subject} ${parseIp(item) ? "has no prefix length" : "is not a CIDR"}, and is skipped.`,
        hint: "Write CIDRs with commas between them, such as 192.0.2.0/24, 2001:db8::/32.",
      };
    }
    if (ranges.length < MAX_COMPARED && ranges.some((earlier) => covers(earlier, range))) {
      const message = `${subject} lies within an earlier one, and an address ranks by the first that holds it.`;
      return ineffective(message, "Put the narrower range first.");
    }
    ranges.push(range);
  }
  return undefined;
};

function emptyName(name: string, isFatal: boolean): ValueProblem {
  const effect = isFatal ? ", so no Node gets an InternalIP" : "";
  return {
    code: "empty-network-name",
    message: `${name} is empty, which does not unset it but adds a name that matches no network${effect}.`,
    hint: "Remove the line, or write the network's name.",
    isError: isFatal,
    isDead: true,
  };
}

function* checkList(scope: SectionScope, name: string): Generator<Finding> {
  yield* clearedList(scope, name);
  const items = scope.items(name);
  const empty = items.filter((item) => item.text === "" && hasNoFinding(item));
  const isFatal = name === "internal-network-name" && items.every(({ text }) => text === "");
  for (const item of empty) yield scope.about(item, emptyName(name, isFatal));
}

function* checkNetworking(scope: SectionScope): Generator<Finding> {
  yield* checkList(scope, "internal-network-name");
  yield* checkList(scope, "public-network-name");

  const networks = (name: string) =>
    scope.items(name).filter((item) => item.text !== "" && hasNoFinding(item));
  const internal = new Map(networks("internal-network-name").map((each) => [each.text, each]));
  for (const external of networks("public-network-name")) {
    const twin = internal.get(external.text);
    if (!twin) continue;
    yield scope.about(latest([twin, external]), {
      code: "conflicting-settings",
      message:
        "One network is both internal-network-name and public-network-name. Public wins, so its addresses are no InternalIPs.",
      hint: "Name it in only one of the two.",
    });
    break;
  }

  if (
    scope.value("ipv6-support-disabled") === true &&
    scope.text("address-sort-order").includes(":")
  ) {
    const message =
      "address-sort-order ranks IPv6 addresses, but ipv6-support-disabled leaves them out.";
    const problem = ineffective(message, "Remove one of the two.");
    yield* scope.aboutAll(["ipv6-support-disabled", "address-sort-order"], problem);
  }
}

export const NETWORKING_RULES: SectionRules = {
  section: NETWORKING,
  values: {
    "internal-network-name": networkName,
    "public-network-name": networkName,
    "address-sort-order": addressSortOrder,
  },
  check: checkNetworking,
};
