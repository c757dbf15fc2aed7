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
import { type ConfigSettings, prepareCall, validate, type Verdict } from "./validate.js";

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
  { isTemplate }: ConfigSettings,
): boolean {
  return (
    isEditable(passage) &&
    !templateStage &&
    !isPartial &&
    !isTemplate &&
    !hasExpression(passage.text, "source")
  );
}

/** Fixes a config. One whose cloud cannot be told, or that may not be edited, is only checked. */
export function repair(
  config: Config,
  settings: ConfigSettings,
  { isAccepted, ...wishes }: RepairOptions,
): Repair {
  const { passage } = config;
  const before = validate([config], settings);
  const unchanged = {
    passage,
    text: passage.text,
    fixed: [],
    remaining: before,
    isLeftAlone: false,
  };
  if (!mayEdit(config, settings)) {
    return { ...unchanged, isLeftAlone: before.diagnostics.some(({ line }) => line !== undefined) };
  }

  const { isCloudKnown, options, makeVerdict } = prepareCall([config], settings);
  const wanted = before.diagnostics.filter((diagnostic) => !isAccepted(diagnostic, before));
  const only = wanted.length < before.diagnostics.length ? wanted : undefined;
  const { text, fixed, remaining } = fixConfig(passage.text, { ...options, ...wishes, only });
  if (!isCloudKnown && hasError(remaining)) return unchanged;
  if (text === passage.text) return { ...unchanged, remaining: makeVerdict(remaining) };
  // What remains points into the new text, whose lines may have moved. So its place in the file is where it starts.
  const origin = passage.origin && { parent: passage.origin.parent, start: passage.origin.start };
  const after = prepareCall(
    [{ ...config, passage: { name: passage.name, text, ...(origin && { origin }) } }],
    settings,
  );
  return {
    ...unchanged,
    text,
    fixed: makeVerdict(fixed).diagnostics,
    remaining: after.makeVerdict(remaining),
  };
}

/** The text of a file with the repairs of its configs made. */
export function applyRepairs(file: Passage, repairs: readonly Repair[]): string {
  const changed = repairs.filter(({ passage, text }) => text !== passage.text);
  return rewrite(file, new Map(changed.map(({ passage, text }) => [passage, text])), ENCODERS);
}
