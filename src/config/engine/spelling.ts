/** Did-you-mean for the keys and sections of one table. */
import { findNearest, simplifyName, type Guess, type Spelling } from "../../shared/suggest.js";
import { listAllSections, type KeyInSection, type Section } from "./table.js";

/** How a cloud's users get its names wrong, beyond slips and the table's aliases. */
export interface SpellingHabits {
  /** A name without its case, its separators and the habits of other tools. */
  readonly essence?: (name: string) => string;
  /** Keys that people expect and that have no one twin, by their essence, and what to do instead. */
  readonly advice?: readonly (readonly [essence: RegExp, hint: string])[];
}

/** Longer than any name, so that a long line costs nothing. */
const MAX_NAME_LENGTH = 100;
/** A guess is costly. In a file with more unknown names than this, the later ones get none. */
const MAX_GUESSES = 2000;

/** People switch something off and keep it by adding a digit or an x to its name: `Global2`, `xGlobal`. */
function isParked(written: string, meant: string): boolean {
  const name = simplifyName(meant);
  const hasDigit = /\d$/.test(written) && !/\d$/.test(meant);
  return hasDigit || [`x${name}`, `${name}x`].includes(simplifyName(written));
}

export class Speller {
  readonly #root: Section;
  readonly #essence: (name: string) => string;
  readonly #advice: NonNullable<SpellingHabits["advice"]>;
  readonly #guesses = new Map<string, Guess<KeyInSection> | undefined>();
  #keys: Spelling<KeyInSection>[] | undefined;

  constructor(root: Section, { essence = simplifyName, advice = [] }: SpellingHabits = {}) {
    this.#root = root;
    this.#essence = (name) => essence(name.slice(0, MAX_NAME_LENGTH));
    this.#advice = advice;
  }

  #listSpellings<T>(
    match: T,
    { name, aliases = [] }: Pick<Section, "name" | "aliases">,
  ): Spelling<T>[] {
    return [name, ...aliases].map((each) => ({ text: this.#essence(each), match }));
  }

  #findNearestKey(name: string): Guess<KeyInSection> | undefined {
    this.#keys ??= listAllSections(this.#root).flatMap((section) =>
      section.keys.flatMap((key) => this.#listSpellings({ section, key }, key)),
    );
    if (!this.#guesses.has(name) && this.#guesses.size < MAX_GUESSES) {
      this.#guesses.set(name, findNearest(this.#essence(name), this.#keys));
    }
    return this.#guesses.get(name);
  }

  /** The key that `name` stands for: in `here` if that has one, otherwise in any section. */
  guessKey(name: string, here: Section | undefined): Guess<KeyInSection> | undefined {
    const guess = this.#findNearestKey(name);
    if (!guess) return undefined;
    const meant = guess.match.key.name;
    const local = here?.keys.find((key) => key.name === meant || key.aliases?.includes(meant));
    const match = here && local ? { section: here, key: local } : guess.match;
    const isClear = guess.isClear && !isParked(name, meant) && this.findAdvice(name) === undefined;
    return { match, isClear };
  }

  /** The section under `parent` that `name` stands for. */
  guessSection(name: string, parent: Section = this.#root): Guess<Section> | undefined {
    const spellings = (parent.sections ?? []).flatMap((each) => this.#listSpellings(each, each));
    const guess = findNearest(this.#essence(name), spellings);
    return guess && { ...guess, isClear: guess.isClear && !isParked(name, guess.match.name) };
  }

  findAdvice(name: string): string | undefined {
    const wanted = this.#essence(name);
    return this.#advice.find(([pattern]) => pattern.test(wanted))?.[1];
  }
}
