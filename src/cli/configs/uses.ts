// Takes the consumer and the release of a config from the workloads in the input that mount it.
import { dirname, resolve, sep } from "node:path";
import { findConfigUses } from "../../cluster/index.js";
import { type Config, findObjects, type Holder, isConfig } from "../../manifests/index.js";
import type { Input } from "./inputs.js";
import type { Tuning } from "./tuning.js";

/** How deep the directory lies that two files share. A file is nearest to itself. */
function measureNearness(a: Input, b: Input): number {
  if (a === b) return Infinity;
  const [first = [], second = []] = [a, b].map(({ name }) => dirname(resolve(name)).split(sep));
  const differing = first.findIndex((part, index) => part !== second[index]);
  return differing < 0 ? first.length : differing;
}

/** A repository may hold many clusters with a Secret of one name, so only the nearest files that name it count. */
function findNearest(input: Input, { name }: Holder, candidates: readonly Input[]): Input[] {
  const naming = candidates.filter(({ file }) => file?.text.includes(name));
  const nearest = naming.reduce((best, each) => Math.max(best, measureNearness(input, each)), 0);
  return naming.filter((each) => measureNearness(input, each) === nearest);
}

/** An object that names no namespace may be applied to any. */
function isSameFile(a: Holder, b: Holder): boolean {
  const isSameSpace = !a.namespace || !b.namespace || a.namespace === b.namespace;
  return isSameSpace && a.kind === b.kind && a.name === b.name && a.key === b.key;
}

/** For each config that workloads mount, the different ways in which they read it. */
export function findUses(inputs: readonly Input[]): ReadonlyMap<Config, readonly Tuning[]> {
  const uses = new Map<Config, Tuning[]>();
  const candidates = inputs.filter(({ hasWorkload }) => hasWorkload);
  const objectsByInput = new Map<Input, unknown[]>();
  function getObjects(input: Input): unknown[] {
    const objects =
      objectsByInput.get(input) ??
      findObjects(input.file?.text ?? "").objects.map(({ value }) => value);
    objectsByInput.set(input, objects);
    return objects;
  }

  for (const input of inputs) {
    for (const config of [...input.discoveries.filter(isConfig), ...(input.guesses ?? [])]) {
      const { holder, passage } = config;
      const workloads = holder ? findNearest(input, holder, candidates).flatMap(getObjects) : [];
      if (!holder || workloads.length === 0) continue;

      const { kind, name, namespace, key } = holder;
      const files = { [key]: passage.text };
      const object = {
        kind,
        metadata: { name, namespace },
        ...(kind === "Secret" ? { stringData: files } : { data: files }),
      };
      const tunings = findConfigUses([object, ...workloads])
        .filter((use) => isSameFile(holder, { ...use.holder, key: use.key }))
        .filter((use) => use.provider === (config.provider ?? use.provider))
        .map(({ provider, consumer, version, credentials, isLayer }) => ({
          provider,
          ...(consumer && { consumer }),
          ...(version && { release: version }),
          ...(credentials && { credentials }),
          ...(isLayer && { isPartial: true }),
        }));
      if (tunings.length > 0)
        uses.set(config, [
          ...new Map(tunings.map((each) => [JSON.stringify(each), each])).values(),
        ]);
    }
  }
  return uses;
}
