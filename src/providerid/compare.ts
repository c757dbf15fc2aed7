import { parse } from "./parse.js";
import { type Id, isKnown, providerNamed, UUID } from "./providers.js";

const WHOLE_UUID = new RegExp(`^${UUID}$`);

function identityOf(text: unknown): Map<string, unknown> | undefined {
  const parsed = parse(text);
  if (!parsed.ok) return undefined;
  const { provider, instanceId } = parsed.value;
  const isUuid = isKnown(provider) && WHOLE_UUID.test(instanceId);
  const id: Id = { ...parsed.value, instanceId: isUuid ? instanceId.toLowerCase() : instanceId };
  return new Map(Object.entries(providerNamed(provider).identity?.(id) ?? id));
}

/**
 * Whether two provider IDs name one machine, however each is spelt. False if either does not parse
 * strictly, or if a part that both state differs. So it is symmetric but not transitive: an ID
 * without a region matches the same ID in every region.
 *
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
  const first = identityOf(a);
  const second = identityOf(b);
  if (!first || !second) return false;
  return [...first].every(([name, value]) => !second.has(name) || second.get(name) === value);
}
