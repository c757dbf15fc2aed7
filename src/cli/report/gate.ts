// What `check` and `diagnose` share as steps of CI: the options that decide whether a run fails, and its format.
import { type Diagnostic, hasError, quoteText } from "../../shared/result.js";
import { findClosestName } from "../../shared/suggest.js";
import { CommandError } from "../command.js";

const FORMATS = ["text", "json", "github", "sarif"] as const;

export const IGNORE_FLAG = { ignore: { type: "string", multiple: true } } as const;

export const IGNORE_USAGE =
  "  --ignore CODE           accept a diagnostic; repeat it, or separate codes with commas";

export const GATE_FLAGS = {
  ...IGNORE_FLAG,
  strict: { type: "boolean" },
  quiet: { type: "boolean", short: "q" },
  format: { type: "string" },
  json: { type: "boolean" },
} as const;

/** The help for all of `GATE_FLAGS` but `--json`, whose fields each command describes. */
export const GATE_USAGE = `  --strict                fail on warnings too
${IGNORE_USAGE}
  --quiet                 print the problems and no summary
  --format FORMAT         text (default), json, github or sarif`;

interface GateFlags {
  readonly ignore?: readonly string[] | undefined;
  readonly strict?: boolean | undefined;
  readonly quiet?: boolean | undefined;
  readonly format?: string | undefined;
  readonly json?: boolean | undefined;
}

export interface Gate {
  readonly format: (typeof FORMATS)[number];
  readonly isStrict: boolean;
  readonly isQuiet: boolean;
  readonly ignoredCodes: ReadonlySet<string>;
}

/** Two sentences that say that `code` is not in the catalogue, or `undefined` if it is. */
export async function explainUnknownCode(code: string): Promise<string | undefined> {
  const { CODES } = await import("../../shared/codes/index.js");
  if (Object.hasOwn(CODES, code)) return undefined;
  const meant = findClosestName(code, Object.keys(CODES));
  const advice = meant
    ? `Did you mean ${meant}?`
    : "A report shows each code in brackets, as in warning[unknown-key].";
  return `No diagnostic has the code ${quoteText(code)}. ${advice}`;
}

/** Throws a `CommandError` for an unknown format or code. */
export async function readGate(flags: GateFlags): Promise<Gate> {
  const { json, strict = false, quiet = false, ignore = [] } = flags;
  const format = FORMATS.find((name) => name === (flags.format ?? (json ? "json" : "text")));
  if (!format) throw new CommandError(`--format takes one of ${FORMATS.join(", ")}`);
  if (json && format !== "json") throw new CommandError("pass --json or --format, not both");

  const ignoredCodes = new Set(ignore.flatMap((codes) => codes.match(/[^\s,]+/g) ?? []));
  for (const code of ignoredCodes) {
    const problem = await explainUnknownCode(code);
    if (problem) throw new CommandError(`--ignore is not valid. ${problem}`);
  }
  return { format, isStrict: strict, isQuiet: quiet, ignoredCodes };
}

/** Whether a run passes with these diagnostics, from which the ignored ones have been taken. */
export function passes(diagnostics: readonly Diagnostic[], gate: Pick<Gate, "isStrict">): boolean {
  return gate.isStrict ? diagnostics.length === 0 : !hasError(diagnostics);
}
