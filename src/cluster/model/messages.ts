/** What programs said of their failures: in logs, in Events, and in the statuses of Pods. */
import {
  type Classification,
  classifyError,
  type DeletionStep,
  readLog,
} from "../../errors/index.js";
import type { ClusterLog, ObjectName } from "../types.js";
import type { Component } from "./component.js";
import { readField, readList, readText } from "./fields.js";
import type { Inventory, KubeItem } from "./inventory.js";

export interface Message {
  /** It may hold a secret, so it is only ever matched. */
  readonly text: string;
  /** The log or the Event. */
  readonly origin: ObjectName;
  readonly line?: number;
  /** The component that printed it, or whose Pod it is about, if that is known. */
  readonly component?: Component | undefined;
  /** The object that an Event is about. */
  readonly object?: ObjectName;
  /** Set if it reports a failure of cloud controllers or drivers. */
  readonly classification?: Classification | undefined;
  readonly deletion?: DeletionStep | undefined;
}

/** The component whose workload has the longest name that `name` holds. */
function findComponentNamed(components: readonly Component[], name: string): Component | undefined {
  const named = components.filter(({ ref }) => ref.name !== "" && name.includes(ref.name));
  return named.sort((a, b) => b.ref.name.length - a.ref.name.length)[0];
}

function readLogMessages(
  inventory: Inventory,
  components: readonly Component[],
  log: ClusterLog,
): Message[] {
  const component = findComponentNamed(components, log.name);
  // A dump of a cluster has the log of every Pod, and most are about other things.
  const parts = log.name.replace(/\.(?:log|txt)$/, "").split(/[/\\]/);
  if (!component && parts.some((part) => inventory.listNamed("Pod", part).length > 0)) return [];
  const origin = { kind: "File", name: log.name };
  return readLog(log.text).map(({ message: text, line, classification, deletion }) => ({
    text,
    origin,
    line,
    component,
    classification,
    deletion,
  }));
}

/** The reasons of the Events that cloud controllers and drivers cause, on any object. */
const CLOUD_REASON =
  /LoadBalancer|Route|Provisioning|Attach|VolumeResize|VolumeFailed|DeletingNode/;

/** Those of Events about storage, which may be about any Pod. */
const STORAGE_REASON = /Mount|Volume|Snapshot|FailedScheduling/;

function readEvent({ ref, fields }: KubeItem, components: readonly Component[]): Message[] {
  const about = fields.involvedObject ?? fields.regarding;
  const [kind = "", name = "", namespace] = ["kind", "name", "namespace"].map((key) =>
    readText(about, key),
  );
  const reason = readText(fields.reason) ?? "";
  const text = readText(fields.message ?? fields.note) ?? "";
  if (reason === "DeletingNode") {
    return [{ text, origin: ref, deletion: { node: name, step: "attempt", channel: "event" } }];
  }
  if (readText(fields.type) !== "Warning") return [];
  const isWorkload = ["Pod", "ReplicaSet", "DaemonSet", "StatefulSet"].includes(kind);
  const component = isWorkload ? findComponentNamed(components, name) : undefined;
  // Other programs fail too, and in the same words: a name is not found, a request is forbidden.
  if (
    !component &&
    !CLOUD_REASON.test(reason) &&
    !STORAGE_REASON.test(reason) &&
    kind !== "Service"
  )
    return [];
  const object = namespace ? { kind, namespace, name } : { kind, name };
  const classification = CLOUD_REASON.test(reason) ? classifyError(text) : undefined;
  const deletion =
    reason === "DeletingNodeFailed"
      ? ({ node: name, step: "failure", channel: "event" } as const)
      : undefined;
  return [{ text: `${reason} ${text}`, origin: ref, component, object, classification, deletion }];
}

function readPodStatuses(component: Component): Message[] {
  return component.workload.pods.flatMap(({ ref, fields }) =>
    readList(fields.status, "containerStatuses")
      .filter((status) => readText(status, "ready") !== "true")
      .flatMap((status) => [
        readField(status, "state", "waiting"),
        readField(status, "lastState", "terminated"),
      ])
      .flatMap((state) => readText(state, "message") ?? [])
      .map((text) => ({ text, origin: ref, component })),
  );
}

export function listMessages(
  inventory: Inventory,
  logs: readonly ClusterLog[],
  components: readonly Component[],
): Message[] {
  return [
    ...logs.flatMap((log) => readLogMessages(inventory, components, log)),
    ...inventory.list("Event").flatMap((event) => readEvent(event, components)),
    ...components.flatMap(readPodStatuses),
  ];
}
