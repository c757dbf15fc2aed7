/** What Hetzner's controller needs of its variables and of Nodes, and the token that the driver needs too. */
import { PROVIDED_NODE_IP } from "../../../reconcile/node.js";
import type { Component } from "../../model/component.js";
import { readText } from "../../model/fields.js";
import { type ClusterNode, isPrivateIpv4, listAddresses } from "../../model/nodes.js";
import { listRunning, makesRoutes } from "../../model/queries.js";
import { checkComponents, checkNodes, type Verdict } from "../../rules/checks.js";
import type { ClusterRule } from "../../rules/rule.js";
import { CONTROLLER, DRIVER, hasRoutes } from "./programs.js";

export const isRobotServer = ({ providerId, labels }: ClusterNode) =>
  /^(?:hrobot:\/\/|hcloud:\/\/bm-)/.test(providerId) ||
  labels["instance.hetzner.cloud/provided-by"] === "robot" ||
  labels["instance.hetzner.cloud/is-root-server"] === "true";

/** Syself's fork needs no ROBOT_ENABLED, and may read its credentials from a mounted Secret. */
const isFork = ({ container }: Component) =>
  container.image.endsWith("hetzner-cloud-controller-manager");

/** A variable that is there wins over its file, even if it is empty. */
const lacksValue = ({ environment }: Component, name: string) =>
  environment.get(name) === "" || [name, `${name}_FILE`].every((each) => environment.isUnset(each));

const hasRobot = ({ environment }: Component) => environment.isOn("ROBOT_ENABLED");

const TOKEN_LENGTH = 64;

function checkToken(component: Component): Verdict {
  if (lacksValue(component, "HCLOUD_TOKEN") && !isFork(component)) {
    return {
      message: "HCLOUD_TOKEN is empty or not set, so the program stops.",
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
    severity: component.isAtLeast(component.program === CONTROLLER ? "1.22" : "2.10")
      ? "warning"
      : "error",
    message: `HCLOUD_TOKEN is not ${TOKEN_LENGTH} characters long, as Hetzner's tokens are.`,
    hint: "Copy the whole token, and encode it only once: data takes base64, and stringData plain text.",
  };
}

function checkNodeIp(node: ClusterNode, controller: Component): Verdict {
  const { environment } = controller;
  const provided = readText(node.annotations[PROVIDED_NODE_IP])?.split(",") ?? [];
  const severity = node.isUninitialized ? "error" : "warning";
  const isPrivate = provided.some(isPrivateIpv4);
  const forwards =
    controller.isAtLeast("1.24") && environment.isOn("ROBOT_FORWARD_INTERNAL_IPS", true) !== false;
  // Until it is initialised, a Robot server's Node looks like any other.
  const mayBeRobot = isRobotServer(node) || (node.isUninitialized && !node.providerId);
  if (isPrivate && mayBeRobot && hasRobot(controller) && !forwards) {
    return {
      severity: isRobotServer(node) ? severity : "warning",
      message:
        "kubelet's --node-ip is a private address. " +
        "For a Robot server, such as one on a vSwitch, this controller knows only the public one, so it refuses the Node's addresses.",
      hint: "Run release 1.24 or later, with ROBOT_FORWARD_INTERNAL_IPS left on. Or give --node-ip the public address.",
    };
  }
  if (isPrivate && !isRobotServer(node) && environment.isUnset("HCLOUD_NETWORK")) {
    return {
      severity,
      message:
        "kubelet's --node-ip is a private address, but without HCLOUD_NETWORK the controller knows only public ones, " +
        "so it refuses the Node's addresses.",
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
    check: checkComponents([CONTROLLER, DRIVER], (component) => {
      const problem =
        !(component.isNodePlugin && component.isAtLeast("2.0")) && checkToken(component);
      return problem && { ...problem, stops: component };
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
        !isFork(controller) &&
        ((node) =>
          isRobotServer(node) && {
            // With an ID of its owner's, the server is meant to be left alone.
            severity: /^(?:hrobot:|hcloud:|$)/.test(node.providerId) ? "error" : "warning",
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
    check: checkNodes(CONTROLLER, (controller) => (node) => checkNodeIp(node, controller)),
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
          message:
            `HCLOUD_NETWORK is not set, so the Nodes have no InternalIP${flags.isSet("--cluster-cidr") ? " and Pods get no routes" : ""}, ` +
            "and all traffic between them uses public addresses.",
          hint: "If the servers share a private network, set HCLOUD_NETWORK to its name or ID (the chart's networking.enabled).",
        },
    ),
  },
  {
    name: "hetzner-pods-outside-network",
    code: "pod-range-mismatch",
    severity: "warning",
    explanation: "The Pods' range cannot lie in the same private network as the Nodes.",
    needs: ["Workload", "Node"],
    check: checkComponents(CONTROLLER, (controller, { nodes }) => {
      // A network lies within one private block, and those differ in their first number.
      const [block] = /^\d+\./.exec(controller.flags.get("--cluster-cidr") ?? "") ?? [];
      const addresses = nodes
        .flatMap((node) => listAddresses(node, "InternalIP"))
        .filter(isPrivateIpv4);
      return (
        makesRoutes(controller) &&
        block !== undefined &&
        addresses.length > 0 &&
        !addresses.some((address) => address.startsWith(block)) && {
          message:
            "--cluster-cidr lies outside the IP range of the Nodes' private network, so routes for Pods are refused or carry no traffic.",
          hint:
            "Choose a range within the network that overlaps none of its subnets. " +
            "If the network plugin uses a tunnel, set HCLOUD_NETWORK_ROUTES_ENABLED=false.",
        }
      );
    }),
  },
  {
    name: "hetzner-outdated-image",
    code: "risky-cluster-setting",
    severity: "warning",
    explanation: "The controller is older than 1.30.1, and panics.",
    needs: ["Workload"],
    check: checkComponents(
      CONTROLLER,
      (controller, { messages }) =>
        !controller.isAtLeast("1.30.1") &&
        messages.some(({ text }) => text.includes("nil pointer dereference")) && {
          message:
            "A log shows a panic. Releases before 1.30.1 panic on every Node, because Hetzner's API no longer gives a server's datacenter.",
          hint: "Upgrade the controller's image to 1.30.1 or later.",
        },
    ),
  },
];
