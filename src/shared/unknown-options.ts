import { type Diagnostic, type DiagnosticCode, quoted } from "./result.js";
import { closest } from "./suggest.js";

/** A warning for each of the `given` names that is not `known`, with the name that was probably meant. */
export function unknownOptionWarnings(
  given: readonly string[],
  known: readonly string[],
  code: DiagnosticCode = "unknown-option",
): Diagnostic[] {
  return given
    .filter((name) => !known.includes(name))
    .map((name) => {
      const suggested = closest(name, known);
      return {
        code,
        severity: "warning",
        message: `${quoted(name)} is not an option, and has no effect.`,
        hint: suggested ? `Did you mean ${suggested}?` : `The options are ${known.join(", ")}.`,
        path: quoted(name).slice(1, -1),
      };
    });
}
