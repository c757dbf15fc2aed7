/** Repairs a file in rounds: validate, make the repairs that do not collide, and validate again. */
import { capDiagnostics, hasError, type Diagnostic } from "../../shared/result.js";
import { applyEdits, overlap, type Edit } from "../../shared/text/edits.js";
import type { Provider } from "./dialect.js";
import type { Finding } from "./finding.js";
import type { Options } from "./options.js";
import { listEdits, mergeEdits, readEffect } from "./repairs.js";
import type { Sniffer } from "./sniff.js";
import type { SourceFile } from "./source.js";
import { inspect, type Inspection } from "./validate.js";
import { isSameValue } from "./value-types.js";

/**
 * What {@link fixConfig} or {@link fixCloudConf} made of a file.
 *
 * @group Fixing and writing
 */
export interface CloudConfFix {
  /** The repaired file, secrets included. */
  readonly text: string;
  /** What was repaired, by the lines of the file as it was given. */
  readonly fixed: Diagnostic[];
  /**
   * What {@link validateConfig} says of the repaired file. Those with `fixable: "unsafe"` have a
   * repair that was held back, and that the option `unsafe` makes.
   */
  readonly remaining: Diagnostic[];
}

/** One repair may uncover another, as a key's right name does a mistake in its value. */
const MAX_ROUNDS = 8;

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

/** The diagnostics that the option `only` names, followed through the rounds by their offsets. */
class Wishes {
  readonly #codes: ReadonlySet<unknown>;
  #places: { readonly code: string; readonly offset: number }[];

  constructor(only: NonNullable<Options["only"]>, file: SourceFile) {
    this.#codes = new Set(only);
    this.#places = only
      .filter((each) => typeof each !== "string")
      .map((each) => ({ code: each.code, offset: findOffset(file, each) }));
  }

  has({ diagnostic }: Finding, file: SourceFile): boolean {
    const offset = findOffset(file, diagnostic);
    const isAtPlace = this.#places.some(
      (each) => each.code === diagnostic.code && each.offset === offset,
    );
    return isAtPlace || this.#codes.has(diagnostic.code);
  }

  /** Forgets the places that were repaired, and moves the others as the text before them grows or shrinks. */
  follow(repaired: readonly Finding[], file: SourceFile): void {
    const done = new Set(
      repaired.map(({ diagnostic }) => `${diagnostic.code} ${findOffset(file, diagnostic)}`),
    );
    const edits = mergeEdits(repaired);
    const measureShift = (offset: number) =>
      edits.reduce(
        (sum, { start, end, text }) => (end <= offset ? sum + text.length - (end - start) : sum),
        0,
      );
    this.#places = this.#places
      .filter(({ code, offset }) => !done.has(`${code} ${offset}`))
      .map(({ code, offset }) => ({ code, offset: offset + measureShift(offset) }));
  }
}

function findOffset(
  file: SourceFile,
  { line = 0, column = 1 }: Pick<Diagnostic, "line" | "column">,
): number {
  return (file.lines.findSpan(line)?.start ?? NaN) + column - 1;
}

/** `undefined` if the repairs do not come to an end, or make a file worse that had no error. */
function repair(
  first: Inspection,
  inspectText: (text: string) => Inspection,
  mode: "safe" | "unsafe",
): CloudConfFix | undefined {
  const { job, isBroken } = first.basis ?? {};
  const [original] = job?.files ?? [];
  if (!job || !original) return undefined;
  const { only, removeDeadKeys } = job.options;
  const wishes = only && new Wishes(only, original);
  const grades: unknown[] = mode === "unsafe" || isBroken ? ["safe", "unsafe"] : ["safe"];

  const fixed: Diagnostic[] = [];
  let inspection = first;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const [file] = inspection.basis?.job.files ?? [];
    if (!file) return undefined;
    const isWanted = (each: Finding) =>
      grades.includes(each.diagnostic.fixable) && wishes?.has(each, file) !== false;
    const chosen = choose(file.text, inspection.findings.filter(isWanted));
    if (chosen.length > 0) {
      fixed.push(...chosen.map(({ diagnostic }) => diagnostic));
      wishes?.follow(chosen, file);
      inspection = inspectText(applyEdits(file.text, mergeEdits(chosen)));
      continue;
    }
    const remaining = inspection.diagnostics;
    if (round > 0 && !hasError(first.diagnostics)) {
      // Repairs that are each harmless may not be so together.
      const mustKeepValues = mode === "safe" && !removeDeadKeys;
      if (hasError(remaining)) return undefined;
      if (mustKeepValues && !isSameValue(readEffect(job, [file]), readEffect(job, [original])))
        return undefined;
    }
    const byLine = fixed.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
    return { text: file.text, fixed: capDiagnostics(byLine), remaining };
  }
  return undefined;
}

/** @internal */
export function fixText(
  provider: Provider,
  sniff: Sniffer,
  text: string,
  options: unknown,
): CloudConfFix {
  const inspectText = (each: string) => inspect(provider, sniff, [{ text: each }], options);
  const first = inspectText(text);
  const inFull = first.basis?.job.options.unsafe ? repair(first, inspectText, "unsafe") : undefined;
  return (
    inFull ??
    repair(first, inspectText, "safe") ?? { text, fixed: [], remaining: first.diagnostics }
  );
}
