/** OCI has two kinds of load balancer, `lb` and `nlb`, and each has annotations of its own. */
import {
  between,
  BOOLEAN,
  INTEGER,
  IP,
  lenient,
  matching,
  oneOf,
  oneOfAnyCase,
  orEmpty,
  prefixRows,
  type SettingTable,
  TEXT,
} from "../../rules/tables.js";

export const COMMON = "oci.oraclecloud.com/";
export const LB = "service.beta.kubernetes.io/oci-load-balancer-";
export const NLB = "oci-network-load-balancer.oraclecloud.com/";

const SUBNET = orEmpty(matching(/^ocid1\.subnet\./, "a subnet's OCID"));
const BANDWIDTH = matching(/^\d+(?:Mbps)?$/i, "a number of Mbps");
const LIST_MODE = oneOf("All", "Frontend", "None");

const IN_BOTH = {
  internal: BOOLEAN,
  "health-check-retries": INTEGER,
  "health-check-interval": between(1000, 1_800_000),
  "health-check-timeout": INTEGER,
};

const TAGS_AND_GROUPS = {
  "initial-defined-tags-override": TEXT,
  "initial-freeform-tags-override": TEXT,
  "oci-network-security-groups": TEXT,
  "node-label-selector": { since: "1.22.1" },
};

export const ANNOTATIONS: SettingTable = {
  // Under the other two prefixes, OKE has annotations that the open controller lacks.
  owns: /^service\.beta\.kubernetes\.io\/oci-/,
  rows: {
    ...prefixRows(COMMON, {
      ...TAGS_AND_GROUPS,
      "load-balancer-type": { ...lenient(oneOfAnyCase("lb", "nlb")), since: "1.19" },
      "loadbalancer-policy": oneOf("ROUND_ROBIN", "LEAST_CONNECTIONS", "IP_HASH"),
      "security-rule-management-mode": {
        ...matching(/^(?:None|[Nn][Ss][Gg]|[Ss][Ll]-\w+)$/, "NSG, SL-All, SL-Frontend or None"),
        since: "1.26.3",
      },
      "oci-backend-network-security-group": { since: "1.26.3" },
      "oci-load-balancer-listener-ssl-config": { since: "1.28.2" },
      "oci-load-balancer-backendset-ssl-config": { since: "1.28.2" },
      "oci-load-balancer-rule-sets": { since: "1.30.2" },
      "ingress-ip-mode": { ...oneOfAnyCase("proxy", "vip"), since: "1.29.2" },
      "workload-service-account": { since: "1.25.2" },
    }),
    ...prefixRows(LB, {
      ...IN_BOTH,
      shape: lenient(
        matching(
          /^(?:flexible|\d+Mbps(?:-Micro)?)$/i,
          "flexible, or a fixed shape such as 100Mbps",
        ),
      ),
      "shape-flex-min": lenient(BANDWIDTH),
      "shape-flex-max": lenient(BANDWIDTH),
      subnet1: SUBNET,
      subnet2: SUBNET,
      "ssl-ports": TEXT,
      "tls-secret": TEXT,
      "tls-backendset-secret": TEXT,
      "backend-protocol": orEmpty(oneOfAnyCase("TCP", "HTTP", "GRPC")),
      "connection-idle-timeout": orEmpty(INTEGER),
      "connection-proxy-protocol-version": orEmpty(INTEGER),
      "security-list-management-mode": lenient(LIST_MODE),
    }),
    ...prefixRows(NLB, {
      ...IN_BOTH,
      ...TAGS_AND_GROUPS,
      subnet: SUBNET,
      "health-check-interval": lenient(between(10_000, 1_800_000)),
      "backend-policy": oneOf("TWO_TUPLE", "THREE_TUPLE", "FIVE_TUPLE"),
      "security-list-management-mode": LIST_MODE,
      "defined-tags": TEXT,
      "freeform-tags": TEXT,
      "is-preserve-source": { ...BOOLEAN, since: "1.24" },
      "is-ppv2-enabled": { ...lenient(BOOLEAN), since: "1.28.2" },
      "external-ip-only": { ...lenient(BOOLEAN), since: "1.29.2" },
      "assigned-private-ipv4": { ...lenient(IP), since: "1.30.2" },
      "assigned-ipv6": { ...lenient(IP), since: "1.30.2" },
    }),
  },
};
