/** The flags of Kubernetes' own programs, from kubeadm's settings, Nodes' annotations and texts. */
import { findObjects } from "../../manifests/index.js";
import { groupBy } from "../../shared/group-by.js";
import type { ClusterLog, ObjectName } from "../types.js";
import { parseCommandLine, splitWords } from "./command-line.js";
import { isFields, readField, readText } from "./fields.js";
import type { Inventory, KubeItem } from "./inventory.js";
import type { ClusterNode } from "./nodes.js";
import { Settings } from "./settings.js";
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

/** k3s and RKE2 record their flags on the Node, as a JSON list such as ["server","--disable-cloud-controller"]. */
const readRecordedArgs = ({ annotations }: ClusterNode) =>
  readText(annotations["k3s.io/node-args"] ?? annotations["rke2.io/node-args"]);

export function readDistributionFlags(node: ClusterNode): Settings | undefined {
  const recorded = readRecordedArgs(node);
  if (recorded === undefined) return undefined;
  return parseCommandLine(Array.from(recorded.matchAll(/"([^"]*)"/g), ([, word = ""]) => word))
    .flags;
}

/** `"--kubelet-arg","cloud-provider=external"`. Flags that name one Node are left out, so that Nodes are alike. */
const PASSED_ON = /"--(kube[a-z-]{3,20})-arg(?:=|", ?")-{0,2}(?!node-ip|provider-id)([^"]+)/g;

/** What k3s and RKE2 pass on to the programs inside them. They add flags of their own. */
export function* readDistributionLaunches(nodes: readonly ClusterNode[]): Generator<Launch> {
  const alike = groupBy(nodes, (node) => readRecordedArgs(node)?.match(PASSED_ON)?.join("") ?? "");
  for (const [recorded, [{ ref }]] of alike) {
    const passed = groupBy(recorded.matchAll(PASSED_ON), ([, program]) => program);
    for (const program of KUBERNETES_PROGRAMS) {
      const words = passed.get(program)?.map(([, , flag = ""]) => `--${flag}`);
      if (!words) continue;
      const flags = new Settings(parseCommandLine(words).flags.entries, false);
      yield { program, ref, release: undefined, flags, isRunning: true };
    }
  }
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
