/** Whether one cloud controller can start in a new cluster, before any Node is initialised. */
import { UNINITIALIZED_TAINT } from "../../reconcile/node.js";
import { readList } from "../model/fields.js";
import { readDistributionFlags } from "../model/kubernetes-flags.js";
import { type ClusterNode, isReady, listAddresses } from "../model/nodes.js";
import { fitsNode, tolerates, usesClusterDns, usesHostNetwork } from "../model/placement.js";
import { listInitialisers } from "../model/queries.js";
import { readStored } from "../model/stored.js";
import { runsImage } from "../model/workloads.js";
import type { ClusterRule } from "./rule.js";

const NEW_NODE_TAINT = { key: UNINITIALIZED_TAINT, value: "true", effect: "NoSchedule" };

const COREDNS_CONFIG = { kind: "ConfigMap", namespace: "kube-system", name: "coredns" };

const areAllWaiting = (nodes: readonly ClusterNode[]) =>
  nodes.every((node) => node.isUninitialized);

const NETWORK_PLUGIN =
  /flannel|calico[/-](?:node|typha)|cilium\/(?:cilium|operator)|kube-router|weave-kube/;

/** Whether a Corefile answers for `host` itself: by a zone of its own, or from a list of hosts. */
function servesHost(corefile: string, host: string): boolean {
  // A server block's first line, such as "corp.example.org:53 {"
  const zones = Array.from(
    corefile.matchAll(/^ ?([a-z][\w.-]{0,250}?)\.?(?::\d+)?[ \t]*\{/gim),
    ([, zone = ""]) => zone,
  );
  return (
    zones.some((zone) => `.${host}`.endsWith(`.${zone}`)) || corefile.split(/\s+/).includes(host)
  );
}

export const START_UP_RULES: readonly ClusterRule[] = [
  {
    name: "new-node-taint-not-tolerated",
    code: "start-up-deadlock",
    severity: "warning",
    explanation:
      "A controller does not tolerate the taint that it is there to remove, so it cannot start in a new cluster.",
    needs: ["Workload"],
    check: (cluster) =>
      listInitialisers(cluster)
        .filter(
          ({ workload, flags }) =>
            !workload.pod.nodeName &&
            flags.isUnset("--kubeconfig") &&
            !tolerates(workload, NEW_NODE_TAINT),
        )
        // Where that stops it now, `no-node-fits` says so.
        .filter(
          ({ workload }) =>
            cluster.nodes.length === 0 || cluster.nodes.some((node) => fitsNode(workload, node)),
        )
        .map(({ ref }) => ({
          object: ref,
          message: `The Pod does not tolerate ${UNINITIALIZED_TAINT}, so it cannot run on a Node that it has yet to initialise.`,
          hint: "Add a toleration with that key and operator: Exists.",
        })),
  },
  {
    name: "waits-for-cluster-dns",
    code: "start-up-deadlock",
    severity: "error",
    explanation:
      "A controller asks the cluster's DNS for the cloud's name, while that DNS waits for the controller.",
    needs: ["Workload", "Node"],
    *check(cluster) {
      const dns = cluster.workloads.find((each) => runsImage(each, /coredns|kube-dns/));
      if (
        !areAllWaiting(cluster.nodes) ||
        (dns && (dns.state === "running" || tolerates(dns, NEW_NODE_TAINT)))
      )
        return;
      for (const controller of cluster.controllers) {
        const { workload, ref } = controller;
        if (!usesClusterDns(workload) || readList(workload.pod.hostAliases).length > 0) continue;
        if (!cluster.nodes.some((node) => fitsNode(workload, node))) continue;
        const policy = usesHostNetwork(workload) ? "ClusterFirstWithHostNet" : "ClusterFirst";
        yield {
          object: ref,
          related: dns ? [dns.ref] : [],
          ...(dns ? { stops: controller } : { severity: "warning" }),
          message:
            `With dnsPolicy ${policy} the controller asks CoreDNS for the cloud's name, ` +
            "but CoreDNS cannot start until the controller has initialised a Node.",
          hint: `Set dnsPolicy: Default on the controller, or let CoreDNS tolerate ${UNINITIALIZED_TAINT}.`,
        };
      }
    },
  },
  {
    name: "waits-for-pod-network",
    code: "start-up-deadlock",
    severity: "warning",
    explanation: "A controller needs the Pods' network, while no Node has one yet.",
    needs: ["Workload", "Node"],
    check: ({ controllers, nodes }) =>
      (areAllWaiting(nodes) && !nodes.some(isReady) ? controllers : [])
        .filter(({ workload }) => workload.state === "down" && !usesHostNetwork(workload))
        .map(({ ref }) => ({
          object: ref,
          message:
            "The controller is not on the host's network (hostNetwork), and no Node is Ready. " +
            "If the network plugin waits for the controller, neither can start.",
          hint: `Set hostNetwork: true on the controller, and let the network plugin's Pods tolerate ${UNINITIALIZED_TAINT}.`,
        })),
  },
  {
    name: "network-plugin-waits",
    code: "start-up-deadlock",
    severity: "warning",
    explanation:
      "The network plugin does not tolerate the uninitialized taint, while no Node is Ready.",
    needs: ["Workload", "Node"],
    check: ({ workloads, nodes }) =>
      (areAllWaiting(nodes) && !nodes.some(isReady) ? workloads : [])
        .filter(
          (each) =>
            runsImage(each, NETWORK_PLUGIN) &&
            each.state !== "running" &&
            !tolerates(each, NEW_NODE_TAINT),
        )
        .map(({ ref }) => ({
          object: ref,
          message: `The network plugin does not tolerate ${UNINITIALIZED_TAINT}, so it waits for the cloud controller, which may wait for it.`,
          hint: "Add a toleration with that key and operator: Exists.",
        })),
  },
  {
    name: "name-only-in-cluster-dns",
    code: "name-not-resolved",
    severity: "warning",
    explanation:
      "Only CoreDNS has a zone for the cloud's host, and a component asks its Node's resolver instead.",
    needs: ["Workload"],
    *check({ components, inventory }) {
      const stored = inventory.find(COREDNS_CONFIG);
      const corefile = stored && readStored(stored, "Corefile");
      if (!corefile) return;
      for (const component of components) {
        const { workload, program, ref } = component;
        if (usesClusterDns(workload) || readList(workload.pod.hostAliases).length > 0) continue;
        if (!program.config?.listHosts?.(component).some((host) => servesHost(corefile, host)))
          continue;
        yield {
          object: ref,
          related: [stored.ref],
          message:
            "CoreDNS has its own entry for the cloud's host, but with this dnsPolicy " +
            "the Pod asks its Node's resolver, which may not know that name.",
          hint:
            "Teach the Nodes' resolver the name, or add hostAliases. " +
            "dnsPolicy: ClusterFirstWithHostNet works too, if CoreDNS can start before the controller.",
        };
      }
    },
  },
  {
    name: "no-controller",
    code: "no-controller",
    severity: "error",
    explanation: "Nodes wait to be initialised, and nothing in the cluster does that.",
    needs: ["Workload", "Node"],
    *check(cluster) {
      const { nodes, inventory, controllers } = cluster;
      if (listInitialisers(cluster).length > 0) return;
      const waiting = nodes.filter((node) => node.isUninitialized);
      const [off] = controllers;
      if (off && waiting.length > 0) {
        yield {
          object: off.ref,
          related: waiting.map(({ ref }) => ref),
          explainsRelated: true,
          severity:
            inventory.wouldHold("DaemonSet") || inventory.wouldHold("Deployment")
              ? "error"
              : "warning",
          message:
            "--controllers switches off cloud-node, and no cloud-node-manager was found to do its work, so new Nodes keep their taint.",
          hint: "Take -cloud-node out of --controllers. On Azure, deploy the cloud-node-manager DaemonSet instead.",
        };
      }
      const wouldShow = ["Deployment", "DaemonSet", "Pod"].some((kind) =>
        inventory.wouldHold(kind, "kube-system"),
      );
      // If some Nodes were initialised, a controller may run outside the cluster.
      if (off || !wouldShow || !areAllWaiting(nodes)) return;
      const lackAddresses = waiting.every((node) => listAddresses(node, "InternalIP").length === 0);
      for (const { ref } of waiting) {
        yield {
          object: ref,
          message:
            "kubelet runs with --cloud-provider=external, but no cloud controller is deployed, " +
            `so the Nodes keep the taint ${UNINITIALIZED_TAINT}${lackAddresses ? " and have no address" : ""}.`,
          hint:
            "Deploy your cloud's controller." +
            (lackAddresses
              ? " Since Kubernetes 1.29 such a Node has no address until then, unless kubelet is given --node-ip."
              : ""),
        };
      }
    },
  },
  {
    name: "built-in-controller-too",
    code: "several-controllers",
    severity: "warning",
    explanation: "k3s or RKE2 runs its own small cloud controller beside the cloud's.",
    needs: ["Workload", "Node"],
    *check({ controllers, nodes }) {
      const [controller] = controllers.filter(({ cloud }) => cloud);
      if (!controller) return;
      for (const node of nodes.filter(
        ({ labels }) => "node-role.kubernetes.io/control-plane" in labels,
      )) {
        const flags = readDistributionFlags(node);
        if (
          !flags ||
          flags.isSet("--disable-cloud-controller") ||
          flags.isSet("--cloud-provider-name")
        )
          continue;
        yield {
          object: node.ref,
          related: [controller.ref],
          message:
            "The server was started without --disable-cloud-controller, " +
            "so its built-in controller competes with the cloud's for Nodes, for the Lease and for port 10258.",
          hint: "Start each server with --disable-cloud-controller and --kubelet-arg=cloud-provider=external.",
        };
      }
    },
  },
];
