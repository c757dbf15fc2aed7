/** Whether a CSI driver's own Pods can work: where they register with kubelet, and their sidecars. */
import { quoteText } from "../../shared/result.js";
import type { Cluster } from "../model/cluster.js";
import type { Component } from "../model/component.js";
import { readText } from "../model/fields.js";
import { listZones } from "../model/nodes.js";
import { hasDriver, seemsToWork } from "../model/queries.js";
import { isAtLeast } from "../../shared/releases.js";
import { findMount } from "../model/stored.js";
import type { ClusterRule } from "./rule.js";

/** Only upstream's images, since other builders number theirs in their own way. */
const OLD_SIDECAR = /(?:k8scsi|sig-storage)\/(?:(csi-attacher):v[12]|(csi-provisioner):v1)\./;

const SIDECAR_FROM_2 = /(?:k8scsi|sig-storage)\/(csi-attacher|csi-provisioner):v[2-9]\./;

/** What those two dropped in 2.0, and what to do instead. */
const OLD_SIDECAR_FLAGS = {
  "--enable-leader-election": "Use --leader-election.",
  "--leader-election-type": "Remove it. The election always uses Leases.",
  "--connection-timeout": "Remove it.",
  "--provisioner": "Remove it. The sidecar asks the driver for its name.",
};

const DEFAULT_ROOT = "/var/lib/kubelet";

/** kubelet's directory, where the input shows it, and whether that is certain. */
function findKubeletRoot({ launches, nodes }: Cluster) {
  const named = launches.find(
    ({ program, flags }) => program === "kubelet" && flags.get("--root-dir"),
  );
  const path = named?.flags.get("--root-dir")?.replace(/\/+$/, "");
  // The path is shown, so it must be one.
  if (named && path && /^\/[\w./-]{1,200}$/.test(path))
    return { path, ref: named.ref, isCertain: true };
  const k0s = nodes.find(({ info }) => readText(info.kubeletVersion)?.includes("+k0s"));
  if (k0s) return { path: "/var/lib/k0s/kubelet", ref: k0s.ref, isCertain: false };
  const microK8s = nodes.find(({ labels }) => "microk8s.io/cluster" in labels);
  return (
    microK8s && {
      path: "/var/snap/microk8s/common/var/lib/kubelet",
      ref: microK8s.ref,
      isCertain: false,
    }
  );
}

/** Where a path in the registrar's container lies on the host. */
function findOnHost(
  { workload, registrar }: Component,
  path: string | undefined,
): string | undefined {
  const mount =
    path === undefined
      ? undefined
      : findMount(workload.pod, registrar?.fields, path.replace("unix://", ""));
  const hostPath = readText(mount?.volume, "hostPath", "path");
  return hostPath?.startsWith("/")
    ? `${hostPath}/${mount?.inside ?? ""}`.replace(/\/+/g, "/").replace(/\/$/, "")
    : undefined;
}

export const DRIVER_RULES: readonly ClusterRule[] = [
  {
    name: "kubelet-root-directory",
    code: "kubelet-root-mismatch",
    severity: "error",
    explanation:
      "A CSI node plugin registers in another directory than the one that kubelet watches.",
    needs: ["Workload"],
    *check(cluster) {
      const root = findKubeletRoot(cluster);
      for (const plugin of cluster.components) {
        const registry = findOnHost(
          plugin,
          plugin.registrar?.flags.get("--plugin-registration-path") ?? "/registration",
        );
        if (registry === undefined || registry.startsWith(`${root?.path ?? DEFAULT_ROOT}/`))
          continue;

        const csiNodes = cluster.inventory.list("CSINode");
        if (
          csiNodes.some((each) => hasDriver(each, plugin.driver)) ||
          (!root && csiNodes.length === 0)
        )
          continue;
        yield {
          object: plugin.ref,
          related: root ? [root.ref] : [],
          severity: root?.isCertain ? "error" : "warning",
          message:
            `kubelet's --root-dir is ${root?.isCertain ? "" : "probably "}${root?.path ?? DEFAULT_ROOT}, ` +
            `but the node plugin registers in ${quoteText(registry)}, so kubelet never learns of the driver.`,
          hint:
            "Put kubelet's directory in the DaemonSet's hostPath volumes, its mount of that directory, and --kubelet-registration-path. " +
            "Most charts call it kubeletDir.",
        };
      }
    },
  },
  {
    name: "registration-path",
    code: "kubelet-root-mismatch",
    severity: "warning",
    explanation:
      "The registrar tells kubelet of a socket at another path than where the driver's socket lies on the host.",
    needs: ["Workload"],
    *check({ components }) {
      for (const plugin of components) {
        const told = plugin.registrar?.flags
          .get("--kubelet-registration-path")
          ?.replace(/\/+/g, "/");
        const real = findOnHost(plugin, plugin.registrar?.flags.get("--csi-address"));
        if (told === undefined || real === undefined || told === real) continue;
        yield {
          object: plugin.ref,
          message:
            `--kubelet-registration-path is not ${quoteText(real)}, ` +
            "where the driver's socket lies on the host, so kubelet cannot reach the driver.",
          hint: "Make --kubelet-registration-path agree with the hostPath volume that holds the socket.",
        };
      }
    },
  },
  {
    name: "sidecar-too-old",
    code: "setting-not-in-release",
    severity: "error",
    explanation: "A driver's sidecar uses an API that the cluster's release has dropped.",
    needs: ["Workload"],
    *check(cluster) {
      const { components, release } = cluster;
      if (release === undefined || !isAtLeast(release, "1.22")) return;
      for (const driver of components) {
        const { sidecars, ref } = driver;
        const old = sidecars.flatMap(
          ({ image, tag }) => OLD_SIDECAR.exec(`${image}:${tag}`)?.slice(1).find(Boolean) ?? [],
        );
        if (old.length === 0) continue;
        yield {
          object: ref,
          severity: seemsToWork(cluster, driver) ? "warning" : "error",
          message:
            `The sidecar ${old.join(" and ")} asks for storage.k8s.io/v1beta1, ` +
            "which Kubernetes dropped in 1.22, so volumes are not made or attached.",
          hint: "Upgrade csi-attacher to 3 and csi-provisioner to 2, or later ones, with the manifests of a newer driver.",
        };
      }
    },
  },
  {
    name: "sidecar-flag-removed",
    code: "setting-not-in-release",
    severity: "error",
    explanation: "csi-provisioner or csi-attacher is given a flag that it dropped in 2.0.",
    needs: ["Workload"],
    *check({ components }) {
      for (const driver of components) {
        for (const { image, tag, flags } of driver.sidecars) {
          const sidecar = SIDECAR_FROM_2.exec(`${image}:${tag}`)?.[1];
          for (const [name, hint] of Object.entries(OLD_SIDECAR_FLAGS)) {
            if (!sidecar || !flags.isSet(name)) continue;
            yield {
              object: driver.ref,
              stops: driver,
              message: `${sidecar} has no flag ${name} from 2.0 on, so it does not start.`,
              hint,
            };
          }
        }
      }
    },
  },
  {
    name: "provisioner-without-topology",
    code: "claim-cannot-bind",
    severity: "warning",
    explanation:
      "The Nodes span zones, and csi-provisioner does not tell a driver of disks in which one a volume is needed.",
    needs: ["Workload", "Node"],
    check: ({ components, nodes }) =>
      components
        .filter(
          (each) => each.program.makesDisks && each.ignoresTopology && listZones(nodes).length > 1,
        )
        .map(({ ref }) => ({
          object: ref,
          message:
            "csi-provisioner's feature gate Topology is off while the Nodes span zones, so a disk can be made where its Pod cannot attach it.",
          hint: "Unless the cloud attaches disks across zones, give csi-provisioner --feature-gates=Topology=true, which is the default from 5.0.",
        })),
  },
];
