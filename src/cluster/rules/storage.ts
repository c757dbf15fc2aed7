/** StorageClasses, claims and volumes, and whether a driver is there to serve them. */
import { groupBy } from "../../shared/group-by.js";
import { quoteText } from "../../shared/result.js";
import { findClosestName } from "../../shared/suggest.js";
import type { Cluster } from "../model/cluster.js";
import { readList, readMap, readText, readTexts } from "../model/fields.js";
import type { KubeItem } from "../model/inventory.js";
import { listZones } from "../model/nodes.js";
import { matchesTerms } from "../model/placement.js";
import { hasDriver, listClasses } from "../model/queries.js";
import { isAtLeast } from "../../shared/releases.js";
import { Settings } from "../model/settings.js";
import { CLOUDS } from "../providers/index.js";
import { makeTableCheck } from "./check-table.js";
import type { ClusterRule } from "./rule.js";

const DRIVERS = CLOUDS.flatMap(({ programs }) => programs.filter(({ driver }) => driver));

const readProvisioner = ({ fields }: KubeItem) => readText(fields.provisioner) ?? "";

const isDefault = ({ fields }: KubeItem) =>
  ["storageclass", "storageclass.beta"].some(
    (prefix) =>
      readText(fields.metadata, "annotations", `${prefix}.kubernetes.io/is-default-class`) ===
      "true",
  );

/** The claims that wait for a volume to be made, and not for one that they name. */
function listPendingClaims({ inventory }: Cluster): KubeItem[] {
  return inventory
    .list("PersistentVolumeClaim")
    .filter(
      ({ fields }) =>
        readText(fields.status, "phase") === "Pending" && !readText(fields.spec, "volumeName"),
    );
}

function listClaims(cluster: Cluster, { ref }: KubeItem): KubeItem[] {
  return listPendingClaims(cluster).filter(
    ({ fields }) => readText(fields.spec, "storageClassName") === ref.name,
  );
}

/** The driver that a class's volumes go to, also if the class names a provisioner of Kubernetes' own. */
function findDriver({ release }: Cluster, storageClass: KubeItem) {
  const provisioner = readProvisioner(storageClass);
  const isHandedOver = (since: string) => release !== undefined && isAtLeast(release, since);
  return DRIVERS.find(
    ({ driver, replaces }) =>
      driver === provisioner ||
      (replaces?.provisioner === provisioner && isHandedOver(replaces.since)),
  );
}

/** `undefined` if the input would not have shown the driver. */
function isInstalled({ components, inventory }: Cluster, name: string): boolean | undefined {
  if (
    components.some(({ driver }) => driver === name) ||
    inventory.list("CSINode").some((each) => hasDriver(each, name))
  )
    return true;
  const showsWorkloads = inventory.wouldHold("DaemonSet") || inventory.wouldHold("Deployment");
  if (inventory.listNamed("CSIDriver", name).length > 0)
    return inventory.isComplete("DaemonSet") ? false : undefined;
  return showsWorkloads || inventory.wouldHold("CSIDriver") || inventory.wouldHold("CSINode")
    ? false
    : undefined;
}

/** The bound volumes of the drivers that make disks. */
function listDisks({ inventory }: Cluster): KubeItem[] {
  const makers = DRIVERS.filter(({ makesDisks }) => makesDisks).map(({ driver }) => driver);
  return inventory
    .list("PersistentVolume")
    .filter(
      ({ fields }) =>
        readText(fields.status, "phase") === "Bound" &&
        makers.includes(readText(fields.spec, "csi", "driver")),
    );
}

export const STORAGE_RULES: readonly ClusterRule[] = [
  {
    name: "class-without-driver",
    code: "driver-missing",
    severity: "error",
    explanation:
      "A StorageClass hands its volumes to a CSI driver that is not installed. It is an error once a claim waits.",
    needs: ["StorageClass"],
    *check(cluster) {
      for (const storageClass of cluster.inventory.list("StorageClass")) {
        const { driver, replaces } = findDriver(cluster, storageClass) ?? {};
        if (driver === undefined) continue;
        const installed = isInstalled(cluster, driver);
        if (installed === undefined) yield { lacks: { kind: "CSIDriver", name: driver } };
        if (installed !== false) continue;
        const claims = listClaims(cluster, storageClass);
        const route =
          readProvisioner(storageClass) === driver
            ? ""
            : `, which Kubernetes hands to ${driver} since ${replaces?.since ?? ""}`;
        yield {
          object: storageClass.ref,
          related: claims.map(({ ref }) => ref),
          explainsRelated: true,
          severity: claims.length > 0 ? "error" : "warning",
          message: `The class's provisioner is ${readProvisioner(storageClass)}${route}. That CSI driver is not installed, so claims stay pending.`,
          hint: `Install the driver ${driver}, or use another class.`,
        };
      }
    },
  },
  {
    name: "misspelt-provisioner",
    code: "driver-missing",
    severity: "warning",
    explanation:
      "A StorageClass's provisioner is no driver's name, and nearly that of one or waited for by a claim.",
    needs: ["StorageClass"],
    *check(cluster) {
      const known = DRIVERS.flatMap(({ driver }) => driver ?? []);
      for (const storageClass of cluster.inventory.list("StorageClass")) {
        const provisioner = readProvisioner(storageClass);
        const sortParts = (name: string) => name.split(".").sort().join();
        const claims = listClaims(cluster, storageClass).map(({ ref }) => ref);
        const installed = isInstalled(cluster, provisioner);
        if (installed === true || known.includes(provisioner)) continue;
        const near =
          findClosestName(provisioner, known) ??
          known.find((name) => sortParts(name) === sortParts(provisioner));
        // A driver may have changed its name, as csi-cinderplugin did.
        const isOrphan = installed === false && claims.length > 0 && provisioner.includes("csi");
        const meant = (isOrphan && !near ? known : [near]).find(
          (name) => name && isInstalled(cluster, name),
        );
        if (!meant) continue;
        yield {
          object: storageClass.ref,
          related: claims,
          message: `No driver in the input is named ${quoteText(provisioner)}, which is the class's provisioner, so its claims stay pending.`,
          hint: `Did you mean ${meant}? A provisioner cannot change, so make the class again.`,
        };
      }
    },
  },
  {
    name: "class-parameters",
    code: "bad-setting-value",
    severity: "error",
    explanation:
      "A StorageClass has a parameter that its driver does not know, or a value that it refuses.",
    needs: ["StorageClass"],
    *check(cluster) {
      for (const program of DRIVERS) {
        if (!program.parameters) continue;
        const { release } = cluster.components.find((each) => each.program === program) ?? {};
        const check = makeTableCheck({
          table: program.parameters,
          program: program.name,
          release,
          consequence: "no volume is made",
        });
        for (const { ref, fields } of listClasses(cluster, program.driver)) {
          // These are for the sidecars, which take them out.
          const own = Settings.fromMap(readMap(fields.parameters)).entries.filter(
            ({ name }) => !name.startsWith("csi.storage.k8s.io/"),
          );
          for (const problem of check(new Settings(own))) yield { ...problem, object: ref };
        }
      }
    },
  },
  {
    name: "class-topology",
    code: "claim-cannot-bind",
    severity: "warning",
    explanation:
      "A StorageClass allows a zone that has no Node, or makes its disks before it knows the Pod's zone.",
    needs: ["StorageClass", "Node"],
    *check(cluster) {
      const spansZones = listZones(cluster.nodes).length > 1;
      const isStuck = cluster.messages.some(({ text }) =>
        text.includes("volume node affinity conflict"),
      );
      for (const storageClass of cluster.inventory.list("StorageClass")) {
        const { ref, fields } = storageClass;
        const allowed = readList(fields.allowedTopologies);
        if (!cluster.nodes.some((node) => matchesTerms(node, allowed, "matchLabelExpressions"))) {
          yield {
            object: ref,
            message:
              "No Node has the labels that allowedTopologies asks for, so no volume of this class can be made or used.",
            hint: "Use the topology key that the driver puts on Nodes, and zones that have Nodes.",
          };
        }
        const isImmediate =
          readText(fields.volumeBindingMode) !== "WaitForFirstConsumer" && allowed.length === 0;

        if (
          isImmediate &&
          spansZones &&
          (isStuck ||
            isDefault(storageClass) ||
            listClasses(cluster, readProvisioner(storageClass)).length === 1) &&
          findDriver(cluster, storageClass)?.makesDisks
        ) {
          yield {
            object: ref,
            message:
              "volumeBindingMode is Immediate while the Nodes span zones, so a disk can be made in a zone where its Pod cannot run.",
            hint: "Make the class again with volumeBindingMode: WaitForFirstConsumer.",
          };
        }
      }
    },
  },
  {
    name: "claim-without-class",
    code: "claim-cannot-bind",
    severity: "warning",
    explanation:
      "A pending claim names a StorageClass that does not exist, or names none while no class is the default.",
    needs: ["StorageClass", "PersistentVolumeClaim"],
    *check(cluster) {
      const classes = cluster.inventory.list("StorageClass");
      if (!cluster.inventory.wouldHold("StorageClass")) return;
      for (const { ref, fields } of listPendingClaims(cluster)) {
        const name = readText(fields.spec, "storageClassName");
        if (
          name === undefined
            ? classes.some(isDefault)
            : name === "" || classes.some((each) => each.ref.name === name)
        )
          continue;
        yield {
          object: ref,
          message:
            name === undefined
              ? "The claim has no storageClassName, and no StorageClass is the default, so no volume is made for it."
              : `The claim's storageClassName is ${quoteText(name)}, and there is no such StorageClass, so no volume is made for it.`,
          hint: "Name a class that exists, or annotate one with storageclass.kubernetes.io/is-default-class=true.",
        };
      }
    },
  },
  {
    name: "shared-claim-on-disk",
    code: "claim-cannot-bind",
    severity: "warning",
    explanation: "A pending claim asks to be written from many Nodes, and its driver makes disks.",
    needs: ["StorageClass", "PersistentVolumeClaim"],
    check: (cluster) =>
      cluster.inventory
        .list("StorageClass")
        .filter((each) => findDriver(cluster, each)?.makesDisks)
        .flatMap((each) => listClaims(cluster, each))
        .filter(
          ({ fields }) =>
            readTexts(fields.spec, "accessModes").includes("ReadWriteMany") &&
            readText(fields.spec, "volumeMode") !== "Block",
        )
        .map(({ ref }) => ({
          object: ref,
          message:
            "The claim asks for ReadWriteMany, but its class makes disks, whose file system only one Node at a time can mount.",
          hint: "Ask for ReadWriteOnce, or use a class of a driver for file shares.",
        })),
  },
  {
    name: "volume-fits-no-node",
    code: "claim-cannot-bind",
    severity: "warning",
    explanation: "No Node has the labels that a disk's nodeAffinity asks for.",
    needs: ["PersistentVolume", "Node"],
    *check(cluster) {
      const readTerms = ({ fields }: KubeItem) =>
        readList(fields.spec, "nodeAffinity", "required", "nodeSelectorTerms");
      const disks = listDisks(cluster);
      const keys = [
        ...new Set(
          disks
            .flatMap(readTerms)
            .flatMap((term) =>
              readList(term, "matchExpressions").map((each) => readText(each, "key") ?? ""),
            ),
        ),
      ];
      // Nodes that agree in those labels are alike, so one stands for all.
      const alike = groupBy(keys.length > 0 ? cluster.nodes : [], ({ labels }) =>
        keys.map((key) => readText(labels[key])).join(),
      );
      const samples = Array.from(alike.values(), ([first]) => first);
      for (const disk of samples.length > 0 ? disks : []) {
        if (samples.some((node) => matchesTerms(node, readTerms(disk), "matchExpressions")))
          continue;
        yield {
          object: disk.ref,
          message:
            "No Node has the labels that the volume's nodeAffinity asks for, so a Pod that uses it is never scheduled.",
          hint: "Add a Node in the volume's zone. If the driver's topology key has changed, give the Nodes the old label too.",
        };
      }
    },
  },
  {
    name: "volume-without-fs-type",
    code: "risky-cluster-setting",
    severity: "warning",
    explanation:
      "A disk has no fsType, and its driver's fsGroupPolicy then leaves its files to root.",
    needs: ["PersistentVolume"],
    check: (cluster) =>
      listDisks(cluster)
        .filter(({ fields }) => {
          const driver = cluster.inventory.get({
            kind: "CSIDriver",
            name: readText(fields.spec, "csi", "driver") ?? "",
          });
          const needsType =
            readText(driver?.fields.spec, "fsGroupPolicy") === "ReadWriteOnceWithFSType";
          return (
            needsType &&
            !readText(fields.spec, "csi", "fsType") &&
            readText(fields.spec, "volumeMode") !== "Block"
          );
        })
        .map(({ ref }) => ({
          object: ref,
          message:
            "The volume has no fsType, so kubelet does not apply a Pod's fsGroup, and only root can write to it.",
          hint: "Give csi-provisioner --default-fstype for new volumes, or make the CSIDriver again with fsGroupPolicy: File.",
        })),
  },
];
