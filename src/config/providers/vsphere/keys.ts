/**
 * The keys of the controller's file. It is YAML or INI, and the two differ only in their spelling
 * (`caFile`, `ca-file`) and in a few types, so one set of rows makes both tables.
 */
import { attempt } from "../../engine/attempt.js";
import { EXACT, EXACT_LOGIN, OWN, OWN_EXACT_LOGIN } from "../../engine/key-traits.js";
import { defineKeys, type Key, type KeyFacts, type Section } from "../../engine/table.js";
import {
  BOOLEAN,
  makeJoinedListType,
  LIST,
  makeMapType,
  SECRET,
  TEXT,
  isPlainObject,
  UNSIGNED,
  URL_TEXT,
  type ValueType,
} from "../../engine/value-types.js";
import type { VSphereConfig, VSphereNodes } from "./types.js";

export type Syntax = VSphereConfig["format"];

/** A table, with the sections that code refers to. */
export interface VSphereTable {
  readonly syntax: Syntax;
  readonly isCsi: boolean;
  readonly root: Section;
  readonly global: Section;
  readonly vcenter: Section;
  readonly labels: Section;
}

/** The sections for NSX-T networking. Go reads each apart, and starts even if one is faulty. */
export type NsxSections = Readonly<
  Record<"nsxt" | "route" | "loadBalancer" | "loadBalancerClass", Section>
>;

export interface ControllerTable extends VSphereTable {
  readonly nodes: Section;
  readonly nsx: NsxSections;
}

/** Every rule goes through the items again, so a value of nothing but commas would take seconds. */
const MAX_ITEMS = 10_000;

function splitAtCommas(text: string): string[] | undefined {
  const items = text === "" ? [] : text.split(",", MAX_ITEMS + 1);
  return items.length > MAX_ITEMS ? undefined : items;
}

/** Split at commas and nothing else: blanks and empty items stay, as they do in Go. */
export const UNTRIMMED_LIST: ValueType = {
  .../* @__PURE__ */ makeJoinedListType(
    splitAtCommas,
    /,/,
    "a list of at most 10,000 strings without commas",
  ),
  refusal: {
    code: "file-too-large",
    expected: "a list of at most 10,000 items, the most that this library takes",
    hint: "Check the template that wrote the file.",
  },
};

/** Go joins this YAML list with commas and splits it again, so an item with a comma is two. */
const REJOINED_LIST: ValueType = {
  ...LIST,
  write: (value) => (UNTRIMMED_LIST.write(value) === undefined ? undefined : LIST.write(value)),
  takes: UNTRIMMED_LIST.takes,
};

/** INI holds a map as a JSON object in one value. gcfg reads that as text, and {@link readTags} does the rest. */
const JSON_MAP: ValueType = {
  ...TEXT,
  isMap: true,
  write(value) {
    const map = makeMapType(TEXT).write(value);
    return map ? JSON.stringify(map) : TEXT.write(value);
  },
  takes: "an object in which each value is a string",
};

/** The tags of `[LoadBalancer]` as a map, or `undefined` if their text is no JSON object of strings. */
export function readTags(tags: unknown) {
  const parsed =
    typeof tags === "string"
      ? attempt((): unknown => JSON.parse(tags || "null") ?? {})
      : (tags ?? {});
  if (!isPlainObject(parsed)) return undefined;
  // Go reads null as empty text.
  const entries = Object.entries(parsed).map(([name, each]) => [name, each ?? ""] as const);
  return makeMapType(TEXT).write(Object.fromEntries(entries)) ?? undefined;
}

/** The first release that takes several ranges in one key, and that has exclusions. */
export const FIRST_WITH_RANGE_LISTS = "1.22.5";

/** The keys for reaching a vCenter, which both programs have in both the global section and its own. */
export function makeConnectionRows(syntax: Syntax) {
  return {
    user: { name: "user", ...EXACT_LOGIN, aliases: ["username", "login"] },
    password: { name: "password", ...EXACT_LOGIN, type: SECRET, aliases: ["passwd", "pass"] },
    port: { name: "port", ...EXACT, type: syntax === "yaml" ? UNSIGNED : TEXT },
    datacenters: {
      name: "datacenters",
      type: syntax === "yaml" ? REJOINED_LIST : UNTRIMMED_LIST,
      // Reviving it narrows the search from every datacenter to some, which can delete Nodes.
      decidesLogin: true,
      mustMatchCloud: true,
      aliases: ["datacenter", "datacentres", "dc"],
      identifiesCloud: true,
      ifReplaced:
        "VMs in the datacenters that it drops count as gone, and their Nodes can be deleted.",
    },
    insecure: {
      name: "insecure-flag",
      ...OWN,
      type: BOOLEAN,
      neverRepair: true,
      aliases: [
        "insecure",
        "insecure-skip-verify",
        "skip-verify",
        "allow-insecure",
        "tls-insecure",
      ],
    },
    caFile: {
      name: "ca-file",
      type: TEXT,
      aliases: ["ca", "ca-cert", "ca-cert-file", "ca-bundle"],
    },
    thumbprint: {
      name: "thumbprint",
      ...EXACT,
      identifiesCloud: syntax === "yaml",
      aliases: ["fingerprint", "tls-thumbprint", "ssl-thumbprint"],
    },
  } satisfies Record<string, KeyFacts>;
}

function makeVCenterRows(syntax: Syntax) {
  return {
    server: {
      name: "server",
      ...EXACT_LOGIN,
      type: URL_TEXT,
      aliases: ["hostname", "address", "url", "vcenter-ip"],
    },
    ...makeConnectionRows(syntax),
    secretName: { name: "secret-name", ...EXACT_LOGIN, aliases: ["secret"] },
    secretNamespace: { name: "secret-namespace", ...EXACT_LOGIN, aliases: ["namespace"] },
    ipFamilies: {
      name: "ip-family",
      type: syntax === "yaml" ? LIST : UNTRIMMED_LIST,
      // Reviving it can stop a controller that works: two families need a variable in its environment.
      decidesLogin: true,
      mustMatchCloud: true,
      choices: ["ipv4", "ipv6"],
      aliases: ["ip-families", "ip-family-priority", "node-ip-families"],
    },
    soapRoundtripCount: { name: "soap-roundtrip-count", ...OWN, type: UNSIGNED },
  } satisfies Record<string, KeyFacts>;
}

function makeGlobalRows(syntax: Syntax) {
  const rows = makeVCenterRows(syntax);
  return {
    ...rows,
    port: { ...rows.port, default: syntax === "yaml" ? 443 : "443" },
    ipFamilies: { ...rows.ipFamilies, default: ["ipv4"] },
    soapRoundtripCount: { ...rows.soapRoundtripCount, default: 3 },
    secretsDirectory: { name: "secrets-directory", ...OWN_EXACT_LOGIN, aliases: ["secrets-dir"] },
    // Old releases use these two, and a parsed config leaves them out, so no trial would show what a repair changes.
    apiDisable: { name: "api-disable", type: BOOLEAN, neverRepair: true },
    apiBinding: { name: "api-binding", type: TEXT, neverRepair: true },
  } satisfies Record<string, KeyFacts>;
}

function makeNodeRows(): Record<keyof VSphereNodes, KeyFacts> {
  const row = (name: string, type: ValueType, ...aliases: string[]) => {
    const ifReplaced = "Nodes may get the wrong address.";
    return { name, type, aliases, ifReplaced, mustMatchCloud: true, identifiesCloud: true };
  };
  const cidrs = (kind: string) =>
    row(
      `${kind}-network-subnet-cidr`,
      UNTRIMMED_LIST,
      `${kind}-network-cidr`,
      `${kind}-subnet-cidr`,
    );
  const network = (kind: string) => row(`${kind}-vm-network-name`, TEXT, `${kind}-network-name`);
  return {
    internalNetworkSubnetCidr: cidrs("internal"),
    externalNetworkSubnetCidr: cidrs("external"),
    internalVmNetworkName: network("internal"),
    externalVmNetworkName: network("external"),
    excludeInternalNetworkSubnetCidr: {
      ...cidrs("exclude-internal"),
      since: FIRST_WITH_RANGE_LISTS,
    },
    excludeExternalNetworkSubnetCidr: {
      ...cidrs("exclude-external"),
      since: FIRST_WITH_RANGE_LISTS,
    },
  };
}

/** `ca-file` as `caFile`. */
const toCamelCase = (name: string) =>
  name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

/** Keys of one type that the parsed config does not rename. */
export function makeKeys(facts: Omit<KeyFacts, "name">, ...names: string[]): Key[] {
  return names.map((name) => ({ ...facts, name, field: toCamelCase(name) }));
}

function makeNsxSections(syntax: Syntax): NsxSections {
  const classKeys = makeKeys(
    { type: TEXT },
    ...["ip-pool-name", "ip-pool-id", "tcp-app-profile-name", "tcp-app-profile-path"],
    ...["udp-app-profile-name", "udp-app-profile-path"],
  );
  const nsxtKeys = [
    ...makeKeys({ type: URL_TEXT }, "host"),
    ...makeKeys({ type: TEXT }, "user"),
    ...makeKeys({ type: TEXT, since: "1.18" }, "secret-name", "secret-namespace"),
    ...makeKeys({ type: URL_TEXT }, "vmc-auth-host"),
    ...makeKeys({ type: SECRET }, "password", "vmc-access-token"),
    ...makeKeys({ type: TEXT }, "client-auth-cert-file", "client-auth-key-file", "ca-file"),
    ...makeKeys({ type: BOOLEAN }, "insecure-flag"),
    ...makeKeys({ type: BOOLEAN, since: "1.18" }, "remote-auth"),
  ];
  const loadBalancerKeys = [
    ...makeKeys({ type: TEXT, choices: ["SMALL", "MEDIUM", "LARGE", "XLARGE", "DLB"] }, "size"),
    ...makeKeys({ type: TEXT }, "lb-service-id", "tier1-gateway-path"),
    ...makeKeys({ type: BOOLEAN, since: "1.23" }, "snat-disabled"),
    ...makeKeys({ type: syntax === "yaml" ? makeMapType(TEXT) : JSON_MAP }, "tags"),
    ...classKeys,
  ];
  const unrepaired = nsxtKeys.map((key) => ({ ...key, neverRepair: true }));
  const spelt = (section: Section) => spellSection(syntax, { ...section, isDecodedApart: true });
  return {
    nsxt: spelt({
      name: "NSXT",
      field: "nsxt",
      since: "1.2",
      identifiesCloud: syntax === "ini",
      keys: unrepaired,
    }),
    route: spelt({
      name: "Route",
      field: "route",
      since: "1.18",
      keys: makeKeys({ type: TEXT }, "router-path"),
    }),
    loadBalancer: spelt({
      name: "LoadBalancer",
      field: "loadBalancer",
      since: "1.2",
      keys: loadBalancerKeys,
    }),
    loadBalancerClass: spelt({
      name: "LoadBalancerClass",
      namedField: "loadBalancerClass",
      since: "1.2",
      keys: classKeys,
    }),
  };
}

/** The former in-tree provider read these. Installers still write them, and both programs skip them. */
export const WORKSPACE: Section = {
  name: "Workspace",
  field: "workspace",
  keys: [],
  foreignNames: ["server", "datacenter", "folder", "default-datastore", "resourcepool-path"],
};
export const NETWORK: Section = {
  name: "Network",
  field: "network",
  keys: [],
  foreignNames: ["public-network"],
};
const DISK: Section = {
  name: "Disk",
  field: "disk",
  keys: [],
  foreignNames: ["scsicontrollertype"],
};
export const IN_TREE_SECTIONS = [WORKSPACE, NETWORK, DISK];

export const VCENTER_ALIASES = ["vcenter", "vcenters", "VirtualCenter", "VirtualCenters"];

/** An INI section as `syntax` spells it. In YAML it has the name of its field, but for the vCenters. */
function spellSection(syntax: Syntax, section: Section): Section {
  if (syntax === "ini") return section;
  const field = section.field ?? section.namedField ?? "";
  return {
    ...section,
    name: field === "vcenters" ? "vcenter" : field,
    keys: section.keys.map((key) => ({ ...key, name: toCamelCase(key.name) })),
  };
}

export function makeControllerTable(syntax: Syntax): ControllerTable {
  const spelt = (section: Section) => spellSection(syntax, section);
  const global = spelt({
    name: "Global",
    field: "global",
    keys: defineKeys(makeGlobalRows(syntax)),
  });
  const vcenter = spelt({
    name: "VirtualCenter",
    namedField: "vcenters",
    aliases: VCENTER_ALIASES,
    identifiesCloud: syntax === "ini",
    keys: defineKeys(makeVCenterRows(syntax)),
    // Go's own fields, which it overwrites. Installers that print Go's struct write them.
    foreignNames: ["tenantref", "secretref"],
  });
  const labels = spelt({
    name: "Labels",
    field: "labels",
    keys: makeKeys({ type: TEXT }, "region", "zone"),
  });
  const nodes = spelt({
    name: "Nodes",
    field: "nodes",
    since: "1.1",
    keys: defineKeys(makeNodeRows()),
  });
  const nsx = makeNsxSections(syntax);

  const inTree = syntax === "ini" ? IN_TREE_SECTIONS : [];
  const root = {
    name: "",
    keys: [],
    sections: [global, vcenter, labels, nodes, ...Object.values(nsx), ...inTree],
  };
  return { syntax, isCsi: false, root, global, vcenter, labels, nodes, nsx };
}
