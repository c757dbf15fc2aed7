/** Repairs a file in rounds: validate, make the safe repairs that do not collide, and validate again. */
import { capped, hasError, type Diagnostic } from "../../shared/result.js";
import type { CheckingDialect, Provider } from "./dialect.js";
import { applyEdits, overlap, type Edit } from "../../shared/text/edits.js";
import type { Finding } from "./finding.js";
import { redactAndRename } from "./job.js";
import { safetyRules } from "./safety.js";
import type { Sniffer } from "./sniff.js";
import { inspect } from "./validate.js";

/** What {@link fixConfig} or {@link fixCloudConf} made of a file. */
export interface CloudConfFix {
  /** The repaired file, secrets included. */
  readonly text: string;
  /** What was repaired, by the lines of the file as it was given. */
  readonly fixed: Diagnostic[];
  /** What {@link validateConfig} says of the repaired file. */
  readonly remaining: Diagnostic[];
}

/** One repair may uncover another, as a key's right name does a mistake in its value. */
const MAX_ROUNDS = 8;

const listEdits = ({ repair }: Finding) => repair?.edits ?? [];

function movesLines(text: string, finding: Finding): boolean {
  return listEdits(finding).some((edit) =>
    (edit.text + text.slice(edit.start, edit.end)).includes("\n"),
  );
}

/** The repairs for one round. Those that keep every line in place go first, so that lines stay true. */
function choose(text: string, repairable: readonly Finding[]): Finding[] {
  const inPlace = repairable.filter((finding) => !movesLines(text, finding));
  const chosen: Finding[] = [];
  const taken: Edit[] = [];
  for (const finding of inPlace.length > 0 ? inPlace : repairable) {
    if (listEdits(finding).some((edit) => taken.some((other) => overlap(edit, other)))) continue;
    chosen.push(finding);
    taken.push(...listEdits(finding));
  }
  return chosen;
}

/** Two repairs may ask for the same edit, such as a new section's header. It is made once. */
function distinct(edits: readonly Edit[]): Edit[] {
  return [...new Map(edits.map((edit) => [JSON.stringify(edit), edit])).values()];
}

/** @internal */
export function fixText(
  provider: Provider<CheckingDialect>,
  sniff: Sniffer,
  text: string,
  options: unknown,
): CloudConfFix {
  let inspection = inspect(provider, sniff, [{ text }], options);
  const unchanged = { text, fixed: [], remaining: inspection.diagnostics };

  const fixed: Diagnostic[] = [];
  let current = text;
  for (let round = 0; round < MAX_ROUNDS && inspection.basis; round++) {
    const { job, model } = inspection.basis;
    const isSafe = safetyRules(job, model, sniff(current));
    const chosen = choose(current, inspection.findings.filter(isSafe));
    if (chosen.length === 0) {
      const remaining = inspection.diagnostics;
      if (hasError(remaining) && !hasError(unchanged.remaining)) break;
      const byLine = fixed.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
      return { text: current, fixed: capped(byLine), remaining };
    }
    fixed.push(
      ...redactAndRename(
        job,
        chosen.map(({ diagnostic }) => diagnostic),
      ),
    );
    current = applyEdits(current, distinct(chosen.flatMap(listEdits)));
    inspection = inspect(provider, sniff, [{ text: current }], options);
  }
  return unchanged;
}
