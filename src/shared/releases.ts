/** The releases of a cloud's programs. Most are numbered as Kubernetes is: 1.31. */

/** `1.31`, `v1.31.2`, `3.3.1-rc.1`: a major number, a minor one, and perhaps a patch. */
export const RELEASE = /^v?(\d{1,2})\.(\d{1,4})(?:\.(\d{1,4}))?(?:[.+-][\w.+-]*)?$/;

/**
 * The first release that has something, such as "1.34". If older branches got it too, a list of the
 * first release on each: `["1.32.4", "1.33.1"]`. Every release after the last of those has it.
 */
export type Since = string | readonly string[];

interface Release {
  readonly major: number;
  readonly minor: number;
  readonly patch: number;
}

/** A major number from here on is Kubernetes' minor one: a program's v32.2.5 goes with 1.32. */
const FIRST_SHIFTED_MAJOR = 10;

/** `text` must match {@link RELEASE}. */
function parseRelease(text: string, missingPatch = Infinity): Release {
  const [, major, minor, patch = missingPatch] = RELEASE.exec(text) ?? [];
  if (Number(major) >= FIRST_SHIFTED_MAJOR) {
    return { major: 1, minor: Number(major), patch: missingPatch };
  }
  return { major: Number(major), minor: Number(minor), patch: Number(patch) };
}

const compareBranches = (a: Release, b: Release) => a.major - b.major || a.minor - b.minor;

/** A caller who names Kubernetes' 1.31 says nothing about a program that has a 2.x or 3.x of its own. */
const isOtherNumbering = (given: Release, known: Release) => given.major === 1 && known.major > 1;

export const listReleases = (since: Since) => [since].flat();

/** Whether `version` has what came with `since`. No version is the newest, and `1.31` is its newest patch. */
export function isAtLeast(version: string | undefined, since: Since): boolean {
  if (version === undefined) return true;
  const given = parseRelease(version);
  const firsts = listReleases(since).map((each) => parseRelease(each, 0));
  const onBranch = firsts.find((first) => compareBranches(given, first) === 0);
  if (onBranch) return given.patch >= onBranch.patch;
  return firsts.every(
    (first) => compareBranches(given, first) > 0 || isOtherNumbering(given, first),
  );
}

/** Whether `version` came after `last`, which without a patch stands for its whole branch. */
export function isAfter(version: string | undefined, last: string): boolean {
  if (version === undefined) return true;
  const [given, known] = [parseRelease(version), parseRelease(last)];
  const order = compareBranches(given, known);
  return order === 0 ? given.patch > known.patch : order > 0 || isOtherNumbering(given, known);
}
