import * as z from "zod/mini";
import { type Result, resultOf } from "../../../shared/result.js";
import { listOf, shortText } from "../../../shared/schema.js";
import { compiled } from "../../compiled.js";
import {
  collection,
  converted,
  isObject,
  maybeInside,
  maybeList,
  maybeObject,
  maybeText,
  readReplies,
  recognisedBy,
} from "../../replies.js";

/** One entry of Nova's `addresses`. */
export interface ServerAddress {
  readonly address: string;
  readonly isFloating: boolean;
  readonly networkName: string;
  readonly mac: string | undefined;
}

export interface Server {
  readonly id: string | undefined;
  readonly addresses: readonly ServerAddress[];
  readonly accessIps: readonly string[];
  readonly hostname: string | undefined;
}

/** A Neutron port, or Nova's view of one. */
export interface Port {
  readonly id: string | undefined;
  readonly serverId: string | undefined;
  readonly networkId: string | undefined;
  readonly mac: string | undefined;
  readonly isActive: boolean;
  readonly addresses: readonly string[];
  readonly subportIds: readonly string[];
}

export interface Network {
  readonly id: string;
  readonly name: string;
}

/** All that the replies say about addresses. */
export interface Inventory {
  readonly server: Server;
  readonly ports: readonly Port[];
  readonly subports: readonly Port[];
  readonly networks: readonly Network[];
}

const SERVER_KEYS = ["id", "name", "addresses", "accessIPv4", "accessIPv6", "metadata"];

/** Nova's `addresses`. It is read as a Map, because a network may be called `__proto__`. */
function serverAddresses(): z.ZodMiniType<ServerAddress[]> {
  const entry = z.object({
    addr: shortText,
    "OS-EXT-IPS:type": maybeText,
    "OS-EXT-IPS-MAC:mac_addr": maybeText,
  });
  const asMap = converted(
    z.custom<object>(isObject, "an object"),
    (networks): unknown => new Map(Object.entries(networks)),
  );
  const byNetwork: z.ZodMiniType<Map<string, z.output<typeof entry>[] | null | undefined>> = z.map(
    shortText,
    maybeList(entry),
  );
  return converted(z.pipe(asMap, byNetwork), (networks) => {
    const addresses: ServerAddress[] = [];
    for (const [networkName, entries] of networks) {
      for (const each of entries ?? []) {
        const isFloating = each["OS-EXT-IPS:type"] === "floating";
        const mac = each["OS-EXT-IPS-MAC:mac_addr"] ?? undefined;
        addresses.push({ address: each.addr, isFloating, networkName, mac });
      }
    }
    return addresses;
  });
}

function server(): z.ZodMiniType<Server> {
  const fields = z.object({
    id: maybeText,
    addresses: z.nullish(serverAddresses()),
    accessIPv4: maybeText,
    accessIPv6: maybeText,
    metadata: maybeObject({ hostname: maybeText }),
  });
  return converted(recognisedBy(SERVER_KEYS, "one Nova server", fields), (read) => ({
    id: read.id ?? undefined,
    addresses: read.addresses ?? [],
    accessIps: [read.accessIPv4 ?? "", read.accessIPv6 ?? ""].filter(Boolean),
    hostname: read.metadata?.hostname ?? undefined,
  }));
}

const fixedIps = () =>
  z.nullish(listOf(converted(z.object({ ip_address: shortText }), (ip) => ip.ip_address)));

function neutronPort(): z.ZodMiniType<Port> {
  const fields = z.object({
    id: maybeText,
    device_id: maybeText,
    network_id: maybeText,
    mac_address: maybeText,
    status: maybeText,
    fixed_ips: fixedIps(),
    trunk_details: maybeObject({ sub_ports: maybeList(z.object({ port_id: maybeText })) }),
  });
  return converted(recognisedBy(["id", "fixed_ips"], "a port", fields), (port) => ({
    id: port.id ?? undefined,
    serverId: port.device_id ?? undefined,
    networkId: port.network_id ?? undefined,
    mac: port.mac_address ?? undefined,
    isActive: port.status === "ACTIVE",
    addresses: port.fixed_ips ?? [],
    subportIds: port.trunk_details?.sub_ports?.flatMap((subport) => subport.port_id ?? []) ?? [],
  }));
}

function novaPort(): z.ZodMiniType<Port> {
  const fields = z.object({
    port_id: maybeText,
    net_id: maybeText,
    mac_addr: maybeText,
    port_state: maybeText,
    fixed_ips: fixedIps(),
  });
  return converted(recognisedBy(["port_id", "fixed_ips"], "a port", fields), (port) => ({
    id: port.port_id ?? undefined,
    serverId: undefined,
    networkId: port.net_id ?? undefined,
    mac: port.mac_addr ?? undefined,
    isActive: port.port_state === "ACTIVE",
    addresses: port.fixed_ips ?? [],
    subportIds: [],
  }));
}

function network(): z.ZodMiniType<Network> {
  const fields = z.object({ id: shortText, name: maybeText });
  return converted(fields, ({ id, name }) => ({ id, name: name ?? "" }));
}

const repliesSchema = compiled(() => {
  const ports = z.nullish(collection("port", "a port", neutronPort()));
  return z.object({
    server: maybeInside("server", "one Nova server", server()),
    ports,
    interfaceAttachments: z.nullish(collection("interfaceAttachment", "a port", novaPort())),
    subports: ports,
    networks: z.nullish(collection("network", "a network", network())),
  });
});

/** Neutron's ports, then those that only Nova's list has. */
function joinedPorts(fromNeutron: Port[], fromNova: Port[]): Port[] {
  if (fromNova.length === 0) return fromNeutron;
  const ids = new Set(fromNeutron.map(({ id }) => id));
  return fromNeutron.concat(fromNova.filter(({ id }) => id === undefined || !ids.has(id)));
}

export function readInventory(replies: unknown): Result<Inventory> {
  const read = readReplies(repliesSchema(), replies);
  if (!read.ok) return read;
  const { server, ports, interfaceAttachments, subports, networks } = read.value;
  return resultOf({
    server,
    ports: joinedPorts(ports ?? [], interfaceAttachments ?? []),
    subports: subports ?? [],
    networks: networks ?? [],
  });
}
