// Makes a change to a file in rounds. A round takes all the steps that do not get in each other's way,
// and then the file is read again, so that every step sees what Go would: repeats and merges included.
import { failure, type Result, makeResult } from "../../../shared/result.js";
import { applyEdits } from "../../../shared/text/edits.js";
import { YamlRefusal } from "../../../shared/yaml/refusals.js";
import { error, type Problem } from "../../engine/finding.js";
import type { SectionChange } from "../../engine/format.js";
import { SourceFile } from "../../engine/source.js";
import { buildContents } from "./changes.js";
import type { Decoder } from "./decoders.js";
import { readAsGo } from "./document.js";
import { open } from "./reader.js";
import { type Holder, listItems } from "./splice.js";
import { EditRefusal, Planner, type Step } from "./steps.js";
import { writeDocument } from "./write.js";

const UNUSUAL: Problem = {
  code: "unwritable-value",
  message: "The setting is written in a form of YAML that cannot be changed in place.",
  hint: "Write it as a plain `key: value`, then try again.",
};

/** More than the longest way to any value, which is a list or a map that changes item by item. */
const MAX_ROUNDS = 64;

/** The steps that can be taken together, in their order. The first always is one. */
function chooseSteps(text: string, steps: readonly Step[]): Step[] {
  const isTouched = new Uint8Array(text.length + 1);
  const addedNames = new Map<Holder, Set<string>>();
  const removals = new Map<Holder, number>();

  function fits({ edits, adds, shrinks }: Step): boolean {
    // A map or a list must keep a member, since losing its last takes another kind of step.
    const removed = shrinks && removals.get(shrinks);
    if (removed && removed + 1 >= listItems(shrinks).length) return false;
    // New members of one map or list follow each other at the same offset.
    const added = adds && addedNames.get(adds.holder);
    if (added) return edits.length === 1 && (adds.name === undefined || !added.has(adds.name));
    return edits.every(({ start, end }) => !isTouched.subarray(start, end + 1).includes(1));
  }

  return steps.filter((step) => {
    if (!fits(step)) return false;
    const { edits, adds, shrinks } = step;
    for (const { start, end } of edits) isTouched.fill(1, start, end + 1);
    if (adds)
      addedNames.set(
        adds.holder,
        (addedNames.get(adds.holder) ?? new Set<string>()).add(adds.name ?? ""),
      );
    if (shrinks) removals.set(shrinks, (removals.get(shrinks) ?? 0) + 1);
    return true;
  });
}

function applyChange(original: string, change: SectionChange, decoder: Decoder): string {
  const completed = new Set<object>();
  let [text, path] = [original, ""];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const document = readAsGo(text);
    if (document instanceof YamlRefusal) {
      throw new EditRefusal(document.code === "yaml-too-large" ? document : UNUSUAL, path);
    }
    const steps = [...new Planner(text, document.root, decoder, completed).plan(change)];
    if (steps.length === 0) return text;
    // Odd syntax around a new line can swallow it, or run on into it.
    const failed = steps.find(({ completes }) => completes && completed.has(completes));
    if (failed) throw new EditRefusal(UNUSUAL, failed.path);

    const chosen = chooseSteps(text, steps);
    for (const { completes } of chosen) if (completes) completed.add(completes);
    path = chosen[0]?.path ?? "";
    const edited = applyEdits(
      text,
      chosen.flatMap(({ edits }) => edits),
    );
    if (edited === text) break;
    text = edited;
  }
  throw new EditRefusal(UNUSUAL, path);
}

/** A text that is past the reader's limits could not be read back, so it is refused. */
function checkNewFile(text: string, decoder: Decoder): Result<string> {
  const opened = open(new SourceFile(text), decoder);
  return opened.kind === "finding" ? failure([opened.diagnostic]) : makeResult(text);
}

/** A file that is empty becomes JSON if `prefersJson`. Any other keeps its syntax. */
export function editFile(
  decoder: Decoder,
  prefersJson: boolean,
  file: SourceFile,
  change: SectionChange,
): Result<string> {
  if (file.text.trim() === "")
    return checkNewFile(writeDocument(buildContents(change), prefersJson), decoder);
  const opened = open(file, decoder);
  if (opened.kind === "finding") return failure([opened.diagnostic]);
  try {
    return makeResult(applyChange(file.text, change, decoder));
  } catch (refusal) {
    if (refusal instanceof EditRefusal) return failure([error(refusal.problem, {}, refusal.path)]);
    throw refusal;
  }
}
