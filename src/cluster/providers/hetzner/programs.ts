/** Hetzner's controller and CSI driver. They have no config file, and take their settings from variables. */
import type { Component } from "../../model/component.js";
import {
  BOOLEAN,
  CIDR,
  DURATION,
  INTEGER,
  lenient,
  matching,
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

/** New locations come, so only the two kinds of name that people mix up with one are refused. */
export const LOCATION = matching(
  /^(?!(?:eu|us|ap)-|.*-dc\d+$)/,
  "a location such as fsn1, which is neither a network zone nor a datacenter",
);

/** A location, if there is one, wins over the network zone, which is then not read. */
export const NETWORK_ZONE = lenient(
  orEmpty(matching(/^[a-z]+-[a-z]+$/, "a network zone such as eu-central")),
);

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
    ["1.21", "1.31"],
    ["1.23", "1.32"],
    ["1.25", "1.33"],
    ["1.27", "1.34"],
    ["1.29", "1.35"],
    ["1.31", "1.36"],
  ],
  flags: {
    rows: {
      "--cloud-provider": { ...oneOf("hcloud"), isRequired: true },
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
        NETWORK: matching(/^(?!\s)(?:.*\S)?$/, "the name or ID of a network"),
        NETWORK_DISABLE_ATTACHED_CHECK: since("1.11", BOOLEAN),
        NETWORK_ROUTES_ENABLED: since("1.13", BOOLEAN),
        METRICS_ENABLED: since("1.13", BOOLEAN),
        METRICS_ADDRESS: since("1.28", TEXT),
        INSTANCES_ADDRESS_FAMILY: since("1.11", orEmpty(oneOf("ipv4", "ipv6", "dualstack"))),
        INSTANCES_ZONE_LABEL_ENABLED: since("1.35", BOOLEAN),
        SERVER_CACHE_MODE: since("1.32", oneOf("all", "one", "off")),
        SERVER_CACHE_MAX_AGE: since("1.33", TEXT),
      }),
      ...prefixRows("HCLOUD_LOAD_BALANCERS_", {
        ENABLED: BOOLEAN,
        LOCATION: since("1.9", lenient(LOCATION)),
        NETWORK_ZONE: since("1.9", NETWORK_ZONE),
        USE_PRIVATE_IP: since("1.9", BOOLEAN),
        DISABLE_PRIVATE_INGRESS: since("1.9", BOOLEAN),
        DISABLE_IPV6: since("1.12", BOOLEAN),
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
        // Syself's fork has these two.
        USER_NAME: TEXT,
        DEBUG: TEXT,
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
  variables: {
    rows: {
      ENABLE_METRICS: orEmpty(BOOLEAN),
      ENABLE_PROVIDED_BY_TOPOLOGY: since("2.11", TEXT),
      HCLOUD_SERVER_ID: lenient(orEmpty(INTEGER)),
      HCLOUD_POLLING_INTERVAL_SECONDS: lenient(orEmpty(INTEGER)),
      HCLOUD_VOLUME_DEFAULT_LOCATION: since("2.2", lenient(LOCATION)),
      HCLOUD_VOLUME_EXTRA_LABELS: since("2.14", TEXT),
    },
  },
  parameters: { rows: { fsFormatOptions: since("2.10", TEXT), labels: since("2.14", TEXT) } },
};
