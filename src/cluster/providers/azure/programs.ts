/** Azure's controller, the node manager that initialises Nodes for it, and what they need of their flags. */
import { permit } from "../../model/access.js";
import type { Component } from "../../model/component.js";
import { type NamedFile, openCloudConfig, openPaths, readConfig } from "../../model/configs.js";
import { makesRoutes } from "../../model/queries.js";
import { openKey } from "../../model/stored.js";
import { checkComponents } from "../../rules/checks.js";
import type { ClusterRule } from "../../rules/rule.js";
import { BOOLEAN, oneOf, TEXT } from "../../rules/tables.js";
import { reportAbsent } from "../../rules/wiring.js";
import type { Program, ProgramConfig } from "../cloud.js";

export const SECRET_NAME = "--cloud-config-secret-name";

/** The Secret that a program's flags tell it to read through the API. */
export function nameSecret({ flags }: Component, byDefault?: string) {
  const name = flags.find(SECRET_NAME) ? flags.get(SECRET_NAME) : byDefault;
  const namespace = flags.get("--cloud-config-secret-namespace") ?? "kube-system";
  return name && namespace ? { kind: "Secret", namespace, name } : undefined;
}

/** A file outranks the Secret, which is read only with dynamic reloading. */
function findSecretInUse(controller: Component) {
  const { flags } = controller;
  const isUsed = flags.isUnset("--cloud-config") && flags.isOn("--enable-dynamic-reloading");
  return isUsed ? nameSecret(controller) : undefined;
}

function openControllerConfig(controller: Component): NamedFile[] {
  const secret = findSecretInUse(controller);
  // Of a repeated --cloud-config, only the last counts.
  if (!secret) return openCloudConfig(controller).slice(-1);
  const key = controller.flags.get("--cloud-config-key") ?? "cloud-config";
  const file = openKey(controller.inventory, secret, key);
  return [{ namedBy: "--cloud-config-key", path: key, file }];
}

/** The webhook of workload identity adds the first of these to a Pod when it is made. */
const LOGIN_VARIABLES = ["AZURE_FEDERATED_TOKEN_FILE", "AZURE_CLIENT_SECRET", "AZURE_CLIENT_ID"];

export const CONFIG: Omit<ProgramConfig, "open"> = {
  provider: "azure",
  readOptions: ({ environment }) =>
    LOGIN_VARIABLES.every((name) => environment.isUnset(name)) ? {} : { credentials: "external" },
  openNamedFiles: (component) =>
    openPaths(component, {
      aadClientCertPath: readConfig(component, "azure")?.value.aadClientCertPath,
    }),
};

export const CONTROLLER: Program = {
  name: "azure-cloud-controller-manager",
  role: "cloud-controller",
  image: /azure-cloud-controller-manager$/,
  config: { ...CONFIG, open: openControllerConfig },
  flags: {
    rows: {
      "--concurrent-service-syncs": oneOf("1"),
      "--enable-dynamic-reloading": BOOLEAN,
      [SECRET_NAME]: TEXT,
      "--cloud-config-secret-namespace": TEXT,
      "--cloud-config-key": TEXT,
    },
  },
  listPermissions: (controller) => [
    ...(controller.isAtLeast("1.28")
      ? permit(["list", "watch"], "endpointslices", { group: "discovery.k8s.io" })
      : []),
    ...(findSecretInUse(controller) ? permit(["list", "watch"], "secrets", { isLocal: true }) : []),
  ],
  routes: { because: "--configure-cloud-routes is on, as it is by default" },
  allocatesRanges: true,
};

export const NODE_MANAGER: Program = {
  name: "cloud-node-manager",
  role: "node-manager",
  image: /azure-cloud-node-manager$/,
  flags: {
    rows: { "--node-name": TEXT, "--wait-routes": BOOLEAN, "--use-instance-metadata": BOOLEAN },
  },
  listPermissions: () => [
    ...permit(["get", "list", "watch", "update"], "nodes"),
    ...permit(["patch"], "nodes/status"),
  ],
};

export const PROGRAM_RULES: readonly ClusterRule[] = [
  {
    name: "azure-config-source",
    code: "required-setting-missing",
    severity: "error",
    explanation: "The controller is given no config, or a Secret that it does not read.",
    needs: ["Workload"],
    check: checkComponents(CONTROLLER, (controller) => {
      const { flags, workload } = controller;
      const hint = `To read a Secret, pass ${SECRET_NAME}, --enable-dynamic-reloading=true and an empty --cloud-config.`;
      if (flags.isUnset("--cloud-config") && flags.isOn("--enable-dynamic-reloading") === false) {
        const message =
          "--cloud-config is not set, and --enable-dynamic-reloading is off, so the controller stops.";
        return {
          stops: controller,
          message,
          hint: `Give --cloud-config the path of azure.json. ${hint}`,
        };
      }
      return (
        flags.isSet("--cloud-config") &&
        flags.isSet(SECRET_NAME) && {
          code: "settings-conflict",
          ...(workload.state === "down" ? { stops: controller } : { severity: "warning" }),
          message: `${SECRET_NAME} has no effect beside --cloud-config, so the controller opens the file and never reads the Secret.`,
          hint,
        }
      );
    }),
  },
  {
    name: "azure-config-secret-missing",
    code: "missing-object",
    severity: "error",
    explanation: "The Secret that the controller reads its config from does not exist.",
    needs: ["Workload"],
    *check(cluster) {
      for (const controller of cluster.controllers) {
        const holder = controller.program === CONTROLLER && findSecretInUse(controller);
        if (!holder || cluster.inventory.find(holder)) continue;
        const consequence = "the controller has no config";
        yield reportAbsent(cluster, controller, { holder, usedBy: SECRET_NAME, consequence });
      }
    },
  },
  {
    name: "azure-routes-without-table",
    code: "required-setting-missing",
    severity: "warning",
    explanation: "The controller is to make routes, and its config names no route table.",
    needs: ["Workload"],
    check: checkComponents(CONTROLLER, (controller) => {
      const config = makesRoutes(controller) && readConfig(controller, "azure");
      return (
        config &&
        !config.value.routeTableName && {
          related: [config.holder],
          message:
            "--configure-cloud-routes is on, but the config has no routeTableName, so no route for Pods can be made.",
          hint: "Set routeTableName to the table of the Nodes' subnet. With Azure CNI or a tunnel, set --configure-cloud-routes=false.",
        }
      );
    }),
  },
  {
    name: "azure-node-manager-flags",
    code: "settings-conflict",
    severity: "warning",
    explanation:
      "The node manager does not learn its Node's name, has no way to ask Azure, or waits for routes that nobody makes.",
    needs: ["Workload"],
    check: checkComponents(NODE_MANAGER, (manager, { controllers, nodes }) => {
      const { flags } = manager;
      if (
        flags.isOn("--use-instance-metadata", true) === false &&
        flags.isUnset("--cloud-config")
      ) {
        return {
          severity: "error",
          stops: manager,
          message:
            "--use-instance-metadata is false, and there is no --cloud-config, so the node manager cannot ask Azure about its VM.",
          hint: "Mount azure.json and pass --cloud-config, or remove --use-instance-metadata.",
        };
      }
      const isWaiting = nodes.some((node) => node.isUninitialized);
      if (
        flags.get("--node-name")?.startsWith("$(") ||
        (isWaiting && flags.isUnset("--node-name"))
      ) {
        return {
          message:
            "--node-name gets no Node's name, and the node manager initialises only the Node of that name, or else of its host's name.",
          hint: "Pass --node-name=$(NODE_NAME), and take the variable NODE_NAME from the field spec.nodeName.",
        };
      }
      const lacksRoutes = controllers.length > 0 && !controllers.some(makesRoutes);
      return (
        lacksRoutes &&
        flags.isOn("--wait-routes") && {
          message:
            "--wait-routes marks each new Node NetworkUnavailable until it has a route, but the controller makes none.",
          hint: "Set --wait-routes=false, or give the controller --configure-cloud-routes=true.",
        }
      );
    }),
  },
];
