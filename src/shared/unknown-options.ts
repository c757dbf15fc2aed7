import { type Diagnostic, type DiagnosticCode, quoteText } from "./result.js";
import { findClosestName } from "./suggest.js";

/** A warning for each of the `given` names that is not `known`, with the name that was probably meant. */
export function warnOfUnknownOptions(
  given: readonly string[],
  known: readonly string[],
  code: DiagnosticCode = "unknown-option",
): Diagnostic[] {
  return given
    .filter((name) => !known.includes(name))
    .map((name) => {
      const suggested = findClosestName(name, known);
      return {
        code,
        severity: "warning",
        message: `${quoteText(name)} is not an option, and has no effect.`,
        hint: suggested ? `Did you mean ${suggested}?` : `The options are ${known.join(", ")}.`,
        path: quoteText(name).slice(1, -1),
      };
    });
}
