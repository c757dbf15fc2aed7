import {
  BOOLEAN,
  CIDR,
  DURATION,
  INTEGER,
  IP,
  matching,
  oneOfAnyCase,
  orEmpty,
  prefixRows,
  type SettingTable,
  TEXT,
} from "../../rules/tables.js";
import { ALGORITHM } from "./programs.js";

export const PREFIX = "load-balancer.hetzner.cloud/";

const PROTOCOL = oneOfAnyCase("tcp", "http", "https");

export const ANNOTATIONS: SettingTable = {
  owns: /^load-?balancer\.hetzner\./,
  rows: prefixRows(PREFIX, {
    id: TEXT,
    name: TEXT,
    type: TEXT,
    hostname: TEXT,
    // New locations come, so only the two kinds of name that people mix up with one are refused.
    location: orEmpty(
      matching(
        /^(?!(?:eu|us|ap)-|.*-dc\d+$)/,
        "a location such as fsn1, which is neither a network zone nor a datacenter",
      ),
    ),
    "network-zone": orEmpty(matching(/^[a-z]+-[a-z]+$/, "a network zone such as eu-central")),
    ipv4: TEXT,
    "ipv4-rdns": TEXT,
    ipv6: TEXT,
    "ipv6-rdns": TEXT,
    "ipv6-disabled": BOOLEAN,
    "disable-public-network": BOOLEAN,
    "disable-private-ingress": BOOLEAN,
    "use-private-ip": BOOLEAN,
    "private-ipv4": { ...IP, since: "1.21" },
    "private-subnet-ip-range": { ...CIDR, since: "1.27" },
    "node-selector": { since: "1.18" },
    protocol: PROTOCOL,
    "algorithm-type": ALGORITHM,
    "uses-proxyprotocol": BOOLEAN,
    "certificate-type": oneOfAnyCase("uploaded", "managed"),
    "http-certificates": TEXT,
    "http-cookie-name": TEXT,
    "http-cookie-lifetime": DURATION,
    "http-timeout-idle": { ...DURATION, since: "1.35" },
    "http-managed-certificate-name": TEXT,
    "http-managed-certificate-domains": TEXT,
    "http-managed-certificate-acme-staging": BOOLEAN,
    "http-redirect-http": BOOLEAN,
    "http-sticky-sessions": BOOLEAN,
    "http-status-codes": TEXT,
    "health-check-protocol": PROTOCOL,
    "health-check-port": INTEGER,
    "health-check-interval": DURATION,
    "health-check-timeout": DURATION,
    "health-check-retries": INTEGER,
    "health-check-http-domain": TEXT,
    "health-check-http-path": TEXT,
    "health-check-http-validate-certificate": BOOLEAN,
  }),
};
