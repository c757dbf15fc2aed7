/** Which containers run a cloud controller, a CSI driver or one of Kubernetes' own programs. */
import { groupBy } from "../../shared/group-by.js";
import { CLOUDS } from "../providers/index.js";
import { OTHER_CONTROLLER, OTHER_DRIVER } from "../providers/other-clouds.js";
import type { ClusterLog } from "../types.js";
import { readCommandLine } from "./command-line.js";
import { Component, type Container } from "./component.js";
import { readList, readText, readTexts } from "./fields.js";
import type { Inventory } from "./inventory.js";
import { KUBERNETES_PROGRAMS, type Launch } from "./kubernetes-flags.js";
import { Settings } from "./settings.js";
import { readEnvironment } from "./stored.js";
import type { Workload } from "./workloads.js";

/** Each program that we know has one of these in its image or command. Other workloads are not read. */
const TELLTALE =
  /cloud|csi|ccm|cpi|kube-(?:apiserver|controller|proxy)|hyperkube|persistent-disk|filestore/;

/** Without its variables, which may come from Secrets that are none of our business. */
function readContainer(fields: unknown, environment = new Settings([], false)): Container {
  const [named = ""] = (readText(fields, "image") ?? "").split("@");
  const colon = named.lastIndexOf(":");
  const hasTag = colon > named.lastIndexOf("/");
  return {
    name: readText(fields, "name") ?? "",
    fields,
    image: hasTag ? named.slice(0, colon) : named,
    tag: hasTag ? named.slice(colon + 1) : "",
    environment,
    ...readCommandLine(fields, environment),
  };
}

/** `1.31.1` for `v1.31.1-eks-1`, and for GCE's `v31.1.0`, `1.31.1` too. */
export function readRelease(tag: string): string | undefined {
  const [, major, minor, patch] = /^v?(\d{1,2})\.(\d{1,3})(\.\d{1,3})?(?!\d)/.exec(tag) ?? [];
  if (major === undefined || minor === undefined) return undefined;
  return Number(major) >= 20 ? `1.${major}.${minor}` : `${major}.${minor}${patch ?? ""}`;
}

const PROGRAMS = CLOUDS.flatMap((cloud) => cloud.programs.map((program) => ({ cloud, program })));

/** The executable decides, then the image, and for a rebuilt controller its `--cloud-provider`. */
function recogniseProgram({ words, image, flags }: Container) {
  const byName = PROGRAMS.find(
    ({ cloud, program }) =>
      words.includes(program.name) || words.includes(`${cloud.name}-${program.name}`),
  );
  const known =
    byName ?? PROGRAMS.find(({ program }) => !program.sharesImage && program.image.test(image));
  if (known) return known;
  if (![image, ...words].some((name) => OTHER_CONTROLLER.image.test(name))) return undefined;
  const provider = flags.get("--cloud-provider");
  if (provider === undefined && !flags.isSet("--cloud-config")) return undefined;
  const rebuilt = PROGRAMS.find(
    ({ cloud, program }) => cloud.providerName === provider && program.role === "cloud-controller",
  );
  return rebuilt ?? { cloud: undefined, program: OTHER_CONTROLLER };
}

function findLaunch(workload: Workload, { words, image, tag, flags }: Container): Launch[] {
  const program = KUBERNETES_PROGRAMS.find(
    (name) => words.includes(name) || image.endsWith(`/${name}`),
  );
  const isRunning = workload.state === "running";
  return program
    ? [{ program, ref: workload.ref, release: readRelease(tag), flags, isRunning }]
    : [];
}

/** Sidecars that Kubernetes makes for every driver, some of which ship in a driver's own registry. */
const SIDECAR =
  /(?:csi-(?:provisioner|attacher|resizer|snapshotter)|registrar|liveness-?probe|syncer)[\w-]*$/;

function findComponents(containers: readonly Container[]) {
  const own = containers.filter(({ image }) => !SIDECAR.test(image));
  const recognised = own.flatMap((container) => {
    const found = recogniseProgram(container);
    return found ? [{ ...found, container }] : [];
  });
  // A helper may reuse a driver's image. The driver itself is the one that serves an endpoint.
  const known = Array.from(
    groupBy(recognised, ({ program }) => program).values(),
    (group) => group.find(({ container }) => container.flags.isSet("--endpoint")) ?? group[0],
  );
  const isDriver = containers.some(({ image }) => /csi-provisioner|driver-registrar/.test(image));
  if (known.length > 0 || !isDriver || !own[0]) return known;
  return [{ cloud: undefined, program: OTHER_DRIVER, container: own[0] }];
}

export function recogniseWorkloads(
  inventory: Inventory,
  workloads: readonly Workload[],
  texts: readonly ClusterLog[],
) {
  const components: Component[] = [];
  const launches: Launch[] = [];
  for (const workload of workloads) {
    const written = readList(workload.pod.containers);
    const names = written.flatMap((each) => [
      readText(each, "image"),
      readText(readList(each, "command")[0]),
      // OpenShift hides an image's name, and starts the program from a script.
      ...readTexts(each, "command").filter((word) => /--cloud-provider|--node-name/.test(word)),
    ]);
    if (!names.some((name) => TELLTALE.test(name ?? ""))) continue;
    const containers = written.map((each) => readContainer(each));
    launches.push(...containers.flatMap((container) => findLaunch(workload, container)));
    for (const { cloud, program, container } of findComponents(containers)) {
      // Another image's tag is that of whoever built it.
      const isRebuilt =
        !program.image.test(container.image) || /openshift|\bokd\b/.test(container.image);
      const release = cloud && !isRebuilt ? readRelease(container.tag) : undefined;
      const readWhole = ({ fields }: Container) =>
        readContainer(fields, readEnvironment(inventory, workload.ref, fields));
      const sidecars = containers.filter((each) => each !== container).map(readWhole);
      const recognised = {
        cloud,
        program,
        release,
        isRebuilt,
        workload,
        container: readWhole(container),
        sidecars,
      };
      components.push(new Component(recognised, inventory, texts));
    }
  }
  return { components, launches };
}
