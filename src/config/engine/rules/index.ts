/** The kit from which a cloud lists its rules. */
export { isCovered, isGoRegExp, UUID } from "./patterns.js";
export { makeRuleName, rule, valueRule } from "./rule.js";
export type { ConfigRule, Details, Keys, Report, ValueSubject, Wording } from "./rule.js";
export { atStartUp, type Refusal, type StartUpRow } from "./start-up.js";
export {
  excludes,
  isSet,
  mustBeRead,
  needs,
  noEmptyItems,
  notCleared,
  notEmpty,
  required,
  requiredOneOf,
} from "./together.js";
export { between, filePath, httpUrl, oneItem, oneOf, respell } from "./values.js";
