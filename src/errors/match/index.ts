/** Stage 2: look one layer up in the tables. Rules read replies, and wordings read any text. */
import { namesResource, readStatedSubject } from "../read/subject.js";
import type { Layer } from "../layer.js";
import { http } from "../common/http.js";
import type { Rule } from "../rule-types.js";
import { blankNames } from "../read/names.js";
import { findRuleForReply } from "./rules.js";
import { type Meaning, findMeanings } from "./wordings.js";

/** What one rule or wording makes of one layer. A `not-found` has yet to pass the guards. */
export interface Match extends Meaning {
  readonly layer: Layer;
  /** The status alone gave the reason. */
  readonly isByStatus?: boolean;
}

/** Which of `others` a match gives way to, if any. */
export function findPreferred<Other extends Meaning>(
  { yieldsTo }: Match,
  others: readonly Other[],
) {
  if (yieldsTo === undefined || yieldsTo === "any") return undefined;
  return yieldsTo.map((wanted) => others.find(({ reason }) => reason === wanted)).find(Boolean);
}

function applyRule(rule: Rule, layer: Layer, resource: string | undefined): Match {
  const subject =
    rule.absentIfAsked && resource !== undefined ? readStatedSubject(layer) : undefined;
  // The guards decide whether an answer that names nothing is about the resource.
  const isAbsent = subject !== undefined && (subject === "" || namesResource(subject, resource));
  return {
    reason: isAbsent ? "not-found" : rule.reason,
    hint: isAbsent ? undefined : rule.hint,
    layer,
    rule,
    provider: layer.provider,
    code: layer.codes?.[0],
    isByStatus: !rule.codes && !rule.says,
    yieldsTo: rule.yieldsTo,
  };
}

function matchWords(layer: Layer, text: string, resource: string | undefined): Match[] {
  // "image a not found" suggests a missing dependency, unless that image is what was asked for.
  const isAsked = resource !== undefined && layer.message.includes(resource);
  // V8 is far slower to add a field after a spread than before one.
  return findMeanings(text)
    .filter(({ reason, isWeak }) => !(isAsked && isWeak && reason === "dependency-not-found"))
    .map((meaning) => ({ layer, ...meaning }));
}

/** What a layer shows, the most telling last. */
export function matchLayer(layer: Layer, resource: string | undefined): Match[] {
  if (layer.clientError) return [{ ...layer.clientError, layer }];
  const isReply = layer.provider !== undefined || layer.status !== undefined;
  if (!isReply && layer.message === "") return [];
  const text = blankNames(layer.message);
  const rule = isReply && findRuleForReply(layer, layer.provider ?? http, text.toLowerCase());
  if (!rule) return matchWords(layer, text, resource);

  const match = applyRule(rule, layer, resource);
  if (!rule.yieldsTo || match.reason === "not-found") return [match];
  // The words refine the reply, so its provider and code stay.
  const refinedBy = ({ reason, hint, phrase, words }: Meaning, isWeak?: boolean): Match => ({
    ...match,
    reason,
    hint: hint ?? (reason === match.reason ? match.hint : undefined),
    phrase,
    words,
    isWeak,
    isByStatus: false,
  });
  const meanings = findMeanings(text);
  if (rule.yieldsTo === "any") {
    return [match, ...meanings.map((meaning) => refinedBy(meaning, meaning.isWeak))];
  }
  const preferred = findPreferred(
    match,
    rule.ignoresWeakPhrases ? meanings.filter(({ isWeak }) => !isWeak) : meanings,
  );
  return [preferred ? refinedBy(preferred) : match];
}
