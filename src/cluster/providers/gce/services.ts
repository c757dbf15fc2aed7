/** The annotations of GCE's load balancers, and what Services need of the controller. */
import { Access } from "../../model/access.js";
import { readText } from "../../model/fields.js";
import { isPrivateIpv4 } from "../../model/nodes.js";
import { listServed } from "../../model/queries.js";
import { type ClusterService, listProtocols } from "../../model/services.js";
import { checkComponents, checkServices } from "../../rules/checks.js";
import type { ClusterRule } from "../../rules/rule.js";
import { lenient, oneOf, type SettingTable, TEXT } from "../../rules/tables.js";
import type { Cloud } from "../cloud.js";
import { CONTROLLER } from "./programs.js";
import { readSettings } from "./rules.js";

export const TYPE = "networking.gke.io/load-balancer-type";
export const SUBNET = "networking.gke.io/internal-load-balancer-subnet";
export const TIER = "cloud.google.com/network-tier";
const OLD_TYPE = "cloud.google.com/load-balancer-type";
const GLOBAL_ACCESS = "networking.gke.io/internal-load-balancer-allow-global-access";
const BACKEND_SERVICES = "cloud.google.com/l4-rbs";

/** Any other value gives a public load balancer. */
const KIND = lenient(oneOf("Internal", "internal", "External", "external"));
const SWITCH = lenient(oneOf("true", "false"));

/** GKE's own controllers read many more names under these two domains, so the table owns none. */
export const ANNOTATIONS: SettingTable = {
  rows: {
    [TYPE]: KIND,
    [OLD_TYPE]: KIND,
    [SUBNET]: TEXT,
    [GLOBAL_ACCESS]: SWITCH,
    [TIER]: oneOf("Standard", "Premium"),
    [BACKEND_SERVICES]: lenient(oneOf("enabled")),
    "alpha.cloud.google.com/load-balancer-backend-share": SWITCH,
    "cloud.google.com/load-balancer-backend-share": SWITCH,
  },
};

const isInternal = ({ annotations }: ClusterService) =>
  /^[Ii]nternal$/.test(annotations.get(TYPE) ?? annotations.get(OLD_TYPE) ?? "");

/** ingress-gce, which GKE runs, makes the public load balancers that have backend services. */
export const INGRESS_GCE: NonNullable<Cloud["otherBalancer"]> = {
  name: "ingress-gce",
  image: /ingress-gce/,
  annotation: BACKEND_SERVICES,
  serves: (service) =>
    service.annotations.get(BACKEND_SERVICES) === "enabled" && !isInternal(service),
  hint: "Outside GKE, remove the annotation.",
};

export const SERVICE_RULES: readonly ClusterRule[] = [
  {
    name: "gce-protocols",
    code: "unsupported-protocol",
    severity: "error",
    explanation: "A Service mixes TCP and UDP, or has SCTP.",
    needs: ["Workload", "Service"],
    check: checkServices(CONTROLLER, (service) => {
      const protocols = listProtocols(service);
      return (
        (protocols.length > 1 || protocols.includes("SCTP")) && {
          message:
            "The Service's ports have mixed protocols or SCTP, but a load balancer of GCE's takes only TCP or only UDP.",
          hint: "Make one Service for each protocol. They can share a reserved address in loadBalancerIP.",
        }
      );
    }),
  },
  {
    name: "gce-needs-internal",
    code: "service-needs-setting",
    severity: "warning",
    explanation:
      "A Service has a private address or an internal load balancer's annotation, and is public.",
    needs: ["Workload", "Service"],
    check: checkServices(CONTROLLER, (service) => {
      const isPrivate = isPrivateIpv4(readText(service.spec.loadBalancerIP) ?? "");
      const setting = isPrivate
        ? "A private loadBalancerIP"
        : [SUBNET, GLOBAL_ACCESS].find((name) => service.annotations.isSet(name));
      return (
        setting !== undefined &&
        !isInternal(service) && {
          severity: isPrivate ? "error" : "warning",
          message: `${setting} is for an internal load balancer, but the Service asks for a public one.`,
          hint: `Set ${TYPE} to Internal.`,
        }
      );
    }),
  },
  {
    name: "gce-pending-for-config",
    code: "service-needs-setting",
    severity: "warning",
    explanation:
      "A Service is pending, and the controller lacks the subnetwork or the network tags that it may need.",
    needs: ["Workload", "Service"],
    check: checkComponents(CONTROLLER, (controller, cluster) => {
      const pending = listServed(cluster, controller).filter(({ isPending }) => isPending);
      const config = pending[0] && readSettings(controller);
      if (!config) return undefined;
      const internal = pending.find((each) => isInternal(each) && !each.annotations.isSet(SUBNET));
      if (internal && !config.subnetworkName) {
        return {
          related: [internal.ref],
          message:
            "An internal load balancer is pending, and the config has no subnetwork-name, which a network in custom mode needs.",
          hint: `Set subnetwork-name, or ${SUBNET} on the Service.`,
        };
      }
      // For a config that is there, the validator says this.
      return (
        controller.flags.isUnset("--cloud-config") && {
          related: pending.map(({ ref }) => ref),
          message:
            "With no config there are no node-tags, so load balancers fail unless each instance has a tag that its name begins with.",
          hint: "Give --cloud-config a file with node-tags under [global].",
        }
      );
    }),
  },
  {
    name: "gce-pending-for-cluster-id",
    code: "permission-missing",
    severity: "warning",
    explanation:
      "A Service is pending, and the account that keeps the cluster's ID for load balancers has no role.",
    needs: ["Workload", "Service", "ClusterRoleBinding"],
    check: checkComponents(
      CONTROLLER,
      ({ flags, inventory }, { services }) =>
        services.some(({ isPending }) => isPending) &&
        flags.isOn("--use-service-account-credentials") &&
        !new Access(inventory, {
          kind: "ServiceAccount",
          namespace: "kube-system",
          name: "cloud-provider",
        }).isBound && {
          message:
            "With --use-service-account-credentials the controller keeps the cluster's ID as kube-system/cloud-provider, which has no role.",
          hint: "Let that account get, list, watch and create configmaps in kube-system, and patch services, or drop the flag.",
        },
    ),
  },
];
