import { contains, parseCidr, parseIp, type Cidr } from "../../../ip.js";
import { isSound, latest, type Scope, type Verdict } from "../model.js";
import { idForName, ineffective, printedList, type ValueRule } from "./shapes.js";

/** Each range is compared with all before it, so only this many are. */
const MAX_COMPARED = 50;

const networkName: ValueRule = (text, key) => {
  const { name } = key;
  if (printedList(text) || text.includes(",")) {
    return {
      code: "list-in-one-value",
      message: `${name} holds a list, but the whole value is read as the name of one network.`,
      hint: `Repeat ${name} on a line of its own for each network.`,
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

export const NETWORKING_RULES = {
  "internal-network-name": networkName,
  "public-network-name": networkName,
  "address-sort-order": addressSortOrder,
};

function emptyName(name: string, isFatal: boolean): Verdict {
  const effect = isFatal ? ", so no Node gets an InternalIP" : "";
  return {
    code: "empty-network-name",
    message: `${name} is empty, which does not unset it but adds a name that matches no network${effect}.`,
    hint: "Remove the line, or write the network's name.",
    isError: isFatal,
  };
}

/** The lines that make up the list. A key with no `=` clears those before it. */
function checkList(scope: Scope, name: string) {
  const all = scope.all(name);
  const clearedAt = all.findLastIndex(({ text }) => text === undefined);
  const items = all.slice(clearedAt + 1);
  const clearing = all[clearedAt];
  if (clearing && isSound(clearing) && items.length === 0 && all[0]?.file === clearing.file) {
    const message = `${name} has no equals sign, which empties the list.`;
    scope.report(clearing, ineffective(message, `Write ${name} = NAME, or remove the line.`));
  }

  const empty = items.find((item) => item.text === "" && isSound(item));
  const isFatal = name === "internal-network-name" && items.every(({ text }) => text === "");
  if (empty) scope.report(empty, emptyName(name, isFatal));
  return items.filter((item) => item.text !== "" && isSound(item));
}

export function checkNetworking(scope: Scope): void {
  const internal = new Map(
    checkList(scope, "internal-network-name").map((each) => [each.text, each]),
  );
  for (const external of checkList(scope, "public-network-name")) {
    const twin = internal.get(external.text);
    if (!twin) continue;
    scope.report(latest([twin, external]), {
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
    const verdict = ineffective(message, "Remove one of the two.");
    scope.reportTogether(["ipv6-support-disabled", "address-sort-order"], verdict);
  }
}
