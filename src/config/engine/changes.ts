/** A caller's changes, checked against a table and put in its order. */
import { quoteText, makeResult, type Diagnostic, type Result } from "../../shared/result.js";
import { findClosestName } from "../../shared/suggest.js";
import { explainLostSecret, isLostSecret } from "../secret.js";
import { hasLostPassword } from "../url-passwords.js";
import { error } from "./finding.js";
import type { SectionChange } from "./format.js";
import { joinPath, isRead, formatSectionPath, type Key, type Section } from "./table.js";
import { isPlainObject, isZero } from "./value-types.js";

type Fields = ReadonlyMap<string, unknown>;

export function reportWrongType(path: string, expected: string): Diagnostic {
  const message = `${path === "" ? "The input" : quoteText(path)} must be ${expected}.`;
  const hint = "Pass null to remove a setting, or undefined to leave it alone.";
  return error({ code: "invalid-setting", message, hint }, undefined, path);
}

export function reportUnknownSetting(
  name: string,
  path: string,
  known: readonly string[],
): Diagnostic {
  const suggested = findClosestName(name, known);
  const message = `There is no setting ${quoteText(name)}${path ? ` in ${quoteText(path)}` : ""}.`;
  const hint = suggested ? `Did you mean ${suggested}?` : "Spell settings as a parsed config does.";
  return error({ code: "unknown-setting", message, hint }, undefined, path);
}

/** The fields in which a section's values are. With none, its keys are among those of its parent. */
function listHomes({ field, namedField, listField }: Section): string[] {
  return [field, namedField, listField].filter((each) => each !== undefined);
}

function listFields({ keys, sections = [] }: Section): string[] {
  const below = sections.flatMap((each) =>
    listHomes(each).length > 0 ? listHomes(each) : listFields(each),
  );
  return [...keys.map(({ field }) => field), ...below];
}

/** Whether `values` is what a config holds for a section that its consumer does not read. */
export function isBlank({ keys }: Section, values: unknown): boolean {
  if (!isPlainObject(values)) return false;
  return keys.every(({ field, type }) => {
    const value = values[field];
    if (type.zero === undefined) return value === undefined;
    return value != null && typeof value === typeof type.zero && isZero(value);
  });
}

function makeRemoval(section: Section, name: string, parent: string): SectionChange {
  return {
    section,
    name,
    path: formatSectionPath(parent, section, name),
    isRemoval: true,
    keys: [],
    sections: [],
  };
}

class ChangeReader {
  readonly problems: Diagnostic[] = [];

  constructor(private readonly consumer: string | undefined) {}

  readSection(section: Section, name: string, parent: string, input: unknown): SectionChange {
    const given = this.#readFields(
      input,
      formatSectionPath(parent, section, name),
      listFields(section),
    );
    return this.#readChange(section, name, parent, given);
  }

  /** The fields of an object that are not `undefined`. Any but the `known` ones are problems. */
  #readFields(input: unknown, path: string, known?: readonly string[]): Fields {
    if (!isPlainObject(input)) {
      this.problems.push(reportWrongType(path, "a plain object"));
      return new Map();
    }
    const fields = Object.entries(input).filter(([, value]) => value !== undefined);
    for (const [name] of fields) {
      if (known && !known.includes(name))
        this.problems.push(reportUnknownSetting(name, path, known));
    }
    return new Map(fields);
  }

  #readChange(section: Section, name: string, parent: string, given: Fields): SectionChange {
    const path = formatSectionPath(parent, section, name);
    const keys = section.keys
      .filter(({ field }) => given.has(field))
      .map((key) => ({
        key,
        value: this.#readValue(key, given.get(key.field), joinPath(path, key.name)),
      }));
    const sections = (section.sections ?? []).flatMap((child) =>
      this.#readChild(child, path, given),
    );
    return { section, name, path, isRemoval: false, keys, sections };
  }

  #readChild(section: Section, parent: string, given: Fields): SectionChange[] {
    if (listHomes(section).length === 0) {
      const isConcerned = listFields(section).some((field) => given.has(field));
      return isConcerned ? [this.#readChange(section, "", parent, given)] : [];
    }
    const { field = "", namedField = "", listField = "" } = section;
    const [plain, named, list] = [field, namedField, listField].map((each) =>
      each ? given.get(each) : undefined,
    );
    const isUnread = !isRead(section, "", this.consumer) && isBlank(section, plain);
    return [
      ...(isUnread ? [] : this.#readOne(section, "", parent, plain)),
      ...this.#readNamed(section, parent, named),
      ...this.#readList(section, parent, list),
    ];
  }

  #readOne(section: Section, name: string, parent: string, input: unknown): SectionChange[] {
    if (input === undefined) return [];
    this.#demandWholeUrls(name, "a section's name", formatSectionPath(parent, section, ""));
    return [
      input === null
        ? makeRemoval(section, name, parent)
        : this.readSection(section, name, parent, input),
    ];
  }

  #readNamed(section: Section, parent: string, input: unknown): SectionChange[] {
    if (input === undefined) return [];
    if (input === null) return [{ ...makeRemoval(section, "", parent), removesAll: true }];
    const path = formatSectionPath(parent, section, "");
    const byName = this.#readFields(input, path);
    if (section.field !== undefined && byName.has("")) {
      const message = `A named ${section.name} cannot have an empty name.`;
      const hint = `Give it a name, or pass its keys as ${section.field}.`;
      this.problems.push(error({ code: "unwritable-value", message, hint }, undefined, path));
    }
    return [...byName].flatMap(([name, each]) => this.#readOne(section, name, parent, each));
  }

  /** Items are matched by `matchBy`. An object by name can remove one, with `null`. Other lists are replaced. */
  #readList(section: Section, parent: string, input: unknown): SectionChange[] {
    const { matchBy } = section;
    if (input == null || (matchBy && isPlainObject(input)))
      return this.#readNamed(section, parent, input);
    if (!Array.isArray(input)) {
      this.problems.push(reportWrongType(formatSectionPath(parent, section, ""), "a list"));
      return [];
    }
    const items = Array.from<unknown>(input);
    const names = items.map((item) => (matchBy && isPlainObject(item) ? item[matchBy] : undefined));
    const isMatched =
      items.length > 0 &&
      new Set(names.filter((name) => typeof name === "string" && name !== "")).size ===
        items.length;
    const changes = items.map((item, index) =>
      this.readSection(section, String(isMatched ? names[index] : index), parent, item),
    );
    return isMatched ? changes : [...this.#readNamed(section, parent, null), ...changes];
  }

  #demandWholeUrls(text: string, subject: string, path: string): void {
    if (!hasLostPassword(text)) return;
    const message = `The URL in ${subject} has [redacted] in place of its password.`;
    const hint =
      "Pass the whole URL, or keep the urlsWithPasswords that the parsed config has beside it.";
    this.problems.push(error({ code: "invalid-setting", message, hint }, {}, path));
  }

  #readValue(key: Key, value: unknown, path: string): SectionChange["keys"][number]["value"] {
    if (key.type.isSecret && isLostSecret(value)) {
      this.problems.push(
        error({ code: "invalid-setting", ...explainLostSecret(key.name) }, {}, path),
      );
      return null;
    }
    const written = value === null ? null : key.type.write(value);
    if (written === undefined) this.problems.push(reportWrongType(path, key.type.takes));
    else if (!key.type.isSecret) this.#demandWholeUrls(JSON.stringify(written), key.name, path);
    return written ?? null;
  }
}

/** The change to the root section that `input` asks for. */
export function readChange(
  root: Section,
  input: unknown,
  consumer: string | undefined,
): Result<SectionChange> {
  const reader = new ChangeReader(consumer);
  const change = reader.readSection(root, "", "", input);
  return makeResult(change, reader.problems);
}
