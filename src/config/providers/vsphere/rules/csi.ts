/** The CSI driver's own rules, and the list of all its rules. */
import { parseCidr, parseIp } from "../../../../shared/ip.js";
import { isAfter, isAtLeast } from "../../../../shared/releases.js";
import type { Rules } from "../../../engine/dialect.js";
import { error, finding } from "../../../engine/finding.js";
import { type SectionView, readForeignText } from "../../../engine/model.js";
import {
  between,
  isSet,
  mustBeRead,
  requiredOneOf,
  rule,
  valueRule,
  type ConfigRule,
} from "../../../engine/rules/index.js";
import { isSameName } from "../../../engine/table.js";
import { getStatements } from "../../../formats/gcfg/scan.js";
import {
  FILE_SHARE_URLS,
  FIRST_WITH_CATEGORIES,
  makeIntervalRows,
  type CsiTable,
} from "../csi-keys.js";
import { toStrings } from "../inherit.js";
import { IN_TREE_SECTIONS } from "../keys.js";
import { makeConnectionRules, makeGlobalRules } from "./connection.js";
import { looksLikeHost, makeDatacenterRules, makeSearchRules } from "./datacenters.js";
import { makeHooks } from "./facts.js";
import { makeLabelRules, PAIR } from "./labels.js";

const SKIPS_SERVER = {
  message: "The CSI driver skips server, and takes the name of each [VirtualCenter] as its host.",
  hint: 'Write [VirtualCenter "HOST"], and remove this key.',
} as const;

const SKIPS_SECRET = {
  message: "The CSI driver skips this key: it takes its login only from user and password.",
  hint: "Put those two in this file, and keep the file in a Secret.",
} as const;

function makeControllerKeyRule(table: CsiTable): ConfigRule {
  return rule({
    name: "controller-key-skipped",
    code: "unknown-key",
    explanation:
      "The CSI driver skips the controller's keys for the host and for a Secret. That is an error if nothing else does their job.",
    *check({ model }) {
      const [global, vcenters] = [model.getView(table.global), model.listViews(table.vcenter)];
      const hasPassword =
        model.options.credentials === "external" ||
        [global, ...vcenters].some((each) => each.nonEmptySetting("password"));
      for (const foreign of model.contents.foreignEntries) {
        const { section, name } = foreign.entry.block;
        if (IN_TREE_SECTIONS.includes(section)) continue;
        // A section that is named after a host may well be the same vCenter, by its address.
        const hasHost =
          section === table.global
            ? vcenters.length > 0
            : looksLikeHost(name) || isSameName(readForeignText(foreign), name);
        if (isSameName(foreign.entry.name, "server"))
          yield { foreign, ...SKIPS_SERVER, isError: !hasHost };
        else yield { foreign, ...SKIPS_SECRET, isError: !hasPassword };
      }
    },
  });
}

const NOT_VSAN = {
  code: "invalid-url",
  message: `${FILE_SHARE_URLS.name} has an item that is not a vSAN datastore, so the driver does not start.`,
  hint: "Name only URLs that begin with ds:///vmfs/volumes/vsan:, or remove the key. Only file shares use it.",
} as const;

/** The key has been removed, so the model holds no value for it. */
function makeFileShareRule(table: CsiTable): ConfigRule {
  const isVsan = (url: string) => url.trim().startsWith("ds:///vmfs/volumes/vsan:");
  return rule({
    name: "file-share-not-vsan",
    code: "invalid-url",
    severity: "error",
    explanation: `Up to release ${FILE_SHARE_URLS.until}, the driver takes only vSAN datastores in ${FILE_SHARE_URLS.name}.`,
    when: ({ model }) => !isAfter(model.options.version, FILE_SHARE_URLS.until),
    *check({ model }) {
      for (const file of model.contents.files) {
        let section = "";
        for (const each of getStatements(file)) {
          if (each.kind === "header") section = each.name;
          if (each.kind !== "assignment" || !isSameName(each.key, FILE_SHARE_URLS.name)) continue;
          const { value = "", valueStart: start, valueEnd: end } = each;
          if (!isSameName(section, table.vcenter.name) || value.trim() === "") continue;
          if (!value.split(",").every(isVsan))
            yield finding(error(NOT_VSAN, file.place({ start, end })));
        }
      }
    },
  });
}

/** The jobs whose timer starts in every cluster. Go's timers take no negative interval. */
const TIMERS = ["authCheck", "operationRequestCleanup"];

const makeDriverRules = (): ConfigRule[] => [
  between(TIMERS, [0, Infinity], {
    severity: "error",
    consequence: "A negative one crashes the driver.",
  }),
  between(
    [
      "queryLimit",
      "listVolumeThreshold",
      ...Object.keys(makeIntervalRows()).filter((field) => !TIMERS.includes(field)),
    ],
    [0, Infinity],
    {
      consequence: "The driver uses a negative one as it is.",
    },
  ),
];

const makeVCenterRules = (): ConfigRule[] => [
  valueRule({
    name: "file-share-clusters-padded",
    keys: "fileShareClusters",
    code: "padded-value",
    explanation:
      "{key} is split at commas and not trimmed, so an item with a space, or an empty one, matches nothing.",
    hint: "Put only a comma between items.",
    check({ text }) {
      const replacement = text
        .split(",")
        .flatMap((item) => item.trim() || [])
        .join();
      return replacement === text ? undefined : { replacement };
    },
  }),
  valueRule({
    name: "migration-datastore-url-form",
    keys: "migrationDatastoreUrl",
    code: "invalid-url",
    explanation:
      "{key} is not a datastore's URL, so a volume that migrates from the in-tree plugin may not be created.",
    hint: "Write the URL that vCenter shows for the datastore. It begins with ds:///vmfs/volumes/.",
    // ds:///vmfs/volumes/vsan:52c/
    accepts: [/^ds:\/\/\/./],
  }),
];

const hasCategories = (view: SectionView) =>
  toStrings(view.valuesAsGoReads().topologyCategories).join() !== "";
const reportPair = (view: SectionView) =>
  PAIR.filter((field) => view.soundSetting(field)).map((at) => ({ at }));

/** `region` and `zone` are the older form of `topology-categories`. */
const makeTopologyRules = (): ConfigRule[] => [
  rule({
    name: "categories-exclude-pair",
    at: PAIR,
    code: "conflicting-settings",
    severity: "error",
    explanation: "{key} is not allowed beside topology-categories.",
    hint: "Remove it, and list its category in topology-categories.",
    when: hasCategories,
    check: reportPair,
  }),
  rule({
    name: "pair-deprecated",
    at: PAIR,
    code: "deprecated-key",
    explanation: "{key} is deprecated in the CSI driver's file. It still works.",
    hint: "Use topology-categories in a new cluster. In this one, that would change the Nodes' labels.",
    when: (view) =>
      !hasCategories(view) && isAtLeast(view.model.options.version, FIRST_WITH_CATEGORIES),
    check: reportPair,
  }),
  ...makeLabelRules((view) => !view.soundSetting("topologyCategories")),
  rule({
    name: "categories-repeated",
    at: "topologyCategories",
    code: "invalid-choice",
    explanation:
      "topology-categories has an empty or repeated item, so the driver looks for a tag that no VM has.",
    hint: "Name each category once, with no comma at the end.",
    when: (view) =>
      toStrings(view.value("topologyCategories")).some(
        (each, index, all) => each === "" || all.indexOf(each) < index,
      ),
  }),
];

const makePermissionRules = (): ConfigRule[] => [
  valueRule({
    name: "ips-form",
    keys: "ips",
    code: "invalid-cidr",
    explanation:
      "ips is not one address, one range or *, so vSAN may refuse to create file shares.",
    hint: "Write a CIDR such as 10.0.0.0/24. Give each further one a [NetPermissions] of its own.",
    accepts: ({ text }) =>
      text === "*" ||
      parseCidr(text) !== undefined ||
      (text.split("-").length <= 2 && text.split("-").every((each) => parseIp(each))),
  }),
  ...["ips", "permissions"].map((field) =>
    mustBeRead(field, {
      consequence: "The file shares are then more open than was meant.",
      when: (view) => view.text(field) !== view.key(field).default,
    }),
  ),
  rule({
    name: "denies-every-address",
    at: ["ips", "permissions"],
    code: "risky-setting",
    explanation: "This rule denies every address, the Nodes' too, so they may mount no file share.",
    hint: "Name only the addresses to keep out.",
    when: (view) =>
      view.soundSetting("ips")?.text === "*" && view.text("permissions") === "NO_ACCESS",
  }),
  rule({
    name: "ips-missing",
    at: "ips",
    code: "risky-setting",
    explanation: "This [NetPermissions] has no ips, so it applies to every address.",
    hint: "Set ips to the Nodes' subnet, or to * if that is meant.",
    when: (view) => !isSet(view, "ips"),
  }),
];

export function makeCsiRules(table: CsiTable): Rules {
  const shared = [...makeConnectionRules(table), ...makeDatacenterRules(table)];
  const clusterId = requiredOneOf(["clusterId", "supervisorId"], {
    severity: "warning",
    when: ({ model }) => !model.views.some(({ section }) => section.field === "guestCluster"),
    explanation:
      "There is no cluster-id. From release 3.0 on the driver makes one up, which does not match volumes made under another.",
    hint: "Set it to a name that no other cluster in the vCenter has, and never change it.",
  });
  const unusedLabel = rule({
    name: "category-not-listed",
    code: "ineffective-setting",
    explanation: "[Labels] does not name this category, so its label is never used.",
    hint: "Add it to topology-categories, in the same letter case.",
    when({ name, model }) {
      const labels = model.getView(table.labels);
      return ![
        ...toStrings(labels.value("topologyCategories")),
        labels.text("zone"),
        labels.text("region"),
      ].includes(name);
    },
  });
  return {
    sections: [
      {
        section: table.global,
        rules: [...shared, ...makeDriverRules(), ...makeGlobalRules(table), clusterId],
        alsoIfAbsent: true,
      },
      { section: table.vcenter, rules: [...shared, ...makeVCenterRules()] },
      { section: table.labels, rules: makeTopologyRules() },
      { section: table.topologyCategory, rules: [unusedLabel] },
      { section: table.netPermissions, rules: makePermissionRules() },
      {
        section: table.snapshot,
        rules: [
          between(["global", "vsan", "vvol"], [0, 32], {
            consequence: "vSphere allows no more snapshots of a disk.",
          }),
        ],
      },
      {
        section: table.root,
        rules: [makeControllerKeyRule(table), makeFileShareRule(table), ...makeSearchRules(table)],
      },
    ],
    spelling: {
      advice: [
        [
          /^(?:ipfamily|soaproundtripcount|api(?:disable|binding))$/,
          "Only the cloud controller reads it. Remove it.",
        ],
      ],
    },
    ...makeHooks(table),
  };
}
