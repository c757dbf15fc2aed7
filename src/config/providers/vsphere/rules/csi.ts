/** The CSI driver's own rules. */
import { parseCidr, parseIp } from "../../../../shared/ip.js";
import type { Rules, ValueRule } from "../../../engine/dialect.js";
import { error, finding, warning, type Finding } from "../../../engine/finding.js";
import type { Model, SectionScope } from "../../../engine/model.js";
import { ineffective, outOfRange, risky, shaped } from "../../../engine/rules.js";
import { childPath, isSameName } from "../../../engine/table.js";
import { intervalRows, type CsiTable } from "../csi-keys.js";
import { listOf } from "../inherit.js";
import { IN_TREE_SECTIONS } from "../keys.js";
import {
  checkConnection,
  checkGlobalServer,
  checkSharedThumbprint,
  checkUnsearchedDatacenters,
} from "./connection.js";
import { categoryRule, checkLabels } from "./labels.js";
import { safetyFacts } from "./safety.js";
import { globalScope, skippedKeys, soundSetting } from "./scopes.js";
import { connectionValueRules } from "./values.js";

/** The most that vSphere allows a disk. */
const MAX_SNAPSHOTS = 32;

const notNegative: ValueRule = (_, { name }, value) =>
  Number(value) < 0
    ? outOfRange(name, "0 or more", "the driver uses a negative one as it is")
    : undefined;

const tickerInterval: ValueRule = (_, { name }, value) =>
  Number(value) < 0
    ? { ...outOfRange(name, "0 or more", "a negative one crashes the driver"), isError: true }
    : undefined;

const snapshotLimit: ValueRule = (_, { name }, value) =>
  Number(value) < 0 || Number(value) > MAX_SNAPSHOTS
    ? outOfRange(name, `from 0 to ${MAX_SNAPSHOTS}`, "vSphere allows no more snapshots of a disk")
    : undefined;

const clients: ValueRule = (text, { name }) => {
  const isRange = text.split("-").length <= 2 && text.split("-").every((each) => parseIp(each));
  if (text === "*" || isRange || parseCidr(text)) return undefined;
  return {
    code: "invalid-cidr",
    message: `${name} is not one address, one range or *, so vSAN refuses to create file shares.`,
    hint: "Write a CIDR such as 10.0.0.0/24. Give each further one a [NetPermissions] of its own.",
    isError: true,
  };
};

const untrimmedItems: ValueRule = (text, { name }) => {
  const items = text.split(",");
  const meant = items.map((item) => item.trim()).filter(Boolean);
  if (meant.join() === text) return undefined;
  const message = `${name} is split at commas and not trimmed, so an item with a space, or an empty one, matches nothing.`;
  return {
    code: "padded-value",
    message,
    hint: "Put only a comma between items.",
    replacement: meant.join(),
  };
};

const SKIPS_SERVER = {
  code: "unknown-key",
  message: "The CSI driver skips server, and takes the name of each [VirtualCenter] as its host.",
  hint: 'Write [VirtualCenter "HOST"], and remove this key.',
} as const;

const SKIPS_SECRET = {
  code: "unknown-key",
  message: "The CSI driver skips this key: it takes its login only from user and password.",
  hint: "Put those two in this file, and keep the file in a Secret.",
} as const;

/** The controller's keys for the host and for a Secret. Each is an error if nothing else does its job. */
function* checkControllerKeys(table: CsiTable, model: Model): Generator<Finding> {
  const [global, vcenters] = [globalScope(table, model), model.scopesOf(table.vcenter)];
  const hasPassword =
    model.options.credentials === "external" ||
    [global, ...vcenters].some((each) => each.nonEmptySetting("password"));
  for (const { file, entry } of model.contents.foreignEntries) {
    if (IN_TREE_SECTIONS.includes(entry.block.section)) continue;
    const scope = model.scopeAt(entry.block);
    const at = [file.place(entry.nameSpan), childPath(scope.path, entry.name)] as const;
    if (isSameName(entry.name, "server")) {
      const host = entry.items(global.key("user"))[0]?.text ?? "";
      const hasHost = scope === global ? vcenters.length > 0 : isSameName(host, scope.name);
      yield finding((hasHost ? warning : error)(SKIPS_SERVER, ...at));
    } else {
      yield finding((hasPassword ? warning : error)(SKIPS_SECRET, ...at));
    }
  }
}

function* checkClusterId(global: SectionScope): Generator<Finding> {
  if (global.nonEmptySetting("clusterId") ?? global.nonEmptySetting("supervisorId")) return;
  yield global.about(global.lastSetting("clusterId"), {
    code: "missing-key",
    message:
      "There is no cluster-id. From release 3.0 on the driver makes one up, which does not match volumes made under another.",
    hint: "Set it to a name that no other cluster in the vCenter has, and never change it.",
  });
}

/** `region` and `zone` are the older form of `topology-categories`. */
function* checkOlderLabels(scope: SectionScope): Generator<Finding> {
  const hasCategories = listOf(scope.valuesAsGoReads().topologyCategories).join() !== "";
  const hint = "Remove it, and list its category in topology-categories.";
  for (const setting of ["region", "zone"].flatMap((field) => soundSetting(scope, field) ?? [])) {
    const { name } = setting.key;
    if (hasCategories) {
      const message = `${name} is not allowed beside topology-categories.`;
      yield scope.about(setting, { code: "conflicting-settings", message, hint, isError: true });
    } else {
      const message = `${name} is deprecated in the CSI driver's file. It still works.`;
      const advice =
        "Use topology-categories in a new cluster. In this one, that would change the Nodes' labels.";
      yield scope.about(setting, { code: "deprecated-key", message, hint: advice });
    }
  }
}

function* checkCategories(scope: SectionScope): Generator<Finding> {
  yield* checkOlderLabels(scope);
  const setting = soundSetting(scope, "topologyCategories");
  if (!setting) {
    yield* checkLabels(scope);
    return;
  }
  const categories = listOf(setting.value);
  if (categories.includes("") || new Set(categories).size < categories.length) {
    const message =
      "topology-categories has an empty or repeated item, so the driver looks for a tag that no VM has.";
    yield scope.about(setting, {
      code: "invalid-choice",
      message,
      hint: "Name each category once, with no comma at the end.",
    });
  }
}

function* checkNetPermissions(scope: SectionScope): Generator<Finding> {
  yield* skippedKeys(
    scope,
    ["ips", "permissions"],
    "The file shares are then more open than was meant.",
  );
  if (soundSetting(scope, "ips")?.text === "*" && scope.text("permissions") === "NO_ACCESS") {
    const message =
      "This rule denies every address, the Nodes' too, so they may mount no file share.";
    yield* scope.aboutAll(
      ["ips", "permissions"],
      risky(message, "Name only the addresses to keep out."),
    );
  }
  if (scope.nonEmptySetting("ips")) return;
  const message = "This [NetPermissions] has no ips, so it applies to every address.";
  yield scope.about(
    scope.lastSetting("ips"),
    risky(message, "Set ips to the Nodes' subnet, or to * if that is meant."),
  );
}

function* checkCategoryLabels(table: CsiTable, model: Model): Generator<Finding> {
  const labels = model.scopeAt({ section: table.labels, name: "" });
  const categories = new Set([
    ...listOf(labels.value("topologyCategories")),
    labels.text("zone"),
    labels.text("region"),
  ]);
  const problem = ineffective(
    "[Labels] does not name this category, so its label is never used.",
    "Add it to topology-categories, in the same letter case.",
  );
  for (const scope of model.scopesOf(table.topologyCategory)) {
    if (!categories.has(scope.name)) yield scope.about(undefined, problem);
  }
}

export function csiRules(table: CsiTable): Rules {
  const values: Record<string, ValueRule> = {
    ...connectionValueRules(),
    ...Object.fromEntries(Object.keys(intervalRows()).map((field) => [field, notNegative])),
    authCheck: tickerInterval,
    queryLimit: notNegative,
    listVolumeThreshold: notNegative,
    fileShareClusters: untrimmedItems,
    migrationDatastoreUrl: shaped(
      [/^ds:\/\/\/./], // ds:///vmfs/volumes/vsan:52c/
      "invalid-url",
      "is not a datastore's URL, so no volume can be created through migration",
      "Write the URL that vCenter shows for the datastore. It begins with ds:///vmfs/volumes/.",
    ),
  };
  const check = (scope: SectionScope, model: Model) => checkConnection(table, scope, model);

  return {
    sections: [
      { section: table.global, values, check },
      { section: table.vcenter, values, check },
      {
        section: table.labels,
        values: { region: categoryRule, zone: categoryRule, topologyCategories: categoryRule },
        check: checkCategories,
      },
      { section: table.netPermissions, values: { ips: clients }, check: checkNetPermissions },
      {
        section: table.snapshot,
        values: { global: snapshotLimit, vsan: snapshotLimit, vvol: snapshotLimit },
      },
    ],
    *check(model) {
      yield* checkControllerKeys(table, model);
      yield* checkCategoryLabels(table, model);
      yield* checkGlobalServer(table, model);
      yield* checkSharedThumbprint(table, model);
      yield* checkUnsearchedDatacenters(table, model);
      if (!model.contents.isIncomplete) yield* checkClusterId(globalScope(table, model));
    },
    spelling: {
      advice: [
        [
          /^(?:ipfamily|soaproundtripcount|api(?:disable|binding))$/,
          "Only the cloud controller reads it. Remove it.",
        ],
        [
          /^targetvsanfilesharedatastoreurls$/,
          "The driver no longer reads it. Name clusters in targetvSANFileShareClusters.",
        ],
      ],
    },
    ...safetyFacts(table),
  };
}
