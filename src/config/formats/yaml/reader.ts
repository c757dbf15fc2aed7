// Reads a file as a Go controller does: the first document, through one decoder, into a table's shape.
import { memoize } from "../../../shared/memoize.js";
import type { Diagnostic } from "../../../shared/result.js";
import type { Span } from "../../../shared/text/edits.js";
import { addError, error, finding, type Finding, type Problem } from "../../engine/finding.js";
import type { FileReading } from "../../engine/format.js";
import type { SourceFile } from "../../engine/source.js";
import {
  joinPath,
  type Key,
  needsName,
  openSection,
  type Section,
  formatSectionPath,
  type Values,
} from "../../engine/table.js";
import { isPlainObject } from "../../engine/value-types.js";
import { type SectionUse, listInstances, type Member, listMembers } from "./bind.js";
import { decode, explainMismatch, explainSection, Mismatch } from "./decode.js";
import type { Decoder } from "./decoders.js";
import { readAsGo } from "./document.js";
import { isJson } from "../../../shared/yaml/json.js";
import { YamlRefusal } from "../../../shared/yaml/refusals.js";
import { isNullNode, type YamlMap, type YamlNode } from "../../../shared/yaml/tree.js";

/** A file that Go can decode, or the one reason why it cannot. */
export type Opened =
  | {
      readonly kind: "opened";
      /** An empty file has none. */
      readonly top: YamlMap | undefined;
      readonly ignoredFrom: number | undefined;
    }
  | Finding;

export const spanFirstCharacter = ({ start }: Span): Span => ({ start, end: start + 1 });

function explainNotAMap(root: YamlNode): Problem {
  const what = root.kind === "list" ? "a list" : "a single value (still base64?)";
  const hint = "Write each setting as `key: value`, with a space after the colon.";
  return { code: "wrong-file-kind", message: `The file is ${what}, not a map of settings.`, hint };
}

function reportRefusal(file: SourceFile, refusal: YamlRefusal): Finding {
  const start = refusal.offset;
  const place = file.place(start === undefined ? undefined : { start, end: start });
  return finding(error(refusal, place), refusal.repair);
}

/** Reading, checking and editing all open the file, and parsing is most of their cost. */
const getDocument = /* @__PURE__ */ memoize((file: SourceFile) => readAsGo(file.text));

export function open(file: SourceFile, decoder: Decoder): Opened {
  const document = getDocument(file);
  if (document instanceof YamlRefusal) return reportRefusal(file, document);
  const { root, ignoredFrom } = document;
  const refusal = decoder.findRefusal(root);
  if (refusal) return reportRefusal(file, refusal);
  if (root.kind === "map") return { kind: "opened", top: root, ignoredFrom };
  if (isNullNode(root)) return { kind: "opened", top: undefined, ignoredFrom };
  return finding(error(explainNotAMap(root), file.place(spanFirstCharacter(root))));
}

/** What a key's type refuses although Go's field takes it, such as text that is no duration. */
export function explainRefusal({ type }: Key, path: string): Problem {
  const {
    code = "wrong-type",
    expected = "of the right type",
    hint = `It must be ${type.takes}.`,
  } = type.refusal ?? {};
  return { code, message: `${path} is not ${expected}.`, hint };
}

class Reader {
  readonly diagnostics: Diagnostic[] = [];
  readonly spans = new Map<string, Span>();

  constructor(
    readonly file: SourceFile,
    readonly decoder: Decoder,
    readonly consumer: string | undefined,
  ) {}

  fill(values: Values, map: YamlMap, section: Section, path: string): void {
    for (const member of listMembers(map, section, this.decoder, this.consumer)) {
      if (member.isDiscarded) continue;
      if (member.key) this.#setKey(values, member, member.key, joinPath(path, member.key.name));
      if (member.section) this.#setSection(values, member, member.section, path);
    }
  }

  #refuse(problem: Problem, span: Span, path: string): void {
    addError(this.diagnostics, () => error(problem, this.file.place(span), path));
  }

  #setKey(values: Values, { entry }: Member, key: Key, path: string): void {
    const { shape } = key.type;
    this.spans.set(path, entry.key);
    if (isNullNode(entry.value)) {
      const isCleared = this.decoder.clearsWithNull || ["list", "map"].includes(shape.kind);
      if (isCleared) Reflect.deleteProperty(values, key.field);
      return;
    }
    const decoded = decode(entry.value, shape, key, this.decoder);
    if (decoded instanceof Mismatch) {
      const explained = explainMismatch(decoded, key, path, isJson(this.file.text));
      this.#refuse(explained.problem, decoded.node, explained.path);
      return;
    }
    const [earlier, value] = [values[key.field], key.type.read(decoded)];
    if (value === undefined) this.#refuse(explainRefusal(key, path), entry.value, path);
    else if (shape.kind === "map" && isPlainObject(earlier)) Object.assign(earlier, value);
    else values[key.field] = value;
  }

  #setSection(values: Values, member: Member, section: Section, parentPath: string): void {
    const { key, value } = member.entry;
    const path = formatSectionPath(parentPath, section, "");
    this.spans.set(path, key);
    if (isNullNode(value)) {
      clear(values, section);
      return;
    }
    const instances = listInstances(member, section, this.decoder);
    if (!instances) {
      this.#refuse(explainSection(value, section, path, true, isJson(this.file.text)), value, path);
      return;
    }
    if (section.listField) values[section.listField] = [];
    if (section.namedField) values[section.namedField] ??= Object.create(null) as Values;
    for (const instance of instances) {
      if (!instance.isDiscarded) this.#setInstance(values, instance, section, parentPath);
    }
  }

  #setInstance(
    values: Values,
    { item, name, span }: SectionUse,
    section: Section,
    parentPath: string,
  ) {
    const { value } = item;
    const path = formatSectionPath(parentPath, section, name);
    const byName = section.namedField ? (values[section.namedField] as Values) : undefined;
    this.spans.set(path, span);
    // A named one replaces an earlier one whole. If it is null, its name stays with no values.
    if (byName && needsName(section)) byName[name] = undefined;
    if (byName && isNullNode(value)) return;

    const own = openSection(values, section, name);
    if (value.kind === "map") this.fill(own, value, section, path);
    else if (!isNullNode(value)) {
      this.#refuse(
        explainSection(value, section, path, false, isJson(this.file.text)),
        value,
        path,
      );
    }
  }
}

/** A null empties a section. A map of named ones is set to `undefined`, because Go treats null and absent differently. */
function clear(values: Values, { field, namedField, listField, keys }: Section): void {
  if (namedField) {
    values[namedField] = undefined;
    return;
  }
  const own = field ?? listField;
  for (const each of own ? [own] : keys.map((key) => key.field))
    Reflect.deleteProperty(values, each);
}

export function readFile(
  decoder: Decoder,
  file: SourceFile,
  root: Section,
  consumer: string | undefined,
  values: Values,
): FileReading {
  const opened = open(file, decoder);
  if (opened.kind === "finding")
    return { diagnostics: [opened.diagnostic], findSpan: () => undefined };
  const reader = new Reader(file, decoder, consumer);
  if (opened.top) reader.fill(values, opened.top, root, "");
  const diagnostics = reader.diagnostics.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return { diagnostics, findSpan: (path) => reader.spans.get(path) };
}
