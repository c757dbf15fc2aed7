/** What AWS's controller needs of Services. On EKS it is out of sight, so these rules do without it. */
import { readConfig } from "../../model/configs.js";
import { listProtocols } from "../../model/services.js";
import { checkServicesOfCloud } from "../../rules/checks.js";
import type { ClusterRule } from "../../rules/rule.js";
import { isNetworkBalancer, OF_OTHER_CONTROLLER, PREFIX } from "./annotations.js";
import { CONTROLLER } from "./programs.js";

const HAND_OVER = `install the AWS Load Balancer Controller, and make the Service again with ${PREFIX}type: external`;

export const SERVICE_RULES: readonly ClusterRule[] = [
  {
    name: "aws-protocols",
    code: "unsupported-protocol",
    severity: "error",
    explanation: "A Service mixes protocols, or asks a classic load balancer for UDP.",
    needs: ["Service"],
    check: checkServicesOfCloud(CONTROLLER, (service) => {
      const [protocol = "TCP", other] = listProtocols(service);
      if (other !== undefined) {
        return {
          message:
            "The Service's ports have mixed protocols, such as TCP and UDP, which AWS's controller refuses.",
          hint: `Make one Service for each protocol, or ${HAND_OVER}.`,
        };
      }
      return (
        protocol !== "TCP" &&
        !(protocol === "UDP" && isNetworkBalancer(service)) && {
          message:
            "The Service's protocol is UDP or SCTP. A classic load balancer carries only TCP, and a network one TCP or UDP.",
          hint: `For UDP, set ${PREFIX}type to nlb.`,
        }
      );
    }),
  },
  {
    name: "aws-refused-field",
    code: "service-needs-setting",
    severity: "error",
    explanation: "A Service has sessionAffinity or loadBalancerIP, which the controller refuses.",
    needs: ["Service"],
    check: checkServicesOfCloud(CONTROLLER, ({ spec }) =>
      spec.sessionAffinity === "ClientIP"
        ? {
            message:
              "sessionAffinity is ClientIP, which AWS's controller refuses, so the load balancer is not made or updated.",
            hint: "Set sessionAffinity to None.",
          }
        : Boolean(spec.loadBalancerIP) && {
            message:
              "loadBalancerIP is set, which AWS's controller refuses, so the load balancer is not made or updated.",
            hint: `Remove it. For fixed addresses, set ${PREFIX}type to nlb, and ${PREFIX}eip-allocations.`,
          },
    ),
  },
  {
    name: "aws-addresses-for-subnets",
    code: "settings-conflict",
    severity: "error",
    explanation: "A network load balancer is not given one fixed address for each of its subnets.",
    needs: ["Service"],
    check: checkServicesOfCloud(CONTROLLER, (service) => {
      const count = (name: string) => service.annotations.list(PREFIX + name).length;
      const uneven = ["eip-allocations", "private-ipv4-addresses"].find(
        (name) => count(name) > 0 && count(name) !== count("subnets"),
      );
      return (
        isNetworkBalancer(service) &&
        count("subnets") > 0 &&
        uneven !== undefined && {
          message: `${PREFIX}${uneven} does not have one item for each in ${PREFIX}subnets, so the load balancer is not made.`,
          hint: "Give both lists the same length.",
        }
      );
    }),
  },
  {
    name: "aws-ignored-annotation",
    code: "service-needs-setting",
    severity: "warning",
    explanation:
      "An annotation lacks its partner, or is for another kind of load balancer or for the AWS Load Balancer Controller.",
    needs: ["Service"],
    check: checkServicesOfCloud(CONTROLLER, (service, controller) => {
      const read = (name: string) => service.annotations.get(PREFIX + name);
      const isInternal = !["", "false"].includes(read("internal") ?? "");
      if (read("scheme") === "internal" && !isInternal) {
        return {
          message: `The cloud controller ignores ${PREFIX}scheme, so it makes a public load balancer where an internal one is meant.`,
          hint: `Set ${PREFIX}internal to true, or ${HAND_OVER}.`,
        };
      }
      if (
        isNetworkBalancer(service) &&
        read("proxy-protocol") &&
        !read("target-group-attributes")
      ) {
        return {
          message:
            `The cloud controller ignores ${PREFIX}proxy-protocol on a network load balancer, ` +
            "so a backend that expects the PROXY header drops each connection.",
          hint: `Set ${PREFIX}target-group-attributes to proxy_protocol_v2.enabled=true, or ${HAND_OVER}.`,
        };
      }
      const misplaced = ["eip-allocations", "target-group-attributes"].find(read);
      if (!isNetworkBalancer(service) && misplaced) {
        return {
          message: `${PREFIX}${misplaced} does not work on a classic load balancer.`,
          hint: `Make the Service again with ${PREFIX}type: nlb.`,
        };
      }
      if (read("ssl-ports") && !read("ssl-cert")) {
        return {
          message: `${PREFIX}ssl-ports has no effect without ${PREFIX}ssl-cert, so the load balancer does not end TLS.`,
          hint: "Give that annotation the certificate's ARN.",
        };
      }
      const hasGroups = controller && readConfig(controller, "aws")?.value.nlbSecurityGroupMode;
      const groups = [...(hasGroups ? [] : ["security-groups"]), "extra-security-groups"].find(
        read,
      );
      if (isNetworkBalancer(service) && groups) {
        return {
          message: `The cloud controller does not apply ${PREFIX}${groups} to a network load balancer.`,
          hint: `Use loadBalancerSourceRanges, or ${PREFIX}security-groups with NLBSecurityGroupMode = Managed in the config. Or ${HAND_OVER}.`,
        };
      }
      // These two ask for what the cloud controller does anyway.
      const foreign = OF_OTHER_CONTROLLER.find(
        (name) =>
          read(name) && name !== "scheme" && !["instance", "ipv4"].includes(read(name) ?? ""),
      );
      return (
        foreign !== undefined && {
          message: `Only the AWS Load Balancer Controller reads ${PREFIX}${foreign}. The cloud controller serves this Service, and ignores it.`,
          hint: `Remove it, or ${HAND_OVER}.`,
        }
      );
    }),
  },
];
