import * as z from "zod/mini";
import { UniqueMap } from "./unique-map.js";
import { type Maybe } from "../../../shared/maybe.js";
import { shortText } from "../../../shared/schema.js";
import {
  collection,
  converted,
  isObject,
  maybeInside,
  maybeList,
  maybeObject,
  maybeText,
  recognisedBy,
} from "../../../shared/replies.js";

/** A Neutron port, or Nova's view of one. */
export interface Port {
  readonly id: string | undefined;
  readonly serverId: string | undefined;
  readonly networkId: string | undefined;
  readonly mac: string | undefined;
  readonly isActive: boolean;
  readonly fixedIps: readonly { readonly ip_address: string }[];
  readonly subportIds: readonly string[];
}

/** What Neutron and Nova said of ports and networks. */
export interface Inventory {
  readonly ports: readonly Port[];
  readonly subportsById: ReadonlyMap<string | undefined, Port>;
  readonly networkNames: ReadonlyMap<string | undefined, string>;
  /** A name that several networks share has no ID. */
  readonly networkIds: UniqueMap<string>;
}

const NAME = "one Nova server";
const SERVER_KEYS = ["id", "name", "addresses", "accessIPv4", "accessIPv6", "metadata"];

function buildServerSchema() {
  const entry = z.object({
    addr: shortText,
    "OS-EXT-IPS:type": maybeText,
    "OS-EXT-IPS-MAC:mac_addr": maybeText,
  });
  // `addresses` is read as a Map, because a network may be called `__proto__`.
  const asMap = converted(
    z.custom<object>(isObject, "an object"),
    (networks): unknown => new Map(Object.entries(networks)),
  );
  const byNetwork: z.ZodMiniType<Map<string, Maybe<z.output<typeof entry>[]>>> = z.map(
    shortText,
    maybeList(entry),
  );
  return z.object({
    id: maybeText,
    addresses: z.nullish(z.pipe(asMap, byNetwork)),
    accessIPv4: maybeText,
    accessIPv6: maybeText,
    metadata: maybeObject({ hostname: maybeText }),
  });
}

export type Server = z.output<ReturnType<typeof buildServerSchema>>;

/** A server, with or without its envelope. `more` are other fields to read. */
export function buildNovaMachineSchema<More extends z.core.$ZodLooseShape>(more: More) {
  const server = z.object({ ...buildServerSchema().shape, ...more });
  return maybeInside("server", NAME, recognisedBy(SERVER_KEYS, NAME, server));
}

const buildFixedIpsSchema = () => maybeList(z.object({ ip_address: shortText }));

function buildNeutronPortSchema(): z.ZodMiniType<Port> {
  const fields = z.object({
    id: maybeText,
    device_id: maybeText,
    network_id: maybeText,
    mac_address: maybeText,
    status: maybeText,
    fixed_ips: buildFixedIpsSchema(),
    trunk_details: maybeObject({ sub_ports: maybeList(z.object({ port_id: maybeText })) }),
  });
  return converted(recognisedBy(["id", "fixed_ips"], "a port", fields), (port) => ({
    id: port.id ?? undefined,
    serverId: port.device_id ?? undefined,
    networkId: port.network_id ?? undefined,
    mac: port.mac_address ?? undefined,
    isActive: port.status === "ACTIVE",
    fixedIps: port.fixed_ips ?? [],
    subportIds: port.trunk_details?.sub_ports?.flatMap((subport) => subport.port_id ?? []) ?? [],
  }));
}

function buildNovaPortSchema(): z.ZodMiniType<Port> {
  const fields = z.object({
    port_id: maybeText,
    net_id: maybeText,
    mac_addr: maybeText,
    port_state: maybeText,
    fixed_ips: buildFixedIpsSchema(),
  });
  return converted(recognisedBy(["port_id", "fixed_ips"], "a port", fields), (port) => ({
    id: port.port_id ?? undefined,
    serverId: undefined,
    networkId: port.net_id ?? undefined,
    mac: port.mac_addr ?? undefined,
    isActive: port.port_state === "ACTIVE",
    fixedIps: port.fixed_ips ?? [],
    subportIds: [],
  }));
}

/** Neutron's ports, then those that only Nova's list has. */
function mergePorts(fromNeutron: Port[], fromNova: Port[]): Port[] {
  if (fromNova.length === 0) return fromNeutron;
  const ids = new Set(fromNeutron.map(({ id }) => id));
  return fromNeutron.concat(fromNova.filter(({ id }) => id === undefined || !ids.has(id)));
}

export function buildInventoryFields() {
  const ports = z.nullish(collection("port", "a port", buildNeutronPortSchema()));
  return {
    ports,
    interfaceAttachments: z.nullish(
      collection("interfaceAttachment", "a port", buildNovaPortSchema()),
    ),
    subports: ports,
    networks: z.nullish(
      collection("network", "a network", z.object({ id: shortText, name: maybeText })),
    ),
  };
}

type InventoryReplies = z.output<z.ZodMiniObject<ReturnType<typeof buildInventoryFields>>>;

export function buildInventory({
  ports,
  interfaceAttachments,
  subports,
  networks,
}: InventoryReplies): Inventory {
  const networkNames = new Map<string, string>();
  const networkIds = new UniqueMap<string>();
  for (const { id, name } of networks ?? []) {
    if (!networkNames.has(id)) networkIds.add(name ?? "", id);
    networkNames.set(id, name ?? "");
  }
  return {
    ports: mergePorts(ports ?? [], interfaceAttachments ?? []),
    subportsById: new Map(subports?.map((port) => [port.id, port])),
    networkNames,
    networkIds,
  };
}
