/** What Go makes of the vCenters in a file, for the rules and for `fix` to read. */
import { memoize } from "../../../../shared/memoize.js";
import type { Rules } from "../../../engine/dialect.js";
import type { Model, SectionView, Setting } from "../../../engine/model.js";
import { findKeyCalled, openSection, type Values } from "../../../engine/table.js";
import {
  hasGlobalSource,
  listVCenters,
  namesSecret,
  readGlobal,
  type VCenter,
} from "../inherit.js";
import type { VSphereTable } from "../keys.js";
import { listMissingLogin } from "../start-up.js";

interface Inventory {
  readonly global: Values;
  readonly vcenters: readonly VCenter[];
  readonly byName: ReadonlyMap<string, VCenter>;
  /** Every vCenter has a server and a login. */
  readonly isWhole: boolean;
}

function takeInventory(model: Model, table: VSphereTable): Inventory {
  const values: Values = {};
  for (const view of [model.getView(table.global), ...model.listViews(table.vcenter)]) {
    if (view.blocks.every(({ block }) => block.ignoredBy)) continue;
    Object.assign(openSection(values, view.section, view.name), view.valuesAsGoReads());
  }
  const [global, vcenters] = [readGlobal(table, values), listVCenters(table, values)];
  const isWhole =
    vcenters.length > 0 &&
    vcenters.every(
      (each) => "server" in each.effective && listMissingLogin(each, global).length === 0,
    );
  return { global, vcenters, isWhole, byName: new Map(vcenters.map((each) => [each.name, each])) };
}

/** The global section and the vCenters as Go reads them. Several rules ask, so they are worked out once. */
export const getInventory = /* @__PURE__ */ memoize(takeInventory);

/** The vCenters that take `field` from this section: its own vCenter, or those that inherit the field. */
export function listHeirs(
  table: VSphereTable,
  view: SectionView,
  field: string,
): readonly VCenter[] {
  const { vcenters, byName } = getInventory(view.model, table);
  return view.section === table.global
    ? vcenters.filter(({ own }) => !(field in own))
    : [byName.get(view.name) ?? []].flat();
}

/** Whether the vCenter can be reached whatever `field` holds. */
function doesWithout(
  table: VSphereTable,
  { effective }: VCenter,
  field: string,
  global: Values,
): boolean {
  switch (field) {
    // The driver skips a thumbprint beside a CA file, and the controller turns to it only if the CA fails.
    case "thumbprint":
      return "insecure" in effective || "caFile" in effective;
    // The controller opens the file even if it checks no certificate.
    case "caFile":
      return table.isCsi && "insecure" in effective;
    // If the file's login is refused, the controller turns to the Secret. If it works, it never does.
    case "user":
    case "password":
      return namesSecret(effective) || hasGlobalSource(global);
    case "secretName":
    case "secretNamespace":
      return !namesSecret(effective) || ("user" in effective && "password" in effective);
    default:
      return false;
  }
}

function isUnused(table: VSphereTable, { key: { field } }: Setting, view: SectionView): boolean {
  const isOfVCenter =
    [table.global, table.vcenter].includes(view.section) &&
    field !== "server" &&
    findKeyCalled(table.vcenter, field);
  const { global, vcenters } = getInventory(view.model, table);
  return (
    Boolean(isOfVCenter) &&
    vcenters.length > 0 &&
    listHeirs(table, view, field).every((each) => doesWithout(table, each, field, global))
  );
}

/** What the engine asks beside the rules. */
export function makeHooks(table: VSphereTable) {
  return {
    isUnused: (setting, view) => isUnused(table, setting, view),
    hasLogin: ({ model }) => getInventory(model, table).isWhole,
    isInherited: ({ key: { field } }, { section, model }) =>
      section === table.vcenter &&
      field !== "server" &&
      findKeyCalled(table.global, field) !== undefined &&
      model.getView(table.global).soundSetting(field) !== undefined,
  } satisfies Partial<Rules>;
}
