/** Did-you-mean: the known name that a mistyped one is nearest to. */

export interface Guess<T> {
  readonly match: T;
  /** Whether nothing else can have been meant, so that the name may be corrected unasked. */
  readonly isClear: boolean;
}

/** One way to write `match`, already {@link simplifyName}. */
export interface Spelling<T> {
  readonly text: string;
  readonly match: T;
}

/** A name without its case and its separators. */
export function simplifyName(name: string): string {
  return name.toLowerCase().replace(/[-_. ]/g, "");
}

/** The fewest insertions, deletions, substitutions and swaps of neighbours from `a` to `b`. */
function measureDistance(a: string, b: string): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const isSwap = a[i] === b[j - 1] && a[i - 1] === b[j];
      const replaced = (previous[j] ?? 0) + (a[i] === b[j] ? 0 : 1);
      const swapped = isSwap ? (twoBack[j - 1] ?? 0) + 1 : replaced;
      row.push(Math.min(replaced, swapped, (previous[j + 1] ?? 0) + 1, (row[j] ?? 0) + 1));
    }
    [twoBack, previous] = [previous, row];
  }
  return previous[b.length] ?? 0;
}

/** The spelling within a slip or two of `wanted`; of equally near ones, the first. */
export function findNearest<T>(
  wanted: string,
  spellings: readonly Spelling<T>[],
): Guess<T> | undefined {
  const exact = spellings.find(({ text }) => text === wanted);
  if (exact) return { match: exact.match, isClear: true };

  const allowed = Math.min(2, Math.floor((wanted.length - 1) / 4));
  const [best, next] = spellings
    .filter(({ text }) => Math.abs(text.length - wanted.length) <= allowed)
    .map(({ text, match }) => ({ text, match, cost: measureDistance(wanted, text) }))
    .filter(({ cost }) => cost <= allowed)
    .sort((a, b) => a.cost - b.cost);
  if (!best) return undefined;
  const hasRival = next?.cost === best.cost && next.text !== best.text;
  return { match: best.match, isClear: best.cost === 1 && !hasRival };
}

/** The one of `known` that `name` is probably meant to be. */
export function findClosestName(name: string, known: Iterable<string>): string | undefined {
  const spellings = Array.from(known, (match) => ({ text: simplifyName(match), match }));
  return findNearest(simplifyName(name), spellings)?.match;
}
