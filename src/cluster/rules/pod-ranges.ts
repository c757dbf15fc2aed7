/** The ranges of Pods' addresses, who hands them out, and the routes to them. */
import { type Cidr, contains, parseCidr, parseIp } from "../../shared/ip.js";
import type { Cluster } from "../model/cluster.js";
import { type Component, runsLoop } from "../model/component.js";
import { listRepeated } from "../model/fields.js";
import { type ClusterNode, isReady, listAddresses, listPodRanges } from "../model/nodes.js";
import { makesRoutes, readClusterRanges } from "../model/queries.js";
import { isAtLeast } from "../../shared/releases.js";
import type { Settings } from "../model/settings.js";
import { readStored } from "../model/stored.js";
import type { ClusterRule } from "./rule.js";

const formatRanges = (ranges: readonly Cidr[]) =>
  ranges.map(({ base, prefixLength }) => `${base.toString()}/${prefixLength}`).join(",");

/** A range of a family that `ranges` lacks does not count as outside: it just gets no route. */
function liesOutside(range: Cidr | undefined, ranges: readonly Cidr[]): boolean {
  const ofFamily = ranges.filter(({ base }) => base.kind() === range?.base.kind());
  const holds = (outer: Cidr) =>
    range && outer.prefixLength <= range.prefixLength && contains(outer, range.base);
  return ofFamily.length > 0 && !ofFamily.some(holds);
}

const allocates = (flags: Settings) =>
  flags.isOn("--allocate-node-cidrs") === true && runsLoop(flags, "nodeipam");

function listSharingRanges(nodes: readonly ClusterNode[]): ClusterNode[] {
  return listRepeated(nodes, (node) => listPodRanges(node)[0]);
}

function findTwoAllocators({ controllers, launches }: Cluster) {
  const manager = launches.find(
    ({ program, flags }) => program === "kube-controller-manager" && allocates(flags),
  );
  const controller = controllers.find(
    ({ program, flags }) => program.allocatesRanges && allocates(flags),
  );
  return manager && controller && { manager, controller };
}

/** What makes a controller read `--cluster-cidr`, and how to switch that off. */
function explainNeedOfRange(controller: Component) {
  const { flags, libraryRelease, program } = controller;
  // Older releases make routes only when they are also told to allocate ranges.
  const isOld = !isAtLeast(libraryRelease, "1.22");
  if (program.routes && makesRoutes(controller) && (!isOld || allocates(flags))) {
    return { offSwitch: "--configure-cloud-routes=false", ...program.routes };
  }
  if (!program.allocatesRanges || !allocates(flags)) return undefined;
  return {
    because: "--allocate-node-cidrs makes the controller hand out Pod ranges",
    offSwitch: "--allocate-node-cidrs=false",
  };
}

export const CILIUM_CONFIG = { kind: "ConfigMap", namespace: "kube-system", name: "cilium-config" };

/** Each controller that makes routes, or passes another test, with the ranges of its `--cluster-cidr`. */
function listRouters({ controllers }: Cluster, test: (each: Component) => unknown = makesRoutes) {
  return controllers.filter(test).flatMap((controller) => {
    const ranges = readClusterRanges(controller.flags);
    return ranges ? [{ controller, ranges }] : [];
  });
}

export const POD_RANGE_RULES: readonly ClusterRule[] = [
  {
    name: "routes-without-cluster-cidr",
    code: "cluster-cidr-missing",
    severity: "error",
    explanation:
      "A controller that makes routes for Pods, or hands out their ranges, has no valid --cluster-cidr, and stops.",
    needs: ["Workload"],
    *check({ controllers }) {
      for (const controller of controllers) {
        const { flags, ref } = controller;
        const need = explainNeedOfRange(controller);
        if (!need) continue;
        const isInvalid = Boolean(flags.get("--cluster-cidr")) && !readClusterRanges(flags);
        if (!flags.isUnset("--cluster-cidr") && !isInvalid) continue;
        yield {
          object: ref,
          stops: controller,
          message: `${need.because}, but --cluster-cidr is ${isInvalid ? "not a list of ranges" : "not set"}, so the controller stops.`,
          hint: `Set --cluster-cidr to the Pods' range. If the network plugin does not need that, set ${need.offSwitch}.`,
        };
      }
    },
  },
  {
    name: "pod-range-outside-cluster-cidr",
    code: "pod-range-mismatch",
    severity: "warning",
    explanation:
      "A Node's Pod range, or the range that Kubernetes hands out, is not within the controller's --cluster-cidr.",
    needs: ["Workload"],
    *check(cluster) {
      for (const { controller, ranges } of listRouters(
        cluster,
        (each) => makesRoutes(each) || explainNeedOfRange(each),
      )) {
        const nodes = cluster.nodes.filter((node) =>
          listPodRanges(node).some((text) => liesOutside(parseCidr(text), ranges)),
        );
        const launches = cluster.launches.filter(({ flags }) =>
          readClusterRanges(flags)?.some((each) => liesOutside(each, ranges)),
        );
        if (nodes.length + launches.length === 0) continue;
        yield {
          object: controller.ref,
          related: [...launches, ...nodes].map(({ ref }) => ref),
          message:
            "The Pods' ranges (podCIDR) lie outside the controller's --cluster-cidr, " +
            `${formatRanges(ranges)}, ` +
            `so it ${makesRoutes(controller) ? "does not keep their routes right" : "cannot account for them, and some releases stop"}.`,
          hint:
            "Give the cloud controller the same --cluster-cidr as kube-controller-manager and the network plugin. " +
            "On k3s and RKE2 that is 10.42.0.0/16 by default.",
        };
      }
    },
  },
  {
    name: "cluster-cidr-holds-nodes",
    code: "pod-range-mismatch",
    severity: "warning",
    explanation:
      "The Pods' range holds the Nodes' own addresses, so a route for Pods can hide a Node.",
    needs: ["Workload", "Node"],
    *check(cluster) {
      for (const { controller, ranges } of listRouters(cluster)) {
        const isInside = (address: string) => {
          const ip = parseIp(address);
          return ip?.kind() === "ipv4" && ranges.some((range) => contains(range, ip));
        };
        const inside = cluster.nodes.filter((node) =>
          listAddresses(node, "InternalIP").some(isInside),
        );
        if (inside.length === 0) continue;
        yield {
          object: controller.ref,
          related: inside.map(({ ref }) => ref),
          message: `--cluster-cidr, ${formatRanges(ranges)}, overlaps the Nodes' own subnet, so routes for Pods can be refused or can hide a Node.`,
          hint: "Choose a range for Pods that overlaps no subnet of the machines.",
        };
      }
    },
  },
  {
    name: "routes-without-pod-ranges",
    code: "pod-range-mismatch",
    severity: "warning",
    explanation:
      "A controller is to make routes or to hand out Pod ranges, and no Node has a range.",
    needs: ["Workload", "Node"],
    *check(cluster) {
      const { nodes } = cluster;
      if (nodes.some((node) => node.isUninitialized || listPodRanges(node).length > 0)) return;
      // kops passes the flag to every controller, also where the network plugin needs no ranges.
      const mayNeedRanges = !nodes.every(isReady);
      for (const { controller } of listRouters(
        cluster,
        (each) =>
          makesRoutes(each) ||
          (mayNeedRanges && each.cloud && !each.program.allocatesRanges && allocates(each.flags)),
      )) {
        yield {
          object: controller.ref,
          message: makesRoutes(controller)
            ? "No Node has a podCIDR, so the controller makes no route, and Pods on different Nodes may not reach each other."
            : "No Node has a podCIDR. The cloud controller has --allocate-node-cidrs=true, but this one hands out no ranges.",
          hint:
            "Give kube-controller-manager --allocate-node-cidrs=true and --cluster-cidr (kubeadm's podSubnet), " +
            "and have the network plugin use the Nodes' ranges.",
        };
      }
    },
  },
  {
    name: "pods-from-another-pool",
    code: "pod-range-mismatch",
    severity: "warning",
    explanation:
      "Cilium relies on the cloud's routes, and takes Pods' addresses from its own pool.",
    needs: ["Workload"],
    *check(cluster) {
      const [router] = listRouters(cluster);
      const stored = router && cluster.inventory.find(CILIUM_CONFIG);
      if (!stored || readStored(stored, "ipam") !== "cluster-pool") return;
      if (
        readStored(stored, "routing-mode") !== "native" &&
        readStored(stored, "tunnel") !== "disabled"
      )
        return;
      yield {
        object: stored.ref,
        related: [router.controller.ref],
        message:
          "With ipam cluster-pool Cilium ignores each Node's podCIDR, " +
          "which is what the controller makes routes for, so traffic can go to the wrong Node.",
        hint: "Set Cilium's ipam.mode to kubernetes.",
      };
    },
  },
  {
    name: "flannel-network-differs",
    code: "pod-range-mismatch",
    severity: "warning",
    explanation: "Flannel's Network does not hold the controller's --cluster-cidr.",
    needs: ["Workload"],
    *check(cluster) {
      for (const stored of cluster.inventory.listNamed("ConfigMap", "kube-flannel-cfg")) {
        const [, text = ""] =
          /"Network": *"([^"]*)"/.exec(readStored(stored, "net-conf.json") ?? "") ?? [];
        const network = parseCidr(text);
        const router =
          network &&
          listRouters(cluster).find(({ ranges }) =>
            ranges.some((range) => liesOutside(range, [network])),
          );
        if (!router) continue;
        yield {
          object: stored.ref,
          related: [router.controller.ref],
          message:
            "Flannel's Network does not hold the controller's --cluster-cidr, so they disagree on the Pods' range, and Pods lose their network.",
          hint: "Give Network in net-conf.json, the cloud controller and kube-controller-manager the same range.",
        };
      }
    },
  },
  {
    name: "two-allocators",
    code: "two-allocators",
    severity: "warning",
    explanation: "Both kube-controller-manager and the cloud controller hand out Pod ranges.",
    needs: ["Workload"],
    *check(cluster) {
      const both = findTwoAllocators(cluster);
      if (!both) return;
      const sharing = listSharingRanges(cluster.nodes);
      yield {
        object: both.controller.ref,
        related: [both.manager, ...sharing].map(({ ref }) => ref),
        severity: sharing.length > 0 ? "error" : "warning",
        message:
          "Both kube-controller-manager and the cloud controller have --allocate-node-cidrs=true, " +
          `so two Nodes ${sharing.length > 0 ? "have got" : "can get"} the same podCIDR.`,
        hint: "Set --allocate-node-cidrs=false on one of them. A Node's podCIDR cannot change, so replace a Node that shares one.",
      };
    },
  },
  {
    name: "repeated-pod-range",
    code: "pod-range-mismatch",
    severity: "error",
    explanation: "Two Nodes have the same Pod range.",
    needs: ["Node"],
    check: (cluster) =>
      (findTwoAllocators(cluster) ? [] : listSharingRanges(cluster.nodes)).map(({ ref }) => ({
        object: ref,
        message: "Nodes share a podCIDR, so their Pods get the same addresses.",
        hint: "See that only one program has --allocate-node-cidrs=true. A podCIDR cannot change, so replace one Node of each pair.",
      })),
  },
];
