/** Where VMs are looked for. The controller takes a VM that it does not find for deleted, and deletes its Node. */

import { type Model, type SectionView, readForeignText } from "../../../engine/model.js";
import { notEmpty, rule, valueRule, type ConfigRule } from "../../../engine/rules/index.js";
import { isSameName } from "../../../engine/table.js";
import { trimSpace } from "../../../engine/value-types.js";
import { getHost } from "../inherit.js";
import { WORKSPACE, type VSphereTable } from "../keys.js";
import { listDatacenters } from "../read.js";
import { keepOnePerSource } from "../start-up.js";
import { getInventory } from "./facts.js";

const hasName = (text: string, form: RegExp) =>
  text.split(",").some((name) => form.test(trimSpace(name)));
const listWritten = (table: VSphereTable, view: SectionView) =>
  listDatacenters(table, view.valuesAsGoReads().datacenters);

/** For the global section and each vCenter's. */
export function makeDatacenterRules(table: VSphereTable): ConfigRule[] {
  return [
    valueRule({
      name: "datacenters-separator",
      keys: "datacenters",
      code: "list-in-one-value",
      explanation:
        "datacenters is split only at commas. If these are several names, no VM is found in any.",
      hint: "Put a comma between the names.",
      // "north south" may well be one name, but in "dc1 dc2" the words differ only in their numbers.
      accepts: ({ text }) => !hasName(text, /[;|]|^([^\s\d]+)\d+ +\1\d+(?: |$)/),
    }),
    valueRule({
      name: "datacenters-inner-path",
      keys: "datacenters",
      code: "invalid-choice",
      explanation:
        "datacenters seems to hold the path of something inside a datacenter, so no VM is found through it.",
      hint: "End the path at the datacenter's own name.",
      // /north/vm/folder, /north/host/cluster
      accepts: ({ text }) => !hasName(text, /^\/?[^/]+\/(?:vm|host|datastore|network)(?:\/|$)/),
    }),
    rule({
      name: "datacenters-none",
      at: "datacenters",
      code: "invalid-choice",
      severity: "error",
      escalates: true,
      explanation:
        "datacenters holds only empty names, so no VM is ever found, and every Node that is not Ready is deleted.",
      hint: "Name the datacenters, or remove the key to search them all.",
      when: (view) => listWritten(table, view)?.length === 0,
    }),
    rule({
      name: "datacenters-empty-item",
      at: "datacenters",
      code: "invalid-choice",
      explanation: "datacenters has an empty item, which the driver looks up as a datacenter.",
      hint: "Remove the extra comma.",
      check(view) {
        const names = listWritten(table, view) ?? [];
        return names.includes("")
          ? { replacement: names.filter(Boolean).join(",") || undefined }
          : undefined;
      },
    }),
    notEmpty("datacenters", {
      consequence: "Every datacenter is searched.",
      when: (view) =>
        view.section === table.vcenter &&
        view.all("datacenters").length === 1 &&
        !view.model.getView(table.global).nonEmptySetting("datacenters"),
    }),
  ];
}

const dropFolders = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** Whether one of `names` is a datacenter in which no vCenter searches. */
function hasUnsearched(table: VSphereTable, model: Model, names: readonly string[] = []): boolean {
  if (names.length === 0) return false;
  const vcenters = keepOnePerSource(table, getInventory(model, table).vcenters, "datacenters");
  const lists = vcenters.map(
    ({ effective }) => listDatacenters(table, effective.datacenters) ?? [],
  );
  if (lists.length === 0 || lists.some((list) => list.length === 0)) return false;
  const searched = new Set(lists.flat().map(dropFolders));
  return names.some((name) => name !== "" && !searched.has(dropFolders(name)));
}

/** For the file as a whole. */
export function makeSearchRules(table: VSphereTable): ConfigRule[] {
  const effect = `VMs in it ${table.isCsi ? "are not found" : "count as gone, and their Nodes can be deleted"}.`;
  const unsearched = {
    code: "risky-setting",
    hint: "Add it to the vCenter's own datacenters.",
  } as const;
  return [
    rule({
      ...unsearched,
      name: "global-datacenter-unsearched",
      explanation: `A vCenter's own datacenters replace the global ones, so one of those is never searched. ${effect}`,
      when: ({ model }) =>
        hasUnsearched(table, model, listWritten(table, model.getView(table.global))),
      check({ model }) {
        const view = model.listViews(table.vcenter).find((each) => each.lastSetting("datacenters"));
        return view && { view, at: view.lastSetting("datacenters") };
      },
    }),
    rule({
      ...unsearched,
      name: "workspace-datacenter-unsearched",
      explanation: `[Workspace] is not read, and no vCenter lists this datacenter. ${effect}`,
      *check({ model }) {
        for (const foreign of model.contents.foreignEntries) {
          const { block, name } = foreign.entry;
          if (block.section !== WORKSPACE || !isSameName(name, "datacenter")) continue;
          if (hasUnsearched(table, model, [readForeignText(foreign)]))
            yield { foreign, path: "Workspace.datacenter" };
        }
      },
    }),
  ];
}

// vc2.example.com or 192.0.2.41, but not tenant-b
export const looksLikeHost = (name: string) => /^[\w-]+(?:\.[\w-]+){2,}$/.test(name);

/** A vCenter that was copied, and whose server was not changed. */
export function makeCopyRule(table: VSphereTable): ConfigRule {
  const effect = "If another was meant, its VMs count as gone, and their Nodes can be deleted.";
  return rule({
    name: "vcenter-copied",
    code: "risky-setting",
    explanation: `An earlier vCenter has the same server, login and datacenters. ${effect}`,
    hint: "Give it its own server or datacenters, or remove it.",
    *check({ model }) {
      const vcenters = getInventory(model, table).vcenters.filter(
        (each) => !each.isFromGlobal && getHost(each),
      );
      const names = new Set(vcenters.map(({ name }) => name.toLowerCase()));
      const searches = new Set<string>();
      for (const vcenter of vcenters) {
        const [name, host] = [vcenter.name.toLowerCase(), getHost(vcenter)];
        // An inherited value is the same for all, and so tells no two searches apart.
        const { port, datacenters, user, secretName } = vcenter.own;
        const search = JSON.stringify([host, port, datacenters, user, secretName]);
        const view = model.getView(table.vcenter, vcenter.name);
        const at = view.nonEmptySetting("server");
        if (searches.has(search)) yield { view, at };
        else if (looksLikeHost(name) && host !== name && names.has(host)) {
          const message = `This vCenter is named after one host, but its server is another vCenter's name. ${effect}`;
          yield { view, at, message, hint: "Give it its own server. The name is only a label." };
        }
        searches.add(search);
      }
    },
  });
}
