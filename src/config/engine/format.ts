/**
 * What the engine needs of a file format. A format knows syntax and one Go decoder's habits, and
 * gets every name from a table. Reading can be bundled alone.
 */
import type { Diagnostic, Result } from "../../shared/result.js";
import type { Edit, Span } from "../../shared/text/edits.js";
import type { Finding, ValueProblem } from "./finding.js";
import type { NamedSection, NameEvidence } from "./secrecy.js";
import type { SourceFile } from "./source.js";
import type { Speller } from "./spelling.js";
import type { Key, KeyInSection, Section, Values } from "./table.js";
import type { Decoded, Value } from "./value-types.js";

export type FormatName = "gcfg" | "yaml" | "json";

export interface Format extends FormatReader, FormatChecker {
  /** The new text, with every byte that the change does not concern as it was. An empty file is written anew. */
  edit(file: SourceFile, change: SectionChange): Result<string>;
}

/** Reads a file as Go does. */
export interface FormatReader {
  /** Only for a format in which a stray piece of a secret can open a named section. */
  namedSections?(file: SourceFile, root: Section): readonly NamedSection[];
  /** Adds what the file sets to `values`, which may hold what an earlier file set. */
  read(file: SourceFile, root: Section, consumer: string | undefined, values: Values): FileReading;
}

export interface FileReading {
  /** Why Go refuses the file, its first reason first, and any warnings. */
  readonly diagnostics: readonly Diagnostic[];
  /** Where the key or the section with that path was last written. It is seldom asked. */
  readonly findSpan: (path: string) => Span | undefined;
}

/** Reads a file as its author meant it. */
export interface FormatChecker {
  readonly name: FormatName;
  /** Its standard forbids a repeated key, so one earns a warning even if the values are equal. */
  readonly forbidsRepeats?: boolean;
  /** A section as a message names it: `[Global]`, `auth`, or `the top level`. */
  label(section: Section): string;
  /**
   * The one thing to say of a file that is damaged as a whole or is in another syntax. `syntax` is
   * what the file looks like, and `expected` says what it should be: "a cloud.conf for OpenStack".
   */
  checkWholeFile?(
    file: SourceFile,
    syntax: FormatName | undefined,
    expected: string,
  ): Finding | undefined;
  /** The file's parts in order. The engine stops early if there are too many findings. */
  listParts(file: SourceFile, context: PartsContext): Iterable<FilePart>;
}

export interface PartsContext {
  readonly root: Section;
  readonly consumer: string | undefined;
  readonly speller: Speller;
}

/** A block comes before its entries. A finding that a block or an entry refers to is an item too. */
export type FilePart = Block | Entry | Finding | Gap;

/** Some text could not be understood at all, so a key that seems to be missing may be in it. */
export interface Gap {
  readonly kind: "gap";
}

/** One place where a section is opened, or was meant to be. YAML's top level is the root's block. */
export interface Block {
  readonly kind: "block";
  readonly section: Section;
  /** The name of a named section, the index of a list's item, or empty. */
  readonly name: string;
  /** For a name that could be a stray piece of a secret: what speaks for that, and against it. */
  readonly nameEvidence?: NameEvidence | undefined;
  /** Left out for the root and for the sections right under it. */
  readonly parent?: Block | undefined;
  /** The header, or the key that opens it. */
  readonly span: Span;
  /** Why Go does not take it for this section, and skips its keys. */
  readonly ignoredBy?: Finding | undefined;
  /** Why Go refuses the file here. The keys below are checked as if the block were right. */
  readonly refusedBy?: Finding | undefined;
  /** A later block of the same name replaces this one whole, so the format leaves out its entries. */
  readonly isReplaced?: boolean;
}

/** One key with its value, whether or not Go knows the key. */
export interface Entry {
  readonly kind: "entry";
  readonly block: Block;
  /** As written. It may be a stray piece of a secret: see `secrecy.ts`. */
  readonly name: string;
  readonly nameSpan: Span;
  /** The key that Go takes it for. */
  readonly key: Key | undefined;
  /** For a line that breaks the syntax: the key that it was meant to set, and what is wrong. */
  readonly brokenLine?: KeyInSection & { readonly finding: Finding };
  /** Why Go cannot scan the value. */
  readonly refusedBy?: Finding | undefined;
  /** False for a name that stands alone. */
  readonly hasValue: boolean;
  /** Whether it comes right after a secret, or after text that may be one. */
  readonly followsSecret: boolean;
  /** Its items are added to those of earlier entries, as for a list in gcfg. Otherwise it replaces them. */
  readonly appends?: boolean;
  /** Its value as `key` would take it: one item, or for a list one for each of its items. */
  items(key: Key): readonly Item[];
  /** The edits that give it the name of `target.key`, and move it if that is in another section. */
  rename(target: KeyInSection): readonly Edit[];
  remove(): readonly Edit[];
}

/** A value, or one item of a list. */
export interface Item {
  /** Without quotes and escapes. Null is empty. `undefined` for a lone name, an empty list or a map. */
  readonly text: string | undefined;
  /** The value as written, or the name where that is empty. */
  readonly span: Span;
  /** What the key's type makes of it, or `undefined` if Go refuses. An item is a list of one. */
  readonly value: Value | undefined;
  /** Why Go refuses. */
  readonly refusal?: ValueProblem | undefined;
  /** How quotes, comments or escapes have changed it from what was meant. */
  readonly mistake?: ValueProblem | undefined;
  /** The edits that make it read as `replacement`; none if that cannot be done. */
  rewrite(replacement: string | readonly string[]): readonly Edit[];
}

/** What to change in one section, checked against the table and in its order. The top one is the root's. */
export interface SectionChange {
  readonly section: Section;
  /** The name of a named section. For an item of a list, its value of `matchBy`, or else its index. */
  readonly name: string;
  readonly path: string;
  readonly isRemoval: boolean;
  /** The removal is of the whole list, or of the sections of every name. Later changes may add others. */
  readonly removesAll?: boolean;
  /** `null` removes the key. A list or a map replaces the whole of the old one. */
  readonly keys: readonly { readonly key: Key; readonly value: Decoded | null }[];
  readonly sections: readonly SectionChange[];
}
