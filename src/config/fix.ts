import { capped, hasError, type Diagnostic } from "../result.js";
import type { ValidateCloudConfOptions } from "./options.js";
import type { Edit, Finding } from "./validate/findings.js";
import { diagnosticsOf, inspect } from "./validate/validate.js";

/** What {@link fixCloudConf} made of a file. */
export interface CloudConfFix {
  /** The repaired file, secrets included. */
  readonly text: string;
  /** What was repaired, by the lines of the file as it was given. */
  readonly fixed: Diagnostic[];
  /** What {@link validateCloudConf} says of the repaired file. */
  readonly remaining: Diagnostic[];
}

/** One repair may uncover another, as a key's right name does a mistake in its value. */
const MAX_ROUNDS = 8;

const overlap = (a: Edit, b: Edit) => a.start < b.end && b.start < a.end;

function movesLines(text: string, { repair }: Finding): boolean {
  return repair.some((edit) => (edit.text + text.slice(edit.start, edit.end)).includes("\n"));
}

/** The repairs for one round. Those that keep every line in place go first, so that lines stay true. */
function choose(text: string, findings: readonly Finding[]): Finding[] {
  const repairable = findings.filter(({ repair }) => repair.length > 0);
  const inPlace = repairable.filter((finding) => !movesLines(text, finding));
  const chosen: Finding[] = [];
  const taken: Edit[] = [];
  for (const finding of inPlace.length > 0 ? inPlace : repairable) {
    if (finding.repair.some((edit) => taken.some((other) => overlap(edit, other)))) continue;
    chosen.push(finding);
    taken.push(...finding.repair);
  }
  return chosen;
}

/** Two repairs may ask for the same edit, such as a new section's header. It is made once. */
function apply(text: string, edits: readonly Edit[]): string {
  const distinct = [...new Map(edits.map((edit) => [JSON.stringify(edit), edit])).values()];
  const byGroup = ({ group: a = "" }: Edit, { group: b = "" }: Edit) =>
    Number(a > b) - Number(a < b);
  let result = "";
  let offset = 0;
  for (const edit of distinct.sort((a, b) => a.start - b.start || a.end - b.end || byGroup(a, b))) {
    result += text.slice(offset, edit.start) + edit.text;
    offset = edit.end;
  }
  return result + text.slice(offset);
}

/**
 * Repairs the mistakes that have one clear meaning, and leaves every other byte alone, comments and
 * line endings included. It never guesses at a secret that could be meant two ways, and never gives
 * an error to a file that had none. Fixing its result again changes nothing.
 *
 * @example
 * ```ts
 * import { fixCloudConf } from "cloud-provider-core/config";
 *
 * const { text, fixed } = fixCloudConf("[Global]\nproject_name = demo # ours\npassword = wq;Zr5k");
 * console.log(text);
 * console.log(fixed.map(({ code }) => code));
 * ```
 * ```text
 * [Global]
 * tenant-name = demo # ours
 * password = "wq;Zr5k"
 * [ 'invalid-key', 'value-cut-by-comment' ]
 * ```
 */
export function fixCloudConf(text: string, options?: ValidateCloudConfOptions): CloudConfFix {
  const first = inspect([{ text }], options);
  const unchanged = { text, fixed: [], remaining: diagnosticsOf(first) };

  let fixed: Diagnostic[] = [];
  let current = text;
  let inspection = first;
  for (let round = 0; round < MAX_ROUNDS && inspection.isComplete; round++) {
    const chosen = choose(current, inspection.findings);
    if (chosen.length === 0) {
      const remaining = diagnosticsOf(inspection);
      if (hasError(remaining) && !hasError(unchanged.remaining)) break;
      return {
        text: current,
        fixed: capped(fixed.sort((a, b) => (a.line ?? 0) - (b.line ?? 0))),
        remaining,
      };
    }
    fixed = fixed.concat(chosen.map(({ diagnostic }) => diagnostic));
    current = apply(
      current,
      chosen.flatMap(({ repair }) => repair),
    );
    inspection = inspect(current, options);
  }
  return unchanged;
}
