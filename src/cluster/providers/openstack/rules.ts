/** What OpenStack's controller and drivers need of their flags, of Nodes and of StorageClasses. */
import { PROVIDED_NODE_IP } from "../../../reconcile/node.js";
import type { Component } from "../../model/component.js";
import { readList, readText } from "../../model/fields.js";
import { type ClusterNode, listAddresses, readRegion, readZone } from "../../model/nodes.js";
import { listClasses, listRunning } from "../../model/queries.js";
import { checkComponents, checkNodes } from "../../rules/checks.js";
import type { ClusterRule } from "../../rules/rule.js";
import { CINDER, CONTROLLER, MANILA, readCloudConf, skipsLogin } from "./programs.js";

/** The flags that only some releases or modes require. */
function listRequiredFlags(component: Component): string[] {
  if (component.program === CONTROLLER) {
    return [
      "--cloud-config",
      ...(component.isAtLeast("1.21") ? ["--cloud-provider=openstack"] : []),
    ];
  }
  const needsConfig =
    component.program === CINDER && !(skipsLogin(component) && component.isAtLeast("1.32"));
  const needsNodeId = !component.isAtLeast(
    component.program === CINDER ? "1.22" : ["1.28.3", "1.29.1"],
  );
  return [...(needsConfig ? ["--cloud-config"] : []), ...(needsNodeId ? ["--nodeid"] : [])];
}

function listCinderZones(nodes: readonly ClusterNode[]): string[] {
  const zones = nodes.map(
    (node) => readText(node.labels["topology.cinder.csi.openstack.org/zone"]) ?? readZone(node),
  );
  return [...new Set(zones)].filter((zone) => zone !== undefined);
}

function isTopologyGateOff(driver: Component): boolean {
  return (
    driver
      .findSidecar("csi-provisioner")
      ?.flags.list("--feature-gates")
      .includes("Topology=false") === true
  );
}

/** The config of the half of Cinder that makes volumes, unless it gives them no zone. */
function readZonedConfig(driver: Component) {
  const isZoned = !isTopologyGateOff(driver) && driver.flags.isOn("--with-topology", true) === true;
  return isZoned && !driver.isNodePlugin ? readCloudConf(driver) : undefined;
}

const PROVISIONER_SECRET = "csi.storage.k8s.io/provisioner-secret-name";
const MANILA_SECRETS = [
  PROVISIONER_SECRET,
  "csi.storage.k8s.io/node-stage-secret-name",
  "csi.storage.k8s.io/node-publish-secret-name",
];

export const RULES: readonly ClusterRule[] = [
  {
    name: "openstack-required-flags",
    code: "required-setting-missing",
    severity: "error",
    explanation:
      "A program lacks --cloud-config, --cloud-provider or --nodeid in a release that requires it.",
    needs: ["Workload"],
    check: checkComponents([CONTROLLER, CINDER, MANILA], (component) => {
      const lacking = listRequiredFlags(component).filter((flag) =>
        component.flags.isUnset(flag.replace(/=.*/, "")),
      );
      return (
        lacking.length > 0 && {
          stops: component,
          message: `${component.program.name} needs ${lacking.join(" and ")}, and does not start without.`,
          hint: "Add what is missing, or use the manifests of the same release as the image.",
        }
      );
    }),
  },
  {
    name: "openstack-other-region",
    code: "node-config-mismatch",
    severity: "error",
    explanation:
      "A Node's provider ID or label names another region than the only controller's config.",
    needs: ["Workload", "Node"],
    check: checkNodes(CONTROLLER, (controller, { controllers }) => {
      const region =
        controllers.length === 1 ? readCloudConf(controller)?.value.global.region : undefined;
      if (!region) return undefined;
      return (node) => {
        const inId = /^openstack:\/\/([^/]+)\//.exec(node.providerId)?.[1];
        return (
          (inId ?? readRegion(node) ?? region) !== region && {
            // Anyone may have set the label.
            severity: inId ? "error" : "warning",
            message:
              `The Node's ${inId ? "providerID" : "region label"} names another region than region in cloud.conf. ` +
              `The controller looks in that one region only, so it ${inId ? "refuses the Node" : "may delete the Node as gone"}.`,
            hint: "Correct region, in which letter case counts. Several regions need a controller for each, with OS_CCM_REGIONAL=true.",
          }
        );
      };
    }),
  },
  {
    name: "openstack-several-networks",
    code: "node-address",
    severity: "warning",
    explanation: "A Node has several InternalIPs, and nothing says which comes first.",
    needs: ["Workload", "Node"],
    check: checkNodes(CONTROLLER, (controller) => {
      const networking = readCloudConf(controller)?.value.networking;
      return (
        networking?.internalNetworkName.length === 0 &&
        networking.addressSortOrder.length === 0 &&
        ((node) =>
          !(PROVIDED_NODE_IP in node.annotations) &&
          listAddresses(node, "InternalIP").filter((address) => !address.includes(":")).length >
            1 && {
            message:
              "The Node has several InternalIPs. Kubernetes and the load balancers use the first, which may be on the wrong network.",
            hint: "Set internal-network-name, public-network-name or address-sort-order in [Networking], or kubelet's --node-ip.",
          })
      );
    }),
  },
  {
    name: "openstack-node-ip-filtered",
    code: "node-address",
    severity: "warning",
    explanation:
      "A Node with --node-ip is not initialised, and the config keeps only some networks' addresses.",
    needs: ["Workload", "Node"],
    check: checkNodes(
      CONTROLLER,
      (controller) =>
        controller.workload.state === "running" &&
        Boolean(readCloudConf(controller)?.value.networking.internalNetworkName.length) &&
        ((node) =>
          node.isUninitialized &&
          PROVIDED_NODE_IP in node.annotations && {
            message:
              "The controller drops the addresses of every network but internal-network-name. " +
              "If kubelet's --node-ip is one of them, the Node is never initialised.",
            hint: "Set internal-network-name to the exact name of the network that has that address.",
          }),
    ),
  },
  {
    name: "openstack-cloud-name",
    code: "settings-conflict",
    severity: "error",
    explanation: "Cinder's --cloud-name names no section of its config.",
    needs: ["Workload"],
    check: checkComponents(CINDER, (driver) => {
      const named = skipsLogin(driver) ? undefined : readCloudConf(driver)?.value.namedGlobals;
      return (
        named &&
        driver.flags.list("--cloud-name").some((name) => !Object.hasOwn(named, name)) && {
          stops: driver,
          message: 'A --cloud-name has no [Global "NAME"] in the config, so the driver stops.',
          hint: "Add that section, or correct the flag.",
        }
      );
    }),
  },
  {
    name: "openstack-topology-half-off",
    code: "settings-conflict",
    severity: "warning",
    explanation:
      "Cinder's node plugin reports no topology, while the driver tells csi-provisioner to expect one.",
    needs: ["Workload"],
    check: checkComponents(CINDER, (plugin, cluster) => {
      const isOff = ({ flags }: Component) => flags.isOn("--with-topology", true) === false;
      const expectsTopology = (driver: Component) =>
        !driver.isNodePlugin &&
        !isTopologyGateOff(driver) &&
        !(isOff(driver) && driver.isAtLeast(["1.31.4", "1.32.1"]));
      return (
        plugin.isNodePlugin &&
        isOff(plugin) &&
        listRunning(cluster, CINDER).some(expectsTopology) && {
          message:
            "The node plugin has --with-topology=false, but csi-provisioner is still told to expect a topology, so it makes no volume.",
          hint:
            "Give the controller plugin --with-topology=false too. " +
            "Before 1.31.4 and 1.32.1, give csi-provisioner --feature-gates=Topology=false.",
        }
      );
    }),
  },
  {
    name: "openstack-volume-zone-ignored",
    code: "risky-cluster-setting",
    severity: "warning",
    explanation: "ignore-volume-az is on while the Nodes span zones.",
    needs: ["Workload", "Node"],
    check: checkComponents(CINDER, (driver, { nodes }) => {
      const config = readZonedConfig(driver);
      return (
        config?.value.blockStorage.ignoreVolumeAz === true &&
        listCinderZones(nodes).length > 1 && {
          object: config.holder,
          related: [driver.ref],
          message:
            "ignore-volume-az is on while the Nodes span zones, so a Pod can land in another zone than its volume. " +
            "Attaching then fails, unless Nova allows cross_az_attach.",
          hint: "Turn ignore-volume-az off if Cinder's zones have the same names as Nova's.",
        }
      );
    }),
  },
  {
    name: "openstack-volume-zone-without-node",
    code: "claim-cannot-bind",
    severity: "warning",
    explanation:
      "A StorageClass's availability is a zone that no Node is in, and volumes are tied to their zone.",
    needs: ["Workload", "Node", "StorageClass"],
    *check(cluster) {
      const tiesToZone = listRunning(cluster, CINDER).some(
        (each) => readZonedConfig(each)?.value.blockStorage.ignoreVolumeAz === false,
      );
      const zones = tiesToZone ? listCinderZones(cluster.nodes) : [];
      for (const { ref, fields } of zones.length > 0 ? listClasses(cluster, CINDER.driver) : []) {
        const zone = readText(fields.parameters, "availability");
        if (!zone || zones.includes(zone)) continue;
        yield {
          object: ref,
          message:
            "The parameter availability names a zone that no Node is in, " +
            "so Pods with these volumes stay pending with a volume node affinity conflict.",
          hint:
            "If Cinder's zones are named otherwise than Nova's, set ignore-volume-az = true in [BlockStorage]. " +
            "Otherwise correct or remove availability.",
        };
      }
    },
  },
  {
    name: "openstack-manila-without-mounter",
    code: "driver-missing",
    severity: "warning",
    explanation:
      "Manila leaves mounting to an NFS or CephFS node plugin, and none has its socket at --fwdendpoint.",
    needs: ["Workload"],
    check: checkComponents(MANILA, ({ flags, workload }, { components, workloads }) => {
      const directory = /\/plugins\/[\w.-]+(?=\/)/.exec(flags.get("--fwdendpoint") ?? "")?.[0];
      const own = new Set(
        components.filter(({ cloud }) => cloud?.name === "openstack").map((each) => each.workload),
      );
      const holdsSocket = (volume: unknown) =>
        readText(volume, "hostPath", "path")?.includes(directory ?? "");
      return (
        workload.state === "down" &&
        !workloads.some(
          (each) => !own.has(each) && readList(each.pod.volumes).some(holdsSocket),
        ) && {
          message:
            "No NFS or CephFS node plugin in the input has its socket at --fwdendpoint, and Manila's driver does not start without one.",
          hint: "Install csi-driver-nfs or ceph-csi, and point --fwdendpoint (the chart's fwdNodePluginEndpoint) at its socket.",
        }
      );
    }),
  },
  {
    name: "openstack-manila-class-without-secret",
    code: "required-setting-missing",
    severity: "error",
    explanation: "A StorageClass of Manila names no Secret with OpenStack's credentials.",
    needs: ["Workload", "StorageClass"],
    *check(cluster) {
      for (const driver of new Set(listRunning(cluster, MANILA).map((each) => each.driver))) {
        for (const { ref, fields } of listClasses(cluster, driver)) {
          const lacking = MANILA_SECRETS.filter((name) => !readText(fields.parameters, name));
          if (lacking.length === 0) continue;
          yield {
            object: ref,
            message:
              `The class lacks ${lacking.join(" and ")}, so the driver has no credentials ` +
              `to ${lacking.includes(PROVISIONER_SECRET) ? "make" : "mount"} a share.`,
            hint: "Name a Secret that has os-authURL, os-region and a login, and give each parameter its -namespace.",
          };
        }
      }
    },
  },
];
