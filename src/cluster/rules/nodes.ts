/** Nodes' provider IDs and addresses. */
import { groupBy } from "../../shared/group-by.js";
import { matchNodeIp } from "../../addresses/node-ip.js";
import { parseProviderId } from "../../providerid/index.js";
import { PROVIDED_NODE_IP } from "../../reconcile/node.js";
import { parseIp } from "../../shared/ip.js";
import { quoteText } from "../../shared/result.js";
import type { Cluster } from "../model/cluster.js";
import { type Component, runsLoop } from "../model/component.js";
import { listRepeated, readText } from "../model/fields.js";
import {
  type ClusterNode,
  isPrivateIpv4,
  listAddresses,
  listPodRanges,
  readScheme,
} from "../model/nodes.js";
import { listInitialisers } from "../model/queries.js";
import type { ClusterRule, Finding } from "./rule.js";

const REGISTER_AGAIN = "delete the Node and restart kubelet, so that it registers again";

/** The Nodes that are machines, and that no cloud of the cluster is told to leave alone. */
function listManaged({ nodes, clouds }: Cluster): ClusterNode[] {
  const isVirtual = ({ labels }: ClusterNode) =>
    labels.type === "virtual-kubelet" || labels["eks.amazonaws.com/compute-type"] === "fargate";
  return nodes.filter(
    (node) => !isVirtual(node) && !clouds.some((cloud) => cloud.leavesNode?.(node)),
  );
}

const deletesNodes = ({ flags }: Component) => runsLoop(flags, "cloud-node-lifecycle");

function explainNoProviderId(
  cluster: Cluster,
  areAll: boolean,
): Omit<Finding, "object"> | undefined {
  const driver = cluster.components.find((each) => each.program.needsProviderId?.(each));
  const [initialiser] = listInitialisers(cluster);
  const deleter = cluster.controllers.find(deletesNodes);
  if (areAll && initialiser) {
    return {
      related: [initialiser.ref],
      message:
        "The Nodes have neither a providerID nor the uninitialized taint. " +
        "kubelet registered them without --cloud-provider=external, so the controller never initialises them.",
      hint: `Give kubelet --cloud-provider=external, then ${REGISTER_AGAIN}. Adding the flag to a Node that has joined changes nothing.`,
    };
  }
  if (deleter) {
    return {
      related: [deleter.ref],
      isOpen: true,
      message:
        "The Node has neither a providerID nor the uninitialized taint. Either kubelet registered it without --cloud-provider=external, " +
        "or the machine is outside the cloud, and then the controller deletes the Node whenever it is NotReady.",
      hint:
        `For a machine of the cloud, give kubelet --cloud-provider=external, then ${REGISTER_AGAIN}. ` +
        "For another, give kubelet a --provider-id of your own, and the controller --controllers=*,-cloud-node-lifecycle.",
    };
  }
  return (
    driver && {
      related: [driver.ref],
      severity: areAll ? "error" : "warning",
      message: `${driver.program.name} finds a machine by its Node's providerID, and the Node has none. Only a cloud controller sets one.`,
      hint: `Run the cloud controller, give kubelet --cloud-provider=external, then ${REGISTER_AGAIN}.`,
    }
  );
}

/** The parser's hint for an ID that is only a scheme. It shows no Node's own ID, so Nodes share one diagnostic. */
function describeForm(scheme: string): string {
  return parseProviderId(`${scheme}://`, { provider: scheme }).diagnostics[0]?.hint ?? "";
}

/** The schemes that k3s's and RKE2's own controllers write. */
const BUILT_IN_SCHEMES = ["k3s", "rke2"];

export const NODE_RULES: readonly ClusterRule[] = [
  {
    name: "no-provider-id-and-no-taint",
    code: "node-never-initialized",
    severity: "error",
    explanation:
      "A Node has no provider ID, and lacks the taint that asks a cloud controller to give it one.",
    needs: ["Workload", "Node"],
    *check(cluster) {
      const managed = listManaged(cluster);
      const skipped = managed.filter((node) => !node.providerId && !node.isUninitialized);
      const problem = explainNoProviderId(cluster, skipped.length === managed.length);
      if (problem) for (const { ref } of skipped) yield { ...problem, object: ref };
    },
  },
  {
    name: "provider-id-of-another-scheme",
    code: "foreign-provider-id",
    severity: "error",
    explanation: "A Node's provider ID is not one of the controller's cloud.",
    needs: ["Workload", "Node"],
    *check(cluster) {
      const controller = cluster.controllers.find(({ cloud }) => cloud);
      if (!controller?.cloud) return;
      const own = cluster.controllers.flatMap(({ cloud }) => cloud?.schemes ?? []);
      const identified = listManaged(cluster).filter((node) => readScheme(node) !== undefined);
      const foreign = identified.filter((node) => !own.includes(readScheme(node) ?? ""));
      for (const node of foreign) {
        const scheme = readScheme(node) ?? "";
        const isBuiltIn = BUILT_IN_SCHEMES.includes(scheme);
        const isMeant = !isBuiltIn && !node.isUninitialized && foreign.length < identified.length;
        if (isMeant && !deletesNodes(controller)) continue;
        yield {
          object: node.ref,
          related: [controller.ref],
          severity: isMeant ? "warning" : "error",
          message:
            `The providerID begins with ${quoteText(`${scheme}://`)}, which is not ${controller.cloud.title}'s, ` +
            "so the controller cannot find the Node's machine for its addresses, routes or load balancers.",
          hint: isBuiltIn
            ? "The built-in cloud controller wrote it. Start the servers with --disable-cloud-controller, " +
              `and kubelet with --cloud-provider=external. A providerID cannot change, so ${REGISTER_AGAIN}.`
            : `A providerID cannot change: correct kubelet's --provider-id, then ${REGISTER_AGAIN}. ` +
              "If the machine is outside the cloud, " +
              "label it node.kubernetes.io/exclude-from-external-load-balancers, and guard it against deletion.",
        };
      }
    },
  },
  {
    name: "malformed-provider-id",
    code: "bad-provider-id",
    severity: "error",
    explanation: "A Node's provider ID is not in a form that its cloud's controller reads.",
    needs: ["Node"],
    *check(cluster) {
      const hasCloudIds = cluster.nodes.some(readScheme);
      for (const node of listManaged(cluster).filter(({ providerId }) => providerId)) {
        const scheme = readScheme(node);
        const cloud = cluster.clouds.find(
          ({ schemes }) => scheme === undefined || schemes.includes(scheme),
        );
        if (!cloud || parseProviderId(node.providerId).ok) continue;
        const { ok, diagnostics } = parseProviderId(node.providerId, {
          provider: cloud.schemes[0],
        });
        if (diagnostics.length === 0) continue;
        // Beside Nodes of the cloud, an ID of the owner's own marks a machine that is outside it.
        const isMeant = scheme === undefined && !node.isUninitialized && hasCloudIds;
        yield {
          object: node.ref,
          severity: ok || isMeant ? "warning" : "error",
          message: `The providerID is not in ${cloud.title}'s form, so the controller ${ok ? "may not" : "cannot"} find the Node's machine.`,
          hint: `${describeForm(scheme ?? cloud.schemes[0] ?? "")} Correct kubelet's --provider-id, then ${REGISTER_AGAIN}.`,
        };
      }
    },
  },
  {
    name: "repeated-provider-id",
    code: "bad-provider-id",
    severity: "error",
    explanation: "Two Nodes have the same provider ID.",
    needs: ["Node"],
    check: ({ nodes }) =>
      listRepeated(nodes, ({ providerId }) => providerId.toLowerCase() || undefined).map(
        ({ ref }) => ({
          object: ref,
          message:
            "Nodes share a providerID, so the controller gives them one machine's addresses, and volumes go to the wrong machine.",
          hint:
            "If one is left from a renamed machine, delete it. " +
            `If the machines are clones or share kubelet's --provider-id, give each its own, then ${REGISTER_AGAIN}.`,
        }),
      ),
  },
  {
    name: "invalid-node-ip",
    code: "node-address",
    severity: "error",
    explanation: "kubelet's --node-ip is not one address, or one of each family.",
    needs: ["Node"],
    *check({ nodes }) {
      for (const { annotations, ref } of nodes) {
        const provided = readText(annotations[PROVIDED_NODE_IP]);
        if (provided === undefined || parseIp(provided)) continue;
        if (!matchNodeIp([], provided).diagnostics.some(({ code }) => code === "invalid-node-ip"))
          continue;
        yield {
          object: ref,
          message: `kubelet's --node-ip, as the annotation ${PROVIDED_NODE_IP} has it, cannot be read, so the controller sets no addresses.`,
          hint: "Give --node-ip one address, or an IPv4 and an IPv6 address with only a comma between them.",
        };
      }
    },
  },
  {
    name: "public-node-ip",
    code: "node-address",
    severity: "warning",
    explanation: "Some Nodes have a public address as their InternalIP, and others a private one.",
    needs: ["Node"],
    *check({ nodes }) {
      const byKind = groupBy(nodes, (node) => {
        const address = listAddresses(node, "InternalIP").find((each) => !each.includes(":"));
        return address === undefined ? undefined : !isPrivateIpv4(address);
      });
      if (!byKind.has(false)) return;
      for (const { ref } of byKind.get(true) ?? []) {
        yield {
          object: ref,
          message:
            "The Node's InternalIP is a public address, while other Nodes have a private one. " +
            "The API server calls kubelet there, so logs and exec time out behind a firewall.",
          hint: "Set kubelet's --node-ip to the machine's private address.",
        };
      }
    },
  },
  {
    name: "ipv6-comes-first",
    code: "node-address",
    severity: "warning",
    explanation: "A Node's first InternalIP is IPv6, while its Pods have only IPv4.",
    needs: ["Node"],
    *check({ nodes, clouds }) {
      for (const node of nodes) {
        if (!listAddresses(node, "InternalIP")[0]?.includes(":")) continue;
        const ranges = listPodRanges(node);
        if (ranges.length === 0 || ranges.some((range) => range.includes(":"))) continue;
        yield {
          object: node.ref,
          message:
            "The Node's first InternalIP is an IPv6 address, while its Pods have only IPv4, so they and the API server may not reach kubelet.",
          hint: clouds.some(({ name }) => name === "openstack")
            ? "Give kubelet's --node-ip the IPv4 address, or set ipv6-support-disabled or address-sort-order in [Networking]."
            : "Give kubelet's --node-ip the IPv4 address.",
        };
      }
    },
  },
  {
    name: "repeated-internal-ip",
    code: "node-address",
    severity: "warning",
    explanation: "Two Nodes have the same first InternalIP, which is the one that Kubernetes uses.",
    needs: ["Node"],
    check: ({ nodes }) =>
      listRepeated(nodes, (node) => listAddresses(node, "InternalIP")[0]).map(({ ref }) => ({
        object: ref,
        message:
          "Nodes share their first InternalIP, so calls to one kubelet reach another. " +
          "It may be a virtual IP or a bridge's address, or one Node may be left from a machine that is gone.",
        hint: "Set kubelet's --node-ip, or narrow the addresses in the controller's config. Delete a Node whose machine is gone.",
      })),
  },
  {
    name: "no-internal-ip",
    code: "node-address",
    severity: "warning",
    explanation:
      "An initialised Node has no InternalIP, though others have one, it has no address at all, or it is on OpenStack.",
    needs: ["Workload", "Node"],
    *check({ nodes, controllers: [controller] }) {
      if (!controller) return;
      // OpenStack's controller takes every fixed address for an internal one, unless its config says otherwise.
      const mayBePublic = controller.cloud?.name !== "openstack";
      const initialised = nodes.filter((node) => node.providerId && !node.isUninitialized);
      const lacking = initialised.filter((node) => listAddresses(node, "InternalIP").length === 0);
      for (const node of lacking) {
        // A cluster on public addresses alone works.
        if (
          mayBePublic &&
          lacking.length === initialised.length &&
          listAddresses(node, "ExternalIP").length > 0
        )
          continue;
        yield {
          object: node.ref,
          related: [controller.ref],
          message:
            "The controller gave the Node no InternalIP, so network plugins and metrics-server cannot reach it.",
          hint:
            controller.cloud?.internalIpHint ??
            "See that the machine is on the network that the controller takes internal addresses from.",
        };
      }
    },
  },
];
