/** A container that runs a program that we know, with what it is given: flags, variables and files. */
import type { ClusterLog, ObjectName } from "../types.js";
import type { Cloud, Program } from "../providers/cloud.js";
import type { CommandLine } from "./command-line.js";
import { readText } from "./fields.js";
import { type Inventory, nameBeside } from "./inventory.js";
import { isAtLeast, type Since } from "../../shared/releases.js";
import { parseBoolean, type Setting, type Settings } from "./settings.js";
import { findMount, type OpenedFile, openInVolume } from "./stored.js";
import type { Workload } from "./workloads.js";

export interface Container extends CommandLine {
  readonly name: string;
  readonly fields: unknown;
  /** The image's repository, without its tag. */
  readonly image: string;
  readonly tag: string;
  readonly environment: Settings;
}

/** The loops of a cloud controller, by their older names. `--controllers` also takes the others. */
const LOOPS = {
  "cloud-node": ["cloud-node-controller"],
  "cloud-node-lifecycle": ["cloud-node-lifecycle-controller"],
  service: ["service-lb-controller"],
  route: ["node-route-controller"],
  nodeipam: ["node-ipam-controller", "node-ipam"],
};

type Loop = keyof typeof LOOPS;

/** Whether `--controllers` leaves this loop on. Its first item that names the loop decides. */
export function runsLoop(flags: Settings, loop: Loop): boolean {
  const items = flags.list("--controllers");
  const named = items.find((item) => [loop, ...LOOPS[loop]].includes(item.replace(/^-/, "")));
  return named ? !named.startsWith("-") : items.length === 0 || items.includes("*");
}

/** What recognising a container finds out. The rest of a component follows from it. */
type Recognised = Pick<
  Component,
  "program" | "cloud" | "release" | "isRebuilt" | "workload" | "container" | "sidecars"
>;

export class Component {
  readonly program: Program;
  readonly cloud: Cloud | undefined;
  /** The program's own release, such as `1.31.1`. */
  readonly release: string | undefined;
  /** Someone else built its image, and may have changed the program. */
  readonly isRebuilt: boolean;
  readonly workload: Workload;
  readonly container: Container;
  /** The Pod's other containers. */
  readonly sidecars: readonly Container[];
  readonly ref: ObjectName;
  readonly flags: Settings;
  readonly environment: Settings;

  constructor(
    recognised: Recognised,
    readonly inventory: Inventory,
    private readonly texts: readonly ClusterLog[],
  ) {
    this.program = recognised.program;
    this.cloud = recognised.cloud;
    this.release = recognised.release;
    this.isRebuilt = recognised.isRebuilt;
    this.workload = recognised.workload;
    this.container = recognised.container;
    this.sidecars = recognised.sidecars;
    this.ref = this.workload.ref;
    this.flags = this.container.flags;
    this.environment = this.container.environment;
  }

  /** The release of Kubernetes' libraries that it is built on, which decides the common flags. */
  get libraryRelease(): string | undefined {
    const { release, program } = this;
    if (!program.libraries || release === undefined) return release;
    return program.libraries.findLast(([since]) => isAtLeast(release, since))?.[1];
  }

  get account(): ObjectName {
    const { pod, ref } = this.workload;
    return nameBeside(
      ref,
      "ServiceAccount",
      readText(pod.serviceAccountName ?? pod.serviceAccount) || "default",
    );
  }

  /** The half of a CSI driver that runs on each Node and mounts volumes. */
  get isNodePlugin(): boolean {
    return (
      this.program.role === "csi-driver" &&
      (this.ref.kind === "DaemonSet" || this.registrar !== undefined) &&
      !this.findSidecar("csi-provisioner")
    );
  }

  /** The sidecar that tells kubelet of a node plugin. */
  get registrar(): Container | undefined {
    return this.sidecars.find(({ flags }) => flags.isSet("--kubelet-registration-path"));
  }

  /** The name of a CSI driver, as a StorageClass's `provisioner` gives it. */
  get driver(): string | undefined {
    // The name is shown, so it may not come from a Secret.
    const show = (setting: Setting | undefined) => (setting?.isSecret ? undefined : setting?.value);
    const registered = show(this.registrar?.flags.find("--kubelet-registration-path"));
    return (
      show(this.flags.find("--drivername")) ??
      this.program.driver ??
      registered?.split(/[/\\]+/).at(-2)
    );
  }

  /** Its csi-provisioner passes on no zone. The gate for that is on by default from 5.0. */
  get ignoresTopology(): boolean {
    const provisioner = this.findSidecar("csi-provisioner");
    const gate = provisioner?.flags
      .list("--feature-gates")
      .findLast((each) => each.startsWith("Topology="));
    if (gate) return parseBoolean(gate.slice("Topology=".length)) === false;
    return provisioner?.flags.isComplete === true && /^v?[1-4]\.\d\./.test(provisioner.tag);
  }

  findSidecar(image: string): Container | undefined {
    return this.sidecars.find((each) => each.image.includes(image));
  }

  /** Unknown releases count as the newest. */
  isAtLeast(release: Since): boolean {
    return isAtLeast(this.release, release);
  }

  /** The file at `path` in the container. One on the host is found if a text of the input has its name. */
  open(path: string): OpenedFile {
    const mount = findMount(this.workload.pod, this.container.fields, path);
    if (!mount) return { state: "not-mounted" };
    const hostPath = readText(mount.volume, "hostPath", "path");
    if (hostPath === undefined)
      return openInVolume(this.inventory, this.ref, mount.volume, mount.inside);
    const key = `${hostPath}/${mount.inside}`.split("/").findLast(Boolean) ?? "";
    const [copy, other] = this.texts.filter(({ name }) => name.split(/[/\\]/).at(-1) === key);
    if (!copy || other) return { state: "unknown" };
    return { state: "found", holder: { kind: "File", name: copy.name }, key, text: copy.text };
  }
}
