/** What one diagnostic code means. */
export interface CodeRow {
  /** How severe it usually is. A rule may raise or lower that, by what the mistake leads to. */
  readonly severity: "error" | "warning";
  /** One short sentence that can stand as a title. */
  readonly summary: string;
  /** A few plain sentences: when the code is given, what the mistake causes, and what to do. */
  readonly explanation: string;
}

/** Some codes, each with its meaning. No code is in two tables. */
export type CodeTable = Readonly<Record<string, CodeRow>>;
