import { parse } from "./parse.js";
import { type Id, isKnown, findSpellings } from "./providers.js";
import { unifyByteOrder, UUID } from "./uuid.js";

const VSPHERE = "vsphere://";

function identify(text: unknown): Map<string, unknown> | undefined {
  const parsed = parse(text);
  if (!parsed.ok) return undefined;
  const { provider, instanceId } = parsed.value;
  const isUuid = isKnown(provider) && UUID.test(instanceId);
  const id: Id = { ...parsed.value, instanceId: isUuid ? instanceId.toLowerCase() : instanceId };
  return new Map(Object.entries(findSpellings(provider).identity?.(id) ?? id));
}

/**
 * Whether two provider IDs name one machine, however each is spelt. False if either does not parse
 * strictly, or if a part that both state differs. So it is symmetric but not transitive: an ID
 * without a region matches the same ID in every region.
 *
 * @group Writing and comparing
 * @example
 * ```ts
 * import { isSameMachine } from "cloud-provider-core/providerid";
 *
 * console.log(isSameMachine("hcloud://bm-321654", "hrobot://321654"));
 * console.log(isSameMachine("hcloud://321654", "hrobot://321654"));
 * ```
 * ```text
 * true
 * false
 * ```
 */
export function isSameMachine(a: string | undefined, b: string | undefined): boolean {
  const first = identify(a);
  const second = identify(b);
  if (!first || !second) return false;
  return [...first].every(([name, value]) => !second.has(name) || second.get(name) === value);
}

function unifyVSphereId(text: string | undefined): string | undefined {
  const uuid = text?.startsWith(VSPHERE) ? text.slice(VSPHERE.length) : "";
  return UUID.test(uuid) ? VSPHERE + unifyByteOrder(uuid.toLowerCase()) : text;
}

/**
 * Whether a controller that looks for one ID can rightly find the machine with the other. That is
 * {@link isSameMachine}, or a vSphere UUID in the other byte order, which the text alone cannot prove the same.
 * @internal
 */
export function leadsToSameMachine(a: string | undefined, b: string | undefined): boolean {
  return isSameMachine(unifyVSphereId(a), unifyVSphereId(b));
}
