/** The flags of Kubernetes' own programs, from kubeadm's settings, Nodes' annotations and texts. */
import { findObjects } from "../../manifests/index.js";
import type { ClusterLog, ObjectName } from "../types.js";
import { parseCommandLine, splitWords } from "./command-line.js";
import { isFields, readField, readText } from "./fields.js";
import type { Inventory, KubeItem } from "./inventory.js";
import type { ClusterNode } from "./nodes.js";
import type { Settings } from "./settings.js";
import { readStored } from "./stored.js";

export const KUBERNETES_PROGRAMS = [
  "kubelet",
  "kube-apiserver",
  "kube-controller-manager",
  "kube-proxy",
] as const;

export type KubernetesProgram = (typeof KUBERNETES_PROGRAMS)[number];

/** How one of Kubernetes' own programs is started, or will be. */
export interface Launch {
  readonly program: KubernetesProgram;
  readonly ref: ObjectName;
  /** Left out if it is that of the cluster. */
  readonly release: string | undefined;
  readonly flags: Settings;
  /** It is known to run with these flags, so they do not stop it. */
  readonly isRunning?: boolean;
}

/** kubeadm has them as a map, and since its v1beta4 as a list of names and values. */
function readExtraArgs(args: unknown, implied: readonly string[] = []): Settings {
  const pairs: unknown[][] = Array.isArray(args)
    ? args.map((each) => [readField(each, "name"), readField(each, "value")])
    : Object.entries(isFields(args) ? args : {});
  const words = pairs.map(([name, value]) => `--${readText(name) ?? ""}=${readText(value) ?? ""}`);
  return parseCommandLine([...implied, ...words]).flags;
}

function* readClusterConfiguration(
  ref: ObjectName,
  settings: unknown,
  given?: string,
): Generator<Launch> {
  if (!isFields(settings)) return;
  const release = given ?? readText(settings.kubernetesVersion);
  const podSubnet = readText(settings.networking, "podSubnet");
  const ranges = podSubnet ? ["--allocate-node-cidrs=true", `--cluster-cidr=${podSubnet}`] : [];
  const apiServer = readExtraArgs(readField(settings.apiServer, "extraArgs"));
  const manager = readExtraArgs(readField(settings.controllerManager, "extraArgs"), ranges);
  yield { program: "kube-apiserver", ref, release, flags: apiServer };
  yield { program: "kube-controller-manager", ref, release, flags: manager };
}

function* readRegistration(
  ref: ObjectName,
  settings: unknown,
  release?: string,
): Generator<Launch> {
  if (!isFields(settings)) return;
  const flags = readExtraArgs(readField(settings.nodeRegistration, "kubeletExtraArgs"));
  yield { program: "kubelet", ref, release, flags };
}

/** Cluster API keeps kubeadm's settings in four kinds of object, each at another depth. */
function* readClusterApi({ ref, fields }: KubeItem): Generator<Launch> {
  const spec = readField(fields.spec, "template", "spec") ?? fields.spec;
  const settings = readField(spec, "kubeadmConfigSpec") ?? spec;
  const release = readText(spec, "version");
  yield* readClusterConfiguration(ref, readField(settings, "clusterConfiguration"), release);
  yield* readRegistration(ref, readField(settings, "initConfiguration"), release);
  yield* readRegistration(ref, readField(settings, "joinConfiguration"), release);
}

const KUBEADM_CONFIG = {
  kind: "ConfigMap",
  namespace: "kube-system",
  name: "kubeadm-config",
};

const CLUSTER_API_KINDS = [
  "KubeadmControlPlane",
  "KubeadmControlPlaneTemplate",
  "KubeadmConfig",
  "KubeadmConfigTemplate",
];

export function* readKubeadmSettings(inventory: Inventory): Generator<Launch> {
  for (const item of inventory.list(...CLUSTER_API_KINDS)) yield* readClusterApi(item);
  const configurations = inventory.list("ClusterConfiguration");
  for (const { ref, fields } of configurations) yield* readClusterConfiguration(ref, fields);
  const release = readText(configurations[0]?.fields.kubernetesVersion);
  for (const { ref, fields } of inventory.list("InitConfiguration", "JoinConfiguration")) {
    yield* readRegistration(ref, fields, release);
  }
  const stored = inventory.find(KUBEADM_CONFIG);
  const text = stored && readStored(stored, "ClusterConfiguration");
  if (text) yield* readClusterConfiguration(stored.ref, findObjects(text).objects[0]?.value);
}

/** The flags that k3s or RKE2 was started with, which it records on its Node. */
export function readDistributionFlags({ annotations }: ClusterNode): Settings | undefined {
  const recorded = readText(annotations["k3s.io/node-args"] ?? annotations["rke2.io/node-args"]);
  if (recorded === undefined) return undefined;
  // A JSON list of strings, such as ["server","--disable-cloud-controller"]
  return parseCommandLine(Array.from(recorded.matchAll(/"([^"]*)"/g), ([, word = ""]) => word))
    .flags;
}

/** Where kubelet's flags begin: after `KUBELET_EXTRA_ARGS=`, or after the program in a unit or in `ps`. */
const KUBELET_FLAGS =
  /^(?![ \t]*#).{0,200}?(?:KUBELET_\w*(?:ARGS|OPTS)=|\bkubelet[ \t]+(?=--))(.*)/gm;

/** Those in a file such as kubeadm-flags.env. Other files may add to them. */
export function* readKubeletFlags({ name, text }: ClusterLog): Generator<Launch> {
  if (!/KUBELET_|kubelet\s+(?:--|\\)/.test(text)) return;
  const lines = Array.from(
    text.replace(/\\\r?\n/g, " ").matchAll(KUBELET_FLAGS),
    ([, line = ""]) => line,
  );
  const { flags } = parseCommandLine(splitWords(lines.join(" ").replace(/["']/g, "")));
  if (flags.entries.length > 0)
    yield { program: "kubelet", ref: { kind: "File", name }, release: undefined, flags };
}
