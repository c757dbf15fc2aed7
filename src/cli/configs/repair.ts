// Fixes the configs in a file, and puts them back the way they came out.
import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { fixConfig } from "../../config/index.js";
import {
  type Config,
  type Encoders,
  hasExpression,
  isEditable,
  type Passage,
  rewrite,
} from "../../manifests/index.js";
import { type Diagnostic, hasError } from "../../shared/result.js";
import {
  type ConfigSettings,
  prepareCall,
  type Readers,
  validateForAll,
  type Verdict,
} from "./validate.js";

const ENCODERS: Encoders = {
  toBase64: (text) => Buffer.from(text).toString("base64"),
  gzipToBase64: (text) => gzipSync(text).toString("base64"),
  hash: (algorithm, text) => createHash(algorithm).update(text).digest("hex"),
};

export interface RepairOptions {
  readonly unsafe: boolean | undefined;
  readonly removeDeadKeys: boolean | undefined;
  /** A diagnostic that the user has accepted is not repaired. */
  readonly isAccepted: (diagnostic: Diagnostic, verdict: Verdict) => boolean;
}

export interface Repair {
  readonly passage: Passage;
  readonly text: string;
  readonly fixed: readonly Diagnostic[];
  readonly remaining: Verdict;
  /** It has problems, but is not in the form that a controller gets, so it was only checked. */
  readonly isLeftAlone: boolean;
}

/** A change is safe only in a whole config that nothing expands, signs or builds. Even a stray expression may be meant. */
function mayEdit(
  { passage, templateStage, isPartial }: Config,
  { isTemplate, isPartial: isLayer }: ConfigSettings,
): boolean {
  return (
    isEditable(passage) &&
    !templateStage &&
    !isPartial &&
    !isLayer &&
    !isTemplate &&
    !hasExpression(passage.text, "source")
  );
}

/** What holds for all the programs that read a config. A repair that suits one alone could break it for another. */
function findCommonSettings([first, ...others]: Readers): ConfigSettings {
  const isShared = ([name, value]: [string, unknown]) =>
    others.every((other) =>
      Object.entries(other).some((each) => each[0] === name && each[1] === value),
    );
  return {
    ...Object.fromEntries(Object.entries(first).filter(isShared)),
    companions: first.companions,
  };
}

/** Fixes a config. One whose cloud cannot be told, or that may not be edited, is only checked. */
export function repair(
  config: Config,
  readers: Readers,
  { isAccepted, ...wishes }: RepairOptions,
): Repair {
  const { passage } = config;
  const settings = findCommonSettings(readers);
  const before = validateForAll(config, readers);
  const unchanged = {
    passage,
    text: passage.text,
    fixed: [],
    remaining: before,
    isLeftAlone: false,
  };
  if (!readers.every((reader) => mayEdit(config, reader)))
    return { ...unchanged, isLeftAlone: before.diagnostics.some(({ fixable }) => fixable) };

  const { isCloudKnown, options, makeVerdict } = prepareCall([config], settings);
  const wanted = before.diagnostics.filter((diagnostic) => !isAccepted(diagnostic, before));
  const only = wanted.length < before.diagnostics.length ? wanted : undefined;
  const { text, fixed, remaining } = fixConfig(passage.text, { ...options, ...wishes, only });
  if (text === passage.text || (!isCloudKnown && hasError(remaining))) return unchanged;
  // What remains points into the new text, whose lines may have moved. So its place in the file is where it starts.
  const origin = passage.origin && { parent: passage.origin.parent, start: passage.origin.start };
  const after = { ...config, passage: { name: passage.name, text, ...(origin && { origin }) } };
  return {
    ...unchanged,
    text,
    fixed: makeVerdict(fixed).diagnostics,
    remaining: validateForAll(after, readers),
  };
}

/** The text of a file with the repairs of its configs made. */
export function applyRepairs(file: Passage, repairs: readonly Repair[]): string {
  const changed = repairs.filter(({ passage, text }) => text !== passage.text);
  return rewrite(file, new Map(changed.map(({ passage, text }) => [passage, text])), ENCODERS);
}
