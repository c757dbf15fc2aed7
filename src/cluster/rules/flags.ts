/** Flags and variables, each by itself. */
import { groupBy } from "../../shared/group-by.js";
import type { Cluster } from "../model/cluster.js";
import type { Component } from "../model/component.js";
import { readField } from "../model/fields.js";
import { formatKey } from "../model/inventory.js";
import type { Launch } from "../model/kubernetes-flags.js";
import { isAtLeast } from "../../shared/releases.js";
import type { Settings } from "../model/settings.js";
import { CLOUDS } from "../providers/index.js";
import { makeTableCheck } from "./check-table.js";
import { CONTROLLER_FLAGS, KUBERNETES_FLAGS, MISPLACED_FLAGS } from "./common-flags.js";
import type { ClusterRule, Finding } from "./rule.js";
import type { SettingTable } from "./tables.js";

const consequence = "the program does not start";

function checkComponent(
  component: Component,
  table: SettingTable | undefined,
  settings: Settings,
  release = component.release,
): Finding[] {
  const { isRebuilt, workload } = component;
  if (!table || (isRebuilt && workload.state === "running")) return [];
  const check = makeTableCheck({ table, program: component.program.name, release, consequence });
  return check(settings).map((problem) => ({
    ...problem,
    object: component.ref,
    ...(isRebuilt && workload.state !== "down"
      ? { severity: "warning" }
      : problem.severity === "error" && { stops: component }),
  }));
}

/** Why a built-in provider that `--cloud-provider` names cannot be used, if it cannot. */
function explainBuiltIn({ flags, release: own }: Launch, cluster: Cluster): string | undefined {
  const provider = flags.get("--cloud-provider");
  if (!provider || provider === "external") return undefined;
  const cloud = CLOUDS.find(({ providerName }) => providerName === provider);
  if (cloud?.builtInUntil === undefined) return "Kubernetes has no built-in provider of that name";
  const release = own ?? cluster.release;
  if (release === undefined) return undefined;
  if (isAtLeast(release, cloud.builtInUntil)) {
    return `the built-in provider for ${cloud.title} was removed in Kubernetes ${cloud.builtInUntil}`;
  }
  const isAllowed = flags.list("--feature-gates").includes("DisableCloudProviders=false");
  return isAtLeast(release, "1.29") && !isAllowed
    ? "Kubernetes 1.29 switched off the built-in providers"
    : undefined;
}

/** The kinds of lock that are gone, and the release of Kubernetes that dropped each. */
const OLD_LOCKS = new Map([
  ["endpoints", "1.24"],
  ["configmaps", "1.24"],
  ["endpointsleases", "1.28"],
  ["configmapsleases", "1.28"],
]);

export const FLAG_RULES: readonly ClusterRule[] = [
  {
    name: "component-flags",
    code: "bad-setting-value",
    severity: "error",
    explanation:
      "A controller's or a driver's flag is missing, has a value that it refuses, or is not in its release.",
    needs: ["Workload"],
    *check({ components, controllers }) {
      for (const each of controllers)
        yield* checkComponent(each, CONTROLLER_FLAGS, each.flags, each.libraryRelease);
      for (const each of components) yield* checkComponent(each, each.program.flags, each.flags);
    },
  },
  {
    name: "component-variables",
    code: "bad-setting-value",
    severity: "error",
    explanation: "The same, for its environment variables.",
    needs: ["Workload"],
    check: ({ components }) =>
      components.flatMap((each) => checkComponent(each, each.program.variables, each.environment)),
  },
  {
    name: "old-lock-kind",
    code: "setting-not-in-release",
    severity: "error",
    explanation:
      "--leader-elect-resource-lock names a kind of lock that the controller's release no longer has.",
    needs: ["Workload"],
    *check({ controllers }) {
      for (const controller of controllers) {
        const { flags, libraryRelease, ref } = controller;
        const removed = OLD_LOCKS.get(flags.get("--leader-elect-resource-lock") ?? "");
        if (!removed || !libraryRelease || !isAtLeast(libraryRelease, removed)) continue;
        if (flags.isOn("--leader-elect", true) !== true) continue;
        yield {
          object: ref,
          stops: controller,
          message: `--leader-elect-resource-lock names a kind of lock that was removed in ${removed}, so ${consequence}.`,
          hint: "Set it to leases, and let the controller's account get, create and update Leases.",
        };
      }
    },
  },
  {
    name: "flag-of-another-program",
    code: "flag-on-wrong-program",
    severity: "error",
    explanation:
      "A cloud controller is given a flag of kubelet or kube-apiserver, which it refuses.",
    needs: ["Workload"],
    check: ({ controllers }) =>
      controllers.flatMap((controller) =>
        Object.entries(MISPLACED_FLAGS)
          .filter(([name]) => controller.flags.isSet(name))
          .map(([name, owner]) => ({
            object: controller.ref,
            stops: controller,
            message: `${name} is a flag of ${owner}. The cloud controller does not know it, so ${consequence}.`,
            hint: `Move it to ${owner}.`,
          })),
      ),
  },
  {
    name: "kubernetes-flags",
    code: "setting-not-in-release",
    severity: "error",
    explanation:
      "kubelet, kube-apiserver or kube-controller-manager is given a cloud flag that its release refuses.",
    needs: [],
    check: ({ launches, release: usual }) =>
      launches.flatMap(({ program, ref, release = usual, flags, isRunning }) =>
        makeTableCheck({
          table: KUBERNETES_FLAGS[program],
          program,
          release,
          consequence: `${program} does not start`,
        })(flags).map((problem): Finding => ({
          ...problem,
          object: ref,
          ...(isRunning && { severity: "warning" }),
        })),
      ),
  },
  {
    name: "built-in-provider",
    code: "wrong-cloud-provider",
    severity: "error",
    explanation:
      "One of Kubernetes' own programs names a cloud in --cloud-provider, where only external is left.",
    needs: [],
    *check(cluster) {
      const refused = cluster.launches.filter((launch) => explainBuiltIn(launch, cluster));
      for (const group of groupBy(refused, ({ ref }) => formatKey(ref)).values()) {
        const [first] = group;
        const programs = [...new Set(group.map(({ program }) => program))].join(" and ");
        yield {
          object: first.ref,
          severity: first.isRunning ? "warning" : "error",
          message: `--cloud-provider names a cloud for ${programs}, but ${explainBuiltIn(first, cluster) ?? ""}, so ${consequence}.`,
          hint: "Set --cloud-provider=external, and deploy the cloud's own controller. Only that controller takes the cloud's name.",
        };
      }
    },
  },
  {
    name: "kubelet-not-external",
    code: "wrong-cloud-provider",
    severity: "warning",
    explanation:
      "kubelet's settings lack --cloud-provider=external, in a cluster that has a cloud controller.",
    needs: [],
    *check({ launches, controllers, nodes }) {
      const isExternal = ({ flags }: Launch) => flags.get("--cloud-provider") === "external";
      if (controllers.length === 0 && !launches.some(isExternal)) return;
      // kubelet takes flags from several files, so one of them proves nothing beside sound Nodes.
      const areSound =
        nodes.length > 0 && nodes.every((node) => node.providerId || node.isUninitialized);
      for (const { program, flags, ref } of launches) {
        if (
          program !== "kubelet" ||
          !flags.isUnset("--cloud-provider") ||
          (areSound && ref.kind === "File")
        )
          continue;
        yield {
          object: ref,
          message:
            "These settings do not give kubelet --cloud-provider=external. " +
            "Without it a Node registers with no taint, and the cloud controller never initialises it.",
          hint: "Add --cloud-provider=external to kubelet's flags, for the first Node and for those that join.",
        };
      }
    },
  },
  {
    name: "built-in-provider-too",
    code: "several-controllers",
    severity: "warning",
    explanation:
      "kubelet or kube-controller-manager still runs the built-in provider, beside the cloud's own controller.",
    needs: ["Workload"],
    *check(cluster) {
      for (const launch of cluster.launches) {
        const { program, flags, ref } = launch;
        const provider = flags.get("--cloud-provider");
        const controller = cluster.controllers.find(
          ({ cloud }) => cloud && cloud.providerName === provider,
        );
        if (
          !controller ||
          program === "kube-apiserver" ||
          flags.isOn("--enable-leader-migration") ||
          explainBuiltIn(launch, cluster)
        )
          continue;
        yield {
          object: ref,
          related: [controller.ref],
          message: `--cloud-provider makes ${program} run the built-in provider, so it and the cloud controller undo each other's work.`,
          hint: `Give ${program} --cloud-provider=external.`,
        };
      }
    },
  },
  {
    name: "proxy-without-exceptions",
    code: "risky-cluster-setting",
    severity: "warning",
    explanation: "A component has HTTPS_PROXY and no NO_PROXY.",
    needs: ["Workload"],
    check: ({ components }) =>
      components
        .filter(
          ({ environment }) =>
            ["HTTPS_PROXY", "https_proxy"].some((name) => environment.isSet(name)) &&
            ["NO_PROXY", "no_proxy"].every((name) => environment.isUnset(name)),
        )
        .map(({ ref }) => ({
          object: ref,
          message:
            "HTTPS_PROXY is set and NO_PROXY is not, so calls to the API server go to the proxy too.",
          hint: "Set NO_PROXY to the Services' range, the metadata service's address, and any cloud host that is reached directly.",
        })),
  },
  {
    name: "replicas-without-election",
    code: "several-controllers",
    severity: "warning",
    explanation: "A controller has several Pods, and no election among them.",
    needs: ["Workload"],
    check: ({ controllers }) =>
      controllers
        .filter(
          ({ flags, workload }) =>
            workload.replicas > 1 && flags.isOn("--leader-elect", true) === false,
        )
        .map(({ ref }) => ({
          object: ref,
          message:
            "--leader-elect is false while the controller has several Pods, so all of them work at once, and can make a thing twice.",
          hint: "Set --leader-elect=true, or run one Pod.",
        })),
  },
  {
    name: "image-without-release",
    code: "risky-cluster-setting",
    severity: "warning",
    explanation: "A component's image is empty, or has a tag that names no release.",
    needs: ["Workload"],
    *check({ components }) {
      for (const { container, cloud, ref } of components) {
        const image = readField(container.fields, "image");
        if (image === null || image === "") {
          yield {
            object: ref,
            code: "required-setting-missing",
            severity: "error",
            message: "The container's image is empty, so the API server refuses the workload.",
            hint: "Name the image. A chart that picks it by the cluster's release may not know yours, so set its tag.",
          };
        } else if (cloud && ["latest", "master"].includes(container.tag)) {
          yield {
            object: ref,
            message: `The image's tag is ${container.tag}, which may be an untested build or one that is years old.`,
            hint: "Name a release in the tag, and use the manifests of that release.",
          };
        }
      }
    },
  },
];
