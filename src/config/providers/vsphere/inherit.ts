/** What each vCenter ends up with, from its own section and the global one. */
import { dropZeros } from "../../engine/read.js";
import type { Values } from "../../engine/table.js";
import { toText } from "../../engine/value-types.js";
import type { VSphereTable } from "./keys.js";

export interface VCenter {
  readonly name: string;
  /** What its own section sets. */
  readonly own: Values;
  /** That, with what it inherits. Empty values are left out. */
  readonly effective: Values;
  /** It has no section: the global `server` brought it into being. */
  readonly isFromGlobal: boolean;
}

export const LOGIN_FIELDS = ["user", "password"];
export const SECRET_FIELDS = ["secretName", "secretNamespace"];
const ALWAYS_INHERITED = [
  ...["port", "datacenters", "insecure", "caFile", "thumbprint"],
  ...["ipFamilies", "soapRoundtripCount"],
];

export const getSection = (values: Values, field: string) => (values[field] ?? {}) as Values;

/** The sections of one kind by name. One that YAML gives as null has no values. */
export const listNamed = (values: Values, field: string) =>
  Object.entries(getSection(values, field)) as [name: string, values: Values | undefined][];

export const toStrings = (value: unknown) => (Array.isArray(value) ? (value as string[]) : []);

export function pick(values: Values, fields: readonly string[]): Values {
  return Object.fromEntries(Object.entries(values).filter(([field]) => fields.includes(field)));
}

export const readGlobal = (table: VSphereTable, values: Values) =>
  dropZeros(table.global, getSection(values, "global"));

export const getHost = ({ effective }: VCenter) => toText(effective.server).toLowerCase();

/** A Secret counts only with both its name and its namespace at one level. */
export const namesSecret = (values: Values) =>
  SECRET_FIELDS.every((field) => toText(values[field]) !== "");

/** Go takes a global Secret or a directory. Given parts of both, it takes neither. */
export function hasGlobalSource(global: Values): boolean {
  if (global.secretsDirectory === undefined) return namesSecret(global);
  return SECRET_FIELDS.every((field) => global[field] === undefined);
}

function inherit(own: Values, global: Values): Values {
  const shared = pick(global, ALWAYS_INHERITED);
  if (namesSecret(own)) return { ...shared, ...own };
  const noSecret = { secretName: undefined, secretNamespace: undefined };
  if (!hasGlobalSource(global)) {
    return { ...shared, ...pick(global, LOGIN_FIELDS), ...own, ...noSecret };
  }
  return { ...shared, ...own, ...noSecret, ...pick(global, SECRET_FIELDS) };
}

/** In the order of the file. A vCenter that is null in YAML is left out. */
export function listVCenters(table: VSphereTable, values: Values): VCenter[] {
  const global = readGlobal(table, values);
  function vcenter(name: string, written: Values, isFromGlobal: boolean): VCenter {
    const own = dropZeros(table.vcenter, written);
    const server = table.syntax === "ini" ? name : "";
    const effective = dropZeros(table.vcenter, { server, ...inherit(own, global) });
    return { name, own: isFromGlobal ? {} : own, effective, isFromGlobal };
  }

  const vcenters = listNamed(values, "vcenters").flatMap(([name, written]) =>
    written ? vcenter(name, written, false) : [],
  );
  const server = toText(global.server);
  if (server === "" || vcenters.some(({ name }) => name === server)) return vcenters;
  const copied = pick(global, ["server", ...LOGIN_FIELDS, ...SECRET_FIELDS]);
  return [...vcenters, vcenter(server, copied, true)];
}
