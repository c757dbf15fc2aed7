/** One assignment's value as its author meant it. */
import { findPlaceholder } from "../../../engine/checks/placeholders.js";
import { finding, type Finding } from "../../../engine/finding.js";
import type { Item } from "../../../engine/format.js";
import type { SourceFile } from "../../../engine/source.js";
import type { Key, Section } from "../../../engine/table.js";
import { explainRefusal, readValue } from "../decode.js";
import { explainFault } from "../explain.js";
import { findKeysSection } from "../names.js";
import { rewriteValue } from "../statement-edits.js";
import { getValueSpan, type Assignment, type SyntaxFault } from "../statement.js";
import * as quoting from "./quoting.js";

/** The first check that has something to say is taken for the cause. */
function findQuotingMistake(written: quoting.WrittenValue, key: Key, root: Section) {
  const ofWholeValue =
    quoting.findSwallowedLine(written) ??
    quoting.findForeignQuotes(written) ??
    quoting.findHtmlEntity(written) ??
    quoting.findCuttingComment(written);
  if (ofWholeValue) return ofWholeValue;
  const ofPart =
    quoting.findSecondKey(written, (word) => findKeysSection(root, word) !== undefined) ??
    quoting.findDroppedQuotes(written) ??
    quoting.findControlCharacter(written) ??
    quoting.findDroppedBackslash(written);
  // A template's expression explains the quotes and the equals signs inside it.
  return ofPart && !findPlaceholder(written.value, key) ? ofPart : undefined;
}

function planValueEdits(
  text: string,
  assignment: Assignment,
  { replacement, end }: quoting.MeantValue,
) {
  return replacement === undefined ? [] : rewriteValue(text, assignment, [replacement], end);
}

export function readItem(
  { text }: SourceFile,
  assignment: Assignment,
  key: Key,
  root: Section,
): Item {
  const value = readValue(key, assignment.value);
  const isScanned = assignment.value !== undefined && !assignment.fault;
  const mistake = isScanned
    ? findQuotingMistake(quoting.sliceValue(text, assignment, key), key, root)
    : undefined;
  return {
    text: assignment.value,
    span: getValueSpan(assignment),
    value,
    refusal:
      value === undefined && !assignment.fault ? explainRefusal(key, assignment.value) : undefined,
    mistake: mistake && { ...mistake, edits: planValueEdits(text, assignment, mistake) },
    rewrite(replacement) {
      const items = typeof replacement === "string" ? [replacement] : replacement;
      return rewriteValue(
        text,
        assignment,
        key.type.shape.kind === "list" ? items : [items.join(",")],
      );
    },
  };
}

/** A value that Go cannot scan. */
export function explainFaultyValue(
  file: SourceFile,
  assignment: Assignment,
  fault: SyntaxFault,
  key: Key | undefined,
): Finding {
  const diagnostic = explainFault(file, assignment, fault);
  if (fault.reason === "nul") return finding(diagnostic);

  const written = quoting.sliceValue(file.text, assignment, key);
  const foreign = quoting.findForeignQuotes(written);
  const message = foreign ? `${diagnostic.message} ${foreign.message}` : diagnostic.message;
  const edits = planValueEdits(
    file.text,
    assignment,
    foreign ?? quoting.guessRefusedValue(written),
  );
  return finding({ ...diagnostic, message }, key?.neverRepair ? [] : edits);
}
