/** What OpenStack's controller needs of Services. */
import type { CloudConf } from "../../../config/index.js";
import { groupBy } from "../../../shared/group-by.js";
import type { Cluster } from "../../model/cluster.js";
import type { Component } from "../../model/component.js";
import { listRepeated, readList, readText } from "../../model/fields.js";
import { listServed } from "../../model/queries.js";
import type { ClusterService } from "../../model/services.js";
import { checkComponents, checkServices, type Verdict } from "../../rules/checks.js";
import type { ClusterRule } from "../../rules/rule.js";
import { FIRST_WITH_NODE_SELECTOR, INTERNAL, PREFIX } from "./annotations.js";
import { CONTROLLER, readCloudConf } from "./programs.js";

const readAnnotation = ({ annotations }: ClusterService, name: string) =>
  annotations.get(PREFIX + name);

const usesProxyProtocol = (service: ClusterService) =>
  ["true", "v1", "v2"].includes(readAnnotation(service, "proxy-protocol") ?? "");

function checkAgainstConfig(
  check: (service: ClusterService, config: CloudConf, controller: Component) => Verdict,
) {
  return checkServices(CONTROLLER, (service, controller) => {
    const config = readCloudConf(controller)?.value;
    return config && check(service, config, controller);
  });
}

export function findNodeSelector({ annotations }: ClusterService, controller?: Component) {
  if (!controller?.isAtLeast(FIRST_WITH_NODE_SELECTOR)) return undefined;
  const value = readCloudConf(controller)?.value.loadBalancer.nodeSelector;
  return (
    annotations.find(`${PREFIX}node-selector`) ?? { name: "node-selector in [LoadBalancer]", value }
  );
}

/** The controller writes the ID on every Service that it serves, and a second Service shares by naming it. */
function checkSharing(cluster: Cluster) {
  const sharers = groupBy(cluster.services, (service) =>
    readAnnotation(service, "load-balancer-id"),
  );
  const identifyPort = (port: unknown) =>
    `${readText(port, "protocol") ?? "TCP"} ${readText(port, "port") ?? ""}`;
  const clashing = new Set(
    [...sharers].flatMap(([id, group]) =>
      id && group.length > 1
        ? listRepeated(
            group.flatMap(({ ports }) => ports),
            identifyPort,
          )
        : [],
    ),
  );
  return checkAgainstConfig((service, { loadBalancer }, controller) => {
    const id = readAnnotation(service, "load-balancer-id");
    const count = id ? (sharers.get(id)?.length ?? 0) : 0;
    if (count < 2 || service.hasAddress) return undefined;
    const shares = `The Service shares a load balancer by ${PREFIX}load-balancer-id`;
    if (service.ports.some((port) => clashing.has(port))) {
      return {
        message: `${shares}, and another Service there has the same port, so it is refused.`,
        hint: "Change the port, or remove the annotation.",
      };
    }
    if (count > loadBalancer.maxSharedLb) {
      return {
        message: `${shares} with more Services than max-shared-lb allows, so it is refused.`,
        hint: "Raise max-shared-lb in [LoadBalancer]. The default is 2.",
      };
    }
    return (
      controller.isAtLeast("1.27") &&
      (loadBalancer.internalLb || service.annotations.get(INTERNAL) === "true") && {
        message: `${shares}, which an internal Service may not.`,
        hint: `Remove that annotation, or ${INTERNAL} and internal-lb.`,
      }
    );
  })(cluster);
}

export const SERVICE_RULES: readonly ClusterRule[] = [
  {
    name: "openstack-default-cluster-name",
    code: "risky-cluster-setting",
    severity: "warning",
    explanation:
      "Load balancers are named after the cluster, and the controller has the default name.",
    needs: ["Workload", "Service"],
    check: checkComponents(
      CONTROLLER,
      (controller, cluster) =>
        (controller.flags.isUnset("--cluster-name") ||
          controller.flags.get("--cluster-name") === "kubernetes") &&
        !CONTROLLER.explainNoLoadBalancers?.(controller) &&
        listServed(cluster, controller).length > 0 && {
          message:
            '--cluster-name is the default, "kubernetes". Load balancers are found by name, ' +
            "so another such cluster in the project takes over, or deletes, that of a Service with the same name.",
          hint: "If the project has other clusters, give each its own --cluster-name (the chart's cluster.name).",
        },
    ),
  },
  {
    name: "openstack-local-without-monitor",
    code: "service-needs-setting",
    severity: "warning",
    explanation:
      "A Service keeps traffic on the Node that gets it, and its load balancer has no health monitor.",
    needs: ["Workload", "Service"],
    check: checkAgainstConfig(
      (service, { loadBalancer }) =>
        service.spec.externalTrafficPolicy === "Local" &&
        (readAnnotation(service, "enable-health-monitor") ?? String(loadBalancer.createMonitor)) ===
          "false" && {
          message:
            "externalTrafficPolicy is Local, and the load balancer has no health monitor, " +
            "so it also sends traffic to Nodes that have no Pod and drop it.",
          hint: `Set create-monitor = true in [LoadBalancer], or ${PREFIX}enable-health-monitor to true.`,
        },
    ),
  },
  {
    name: "openstack-proxy-protocol",
    code: "settings-conflict",
    severity: "error",
    explanation:
      "The PROXY protocol is asked for beside X-Forwarded-For, or in a release that cannot do it as asked.",
    needs: ["Workload", "Service"],
    check: checkServices(CONTROLLER, (service, controller) => {
      if (!usesProxyProtocol(service)) return undefined;
      if (readAnnotation(service, "proxy-protocol") !== "true" && !controller.isAtLeast("1.31")) {
        return {
          code: "setting-not-in-release",
          severity: "warning",
          message: `${PREFIX}proxy-protocol takes v1 and v2 only from 1.31, so this controller does not turn it on.`,
          hint: "Set it to true, or upgrade the controller.",
        };
      }
      if (readAnnotation(service, "x-forwarded-for") === "true") {
        return {
          message: `${PREFIX}proxy-protocol and ${PREFIX}x-forwarded-for are both on, so the load balancer is not made or updated.`,
          hint: "Remove one of them.",
        };
      }
      return (
        !controller.isAtLeast("1.30") &&
        !readAnnotation(service, "hostname") &&
        readCloudConf(controller)?.value.loadBalancer.enableIngressHostname === false && {
          code: "risky-cluster-setting",
          severity: "warning",
          message:
            `${PREFIX}proxy-protocol is on, and kube-proxy sends Pods' calls to that ` +
            "address past the load balancer, without the PROXY header, so they fail.",
          hint: `Set enable-ingress-hostname = true in [LoadBalancer], or ${PREFIX}hostname.`,
        }
      );
    }),
  },
  {
    name: "openstack-unknown-class",
    code: "service-needs-setting",
    severity: "error",
    explanation: "A Service names a class that the config does not have.",
    needs: ["Workload", "Service"],
    check: checkAgainstConfig((service, { loadBalancerClass }) => {
      const name = readAnnotation(service, "class");
      if (!name || Object.hasOwn(loadBalancerClass, name)) return undefined;
      return {
        message: `${PREFIX}class names no [LoadBalancerClass "NAME"] of cloud.conf, so the load balancer is not made or updated.`,
        hint: "Correct the name, or add that section and restart the controller.",
      };
    }),
  },
  {
    name: "openstack-ovn-limits",
    code: "service-needs-setting",
    severity: "error",
    explanation:
      "A Service asks for what Octavia's provider ovn cannot do: HTTP, TLS, the PROXY protocol or a list of sources.",
    needs: ["Workload", "Service"],
    check: checkAgainstConfig((service, { loadBalancer }) => {
      if (loadBalancer.lbProvider !== "ovn") return undefined;
      const asked = [
        usesProxyProtocol(service) && "proxy-protocol",
        readAnnotation(service, "x-forwarded-for") === "true" && "x-forwarded-for",
        Boolean(readAnnotation(service, "default-tls-container-ref")) &&
          "default-tls-container-ref",
      ].find((name) => name !== false);
      if (asked) {
        return {
          message: `lb-provider is ovn, which only forwards packets, so Octavia refuses ${PREFIX}${asked}.`,
          hint: "Remove the annotation, or use the provider amphora. With ovn, externalTrafficPolicy: Local keeps the client's address.",
        };
      }
      return (
        !loadBalancer.manageSecurityGroups &&
        readList(service.spec.loadBalancerSourceRanges).length > 0 && {
          severity: "warning",
          message: "lb-provider is ovn, so the load balancer ignores loadBalancerSourceRanges.",
          hint: "Set manage-security-groups = true in [LoadBalancer], which enforces them on the Nodes' ports.",
        }
      );
    }),
  },
  {
    name: "openstack-always-internal",
    code: "service-needs-setting",
    severity: "warning",
    explanation:
      "A Service asks for a floating IP, and the config makes every load balancer internal.",
    needs: ["Workload", "Service"],
    check: checkAgainstConfig(
      (service, { loadBalancer }) =>
        loadBalancer.internalLb &&
        (service.annotations.get(INTERNAL) === "false" ||
          Boolean(readAnnotation(service, "floating-network-id"))) && {
          message:
            "internal-lb is true in [LoadBalancer], which overrides the Service's annotations, so it gets no floating IP.",
          hint: `Remove internal-lb, and set ${INTERNAL} on the Services that are internal.`,
        },
    ),
  },
  {
    name: "openstack-sharing-refused",
    code: "settings-conflict",
    severity: "error",
    explanation:
      "Services share a load balancer with the same port, beyond max-shared-lb, or though they are internal.",
    needs: ["Workload", "Service"],
    check: checkSharing,
  },
];
