/** Sections and keys that one file has twice. A later file is there to override an earlier one. */
import { groupBy } from "../../../shared/group-by.js";
import { finding, warning, type Finding } from "../finding.js";
import type { FormatChecker } from "../format.js";
import { reportSetting, type Model, type SectionView, type Setting } from "../model.js";

function* findRepeatedSections(view: SectionView, format: FormatChecker): Generator<Finding> {
  const { section, path } = view;
  const blocks = view.blocks.filter(({ block }) => !block.ignoredBy && !block.refusedBy);
  for (const [index, { file, block }] of blocks.entries()) {
    const earlier = blocks[index - 1];
    if (earlier?.file !== file) continue;
    const { line } = file.lines.locate(earlier.block.span);
    const effect = earlier.block.isReplaced ? "replaces it" : "the two are merged";
    const problem = {
      code: "repeated-section",
      message: `This ${format.label(section)} repeats the one on line ${line}, and ${effect}.`,
      hint: section.namedField
        ? "Join them, or give each its own name if they were meant to differ."
        : "Join them.",
    } as const;
    yield finding(warning(problem, file.place(block.span), path));
  }
}

function overrides(later: Setting, earlier: Setting, format: FormatChecker): boolean {
  if (later.file !== earlier.file || later.entry === earlier.entry) return false;
  if (later.ignoredBy ?? earlier.ignoredBy ?? later.entry.refusedBy) return false;
  return !later.entry.appends && (format.forbidsRepeats === true || later.text !== earlier.text);
}

function* findRepeatedKeys(view: SectionView, format: FormatChecker): Generator<Finding> {
  for (const [{ name, type, ifReplaced = "" }, settings] of groupBy(
    view.settings,
    ({ key }) => key,
  )) {
    for (const [index, setting] of settings.entries()) {
      const earlier = settings[index - 1];
      if (!earlier || !overrides(setting, earlier, format)) continue;
      const { line } = earlier.file.lines.locate(earlier.entry.nameSpan);
      const problem = {
        code: "repeated-key",
        message:
          `${name} is repeated, and this value replaces the one on line ${line}. ${ifReplaced}`.trimEnd(),
        hint: type.hasItems
          ? "Write all the items in one value, with commas."
          : "Keep only one of the two.",
      } as const;
      yield reportSetting(
        setting,
        problem,
        format.forbidsRepeats ? setting.entry.nameSpan : undefined,
      );
    }
  }
}

export function* findRepeats(model: Model, format: FormatChecker): Generator<Finding> {
  for (const view of model.views) {
    yield* findRepeatedSections(view, format);
    yield* findRepeatedKeys(view, format);
  }
}
