/** Finds the rule that fits a reply, or a code that stands alone. */
import { readStatedSubject } from "../read/subject.js";
import type { Layer } from "../layer.js";
import { statusCodes } from "../common/status-codes.js";
import { SOURCES } from "../sources.js";
import type { ErrorSource, Rule } from "../rule-types.js";
import { compileCodes, splitCode } from "./codes.js";
import { hasWords } from "./words.js";

/** A rule, with its codes as one pattern. */
interface PreparedRule {
  readonly rule: Rule;
  readonly codePattern: RegExp | undefined;
}

const preparedRules = new Map<ErrorSource, readonly PreparedRule[]>();

/** A table is prepared when it is first needed, so that loading the module stays quick. */
function prepareRules(provider: ErrorSource): readonly PreparedRule[] {
  const prepare = (rule: Rule) => ({ rule, codePattern: rule.codes && compileCodes(rule.codes) });
  const rules = preparedRules.get(provider) ?? (provider.rules ?? []).map(prepare);
  preparedRules.set(provider, rules);
  return rules;
}

const claimsAbsence = ({ reason, absentIfAsked }: Rule) => reason === "not-found" || absentIfAsked;

function needsOnlyItsCode(rule: Rule): boolean {
  const { statuses, hasBody, says, quotes, subject } = rule;
  return (statuses ?? hasBody ?? says ?? quotes ?? subject) === undefined;
}

let distinctiveCodes: ReadonlyMap<string, Rule> | undefined;

/**
 * The clouds' rules, by each code that means the same whoever prints it. A code of one word, such
 * as OCI's `Conflict`, does not. And no code proves absence away from its cloud's own layout.
 */
function indexDistinctiveCodes(): ReadonlyMap<string, Rule> {
  distinctiveCodes ??= new Map(
    SOURCES.filter(({ name }) => name)
      .flatMap(({ rules = [] }) => rules)
      .filter((rule) => needsOnlyItsCode(rule) && !claimsAbsence(rule))
      .flatMap((rule) => (rule.codes ?? []).map((code) => [splitCode(code), rule] as const))
      .filter(([words]) => words.trim().includes(" ") && words !== " not found ")
      // Of two clouds that list a code, the earlier one counts.
      .toReversed(),
  );
  return distinctiveCodes;
}

/** The rule for a code whose service is not known. */
export function findRuleForLoneCode(code: string): Rule | undefined {
  const words = splitCode(code);
  const fits = ({ rule, codePattern }: PreparedRule) =>
    codePattern?.test(words) && needsOnlyItsCode(rule);
  return indexDistinctiveCodes().get(words) ?? prepareRules(statusCodes).find(fits)?.rule;
}

function hasStatus({ status = 0 }: Layer, statuses: NonNullable<Rule["statuses"]>): boolean {
  return statuses.includes(status) || statuses.includes(`${Math.floor(status / 100)}xx`);
}

/** A not-found body under another status, such as a gateway's 502, is only being quoted. */
function hasStatusOfAbsence({ status, provider }: Layer, rule: Rule): boolean {
  return !status || (rule.absentStatuses ?? provider?.absentStatuses ?? [404]).includes(status);
}

/** The first of a rule's `says` that `text` has. */
export function findSaid({ says }: Rule, text: string): string | RegExp | undefined {
  return says?.find((words) =>
    typeof words === "string" ? hasWords(text, words) : words.test(text),
  );
}

/** The first rule that fits. `text` is the layer's message in lower case, with names blanked. */
export function findRuleForReply(
  layer: Layer,
  provider: ErrorSource,
  text: string,
): Rule | undefined {
  const codes = (layer.codes ?? []).map(splitCode);

  function fits({ rule, codePattern }: PreparedRule): boolean {
    if (codePattern && !codes.some((code) => codePattern.test(code))) return false;
    if (rule.statuses && !hasStatus(layer, rule.statuses)) return false;
    if (rule.hasBody !== undefined && rule.hasBody !== Boolean(layer.hasBody)) return false;
    if (rule.says && !findSaid(rule, text)) return false;
    if (rule.quotes && !layer.message.includes(rule.quotes)) return false;
    if (rule.subject && !rule.subject.test(readStatedSubject(layer))) return false;
    return !claimsAbsence(rule) || hasStatusOfAbsence(layer, rule);
  }

  // A cloud's own code, such as NotAuthorizedOrNotFound, keeps its meaning in any layout.
  const borrowed = provider.name ? [] : codes.map((code) => indexDistinctiveCodes().get(code));
  return (
    borrowed.find(Boolean) ??
    (prepareRules(provider).find(fits) ?? prepareRules(statusCodes).find(fits))?.rule
  );
}
