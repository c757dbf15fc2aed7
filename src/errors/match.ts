import type { Evidence } from "./evidence.js";
import type { Rule } from "./provider.js";
import { common } from "./providers/common.js";
import { PROVIDERS } from "./providers/index.js";
import { blankNames, wholeWords } from "./read/names.js";
import type { Reason } from "./reasons.js";
import { isSameName, subjectOf } from "./subject.js";

/** What one rule or phrase makes of one layer. */
export interface Finding {
  readonly reason: Reason;
  readonly layer: Evidence;
  readonly provider?: string | undefined;
  readonly code?: string | undefined;
}

const MAX_CODE_LENGTH = 200;

const RULES = new Map(
  PROVIDERS.map((provider) => [
    provider,
    (provider.rules ?? []).map(({ code, says, ...rule }): Rule => ({
      ...rule,
      ...(code && { code: new RegExp(`^(?:${code.source})$`, "i") }),
      ...(says && { says: wholeWords(says.source) }),
    })),
  ]),
);

const PHRASES = PROVIDERS.flatMap(({ name, phrases = {} }) =>
  (Object.entries(phrases) as [Reason, RegExp][]).map(([reason, { source }]) => ({
    reason,
    provider: name,
    source,
  })),
);
/** One pass finds them all: each phrase is a group, and its own groups no longer capture. */
const ANY_PHRASE = wholeWords(
  PHRASES.map(({ source }) => `(${source.replace(/\((?!\?)/g, "(?:")})`).join("|"),
  "gim",
);

function phrasesIn(layer: Evidence, words: string): Finding[] {
  const findings: Finding[] = [];
  for (let match; (match = ANY_PHRASE.exec(words));) {
    const phrase = PHRASES[match.lastIndexOf(match[0]) - 1];
    if (phrase) findings.push({ reason: phrase.reason, provider: phrase.provider, layer });
  }
  return findings;
}

/** A not-found body under another status, such as a gateway's 502, is only being quoted. */
function mayBeAbsent({ status, provider }: Evidence): boolean {
  return !status || (provider?.absentStatuses ?? [404]).includes(status);
}

function hasStatus({ status = 0 }: Evidence, statuses: NonNullable<Rule["status"]>): boolean {
  return statuses.includes(status) || statuses.includes(`${Math.floor(status / 100)}xx`);
}

function fits(rule: Rule, layer: Evidence, words: string): boolean {
  const { code, status, says, subject } = rule;
  return (
    (!code ||
      (layer.codes ?? []).some((each) =>
        code.test(each.slice(0, MAX_CODE_LENGTH).replaceAll("_", "")),
      )) &&
    (!status || hasStatus(layer, status)) &&
    (!rule.hasBody || layer.hasBody === true) &&
    (!says || says.test(words)) &&
    (!subject || subject.test(subjectOf(layer))) &&
    (!(rule.reason === "not-found" || rule.absentIfAsked) || mayBeAbsent(layer))
  );
}

/** What a layer shows, the most telling last. A `not-found` here has yet to pass the guards. */
export function findingsIn(layer: Evidence, resource: string | undefined): Finding[] {
  if (layer.clientError) return [{ ...layer.clientError, layer }];
  const { provider = common, codes = [] } = layer;
  const words = blankNames(layer.message);
  const isFit = (rule: Rule) => fits(rule, layer, words);
  const rule = RULES.get(provider)?.find(isFit) ?? RULES.get(common)?.find(isFit);
  if (!rule) return phrasesIn(layer, words);

  const isAsked = rule.absentIfAsked && isSameName(subjectOf(layer), resource);
  const finding: Finding = {
    reason: isAsked ? "not-found" : rule.reason,
    layer,
    provider: provider.name,
    code: codes[0],
  };
  if (!rule.weak) return [finding];
  return [finding, ...phrasesIn(layer, words).map(({ reason }) => ({ ...finding, reason }))];
}
