/** The cloud's settings on kubelet, kube-apiserver and kube-controller-manager. */
import { groupBy } from "../../shared/group-by.js";
import type { Cluster } from "../model/cluster.js";
import { formatKey } from "../model/inventory.js";
import type { Launch } from "../model/kubernetes-flags.js";
import { isAtLeast } from "../../shared/releases.js";
import { CLOUDS } from "../providers/index.js";
import { makeTableCheck } from "./check-table.js";
import { KUBERNETES_FLAGS } from "./common-flags.js";
import type { ClusterRule, Finding } from "./rule.js";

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

export const LAUNCH_RULES: readonly ClusterRule[] = [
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
          message: `--cloud-provider names a cloud for ${programs}, but ${explainBuiltIn(first, cluster) ?? ""}, so the program does not start.`,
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
];
