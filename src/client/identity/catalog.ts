import * as z from "zod/mini";
import { type ClientReason, makeFault, type Fault } from "../fault.js";
import { toDirectory, formatPlainUrl, toUrl } from "../http/url.js";
import type { ClientSettings } from "../settings.js";

const MAX_CHOICES_SHOWN = 20;

export const SERVICES = {
  compute: { title: "Nova", types: ["compute"] },
  network: { title: "Neutron", types: ["network"] },
  volume: { title: "Cinder", types: ["block-storage", "volumev3", "block-store", "volume"] },
  "load-balancer": { title: "Octavia", types: ["load-balancer"] },
};

export type Service = keyof typeof SERVICES;

export const CATALOG = z.lazy(() => {
  const text = z.nullish(z.string());
  const endpoint = z.object({ url: text, interface: text, region: text, region_id: text });
  return z.array(z.object({ type: text, endpoints: z.optional(z.array(endpoint)) }));
});

export type Catalog = z.infer<typeof CATALOG>;

export interface Endpoint {
  /** The base of the API's paths. */
  readonly url: URL;
  readonly region: string;
  /** The config names no region, and this is merely the first of several. */
  readonly isGuess: boolean;
}

function listEntries(catalog: Catalog, service: Service) {
  const isRetired = (url: string) => service === "volume" && /\/v[12](\/|$)/.test(url);
  return catalog
    .filter(({ type }) => SERVICES[service].types.includes(type ?? ""))
    .flatMap(({ endpoints = [] }) => endpoints)
    .filter(({ url }) => !isRetired(url ?? ""))
    .map((entry) => ({ ...entry, regionName: entry.region_id ?? entry.region ?? "" }));
}

function isInRegion(region: string, entry: ReturnType<typeof listEntries>[number]): boolean {
  return region === "" || entry.region === region || entry.region_id === region;
}

/** Whether the configured region has the service at all. */
export function offers(catalog: Catalog, service: Service, { region }: ClientSettings): boolean {
  return listEntries(catalog, service).some((entry) => isInRegion(region, entry));
}

/** The catalog gives the root of Neutron and Octavia, and the versioned path of the others. */
function toApiBase(service: Service, url: URL, { secrets, onLeniency }: ClientSettings): URL {
  const base = toDirectory(url);
  if (service !== "network" && service !== "load-balancer") return base;
  if (!base.pathname.endsWith("/v2.0/")) return new URL("v2.0/", base);
  if (service === "network")
    onLeniency("neutron-url-has-version", secrets.quote(formatPlainUrl(url)));
  return base;
}

/** The first endpoint of the configured region and interface, as in Go. */
export function findEndpoint(
  catalog: Catalog,
  service: Service,
  settings: ClientSettings,
): Endpoint {
  const { region, endpointType, secrets } = settings;
  const { title } = SERVICES[service];
  const lacking = (reason: ClientReason, what: string, choices: string[]): Fault => {
    const shown = [...new Set(choices)].slice(0, MAX_CHOICES_SHOWN).map((it) => secrets.quote(it));
    return makeFault(reason, `The catalog has no ${title} ${what}, only ${shown.join(", ")}.`);
  };

  const entries = listEntries(catalog, service);
  if (entries.length === 0) {
    throw makeFault("service-not-in-catalog", `The catalog has no ${title}.`);
  }
  const inRegion = entries.filter((entry) => isInRegion(region, entry));
  if (inRegion.length === 0) {
    const regions = entries.map(({ regionName }) => regionName);
    throw lacking("region-not-in-catalog", `in the region ${secrets.quote(region)}`, regions);
  }
  const [first, ...others] = inRegion.filter((it) => it.interface === endpointType);
  if (!first) {
    const interfaces = inRegion.map((it) => it.interface ?? "");
    const wanted = `with the interface ${secrets.quote(endpointType)}`;
    throw lacking("interface-not-in-catalog", wanted, interfaces);
  }
  const url = toUrl(first.url ?? "");
  if (!url) throw makeFault("invalid-response", `The catalog gives ${title} no HTTP URL.`);
  return {
    url: toApiBase(service, url, settings),
    region: first.regionName,
    isGuess: !region && others.some(({ regionName }) => regionName !== first.regionName),
  };
}
