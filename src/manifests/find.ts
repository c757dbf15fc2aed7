// Finds the configs in one file.
import {
  type Config,
  createObstacle,
  type Discovery,
  type Holder,
  isConfig,
  type Obstacle,
} from "./discovery.js";
import { describeEncryption } from "./encryption.js";
import { isTemplatePath, rateName, takeBaseName } from "./names.js";
import { isEmpty, readOpeningSection } from "./outline.js";
import type { Passage } from "./passage.js";
import { mayHoldConfig } from "./prefilter.js";
import { describeBareManifest, EMPTY_INPUT } from "./problems.js";
import { searchText } from "./search.js";
import type { Stage } from "./template.js";

/**
 * How the user asked for a file, which decides how much benefit of the doubt it gets.
 * - `chosen`: it must be or hold a config. It is the only file, standard input, or has `--provider`.
 * - `layer`: the same, but it is read with others, so it may be all comments.
 * - `listed`: it is one of several arguments, and may hold none.
 * - `walked`: it was met in a directory, and may be anything.
 */
export type HowNamed = "chosen" | "layer" | "listed" | "walked";

export interface SearchOptions {
  readonly request: HowNamed;
  /** Only a string under this key is a config. */
  readonly key?: string | undefined;
  /** Whether the configs are templates, whatever their content and place say. */
  readonly isTemplate?: boolean | undefined;
  /** The Secret or ConfigMap that kustomize makes of the file. */
  readonly holder?: Holder | undefined;
}

export interface Search {
  readonly discoveries: readonly Discovery[];
  /** What else is a config if a controller mounts it. */
  readonly guesses?: readonly Config[];
  /** Why there are no discoveries, for when no other file has any either. */
  readonly whyNone?: Obstacle | undefined;
}

function guessStage(path: string, isChosen: boolean): Stage {
  if (isTemplatePath(path)) return "template";
  // A bare config that is checked by itself is taken for the file that a controller reads.
  return isChosen ? "final" : "source";
}

/** The file itself, or the configs in its strings. */
export function searchFile(
  file: Passage,
  { request, key, isTemplate, holder }: SearchOptions,
): Search {
  const isAskedFor = request !== "walked";
  const isChosen = request === "chosen" || request === "layer";
  const fileName = holder?.key ?? takeBaseName(file.name);
  if (!isAskedFor && !mayHoldConfig(file.text, fileName, key)) return { discoveries: [] };
  if (isAskedFor && isEmpty(file.text)) {
    const isIdleLayer = request === "layer" && file.text.trim() !== "";
    const layer = { kind: "config", passage: file, provider: undefined } as const;
    return { discoveries: [isIdleLayer ? layer : createObstacle(file, EMPTY_INPUT)] };
  }

  const section = readOpeningSection(file.text);
  // ceph.conf and smb.conf open with [global] too, so such a file needs a cloud's key or a config's name.
  const isCommonIni = section === "global" && rateName(fileName) === undefined;
  const isNamedLikeConfig =
    (/\.(?:conf|ini)$/i.test(fileName) && !isCommonIni) || rateName(fileName) !== undefined;
  const givenStage = isTemplate === undefined ? undefined : isTemplate ? "template" : "final";
  const whereabouts = {
    fileName,
    holder,
    isChosen: isChosen || (isAskedFor && isNamedLikeConfig),
    stage: givenStage ?? guessStage(file.name, isChosen),
  };
  const keysSeen = new Set<string>();
  const all = searchText(file, whereabouts, {
    key,
    givenStage,
    isThorough: isAskedFor,
    depth: 0,
    keysSeen,
  });

  // A guess counts only in a file that was asked for, and only if nothing better is in it.
  const sure = all.filter(({ isGuess }) => !isGuess);
  const mayGuess = isChosen || (isAskedFor && section !== undefined && !isCommonIni);
  const isGuessing = sure.length === 0 && mayGuess;
  return {
    discoveries: isGuessing ? all : sure,
    guesses: isGuessing ? [] : all.filter(isConfig).filter((each) => each.isGuess && each.holder),
    whyNone: createObstacle(file, describeBareManifest(keysSeen, describeEncryption(file.text))),
  };
}
