// The comment `# cloud-provider-core: ignore CODE`, which accepts a diagnostic on the next line.
import type { Diagnostic } from "../shared/result.js";
import { findContent } from "./outline.js";
import { findOffsetInParent, getLines, type Passage } from "./passage.js";

const MARK = "cloud-provider-core:";
// A whole line: `# cloud-provider-core: ignore unknown-key, placeholder -- the reason`
const COMMENT = /^[ \t]*(?:[#;]|\/\/)[ \t]*cloud-provider-core:[ \t]*(\S*)(.*)/gm;
const START_OF_REASON = /\s(?:--|[#;(])/;

export interface CodeComment {
  readonly passage: Passage;
  readonly line: number;
  /** None if the comment does not say `ignore` and a code. */
  readonly codes: readonly string[];
}

const commentsByPassage = /* @__PURE__ */ new WeakMap<Passage, Map<number, CodeComment>>();

function getCommentsByLine(passage: Passage): ReadonlyMap<number, CodeComment> {
  const known = commentsByPassage.get(passage);
  if (known) return known;
  const comments = new Map<number, CodeComment>();
  for (const { 1: verb, 2: rest = "", index } of passage.text.includes(MARK)
    ? passage.text.matchAll(COMMENT)
    : []) {
    const { line } = getLines(passage).locate({ start: index, end: index });
    const codes =
      verb === "ignore"
        ? (rest
            .split(START_OF_REASON, 1)
            .join("")
            .match(/[^\s,]+/g) ?? [])
        : [];
    comments.set(line, { passage, line, codes });
  }
  commentsByPassage.set(passage, comments);
  return comments;
}

/** The comments in a passage, and in those around it. One that is written out in both is given for each. */
export function findCodeComments(passage: Passage): CodeComment[] {
  return [
    ...getCommentsByLine(passage).values(),
    ...(passage.origin ? findCodeComments(passage.origin.parent) : []),
  ];
}

function listCodesAbove(passage: Passage, offset: number | undefined): string[] {
  const comments = getCommentsByLine(passage);
  const codes: string[] = [];
  if (comments.size > 0) {
    const start = offset ?? findContent(passage.text);
    let { line } = getLines(passage).locate({ start, end: start });
    while (comments.has(--line)) codes.push(...(comments.get(line)?.codes ?? []));
  }
  const { origin } = passage;
  return origin
    ? [...codes, ...listCodesAbove(origin.parent, findOffsetInParent(origin, offset))]
    : codes;
}

/**
 * The codes that comments accept where a diagnostic points: above its line in the config, or in any
 * file around that. A diagnostic with no line points at the config's first line, and at its key.
 */
export function listAcceptedCodes(passage: Passage, { line }: Diagnostic): string[] {
  return listCodesAbove(
    passage,
    line === undefined ? undefined : getLines(passage).findSpan(line)?.start,
  );
}
