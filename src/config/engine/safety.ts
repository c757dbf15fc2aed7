/**
 * Which repairs `fix` may make at all. Renaming or moving makes Go read what it ignores now. It is
 * left to a person if it could override a value or change the login.
 */
import { groupBy } from "../../shared/group-by.js";
import type { Dialect } from "./dialect.js";
import type { Finding } from "./finding.js";
import type { Job } from "./job.js";
import { type Model, type SectionView, type Setting } from "./model.js";
import type { FileIdentity } from "./sniff.js";

/** Another cloud's keys look like misspellings of ours, so the file must be this provider's. */
function isProvidersFile({ provider }: Job<Dialect>, { kind }: FileIdentity): boolean {
  return kind ? kind.name === provider.name : provider.isDefault !== true;
}

/** Whether another line sets the same key. Ignored items of one list may be revived together. */
function hasRival(setting: Setting, view: SectionView): boolean {
  return view.all(setting.key.name).some(({ entry, ignoredBy }) => {
    if (!ignoredBy) return true;
    return ignoredBy !== setting.ignoredBy && !entry.appends;
  });
}

/** Whether a key is to move into a section that is there under several names, any of which may be meant. */
function isMovedToAny({ entry, address }: Setting, model: Model): boolean {
  if (address.section === entry.block.section) return false;
  return model.listViews(address.section).some(({ name }) => name !== address.name);
}

/** Gives the test that a finding's repair must pass. */
export function makeRepairTest(job: Job<Dialect>, model: Model, identity: FileIdentity) {
  const { rules } = job.dialect;
  const { settings, blocks, isDecodable } = model.contents;
  const settingsIgnoredBy = groupBy(settings, ({ ignoredBy }) => ignoredBy);
  const blocksSpoiltBy = groupBy(blocks, ({ block }) => block.ignoredBy ?? block.refusedBy);

  const logins = new Map<SectionView, boolean>();
  function hasLogin(view: SectionView): boolean {
    const known = logins.get(view) ?? rules.hasLogin?.(view, model) ?? isDecodable;
    logins.set(view, known);
    return known;
  }

  function mayRevive(setting: Setting): boolean {
    const { key, address } = setting;
    const view = model.findView(address);
    if (key.neverRepair || hasRival(setting, view) || isMovedToAny(setting, model)) return false;
    if (key.decidesLogin && hasLogin(view)) return false;
    return rules.isInherited?.(setting, view, model) !== true;
  }

  function isHarmless(finding: Finding): boolean {
    // Beside the section that it would become, a section such as [Global2] was parked on purpose.
    const isParked = (blocksSpoiltBy.get(finding) ?? []).some(({ block }) =>
      model
        .findView(block)
        .blocks.some((other) => (other.block.ignoredBy ?? other.block.refusedBy) !== finding),
    );
    const revived = settingsIgnoredBy.get(finding) ?? [];
    const oneOfEachKey = [
      ...groupBy(revived, ({ key, address }) => `${address.name}/${key.name}`).values(),
    ];
    return !isParked && oneOfEachKey.every(([setting]) => mayRevive(setting));
  }

  return (finding: Finding): boolean => {
    switch (finding.repair?.kind) {
      case "rewrite":
        return true;
      case "removal":
        return job.options.removeDeadKeys === true;
      case "revival":
        return isHarmless(finding.replaces ?? finding);
      case "rename":
        return isProvidersFile(job, identity) && isHarmless(finding.replaces ?? finding);
      case undefined:
        return false;
    }
  };
}
