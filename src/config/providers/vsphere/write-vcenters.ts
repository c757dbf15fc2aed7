/** Changes to vCenters. A parsed config has no global section, so a vCenter's new values go into its own. */
import { quoteText } from "../../../shared/result.js";
import { error } from "../../engine/finding.js";
import {
  dropUndefined,
  isPlainObject,
  isZero,
  toText,
  trimSpace,
  isSameValue,
} from "../../engine/value-types.js";
import { readGlobal, SECRET_FIELDS, getSection, listVCenters, type VCenter } from "./inherit.js";
import { makeVCenterConfigs } from "./read.js";
import { indexByName, type WriteContext, type Fields } from "./write-context.js";

const NO_DATACENTERS = {
  code: "risky-setting",
  message:
    "datacenters names none. No VM would be found, and the controller would delete every Node that is not Ready.",
  hint: "Name the datacenters, or pass null to search them all.",
} as const;

/** The fields of one vCenter, or of the global section, as the table has them. */
export function toTableShape({ portText, ...fields }: Fields, context: WriteContext): Fields {
  const { port = portText, datacenters } = fields;
  const isBlank = (name: unknown) => typeof name === "string" && trimSpace(name) === "";
  if (Array.isArray(datacenters) && datacenters.every(isBlank))
    context.problems.push(error(NO_DATACENTERS, undefined, "datacenters"));
  const isPortNumber = Number.isSafeInteger(port) && Number(port) >= 0;
  return dropUndefined({
    ...fields,
    port: context.table.syntax === "ini" && isPortNumber ? String(port) : port,
  });
}

/** The fields of `wanted` that the vCenter's section must get. `current` is its parsed config. */
function pickChangedFields(wanted: Fields, before: VCenter | undefined, current: Fields): Fields {
  if (!before) return wanted;
  const changed = Object.entries(wanted).filter(
    ([field, value]) => !isSameValue(value, current[field]),
  );
  if (changed.length === 0) return {};
  // Half of a Secret is not inherited, and nor is the login of the global `server` once it has a section.
  const changesSecret = changed.some(([field, value]) => value && SECRET_FIELDS.includes(field));
  const kept = [
    ...(changesSecret ? SECRET_FIELDS : []),
    ...(before.isFromGlobal ? ["server", "user", "password", ...SECRET_FIELDS] : []),
  ];
  return dropUndefined(
    Object.fromEntries([...kept.map((field) => [field, current[field]] as const), ...changed]),
  );
}

/** INI takes the host from the section's name, YAML needs `server`, and the CSI driver has only the name. */
function placeServer(
  name: string,
  fields: Fields,
  before: VCenter | undefined,
  context: WriteContext,
): Fields {
  const { table, problems } = context;
  const { server, ...rest } = fields;
  const isNew = !before || before.isFromGlobal;
  if (table.syntax === "yaml") return isNew ? { server: name, ...fields } : fields;
  if (server === undefined || (server === name && (isNew || table.isCsi))) return rest;
  if (!table.isCsi) return fields;
  const message = `The CSI driver takes a vCenter's name as its host, so ${quoteText(name)} cannot have another server.`;
  const hint = "Give the vCenter its host as its name.";
  problems.push(error({ code: "unwritable-value", message, hint }, undefined, "vcenters"));
  return rest;
}

/**
 * A vCenter cannot switch off what it inherits. So such a key leaves the global section, and each
 * vCenter that keeps the value gets it in its own.
 */
function pushDown(
  sections: Map<string, unknown>,
  vcenters: readonly VCenter[],
  context: WriteContext,
): Fields {
  const written = getSection(context.values, "global");
  const getChanges = (name: string) => {
    const changes = sections.get(name);
    return isPlainObject(changes) ? changes : {};
  };
  const switchesOff = ({ name, own, effective }: VCenter, field: string) => {
    const value = getChanges(name)[field];
    if (isZero(written[field]) || !(field in effective) || value === undefined) return false;
    return value === null ? !(field in own) : value === false || value === "";
  };
  const switchedOff = context.table.vcenter.keys
    .map(({ field }) => field)
    .filter((field) => field !== "server" && vcenters.some((each) => switchesOff(each, field)));
  // A Secret's name and namespace count only side by side, so they move together.
  const movesSecret = switchedOff.some((field) => SECRET_FIELDS.includes(field));
  const fields = [...new Set([...switchedOff, ...(movesSecret ? SECRET_FIELDS : [])])];

  for (const vcenter of vcenters.filter(({ name }) => sections.get(name) !== null)) {
    const { name, own, effective, isFromGlobal } = vcenter;
    const inherited = fields.filter((field) => field in effective && !(field in own));
    if (inherited.length === 0) continue;
    const kept = Object.fromEntries(inherited.map((field) => [field, effective[field]]));
    const base = isFromGlobal ? placeServer(name, effective, vcenter, context) : {};
    sections.set(name, { ...base, ...kept, ...getChanges(name) });
  }
  return Object.fromEntries(fields.map((field) => [field, null]));
}

/** Whether the changes take the global password from the last vCenter that has it, so that only an old secret would stay. */
function retiresGlobalPassword(
  sections: ReadonlyMap<string, unknown>,
  existing: ReadonlyMap<string, VCenter>,
  { values }: WriteContext,
): boolean {
  const old = toText(getSection(values, "global").password);
  const getsNewOne = (name: string) => {
    const changes = sections.get(name);
    return isPlainObject(changes) && ![old, ""].includes(toText(changes.password));
  };
  const hadIt = (name: string) => toText(existing.get(name)?.effective.password) === old;
  const mayInherit = (name: string) => !getsNewOne(name) && !existing.get(name)?.own.password;
  const staying = [...existing.keys(), ...sections.keys()].filter(
    (name) => sections.get(name) !== null,
  );
  return (
    old !== "" &&
    staying.some((name) => hadIt(name) && getsNewOne(name)) &&
    !staying.some(mayInherit)
  );
}

export function toVCenterChanges(
  list: unknown,
  context: WriteContext,
): { vcenters?: unknown; global?: Fields } {
  const { table, values } = context;
  if (list === undefined) return {};
  if (list === null) return { vcenters: null, global: { server: null } };

  const vcenters = listVCenters(table, values);
  const existing = new Map(vcenters.map((each) => [each.name, each]));
  const configs = new Map(makeVCenterConfigs(table, values).map((each) => [each.name, each]));
  const sections = indexByName(list, "name", "vcenters", context);
  for (const [name, wanted] of sections) {
    if (!isPlainObject(wanted)) continue;
    const before = existing.get(name);
    const fields = pickChangedFields(dropUndefined({ ...wanted, name: undefined }), before, {
      ...configs.get(name),
    });
    if (before && isZero(fields)) sections.delete(name);
    else sections.set(name, toTableShape(placeServer(name, fields, before, context), context));
  }
  const removesGlobalServer = sections.get(toText(readGlobal(table, values).server)) === null;
  const global = {
    ...pushDown(sections, vcenters, context),
    ...(removesGlobalServer && { server: null }),
    ...(retiresGlobalPassword(sections, existing, context) && { password: null }),
  };
  return { vcenters: Object.fromEntries(sections), global };
}
