import { resolveCloudName } from "../shared/cloud-names.js";
import { quoteText } from "../shared/result.js";
import { parse } from "./parse.js";
import { describeForms } from "./problems.js";
import { type Id, findSpellings } from "./providers.js";
import { isScheme, readStrictly } from "./read.js";
import type { ProviderId } from "./types.js";

function listSpellings(id: Id): string[] {
  const { forms } = findSpellings(id.provider);
  const names = forms.flatMap((form) => form.names);
  const readsBack = (text: string) => {
    const again = parse(text, id.provider);
    if (!again.ok || again.value.provider !== id.provider) return false;
    return names.every((name) => (again.value[name] ?? "") === (id[name] ?? ""));
  };
  return forms
    .filter((form) => form.names.every((name) => id[name]))
    .map((form) => form.write(id))
    .filter(readsBack);
}

/**
 * The text of a provider ID, as its provider's controller writes it. The text is read back before
 * it is returned, so it never names another machine. An empty part counts as missing. Parts that
 * are read out of `instanceId`, as OCI's are, are ignored.
 *
 * @throws RangeError if no form can hold the parts: one is missing, say, or holds a slash.
 * @group Writing and comparing
 * @example
 * ```ts
 * import { formatProviderId } from "cloud-provider-core/providerid";
 *
 * console.log(formatProviderId({ provider: "aws", zone: "eu-west-1c", instanceId: "i-1a2b3c4d" }));
 * ```
 * ```text
 * aws:///eu-west-1c/i-1a2b3c4d
 * ```
 */
export function formatProviderId(id: ProviderId): string {
  const provider = resolveCloudName(id.provider);
  if (!isScheme(provider)) {
    throw new RangeError(`The provider ${quoteText(id.provider)} cannot be the scheme of an ID.`);
  }
  const texts = listSpellings({ ...id, provider });
  // Parts that do not fit `gce` may have come from an ID whose scheme really is `gcp`.
  if (texts.length === 0 && isScheme(id.provider)) texts.push(...listSpellings(id));
  const text = texts.find(readStrictly) ?? texts[0];
  if (text === undefined) {
    throw new RangeError(`The parts of the provider ID do not fit ${describeForms(provider)}.`);
  }
  return text;
}
