/** Turns changes in the shape of a parsed config into the shape of the table. */
import { makeResult, type Result } from "../../../shared/result.js";
import { reportUnknownSetting, reportWrongType } from "../../engine/changes.js";
import type { Values } from "../../engine/table.js";
import { dropUndefined, isPlainObject, isZero, isSameValue } from "../../engine/value-types.js";
import { makeDriverRows, makeIntervalRows } from "./csi-keys.js";
import { listNamed } from "./inherit.js";
import type { VSphereTable } from "./keys.js";
import { OPEN_TO_ALL } from "./read.js";
import { indexByName, type WriteContext, type Fields } from "./write-context.js";
import { toTableShape, toVCenterChanges } from "./write-vcenters.js";

function toNamedChanges(
  list: unknown,
  nameField: string,
  path: string,
  context: WriteContext,
): unknown {
  return list == null ? list : Object.fromEntries(indexByName(list, nameField, path, context));
}

const CSI_SECTIONS = ["topologyLabels", "netPermissions", "maxSnapshots", "intervalMinutes"];

/** The fields of an object whose fields go into `[Global]`, where a stray one could set another key. */
function checkFields(
  given: unknown,
  known: readonly string[],
  path: string,
  { problems }: WriteContext,
): Fields {
  if (!isPlainObject(given)) {
    problems.push(reportWrongType(path, "a plain object"));
    return {};
  }
  const unknown = Object.keys(given).filter((name) => !known.includes(name));
  problems.push(...unknown.map((name) => reportUnknownSetting(name, path, known)));
  return given;
}

function toCsiChanges(csi: unknown, context: WriteContext): { global?: Fields } & Fields {
  if (csi === undefined) return {};
  const known = [...Object.keys(makeDriverRows()), ...CSI_SECTIONS];
  const {
    topologyLabels,
    netPermissions,
    maxSnapshots,
    intervalMinutes = {},
    ...driver
  } = checkFields(csi, known, "csi", context);
  const intervals = checkFields(
    intervalMinutes,
    Object.keys(makeIntervalRows()),
    "csi.intervalMinutes",
    context,
  );
  const hasNoRules = listNamed(context.values, "netPermissions").length === 0;
  const keepsDefault = hasNoRules && isSameValue(netPermissions, [OPEN_TO_ALL]);
  return {
    global: { ...driver, ...intervals },
    topologyLabels: toNamedChanges(topologyLabels, "category", "csi.topologyLabels", context),
    netPermissions: toNamedChanges(
      keepsDefault ? undefined : netPermissions,
      "name",
      "csi.netPermissions",
      context,
    ),
    maxSnapshots,
  };
}

/** @param values - what the file sets now */
export function toTableChanges(
  table: VSphereTable,
  changes: Fields,
  values: Values,
): Result<unknown> {
  const context: WriteContext = { table, values, problems: [] };
  const { vcenters, secretsDirectory, csi, global = {}, ...sections } = changes;
  if (global !== null && !isPlainObject(global)) return makeResult({ global });

  const ofVCenters = toVCenterChanges(vcenters, context);
  // The controller's table has no `csi`, so there the engine refuses it.
  const ofCsi = table.isCsi ? toCsiChanges(csi, context) : { csi, global: {} };
  const ofGlobal = {
    ...ofVCenters.global,
    ...ofCsi.global,
    secretsDirectory,
    ...toTableShape(global ?? {}, context),
  };
  const shaped = { ...sections, format: undefined, ...ofCsi, vcenters: ofVCenters.vcenters };
  const globalChanges = dropUndefined(ofGlobal);
  const cleared =
    global === null ? Object.fromEntries(table.global.keys.map(({ field }) => [field, null])) : {};
  // With nothing to set, `null` removes the section. Otherwise it removes the keys that are not set anew.
  const changed = isZero(globalChanges) ? global && undefined : { ...cleared, ...globalChanges };
  return makeResult({ ...shaped, global: changed }, context.problems);
}
