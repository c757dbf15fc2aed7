/** The cloud's settings on kubelet, kube-apiserver and kube-controller-manager. */
import { groupBy } from "../../shared/group-by.js";
import { listChoices } from "../../shared/text/words.js";
import type { Cluster } from "../model/cluster.js";
import { formatKey } from "../model/inventory.js";
import type { Launch } from "../model/kubernetes-flags.js";
import { isAtLeast } from "../../shared/releases.js";
import { listAddresses } from "../model/nodes.js";
import type { Settings } from "../model/settings.js";
import { CLOUDS } from "../providers/index.js";
import { makeTableCheck } from "./check-table.js";
import { CLOUD_CONTROLLER, FLAG_OWNERS, KUBERNETES_FLAGS, REMOVED_ITEMS } from "./common-flags.js";
import type { ClusterRule, Finding } from "./rule.js";

/** Until 1.31 kube-controller-manager loads the provider in its second flag, for volumes, if its first is external. */
function findProviderFlag({ flags, release: own }: Launch, { release }: Cluster): string {
  const second = "--external-cloud-volume-plugin";
  const isLoaded =
    flags.get("--cloud-provider") === "external" &&
    flags.isSet(second) &&
    !isAtLeast(own ?? release, "1.31");
  return isLoaded ? second : "--cloud-provider";
}

/** Why the built-in provider that a program is to load cannot be used, if it cannot. */
function explainBuiltIn(launch: Launch, cluster: Cluster): string | undefined {
  const { flags, release: own } = launch;
  const flag = findProviderFlag(launch, cluster);
  const provider = flags.get(flag);
  if (!provider || provider === "external") return undefined;
  const cloud = CLOUDS.find(({ providerName }) => providerName === provider);
  if (cloud?.builtInUntil === undefined) return "Kubernetes has no built-in provider of that name";
  const release = own ?? cluster.release;
  if (release === undefined) return undefined;
  if (isAtLeast(release, cloud.builtInUntil)) {
    return `the built-in provider for ${cloud.title} was removed in Kubernetes ${cloud.builtInUntil}`;
  }
  const isAllowed =
    flag !== "--cloud-provider" ||
    flags.list("--feature-gates").includes("DisableCloudProviders=false");
  return isAtLeast(release, "1.29") && !isAllowed
    ? "Kubernetes 1.29 switched off the built-in providers"
    : undefined;
}

function listMisplaced(program: string, flags: Settings) {
  return Object.entries(FLAG_OWNERS)
    .filter(([name, owners]) => flags.isSet(name) && !owners.includes(program))
    .map(([name, owners]) => ({
      message: `${name} is a flag of ${owners.join(" and ")}. It is given to ${program}, which does not know it and does not start.`,
      hint: `Move it to ${listChoices(owners)}.`,
    }));
}

export const LAUNCH_RULES: readonly ClusterRule[] = [
  {
    name: "flag-of-another-program",
    code: "flag-on-wrong-program",
    severity: "error",
    explanation:
      "A cloud controller or one of Kubernetes' own programs is given another's flag, which it refuses.",
    needs: [],
    *check({ controllers, launches }) {
      for (const each of controllers)
        for (const problem of listMisplaced(CLOUD_CONTROLLER, each.flags))
          yield { ...problem, object: each.ref, stops: each };
      // kube-proxy has its own --cluster-cidr and --hostname-override.
      for (const { program, flags, ref, isRunning } of launches.filter(
        (each) => each.program !== "kube-proxy",
      ))
        for (const problem of listMisplaced(program, flags))
          yield { ...problem, object: ref, severity: isRunning ? "warning" : "error" };
    },
  },
  {
    name: "routes-left-behind",
    code: "flag-on-wrong-program",
    severity: "warning",
    explanation:
      "kube-controller-manager is told to make routes, which only the cloud controller can, and that is told not to.",
    needs: ["Workload"],
    check: ({ controllers, launches }) =>
      launches
        .filter(
          ({ program, flags }) =>
            program === "kube-controller-manager" &&
            flags.isOn("--configure-cloud-routes") &&
            (flags.get("--cloud-provider") ?? "external") === "external" &&
            controllers.some(
              (each) =>
                each.program.routes && each.flags.isOn("--configure-cloud-routes", true) === false,
            ),
        )
        .map(({ ref }) => ({
          object: ref,
          message:
            "--configure-cloud-routes is true on kube-controller-manager, " +
            "which has no cloud, and false on the cloud controller, so Pods get no routes.",
          hint: "If the network plugin needs routes, give the cloud controller --configure-cloud-routes=true and --cluster-cidr.",
        })),
  },
  {
    name: "removed-gate-or-plugin",
    code: "setting-not-in-release",
    severity: "error",
    explanation:
      "A feature gate or an admission plugin of the built-in providers is named in a release that has dropped it.",
    needs: [],
    *check({ launches, release: usual }) {
      for (const { program, ref, release = usual, flags, isRunning } of launches) {
        for (const [flag, items] of Object.entries(REMOVED_ITEMS)) {
          for (const name of flags.list(flag).map((item) => item.replace(/=.*/, "").trim())) {
            const removed = items.get(name);
            if (!removed || !release || !isAtLeast(release, removed)) continue;
            yield {
              object: ref,
              severity: isRunning ? "warning" : "error",
              message: `${flag} names ${name}, which was removed in Kubernetes ${removed}, so ${program} does not start.`,
              hint: `Take it out of ${flag}.`,
            };
          }
        }
      }
    },
  },
  {
    name: "kubelet-address-type",
    code: "node-address",
    severity: "warning",
    explanation:
      "An initialised Node has no address of a type at which kube-apiserver calls kubelet.",
    needs: ["Node"],
    *check({ launches, nodes }) {
      for (const { flags, ref } of launches) {
        const types = flags.list("--kubelet-preferred-address-types");
        if (types.length === 0) continue;
        const lacking = nodes.filter(
          (node) =>
            node.providerId &&
            !node.isUninitialized &&
            types.every((type) => listAddresses(node, type).length === 0),
        );
        if (lacking.length === 0) continue;
        yield {
          object: ref,
          related: lacking.map((node) => node.ref),
          message:
            "A Node has no address of a type in kube-apiserver's --kubelet-preferred-address-types, so logs and exec fail there.",
          hint: "Set it to InternalIP,ExternalIP,Hostname.",
        };
      }
    },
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
        const flag = findProviderFlag(first, cluster);
        const programs = [...new Set(group.map(({ program }) => program))].join(" and ");
        yield {
          object: first.ref,
          severity: first.isRunning ? "warning" : "error",
          message: `${flag} names a cloud for ${programs}, but ${explainBuiltIn(first, cluster) ?? ""}, so the program does not start.`,
          hint:
            flag === "--cloud-provider"
              ? "Set --cloud-provider=external, and deploy the cloud's own controller. Only that controller takes the cloud's name."
              : "Remove that flag, and install the cloud's CSI driver.",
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
];
