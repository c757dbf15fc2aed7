import * as z from "zod/mini";
import type { Observation } from "../../observe/index.js";
import { getUnlessGone, listFew, type Resource } from "./collection.js";
import {
  findEach,
  type ObservationsByKey,
  groupEach,
  answerPresent,
  listPresent,
} from "./look-up.js";
import type { Reader } from "./reader.js";

const PORT = z.lazy(() =>
  z.looseObject({
    id: z.string(),
    device_id: z.nullish(z.string()),
    network_id: z.nullish(z.string()),
    trunk_details: z.nullish(
      z.looseObject({ sub_ports: z.nullish(z.array(z.looseObject({ port_id: z.string() }))) }),
    ),
  }),
);

type Port = z.infer<typeof PORT>;

const PORTS = {
  service: "network",
  path: "ports",
  plural: "ports",
  shape: PORT,
  readKey: (port: Port) => port.device_id ?? "",
} as const;

const SUBPORTS = { ...PORTS, parameters: { device_owner: "trunk:subport" } };

const NETWORKS = {
  service: "network",
  path: "networks",
  plural: "networks",
  shape: z.lazy(() => z.object({ id: z.string(), name: z.nullish(z.string()) })),
} as const;

/** What Neutron says of one server. Nova names its networks, except those of trunk subports. */
export interface ServerNetworking {
  readonly ports: readonly unknown[];
  readonly subports: readonly unknown[];
  readonly networks: readonly unknown[];
}

const listSubportIds = (ports: readonly Port[]) =>
  ports.flatMap((port) => port.trunk_details?.sub_ports ?? []).map(({ port_id }) => port_id);

const listNetworkIds = (ports: readonly Port[]) => [
  ...new Set(ports.flatMap((port) => port.network_id ?? [])),
];

export async function findNetworking(
  reader: Reader,
  servers: readonly Resource[],
): Promise<ObservationsByKey<ServerNetworking>> {
  const { get } = reader;
  const serverIds = servers.map(({ id }) => id);
  const findPorts = await groupEach(reader, PORTS, serverIds, async (id) => {
    const ports = await listFew(get, { ...PORTS, parameters: { device_id: id } });
    return answerPresent(ports.filter((port) => port.device_id === id));
  });
  const subportIds = listSubportIds(listPresent(serverIds.map(findPorts)).flat());
  const subport = await findEach(reader, SUBPORTS, subportIds, (id) =>
    getUnlessGone(get, PORTS, id),
  );
  const networkIds = listNetworkIds(listPresent(subportIds.map(subport)));
  const network = await findEach(reader, NETWORKS, networkIds, (id) =>
    getUnlessGone(get, NETWORKS, id),
  );

  return (serverId): Observation<ServerNetworking> => {
    const ports = findPorts(serverId);
    if (ports.state !== "present") return ports;
    const subports = listSubportIds(ports.value).map(subport);
    const networks = listNetworkIds(listPresent(subports)).map(network);
    // If a subport or its network is unknown, going on would take its address from the Node.
    const doubt = [...subports, ...networks].find((each) => each.state === "unknown");
    return (
      doubt ??
      answerPresent({
        ports: ports.value,
        subports: listPresent(subports),
        networks: listPresent(networks),
      })
    );
  };
}
