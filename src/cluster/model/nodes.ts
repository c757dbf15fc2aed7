/** What the rules need to know of a Node. */
import { INSTANCE_LABELS, UNINITIALIZED_TAINT } from "../../reconcile/node.js";
import { contains, parseCidr, parseIp } from "../../shared/ip.js";
import type { ObjectName } from "../types.js";
import { type Fields, findItem, readList, readMap, readText, readTexts } from "./fields.js";
import type { KubeItem } from "./inventory.js";

export interface ClusterNode {
  readonly ref: ObjectName;
  readonly fields: Fields;
  readonly labels: Fields;
  readonly annotations: Fields;
  readonly taints: readonly unknown[];
  /** Empty if it has none. */
  readonly providerId: string;
  /** It has the taint that only a cloud controller removes. */
  readonly isUninitialized: boolean;
  /** `status.nodeInfo`, with `kubeletVersion` and `systemUUID`. */
  readonly info: Fields;
}

export function readNode({ ref, fields }: KubeItem): ClusterNode {
  const taints = readList(fields.spec, "taints");
  return {
    ref,
    fields,
    labels: readMap(fields.metadata, "labels"),
    annotations: readMap(fields.metadata, "annotations"),
    taints,
    providerId: readText(fields.spec, "providerID") ?? "",
    isUninitialized: findItem(taints, "key", UNINITIALIZED_TAINT) !== undefined,
    info: readMap(fields.status, "nodeInfo"),
  };
}

export function findCondition({ fields }: ClusterNode, type: string): unknown {
  return findItem(readList(fields.status, "conditions"), "type", type);
}

export function isReady(node: ClusterNode): boolean {
  return readText(findCondition(node, "Ready"), "status") === "True";
}

export function readZone({ labels }: ClusterNode): string | undefined {
  return readText(labels[INSTANCE_LABELS.zone.stable] ?? labels[INSTANCE_LABELS.zone.beta]);
}

export function readRegion({ labels }: ClusterNode): string | undefined {
  return readText(labels[INSTANCE_LABELS.region.stable] ?? labels[INSTANCE_LABELS.region.beta]);
}

export function listZones(nodes: readonly ClusterNode[]): string[] {
  return [...new Set(nodes.map(readZone))].filter((zone) => zone !== undefined);
}

export function listAddresses({ fields }: ClusterNode, type: string): string[] {
  const addresses: string[] = [];
  for (const each of readList(fields.status, "addresses")) {
    const address = readText(each, "type") === type ? readText(each, "address") : undefined;
    if (address !== undefined) addresses.push(address);
  }
  return addresses;
}

export function listPodRanges({ fields }: ClusterNode): string[] {
  const ranges = readTexts(fields.spec, "podCIDRs");
  const only = readText(fields.spec, "podCIDR");
  return ranges.length === 0 && only ? [only] : ranges;
}

/** The text before `://` in the Node's provider ID, or nothing. */
export function readScheme({ providerId }: ClusterNode): string | undefined {
  const end = providerId.indexOf("://");
  return end > 0 ? providerId.slice(0, end) : undefined;
}

const PRIVATE_RANGES = [
  "10.0.0.0/8",
  "172.16.0.0/12",
  "192.168.0.0/16",
  "100.64.0.0/10",
  "169.254.0.0/16",
  "127.0.0.0/8",
].flatMap((text) => parseCidr(text) ?? []);

export function isPrivateIpv4(address: string): boolean {
  const ip = parseIp(address);
  return ip !== undefined && PRIVATE_RANGES.some((range) => contains(range, ip));
}

/**
 * Makes a test of whether some Node fits a selector such as `role=edge,ssd`, where a key alone takes
 * any value. Terms with `!`, `in` or `notin` are not looked into, and fit every Node.
 */
export function makeSelectorTest(nodes: readonly ClusterNode[]): (selector: string) => boolean {
  const answers = new Map<string, boolean>();
  return (selector) => {
    const terms = (selector.includes("(") ? [] : selector.replaceAll(" ", "").split(","))
      .filter((term) => /^[^!<>]+$/.test(term))
      .map((term) => term.split(/==?/));
    const fits = ({ labels }: ClusterNode) =>
      terms.every(
        ([key = "", value]) => key in labels && (!value || readText(labels[key]) === value),
      );
    const answer = answers.get(selector) ?? nodes.some(fits);
    answers.set(selector, answer);
    return answer;
  };
}
