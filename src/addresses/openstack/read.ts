import type { Fields } from "../fields.js";
import { readCollection, unwrapped } from "../replies.js";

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
const ACCESS_IP_KEYS = ["accessIPv4", "accessIPv6"];

const NEUTRON_KEYS = { id: "id", network: "network_id", mac: "mac_address", status: "status" };
const NOVA_KEYS = { id: "port_id", network: "net_id", mac: "mac_addr", status: "port_state" };

function readServerAddresses(networks: Fields): ServerAddress[] {
  const addresses: ServerAddress[] = [];
  for (const networkName of networks.keys()) {
    networks.objects(networkName, (entry) =>
      addresses.push({
        address: entry.requiredText("addr"),
        isFloating: entry.text("OS-EXT-IPS:type") === "floating",
        networkName,
        mac: entry.text("OS-EXT-IPS-MAC:mac_addr"),
      }),
    );
  }
  return addresses;
}

function readServer(replies: Fields): Server {
  const server = unwrapped(replies.object("server"), "server");
  // An error body or a list of servers must not pass for a server that has no addresses.
  const isReported = replies.has("server") && !replies.hasObject("server");
  if (!isReported && !SERVER_KEYS.some((key) => server.has(key))) {
    server.rejectWhole("one Nova server");
  }
  return {
    id: server.text("id"),
    addresses: readServerAddresses(server.object("addresses")),
    accessIps: ACCESS_IP_KEYS.map((key) => server.text(key) ?? "").filter(Boolean),
    hostname: server.object("metadata").text("hostname"),
  };
}

function readPort(port: Fields, keys: typeof NEUTRON_KEYS): Port {
  if (!port.has("fixed_ips") && !port.has(keys.id)) port.rejectWhole("a port");
  return {
    id: port.text(keys.id),
    serverId: port.text("device_id"),
    networkId: port.text(keys.network),
    mac: port.text(keys.mac),
    isActive: port.text(keys.status) === "ACTIVE",
    addresses: port.objects("fixed_ips", (ip) => ip.requiredText("ip_address")),
    subportIds: port.object("trunk_details").objects("sub_ports", (sub) => sub.text("port_id")),
  };
}

const readNeutronPort = (port: Fields) => readPort(port, NEUTRON_KEYS);
const readAttachment = (port: Fields) => readPort(port, NOVA_KEYS);

function readNetwork(network: Fields): Network {
  return { id: network.requiredText("id"), name: network.text("name") ?? "" };
}

/** Neutron's ports, then those that only Nova's list has. */
function readPorts(replies: Fields): Port[] {
  const ports = readCollection(replies, "ports", "port", readNeutronPort);
  if (!replies.has("interfaceAttachments")) return ports;
  const ids = new Set(ports.map(({ id }) => id));
  return ports.concat(
    readCollection(replies, "interfaceAttachments", "interfaceAttachment", readAttachment).filter(
      ({ id }) => id === undefined || !ids.has(id),
    ),
  );
}

export function readInventory(replies: Fields): Inventory {
  return {
    server: readServer(replies),
    ports: readPorts(replies),
    subports: readCollection(replies, "subports", "port", readNeutronPort),
    networks: readCollection(replies, "networks", "network", readNetwork),
  };
}
