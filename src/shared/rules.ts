import type { DiagnosticCode } from "./codes/index.js";

/** One named check, of a config or of a cluster. Rules are kept in lists, so they can be listed. */
export interface Rule<Subject, Found> {
  /** Says what the rule looks for, in kebab-case: `routes-without-cluster-cidr`. */
  readonly name: string;
  readonly code: DiagnosticCode;
  /** How severe its findings are, unless one says otherwise. */
  readonly severity: "error" | "warning";
  /** What the rule looks for and what that causes, in a plain sentence or two. */
  readonly explanation: string;
  readonly check: (subject: Subject) => Iterable<Found>;
}
