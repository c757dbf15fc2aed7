/** What the commands ask of the model, short of a diagnosis. */
import type { ConfigProvider } from "../config/index.js";
import { buildCluster } from "./model/cluster.js";
import { listConfigFiles, readConfigOptions } from "./model/configs.js";
import { readList, readText } from "./model/fields.js";
import { isPodReady } from "./model/workloads.js";
import { runRules } from "./run-rules.js";
import type { ObjectName } from "./types.js";

/** A config that a controller or a driver opens. */
export interface ConfigUse {
  /** The Secret or ConfigMap. */
  readonly holder: ObjectName;
  readonly key: string;
  readonly provider: ConfigProvider;
  readonly consumer: string | undefined;
  readonly version: string | undefined;
  /** Set if the workload's variables or another file give the credentials. */
  readonly credentials?: "external" | undefined;
  /** The program reads it together with another file, which need not be among the objects. */
  readonly isLayer: boolean;
}

/** The configs among `objects` that a workload among them opens, each with how it is read. */
export function findConfigUses(objects: readonly unknown[]): ConfigUse[] {
  return buildCluster({ objects }, {}).components.flatMap((component) => {
    const [files, options] = [listConfigFiles(component), readConfigOptions(component)];
    const isLayer = files.length > 1;
    return files.flatMap(({ file }) =>
      options && file.state === "found"
        ? { holder: file.holder, key: file.key, isLayer, ...options }
        : [],
    );
  });
}

/** The Secrets and ConfigMaps that a diagnosis would read and that `objects` lacks. One may lead to another. */
export function listWantedObjects(objects: readonly unknown[]): ObjectName[] {
  const cluster = buildCluster({ objects }, {});
  runRules(cluster);
  return [...cluster.inventory.wanted.values()].filter(
    ({ kind }) => kind === "Secret" || kind === "ConfigMap",
  );
}

/** The namespaces in which controllers and drivers run. */
export function listComponentNamespaces(objects: readonly unknown[]): string[] {
  return [
    ...new Set(buildCluster({ objects }, {}).components.flatMap(({ ref }) => ref.namespace ?? [])),
  ];
}

/** A DaemonSet has a Pod on every Node, and most say the same. */
const MAX_PODS = 3;

/** The containers whose logs are worth reading, those of failing Pods first. */
export function listLogSources(objects: readonly unknown[]) {
  return buildCluster({ objects }, {}).components.flatMap(({ workload }) =>
    workload.pods
      .toSorted((a, b) => Number(isPodReady(a)) - Number(isPodReady(b)))
      .slice(0, MAX_PODS)
      .flatMap(({ ref, fields }) =>
        readList(fields.status, "containerStatuses")
          .filter((status) => readText(status, "containerID"))
          .map((status) => ({ pod: ref, container: readText(status, "name") ?? "" })),
      ),
  );
}
