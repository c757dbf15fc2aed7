/** Turns what a file sets into a {@link VSphereConfig}. */
import { resultOf, type Result } from "../../../shared/result.js";
import { compareUtf8 } from "../../../shared/text-order.js";
import { withoutZeros } from "../../engine/read.js";
import type { Section, Values } from "../../engine/table.js";
import { isZero, trimSpace } from "../../engine/value-types.js";
import { driverRows, intervalRows, type CsiTable } from "./csi-keys.js";
import {
  definedFields,
  globalOf,
  listOf,
  namedOf,
  pick,
  sectionOf,
  vcentersOf,
} from "./inherit.js";
import type { ControllerTable, VSphereTable } from "./keys.js";
import type { VSphereConfig, VSphereVCenter } from "./types.js";

/** The rule that holds when the file has no `[NetPermissions]`. */
export const OPEN_TO_ALL = { name: "#", ips: "*", permissions: "READ_WRITE" } as const;

const byName = <T extends { readonly name: string }>(items: readonly T[]) =>
  items.toSorted((a, b) => compareUtf8(a.name, b.name));

const unlessEmpty = <T>(value: T) => (isZero(value) ? undefined : value);

function portOf(port: unknown): { port: unknown; portText?: string } {
  if (typeof port !== "string") return { port };
  const isNumber = /^\d+$/.test(port) && Number.isSafeInteger(Number(port));
  return isNumber ? { port: Number(port) } : { port: undefined, portText: port };
}

/** The datacenters that are searched, or `undefined` for all of them. */
export function datacentersOf(table: VSphereTable, written: unknown): string[] | undefined {
  const text = listOf(written).join(",");
  if (text === "") return undefined;
  const names = text.split(",").map(trimSpace);
  return table.isCsi ? names : names.filter((name) => name !== "");
}

/** INI lets the list end in a comma. */
export function familiesOf(table: VSphereTable, written: unknown): string[] {
  const families = listOf(written);
  const endsInComma = table.syntax === "ini" && trimSpace(families.at(-1) ?? "") === "";
  return endsInComma ? families.slice(0, -1) : [...families];
}

/** A vCenter's lists in the form of the config. */
function listsOf(table: VSphereTable, { datacenters, ipFamilies }: Values) {
  return {
    datacenters: datacentersOf(table, datacenters),
    ipFamilies: unlessEmpty(familiesOf(table, ipFamilies)),
  };
}

/** The vCenters as the config has them. Those that inherit a list share it, as it may be long. */
export function vcenterConfigs(table: VSphereTable, values: Values): VSphereVCenter[] {
  const inherited = listsOf(table, globalOf(table, values));
  return vcentersOf(table, values).map(({ name, own, effective }) => {
    // The table's fields are those of the config, and these few change their form.
    return definedFields({
      name,
      server: "",
      ...effective,
      fileVolumeActivated: undefined,
      ...portOf(effective.port),
      ...inherited,
      // In YAML, a list of one empty name is not empty, so it inherits nothing and means every datacenter.
      ...pick(listsOf(table, own), Object.keys(own)),
    }) as unknown as VSphereVCenter;
  });
}

function sectionConfig(section: Section, values: Values): Values | undefined {
  return unlessEmpty(withoutZeros(section, sectionOf(values, section.field ?? "")));
}

function configOf(
  table: VSphereTable,
  values: Values,
  own: Record<string, unknown>,
): VSphereConfig {
  return definedFields({
    format: table.syntax,
    vcenters: byName(vcenterConfigs(table, values)),
    labels: sectionConfig(table.labels, values),
    ...own,
  }) as unknown as VSphereConfig;
}

export function controllerConfig(table: ControllerTable, values: Values): Result<VSphereConfig> {
  const { nsxt, route, loadBalancer, loadBalancerClass } = table.nsx;
  const classes = namedOf(values, "loadBalancerClass").map(
    ([name, own = {}]) => [name, withoutZeros(loadBalancerClass, own)] as const,
  );
  return resultOf(
    configOf(table, values, {
      secretsDirectory: globalOf(table, values).secretsDirectory,
      nodes: sectionConfig(table.nodes, values),
      nsxt: sectionConfig(nsxt, values),
      route: sectionConfig(route, values),
      loadBalancer: sectionConfig(loadBalancer, values),
      loadBalancerClass: unlessEmpty(Object.fromEntries(classes)),
    }),
  );
}

export function csiConfig(table: CsiTable, values: Values): Result<VSphereConfig> {
  const global = globalOf(table, values);
  const named = (section: Section) =>
    byName(
      namedOf(values, section.namedField ?? "").map(
        ([name, own = {}]): Values & { name: string } => ({
          name,
          ...withoutZeros(section, own),
        }),
      ),
    );
  const topologyLabels = named(table.topologyCategory).map(({ name, label = "" }) => ({
    category: name,
    label,
  }));
  const csi = definedFields({
    ...pick(global, Object.keys(driverRows())),
    topologyLabels: unlessEmpty(topologyLabels),
    netPermissions: unlessEmpty(named(table.netPermissions)) ?? [{ ...OPEN_TO_ALL }],
    maxSnapshots: sectionConfig(table.snapshot, values),
    intervalMinutes: pick(global, Object.keys(intervalRows())),
  });
  return resultOf(configOf(table, values, { csi }));
}
