/** Whether what a component refers to is there: Secrets, ConfigMaps, their keys, and files. */
import { groupBy } from "../../shared/group-by.js";
import { listChoices } from "../../shared/text/words.js";
import { validateConfig } from "../../config/index.js";
import { quoted } from "../../shared/result.js";
import { closest } from "../../shared/suggest.js";
import type { Cluster } from "../model/cluster.js";
import type { Component } from "../model/component.js";
import { listConfigFiles, type NamedFile, prepareConfig } from "../model/configs.js";
import { readField, readList, readText } from "../model/fields.js";
import { formatKey } from "../model/inventory.js";
import { seemsToWork } from "../model/queries.js";
import {
  findMount,
  listKeys,
  listVolumeSources,
  readReference,
  type Reference,
} from "../model/stored.js";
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
        usedBy: `The volume ${quoted(readText(volume, "name") ?? "")}`,
      })),
    ),
  );
  const ofVariables = readList(pod.containers).flatMap((container) => [
    ...readList(container, "envFrom").map((source) => ({
      usedBy: "envFrom",
      found: readReference(ref, source, "Ref"),
    })),
    ...readList(container, "env").map((variable) => ({
      usedBy: `The variable ${quoted(readText(variable, "name") ?? "")}`,
      found: readReference(ref, readField(variable, "valueFrom"), "KeyRef"),
    })),
  ]);
  const uses = [
    ...ofVolumes,
    ...ofVariables.flatMap(({ usedBy, found }) => (found ? [{ ...found, usedBy }] : [])),
  ];
  return uses.filter(({ isOptional }) => !isOptional);
}

const describeHolder = ({ kind, name }: ObjectName) => `${kind} ${quoted(name)}`;

const MAX_LISTED_KEYS = 8;

function describeKeys(keys: readonly string[]): string {
  if (keys.length === 0) return "It has no key at all.";
  return `It has only ${keys.slice(0, MAX_LISTED_KEYS).map(quoted).join(", ")}${keys.length > MAX_LISTED_KEYS ? " and others" : ""}.`;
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
  }: { holder: ObjectName; usedBy: string; consequence: string; mayExist?: boolean },
): Finding | Gap {
  const { kind, name, namespace } = holder;
  const [elsewhere] = inventory.listNamed(kind, name);
  const meant = closest(
    name,
    inventory.list(kind).map(({ ref }) => ref.name),
  );
  const isReported = messages.some(({ text }) =>
    text.replaceAll("\\", "").includes(`"${name}" not found`),
  );
  const isFailing = component.workload.state === "down" && !mayExist;
  const isProved =
    inventory.isComplete(kind) ||
    (isReported && !mayExist) ||
    (isFailing && (elsewhere !== undefined || inventory.wouldHold(kind, namespace)));
  if (!isProved && (mayExist || meant === undefined)) return { lacks: holder };

  let hint = `Create the ${kind}, or correct its name.`;
  if (elsewhere)
    hint = `One of that name is in the namespace ${quoted(elsewhere.ref.namespace ?? "")}. It must be in this one.`;
  else if (meant) hint = `Did you mean ${quoted(meant)}?`;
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

function checkFile(
  component: Component,
  { namedBy, path, file, mayBeInImage }: NamedFile,
): (Finding | Gap)[] {
  const opens = `${namedBy} makes ${component.program.name} open ${path ?? "a file"}`;
  const common = { stops: component, related: [component.ref] };
  switch (file.state) {
    case "no-such-key":
      return [
        {
          ...common,
          code: "missing-object-key",
          object: file.holder,
          message:
            `${opens}, but the ${describeHolder(file.holder)} gives no key ${path ? quoted(file.key) : "of that name"} there. ` +
            describeKeys(file.files),
          hint: "A key becomes a file of the same name. Rename the key, or change the path.",
        },
      ];
    case "directory":
      return [
        {
          ...common,
          object: file.holder,
          message: `${opens}, which is a directory: the whole ${describeHolder(file.holder)} is mounted there.`,
          hint: "Add the key's name to the path, or mount that one key with subPath.",
        },
      ];
    case "not-mounted": {
      // A webhook may add the volume when the Pod is made.
      const isInjected = Object.keys(component.workload.annotations).some((name) =>
        /vault|inject/.test(name),
      );
      const mounts = readList(component.container.fields, "volumeMounts").map((each) =>
        quoted(readText(each, "mountPath") ?? ""),
      );
      return [
        {
          object: component.ref,
          stops: component,
          severity: isInjected || mayBeInImage ? "warning" : "error",
          message: `${opens}, but no volume is mounted there, so the container has no such file${mayBeInImage ? " unless its image does" : ""}.`,
          hint:
            "Mount the Secret or ConfigMap that holds it (volumeMounts)" +
            `${mounts.length > 0 ? `, or use a path under ${listChoices(mounts)}` : ""}.`,
        },
      ];
    }
    default:
      return [];
  }
}

function checkConfig(cluster: Cluster, component: Component): (Finding | Gap)[] {
  const prepared = prepareConfig(component);
  if (!prepared) {
    return listConfigFiles(component).flatMap(({ file, path }): Gap[] =>
      file.state === "unknown"
        ? [{ lacks: file.holder ?? { kind: "File", name: path ?? "config" } }]
        : [],
    );
  }
  const { files, input, options } = prepared;
  const isWorking = seemsToWork(cluster, component);
  return validateConfig(input, options).map(({ hint = "", ...diagnostic }) => {
    const { holder = component.ref, key = "" } =
      files.find((each) => each.key === diagnostic.source) ?? files[0] ?? {};
    return {
      ...diagnostic,
      ...(isWorking && { severity: "warning" }),
      hint,
      object: holder,
      related: [component.ref],
      source: key,
    };
  });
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
              `${usedBy} refers to the key ${quoted(key)}, which the ${describeHolder(holder)} lacks, so a new Pod cannot start. ` +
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
  {
    name: "config-path",
    code: "file-not-mounted",
    severity: "error",
    explanation: "The path at which a component opens its config leads to no file.",
    needs: ["Workload"],
    check: ({ components }) =>
      components.flatMap((each) =>
        listConfigFiles(each).flatMap((named) => checkFile(each, named)),
      ),
  },
  {
    name: "config-content",
    code: "missing-key",
    severity: "error",
    explanation:
      "The config that a component opens is validated for that program and release. Each finding keeps its own code.",
    needs: ["Workload"],
    check: (cluster) => cluster.components.flatMap((each) => checkConfig(cluster, each)),
  },
  {
    name: "paths-in-config",
    code: "file-not-mounted",
    severity: "error",
    explanation: "A path inside the config, such as that of a CA's certificate, leads to no file.",
    needs: ["Workload"],
    check: ({ components }) =>
      components.flatMap((each) =>
        (each.program.config?.openNamedFiles?.(each) ?? []).flatMap((named) =>
          checkFile(each, named),
        ),
      ),
  },
  {
    name: "host-certificates-are-links",
    code: "file-not-mounted",
    severity: "warning",
    explanation:
      "A component mounts /etc/ssl/certs from a Flatcar host, where it holds only links.",
    needs: ["Workload", "Node"],
    *check({ components, nodes }) {
      if (!nodes.some(({ info }) => readText(info.osImage)?.startsWith("Flatcar"))) return;
      for (const { workload, container, ref } of components) {
        const isFromHost = (path: string) =>
          readText(findMount(workload.pod, container.fields, path)?.volume, "hostPath", "path") !==
          undefined;
        if (!isFromHost("/etc/ssl/certs") || isFromHost("/usr/share/ca-certificates")) continue;
        yield {
          object: ref,
          message:
            "The container mounts the host's /etc/ssl/certs. " +
            "On Flatcar that has links into /usr/share/ca-certificates, so it may trust no certificate.",
          hint: "Remove that hostPath volume, since the image has its own certificates. Or mount /usr/share/ca-certificates too.",
        };
      }
    },
  },
  {
    name: "host-path-read-only",
    code: "file-not-mounted",
    severity: "warning",
    explanation:
      "A component that is down has kubelet make a directory under /usr, on a system where that is read-only.",
    needs: ["Workload", "Node"],
    *check({ components, nodes }) {
      const isSealed = nodes.some(({ info }) =>
        /Flatcar|CoreOS|Talos|Container-Optimized/.test(readText(info.osImage) ?? ""),
      );
      for (const { workload, ref } of isSealed ? components : []) {
        const path = readList(workload.pod.volumes)
          .filter((volume) => readText(volume, "hostPath", "type")?.endsWith("OrCreate"))
          .map((volume) => readText(volume, "hostPath", "path"))
          .find((each) => each?.startsWith("/usr/"));
        if (!path || workload.state !== "down") continue;
        yield {
          object: ref,
          message: `The Nodes' /usr is read-only, so kubelet cannot make the hostPath ${quoted(path)} if it is missing, and the Pod cannot start.`,
          hint: "Remove that volume and its mount. No cloud controller needs the directory of FlexVolume plugins.",
        };
      }
    },
  },
];
