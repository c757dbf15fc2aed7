// The files that a shell script or Terraform writes out.
import type { Whereabouts } from "./discovery.js";
import { takeBaseName } from "./names.js";
import { readOpeningSection } from "./outline.js";
import { findFile, getLines, joinPieces, type Passage } from "./passage.js";
import {
  listTargets,
  readHereDocuments,
  readQuotedTexts,
  type ScriptText,
} from "./script-syntax.js";

export interface InlineFile extends Pick<Whereabouts, "fileName" | "isPartial"> {
  readonly passage: Passage;
  /** A shell replaces its variables and escapes. */
  readonly isExpanded: boolean;
}

const appendsByFile = /* @__PURE__ */ new WeakMap<Passage, Map<string, number>>();

/** How many commands, anywhere in the file on disk around `passage`, append to a file of this name. */
export function countAppends(passage: Passage, fileName: string): number {
  const file = findFile(passage);
  let counts = appendsByFile.get(file);
  if (!counts) {
    appendsByFile.set(file, (counts = new Map<string, number>()));
    for (const { path, isAppended } of listTargets(file.text)) {
      const name = takeBaseName(path);
      if (isAppended) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
  }
  return counts.get(fileName) ?? 0;
}

type Parts = [ScriptText, ...ScriptText[]];

/** A here-document that is appended to an earlier one makes one file with it. */
function groupByFile(documents: readonly ScriptText[]): Parts[] {
  const files: Parts[] = [];
  const byPath = new Map<string, Parts>();
  for (const document of documents) {
    const earlier = document.isAppended ? byPath.get(document.path) : undefined;
    const last = earlier?.at(-1);
    // What two branches append is never in the file together.
    const isAlternative = last?.isAppended === true && last.branch !== document.branch;
    if (!isAlternative && earlier?.push(document)) continue;
    const parts: Parts = [document];
    files.push(parts);
    byPath.set(document.path, parts);
  }
  return files;
}

export function listWrittenFiles(script: Passage, isTerraform: boolean): InlineFile[] {
  const findLine = (start: number) => getLines(script).locate({ start, end: start }).line;
  const documents = [...readHereDocuments(script.text, isTerraform)];
  // The search of a here-document finds the strings inside it.
  const taken = new Set(
    documents.flatMap(({ pieces }) => pieces.map(({ start }) => findLine(start))),
  );
  const strings = [...readQuotedTexts(script.text, isTerraform)].filter(
    ({ pieces }) => !taken.has(findLine(pieces[0]?.start ?? 0)),
  );

  return [...groupByFile(documents), ...strings.map((each): Parts => [each])].flatMap((parts) => {
    const [first] = parts;
    const fileName = takeBaseName(first.path);
    const passage = joinPieces(
      script,
      `${script.name}#${fileName}`,
      parts.flatMap(({ pieces }) => pieces),
      parts.length === 1 ? first.edit : undefined,
    );
    // The section that its first lines belong to was written somewhere else.
    if (first.isAppended && readOpeningSection(passage.text) === undefined) return [];
    const isPartial =
      first.isAppended || first.mayBeJoined || countAppends(script, fileName) >= parts.length;
    return { passage, fileName, isPartial, isExpanded: parts.some(({ isExpanded }) => isExpanded) };
  });
}
