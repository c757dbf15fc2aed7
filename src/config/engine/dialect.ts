/**
 * What a cloud gives the engine. A dialect is one way to write its config: a format, a table of keys
 * and rules. Most clouds have one. Reading asks only for a
 * {@link ReadingDialect}, so a function that only reads bundles no rules.
 */
import type * as z from "zod/mini";
import type { Result } from "../../shared/result.js";
import type { ConfigCode } from "../../shared/codes/config.js";
import type { ValueProblem } from "./finding.js";
import type { Format, FormatName, FormatReader } from "./format.js";
import type { Model, SectionView, Setting } from "./model.js";
import type { Options } from "./options.js";
import type { ConfigRule } from "./rules/rule.js";
import type { StartUpChecks } from "./rules/start-up.js";
import type { Sniffer } from "./sniff.js";
import type { SourceFile } from "./source.js";
import type { SpellingHabits } from "./spelling.js";
import type { Section, Values } from "./table.js";

export interface ProviderFacts {
  /** As callers and the sniffer name it. */
  readonly name: string;
  /** As people write it. */
  readonly title: string;
  /** What its file is, to end the sentence "This is JSON, not …". */
  readonly fileDescription: string;
  /** The programs that read the file, if a caller can choose among them. */
  readonly consumers: readonly string[];
  readonly formats: readonly FormatName[];
  /** The releases that the option `version` takes beside 1.x, for a program with its own numbering. */
  readonly ownReleases?: RegExp;
  /** The schemas of the options that only this provider takes. */
  readonly ownOptions?: () => Readonly<Record<string, z.ZodMiniType>>;
  /** It is assumed when a caller names none, so `fix` renames only in a file that shows a sign of it. */
  readonly isDefault?: boolean;
  /** The codes that it gives in place of general ones. */
  readonly codes?: Readonly<Partial<Record<ConfigCode, ConfigCode>>>;
}

export interface Provider<D = Dialect> extends ProviderFacts {
  /**
   * The dialect in which `files` are written. For a file that is yet to be written, there are none,
   * and the `changes` that are to be written may decide. Those are not checked yet.
   */
  chooseDialect(files: readonly SourceFile[], options: Options, changes?: unknown): D;
  /** Takes the place of plain reading, for a provider whose parser also runs its rules. */
  parse?(input: unknown, options: unknown, sniff: Sniffer): Result<unknown>;
}

/**
 * Why the program does not start, although it can decode the file. With `isError: false` its
 * environment may cure that, so parsing refuses the file and validating only warns.
 */
export interface StartUpError extends ValueProblem {
  /** The key or section at fault. One that is not written is shown at the section that lacks it. */
  readonly path: string;
  /** Other keys and sections that explain the error, if they are misspelt or mangled. */
  readonly causes?: readonly string[];
}

export interface ReadingDialect<Config> {
  readonly root: Section;
  readonly format: FormatReader;
  /** Go's own checks after decoding. Both parsing and validating report them. */
  readonly startUp?: StartUpChecks;
  /**
   * Makes the config from what the files set: defaults, inheritance, another shape. It is called
   * after errors too. A diagnostic that has a `path` and no place is given that key's place.
   */
  finish(values: Values, options: Options): Result<Config>;
}

export interface Dialect<Config = unknown> extends ReadingDialect<Config> {
  readonly format: Format;
  readonly rules: Rules;
  /** The reverse of `finish`, for a config that is not in the table's shape. The engine checks what it gives. */
  fromConfig?(
    changes: Readonly<Record<string, unknown>>,
    current: Values,
    options: Options,
  ): Result<unknown>;
}

export interface SectionRules {
  readonly section: Section;
  /**
   * They run once for each name with which the section is written. Rules on one value come first,
   * and of those only the first that objects to a value is heard.
   */
  readonly rules: readonly ConfigRule[];
  /** They run although the file lacks the section, and after those of the other sections. The root's always do. */
  readonly alsoIfAbsent?: boolean;
  /** Whether another setting turns the whole section off, so that it is not checked. */
  readonly isSwitchedOff?: (model: Model) => boolean;
}

/** What a cloud knows beyond its table. Rules change nothing: they read the model and give findings. */
export interface Rules {
  readonly sections: readonly SectionRules[];
  readonly spelling?: SpellingHabits;
  /** Whether this release stops at a key or a section that it does not know, where others skip it. */
  readonly refusesUnknownNames?: (options: Options) => boolean;
  /**
   * Whether the login or mode that the file chooses never uses this value. A finding about it is then
   * only a warning, unless Go cannot decode the value or refuses it at start-up.
   */
  readonly isUnused?: (setting: Setting, view: SectionView) => boolean;
  /**
   * Whether the login that `view` takes part in is complete as Go reads it now. Left out, every file
   * that Go can decode has one, as on clouds where the machine itself logs in.
   */
  readonly hasLogin?: (view: SectionView, model: Model) => boolean;
  /** Whether the key of an ignored setting now gets its value from another key, section or file. */
  readonly isInherited?: (setting: Setting, view: SectionView, model: Model) => boolean;
}

/** A provider that has one dialect. */
export function defineProvider<D>(facts: ProviderFacts, dialect: D): Provider<D> {
  return { ...facts, chooseDialect: () => dialect };
}
