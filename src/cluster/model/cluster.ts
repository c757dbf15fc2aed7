/** The one model of a cluster that every rule reads. */
import type { Cloud } from "../providers/cloud.js";
import { CLOUDS } from "../providers/index.js";
import type { ClusterInput, ClusterLog, ClusterOptions } from "../types.js";
import type { Component } from "./component.js";
import { readText } from "./fields.js";
import { Inventory } from "./inventory.js";
import {
  type Launch,
  readDistributionLaunches,
  readKubeadmSettings,
  readKubeletFlags,
} from "./kubernetes-flags.js";
import { listMessages, type Message } from "./messages.js";
import { type ClusterNode, readNode, readScheme } from "./nodes.js";
import { readRelease, recogniseWorkloads } from "./recognise.js";
import { type ClusterService, listLoadBalancers } from "./services.js";
import { listWorkloads, type Workload } from "./workloads.js";

export interface Cluster {
  readonly inventory: Inventory;
  readonly logs: readonly ClusterLog[];
  /** What the logs, the Events and the Pods' statuses say. */
  readonly messages: readonly Message[];
  readonly nodes: readonly ClusterNode[];
  /** Only those of the type LoadBalancer. */
  readonly services: readonly ClusterService[];
  readonly workloads: readonly Workload[];
  readonly components: readonly Component[];
  /** The components that are cloud controllers. */
  readonly controllers: readonly Component[];
  readonly launches: readonly Launch[];
  /** The clouds that the components or the Nodes' provider IDs name. */
  readonly clouds: readonly Cloud[];
  /** The release of Kubernetes. */
  readonly release: string | undefined;
}

export function buildCluster(
  { objects, logs = [] }: ClusterInput,
  options: ClusterOptions,
): Cluster {
  const inventory = new Inventory(objects, options.completeKinds);
  const nodes = inventory.list("Node").map(readNode);
  const workloads = listWorkloads(inventory);
  const { components, launches } = recogniseWorkloads(inventory, workloads, logs);
  // A program's own Pod shows the flags that it has, and kubeadm's settings only what it was meant to get.
  const planned = [...readKubeadmSettings(inventory)].filter(
    ({ program, ref }) =>
      ref.kind !== "ConfigMap" || !launches.some((each) => each.program === program),
  );
  const schemes = new Set(nodes.map(readScheme));
  const isPresent = (cloud: Cloud) =>
    components.some((each) => each.cloud === cloud) ||
    cloud.schemes.some((each) => schemes.has(each));
  return {
    inventory,
    logs,
    messages: listMessages(inventory, logs, components).filter(
      ({ text }) => !CLOUDS.some(({ harmless }) => harmless?.test(text)),
    ),
    nodes,
    services: listLoadBalancers(inventory),
    workloads,
    components,
    controllers: components.filter(({ program }) => program.role === "cloud-controller"),
    launches: [
      ...launches,
      ...planned,
      ...readDistributionLaunches(nodes),
      ...logs.flatMap((log) => [...readKubeletFlags(log)]),
    ],
    clouds: CLOUDS.filter(isPresent),
    release: readRelease(
      options.kubernetesRelease ?? readText(nodes[0]?.info.kubeletVersion) ?? "",
    ),
  };
}
