/** Hetzner's controller and CSI driver. They have no config file, and take their settings from variables. */
import type { Component } from "../../model/component.js";
import {
  BOOLEAN,
  CIDR,
  DURATION,
  INTEGER,
  oneOf,
  oneOfAnyCase,
  orEmpty,
  prefixRows,
  type SettingRow,
  TEXT,
} from "../../rules/tables.js";
import type { Program } from "../cloud.js";

const since = (release: string, row: SettingRow): SettingRow => ({ ...row, since: release });

export const ALGORITHM = oneOfAnyCase("round_robin", "least_connections");

export const hasNetwork = ({ environment }: Component) => environment.isSet("HCLOUD_NETWORK");

export function hasRoutes(controller: Component): boolean {
  const isSwitchable = controller.isAtLeast("1.13");
  return (
    hasNetwork(controller) &&
    (!isSwitchable || controller.environment.isOn("HCLOUD_NETWORK_ROUTES_ENABLED", true) === true)
  );
}

export const CONTROLLER: Program = {
  name: "hcloud-cloud-controller-manager",
  role: "cloud-controller",
  image: /hetznercloud[/-]hcloud-cloud-controller-manager$|\/hcloud-cloud-controller-manager$/,
  libraries: [
    ["1.0", "1.18"],
    ["1.13", "1.24"],
    ["1.14", "1.26"],
    ["1.16", "1.27"],
    ["1.18", "1.28"],
    ["1.20", "1.30"],
    ["1.23", "1.32"],
    ["1.27", "1.34"],
  ],
  flags: {
    rows: {
      "--cloud-provider": { isRequired: true, hint: "Pass --cloud-provider=hcloud." },
      "--allow-untagged-cloud": {
        isRequired: true,
        hint: "Pass --allow-untagged-cloud: Hetzner has no cluster ID.",
      },
    },
  },
  variables: {
    owns: /^(?:HCLOUD|ROBOT)_/,
    rows: {
      ...prefixRows("HCLOUD_", {
        TOKEN: TEXT,
        TOKEN_FILE: since("1.20", TEXT),
        ENDPOINT: TEXT,
        DEBUG: TEXT,
        NETWORK: TEXT,
        NETWORK_DISABLE_ATTACHED_CHECK: BOOLEAN,
        NETWORK_ROUTES_ENABLED: since("1.13", BOOLEAN),
        METRICS_ENABLED: BOOLEAN,
        METRICS_ADDRESS: TEXT,
        INSTANCES_ADDRESS_FAMILY: since("1.11", orEmpty(oneOf("ipv4", "ipv6", "dualstack"))),
        INSTANCES_ZONE_LABEL_ENABLED: since("1.35", BOOLEAN),
        SERVER_CACHE_MODE: since("1.32", oneOf("all", "one", "off")),
        SERVER_CACHE_MAX_AGE: TEXT,
      }),
      ...prefixRows("HCLOUD_LOAD_BALANCERS_", {
        ENABLED: BOOLEAN,
        LOCATION: TEXT,
        NETWORK_ZONE: TEXT,
        USE_PRIVATE_IP: BOOLEAN,
        DISABLE_PRIVATE_INGRESS: BOOLEAN,
        DISABLE_IPV6: BOOLEAN,
        ALGORITHM_TYPE: since("1.29", orEmpty(ALGORITHM)),
        DISABLE_PUBLIC_NETWORK: since("1.29", BOOLEAN),
        HEALTH_CHECK_INTERVAL: since("1.29", orEmpty(DURATION)),
        HEALTH_CHECK_TIMEOUT: since("1.29", orEmpty(DURATION)),
        HEALTH_CHECK_RETRIES: since("1.29", orEmpty(INTEGER)),
        PRIVATE_SUBNET_IP_RANGE: since("1.29", orEmpty(CIDR)),
        TYPE: since("1.29", TEXT),
        USES_PROXYPROTOCOL: since("1.29", BOOLEAN),
      }),
      ...prefixRows("ROBOT_", {
        ENABLED: since("1.19", BOOLEAN),
        USER: TEXT,
        USER_FILE: TEXT,
        PASSWORD: TEXT,
        PASSWORD_FILE: TEXT,
        CACHE_TIMEOUT: orEmpty(DURATION),
        RATE_LIMIT_WAIT_TIME: orEmpty(DURATION),
        FORWARD_INTERNAL_IPS: since("1.24", BOOLEAN),
      }),
    },
  },
  routes: {
    areOn: hasRoutes,
    because: "HCLOUD_NETWORK turns on routes for Pods",
    offSwitch: "HCLOUD_NETWORK_ROUTES_ENABLED=false",
  },
  explainNoLoadBalancers: ({ environment }) =>
    environment.isOn("HCLOUD_LOAD_BALANCERS_ENABLED", true) === false
      ? "HCLOUD_LOAD_BALANCERS_ENABLED is false"
      : undefined,
};

export const DRIVER: Program = {
  name: "hcloud-csi-driver",
  role: "csi-driver",
  image: /hcloud-csi-driver$/,
  driver: "csi.hetzner.cloud",
  makesDisks: true,
};
