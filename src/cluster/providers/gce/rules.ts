/** What GCE's controller needs of its flags and config, and of Nodes. */
import type { GceConfig } from "../../../config/index.js";
import { parseProviderId } from "../../../providerid/index.js";
import type { Cluster } from "../../model/cluster.js";
import { type Component, runsLoop } from "../../model/component.js";
import { readConfig } from "../../model/configs.js";
import { type ClusterNode, listZones } from "../../model/nodes.js";
import { checkComponents, checkNodes, type Verdict } from "../../rules/checks.js";
import type { ClusterRule } from "../../rules/rule.js";
import { CONTROLLER, KEY_VARIABLE } from "./programs.js";

/** A controller that is given no file runs with every key unset. */
export function readSettings(controller: Component): GceConfig | undefined {
  return controller.flags.isUnset("--cloud-config") ? {} : readConfig(controller, "gce")?.value;
}

function checkZones(controller: Component, { nodes, services }: Cluster): Verdict {
  const config = readSettings(controller);
  if (!config || config.multizone || config.regional) return undefined;
  const zones = new Set([...listZones(nodes), ...(config.localZone ? [config.localZone] : [])]);
  const waiting = nodes.filter((node) => node.isUninitialized);
  // A Node has no zone until it is found, so one that waits beside others may lie in another.
  const mayDiffer = waiting.length > 0 && zones.size > 0;
  if (zones.size < 2 && !mayDiffer) return undefined;
  const effect =
    zones.size > 1
      ? "Nodes in another get no route or load balancer, and a new one is deleted."
      : "A Node that waits may lie in another, and is then deleted.";
  const isFailing = waiting.length > 0 || services.some(({ isPending }) => isPending);
  return {
    severity: zones.size > 1 && isFailing ? "error" : "warning",
    related: waiting.map(({ ref }) => ref),
    message: `The controller has no config with multizone = true, so it looks for instances only in its own zone. ${effect}`,
    hint: "Give --cloud-config a file with multizone = true under [global].",
  };
}

function checkInstance(node: ClusterNode, project: string | undefined): Verdict {
  const parsed = parseProviderId(node.providerId);
  if (!parsed.ok || parsed.value.provider !== "gce") return undefined;
  // A project's number cannot be compared with its ID.
  const areIds = [project, parsed.value.project].every((each) => /[a-z]/.test(each ?? ""));
  if (areIds && project !== parsed.value.project) {
    return {
      message:
        "The providerID names another project than the config's project-id, so the Node's instance is not found, and the Node may be deleted.",
      hint: "Set project-id to the project of the instances. The host project of a shared VPC goes in network-project-id.",
    };
  }
  return (
    node.ref.name.split(".")[0] !== parsed.value.instanceId.split(".")[0] && {
      severity: "warning",
      message:
        "The Node's name is not its instance's name, by which routes and load balancers find the instance.",
      hint: "Give the Node its instance's name (kubelet's --hostname-override).",
    }
  );
}

export const RULES: readonly ClusterRule[] = [
  {
    name: "gce-allocator-off",
    code: "required-setting-missing",
    severity: "error",
    explanation:
      "The controller's loop nodeipam is on by default, and stops the controller unless it may hand out Pod ranges.",
    needs: ["Workload"],
    check: checkComponents(
      CONTROLLER,
      (controller) =>
        runsLoop(controller.flags, "nodeipam") &&
        controller.flags.isOn("--allocate-node-cidrs") === false && {
          stops: controller,
          message:
            "--allocate-node-cidrs is not true, but --controllers leaves nodeipam on, so the controller stops.",
          hint: "Pass --controllers=*,-nodeipam. Or move --allocate-node-cidrs=true and --cluster-cidr here from kube-controller-manager.",
        },
    ),
  },
  {
    name: "gce-no-command",
    code: "required-setting-missing",
    severity: "warning",
    explanation:
      "The controller is down and has no command, so its flags may go to the image's wrapper, go-runner.",
    needs: ["Workload"],
    check: checkComponents(CONTROLLER, (controller, { messages }) => {
      const { workload, container } = controller;
      if (workload.state !== "down" || container.words.length > 0) return undefined;
      const isProved = messages.some(({ text }) =>
        /Usage of \/go-runner|flag provided but not defined/.test(text),
      );
      return {
        ...(isProved && { severity: "error", stops: controller }),
        message:
          "The container has no command. Some images start /go-runner, which then gets the controller's flags and refuses them.",
        hint: 'Set command: ["/cloud-controller-manager"], and use a release\'s image rather than the tag master.',
      };
    }),
  },
  {
    name: "gce-api-server-on-loopback",
    code: "settings-conflict",
    severity: "warning",
    explanation: "The controller is down, and calls the API server on its own host's port 443.",
    needs: ["Workload"],
    check: checkComponents(
      CONTROLLER,
      ({ workload, environment }) =>
        workload.state === "down" &&
        environment.get("KUBERNETES_SERVICE_HOST") === "127.0.0.1" &&
        environment.isUnset("KUBERNETES_SERVICE_PORT") && {
          message:
            "KUBERNETES_SERVICE_HOST is 127.0.0.1, as in the upstream manifest. That works only if the API server listens on port 443 there.",
          hint: "Remove that variable, or set KUBERNETES_SERVICE_PORT to the API server's port, which is 6443 with kubeadm.",
        },
    ),
  },
  {
    name: "gce-cloud-allocator-misplaced",
    code: "flag-on-wrong-program",
    severity: "error",
    explanation:
      "kube-controller-manager is to take Pod ranges from the cloud, which only the cloud controller can.",
    needs: [],
    check: ({ launches }) =>
      launches
        .filter(
          ({ program, flags }) =>
            program === "kube-controller-manager" &&
            flags.get("--cidr-allocator-type") === "CloudAllocator" &&
            flags.get("--cloud-provider") !== "gce" &&
            flags.isOn("--allocate-node-cidrs") === true &&
            runsLoop(flags, "nodeipam"),
        )
        .map(({ ref, isRunning }) => ({
          object: ref,
          severity: isRunning ? "warning" : "error",
          message:
            "kube-controller-manager has --cidr-allocator-type=CloudAllocator and no cloud of its own, so it stops.",
          hint: "Give it --allocate-node-cidrs=false, and move the flag to the cloud controller.",
        })),
  },
  {
    name: "gce-key-ignored",
    code: "settings-conflict",
    severity: "warning",
    explanation:
      "The controller is given a service account's key, and uses its instance's account instead.",
    needs: ["Workload"],
    check: checkComponents(CONTROLLER, (controller) => {
      const config = controller.environment.isSet(KEY_VARIABLE) && readSettings(controller);
      return (
        config &&
        config.tokenUrl === undefined && {
          message: `${KEY_VARIABLE} has no effect without token-url = nil, so the controller acts as its instance's service account.`,
          hint: "Give --cloud-config a file with token-url = nil under [global].",
        }
      );
    }),
  },
  {
    name: "gce-one-zone",
    code: "node-config-mismatch",
    severity: "error",
    explanation: "The controller looks in one zone, and Nodes lie, or may lie, in another.",
    needs: ["Workload", "Node"],
    check: checkComponents(CONTROLLER, checkZones),
  },
  {
    name: "gce-instance-not-where-config-says",
    code: "node-config-mismatch",
    severity: "error",
    explanation:
      "A Node's instance has another project than the config, or another name than the Node.",
    needs: ["Workload", "Node"],
    check: checkNodes(CONTROLLER, (controller) => {
      const hasOneProject = controller.flags.isOn("--enable-multi-project") === false;
      const project = hasOneProject ? readSettings(controller)?.projectId : undefined;
      return (node) => checkInstance(node, project);
    }),
  },
];
