/** The keys that pick a Node's addresses. Go checks none of them until it looks at a VM. */
import { contains, parseCidr, parseIp, type Cidr } from "../../../../shared/ip.js";
import type { SectionRules, ValueRule } from "../../../engine/dialect.js";
import { finding, warning, type Finding } from "../../../engine/finding.js";
import type { Model, SectionScope } from "../../../engine/model.js";
import { ineffective, risky } from "../../../engine/rules.js";
import { listOf } from "../inherit.js";
import { NETWORK, type ControllerTable } from "../keys.js";
import { globalScope, skippedKeys, soundSetting } from "./scopes.js";

const INTERNAL = {
  type: "InternalIP",
  ranges: "internalNetworkSubnetCidr",
  network: "internalVmNetworkName",
  excluded: "excludeInternalNetworkSubnetCidr",
};
const EXTERNAL = {
  type: "ExternalIP",
  ranges: "externalNetworkSubnetCidr",
  network: "externalVmNetworkName",
  excluded: "excludeExternalNetworkSubnetCidr",
};

type AddressKind = typeof INTERNAL;

/** Every exclusion is compared with every range, so only this many of each are. */
const MAX_COMPARED_RANGES = 100;

const cidrList =
  (isExclusion: boolean): ValueRule =>
  (text, { name }) => {
    if (text.split(",").every((item) => parseCidr(item))) return undefined;
    // A single address is clearly meant in an exclusion. In a subnet, its length is anyone's guess.
    const withLength = (item: string) => {
      const ip = isExclusion ? parseIp(item) : undefined;
      return ip ? `${item}/${item.includes(":") ? 128 : 32}` : item;
    };
    const meant = text
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(withLength);
    return {
      code: "invalid-cidr",
      message: `${name} has an item that is not a CIDR, so no Node gets any address.`,
      hint: "Write ranges such as 10.0.0.0/24, or 10.0.0.5/32 for one address, with only a comma between them.",
      isError: true,
      replacement:
        meant.length > 0 && meant.every((item) => parseCidr(item)) ? meant.join(",") : undefined,
    };
  };

const networkName: ValueRule = (text, { name }) => {
  const effect = "so it matches no network, and Nodes may get the wrong address";
  if (parseCidr(text) ?? parseIp(text)) {
    const hint =
      "Write the port group's name, or use the key for CIDRs. Ignore this if the port group is so named.";
    return risky(
      `${name} looks like an address, but is compared with the names of networks. Nodes may get the wrong address.`,
      hint,
    );
  }
  // eth0, ens192, enp11s0
  if (/^(?:eth|en[os]|enp\d+s)\d+$/.test(text)) {
    return risky(
      `${name} looks like an interface of the guest, but is compared with the names of networks. Nodes may get the wrong address.`,
      "Write the name of the port group that the interface is connected to.",
    );
  }
  // /north/network/Cluster LAN
  if (/^\/.*\/network\//.test(text)) {
    const message = `${name} is an inventory path, but a VM reports only the network's name, ${effect}.`;
    return {
      code: "invalid-choice",
      message,
      hint: "Write only the last part of the path.",
      isError: true,
    };
  }
  if (!/[,*]/.test(text)) return undefined;
  const message = `${name} is one whole name, never a list or a pattern, ${effect}.`;
  return { code: "list-in-one-value", message, hint: "Name one network, or list CIDRs instead." };
};

function cidrsOf(scope: SectionScope, field: string): Cidr[] {
  const items = listOf(soundSetting(scope, field)?.value).slice(0, MAX_COMPARED_RANGES);
  return items.flatMap((item) => parseCidr(item) ?? []);
}

const covers = (outer: Cidr, inner: Cidr) =>
  outer.prefixLength <= inner.prefixLength && contains(outer, inner.base);

/** 10.0.0.5/24 or 2001:db8::5/32: a bit is set beyond the length, so one address was probably meant. */
function hasHostBits({ base, prefixLength }: Cidr): boolean {
  const bits = base.toByteArray().map((byte) => byte.toString(2).padStart(8, "0"));
  return bits.join("").includes("1", prefixLength);
}

/** Go drops such addresses before it looks at any range. */
const LOCAL_RANGES = ["127.0.0.0/8", "169.254.0.0/16", "::1/128", "fe80::/10"];

function* checkRanges(scope: SectionScope, kind: AddressKind): Generator<Finding> {
  const setting = soundSetting(scope, kind.ranges);
  if (!setting) return;
  const { name } = setting.key;
  const ranges = cidrsOf(scope, kind.ranges);
  const local = LOCAL_RANGES.flatMap((each) => parseCidr(each) ?? []);
  const isOneAddress = ({ base, prefixLength }: Cidr) =>
    prefixLength === base.toByteArray().length * 8;

  if (ranges.some((range) => local.some((each) => covers(each, range)))) {
    const message = `${name} has a loopback or link-local range. Such addresses are dropped first, so Nodes may get the wrong ${kind.type}.`;
    yield scope.about(setting, ineffective(message, "Name the subnet of the Nodes' addresses."));
  } else if (ranges.length === 1 && ranges.every(isOneAddress)) {
    const message = `${name} holds only one address, so every other Node may get the wrong ${kind.type}.`;
    yield scope.about(setting, risky(message, "Name the whole subnet, such as 10.0.0.0/24."));
  }
}

function* checkExclusions(scope: SectionScope, kind: AddressKind): Generator<Finding> {
  const [ranges, excluded] = [cidrsOf(scope, kind.ranges), cidrsOf(scope, kind.excluded)];
  const setting = soundSetting(scope, kind.excluded);
  if (!setting) return;
  const { name } = setting.key;

  if (ranges.some((range) => excluded.some((each) => covers(each, range)))) {
    yield scope.about(setting, {
      code: "conflicting-settings",
      message: `${name} excludes the whole of a range that the ${kind.type} should come from, so Nodes get the wrong one or none.`,
      hint: "Exclude only single addresses, with /32 or /128.",
      isError: ranges.every((range) => excluded.some((each) => covers(each, range))),
    });
  } else if (kind === INTERNAL && excluded.some(({ prefixLength }) => prefixLength === 0)) {
    const message = `${name} excludes every address of a family, so Nodes get no InternalIP of it.`;
    yield scope.about(setting, risky(message, "Exclude only the addresses that must not be used."));
  } else if (excluded.some(hasHostBits)) {
    const message = `${name} has one address with a subnet's length. That excludes the whole subnet, so Nodes may get no ${kind.type}.`;
    yield scope.about(
      setting,
      risky(message, "To exclude the one address, write /32, or /128 for IPv6."),
    );
  }
}

/** The IP families of all vCenters, as they were meant. */
function familiesIn(table: ControllerTable, model: Model): Set<string> {
  const vcenters = model.scopesOf(table.vcenter);
  const withOwn = vcenters.filter((each) => listOf(each.value("ipFamilies")).length > 0);
  const isGlobalUnused = vcenters.length > 0 && withOwn.length === vcenters.length;
  const scopes = isGlobalUnused ? withOwn : [globalScope(table, model), ...withOwn];
  const families = scopes.flatMap((each) => listOf(each.value("ipFamilies")));
  return new Set(
    families.length > 0 ? families.map((each) => each.trim().toLowerCase()) : ["ipv4"],
  );
}

function* checkFamilies(scope: SectionScope, families: ReadonlySet<string>): Generator<Finding> {
  const familiesOfRanges = ({ ranges }: AddressKind) =>
    cidrsOf(scope, ranges).map(({ base }) => base.kind());
  for (const kind of [INTERNAL, EXTERNAL]) {
    if (familiesOfRanges(kind).every((family) => families.has(family))) continue;
    const message = `${scope.key(kind.ranges).name} has a range of an IP family that is not switched on, so no ${kind.type} comes from it.`;
    const hint = "Add that family to the IP families.";
    yield scope.about(soundSetting(scope, kind.ranges), ineffective(message, hint));
  }

  const internal = soundSetting(scope, INTERNAL.ranges);
  if (!internal || scope.nonEmptySetting(INTERNAL.network)) return;
  const served = familiesOfRanges(INTERNAL);
  const unserved = familiesOfRanges(EXTERNAL).find(
    (family) => families.has(family) && !served.includes(family),
  );
  if (!unserved) return;
  const message = `Only the ExternalIP has a range for ${unserved}. Where it matches, the Node gets no InternalIP of that family.`;
  yield scope.about(internal, risky(message, "Add a range of that family here."));
}

/** Whether a range or a network says where addresses of this kind come from. */
const isChosen = (scope: SectionScope, { ranges, network }: AddressKind) =>
  [ranges, network].some((field) => scope.nonEmptySetting(field));

/** Ranges and network names that together leave a Node without an address. */
function* checkChoices(scope: SectionScope): Generator<Finding> {
  const isSet = (field: string) => scope.nonEmptySetting(field) !== undefined;
  const external = soundSetting(scope, EXTERNAL.ranges) ?? soundSetting(scope, EXTERNAL.network);
  if (external && !isChosen(scope, INTERNAL)) {
    const message =
      "Only the ExternalIP has a rule. Where it matches, the Node gets no InternalIP at all.";
    const hint = "Add a range or a network for the InternalIP. It may be the same one.";
    yield scope.about(external, risky(message, hint));
  }
  const networks = [INTERNAL.network, EXTERNAL.network];
  if (networks.every(isSet) && [INTERNAL.ranges, EXTERNAL.ranges].some(isSet)) {
    const message =
      "A VM on neither of the two named networks gets no address, even if a range matches.";
    yield* scope.aboutAll(networks, risky(message, "Use either ranges or names."));
  }
}

/** With no range or network, each type takes the first address that is not excluded for that type. */
function* checkOneSidedExclusions(scope: SectionScope): Generator<Finding> {
  if (isChosen(scope, INTERNAL)) return;
  const unguarded = [INTERNAL, EXTERNAL].find((kind) => !scope.nonEmptySetting(kind.excluded));
  if (!unguarded || isChosen(scope, unguarded)) return;
  const guarded = unguarded === INTERNAL ? EXTERNAL : INTERNAL;
  const setting = soundSetting(scope, guarded.excluded);
  if (!setting) return;
  const message = `An address that is excluded only as ${guarded.type} can still become the ${unguarded.type}.`;
  const hint = `To keep out a virtual IP, put it in ${scope.key(unguarded.excluded).name} too.`;
  yield scope.about(setting, risky(message, hint));
}

/** The former in-tree provider chose addresses by `public-network`. Nothing does now, unless `[Nodes]` is there. */
export function* checkPublicNetwork(table: ControllerTable, model: Model): Generator<Finding> {
  if (model.scopesOf(table.nodes).length > 0) return;
  const problem = ineffective(
    "The controller does not read [Network], so a VM with several networks may get the wrong address.",
    "Name the network in internal-vm-network-name, under [Nodes].",
  );
  for (const { file, entry } of model.contents.foreignEntries) {
    if (entry.block.section !== NETWORK) continue;
    yield finding(warning(problem, file.place(entry.nameSpan), "Network.public-network"));
  }
}

export function nodeRules(table: ControllerTable): SectionRules {
  function* check(scope: SectionScope, model: Model): Generator<Finding> {
    const fields = scope.section.keys.map(({ field }) => field);
    yield* skippedKeys(scope, fields, "Nodes may then get the wrong address.");
    for (const kind of [INTERNAL, EXTERNAL]) {
      yield* checkRanges(scope, kind);
      yield* checkExclusions(scope, kind);
    }
    yield* checkChoices(scope);
    yield* checkOneSidedExclusions(scope);
    yield* checkFamilies(scope, familiesIn(table, model));
  }
  const rulesOf = ({ ranges, network, excluded }: AddressKind) => ({
    [ranges]: cidrList(false),
    [excluded]: cidrList(true),
    [network]: networkName,
  });
  return { section: table.nodes, values: { ...rulesOf(INTERNAL), ...rulesOf(EXTERNAL) }, check };
}
