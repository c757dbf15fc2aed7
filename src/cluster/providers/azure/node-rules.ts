/** Nodes against azure.json. The controller and the disk driver find a VM by its Node's name, where the config says. */
import type { AzureConfig } from "../../../config/index.js";
import { parseProviderId } from "../../../providerid/index.js";
import { type Component, runsLoop } from "../../model/component.js";
import { readConfig } from "../../model/configs.js";
import { readText } from "../../model/fields.js";
import { type ClusterNode, findCondition, readRegion, readScheme } from "../../model/nodes.js";
import { fitsNode } from "../../model/placement.js";
import { listRunning, seemsToWork } from "../../model/queries.js";
import { checkComponents, checkNodes, type Verdict } from "../../rules/checks.js";
import type { ClusterRule } from "../../rules/rule.js";
import { DISK_DRIVER } from "./drivers.js";
import { CONTROLLER, NODE_MANAGER } from "./programs.js";

const MANAGED = "kubernetes.azure.com/managed";
const OTHER_GROUP = "kubernetes.azure.com/resource-group";

export const isUnmanaged = ({ labels }: ClusterNode) =>
  readText(labels[MANAGED])?.toLowerCase() === "false";

const differ = (a: string | undefined, b: string | undefined) =>
  Boolean(a && b) && a?.toLowerCase() !== b?.toLowerCase();

/** The config as a program uses it, or nothing of it if the input lacks it. */
type Effective = Partial<Omit<AzureConfig, "vmType"> & { vmType: string }>;

/** The disk driver's flags outrank the file. */
function readEffectiveConfig(component: Component): Effective {
  const config = readConfig(component, "azure")?.value;
  const { flags, program } = component;
  const isDisabled =
    program === DISK_DRIVER && flags.isOn("--disable-avset-nodes", !component.isAtLeast("1.17"));
  return {
    ...config,
    ...(config && { vmType: (flags.get("--vm-type") || config.vmType).toLowerCase() }),
    ...(isDisabled && { disableAvailabilitySetNodes: true }),
  };
}

function checkMachine(node: ClusterNode, config: Effective): Verdict {
  const parsed = parseProviderId(node.providerId);
  if (!parsed.ok || parsed.value.provider !== "azure" || isUnmanaged(node)) return undefined;
  const { subscriptionId, resourceGroup, scaleSet, instanceId } = parsed.value;
  const { vmType, enableVmssFlexNodes } = config;
  const group = readText(node.labels[OTHER_GROUP]);
  const lost =
    "So the VM is not found: it joins no load balancer and gets no disk, and the Node is deleted once it is NotReady.";
  if (differ(subscriptionId, config.subscriptionId)) {
    return {
      message: `The providerID names another subscription than the config's subscriptionId. ${lost}`,
      hint: "Set subscriptionId to that of the VMs. A network elsewhere goes in networkResourceSubscriptionID.",
    };
  }
  if (differ(resourceGroup, group ?? config.resourceGroup)) {
    return {
      message: `The providerID names another resource group than ${group ? `the label ${OTHER_GROUP}` : "the config's resourceGroup"}. ${lost}`,
      hint: `Set resourceGroup to the group of the VMs. Give a Node of another group the label ${OTHER_GROUP}=GROUP.`,
    };
  }
  if (scaleSet && vmType !== undefined && vmType !== "vmss") {
    return {
      message: `The Node is in a scale set, but vmType is not vmss. ${lost}`,
      hint: "Set vmType to vmss, which finds single VMs too. Before 1.28 the default is standard.",
    };
  }
  if (
    !scaleSet &&
    vmType === "vmss" &&
    config.disableAvailabilitySetNodes &&
    !enableVmssFlexNodes
  ) {
    return {
      message: `The Node is a single VM, but vmType is vmss with disableAvailabilitySetNodes. ${lost}`,
      hint: "Remove disableAvailabilitySetNodes, and give the disk driver --disable-avset-nodes=false. Or set vmType to standard.",
    };
  }
  // A VM of a flexible scale set is named SET_1a2b3c4d, and is found by its computer name.
  const mayBeFlexible =
    enableVmssFlexNodes === true || vmType === "vmssflex" || (!vmType && instanceId.includes("_"));
  if (!scaleSet && !mayBeFlexible && differ(instanceId, node.ref.name)) {
    return {
      severity: "warning",
      message:
        "The Node's name is not its VM's name, by which load balancers, routes and disks find the VM.",
      hint: "Give the Node its VM's name (kubelet's --hostname-override). For a flexible scale set, set enableVmssFlexNodes.",
    };
  }
  if (!group && differ(readRegion(node), config.location?.replaceAll(" ", ""))) {
    return {
      severity: "warning",
      message:
        "The Node's region is not the config's location, where load balancers and disks are made, so it cannot use them.",
      hint: "Set location to the VMs' region, such as westeurope.",
    };
  }
  return (
    !scaleSet &&
    vmType === "vmss" &&
    readText(findCondition(node, "Ready"), "status") === "Unknown" && {
      severity: "warning",
      message:
        "The Node of a single VM is silent. With vmType vmss, the default since 1.28, the controller may keep it even when the VM is gone.",
      hint: "If the cluster has no scale set, set vmType to standard.",
    }
  );
}

function prepareMachineCheck(component: Component) {
  const config = readEffectiveConfig(component);
  return !component.isNodePlugin && ((node: ClusterNode) => checkMachine(node, config));
}

export const NODE_RULES: readonly ClusterRule[] = [
  {
    name: "azure-vm-not-where-config-says",
    code: "node-config-mismatch",
    severity: "error",
    explanation:
      "A Node's VM has another subscription, resource group, kind, name or region than the config leads to.",
    needs: ["Workload", "Node"],
    check: checkNodes([CONTROLLER, DISK_DRIVER], prepareMachineCheck),
  },
  {
    name: "azure-no-scale-set",
    code: "node-config-mismatch",
    severity: "warning",
    explanation: "The controller's work fails, and vmType is vmss while every Node is a single VM.",
    needs: ["Workload", "Node"],
    check: checkComponents(CONTROLLER, (controller, cluster) => {
      const config = readConfig(controller, "azure");
      const ids = cluster.nodes.map(({ providerId }) => providerId).filter(Boolean);
      return (
        config?.value.vmType.toLowerCase() === "vmss" &&
        !config.value.enableVmssFlexNodes &&
        controller.workload.state === "running" &&
        !seemsToWork(cluster, controller) &&
        ids.length > 0 &&
        !ids.some((id) => /virtualMachineScaleSets/i.test(id)) && {
          object: config.holder,
          related: [controller.ref],
          message:
            "vmType is vmss, the default since 1.28, but no Node is in a scale set. " +
            "Some releases then miss single VMs, for load balancers and new Nodes.",
          hint: "Set vmType to standard. For a flexible scale set, set enableVmssFlexNodes.",
        }
      );
    }),
  },
  {
    name: "azure-machine-outside",
    code: "foreign-provider-id",
    severity: "warning",
    explanation:
      "A Node has no provider ID while others are Azure's, and is not marked as outside Azure.",
    needs: ["Workload", "Node"],
    check: checkNodes(
      CONTROLLER,
      (_controller, { nodes }) =>
        nodes.some((node) => readScheme(node) === "azure") &&
        ((node) =>
          !node.providerId &&
          !node.isUninitialized &&
          !isUnmanaged(node) && {
            message: `The Node has no providerID and lacks the label ${MANAGED}=false, so load balancers and routes fail if it is no VM of Azure's.`,
            hint: `If the machine is outside Azure, label it ${MANAGED}=false.`,
          }),
    ),
  },
  {
    name: "azure-node-without-manager",
    code: "no-node-fits",
    severity: "error",
    explanation: "A Node waits to be initialised, and no cloud-node-manager may run on it.",
    needs: ["Workload", "Node"],
    *check(cluster) {
      const managers = listRunning(cluster, NODE_MANAGER);
      if (
        managers.length === 0 ||
        cluster.controllers.some(({ flags }) => runsLoop(flags, "cloud-node"))
      )
        return;
      const related = managers.map(({ ref }) => ref);
      for (const node of cluster.nodes) {
        if (!node.isUninitialized || managers.some(({ workload }) => fitsNode(workload, node)))
          continue;
        yield {
          object: node.ref,
          related,
          message:
            "cloud-node-manager initialises only the Node that it runs on, and its nodeSelector or tolerations keep it off this one.",
          hint: "Let its DaemonSet tolerate every taint (operator: Exists). Windows Nodes need the DaemonSet cloud-node-manager-windows.",
        };
      }
    },
  },
];
