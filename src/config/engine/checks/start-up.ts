/** Go's own checks at start-up, each blamed on the mistake that causes it. */
import { groupBy } from "../../../shared/group-by.js";
import type { StartUpError } from "../dialect.js";
import { error, escalate, finding, warning, type Finding } from "../finding.js";
import { reportSetting, formatPath, formatSettingPath, type Model } from "../model.js";
import type { Decoding } from "../read.js";

/** @param earlier - the findings so far. Where one is an error at the same key, it is enough. */
export function* blameRefusals(
  errors: Iterable<StartUpError>,
  model: Model,
  decoding: Decoding,
  earlier: readonly Finding[],
): Generator<Finding> {
  const settings = groupBy(model.contents.settings, formatSettingPath);
  // A path that lacks a section's name stands for that section under any name.
  const views = new Map([
    ...model.views.map((view) => [formatPath({ ...view.address, name: "" }), view] as const),
    ...model.views.map((view) => [view.path, view] as const),
  ]);
  const reported = new Set(
    earlier
      .filter(({ diagnostic }) => diagnostic.severity === "error")
      .map(({ diagnostic }) => diagnostic.path),
  );

  const findSetting = (path: string) => {
    const all = settings.get(path);
    return all?.findLast(({ ignoredBy }) => !ignoredBy) ?? all?.at(-1);
  };
  const findCause = (path: string) =>
    findSetting(path)?.ignoredBy ??
    findSetting(path)?.invalidatedBy ??
    views.get(path)?.blocks.find(({ block }) => block.ignoredBy)?.block.ignoredBy;

  for (const problem of errors) {
    const { path, causes = [], isError = true } = problem;
    const cause = [path, ...causes].map(findCause).find(Boolean);
    const setting = findSetting(path);
    if (cause && isError) yield escalate(cause, problem.message);
    else if (cause ?? reported.has(path)) continue;
    else if (setting) yield reportSetting(setting, { ...problem, isError });
    else yield finding((isError ? error : warning)(problem, decoding.locate(path), path));
  }
}
