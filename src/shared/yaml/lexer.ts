import { Lexer } from "yaml";

/** The inner parts of the `yaml` package's lexer that decide where quotes and brackets end. */
type Step = "parseQuotedScalar" | "parseFlowCollection";
type Insides = Record<Step, () => Generator<string, unknown>> & { indentNext: number };

/**
 * A lexer that lets quotes and brackets go on in a line of any indentation, as Go's does. The standard
 * demands more indentation than the key has, and the `yaml` package has no option to waive that.
 */
export function makeGoLexer(): Lexer {
  const lexer = new Lexer();
  const insides = lexer as unknown as Insides;
  for (const name of ["parseQuotedScalar", "parseFlowCollection"] as const) {
    const step = insides[name].bind(insides);
    insides[name] = function* () {
      const { indentNext } = insides;
      insides.indentNext = 0;
      const next = yield* step();
      insides.indentNext = indentNext;
      return next;
    };
  }
  return lexer;
}
