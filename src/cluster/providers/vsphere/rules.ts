/** What vSphere's controller and driver need of Nodes, of Services and of their own Pods. */
import { unifyByteOrder, UUID } from "../../../providerid/uuid.js";
import { PROVIDED_NODE_IP } from "../../../reconcile/node.js";
import { contains, parseCidr, parseIp } from "../../../shared/ip.js";
import type { Cluster } from "../../model/cluster.js";
import { listRepeated, readList, readText } from "../../model/fields.js";
import { nameBeside } from "../../model/inventory.js";
import { type ClusterNode, isReady, listAddresses, listZones } from "../../model/nodes.js";
import { listRunning } from "../../model/queries.js";
import { checkComponents, checkNodes, checkServices } from "../../rules/checks.js";
import type { ClusterRule } from "../../rules/rule.js";
import {
  CONTROLLER,
  DRIVER,
  isDriverAtLeast,
  listVCenters,
  openDriverConfig,
  readVSphereConfig,
} from "./programs.js";
import { ADDRESS_HINT, TAGS_HINT } from "./sentences.js";

export const CLASS_ANNOTATION = "loadbalancer.vmware.io/class";

const SCHEME = "vsphere://";

function readUuid(text = ""): string | undefined {
  return UUID.test(text) ? text.toLowerCase() : undefined;
}

const readSystemUuid = ({ info }: ClusterNode) => readUuid(readText(info.systemUUID));

/** From here on, a UUID is the same in both byte orders. */
const UNSWAPPED_FROM = 19;

function listClones(nodes: readonly ClusterNode[]): ClusterNode[] {
  // Few Nodes get past this cheap comparison.
  const alike = listRepeated(nodes, ({ info }) =>
    readText(info.systemUUID)?.slice(UNSWAPPED_FROM).toLowerCase(),
  );
  return listRepeated(alike, (node) => {
    const uuid = readSystemUuid(node);
    return uuid && (node.isUninitialized || isReady(node)) ? unifyByteOrder(uuid) : undefined;
  });
}

/** vCenter begins a VM's UUID with 42, and ESXi with 564d. A guest may report the first four bytes in reverse. */
const REVERSED = /^(?!42|564d)(?:.{6}42|.{4}4d56)/;

const REGISTER_AGAIN =
  "Set kubelet's --provider-id from /sys/class/dmi/id/product_serial, or leave it to the controller. Then delete the Node and restart kubelet.";

/** The addresses that kube-vip moves between the Nodes. */
function listVirtualIps({ workloads }: Cluster): string[] {
  return workloads
    .flatMap(({ pod }) => readList(pod.containers))
    .filter((container) => readText(container, "image")?.includes("kube-vip"))
    .flatMap((container) => readList(container, "env"))
    .filter((variable) => ["address", "vip_address"].includes(readText(variable, "name") ?? ""))
    .flatMap((variable) => readText(variable, "value") ?? []);
}

export const RULES: readonly ClusterRule[] = [
  {
    name: "vsphere-provider-id-not-the-vms",
    code: "bad-provider-id",
    severity: "warning",
    explanation:
      "A Node's provider ID has its UUID byte-swapped, or is not the UUID that the machine reports.",
    needs: ["Node"],
    *check(cluster) {
      const isNeeded = listRunning(cluster, DRIVER).some((driver) =>
        DRIVER.needsProviderId?.(driver),
      );
      for (const node of cluster.nodes) {
        const uuid = node.providerId.startsWith(SCHEME)
          ? readUuid(node.providerId.slice(SCHEME.length))
          : undefined;
        const reported = readSystemUuid(node);
        if (!uuid) continue;
        if (reported && !reported.endsWith(uuid.slice(UNSWAPPED_FROM))) {
          yield {
            object: node.ref,
            message:
              "The providerID is not the Node's systemUUID in either byte order, " +
              "so it names another VM or none. A VM that is cloned or restored gets a new UUID.",
            hint: REGISTER_AGAIN,
          };
        } else if (REVERSED.test(uuid)) {
          yield {
            object: node.ref,
            severity: isNeeded ? "error" : "warning",
            message:
              "The UUID in the providerID is byte-swapped, as systemUUID and product_uuid have it. " +
              "The controller tries both orders, but a CSI driver that goes by providerID finds no VM.",
            hint: REGISTER_AGAIN,
          };
        }
      }
    },
  },
  {
    name: "vsphere-repeated-uuid",
    code: "bad-provider-id",
    severity: "error",
    explanation: "Two Nodes that are in use report the same UUID, in either byte order.",
    needs: ["Node"],
    check: ({ nodes }) =>
      listClones(nodes).map(({ ref }) => ({
        object: ref,
        message:
          "Nodes have the same systemUUID, by which vSphere's programs find a VM, so addresses and volumes go to the wrong one.",
        hint: "Give each cloned VM its own uuid.bios, and remove uuid.action = keep from the template. Then delete the Node and restart kubelet.",
      })),
  },
  {
    name: "vsphere-yaml-too-new",
    code: "setting-not-in-release",
    severity: "error",
    explanation: "The config is YAML, and the controller is older than 1.2.",
    needs: ["Workload"],
    check: checkComponents(
      CONTROLLER,
      (controller) =>
        !controller.isAtLeast("1.2") &&
        readVSphereConfig(controller)?.value.format === "yaml" && {
          stops: controller,
          message: "The config is YAML, but before 1.2 the controller reads only INI, so it stops.",
          hint: "Use an image of the cluster's release, or write the config as INI.",
        },
    ),
  },
  {
    name: "vsphere-dual-stack-off",
    code: "required-setting-missing",
    severity: "error",
    explanation:
      "The config names two IP families, and the controller lacks ENABLE_ALPHA_DUAL_STACK.",
    needs: ["Workload"],
    check: checkComponents(
      CONTROLLER,
      (controller) =>
        controller.isAtLeast("1.18") &&
        controller.environment.isComplete &&
        !controller.environment.find("ENABLE_ALPHA_DUAL_STACK") &&
        listVCenters(controller).some(({ ipFamilies = [] }) => ipFamilies.length > 1) && {
          stops: controller,
          message:
            "The config names two IP families, but ENABLE_ALPHA_DUAL_STACK is not set, so the controller stops.",
          hint: "Set that variable to true, or name one family.",
        },
    ),
  },
  {
    name: "vsphere-node-address",
    code: "node-address",
    severity: "warning",
    explanation:
      "A Node's address is kube-vip's, or is not the one that the controller would choose.",
    needs: ["Workload", "Node"],
    check: checkNodes(CONTROLLER, (controller, cluster) => {
      const virtual = listVirtualIps(cluster);
      const ranges = (
        readVSphereConfig(controller)?.value.nodes?.internalNetworkSubnetCidr ?? []
      ).flatMap((text) => parseCidr(text) ?? []);
      return (node) => {
        if (
          virtual.length > 0 &&
          listAddresses(node, "InternalIP").some((address) => virtual.includes(address))
        ) {
          return {
            message:
              "The Node's InternalIP is kube-vip's virtual IP, which moves between Nodes. " +
              "The controller takes the first address that the VM reports.",
            hint: "Put that address, as a /32, in excludeInternalNetworkSubnetCidr and excludeExternalNetworkSubnetCidr of the section nodes.",
          };
        }
        if (!node.isUninitialized) return undefined;
        const own = parseIp(
          readText(node.annotations[PROVIDED_NODE_IP]) ??
            listAddresses(node, "InternalIP")[0] ??
            "",
        );
        return (
          own !== undefined &&
          ranges.length > 0 &&
          !ranges.some((range) => contains(range, own)) && {
            message:
              "The Node's address (kubelet's --node-ip) is outside internalNetworkSubnetCidr, " +
              "so the controller does not choose it and may not initialise the Node.",
            hint: ADDRESS_HINT,
          }
        );
      };
    }),
  },
  {
    name: "vsphere-zones-not-tagged",
    code: "node-config-mismatch",
    severity: "warning",
    explanation:
      "The config names tag categories for zones, no Node has got a zone, and Nodes wait.",
    needs: ["Workload", "Node"],
    check: checkComponents(CONTROLLER, (controller, { nodes }) => {
      const config = readVSphereConfig(controller);
      return (
        controller.workload.state === "running" &&
        Boolean(config?.value.labels?.zone && config.value.labels.region) &&
        nodes.some((node) => node.isUninitialized) &&
        listZones(nodes).length === 0 && {
          object: config?.holder ?? controller.ref,
          message:
            "The section labels sets region and zone, so the controller initialises " +
            "only a Node whose host has a tag of each category. No Node has a zone yet.",
          hint: TAGS_HINT,
        }
      );
    }),
  },
  {
    name: "vsphere-unknown-class",
    code: "service-needs-setting",
    severity: "error",
    explanation: "A Service names a class of NSX-T load balancer that the config does not have.",
    needs: ["Workload", "Service"],
    check: checkServices(CONTROLLER, ({ annotations }, controller) => {
      const name = annotations.get(CLASS_ANNOTATION)?.trim();
      const config = name && name !== "default" ? readVSphereConfig(controller)?.value : undefined;
      return (
        config &&
        !Object.hasOwn(config.loadBalancerClass ?? {}, name ?? "") && {
          message: `${CLASS_ANNOTATION} names no loadBalancerClass of the config, so the load balancer is not made or updated.`,
          hint: "Correct the name, or add that class.",
        }
      );
    }),
  },
  {
    name: "vsphere-two-cluster-ids",
    code: "settings-conflict",
    severity: "error",
    explanation: "The driver's config has a cluster-id, and the driver had already made one up.",
    needs: ["Workload"],
    check: checkComponents(DRIVER, (driver, { inventory }) => {
      const hasOwn =
        isDriverAtLeast(driver, "3.0") && readVSphereConfig(driver)?.value.csi?.clusterId;
      const stored = hasOwn
        ? inventory.find(nameBeside(driver.ref, "ConfigMap", "vsphere-csi-cluster-id"))
        : undefined;
      return (
        stored && {
          related: [stored.ref],
          stops: driver,
          message:
            "The config sets cluster-id, and the ConfigMap vsphere-csi-cluster-id holds one that the driver made, so the driver stops.",
          hint: "Remove cluster-id from the config. Existing volumes are registered under the ConfigMap's.",
        }
      );
    }),
  },
  {
    name: "vsphere-topology-half-on",
    code: "required-setting-missing",
    severity: "warning",
    explanation:
      "The driver's config names tag categories, and csi-provisioner or an old node plugin is not set up for them.",
    needs: ["Workload"],
    check: checkComponents(DRIVER, (driver, cluster) => {
      const labels = readVSphereConfig(driver)?.value.labels;
      if (!labels?.topologyCategories?.length && !(labels?.zone && labels.region)) return undefined;
      if (driver.ignoresTopology) {
        return {
          message:
            "The config has [Labels], but csi-provisioner lacks --feature-gates=Topology=true, so volumes are placed with no regard to zones.",
          hint: "Pass it that flag and --strict-topology, or remove [Labels].",
        };
      }
      const plugin = listRunning(cluster, DRIVER).find(
        (each) =>
          each.isNodePlugin &&
          !isDriverAtLeast(each, "2.4") &&
          openDriverConfig(each).file.state === "not-mounted",
      );
      return (
        plugin && {
          object: plugin.ref,
          message:
            "The config has [Labels], but the node plugin is given no config, so before 2.4 it reports no zone.",
          hint: "Mount csi-vsphere.conf in the DaemonSet too, and name it in VSPHERE_CSI_CONFIG.",
        }
      );
    }),
  },
];
