/** Go's own checks after it has decoded a file, as rows. They read values, not places, since parsing runs them too. */
import type { Rule } from "../../../shared/rules.js";
import type { StartUpError } from "../dialect.js";
import type { Options } from "../options.js";
import type { Values } from "../table.js";
import type { Row } from "./rule.js";

/** The parts of a refusal that differ from its row. */
export type Refusal = Partial<StartUpError>;

export interface StartUpRow<Subject>
  extends Pick<Row, "name" | "code" | "explanation" | "hint">, Pick<Refusal, "path" | "causes"> {
  /** The rule applies only if this holds. */
  readonly when?: (subject: Subject, options: Options) => boolean;
  /** Left out, the row itself is reported whenever `when` holds. */
  readonly check?: (subject: Subject, options: Options) => Iterable<Refusal>;
}

export interface StartUpChecks {
  /** For the reference. */
  readonly rules: readonly Omit<Rule<never, never>, "check">[];
  readonly check: (values: Values, options: Options) => Iterable<StartUpError>;
}

/** @param prepare - makes what the rows look at from the decoded values, once for each file */
export function atStartUp<Subject>(
  prepare: (values: Values, options: Options) => Subject,
  rows: readonly StartUpRow<Subject>[],
): StartUpChecks {
  return {
    rules: rows.map(({ name, code, explanation }) => ({
      name,
      code,
      severity: "error",
      explanation,
    })),
    *check(values, options) {
      const subject = prepare(values, options);
      for (const { code, explanation, hint = "", path = "", causes = [], when, check } of rows) {
        if (when?.(subject, options) === false) continue;
        for (const refusal of check?.(subject, options) ?? [{}]) {
          yield { code, message: explanation, hint, path, causes, ...refusal };
        }
      }
    },
  };
}
