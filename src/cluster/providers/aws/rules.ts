/** What AWS's controller and drivers need of Nodes, of their flags and of StorageClasses. */
import { PROVIDED_NODE_IP } from "../../../reconcile/node.js";
import { listConfigFiles, readConfig } from "../../model/configs.js";
import { readText } from "../../model/fields.js";
import type { ClusterNode } from "../../model/nodes.js";
import { checkClasses, checkComponents, checkNodes } from "../../rules/checks.js";
import type { ClusterRule } from "../../rules/rule.js";
import { CONTROLLER, EBS, EBS_DRIVER, EFS_DRIVER } from "./programs.js";

/** `ip-10-0-1-7.eu-west-1.compute.internal`, `ip-10-0-1-7.ec2.internal`, or an instance's ID */
const FINDABLE_NAME = /^i-|^ip-[\d-]+\..*\.internal$/;

/** The start of a zone's name: `eu-west-1` of `eu-west-1a` */
const REGION = /^[a-z]{2}(?:-[a-z]+)+-\d+/;

/** `setting` gives a program its region, as `place`, which may be a zone. */
function checkRegion(setting: string, place: string | undefined) {
  const [region] = REGION.exec(place ?? "") ?? [];
  return ({ providerId }: ClusterNode) =>
    region !== undefined &&
    (REGION.exec(providerId.replace(/^aws:\/+/, ""))?.[0] ?? region) !== region && {
      message: `${setting} names another region than the Node's providerID, so the Node's instance is not found.`,
      hint: "Set it to the Nodes' region. One cluster cannot span regions.",
    };
}

export const RULES: readonly ClusterRule[] = [
  {
    name: "aws-node-name",
    code: "node-config-mismatch",
    severity: "error",
    explanation: "A new Node's name is neither its instance's private DNS name nor its ID.",
    needs: ["Workload", "Node"],
    check: checkNodes(
      CONTROLLER,
      () =>
        ({ isUninitialized, providerId, ref }) =>
          isUninitialized &&
          !providerId &&
          !FINDABLE_NAME.test(ref.name) && {
            message:
              "The Node's name is neither an instance's whole private DNS name nor its ID, " +
              "so the controller finds no instance and never initialises it.",
            hint:
              "Set the host name, or kubelet's --hostname-override, to the FQDN, such as ip-10-0-1-7.eu-west-1.compute.internal. " +
              "Or give kubelet --provider-id=aws:///ZONE/INSTANCE-ID.",
          },
    ),
  },
  {
    name: "aws-other-region",
    code: "node-config-mismatch",
    severity: "error",
    explanation: "The controller or the EBS driver is set to another region than a Node's.",
    needs: ["Workload", "Node"],
    check: checkNodes([CONTROLLER, EBS], (component) => {
      const { program, environment, isNodePlugin } = component;
      if (program === EBS)
        return (
          !isNodePlugin && checkRegion("The EBS driver's AWS_REGION", environment.get("AWS_REGION"))
        );
      const { zone, region } = readConfig(component, "aws")?.value ?? {};
      return checkRegion(`The config's ${zone ? "Zone" : "Region"}`, zone || region);
    }),
  },
  {
    name: "aws-ipv6-not-reported",
    code: "node-address",
    severity: "warning",
    explanation:
      "kubelet's --node-ip has an IPv6 address, and the config's NodeIPFamilies lacks ipv6.",
    needs: ["Workload", "Node"],
    check: checkNodes(CONTROLLER, (controller) => {
      const families = readConfig(controller, "aws")?.value.nodeIpFamilies;
      const lacksIpv6 = families
        ? !families.includes("ipv6")
        : listConfigFiles(controller).length === 0;
      return ({ annotations, isUninitialized }) =>
        lacksIpv6 &&
        /:.*[^:]$/.test(readText(annotations[PROVIDED_NODE_IP]) ?? "") && {
          severity: isUninitialized ? "error" : "warning",
          message:
            "kubelet's --node-ip has an IPv6 address, but the controller reports only IPv4, so it refuses the Node's addresses.",
          hint: "Give the config's [Global] a line for each family: NodeIPFamilies=ipv4 and NodeIPFamilies=ipv6.",
        };
    }),
  },
  {
    name: "aws-two-attachment-limits",
    code: "settings-conflict",
    severity: "error",
    explanation: "The EBS node plugin is given both of its limits on attachments.",
    needs: ["Workload"],
    check: checkComponents(
      EBS,
      (driver) =>
        ["--volume-attach-limit", "--reserved-volume-attachments"].every(
          (name) => Number(driver.flags.get(name)) >= 0,
        ) && {
          stops: driver,
          message:
            "--volume-attach-limit and --reserved-volume-attachments are both set, so the driver stops.",
          hint: "Remove one of them.",
        },
    ),
  },
  {
    name: "aws-iops-twice",
    code: "settings-conflict",
    severity: "error",
    explanation: "An EBS class has both iops and iopsPerGB.",
    needs: ["StorageClass"],
    check: checkClasses(
      EBS_DRIVER,
      ({ entries }) =>
        entries.filter(({ name, value }) => /^iops(?:PerGB)?$/i.test(name) && Number(value) > 0)
          .length > 1 && {
          message: "The class has both iops and iopsPerGB, so no volume is made.",
          hint: "Make the class again with only one of them.",
        },
    ),
  },
  {
    name: "aws-share-parameter-missing",
    code: "required-setting-missing",
    severity: "warning",
    explanation:
      "An EFS class has some of the parameters that it needs to make volumes, but not all.",
    needs: ["StorageClass"],
    check: checkClasses(EFS_DRIVER, ({ entries }) => {
      // `fileSystemIdSecretRef` and `fileSystemIdConfigRef` stand in for `fileSystemId`.
      const lacking = ["provisioningMode", "fileSystemId", "directoryPerms"].filter(
        (needed) => !entries.some(({ name }) => name.startsWith(needed)),
      );
      return (
        [1, 2].includes(lacking.length) && {
          message: `The class lacks the parameter ${lacking.join(" and ")}, so the EFS driver makes no volume for its claims.`,
          hint: 'Make the class again with provisioningMode: efs-ap, fileSystemId and directoryPerms: "700".',
        }
      );
    }),
  },
];
