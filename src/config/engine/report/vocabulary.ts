/** Which names an excerpt may show, and whose values. A key in the wrong section is no more and no less of a secret. */
import type { Diagnostic } from "../../../shared/result.js";
import { findClosestName, simplifyName } from "../../../shared/suggest.js";
import { isSafeToPrintName } from "../secrecy.js";
import { listAllSections, type Section } from "../table.js";

export class Vocabulary {
  readonly #known: ReadonlySet<string>;
  readonly #secret: ReadonlySet<string>;
  readonly #public: ReadonlySet<string>;

  /**
   * @param tables - every table that we have. A secret in one is hidden in any file.
   * @param tablesOfFile - those that this file may be written to. Only their values are shown.
   */
  constructor(tables: readonly Section[], tablesOfFile: readonly Section[]) {
    const sections = tables.flatMap(listAllSections);
    const keys = sections.flatMap((section) => section.keys);
    const names = [
      ...sections,
      ...keys,
      ...sections.flatMap(({ removedKeys = [] }) => removedKeys),
    ];
    const ownKeys = tablesOfFile.flatMap(listAllSections).flatMap((section) => section.keys);
    const lowerNames = (rows: readonly { name: string }[]) =>
      new Set(rows.map(({ name }) => name.toLowerCase()));
    this.#known = new Set(names.map(({ name }) => simplifyName(name)));
    this.#secret = lowerNames(keys.filter(({ type }) => type.isSecret));
    this.#public = lowerNames(ownKeys.filter(({ isHidden }) => !isHidden));
  }

  isSecret(name: string): boolean {
    return this.#secret.has(name.toLowerCase());
  }

  isPublic(name: string): boolean {
    return this.#public.has(name.toLowerCase()) && !this.isSecret(name);
  }

  /** A name of ours, whatever its case and separators, or a shell variable named after one: `MY_PASSWORD`. */
  isKnown(name: string): boolean {
    const spellings = [name, name.replace(/^[a-z]{2}[-_]/i, "")];
    return name !== "" && spellings.some((each) => this.#known.has(simplifyName(each)));
  }

  /**
   * Whether what stands where a name should may be shown beside `diagnostic`. An excerpt does not know
   * what came before its line, but the validator did, and puts a name into `path` only if it is safe.
   */
  isPrintable(name: string, { path = "" }: Diagnostic): boolean {
    const isInPath = name !== "" && `.${path}`.endsWith(`.${name}`);
    const isRecognised =
      isInPath ||
      this.isKnown(name) ||
      (name !== "" && findClosestName(name, this.#known) !== undefined);
    return isSafeToPrintName(name, { isRecognised, followsSecret: true });
  }
}
