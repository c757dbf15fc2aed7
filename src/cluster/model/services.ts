/** What the rules need to know of a Service of the type LoadBalancer. */
import type { ObjectName } from "../types.js";
import { type Fields, readList, readMap, readText } from "./fields.js";
import type { Inventory } from "./inventory.js";
import { Settings } from "./settings.js";

export interface ClusterService {
  readonly ref: ObjectName;
  readonly spec: Fields;
  readonly labels: Fields;
  readonly annotations: Settings;
  readonly ports: readonly unknown[];
  /** The IP addresses in its status. */
  readonly ips: readonly string[];
  /** It was read from a running cluster, and has no address there. */
  readonly isPending: boolean;
  /** It has an address, so its load balancer was made. */
  readonly hasAddress: boolean;
}

export function listLoadBalancers(inventory: Inventory): ClusterService[] {
  return inventory
    .list("Service")
    .filter(({ fields }) => readText(fields.spec, "type") === "LoadBalancer")
    .map(({ ref, isLive, fields }) => {
      const ingress = readList(fields.status, "loadBalancer", "ingress");
      const hasAddress = ingress.length > 0;
      return {
        ref,
        spec: readMap(fields.spec),
        labels: readMap(fields.metadata, "labels"),
        annotations: Settings.fromMap(readMap(fields.metadata, "annotations")),
        ports: readList(fields.spec, "ports"),
        ips: ingress.flatMap((each) => readText(each, "ip") ?? []),
        isPending: isLive && !hasAddress,
        hasAddress,
      };
    });
}

export function listProtocols({ ports }: ClusterService): string[] {
  return [...new Set(ports.map((port) => readText(port, "protocol") ?? "TCP"))];
}
