/** What Services need of Azure's controller and of each other. */
import type { AzureConfig } from "../../../config/index.js";
import { isAtLeast } from "../../../shared/releases.js";
import { readConfig } from "../../model/configs.js";
import { listRepeated, readText, readTexts } from "../../model/fields.js";
import { type ClusterNode, isPrivateIpv4 } from "../../model/nodes.js";
import { listRunning, listServed } from "../../model/queries.js";
import { type ClusterService, listProtocols } from "../../model/services.js";
import { checkComponents, checkServicesOfCloud, type Verdict } from "../../rules/checks.js";
import type { ClusterRule } from "../../rules/rule.js";
import { AZURE, BALANCER, isNetworkRange, PREFIX } from "./annotations.js";
import { CONTROLLER } from "./programs.js";

const INTERNAL = `${BALANCER}internal`;

const isOn = ({ annotations }: ClusterService, name: string) =>
  annotations.get(name)?.toLowerCase() === "true";
const isInternal = ({ annotations }: ClusterService) => annotations.get(INTERNAL) === "true";
const readAddress = ({ annotations, spec }: ClusterService) =>
  annotations.get(`${BALANCER}ipv4`) || readText(spec.loadBalancerIP);

function isProbedAtRoot(service: ClusterService, port: unknown): boolean {
  const { annotations } = service;
  const own = `${PREFIX}port_${readText(port, "port") ?? ""}_`;
  const protocol =
    annotations.get(`${own}health-probe_protocol`) ??
    readText(port, "appProtocol") ??
    annotations.get(`${BALANCER}health-probe-protocol`);
  return (
    /^https?$/i.test(protocol ?? "") &&
    (readText(port, "protocol") ?? "TCP") === "TCP" &&
    !annotations.isSet(`${own}health-probe_request-path`) &&
    !annotations.isSet(`${BALANCER}health-probe-request-path`) &&
    !isOn(service, `${own}no_probe_rule`) &&
    !isOn(service, `${own}no_lb_rule`)
  );
}

function checkInternal(service: ClusterService): Verdict {
  if (isInternal(service)) return undefined;
  const hint = `Set ${INTERNAL} to "true", in lower case.`;
  const refuse = (what: string) => ({
    message: `${what}, but the load balancer is not internal, so it is not made.`,
    hint,
  });
  if (isPrivateIpv4(readAddress(service) ?? ""))
    return refuse("The Service asks for a private address (loadBalancerIP)");
  if (listProtocols(service).includes("SCTP"))
    return { ...refuse("A port's protocol is SCTP"), code: "unsupported-protocol" };
  if (
    isOn(service, `${AZURE}pls-create`) &&
    !isOn(service, `${AZURE}disable-load-balancer-floating-ip`)
  )
    return refuse(`${AZURE}pls-create is on`);
  return (
    service.annotations.isSet(`${INTERNAL}-subnet`) && {
      severity: "warning",
      message: `${INTERNAL}-subnet has no effect by itself, so the Service gets a public address.`,
      hint,
    }
  );
}

function checkSourceRanges({ annotations, spec }: ClusterService): Verdict {
  const ranges = readTexts(spec.loadBalancerSourceRanges);
  if (ranges.length === 0) return undefined;
  const hint = `Move the ranges from loadBalancerSourceRanges to ${AZURE}allowed-ip-ranges.`;
  if (annotations.isSet(`${AZURE}allowed-ip-ranges`))
    return {
      message: `The controller refuses loadBalancerSourceRanges together with ${AZURE}allowed-ip-ranges.`,
      hint,
    };
  if (annotations.isSet(`${AZURE}allowed-service-tags`)) {
    const message = `kube-proxy drops all traffic from outside loadBalancerSourceRanges, also that which ${AZURE}allowed-service-tags lets in.`;
    return { severity: "warning", message, hint };
  }
  return (
    !ranges.every(isNetworkRange) && {
      severity: "warning",
      message:
        "A range in loadBalancerSourceRanges has bits set after its prefix, so newer controllers leave it out, and its clients are blocked.",
      hint: "Write the network's own address, as in 10.0.0.0/24, or /32 for one host.",
    }
  );
}

const isControlPlane = ({ labels }: ClusterNode) =>
  "node-role.kubernetes.io/control-plane" in labels ||
  "node-role.kubernetes.io/master" in labels ||
  labels["kubernetes.io/role"] === "master";

function checkControlPlane(config: AzureConfig, nodes: readonly ClusterNode[]): Verdict {
  const hasWorker = !nodes.every(isControlPlane);
  const {
    excludeMasterFromStandardLB: isExcluded,
    loadBalancerBackendPoolConfigurationType: pool,
  } = config;
  if (pool.toLowerCase() === "nodeip" && (!hasWorker || isExcluded === false)) {
    return {
      severity: hasWorker ? "warning" : "error",
      message:
        "With loadBalancerBackendPoolConfigurationType nodeIP, the control plane joins no load balancer, despite excludeMasterFromStandardLB.",
      hint: "Set it to nodeIPConfiguration, or use workers.",
    };
  }
  return (
    !hasWorker &&
    isExcluded === true &&
    config.loadBalancerSku.toLowerCase() === "standard" && {
      message:
        "Every Node is of the control plane, and excludeMasterFromStandardLB is true, as it is by default, so load balancers have no backends.",
      hint: "Set excludeMasterFromStandardLB to false, or add a worker.",
    }
  );
}

export const SERVICE_RULES: readonly ClusterRule[] = [
  {
    name: "azure-probe-at-root",
    code: "service-needs-setting",
    severity: "warning",
    explanation:
      "A port with the appProtocol http or https is probed at /, where most ingress controllers answer 404.",
    needs: ["Service"],
    check(cluster) {
      const [controller] = listRunning(cluster, CONTROLLER);
      const mode =
        controller &&
        readConfig(controller, "azure")?.value.clusterServiceLoadBalancerHealthProbeMode;
      if (
        mode?.toLowerCase() === "shared" ||
        !isAtLeast(controller?.release ?? cluster.release, "1.24")
      )
        return [];
      return checkServicesOfCloud(
        CONTROLLER,
        (service) =>
          service.spec.externalTrafficPolicy !== "Local" &&
          service.ports.some((port) => isProbedAtRoot(service, port)) && {
            message:
              "Since 1.24 a port whose appProtocol is http or https is probed at /. Unless that answers 200, it gets no traffic.",
            hint: `Set ${BALANCER}health-probe-request-path (/healthz for ingress-nginx), or ${PREFIX}port_N_health-probe_protocol to tcp.`,
          },
      )(cluster);
    },
  },
  {
    name: "azure-needs-internal",
    code: "service-needs-setting",
    severity: "error",
    explanation:
      "A private address, SCTP, a private link and a subnet each need an internal load balancer.",
    needs: ["Service"],
    check: checkServicesOfCloud(CONTROLLER, checkInternal),
  },
  {
    name: "azure-source-ranges",
    code: "settings-conflict",
    severity: "error",
    explanation:
      "loadBalancerSourceRanges stands beside one of Azure's own lists, or has a range that is left out.",
    needs: ["Service"],
    check: checkServicesOfCloud(CONTROLLER, checkSourceRanges),
  },
  {
    name: "azure-static-address-pending",
    code: "service-needs-setting",
    severity: "warning",
    explanation:
      "A pending Service asks for a fixed address, and does not say in which resource group or subnet that lies.",
    needs: ["Service"],
    check: checkServicesOfCloud(CONTROLLER, (service) => {
      const { annotations, isPending } = service;
      const isFixed = Boolean(readAddress(service)) || annotations.isSet(`${AZURE}pip-name`);
      const [name, key] = isInternal(service)
        ? [`${INTERNAL}-subnet`, "subnetName"]
        : [`${BALANCER}resource-group`, "resourceGroup"];
      return (
        isPending &&
        isFixed &&
        !annotations.isSet(name) &&
        !checkInternal(service) && {
          message: `The Service waits for a fixed address, which the controller looks for only in the config's ${key}.`,
          hint: `If the address lies elsewhere, name that place in ${name}.`,
        }
      );
    }),
  },
  {
    name: "azure-port-taken",
    code: "settings-conflict",
    severity: "error",
    explanation: "Two Services ask for the same address, protocol and port.",
    needs: ["Service"],
    check(cluster) {
      const claims = cluster.services.flatMap((service) => {
        const address = readAddress(service);
        return (address ? service.ports : []).map((port) => ({
          service,
          key: [address, readText(port, "protocol") ?? "TCP", readText(port, "port")].join(),
        }));
      });
      return listRepeated(claims, ({ key }) => key)
        .filter(({ service }) => service.isPending)
        .map(({ service }) => ({
          object: service.ref,
          message:
            "Another Service asks for the same address (loadBalancerIP) and port, and only one can have it.",
          hint: "Services that share an address need different ports.",
        }));
    },
  },
  {
    name: "azure-control-plane-left-out",
    code: "no-eligible-node",
    severity: "error",
    explanation:
      "The config keeps control-plane Nodes out of load balancers, and they are needed there.",
    needs: ["Workload", "Node", "Service"],
    check: checkComponents(CONTROLLER, (controller, cluster) => {
      const config = listServed(cluster, controller).length > 0 && readConfig(controller, "azure");
      const problem = config && checkControlPlane(config.value, cluster.nodes);
      return problem && { ...problem, object: config.holder, related: [controller.ref] };
    }),
  },
  {
    name: "azure-cluster-name-left-behind",
    code: "flag-on-wrong-program",
    severity: "warning",
    explanation:
      "kube-controller-manager has the cluster's name, and the controller, which names load balancers after it, has not.",
    needs: ["Workload", "Service"],
    check: checkComponents(
      CONTROLLER,
      (controller, cluster) =>
        controller.flags.isUnset("--cluster-name") &&
        listServed(cluster, controller).length > 0 &&
        !readConfig(controller, "azure")?.value.loadBalancerName &&
        cluster.launches.some(
          ({ flags }) => (flags.get("--cluster-name") ?? "kubernetes") !== "kubernetes",
        ) && {
          message:
            "Only kube-controller-manager has --cluster-name, so the cloud controller " +
            'uses a load balancer named "kubernetes", and not the cluster\'s own.',
          hint: "If the cluster already has a load balancer, give the cloud controller the same --cluster-name.",
        },
    ),
  },
];
