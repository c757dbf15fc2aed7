/** Whether the Secrets, ConfigMaps, keys and account that a component refers to are there. */
import { groupBy } from "../../shared/group-by.js";
import { quoteText } from "../../shared/result.js";
import { findClosestName } from "../../shared/suggest.js";
import type { Cluster } from "../model/cluster.js";
import type { Component } from "../model/component.js";
import { readField, readList, readText } from "../model/fields.js";
import { formatKey } from "../model/inventory.js";
import { listKeys, listVolumeSources, readReference, type Reference } from "../model/stored.js";
import type { ObjectName } from "../types.js";
import type { ClusterRule, Finding, Gap } from "./rule.js";

type Use = Reference & { readonly usedBy: string };

/** What kubelet must find before it starts the Pod. */
function listRequired({ ref, workload }: Component): Use[] {
  const { pod } = workload;
  const ofVolumes = readList(pod.volumes).flatMap((volume) =>
    listVolumeSources(ref, volume).flatMap((source) =>
      [undefined, ...source.items.map((item) => readText(item, "key"))].map((key) => ({
        ...source,
        key,
        usedBy: `The volume ${quoteText(readText(volume, "name") ?? "")}`,
      })),
    ),
  );
  const ofVariables = readList(pod.containers).flatMap((container) => [
    ...readList(container, "envFrom").map((source) => ({
      usedBy: "envFrom",
      found: readReference(ref, source, "Ref"),
    })),
    ...readList(container, "env").map((variable) => ({
      usedBy: `The variable ${quoteText(readText(variable, "name") ?? "")}`,
      found: readReference(ref, readField(variable, "valueFrom"), "KeyRef"),
    })),
  ]);
  const uses = [
    ...ofVolumes,
    ...ofVariables.flatMap(({ usedBy, found }) => (found ? [{ ...found, usedBy }] : [])),
  ];
  return uses.filter(({ isOptional }) => !isOptional);
}

export const describeHolder = ({ kind, name }: ObjectName) => `${kind} ${quoteText(name)}`;

const MAX_LISTED_KEYS = 8;

export function describeKeys(keys: readonly string[]): string {
  if (keys.length === 0) return "It has no key at all.";
  return `It has only ${keys.slice(0, MAX_LISTED_KEYS).map(quoteText).join(", ")}${keys.length > MAX_LISTED_KEYS ? " and others" : ""}.`;
}

/** A container of it has been started, so kubelet found all that the Pod refers to. */
function hasStarted({ workload }: Component): boolean {
  const statuses = workload.pods.flatMap(({ fields }) =>
    readList(fields.status, "containerStatuses"),
  );
  const isStarted = (status: unknown) => Boolean(readText(status, "containerID"));
  return workload.state === "running" || (statuses.length > 0 && statuses.every(isStarted));
}

/**
 * The finding for an object that a component needs and the input lacks, or only a gap if the input
 * would not have held it. `usedBy` begins the message, and `consequence` follows ", so".
 */
export function reportAbsent(
  { inventory, messages }: Cluster,
  component: Component,
  {
    holder,
    usedBy,
    consequence,
    mayExist = false,
    isFailing = component.workload.state === "down" && !mayExist,
  }: {
    holder: ObjectName;
    usedBy: string;
    consequence: string;
    mayExist?: boolean;
    isFailing?: boolean;
  },
): Finding | Gap {
  const { kind, name, namespace } = holder;
  const [elsewhere] = inventory.listNamed(kind, name);
  const meant = findClosestName(
    name,
    inventory.list(kind).map(({ ref }) => ref.name),
  );
  const isReported = messages.some(({ text }) =>
    text.replaceAll("\\", "").includes(`"${name}" not found`),
  );

  const isProved =
    inventory.isComplete(kind) ||
    (isReported && !mayExist) ||
    (isFailing && (elsewhere !== undefined || inventory.wouldHold(kind, namespace)));
  if (!isProved && (mayExist || meant === undefined)) return { lacks: holder };

  let hint = `Create the ${kind}, or correct its name.`;
  if (elsewhere)
    hint = `One of that name is in the namespace ${quoteText(elsewhere.ref.namespace ?? "")}. It must be in this one.`;
  else if (meant) hint = `Did you mean ${quoteText(meant)}?`;
  return {
    object: holder,
    related: [component.ref],
    stops: component,
    severity: isProved ? "error" : "warning",
    message:
      `${usedBy} refers to the ${describeHolder(holder)}, ` +
      `which is ${isProved ? "missing from its namespace" : "not in the input"}, so ${consequence}.`,
    hint,
  };
}

export const WIRING_RULES: readonly ClusterRule[] = [
  {
    name: "missing-secret-or-configmap",
    code: "missing-object",
    severity: "error",
    explanation:
      "A component's volume or variable refers to a Secret or a ConfigMap that does not exist.",
    needs: ["Workload"],
    check: (cluster) =>
      cluster.components.flatMap((component) => {
        const absent = listRequired(component).filter(
          ({ holder }) => !cluster.inventory.find(holder),
        );
        const firstUses = [...groupBy(absent, ({ holder }) => formatKey(holder)).values()].map(
          ([first]) => first,
        );
        return firstUses.map((use) =>
          reportAbsent(cluster, component, {
            ...use,
            consequence: "the Pod cannot start",
            mayExist: hasStarted(component),
          }),
        );
      }),
  },
  {
    name: "missing-key",
    code: "missing-object-key",
    severity: "error",
    explanation:
      "A component's volume or variable refers to a key that its Secret or ConfigMap does not have.",
    needs: ["Workload"],
    *check({ components, inventory }) {
      for (const component of components) {
        for (const { holder, key, usedBy } of listRequired(component)) {
          const found = inventory.find(holder);
          if (!found || key === undefined || listKeys(found).includes(key)) continue;
          yield {
            object: found.ref,
            related: [component.ref],
            stops: component,
            message:
              `${usedBy} refers to the key ${quoteText(key)}, which the ${describeHolder(holder)} lacks, so a new Pod cannot start. ` +
              describeKeys(listKeys(found)),
            hint: "Add that key, or correct or remove the reference.",
          };
        }
      }
    },
  },
  {
    name: "missing-service-account",
    code: "missing-object",
    severity: "error",
    explanation: "A component's service account does not exist, so no Pod can be made.",
    needs: ["Workload"],
    *check(cluster) {
      for (const component of cluster.components) {
        const { account: holder, workload } = component;
        if (holder.name === "default" || workload.state !== "down" || workload.pods.length > 0)
          continue;
        if (cluster.inventory.find(holder)) continue;
        yield reportAbsent(cluster, component, {
          holder,
          usedBy: "serviceAccountName",
          consequence: "no Pod can be made",
        });
      }
    },
  },
];
