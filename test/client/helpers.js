import { onTestFinished } from "vitest";
import { createOpenStackClient } from "../../src/client/index.js";
import { parseCloudConf } from "../../src/config/index.js";
import { recorded } from "../support/cases.js";
import { lookup } from "./loopback.js";
import { startStandIn } from "./stand-in.js";

export const FOUR_NIC_ID = recorded("nova.server-four-nic").body.server.id;
export const DELETED_ID = recorded("nova.deleted").request.path.split("/").at(-1);

/** Keeps a test away from this machine's proxies and resolver. */
export const ISOLATED = { env: {}, lookup };

export const uuid = (number, kind = "0") =>
  `${kind.repeat(8)}-0000-4000-8000-${String(number).padStart(12, "0")}`;

export const nodeOf = (id) => ({ spec: { providerID: `openstack:///${id}` } });
export const nodeNamed = (name) => ({ metadata: { name } });
export const FOUR_NIC = nodeOf(FOUR_NIC_ID);

/** Closes `resource` when the test ends. */
export function owned(resource) {
  onTestFinished(() => resource.close());
  return resource;
}

export function valueOf(result) {
  if (!result.ok) throw new Error(JSON.stringify(result.diagnostics));
  return result.value;
}

/** The config of `cloud`, with `lines` added to its [Global] section. */
export const configOf = (cloud, lines = "") => valueOf(parseCloudConf(cloud.cloudConf + lines));

export function clientOf(cloud, { lines, ...options } = {}) {
  const all = { ...ISOLATED, retry: { baseMs: 1 }, ...options };
  return owned(valueOf(createOpenStackClient(configOf(cloud, lines), all)));
}

export async function standIn(settings) {
  return owned(await startStandIn(settings));
}

/** A stand-in, and a client for it. */
export async function connected(settings, options) {
  const cloud = await standIn(settings);
  return { cloud, client: clientOf(cloud, options) };
}

export const requestsTo = (cloud, part) => cloud.requests.filter(({ path }) => path.includes(part));
export const loginsTo = (cloud) => requestsTo(cloud, "/auth/tokens").length;

/** An `intercept` that gives `reply` to the first `times` requests whose path holds `part`. */
export function answering(part, reply, times = Infinity) {
  let left = times;
  return ({ path }) => (path.includes(part) && left-- > 0 ? reply : undefined);
}

export const never = () => new Promise(() => undefined);

/** An observation's state or, if that is unknown, the reason. */
export const outcomeOf = (observation) => observation.cause?.reason ?? observation.state;

/** A project of `count` servers, each with `nics` ports and `subports` more on a trunk. */
export function fleet(count, { nics = 1, subports = 0, flavorCount = 1, flavorName = "m1." } = {}) {
  const range = (length) => Array.from({ length }, (_, index) => index);
  const networks = range(nics + 40).map((n) => ({ id: uuid(n, "e"), name: `net-${n}` }));
  const flavors = range(flavorCount).map((n) => ({ id: `f${n}`, name: `${flavorName}${n}` }));
  const ports = [];
  const servers = range(count).map((n) => {
    const id = uuid(n);
    const addPort = (network, fields) => {
      const fixed_ips = [{ ip_address: `10.${network}.${n >> 8}.${n & 255}` }];
      const port = { id: uuid(ports.length, "f"), status: "ACTIVE", fixed_ips, ...fields };
      return ports[ports.push(Object.assign(port, { network_id: networks[network].id })) - 1];
    };
    const own = range(nics).map((nic) => addPort(nic, { device_id: id }));
    const sub_ports = range(subports)
      .map((k) => addPort(nics + ((n + k) % 40), { device_id: "", device_owner: "trunk:subport" }))
      .map((port) => ({ port_id: port.id }));
    if (subports > 0) own[0].trunk_details = { sub_ports };
    const addresses = Object.fromEntries(
      own.map((port, nic) => [`net-${nic}`, [{ addr: port.fixed_ips[0].ip_address }]]),
    );
    return {
      id,
      name: `node-${n}`,
      status: "ACTIVE",
      flavor: { id: `f${n % flavorCount}` },
      addresses,
    };
  });
  return { servers, ports, networks, flavors };
}
