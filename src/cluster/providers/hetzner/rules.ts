/** What Hetzner's controller and driver need of their variables and of Nodes. */
import { PROVIDED_NODE_IP } from "../../../reconcile/node.js";
import type { Component } from "../../model/component.js";
import { readText } from "../../model/fields.js";
import { type ClusterNode, isPrivateIpv4, listAddresses } from "../../model/nodes.js";
import { fitsNode } from "../../model/placement.js";
import { listRunning } from "../../model/queries.js";
import { checkComponents, checkNodes, type Verdict } from "../../rules/checks.js";
import type { ClusterRule } from "../../rules/rule.js";
import { CONTROLLER, DRIVER, hasRoutes } from "./programs.js";

const isRobotServer = ({ providerId, labels }: ClusterNode) =>
  /^(?:hrobot:\/\/|hcloud:\/\/bm-)/.test(providerId) ||
  labels["instance.hetzner.cloud/provided-by"] === "robot";

const lacksValue = ({ environment }: Component, name: string) =>
  environment.isUnset(name) && environment.isUnset(`${name}_FILE`);

const hasRobot = ({ environment }: Component) => environment.isOn("ROBOT_ENABLED");

const TOKEN_LENGTH = 64;

function checkToken(component: Component): Verdict {
  if (lacksValue(component, "HCLOUD_TOKEN")) {
    return {
      message: "HCLOUD_TOKEN is not set, so the program stops.",
      hint: "Take it from the key token of the Secret hcloud.",
    };
  }
  const token = component.environment.get("HCLOUD_TOKEN");
  if (!token || token.length === TOKEN_LENGTH) return undefined;
  if (token.trim() !== token) {
    return {
      message:
        "HCLOUD_TOKEN has a blank or a line break at its edge, so Hetzner's API cannot be called with it.",
      hint: "Make the Secret again. `echo` adds a line break before base64, and `echo -n` does not.",
    };
  }
  return {
    severity:
      component.program === CONTROLLER && !component.isAtLeast("1.22") ? "error" : "warning",
    message: `HCLOUD_TOKEN is not ${TOKEN_LENGTH} characters long, as Hetzner's tokens are.`,
    hint: "Copy the whole token, and encode it only once: data takes base64, and stringData plain text.",
  };
}

function checkNodeIp(node: ClusterNode, { environment }: Component): Verdict {
  const provided = readText(node.annotations[PROVIDED_NODE_IP])?.split(",") ?? [];
  const severity = node.isUninitialized ? "error" : "warning";
  if (environment.isUnset("HCLOUD_NETWORK") && provided.some(isPrivateIpv4)) {
    return {
      severity,
      message:
        "kubelet's --node-ip is a private address, but without HCLOUD_NETWORK the controller knows only public ones, so it refuses the Node's addresses.",
      hint: "Set HCLOUD_NETWORK to the private network's name or ID (the chart's networking.enabled).",
    };
  }
  const family = "HCLOUD_INSTANCES_ADDRESS_FAMILY";
  return (
    provided.some((address) => address.includes(":")) &&
    (environment.isUnset(family) || environment.get(family) === "ipv4") && {
      severity,
      message:
        "kubelet's --node-ip has an IPv6 address, but the controller reports only IPv4, so it refuses the Node's addresses.",
      hint: `Set ${family} to dualstack or ipv6. The address must be the one that ends in ::1.`,
    }
  );
}

export const RULES: readonly ClusterRule[] = [
  {
    name: "hetzner-token",
    code: "required-setting-missing",
    severity: "error",
    explanation: "HCLOUD_TOKEN is missing, or is not in the form of a token.",
    needs: ["Workload"],
    check: (cluster) =>
      [
        ...listRunning(cluster, CONTROLLER),
        ...listRunning(cluster, DRIVER).filter((each) => !each.isNodePlugin),
      ].flatMap((component) => {
        const problem = checkToken(component);
        return problem ? [{ ...problem, object: component.ref, stops: component }] : [];
      }),
  },
  {
    name: "hetzner-variables-together",
    code: "settings-conflict",
    severity: "error",
    explanation:
      "The controller refuses a location with a network zone, Robot with routes, and half a Robot login.",
    needs: ["Workload"],
    *check(cluster) {
      for (const controller of listRunning(cluster, CONTROLLER)) {
        const common = { object: controller.ref, stops: controller };
        if (
          ["LOCATION", "NETWORK_ZONE"].every((name) =>
            controller.environment.get(`HCLOUD_LOAD_BALANCERS_${name}`),
          )
        ) {
          yield {
            ...common,
            message:
              "HCLOUD_LOAD_BALANCERS_LOCATION and HCLOUD_LOAD_BALANCERS_NETWORK_ZONE are both set, so the controller stops.",
            hint: "Remove one of them.",
          };
        }
        if (!hasRobot(controller) || !controller.isAtLeast("1.19")) continue;
        if (hasRoutes(controller)) {
          yield {
            ...common,
            message:
              "ROBOT_ENABLED is on, and HCLOUD_NETWORK turns on routes, which Robot servers cannot have, so the controller stops.",
            hint: "Set HCLOUD_NETWORK_ROUTES_ENABLED=false, and let the network plugin use a tunnel.",
          };
        }
        const lacking = ["ROBOT_USER", "ROBOT_PASSWORD"].filter((name) =>
          lacksValue(controller, name),
        );
        if (lacking.length === 1 || (lacking.length === 2 && !controller.isAtLeast("1.31"))) {
          yield {
            ...common,
            message: `ROBOT_ENABLED is on, but ${lacking.join(" and ")} ${lacking.length === 1 ? "is" : "are"} not set, so the controller stops.`,
            hint: "Add the keys robot-user and robot-password to the Secret hcloud.",
          };
        }
      }
    },
  },
  {
    name: "hetzner-robot-off",
    code: "node-config-mismatch",
    severity: "error",
    explanation: "A Node is a dedicated Robot server, and the controller is not set up for Robot.",
    needs: ["Workload", "Node"],
    check: checkNodes(
      CONTROLLER,
      (controller) =>
        hasRobot(controller) === false &&
        ((node) =>
          isRobotServer(node) && {
            message:
              "The Node is a Robot server, but ROBOT_ENABLED is not on, so the controller cannot find it, initialise it or make it a target.",
            hint: "Set ROBOT_ENABLED=true, ROBOT_USER and ROBOT_PASSWORD. The Node's name must be the server's name in Robot.",
          }),
    ),
  },
  {
    name: "hetzner-node-ip-unknown",
    code: "node-address",
    severity: "error",
    explanation:
      "kubelet's --node-ip is a private or an IPv6 address, which the controller is not set to report.",
    needs: ["Workload", "Node"],
    check: checkNodes(
      CONTROLLER,
      (controller) => (node) => !isRobotServer(node) && checkNodeIp(node, controller),
    ),
  },
  {
    name: "hetzner-no-network",
    code: "node-address",
    severity: "warning",
    explanation: "The controller is given no network, so Nodes have only public addresses.",
    needs: ["Workload", "Node"],
    check: checkComponents(
      CONTROLLER,
      ({ environment, flags }, { nodes }) =>
        environment.isUnset("HCLOUD_NETWORK") &&
        nodes.every(
          (node) => node.providerId && listAddresses(node, "InternalIP").length === 0,
        ) && {
          message: `HCLOUD_NETWORK is not set, so the Nodes have no InternalIP${flags.isSet("--cluster-cidr") ? " and Pods get no routes" : ""}, and all traffic between them uses public addresses.`,
          hint: "If the servers share a private network, set HCLOUD_NETWORK to its name or ID (the chart's networking.enabled).",
        },
    ),
  },
  {
    name: "hetzner-driver-on-robot",
    code: "driver-needs-node",
    severity: "warning",
    explanation:
      "The CSI driver may run on a Robot server, which has no metadata service and takes no volumes.",
    needs: ["Workload", "Node"],
    check: checkNodes(
      DRIVER,
      ({ isNodePlugin, workload }) =>
        (node) =>
          isNodePlugin &&
          isRobotServer(node) &&
          fitsNode(workload, node) && {
            message:
              "The CSI node plugin is scheduled on a Robot server, where it finds no metadata service and crashes.",
            hint: "Label the Node instance.hetzner.cloud/is-root-server=true, and keep the DaemonSet's affinity against that label.",
          },
    ),
  },
];
