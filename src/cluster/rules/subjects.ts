/** Ties a message to an object of the input. No name is taken from the message itself. */
import type { Component } from "../model/component.js";
import { readList, readText } from "../model/fields.js";
import type { KubeItem } from "../model/inventory.js";
import type { Message } from "../model/messages.js";
import { isReady, readNode } from "../model/nodes.js";
import type { Cloud, Sentence } from "../providers/cloud.js";
import type { ObjectName } from "../types.js";
import type { Explained, Finding } from "./rule.js";

export interface Subject {
  readonly object: ObjectName;
  /** The object looks sound now, so the message may be an old one. */
  readonly hasRecovered: boolean;
  readonly component?: Component;
}

/** How much of a message is searched. A dump of a request can make a line megabytes long. */
export const MAX_SEARCHED = 4000;

/** An object of this kind whose name, or `NAMESPACE/NAME`, is a whole word of the message. */
function findMentioned(
  { inventory }: Explained,
  message: Message,
  kind: string,
): KubeItem | undefined {
  if (message.object?.kind === kind) return inventory.get(message.object);
  for (const [word] of message.text.slice(0, MAX_SEARCHED).matchAll(/[\w-]+(?:[./][\w-]+)*/g)) {
    const [name = "", namespace] = word.split("/").reverse();
    const found = inventory.get(
      kind === "Node" || !namespace ? { kind, name } : { kind, namespace, name },
    );
    if (found) return found;
  }
  return undefined;
}

function isSound(item: KubeItem): boolean {
  const { ref, fields } = item;
  if (ref.kind === "Service") return readList(fields.status, "loadBalancer", "ingress").length > 0;
  if (ref.kind !== "Node") return readText(fields.status, "phase") === "Bound";
  const node = readNode(item);
  return !node.isUninitialized && isReady(node);
}

const ROLES: Partial<Record<Sentence["about"], readonly string[]>> = {
  Node: ["cloud-controller", "node-manager"],
  Service: ["cloud-controller"],
  "cloud-controller": ["cloud-controller", "node-manager"],
  PersistentVolumeClaim: ["csi-driver"],
  "csi-driver": ["csi-driver"],
};

/** A log whose name does not say whose it is belongs, most likely, to a component that is down. */
function guessComponent(
  { components }: Explained,
  { origin }: Message,
  about: Sentence["about"],
  cloud?: Cloud,
) {
  const byName = /csi|cinder|ebs|disk/i.test(origin.name) ? ROLES["csi-driver"] : undefined;
  const roles = ROLES[about] ?? byName;
  const candidates = components.filter(
    (each) =>
      each.workload.replicas > 0 &&
      (roles?.includes(each.program.role) ?? true) &&
      (!cloud || each.cloud === cloud),
  );
  const isController = ({ program }: Component) => program.role === "cloud-controller";
  return (
    candidates.find(({ workload }) => workload.state === "down") ??
    candidates.find(isController) ??
    candidates[0]
  );
}

export function findSubject(
  cluster: Explained,
  message: Message,
  about: Sentence["about"],
  cloud?: Cloud,
): Subject {
  const item = /^[A-Z]/.test(about) ? findMentioned(cluster, message, about) : undefined;
  if (item) return { object: item.ref, hasRecovered: isSound(item) };
  // An Event outlives its object.
  if (message.object?.kind === about)
    return { object: message.object, hasRecovered: cluster.inventory.has(about) };
  const isKubelets = message.origin.kind === "File" && message.origin.name.includes("kubelet");
  const component =
    message.component ??
    (isKubelets && about === "program"
      ? undefined
      : guessComponent(cluster, message, about, cloud));
  if (!component) return { object: message.object ?? message.origin, hasRecovered: false };
  return { object: component.ref, hasRecovered: component.workload.state === "running", component };
}

/** The Service, claim or Node that a message is about, or else the program that printed it. */
export function findAnySubject(cluster: Explained, message: Message): Subject {
  const kinds = ["Service", "PersistentVolumeClaim", "Node"] as const;
  const kind = kinds.find(
    (each) => message.object?.kind === each || findMentioned(cluster, message, each),
  );
  return findSubject(cluster, message, kind ?? "program");
}

/** The part of a finding that says what it is about, and where it was read. */
export function placeFinding(
  { origin, line }: Message,
  { object, hasRecovered, component }: Subject,
): Omit<Finding, "message" | "hint"> {
  return {
    object,
    severity: hasRecovered ? "warning" : "error",
    ...(line === undefined ? { related: [origin] } : { source: origin.name, line }),
    ...(component && !hasRecovered && { stops: component }),
  };
}
