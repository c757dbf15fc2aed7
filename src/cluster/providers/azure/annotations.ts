import { parseCidr } from "../../../shared/ip.js";
import {
  between,
  IP,
  lenient,
  listOf,
  matching,
  oneOf,
  oneOfAnyCase,
  orEmpty,
  prefixRows,
  type SettingRow,
  type SettingTable,
  TEXT,
} from "../../rules/tables.js";

export const PREFIX = "service.beta.kubernetes.io/";
export const AZURE = `${PREFIX}azure-`;
export const BALANCER = `${AZURE}load-balancer-`;

/** Azure's controller refuses a range such as 10.0.0.5/24, which has bits set after its prefix. */
export function isNetworkRange(text: string): boolean {
  const range = parseCidr(text.trim());
  const bits = range?.base.toByteArray().map((byte) => byte.toString(2).padStart(8, "0"));
  return bits?.join("").includes("1", range?.prefixLength) === false;
}

/** Any other value counts as false. */
const SWITCH = lenient(oneOfAnyCase("true", "false"));
const PROTOCOL = lenient(oneOfAnyCase("tcp", "http", "https"));
const PATH = lenient(matching(/^\//, "a path that begins with /"));
const INTERVAL = between(5, 59);
const PROBES = between(2, 23);
const RANGE: SettingRow = {
  kind: {
    expected: "a range with no bits after its prefix, such as 10.0.0.0/24 or 10.0.0.5/32",
    accepts: isNetworkRange,
  },
};

const WITH_ADDRESSES = { since: ["1.1.25", "1.23.22", "1.24.9", "1.25.3"] };
const WITH_DUAL_STACK = { since: ["1.24.19", "1.25.13", "1.26.9"] };
const WITH_PORT_RULES = { since: ["1.24.12", "1.25.6"] };
const WITH_TCP_RESET = { since: ["1.25.19", "1.26.15", "1.27.9", "1.28.1"] };

export const ANNOTATIONS: SettingTable = {
  owns: /^service\.(?:beta\.)?kubernetes\.io\/(?:azure-|port_)/,
  findRowName: (name) => name.replace(/\/port_\d+_/, "/port_N_"),
  rows: {
    ...prefixRows(BALANCER, {
      internal: lenient(oneOf("true", "false")),
      "internal-subnet": TEXT,
      ipv4: { ...orEmpty(IP), ...WITH_ADDRESSES },
      ipv6: { ...orEmpty(IP), ...WITH_ADDRESSES },
      mode: TEXT,
      configurations: { since: "1.28" },
      "resource-group": TEXT,
      "tcp-idle-timeout": between(4, 100),
      "disable-tcp-reset": { ...SWITCH, ...WITH_TCP_RESET },
      "enable-high-availability-ports": SWITCH,
      "health-probe-protocol": PROTOCOL,
      "health-probe-request-path": PATH,
      "health-probe-interval": INTERVAL,
      "health-probe-num-of-probe": PROBES,
    }),
    ...prefixRows(AZURE, {
      "dns-label-name": TEXT,
      "additional-public-ips": orEmpty(listOf(IP)),
      "allowed-service-tags": TEXT,
      "allowed-ip-ranges": {
        ...lenient(listOf(RANGE)),
        since: ["1.25.24", "1.26.19", "1.27.13", "1.28.5"],
      },
      "deny-all-except-load-balancer-source-ranges": SWITCH,
      "shared-securityrule": { removed: "1.36" },
      "disable-load-balancer-floating-ip": {
        ...SWITCH,
        since: ["1.0.22", "1.1.18", "1.23.15", "1.24.3"],
      },
      "disable-load-balancer-nsg-rule": { ...SWITCH, since: ["1.35.6", "1.36.2"] },
      "pip-name": TEXT,
      "pip-name-ipv6": WITH_DUAL_STACK,
      "pip-prefix-id": TEXT,
      "pip-prefix-id-ipv6": WITH_DUAL_STACK,
      "pip-tags": TEXT,
      "pip-ip-tags": TEXT,
      "pls-create": SWITCH,
      "pls-name": TEXT,
      "pls-resource-group": WITH_TCP_RESET,
      "pls-ip-configuration-subnet": TEXT,
      "pls-ip-configuration-ip-address": TEXT,
      "pls-ip-configuration-ip-address-count": between(1, 8),
      "pls-fqdns": TEXT,
      "pls-proxy-protocol": SWITCH,
      "pls-visibility": TEXT,
      "pls-auto-approval": TEXT,
    }),
    ...prefixRows(`${PREFIX}port_N_`, {
      no_lb_rule: { ...SWITCH, ...WITH_PORT_RULES },
      no_probe_rule: { ...SWITCH, ...WITH_PORT_RULES },
      "health-probe_protocol": { ...PROTOCOL, ...WITH_PORT_RULES },
      "health-probe_port": WITH_PORT_RULES,
      "health-probe_request-path": PATH,
      "health-probe_interval": INTERVAL,
      "health-probe_num-of-probe": PROBES,
    }),
  },
};
