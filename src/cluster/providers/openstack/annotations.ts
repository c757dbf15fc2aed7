import {
  INTEGER,
  lenient,
  matching,
  oneOf,
  orEmpty,
  prefixRows,
  type SettingTable,
  TEXT,
} from "../../rules/tables.js";

export const PREFIX = "loadbalancer.openstack.org/";
export const INTERNAL = "service.beta.kubernetes.io/openstack-internal-load-balancer";

export const FIRST_WITH_NODE_SELECTOR = ["1.28.3", "1.29.1", "1.30.1"];

/** Any other spelling, such as `True`, counts as left out. */
const SWITCH = lenient(oneOf("true", "false"));
const NUMBER = lenient(INTEGER);
/** A few clouds have IDs of another form, so a name in its place only warns. */
const ID = lenient(orEmpty(matching(/^[\da-f-]{32,36}$/i, "an ID (a UUID, and not a name)")));

export const ANNOTATIONS: SettingTable = {
  owns: /^load-?balancer\.openstack\.|^service\.(?:beta\.)?kubernetes\.io\/openstack-/,
  rows: {
    [INTERNAL]: SWITCH,
    ...prefixRows(PREFIX, {
      "availability-zone": { since: "1.20" },
      class: TEXT,
      "connection-limit": NUMBER,
      "default-tls-container-ref": { since: "1.21" },
      "enable-health-monitor": { ...SWITCH, since: "1.18" },
      "flavor-id": { ...ID, since: "1.19" },
      "floating-network-id": ID,
      "floating-subnet": TEXT,
      "floating-subnet-id": ID,
      "floating-subnet-tags": { since: "1.21" },
      "health-monitor-delay": { ...NUMBER, since: "1.24" },
      "health-monitor-max-retries": { ...NUMBER, since: "1.24" },
      "health-monitor-max-retries-down": { ...NUMBER, since: ["1.26.4", "1.27.3", "1.28.1"] },
      "health-monitor-timeout": { ...NUMBER, since: "1.24" },
      hostname: { since: "1.25" },
      "keep-floatingip": SWITCH,
      "lb-method": {
        ...orEmpty(oneOf("ROUND_ROBIN", "LEAST_CONNECTIONS", "SOURCE_IP", "SOURCE_IP_PORT")),
        since: "1.32",
      },
      "load-balancer-address": TEXT,
      "load-balancer-id": { ...ID, since: "1.23" },
      "member-subnet-id": { ...ID, since: "1.25" },
      "network-id": ID,
      "node-selector": { since: FIRST_WITH_NODE_SELECTOR },
      "port-id": ID,
      "proxy-protocol": lenient(oneOf("true", "false", "v1", "v2")),
      "subnet-id": ID,
      "timeout-client-data": NUMBER,
      "timeout-member-connect": NUMBER,
      "timeout-member-data": NUMBER,
      "timeout-tcp-inspect": NUMBER,
      "x-forwarded-for": SWITCH,
    }),
  },
};
