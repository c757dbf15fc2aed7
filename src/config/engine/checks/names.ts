/** Which key an entry was meant to set, and what to say if Go skips it: unknown, misplaced, removed or too new. */
import { quoteText } from "../../../shared/result.js";
import { error, finding, warning, type Finding, type Problem } from "../finding.js";
import type { Entry, FormatChecker } from "../format.js";
import { findAddress, isAddressRead, formatPath, type SectionAddress } from "../model.js";
import type { Options } from "../options.js";
import { isAfter, isAtLeast, listReleases, type Since } from "../../../shared/releases.js";
import { isSafeToPrintName } from "../secrecy.js";
import type { SourceFile } from "../source.js";
import type { Speller } from "../spelling.js";
import {
  joinPath,
  isForeignName,
  isSameName,
  findKeyCalled,
  listNeededReleases,
  findReservedKey,
  type Key,
  type KeyInSection,
  type RemovedKey,
  type Section,
  specialises,
} from "../table.js";
import { listChoices } from "../../../shared/text/words.js";

export interface EntryContext {
  readonly file: SourceFile;
  readonly root: Section;
  readonly format: FormatChecker;
  readonly options: Options;
  readonly speller: Speller;
}

export interface EntryIdentity {
  /** What is wrong with its name. */
  readonly finding?: Finding | undefined;
  /** What it was meant to set, unless the consumer does not read that section. */
  readonly meant?:
    { key: Key; address: SectionAddress; ignoredBy: Finding | undefined } | undefined;
  readonly isForeign?: boolean;
}

/** Why Go skips a name. */
interface SkippedName extends Problem {
  readonly suggestedKey?: KeyInSection | undefined;
  /** Nothing else can have been meant, so `fix` may rename or move it. */
  readonly isClear?: boolean;
  /** It is known to be no piece of a secret. */
  readonly isPrintable: boolean;
  readonly isDead?: boolean;
}

function locateName(entry: Entry, { file }: EntryContext, name: string) {
  return [file.place(entry.nameSpan), joinPath(formatPath(entry.block), name)] as const;
}

function findMeaning(
  entry: Entry,
  { section, key }: KeyInSection,
  ignoredBy: Finding | undefined,
  { root, options }: EntryContext,
): EntryIdentity["meant"] {
  const address = findAddress(root, section, entry.block);
  return address && isAddressRead(address, options.consumer)
    ? { key, address, ignoredBy }
    : undefined;
}

function listSectionReleases({ section, parent }: SectionAddress): Since[] {
  const outer = parent ? listSectionReleases(parent) : [];
  return section.since === undefined ? outer : [...outer, section.since];
}

function reportTooNew(entry: Entry, name: string, since: Since, context: EntryContext): Finding {
  const releases = listReleases(since);
  const first = listChoices(releases);
  const problem: Problem = {
    code: "key-too-new",
    message: `${name} is read only from release ${first} on; ${context.options.version ?? ""} ignores it.`,
    hint: `Upgrade to ${releases.at(-1) ?? ""} or later, or remove the key.`,
  };
  return finding(warning(problem, ...locateName(entry, context, name)));
}

function identifyKnown(entry: Entry, key: Key, context: EntryContext): EntryIdentity {
  const { section, ignoredBy } = entry.block;
  const { consumer, version } = context.options;
  const meant = findMeaning(entry, { section, key }, ignoredBy, context);
  if (!meant || version === undefined) return { meant };

  const needed = [
    ...listNeededReleases(key, section, consumer),
    ...listSectionReleases(entry.block),
  ];
  const since = needed.find((each) => !isAtLeast(version, each));
  if (since === undefined) return { meant };
  const tooNew = reportTooNew(entry, key.name, since, context);
  return { finding: tooNew, meant: { ...meant, ignoredBy: tooNew } };
}

function explainRemoved(section: Section, removed: RemovedKey): SkippedName {
  const { name, until, renamedTo = "", hint = "Remove it." } = removed;
  const key = findKeyCalled(section, renamedTo);
  const history = until
    ? `was removed after release ${until}`
    : "was read only by Kubernetes' built-in provider";
  return {
    code: "removed-key",
    message: `${name} ${history}, and is ignored.`,
    hint: key ? `It is now called ${key.name}.` : hint,
    suggestedKey: key && { section, key },
    isClear: true,
    isPrintable: true,
    isDead: !key,
  };
}

function explainMisplaced(
  subject: string,
  here: Section,
  suggestedKey: KeyInSection,
  format: FormatChecker,
) {
  const { section, key } = suggestedKey;
  const code = "misplaced-key" as const;
  const [wrong, right] = [format.label(here), format.label(section)];
  if (specialises(here, section)) {
    const message = `${subject} cannot be set in one ${wrong}, and is ignored here.`;
    return { code, message, hint: `Set ${key.name} in ${right}, where it holds for all.` };
  }
  const message = `${subject} is ignored in ${wrong}: it belongs in ${right}.`;
  return { code, message, hint: `Put ${key.name} under ${right}.`, suggestedKey };
}

function explainUnknown(entry: Entry, { speller, format }: EntryContext): SkippedName {
  const { name, followsSecret, block } = entry;
  const guess = speller.guessKey(name, block.section);
  const advice = speller.findAdvice(name);
  const isRecognised = guess !== undefined || advice !== undefined;
  const isPrintable = entry.hasValue && isSafeToPrintName(name, { isRecognised, followsSecret });
  const subject = isPrintable ? `The key ${quoteText(name)}` : "This key";
  const unknown = {
    code: "unknown-key",
    message: `${subject} is unknown in ${format.label(block.section)}, and is ignored.`,
    hint: advice ?? "Check its spelling, or remove the line.",
    isPrintable,
  } as const;
  if (!guess) return unknown;

  const { match: suggestedKey, isClear } = guess;
  if (suggestedKey.section !== block.section) {
    return {
      isPrintable,
      isClear,
      ...explainMisplaced(subject, block.section, suggestedKey, format),
    };
  }
  const aside = /\P{ASCII}/u.test(name) ? " It holds a letter that is not ASCII." : "";
  const hint = advice ?? `Did you mean ${suggestedKey.key.name}?${aside}`;
  return { ...unknown, isClear, suggestedKey, hint };
}

/** In a section that the consumer does not read, only a key that has strayed from one that it does is reported. */
function identifySkipped(entry: Entry, skipped: SkippedName, context: EntryContext): EntryIdentity {
  const { suggestedKey, isClear, isPrintable, isDead } = skipped;
  const meant = suggestedKey && findMeaning(entry, suggestedKey, undefined, context);
  const hasStrayed = meant !== undefined && meant.address.section !== entry.block.section;
  if (!isInEffect(entry, context) && !hasStrayed) return {};

  const diagnostic = warning(skipped, ...locateName(entry, context, isPrintable ? entry.name : ""));
  if (isDead) return { finding: finding(diagnostic, entry.remove(), "removal") };
  const mayRename = suggestedKey && meant && isClear && isPrintable && !entry.refusedBy;
  const ignoredBy = finding(diagnostic, mayRename ? entry.rename(suggestedKey) : [], "rename");
  return { finding: ignoredBy, meant: meant && { ...meant, ignoredBy } };
}

/** Whether the consumer reads the block in which the entry stands. */
function isInEffect({ block }: Entry, { options }: EntryContext): boolean {
  return !block.ignoredBy && isAddressRead(block, options.consumer);
}

export function identifyEntry(entry: Entry, context: EntryContext): EntryIdentity {
  const { key, brokenLine, name, block } = entry;
  if (brokenLine) return { meant: findMeaning(entry, brokenLine, brokenLine.finding, context) };
  if (key) return identifyKnown(entry, key, context);

  const { section } = block;
  // It tells an editor where the file's JSON Schema is.
  if (name === "$schema" && section === context.root) return {};
  const reserved = findReservedKey(section, name);
  if (reserved && isInEffect(entry, context)) {
    return { finding: finding(error(reserved, ...locateName(entry, context, reserved.name))) };
  }
  if (isForeignName(section, name)) return { isForeign: isInEffect(entry, context) };

  const removed = section.removedKeys?.find((each) => isSameName(each.name, name));
  if (!removed) {
    const isOfNoConcern = !isInEffect(entry, context) && !context.speller.guessKey(name, section);
    return isOfNoConcern ? {} : identifySkipped(entry, explainUnknown(entry, context), context);
  }
  const { version } = context.options;
  if (removed.until === undefined || isAfter(version, removed.until)) {
    return identifySkipped(entry, explainRemoved(section, removed), context);
  }
  if (removed.since !== undefined && !isAtLeast(version, removed.since)) {
    return { finding: reportTooNew(entry, removed.name, removed.since, context) };
  }
  // This release still reads the old name.
  const successor = findKeyCalled(section, removed.renamedTo ?? "");
  return {
    meant: successor && findMeaning(entry, { section, key: successor }, undefined, context),
  };
}
