/** What OCI's controller needs of Services, and its driver of Nodes and StorageClasses. On OKE the controller is out of sight. */
import { INSTANCE_LABELS } from "../../../reconcile/node.js";
import { readConfig } from "../../model/configs.js";
import { fitsNode } from "../../model/placement.js";
import { type ClusterService, listProtocols } from "../../model/services.js";
import {
  checkClasses,
  checkNodes,
  checkServices,
  checkServicesOfCloud,
} from "../../rules/checks.js";
import type { ClusterRule } from "../../rules/rule.js";
import { COMMON, LB, NLB } from "./annotations.js";
import { CONTROLLER, NODE_PLUGIN } from "./programs.js";

const TYPE = `${COMMON}load-balancer-type`;

export const isNetworkBalancer = ({ annotations }: ClusterService) =>
  annotations.get(TYPE)?.toLowerCase() === "nlb";

/** Each kind of load balancer ignores the annotation of the other: `[for lb, for nlb]`. */
const TWINS = [
  [`${LB}internal`, `${NLB}internal`],
  [`${LB}subnet1`, `${NLB}subnet`],
  [`${LB}security-list-management-mode`, `${NLB}security-list-management-mode`],
  [`${COMMON}oci-network-security-groups`, `${NLB}oci-network-security-groups`],
  [`${COMMON}node-label-selector`, `${NLB}node-label-selector`],
] as const;

export const RULES: readonly ClusterRule[] = [
  {
    name: "oci-zone-label",
    code: "driver-needs-node",
    severity: "error",
    explanation:
      "A Node lacks the label from which the CSI node plugin takes its availability domain.",
    needs: ["Workload", "Node"],
    check: checkNodes(NODE_PLUGIN, (plugin) => {
      const { stable, beta } = INSTANCE_LABELS.zone;
      const read = plugin.isAtLeast(["1.26.4", "1.27.3", "1.28.1"]) ? [stable, beta] : [beta];
      return (node) =>
        !node.isUninitialized &&
        read.every((label) => !node.labels[label]) &&
        fitsNode(plugin.workload, node) && {
          stops: plugin,
          message:
            `The Node lacks the label ${read.join(" or ")}, from which this release of the CSI node plugin takes its availability domain, ` +
            "so the plugin cannot register.",
          hint: node.labels[stable]
            ? `Copy the value of ${stable} to that label, or upgrade the driver.`
            : "Let the cloud controller initialise the Node, or set the label to its availability domain, such as PHX-AD-1.",
        };
    }),
  },
  {
    name: "oci-udp",
    code: "unsupported-protocol",
    severity: "error",
    explanation:
      "A Service has a UDP port, which needs a network load balancer that manages no security list.",
    needs: ["Service"],
    check: checkServicesOfCloud(CONTROLLER, (service) => {
      if (!listProtocols(service).includes("UDP")) return undefined;
      const mode = `${NLB}security-list-management-mode`;
      return isNetworkBalancer(service)
        ? ["All", "Frontend"].includes(service.annotations.get(mode) ?? "") && {
            message: `The Service has a UDP port, for which ${mode} must be None.`,
            hint: "Set it to None, and open the ports yourself.",
          }
        : {
            message: "The Service has a UDP port, and only OCI's network load balancers carry UDP.",
            hint: `Make the Service again with ${TYPE}: nlb.`,
          };
    }),
  },
  {
    name: "oci-refused-together",
    code: "settings-conflict",
    severity: "error",
    explanation:
      "A Service has sessionAffinity, a reserved address on an internal load balancer, or is-preserve-source without local traffic.",
    needs: ["Service"],
    check: checkServicesOfCloud(CONTROLLER, (service) => {
      const { spec, annotations } = service;
      const internal = `${isNetworkBalancer(service) ? NLB : LB}internal`;
      if (spec.sessionAffinity === "ClientIP") {
        return {
          message:
            "sessionAffinity is ClientIP, which OCI's controller refuses, so the load balancer is not made or updated.",
          hint: `Set sessionAffinity to None. ${COMMON}loadbalancer-policy: IP_HASH keeps a client on one Node.`,
        };
      }
      if (spec.loadBalancerIP && annotations.isOn(internal)) {
        return {
          message: `loadBalancerIP names a reserved public address, which a load balancer with ${internal} cannot have.`,
          hint: `Remove loadBalancerIP. A network load balancer takes a private address in ${NLB}assigned-private-ipv4.`,
        };
      }
      return (
        isNetworkBalancer(service) &&
        annotations.isSet(`${NLB}is-preserve-source`) &&
        spec.externalTrafficPolicy !== "Local" && {
          message: `${NLB}is-preserve-source is refused, even as false, while externalTrafficPolicy is Cluster.`,
          hint: "Set externalTrafficPolicy to Local, or remove the annotation.",
        }
      );
    }),
  },
  {
    name: "oci-annotation-needs-another",
    code: "service-needs-setting",
    severity: "error",
    explanation: "A flexible shape lacks its bandwidths, or a certificate its ports.",
    needs: ["Service"],
    check: checkServicesOfCloud(CONTROLLER, (service) => {
      if (isNetworkBalancer(service)) return undefined;
      const lacks = (name: string) => service.annotations.isUnset(LB + name);
      const isFlexible = service.annotations.get(`${LB}shape`)?.toLowerCase() === "flexible";
      if (isFlexible && !service.hasAddress && ["shape-flex-min", "shape-flex-max"].some(lacks)) {
        return {
          message: `A flexible shape needs both ${LB}shape-flex-min and ${LB}shape-flex-max, so no load balancer is made.`,
          hint: 'Set both, in Mbps, such as "10".',
        };
      }
      return (
        !lacks("tls-secret") &&
        lacks("ssl-ports") && {
          severity: "warning",
          message: `${LB}tls-secret has no effect without ${LB}ssl-ports, so the load balancer does not end TLS.`,
          hint: "List the ports for TLS in that annotation.",
        }
      );
    }),
  },
  {
    name: "oci-annotation-of-other-kind",
    code: "service-needs-setting",
    severity: "warning",
    explanation:
      "A Service has an annotation of the other kind of load balancer, and not that of its own.",
    needs: ["Service"],
    check: checkServicesOfCloud(CONTROLLER, (service) => {
      const pairs = isNetworkBalancer(service)
        ? TWINS
        : TWINS.map(([lb, nlb]) => [nlb, lb] as const);
      const pair = pairs.find(
        ([other, own]) => service.annotations.isSet(other) && service.annotations.isUnset(own),
      );
      return (
        pair && {
          message: `${pair[0]} is for the other kind of load balancer, so it has no effect.`,
          hint: `Use ${pair[1]}, or make the Service again with another ${TYPE}.`,
        }
      );
    }),
  },
  {
    name: "oci-no-subnet",
    code: "service-needs-setting",
    severity: "error",
    explanation: "Neither a Service nor the config names a subnet for the load balancer.",
    needs: ["Workload", "Service"],
    check: checkServices(CONTROLLER, (service, controller) => {
      const config = readConfig(controller, "oci")?.value;
      const names = isNetworkBalancer(service)
        ? [`${NLB}subnet`]
        : [`${LB}subnet1`, `${LB}subnet2`];
      return (
        config &&
        !config.loadBalancer?.subnet1 &&
        service.isPending &&
        names.every((name) => service.annotations.isUnset(name)) && {
          message: `Neither the config's loadBalancer.subnet1 nor ${names.join(" nor ")} names a subnet, so no load balancer is made.`,
          hint: "Set one of them to a subnet's OCID.",
        }
      );
    }),
  },
  {
    name: "oci-share-parameter-missing",
    code: "required-setting-missing",
    severity: "warning",
    explanation:
      "A class of file shares has parameters, but not those that it needs to make volumes.",
    needs: ["StorageClass"],
    check: checkClasses(
      "fss.csi.oraclecloud.com",
      (parameters) =>
        parameters.entries.length > 0 &&
        (parameters.isUnset("availabilityDomain") ||
          ["mountTargetOcid", "mountTargetSubnetOcid"].every((name) =>
            parameters.isUnset(name),
          )) && {
          message:
            "The class needs availabilityDomain, and mountTargetOcid or mountTargetSubnetOcid, so no volume is made.",
          hint: "Make the class again with those parameters.",
        },
    ),
  },
];
