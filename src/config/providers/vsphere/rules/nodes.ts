/** The keys that pick a Node's addresses. Go checks none of them until it looks at a VM. */
import { parseCidr, parseIp, type Cidr } from "../../../../shared/ip.js";
import { isAtLeast } from "../../../../shared/releases.js";

import type { SectionView } from "../../../engine/model.js";
import {
  isSet,
  mustBeRead,
  rule,
  valueRule,
  type ConfigRule,
  isCovered,
} from "../../../engine/rules/index.js";
import { toStrings } from "../inherit.js";
import { FIRST_WITH_RANGE_LISTS, NETWORK, type ControllerTable } from "../keys.js";

const INTERNAL = {
  name: "internal",
  type: "InternalIP",
  ranges: "internalNetworkSubnetCidr",
  network: "internalVmNetworkName",
  excluded: "excludeInternalNetworkSubnetCidr",
};
const EXTERNAL = {
  name: "external",
  type: "ExternalIP",
  ranges: "externalNetworkSubnetCidr",
  network: "externalVmNetworkName",
  excluded: "excludeExternalNetworkSubnetCidr",
};
const RANGES = [INTERNAL.ranges, EXTERNAL.ranges];
const NETWORKS = [INTERNAL.network, EXTERNAL.network];

type AddressKind = typeof INTERNAL;

/** Every exclusion is compared with every range, so only this many of each are. */
const MAX_COMPARED_RANGES = 100;

/** Go drops such addresses before it looks at any range. */
const LOCAL_RANGES = ["127.0.0.0/8", "169.254.0.0/16", "::1/128", "fe80::/10"];

const parseAll = (items: readonly string[]) =>
  items.slice(0, MAX_COMPARED_RANGES).flatMap((item) => parseCidr(item) ?? []);
const listCidrs = (view: SectionView, field: string) =>
  parseAll(toStrings(view.soundSetting(field)?.value));

const isOneAddress = ({ base, prefixLength }: Cidr) =>
  prefixLength === base.toByteArray().length * 8;

/** 10.0.0.5/24 or 2001:db8::5/32: a bit is set beyond the length, so one address was probably meant. */
function hasHostBits({ base, prefixLength }: Cidr): boolean {
  const bits = base.toByteArray().map((byte) => byte.toString(2).padStart(8, "0"));
  return bits.join("").includes("1", prefixLength);
}

/** Whether a range or a network says where addresses of this kind come from. */
const isChosen = (view: SectionView, { ranges, network }: AddressKind) =>
  isSet(view, [ranges, network]);

/** The IP families of all vCenters, as they were meant. */
function listEnabledFamilies(table: ControllerTable, { model }: SectionView): string[] {
  const vcenters = model.listViews(table.vcenter);
  const withOwn = vcenters.filter((each) => toStrings(each.value("ipFamilies")).length > 0);
  const isGlobalUnused = vcenters.length > 0 && withOwn.length === vcenters.length;
  const views = isGlobalUnused ? withOwn : [model.getView(table.global), ...withOwn];
  const families = views.flatMap((each) => toStrings(each.value("ipFamilies")));
  return families.length > 0
    ? [...new Set(families.map((each) => each.trim().toLowerCase()))]
    : ["ipv4"];
}

const listRangeFamilies = (view: SectionView, { ranges }: AddressKind) =>
  listCidrs(view, ranges).map(({ base }) => base.kind());

function makeKindRules(
  table: ControllerTable,
  kind: AddressKind,
  other: AddressKind,
): ConfigRule[] {
  const { name, type, ranges, network, excluded } = kind;
  return [
    rule({
      name: `${name}-range-too-narrow`,
      at: ranges,
      code: "risky-setting",
      explanation: `{key} holds only one address, so every other Node may get the wrong ${type}.`,
      hint: "Name the whole subnet, such as 10.0.0.0/24.",
      check(view) {
        const cidrs = listCidrs(view, ranges);
        if (!cidrs.some((each) => isCovered(each, parseAll(LOCAL_RANGES))))
          return cidrs.length === 1 && cidrs.every(isOneAddress) ? {} : undefined;
        const effect = `Such addresses are dropped first, so Nodes may get the wrong ${type}.`;
        const message = `${view.key(ranges).name} has a loopback or link-local range. ${effect}`;
        return {
          code: "ineffective-setting",
          message,
          hint: "Name the subnet of the Nodes' addresses.",
        };
      },
    }),
    rule({
      name: `${name}-exclusion-too-wide`,
      at: excluded,
      code: "conflicting-settings",
      explanation: `{key} excludes the whole of a range that the ${type} should come from, so Nodes get the wrong one or none.`,
      hint: "Exclude only single addresses, with /32 or /128.",
      check(view) {
        const [exclusions, subject] = [listCidrs(view, excluded), view.key(excluded).name];
        const lost = listCidrs(view, ranges).map((each) => isCovered(each, exclusions));
        // If no range is left, Go turns to the named network.
        if (lost.includes(true)) return { isError: !lost.includes(false) && !isSet(view, network) };
        if (kind === INTERNAL && exclusions.some(({ prefixLength }) => prefixLength === 0)) {
          const message = `${subject} excludes every address of a family, so Nodes get no InternalIP of it.`;
          return {
            code: "risky-setting",
            message,
            hint: "Exclude only the addresses that must not be used.",
          };
        }
        const message = `${subject} has one address with a subnet's length. That excludes the whole subnet, so Nodes may get no ${type}.`;
        return exclusions.some(hasHostBits)
          ? {
              code: "risky-setting",
              message,
              hint: "To exclude the one address, write /32, or /128 for IPv6.",
            }
          : undefined;
      },
    }),
    // With no range or network, each type takes the first address that is not excluded for that type.
    rule({
      name: `${name}-exclusion-one-sided`,
      at: excluded,
      code: "risky-setting",
      explanation: `An address that is excluded only as ${type} can still become the ${other.type}.`,
      hint: `To keep out a virtual IP, put it in {${other.excluded}} too.`,
      when: (view) =>
        isSet(view, excluded) &&
        !isSet(view, other.excluded) &&
        !isChosen(view, INTERNAL) &&
        !isChosen(view, other),
    }),
    rule({
      name: `${name}-range-of-other-family`,
      at: ranges,
      code: "ineffective-setting",
      explanation: `{key} has a range of an IP family that is not switched on, so no ${type} comes from it.`,
      hint: "Add that family to the IP families.",
      when: (view) =>
        [...new Set(listRangeFamilies(view, kind))].some(
          (family) => !listEnabledFamilies(table, view).includes(family),
        ),
    }),
  ];
}

export function makeNodeRules(table: ControllerTable): ConfigRule[] {
  return [
    valueRule({
      name: "range-form",
      keys: [...RANGES, INTERNAL.excluded, EXTERNAL.excluded],
      code: "invalid-cidr",
      severity: "error",
      explanation: "{key} has an item that is not a CIDR, so no Node gets any address.",
      hint: "Write ranges such as 10.0.0.0/24, or 10.0.0.5/32 for one address, with only a comma between them.",
      accepts: ({ text }) => text.split(",").every((item) => parseCidr(item)),
      check({ text, key }) {
        // A single address is clearly meant in an exclusion. In a subnet, its length is anyone's guess.
        const addLength = (item: string) =>
          !RANGES.includes(key.field) && parseIp(item)
            ? `${item}/${item.includes(":") ? 128 : 32}`
            : item;
        const meant = text.match(/[^\s,;]+/g)?.map(addLength);
        return {
          replacement: meant?.every((item) => parseCidr(item)) ? meant.join(",") : undefined,
        };
      },
    }),
    valueRule({
      name: "range-list-too-new",
      keys: RANGES,
      code: "invalid-cidr",
      severity: "error",
      explanation: `{key} holds several ranges, but a release before ${FIRST_WITH_RANGE_LISTS} takes only one, so no Node gets any address.`,
      hint: "Keep one range, or upgrade the controller.",
      accepts: ({ text, view }) =>
        !text.includes(",") || isAtLeast(view.model.options.version, FIRST_WITH_RANGE_LISTS),
    }),
    valueRule({
      name: "network-name-is-address",
      keys: NETWORKS,
      code: "risky-setting",
      explanation:
        "{key} looks like an address, but is compared with the names of networks. Nodes may get the wrong address.",
      hint: "Write the port group's name, or use the key for CIDRs. Ignore this if the port group is so named.",
      accepts: ({ text }) => !(parseCidr(text) ?? parseIp(text)),
    }),
    valueRule({
      name: "network-name-is-interface",
      keys: NETWORKS,
      code: "risky-setting",
      explanation:
        "{key} looks like an interface of the guest, but is compared with the names of networks. Nodes may get the wrong address.",
      hint: "Write the name of the port group that the interface is connected to.",
      // eth0, ens192, enp11s0
      accepts: ({ text }) => !/^(?:eth|en[os]|enp\d+s)\d+$/.test(text),
    }),
    valueRule({
      name: "network-name-is-path",
      keys: NETWORKS,
      code: "invalid-choice",
      explanation:
        "{key} is an inventory path, but a VM reports only the network's name, so it matches no network, and Nodes may get the wrong address.",
      hint: "Write only the last part of the path.",
      // /north/network/Cluster LAN
      accepts: ({ text }) => !/^\/.*\/network\//.test(text),
    }),
    valueRule({
      name: "network-name-is-list",
      keys: NETWORKS,
      code: "list-in-one-value",
      explanation:
        "{key} is one whole name, never a list or a pattern, so it matches no network, and Nodes may get the wrong address.",
      hint: "Name one network, or list CIDRs instead.",
      accepts: [/^[^,*]*$/],
    }),
    mustBeRead(
      table.nodes.keys.map(({ field }) => field),
      {
        name: "address-key-skipped",

        consequence: "Nodes may then get the wrong address.",
      },
    ),
    ...makeKindRules(table, INTERNAL, EXTERNAL),
    ...makeKindRules(table, EXTERNAL, INTERNAL),
    rule({
      name: "external-only",
      code: "risky-setting",
      explanation:
        "Only the ExternalIP has a rule. Where it matches, the Node gets no InternalIP at all.",
      hint: "Add a range or a network for the InternalIP. It may be the same one.",
      when: (view) => !isChosen(view, INTERNAL),
      check(view) {
        const at = view.soundSetting(EXTERNAL.ranges) ?? view.soundSetting(EXTERNAL.network);
        return at && { at };
      },
    }),
    rule({
      name: "external-only-for-family",
      at: INTERNAL.ranges,
      code: "risky-setting",
      explanation:
        "Only the ExternalIP has a range for one IP family. Where it matches, the Node gets no InternalIP of that family.",
      hint: "Add a range of that family here.",
      when: (view) => isSet(view, INTERNAL.ranges) && !isSet(view, INTERNAL.network),
      check(view) {
        const [served, enabled] = [
          listRangeFamilies(view, INTERNAL),
          listEnabledFamilies(table, view),
        ];
        const family = listRangeFamilies(view, EXTERNAL).find(
          (each) => enabled.includes(each) && !served.includes(each),
        );
        return (
          family && {
            message: `Only the ExternalIP has a range for ${family}. Where it matches, the Node gets no InternalIP of that family.`,
          }
        );
      },
    }),
    rule({
      name: "names-beat-ranges",
      at: NETWORKS,
      code: "risky-setting",
      explanation:
        "A VM on neither of the two named networks gets no address, even if a range matches.",
      hint: "Use either ranges or names.",
      when: (view) => NETWORKS.every((field) => isSet(view, field)) && isSet(view, RANGES),
    }),
  ];
}

/** The former in-tree provider chose addresses by `public-network`. Nothing does now, unless `[Nodes]` is there. */
export function makePublicNetworkRule(table: ControllerTable): ConfigRule {
  return rule({
    name: "public-network-unread",
    code: "ineffective-setting",
    explanation:
      "The controller does not read [Network], so a VM with several networks may get the wrong address.",
    hint: "Name the network in internal-vm-network-name, under [Nodes].",
    when: ({ model }) => model.listViews(table.nodes).length === 0,
    check: ({ model }) =>
      model.contents.foreignEntries
        .filter(({ entry }) => entry.block.section === NETWORK)
        .map((foreign) => ({ foreign, path: "Network.public-network" })),
  });
}
