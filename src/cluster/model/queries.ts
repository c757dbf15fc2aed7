/** Questions about the model that several rules ask. */
import { type Cidr, parseCidr } from "../../shared/ip.js";
import { type Cloud, type Program } from "../providers/cloud.js";
import type { Cluster } from "./cluster.js";
import { type Component, runsLoop } from "./component.js";
import { findItem, readList, readText } from "./fields.js";
import type { KubeItem } from "./inventory.js";
import type { ClusterService } from "./services.js";
import type { Settings } from "./settings.js";

export type Programs = Program | readonly Program[];

export function listRunning({ components }: Cluster, programs: Programs): Component[] {
  return components.filter((each) => [programs].flat().includes(each.program));
}

/** The Services that a controller makes load balancers for. */
export function listServed({ services }: Cluster, controller: Component): ClusterService[] {
  if (!runsLoop(controller.flags, "service")) return [];
  return services.filter((service) => isServedBy(service, controller.cloud));
}

/** Whether the Service is for the cloud's own controller, and not for another program. */
export function isServedBy(service: ClusterService, cloud: Cloud | undefined): boolean {
  return service.spec.loadBalancerClass == null && !cloud?.otherBalancer?.serves(service);
}

/** Whether the controller makes a route in the cloud for each Node's Pods. */
export function makesRoutes(controller: Component): boolean {
  const { flags, program } = controller;
  const isAsked = flags.isOn("--configure-cloud-routes", true) === true && runsLoop(flags, "route");
  return isAsked && program.routes !== undefined && (program.routes.areOn?.(controller) ?? true);
}

/** The component runs, and no Node, Service, claim or log shows that its work fails. */
export function seemsToWork(
  { nodes, services, inventory, messages }: Cluster,
  { workload }: Component,
): boolean {
  return (
    workload.state === "running" &&
    nodes.length > 0 &&
    !nodes.some((node) => node.isUninitialized) &&
    !services.some((service) => service.isPending) &&
    !inventory
      .list("PersistentVolumeClaim")
      .some(({ fields }) => readText(fields.status, "phase") === "Pending") &&
    !messages.some((message) => message.classification)
  );
}

/** The ranges of `--cluster-cidr`, if it is known and each parses. */
export function readClusterRanges(flags: Settings): Cidr[] | undefined {
  const ranges = flags.get("--cluster-cidr")?.trim().split(",").map(parseCidr);
  return ranges?.every((range) => range !== undefined) ? ranges : undefined;
}

/** The StorageClasses of one CSI driver. */
export function listClasses({ inventory }: Cluster, driver: string | undefined): KubeItem[] {
  return inventory
    .list("StorageClass")
    .filter(({ fields }) => readText(fields.provisioner) === driver);
}

/** The components that take the taint off new Nodes. */
export function listInitialisers({ components }: Cluster): Component[] {
  return components.filter(({ program, flags }) =>
    program.role === "cloud-controller"
      ? runsLoop(flags, "cloud-node")
      : program.role === "node-manager",
  );
}

export function hasDriver(csiNode: KubeItem | undefined, driver: string | undefined): boolean {
  return findItem(readList(csiNode?.fields.spec, "drivers"), "name", driver) !== undefined;
}
