/** The validator's first stage: each entry is checked by itself, and becomes the settings that it was meant to be. */
import { identifyEntry, type EntryContext } from "./checks/names.js";
import { checkItem } from "./checks/values.js";
import { checkWholeFile } from "./checks/whole-file.js";
import type { Dialect } from "./dialect.js";
import type { Finding } from "./finding.js";
import type { Entry, FilePart } from "./format.js";
import type { Job } from "./job.js";
import { reportSetting, type BlockInFile, type EntryInFile, type Setting } from "./model.js";
import type { Sniffer } from "./sniff.js";
import type { SourceFile } from "./source.js";
import { Speller } from "./spelling.js";

/** Far more than are shown. Explaining a mistake costs much more than reading a line. */
export const MAX_FINDINGS = 1000;

export interface Collected {
  readonly findings: Finding[];
  readonly blocks: BlockInFile[];
  readonly settings: Setting[];
  readonly foreignEntries: EntryInFile[];
  isIncomplete: boolean;
}

function addEntry(collected: Collected, entry: Entry, context: EntryContext): void {
  const { file } = context;
  const { finding, meant, isForeign } = identifyEntry(entry, context);
  if (finding) collected.findings.push(finding);
  if (isForeign) collected.foreignEntries.push({ file, entry });
  if (!meant) return;

  const { key, address, ignoredBy } = meant;
  for (const item of entry.items(key)) {
    const { text, value } = item;
    const order = collected.settings.length;
    // Spelt out, because a spread for each line makes a large file several times slower.
    const settingWith = (invalidatedBy?: Finding): Setting => ({
      file,
      entry,
      item,
      key,
      address,
      text,
      value,
      order,
      ignoredBy,
      invalidatedBy,
    });
    const isChecked = !ignoredBy && !entry.refusedBy && collected.findings.length < MAX_FINDINGS;
    const problem = isChecked ? checkItem(item, key) : undefined;
    const ofValue = problem && reportSetting(settingWith(), problem);
    if (ofValue) collected.findings.push(ofValue);
    if (problem?.hidesKeys) collected.isIncomplete = true;
    collected.settings.push(settingWith(ofValue ?? entry.refusedBy));
  }
}

export function collectSettings(job: Job<Dialect>, sniff: Sniffer): Collected {
  const { dialect, options } = job;
  const { root, format } = dialect;
  const speller = new Speller(root, dialect.rules.spelling);
  const collected: Collected = {
    findings: [],
    blocks: [],
    settings: [],
    foreignEntries: [],
    isIncomplete: false,
  };

  function listParts(file: SourceFile): Iterable<FilePart> {
    const whole = checkWholeFile(file, job, sniff(file.text));
    if (whole) return [whole, { kind: "gap" }];
    return format.listParts(file, { root, consumer: options.consumer, speller });
  }

  for (const file of job.files) {
    const context = { file, root, format, options, speller };
    for (const part of listParts(file)) {
      if (collected.findings.length >= MAX_FINDINGS) return collected;
      if (part.kind === "finding") collected.findings.push(part);
      else if (part.kind === "block") collected.blocks.push({ file, block: part });
      else if (part.kind === "entry") addEntry(collected, part, context);
      else collected.isIncomplete = true;
    }
  }
  return collected;
}
