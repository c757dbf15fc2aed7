/** What Hetzner's CSI driver needs of Nodes and StorageClasses. */
import { findItem, readList } from "../../model/fields.js";
import { readRegion } from "../../model/nodes.js";
import { fitsNode, matchesTerms } from "../../model/placement.js";
import { listClasses } from "../../model/queries.js";
import { checkComponents, checkNodes } from "../../rules/checks.js";
import type { ClusterRule } from "../../rules/rule.js";
import { DRIVER } from "./programs.js";
import { isRobotServer } from "./rules.js";

export const DRIVER_RULES: readonly ClusterRule[] = [
  {
    name: "hetzner-driver-on-robot",
    code: "driver-needs-node",
    severity: "warning",
    explanation:
      "The CSI driver may run on a Robot server, which has no metadata service and takes no volumes.",
    needs: ["Workload", "Node"],
    check: checkNodes(DRIVER, ({ isNodePlugin, workload, environment }) => {
      const problem = isNodePlugin
        ? {
            message:
              "The CSI node plugin is scheduled on a Robot server, where it finds no metadata service and crashes.",
            hint: "Label the Node instance.hetzner.cloud/is-root-server=true, and keep the DaemonSet's affinity against that label.",
          }
        : workload.state === "down" &&
          environment.isUnset("HCLOUD_VOLUME_DEFAULT_LOCATION") && {
            message:
              "The CSI controller may be scheduled on a Robot server, where it cannot learn a location for volumes, and stops.",
            hint: "Set HCLOUD_VOLUME_DEFAULT_LOCATION on it, or keep it on cloud servers with an affinity.",
          };
      return (node) => isRobotServer(node) && fitsNode(workload, node) && problem;
    }),
  },
  {
    name: "hetzner-class-allows-robot",
    code: "claim-cannot-bind",
    severity: "warning",
    explanation:
      "A StorageClass lets a Pod with a new claim go to a Robot server, which takes no volumes.",
    needs: ["StorageClass", "Node"],
    check(cluster) {
      const robots = cluster.nodes.filter(
        (node) => isRobotServer(node) && node.taints.length === 0,
      );
      return listClasses(cluster, DRIVER.driver)
        .filter(({ fields }) =>
          robots.some((node) =>
            matchesTerms(node, readList(fields.allowedTopologies), "matchLabelExpressions"),
          ),
        )
        .map(({ ref }) => ({
          object: ref,
          message:
            "The class has no allowedTopologies that rule out Robot servers. A Pod that is scheduled on one gets no volume, and stays pending.",
          hint:
            "Allow only instance.hetzner.cloud/provided-by=cloud (the chart's enableProvidedByTopology), " +
            "or give such Pods a nodeAffinity against Robot servers.",
        }));
    },
  },
  {
    name: "hetzner-volume-location",
    code: "claim-cannot-bind",
    severity: "warning",
    explanation:
      "The driver's release or settings give volumes the wrong location or topology key.",
    needs: ["Workload"],
    check: checkComponents(DRIVER, (driver, cluster) => {
      const provisioner = driver.findSidecar("csi-provisioner");
      if (!provisioner) return undefined;
      if (driver.isAtLeast("2.0") && !driver.isAtLeast("2.1")) {
        return {
          message:
            "Release 2.0 gives volumes another topology key than csi.hetzner.cloud/location, so their nodeAffinity can fit no Node.",
          hint: "Upgrade the driver, and mend the volumes that this release made, as its upgrade guide says.",
        };
      }
      const isByProvider = listClasses(cluster, DRIVER.driver)
        .flatMap(({ fields }) => readList(fields.allowedTopologies))
        .some((term) =>
          findItem(
            readList(term, "matchLabelExpressions"),
            "key",
            "instance.hetzner.cloud/provided-by",
          ),
        );
      return (
        (isByProvider || driver.environment.isOn("ENABLE_PROVIDED_BY_TOPOLOGY") === true) &&
        provisioner.flags.isOn("--strict-topology") === false &&
        new Set(cluster.nodes.map(readRegion)).size > 1 && {
          message:
            "With ENABLE_PROVIDED_BY_TOPOLOGY and no --strict-topology, a volume is made in the CSI controller's location, " +
            "and not in that of its Pod's Node.",
          hint: "Give csi-provisioner --strict-topology, as the chart does from 2.22.1.",
        }
      );
    }),
  },
];
