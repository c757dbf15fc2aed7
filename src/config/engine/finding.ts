/** What is wrong with a config: the words (a problem), and those with a place and a repair (a finding). */
import type { Diagnostic } from "../../shared/result.js";
import type { ConfigCode } from "../../shared/codes/config.js";
import type { Edit } from "../../shared/text/edits.js";
import type { Setting } from "./model.js";

/** The part of a diagnostic that says where. */
export type Place = Pick<Diagnostic, "source" | "line" | "column" | "endColumn">;

/** The part of a diagnostic that says what. It never repeats a value, which may hold a secret. */
export interface Problem {
  readonly code: ConfigCode;
  readonly message: string;
  readonly hint: string;
}

/** A problem with one value. It is a warning unless it says otherwise. */
export interface ValueProblem extends Problem {
  readonly isError?: boolean | undefined;
  /** Go does not get the value that was meant. That is an error if the key must match exactly. */
  readonly changesValue?: boolean;
  /** The value that was meant, if it can only be one. For a key that takes a list, its items. */
  readonly replacement?: string | readonly string[] | undefined;
  /** A repair that a format has worked out itself, in place of a `replacement`. */
  readonly edits?: readonly Edit[];
  /** The value has swallowed other keys, so one that seems to be missing may be in it. */
  readonly hidesKeys?: boolean;
  /** The program runs in spite of the error, and the repair changes what it does. */
  readonly isUnsafe?: boolean | undefined;
  /** The line does no good, so the option `removeDeadKeys` removes it. */
  readonly isDead?: boolean;
}

/** The edits that fix a mistake. */
export interface Repair {
  /**
   * A `revival` makes Go read a line that it cannot read now, and a `rename` also changes the line's
   * name or section. The rules in `safety.ts` must allow both. A `removal` is made only on request.
   * Any other repair is a `rewrite`.
   */
  readonly kind: "rewrite" | "revival" | "rename" | "removal";
  readonly edits: readonly Edit[];
  /** See {@link ValueProblem.isUnsafe}. */
  readonly isUnsafe?: boolean | undefined;
}

/** A diagnostic, with its repair if the mistake has one clear meaning. */
export interface Finding {
  readonly kind: "finding";
  readonly diagnostic: Diagnostic;
  readonly repair: Repair | undefined;
  /** An earlier finding that this one is shown in place of: see {@link escalate}. */
  readonly replaces?: Finding;
  /** The setting whose value it is about, if it concerns nothing but that value. */
  readonly setting?: Setting;
}

export function error({ code, message, hint }: Problem, place?: Place, path?: string): Diagnostic {
  const diagnostic = { code, severity: "error", message, hint, ...place } as const;
  return path ? { ...diagnostic, path } : diagnostic;
}

export function warning(problem: Problem, place?: Place, path?: string): Diagnostic {
  return { ...error(problem, place, path), severity: "warning" };
}

export function finding(
  diagnostic: Diagnostic,
  edits: readonly Edit[] = [],
  kind: Repair["kind"] = "rewrite",
): Finding {
  return { kind: "finding", diagnostic, repair: edits.length > 0 ? { kind, edits } : undefined };
}

/** `found` with a repair that is made only on request, if `isUnsafe`. */
export function markUnsafe(found: Finding, isUnsafe: boolean | undefined): Finding {
  return isUnsafe && found.repair ? { ...found, repair: { ...found.repair, isUnsafe } } : found;
}

/** `earlier` as an error, now that it has turned out to have this `consequence`. */
export function escalate(earlier: Finding, consequence: string): Finding {
  const { diagnostic } = earlier;
  if (diagnostic.severity === "error") return { ...earlier, replaces: earlier };
  const message = `${diagnostic.message} ${consequence}`;
  return {
    ...earlier,
    diagnostic: { ...diagnostic, severity: "error", message },
    replaces: earlier,
  };
}

/** More than a result shows. */
const MAX_EXPLAINED = 200;

/** Adds an error. A result only counts those past the first 100, so later ones repeat one entry. */
export function addError(errors: Diagnostic[], explain: () => Diagnostic): void {
  errors.push(errors[MAX_EXPLAINED] ?? explain());
}
