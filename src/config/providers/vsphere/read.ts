/** Turns what a file sets into a {@link VSphereConfig}. */
import { makeResult, type Result } from "../../../shared/result.js";
import { compareUtf8 } from "../../../shared/text-order.js";
import { dropZeros } from "../../engine/read.js";
import type { Section, Values } from "../../engine/table.js";
import { dropUndefined, isZero, trimSpace } from "../../engine/value-types.js";
import { makeDriverRows, makeIntervalRows, type CsiTable } from "./csi-keys.js";
import { readGlobal, toStrings, listNamed, pick, getSection, listVCenters } from "./inherit.js";
import { readTags, type ControllerTable, type VSphereTable } from "./keys.js";
import type { VSphereConfig, VSphereVCenter } from "./types.js";

/** The rule that holds when the file has no `[NetPermissions]`. */
export const OPEN_TO_ALL = { name: "#", ips: "*", permissions: "READ_WRITE" } as const;

const sortByName = <T extends { readonly name: string }>(items: readonly T[]) =>
  items.toSorted((a, b) => compareUtf8(a.name, b.name));

const dropIfEmpty = <T>(value: T) => (isZero(value) ? undefined : value);

function readPort(port: unknown): { port: unknown; portText?: string } {
  if (typeof port !== "string") return { port };
  const isNumber = /^\d+$/.test(port) && Number.isSafeInteger(Number(port));
  return isNumber ? { port: Number(port) } : { port: undefined, portText: port };
}

/** The datacenters that are searched, or `undefined` for all of them. */
export function listDatacenters(table: VSphereTable, written: unknown): string[] | undefined {
  const text = toStrings(written).join(",");
  if (text === "") return undefined;
  const names = text.split(",").map(trimSpace);
  return table.isCsi ? names : names.filter((name) => name !== "");
}

/** INI lets the list end in a comma. */
export function listFamilies(table: VSphereTable, written: unknown): string[] {
  const families = toStrings(written);
  const endsInComma = table.syntax === "ini" && trimSpace(families.at(-1) ?? "") === "";
  return endsInComma ? families.slice(0, -1) : [...families];
}

/** A vCenter's lists in the form of the config. */
function readLists(table: VSphereTable, { datacenters, ipFamilies }: Values) {
  return {
    datacenters: listDatacenters(table, datacenters),
    ipFamilies: dropIfEmpty(listFamilies(table, ipFamilies)),
  };
}

/** The vCenters as the config has them. Those that inherit a list share it, as it may be long. */
export function makeVCenterConfigs(table: VSphereTable, values: Values): VSphereVCenter[] {
  const inherited = readLists(table, readGlobal(table, values));
  return listVCenters(table, values).map(({ name, own, effective }) => {
    // The table's fields are those of the config, and these few change their form.
    return dropUndefined({
      name,
      server: "",
      ...effective,
      fileVolumeActivated: undefined,
      ...readPort(effective.port),
      ...inherited,
      // In YAML, a list of one empty name is not empty, so it inherits nothing and means every datacenter.
      ...pick(readLists(table, own), Object.keys(own)),
    }) as unknown as VSphereVCenter;
  });
}

function makeSectionConfig(section: Section, values: Values): Values | undefined {
  return dropIfEmpty(dropZeros(section, getSection(values, section.field ?? "")));
}

function makeConfig(
  table: VSphereTable,
  values: Values,
  own: Record<string, unknown>,
): VSphereConfig {
  return dropUndefined({
    format: table.syntax,
    vcenters: sortByName(makeVCenterConfigs(table, values)),
    labels: makeSectionConfig(table.labels, values),
    ...own,
  }) as unknown as VSphereConfig;
}

export function makeControllerConfig(
  table: ControllerTable,
  values: Values,
): Result<VSphereConfig> {
  const { nsxt, route, loadBalancer, loadBalancerClass } = table.nsx;
  const balancers = getSection(values, "loadBalancer");
  const classes = listNamed(values, "loadBalancerClass").map(
    ([name, own = {}]) => [name, dropZeros(loadBalancerClass, own)] as const,
  );
  return makeResult(
    makeConfig(table, values, {
      secretsDirectory: readGlobal(table, values).secretsDirectory,
      nodes: makeSectionConfig(table.nodes, values),
      nsxt: makeSectionConfig(nsxt, values),
      route: makeSectionConfig(route, values),
      loadBalancer: dropIfEmpty(
        dropZeros(loadBalancer, { ...balancers, tags: readTags(balancers.tags) }),
      ),
      loadBalancerClass: dropIfEmpty(Object.fromEntries(classes)),
    }),
  );
}

export function makeCsiConfig(table: CsiTable, values: Values): Result<VSphereConfig> {
  const global = readGlobal(table, values);
  const named = (section: Section) =>
    sortByName(
      listNamed(values, section.namedField ?? "").map(
        ([name, own = {}]): Values & { name: string } => ({
          name,
          ...dropZeros(section, own),
        }),
      ),
    );
  const topologyLabels = named(table.topologyCategory).map(({ name, label = "" }) => ({
    category: name,
    label,
  }));
  const csi = dropUndefined({
    ...pick(global, Object.keys(makeDriverRows())),
    topologyLabels: dropIfEmpty(topologyLabels),
    netPermissions: dropIfEmpty(named(table.netPermissions)) ?? [{ ...OPEN_TO_ALL }],
    maxSnapshots: makeSectionConfig(table.snapshot, values),
    intervalMinutes: pick(global, Object.keys(makeIntervalRows())),
  });
  return makeResult(makeConfig(table, values, { csi }));
}
