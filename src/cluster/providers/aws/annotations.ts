/** The annotations of AWS's controller, which shares their prefix with the AWS Load Balancer Controller. */
import type { ClusterService } from "../../model/services.js";
import {
  between,
  BOOLEAN,
  INTEGER,
  lenient,
  matching,
  oneOf,
  oneOfAnyCase,
  orEmpty,
  prefixRows,
  type SettingTable,
  TEXT,
} from "../../rules/tables.js";

export const PREFIX = "service.beta.kubernetes.io/aws-load-balancer-";

export const isNetworkBalancer = ({ annotations }: ClusterService) =>
  annotations.get(`${PREFIX}type`) === "nlb";

/** Only the AWS Load Balancer Controller reads these. */
export const OF_OTHER_CONTROLLER = `
  scheme nlb-target-type name attributes ip-address-type ipv6-addresses alpn-policy
  healthcheck-success-codes manage-backend-security-group-rules security-group-prefix-lists
  inbound-sg-rules-on-private-link-traffic listener-attributes multi-cluster-target-group
  proxy-protocol-per-target-group enable-prefix-for-ipv6-source-nat source-nat-ipv6-prefixes
  minimum-load-balancer-capacity enable-icmp-for-path-mtu-discovery enable-tcp-udp-listener
  disable-nlb-sg quic-enabled-ports`
  .trim()
  .split(/\s+/);

/** A classic load balancer refuses a bad value, and a network one ignores the annotation. */
const CLASSIC_NUMBER = lenient(orEmpty(INTEGER));

export const ANNOTATIONS: SettingTable = {
  owns: /^service\.(?:beta\.)?kubernetes\.io\/aws-/,
  // `listener-attributes.TCP-80`
  findRowName: (name) => name.replace(/(-listener-attributes)\..*/, "$1"),
  rows: prefixRows(PREFIX, {
    ...Object.fromEntries(OF_OTHER_CONTROLLER.map((name) => [name, TEXT])),
    // Any other value gives a classic load balancer, which people also ask for as elb, clb or classic.
    type: lenient(matching(/^(?:nlb|external|nlb-ip|elb|clb|classic|)$/, "nlb or external")),
    internal: lenient(
      matching(
        /^(?!(?:False|FALSE|no|off|0)$)/,
        "true or false in lower case (any other text counts as true)",
      ),
    ),
    "proxy-protocol": lenient(orEmpty(oneOf("*"))),
    "backend-protocol": lenient(orEmpty(oneOf("http", "https", "ssl", "tcp"))),
    "access-log-enabled": orEmpty(BOOLEAN),
    "access-log-emit-interval": CLASSIC_NUMBER,
    "access-log-s3-bucket-name": TEXT,
    "access-log-s3-bucket-prefix": TEXT,
    "connection-draining-enabled": lenient(orEmpty(BOOLEAN)),
    "connection-draining-timeout": CLASSIC_NUMBER,
    "connection-idle-timeout": CLASSIC_NUMBER,
    "cross-zone-load-balancing-enabled": orEmpty(BOOLEAN),
    "security-groups": TEXT,
    "extra-security-groups": TEXT,
    "ssl-cert": lenient(orEmpty(matching(/^arn:/, "a certificate's ARN"))),
    "ssl-ports": TEXT,
    "ssl-negotiation-policy": TEXT,
    "additional-resource-tags": TEXT,
    "healthcheck-protocol": lenient(oneOfAnyCase("tcp", "http", "https", "ssl")),
    "healthcheck-port": lenient(matching(/^(?:\d+|traffic-port)$/, "a number or traffic-port")),
    "healthcheck-path": TEXT,
    "healthcheck-healthy-threshold": between(2, 10),
    "healthcheck-unhealthy-threshold": between(2, 10),
    "healthcheck-timeout": INTEGER,
    "healthcheck-interval": INTEGER,
    "target-group-attributes": { since: ["1.32.6", "1.33.3", "1.34.2"] },
    "target-node-labels": TEXT,
    "eip-allocations": TEXT,
    "private-ipv4-addresses": { since: "1.35" },
    subnets: { since: "1.21" },
  }),
};
