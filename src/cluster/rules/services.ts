/** Services of the type LoadBalancer. What one cloud asks of them is in that cloud's rules. */
import type { Cluster } from "../model/cluster.js";
import { type Component, runsLoop } from "../model/component.js";
import { findItem, readField, readList, readMap, readText, readTexts } from "../model/fields.js";
import { nameBeside } from "../model/inventory.js";
import { type ClusterNode, findCondition, isReady, makeSelectorTest } from "../model/nodes.js";
import { isServedBy, listServed } from "../model/queries.js";
import { isAtLeast } from "../../shared/releases.js";
import type { ClusterService } from "../model/services.js";
import { parseBoolean } from "../model/settings.js";
import { readStored } from "../model/stored.js";
import { runsImage, type Workload, WORKLOAD_KINDS } from "../model/workloads.js";
import { CLOUDS } from "../providers/index.js";
import { makeTableCheck } from "./check-table.js";
import type { ClusterRule, Finding } from "./rule.js";

const EXCLUDED = "node.kubernetes.io/exclude-from-external-load-balancers";

/** What keeps a Node from being a target, as the end of "Every Node …". */
function explainExclusion(
  node: ClusterNode,
  { libraryRelease = "1.34" }: Component,
): string | undefined {
  const label = readText(node.labels[EXCLUDED]);
  const isLifted = parseBoolean(label ?? "") === false && isAtLeast(libraryRelease, "1.34");
  if (label !== undefined && !isLifted) return `has the label ${EXCLUDED}`;
  if (findItem(node.taints, "key", "ToBeDeletedByClusterAutoscaler"))
    return "is being removed by cluster-autoscaler";
  if (isAtLeast(libraryRelease, "1.21")) return undefined;
  if ("node-role.kubernetes.io/master" in node.labels)
    return "has the label node-role.kubernetes.io/master";
  return isReady(node) || !findCondition(node, "Ready") ? undefined : "is not Ready";
}

/** Other programs that give Services addresses. */
const OTHER_BALANCER = /klipper-lb|metallb|kube-vip|aws-load-balancer-controller|purelb|openelb/;

function listUnclassed({ services }: Cluster): ClusterService[] {
  return services.filter(({ spec }) => spec.loadBalancerClass == null);
}

function findBalancingController(cluster: Cluster): Component | undefined {
  return cluster.controllers.find(
    (each) =>
      each.cloud &&
      !each.program.explainNoLoadBalancers?.(each) &&
      listServed(cluster, each).length > 0,
  );
}

const RIVALS = [
  {
    name: "k3s's servicelb",
    isRunBy: ({ ref }: Workload) => ref.name.startsWith("svclb-"),
    hint: "Start each k3s server with --disable=servicelb.",
  },
  {
    name: "MetalLB",
    // With `--lb-class` it leaves the cloud's Services alone.
    isRunBy: (workload: Workload) =>
      runsImage(workload, /metallb\/controller/) &&
      !readList(workload.pod.containers)
        .flatMap((each) => readTexts(each, "args"))
        .some((word) => word.startsWith("--lb-class")),
    hint: "Remove MetalLB, or give it and its Services a loadBalancerClass. If the cloud has no load balancers, add -service to --controllers.",
  },
];

/** The names that stand where no controller reads them: on a workload or its Pods, or among a Service's labels. */
function* listStrayNames({ inventory, services }: Cluster) {
  for (const { ref, fields } of inventory.list(...WORKLOAD_KINDS)) {
    for (const owner of [fields, readField(fields.spec, "template")])
      yield { ref, names: readMap(owner, "metadata", "annotations") };
  }
  for (const { ref, labels } of services) yield { ref, names: labels };
}

/** Every cloud's annotation or variable for the PROXY protocol, as `NAME=VALUE`, while it is on. */
const PROXY_ON = /(?:proxy.?protocol|ppv2)[\w.-]*=(?:[t*]|v?[12])/i;

export const SERVICE_RULES: readonly ClusterRule[] = [
  {
    name: "service-annotations",
    code: "bad-setting-value",
    severity: "error",
    explanation:
      "A load-balancer annotation is misspelt, has a value that the controller refuses, or is not in its release.",
    needs: ["Service"],
    *check(cluster) {
      for (const cloud of cluster.clouds.length > 0 ? cluster.clouds : CLOUDS) {
        if (!cloud.annotations) continue;
        const check = makeTableCheck({
          table: cloud.annotations,
          program: `${cloud.title}'s controller`,
          release: cluster.controllers.find((each) => each.cloud === cloud)?.release,
          consequence: "the load balancer is not made or updated",
        });
        for (const service of cluster.services.filter((each) => isServedBy(each, cloud))) {
          for (const problem of check(service.annotations)) {
            yield {
              ...problem,
              object: service.ref,
              ...(service.hasAddress && { severity: "warning" }),
            };
          }
        }
      }
    },
  },
  {
    name: "no-eligible-node",
    code: "no-eligible-node",
    severity: "error",
    explanation: "Every Node is kept out of load balancers, so a load balancer has no targets.",
    needs: ["Workload", "Node", "Service"],
    *check(cluster) {
      for (const controller of cluster.controllers) {
        if (cluster.nodes.some((node) => !explainExclusion(node, controller))) continue;
        const reasons = [
          ...new Set(cluster.nodes.map((node) => explainExclusion(node, controller))),
        ];
        const related = cluster.nodes.map(({ ref }) => ref);
        for (const { ref } of listServed(cluster, controller)) {
          yield {
            object: ref,
            related,
            message: `Every Node ${reasons.join(" or ")}, so the load balancer has no targets.`,
            hint:
              "Add a worker, or remove the label from the Nodes that should take traffic. " +
              "kubeadm and Talos put it on the control plane, and before 1.34 even the value false excludes.",
          };
        }
      }
    },
  },
  {
    name: "load-balancers-off",
    code: "service-needs-setting",
    severity: "error",
    explanation: "A Service waits for a load balancer, and the controller is set to make none.",
    needs: ["Workload", "Service"],
    *check(cluster) {
      const reasons = cluster.controllers.map((controller) =>
        runsLoop(controller.flags, "service")
          ? controller.program.explainNoLoadBalancers?.(controller)
          : "--controllers switches off service",
      );
      const [reason] = reasons;
      if (reason === undefined || reasons.includes(undefined)) return;
      for (const { ref } of listUnclassed(cluster).filter(({ isPending }) => isPending)) {
        yield {
          object: ref,
          related: cluster.controllers.map((each) => each.ref),
          severity: cluster.workloads.some((each) => runsImage(each, OTHER_BALANCER))
            ? "warning"
            : "error",
          message: `The cloud controller makes no load balancers, because ${reason}. So the Service stays pending.`,
          hint: "Switch them on, or run another load balancer, such as MetalLB or kube-vip.",
        };
      }
    },
  },
  {
    name: "load-balancer-class",
    code: "service-needs-setting",
    severity: "warning",
    explanation:
      "A loadBalancerClass or an annotation leaves a Service to another program, and none has served it.",
    needs: ["Service"],
    *check({ services, clouds, workloads }) {
      const missing = (clouds.length > 0 ? clouds : CLOUDS)
        .flatMap(({ otherBalancer }) => otherBalancer ?? [])
        .filter(({ image }) => !workloads.some((each) => runsImage(each, image)));
      for (const service of services.filter(({ isPending }) => isPending)) {
        const other = missing.find(({ serves }) => serves(service));
        if (!other && service.spec.loadBalancerClass == null) continue;
        yield {
          object: service.ref,
          message: other
            ? `${other.annotation} leaves the Service to ${other.name}. That is not in the input, and without it the Service stays pending.`
            : "The Service has a loadBalancerClass, so the cloud controller ignores it, and no other program has given it an address.",
          hint:
            other?.hint ??
            "Install the program of that class, or make the Service again without loadBalancerClass.",
        };
      }
    },
  },
  {
    name: "no-target-has-labels",
    code: "no-eligible-node",
    severity: "warning",
    explanation: "A Service chooses its targets by labels that no Node has.",
    needs: ["Service", "Node"],
    *check({ services, clouds, controllers, nodes }) {
      const selectsAnyNode = makeSelectorTest(nodes);
      for (const cloud of clouds) {
        const controller = controllers.find((each) => each.cloud === cloud);
        for (const service of services.filter((each) => isServedBy(each, cloud))) {
          const selector = cloud.findNodeSelector?.(service, controller);
          if (!selector?.value || selectsAnyNode(selector.value)) continue;
          yield {
            object: service.ref,
            message: `No Node has the labels that ${selector.name} asks for, so the load balancer has no targets.`,
            hint: "Label the Nodes, or correct the selector. It takes KEY=VALUE or KEY, between commas.",
          };
        }
      }
    },
  },
  {
    name: "proxy-protocol-on-one-side",
    code: "service-needs-setting",
    severity: "warning",
    explanation:
      "Only one of a load balancer and the ingress-nginx behind it uses the PROXY protocol.",
    needs: ["Service"],
    *check({ services, controllers, inventory }) {
      const defaults = controllers.flatMap(({ environment }) => environment.entries);
      for (const { ref, annotations } of services.filter((each) =>
        each.ref.name.includes("ingress-nginx"),
      )) {
        // The chart gives its Service and its ConfigMap one name.
        const stored = inventory.find(nameBeside(ref, "ConfigMap", ref.name));
        const expects = stored && readStored(stored, "use-proxy-protocol") === "true";
        const sends = [...annotations.entries, ...defaults].some(({ name, value = "" }) =>
          PROXY_ON.test(`${name}=${value}`),
        );
        if (!stored || expects === sends) continue;
        yield {
          object: ref,
          related: [stored.ref],
          message: sends
            ? "The load balancer sends the PROXY protocol, but ingress-nginx's ConfigMap lacks use-proxy-protocol, so each request fails with 400."
            : "ingress-nginx has use-proxy-protocol, but no annotation turns on the load balancer's PROXY protocol, so each connection is dropped.",
          hint: "Turn it on in both, or in neither.",
        };
      }
    },
  },
  {
    name: "other-address-than-asked",
    code: "service-needs-setting",
    severity: "warning",
    explanation: "A Service's load balancer has another address than its loadBalancerIP.",
    needs: ["Service"],
    check: ({ services }) =>
      services
        .filter(
          ({ spec, ips }) =>
            spec.loadBalancerIP &&
            ips.length > 0 &&
            !ips.includes(readText(spec.loadBalancerIP) ?? ""),
        )
        .map(({ ref }) => ({
          object: ref,
          message:
            "The load balancer does not have the address in loadBalancerIP. " +
            "OpenStack's controller reads that only when it makes one, and Hetzner's never.",
          hint: "Make the Service again, or remove loadBalancerIP.",
        })),
  },
  {
    name: "kube-proxy-misses-its-node",
    code: "service-needs-setting",
    severity: "warning",
    explanation: "A Service keeps traffic local, and kube-proxy may not know its Node's name.",
    needs: ["Workload", "Service", "Node"],
    *check({ launches, services, nodes, clouds }) {
      const proxy = launches.find(({ program }) => program === "kube-proxy");
      if (!proxy?.flags.isUnset("--hostname-override")) return;
      // On AWS a Node is named by EC2, and its host by the VPC's DHCP options.
      const mayDiffer =
        clouds.some(({ name }) => name === "aws") ||
        nodes.some(
          ({ ref, labels }) => (labels["kubernetes.io/hostname"] ?? ref.name) !== ref.name,
        );
      for (const { ref, spec } of mayDiffer ? services : []) {
        if (spec.externalTrafficPolicy !== "Local") continue;
        yield {
          object: proxy.ref,
          related: [ref],
          message:
            "kube-proxy has no --hostname-override. If its host's name is not its Node's, it sees no local Pod, " +
            "and every health check fails for a Service with externalTrafficPolicy: Local.",
          hint: "Give kube-proxy --hostname-override=$(NODE_NAME), with that variable from spec.nodeName.",
        };
      }
    },
  },
  {
    name: "no-node-ports",
    code: "service-needs-setting",
    severity: "warning",
    explanation:
      "A Service has no node ports, which most cloud load balancers send their traffic to.",
    needs: ["Workload", "Service"],
    check: (cluster) =>
      cluster.controllers
        .filter(({ cloud }) => cloud?.usesNodePorts)
        .flatMap((controller) => listServed(cluster, controller))
        .filter(
          ({ spec, ports }) =>
            readText(spec.allocateLoadBalancerNodePorts) === "false" &&
            ports.some((port) => !readText(port, "nodePort")),
        )
        .map(({ ref }): Finding => ({
          object: ref,
          message:
            "allocateLoadBalancerNodePorts is false, but this cloud's load balancers send traffic to node ports, so it has none to send to.",
          hint: "Remove allocateLoadBalancerNodePorts: false.",
        })),
  },
  {
    name: "other-balancer-too",
    code: "several-controllers",
    severity: "warning",
    explanation:
      "k3s's own load balancer, or MetalLB, serves the same Services as the cloud controller.",
    needs: ["Workload", "Service"],
    *check(cluster) {
      const controller = findBalancingController(cluster);
      for (const { name, isRunBy, hint } of RIVALS) {
        const rival = controller && cluster.workloads.find(isRunBy);
        if (!rival) continue;
        yield {
          object: rival.ref,
          related: [controller.ref],
          message: `${name} serves the same Services as the cloud controller, so a Service can get an address that is not its load balancer's.`,
          hint,
        };
      }
    },
  },
  {
    name: "annotation-misplaced",
    code: "unknown-setting-name",
    severity: "warning",
    explanation:
      "A load-balancer annotation stands on a workload or among a Service's labels, and on no Service.",
    needs: ["Service"],
    *check(cluster) {
      const known = new Set(
        cluster.clouds.flatMap(({ annotations }) => Object.keys(annotations?.rows ?? {})),
      );
      // A chart may put the same annotations on all its objects.
      for (const { annotations } of cluster.services)
        for (const { name } of annotations.entries) known.delete(name);
      for (const { ref, names } of listStrayNames(cluster)) {
        for (const name of Object.keys(names).filter((each) => known.has(each))) {
          yield {
            object: ref,
            message: `${name} has no effect here, since the controller reads it only among a Service's annotations.`,
            hint: "Move it to metadata.annotations of the Service.",
          };
        }
      }
    },
  },
];
