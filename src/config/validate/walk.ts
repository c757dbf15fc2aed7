/** Goes through one file, judges each line by itself, and enters what it sets into the model. */
import { error, placeOf, warning, type Problem, type SourceFile } from "../files.js";
import { foldName } from "../gcfg/characters.js";
import { explainFault } from "../gcfg/explain.js";
import { scanGcfg } from "../gcfg/scan.js";
import type { Entry, Header, Statement, Unreadable } from "../gcfg/statement.js";
import { findKey, GLOBAL, isRead, pathOf, type KeySpec, type SectionSpec } from "../keys.js";
import { minorOf } from "../options.js";
import { isReservedKey, RESERVED_KEY } from "../read/parse.js";
import { judgeBrokenLine, lineOf, removeInvisible } from "./broken-lines.js";
import { judgeFaultyValue, judgeValue } from "./entry-value.js";
import { lineEndingOf, type Finding } from "./findings.js";
import { openFaulty, openHeader, sectionOfStrayKey, type Opened } from "./headers.js";
import { placeOfStatement, type Model, type Scope, type Setting } from "./model.js";
import type { KeyInSection } from "./spelling.js";
import * as unknown from "./unknown-keys.js";

const PASTED_PEM: Problem = {
  code: "pasted-certificate",
  message: "A PEM certificate or key is pasted into the file, and a value cannot span lines.",
  hint: "Mount it as a file of its own, and give its path as ca-file, cert-file or key-file.",
};

export function walk(file: SourceFile, model: Model): void {
  const walker = new Walker(file, model);
  const statements = scanGcfg(file.text);
  for (const [index, statement] of statements.entries()) {
    if (model.findings.isFull) return;
    walker.visit(statement, statements[index + 1]);
  }
}

class Walker {
  #opened: Opened = { subsection: "" };
  #scope: Scope | undefined;
  #hasHeader = false;
  #isInPem = false;
  /** The line on which the latest secret ended, until a line is recognised as something else. */
  #secretLine: number | undefined;
  /** Whether the last line may hold a secret under a name that we do not know. */
  #isAfterUnknown = false;

  constructor(
    private readonly file: SourceFile,
    private readonly model: Model,
  ) {}

  visit(statement: Statement, next: Statement | undefined): void {
    if (this.#isPem(statement, next)) return;
    if (statement.kind === "header") this.#header(statement, next);
    else if (statement.kind === "entry") this.#entry(statement);
    else this.#unreadable(statement);
  }

  #add({ diagnostic, repair }: Finding): Finding {
    return this.model.findings.add(diagnostic, repair);
  }

  get #mayName(): boolean {
    return this.#secretLine === undefined && !this.#isAfterUnknown;
  }

  /** A certificate over many lines is one mistake. */
  #isPem(statement: Statement, next: Statement | undefined): boolean {
    const line = lineOf(this.file, statement);
    if (this.#isInPem && /^(?:[\w+/]+=*|-----END [\w ]+-----"?)\s*$/.test(line)) {
      this.#isInPem = !line.startsWith("-");
      return true;
    }
    const begins = (text: string) => /-----BEGIN [A-Z ]+-----\s*$/.test(text);
    const isIntroduced =
      /= *["|]?\s*$/.test(line.slice(-8)) &&
      next &&
      lineOf(this.file, next).startsWith("-----BEGIN");
    const wasInPem = this.#isInPem;
    this.#isInPem = begins(line) || isIntroduced === true;
    if (this.#isInPem && !(wasInPem && line.startsWith("-"))) {
      this.model.findings.add(error(PASTED_PEM, placeOfStatement(this.file, statement)));
    }
    return this.#isInPem;
  }

  #header(header: Header, next: Statement | undefined): void {
    const { file, model } = this;
    const { fault } = header;
    const opened = fault
      ? openFaulty(file, header, fault)
      : openHeader(file, header, next, this.#mayName);
    const finding = opened.finding && this.#add(opened.finding);
    if (fault && finding?.repair.length === 0) finding.repair = removeInvisible(file.text, fault);
    if (fault && (!opened.section || fault.reason === "text-after-header"))
      model.isIncomplete = true;
    this.#open({ ...opened, ...(finding && { finding }) });
    if (opened.section) this.#recognised();

    const scope = this.#scope;
    if (opened.section === GLOBAL && !scope) model.skippedGlobal ??= placeOfStatement(file, header);
    if (!scope || finding) return;
    const earlier = scope.header;
    scope.header = { file, statement: header };
    if (earlier?.file !== file) return;
    scope.report(undefined, {
      code: "repeated-section",
      message: `This [${scope.section.name}] repeats the one on line ${earlier.statement.line}, and the two are merged.`,
      hint: "Join them, or give each its own name if they were meant to differ.",
    });
  }

  #open(opened: Opened): void {
    this.#opened = opened;
    this.#hasHeader = true;
    this.#scope = opened.section && this.model.scope(opened.section, opened.subsection);
  }

  #recognised(): void {
    this.#secretLine = undefined;
    this.#isAfterUnknown = false;
  }

  #unreadable(statement: Unreadable): void {
    const { meant, ...broken } = judgeBrokenLine(this.file, statement, this.#opened.section);
    if (!meant) {
      const isBare =
        broken.diagnostic.code !== "placeholder" &&
        !/^[\w-]+ *= *[^=\s]/.test(lineOf(this.file, statement));
      if (!(isBare && broken.repair.length === 0 && this.#isWrapped(statement))) this.#add(broken);
      this.model.isIncomplete = this.#isAfterUnknown = true;
      return;
    }
    this.#enter(statement, meant, meant.text, this.#add(broken));
  }

  /** Reports a line that carries on the secret above it, once for each secret. */
  #isWrapped(statement: Statement): boolean {
    if (this.#secretLine !== statement.line - 1) return false;
    const place = placeOfStatement(this.file, statement);
    if (!this.#isAfterUnknown) this.model.findings.add(error(unknown.WRAPPED, place));
    this.#secretLine = statement.line;
    this.#isAfterUnknown = true;
    return true;
  }

  #missingHeader(entry: Entry): void {
    const { file } = this;
    const diagnostic = explainFault(file, entry, { reason: "no-section", at: entry.start });
    const section = sectionOfStrayKey(entry.key);
    const start = Math.max(entry.lineStart, file.text.startsWith("\ufeff") ? 1 : 0);
    const text = `[${section?.name ?? ""}]${lineEndingOf(file.text)}`;
    this.model.findings.add(diagnostic, section ? [{ start, end: start, text }] : []);
    this.#open({ section, subsection: "" });
    if (!section) this.model.isIncomplete = true;
  }

  #entry(entry: Entry): void {
    if (!this.#hasHeader) this.#missingHeader(entry);
    const { section } = this.#opened;
    const key = section && findKey(section, entry.key);
    const fault = entry.fault?.reason === "no-section" ? undefined : entry.fault;
    const faulty = fault && this.#add(judgeFaultyValue(this.file, entry, fault, key));

    if (!section) this.#isAfterUnknown = true;
    else if (key) this.#knownKey(entry, { section, key }, faulty);
    else this.#unknownKey(entry, section);
  }

  #knownKey(entry: Entry, known: KeyInSection, faulty: Finding | undefined): void {
    const { file, model } = this;
    const scope = this.#scope;
    const tooNew = scope && unknown.judgeNewKey(known.key, known.section, model.options);
    const ignoredFor = tooNew
      ? this.#reportKey(entry, tooNew, known.key.name)
      : this.#opened.finding;
    const earlier = scope?.all(known.key.name).at(-1);
    const setting = this.#enter(entry, known, entry.value, ignoredFor);
    if (!scope || !setting) return;

    setting.doubtedFor = faulty;
    if (faulty || ignoredFor || entry.fault) return;
    const verdict = judgeValue(file.text, entry, known.key);
    if (verdict) setting.doubtedFor = scope.report(setting, verdict);
    if (verdict?.code === "joined-lines") model.isIncomplete = true;
    if (earlier && overrides(setting, earlier)) scope.report(setting, repeated(known.key, earlier));
  }

  #unknownKey(entry: Entry, section: SectionSpec): void {
    const { file, model } = this;
    const { consumer, credentials, version } = model.options;
    const isOurs = this.#scope !== undefined && !this.#opened.finding;
    const removed = unknown.findRemovedKey(section, entry.key);

    if (isOurs && isReservedKey(section, entry.key)) {
      model.findings.add(
        error(RESERVED_KEY, this.#placeOfKey(entry), pathOf(section, "", "lbclasses")),
      );
    } else if (section === GLOBAL && unknown.SECRET_REFERENCES.has(foldName(entry.key))) {
      if (!isOurs || credentials === "external") return;
      model.secretReference ??= this.#reportKey(entry, unknown.SECRET_REFERENCE, entry.key);
    } else if (removed && minorOf(version) <= removed.until) {
      const key = section.keys.get(removed.renamedTo ?? "");
      if (key) this.#enter(entry, { section, key }, entry.value, undefined);
    } else {
      const verdict = removed
        ? unknown.judgeRemovedKey(removed)
        : unknown.judgeUnknownKey(entry, section, this.#mayName);
      const { meant } = verdict;
      if (!meant && !removed && unknown.looksLikeTail(entry) && this.#isWrapped(entry)) return;
      this.#isAfterUnknown ||= !removed;
      const isLostFromOurs =
        meant && meant.section !== section && isRead(meant.section, "", consumer);
      if (!isOurs && !isLostFromOurs) return;

      const finding = this.#reportKey(entry, verdict, verdict.isNamed ? entry.key : undefined);
      const setting = meant && this.#enter(entry, meant, entry.value, finding);
      if (meant && setting && verdict.isClear && !entry.fault) {
        model.corrections.push({
          file,
          entry,
          meant,
          finding,
          from: section,
          subsection: this.#opened.subsection,
        });
      }
    }
  }

  #placeOfKey(entry: Entry) {
    return placeOf(this.file, entry, entry.start, entry.start + entry.key.length);
  }

  #reportKey(entry: Entry, problem: Problem, name: string | undefined): Finding {
    const { section, subsection } = this.#opened;
    const path = section && pathOf(section, subsection, name?.slice(0, 64));
    return this.model.findings.add(warning(problem, this.#placeOfKey(entry), path));
  }

  #enter(
    statement: Statement,
    { section, key }: KeyInSection,
    text: string | undefined,
    ignoredFor: Finding | undefined,
  ): Setting | undefined {
    this.#recognised();
    if (key.type === "secret" && text) this.#secretLine = statement.line;

    const scope = section === this.#opened.section ? this.#scope : this.model.scope(section);
    const order = this.model.nextOrder();
    const setting = {
      file: this.file,
      statement,
      key,
      text,
      order,
      ignoredFor,
      doubtedFor: undefined,
    };
    scope?.add(setting);
    return scope && setting;
  }
}

/** A later file is there to override an earlier one; within one file it is seldom meant. */
function overrides(later: Setting, earlier: Setting): boolean {
  const isSameFile = earlier.file === later.file && !earlier.ignoredFor;
  return isSameFile && later.key.type !== "repeated" && earlier.text !== later.text;
}

function repeated({ name, type }: KeySpec, earlier: Setting): Problem {
  return {
    code: "repeated-key",
    message: `${name} is repeated, and this value replaces the one on line ${earlier.statement.line}.`,
    hint: type.endsWith("-list")
      ? "Write all the items on one line, with commas."
      : "Keep only one of the two.",
  };
}
