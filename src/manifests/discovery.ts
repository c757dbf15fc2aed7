// What a search of a file comes up with, and the rule for whether a text is a config.
import type { ConfigProvider } from "../config/index.js";
import type { Diagnostic } from "../shared/result.js";
import { describeEncryption } from "./encryption.js";
import { findCloudInName, isHelmValuesName, rateName } from "./names.js";
import { hasNoSettings, isEmpty, readOpeningSection } from "./outline.js";
import type { Passage } from "./passage.js";
import * as problems from "./problems.js";
import {
  hasMostlyOtherKeys,
  isKnownSection,
  isOnlyAzureLogin,
  recognise,
  showsNoCloud,
} from "./recognise.js";
import { hasExpression, hasLineExpression, type Stage } from "./template.js";

/** The files that a cloud.conf may refer to: the library's option for each, and its usual name. */
export const COMPANIONS = [
  { option: "cloudsYaml", flag: "clouds-yaml", file: "clouds.yaml" },
  { option: "secureYaml", flag: "secure-yaml", file: "secure.yaml" },
  { option: "cloudsPublicYaml", flag: "clouds-public-yaml", file: "clouds-public.yaml" },
] as const;

export type Companions = { [Option in (typeof COMPANIONS)[number]["option"]]?: Passage };

/** The Secret or ConfigMap that holds a file, and the file's key in it. */
export interface Holder {
  readonly kind: string;
  readonly name: string;
  readonly namespace?: string | undefined;
  readonly key: string;
}

interface Find {
  readonly passage: Passage;
  /** Only a weak sign speaks for it, such as a [global] section, which other programs have too. */
  readonly isGuess?: boolean;
}

export interface Config extends Find {
  readonly kind: "config";
  /** `undefined` if neither its content nor its name shows it. */
  readonly provider: ConfigProvider | undefined;
  /** Those that lie beside it in a Secret. */
  readonly companions?: Companions;
  readonly holder?: Holder | undefined;
  /** If some of its values are filled in later, the stage that says which. */
  readonly templateStage?: Stage | undefined;
  /** Something else may add settings to it. */
  readonly isPartial?: boolean | undefined;
}

/** Something that is or may be a config, and why it was not checked. */
export interface Obstacle extends Find {
  readonly kind: "obstacle";
  readonly diagnostics: readonly Diagnostic[];
}

export type Discovery = Config | Obstacle;

export const isConfig = (discovery: Discovery) => discovery.kind === "config";
export const isObstacle = (discovery: Discovery) => discovery.kind === "obstacle";

export function createObstacle(passage: Passage, ...reasons: Diagnostic[]): Obstacle {
  const diagnostics = reasons.map((reason) => ({ ...reason, source: passage.name }));
  return { kind: "obstacle", passage, diagnostics };
}

/** What is known of a text from where it was found. */
export interface Whereabouts extends Pick<Config, "holder" | "isPartial"> {
  /** The name of the file, or the key. */
  readonly fileName: string;
  /** The user or its name points at it, so it is a config whatever it holds. */
  readonly isChosen: boolean;
  readonly stage: Stage;
}

/** A text that holds no other file, as a config; or why it cannot be checked; or nothing if it is none. */
export function takeAsConfig(passage: Passage, whereabouts: Whereabouts): Discovery | undefined {
  const { text } = passage;
  const { fileName, isChosen, stage, holder, isPartial } = whereabouts;
  const rating = rateName(fileName);
  const section = readOpeningSection(text);
  const isNamed = rating === "certain" || (!!rating && section !== undefined);
  // It may be left empty on purpose, for an operator to fill or because nothing reads it.
  if (isEmpty(text)) {
    return isChosen || isNamed
      ? { ...createObstacle(passage, problems.EMPTY_CONFIG), isGuess: true }
      : undefined;
  }

  const recognition = recognise(text);
  const { provider, isSure, isIni, otherKind } = recognition;
  // No other program keeps a cloud.conf in a Secret.
  const isNameProof = holder?.kind === "Secret" && fileName === "cloud.conf";
  const isExpected = isChosen || isNameProof || (isNamed && !showsNoCloud(text, recognition));
  const hasKnownSection = section !== undefined && isKnownSection(section);
  const isHelmValues = !isIni && isHelmValuesName(fileName);
  const isEvident = !isHelmValues && (isSure || (provider !== undefined && hasKnownSection));

  const encryption = describeEncryption(text);
  if (encryption && (isExpected || isEvident || rating)) return createObstacle(passage, encryption);
  if (otherKind) {
    const isWorthNaming = isExpected || (otherKind.isCloudConfig === true && !isHelmValues);
    return isWorthNaming
      ? createObstacle(passage, problems.describeOtherKind(otherKind))
      : undefined;
  }

  const isVague = !isExpected && (!isEvident || (!rating && hasMostlyOtherKeys(text, recognition)));
  if (isVague && !isNamed && !hasKnownSection && (!provider || isHelmValues)) return undefined;
  // Only Azure's controllers call their file cloud-config.
  const isLogin = rating !== "likely" && isOnlyAzureLogin(text, recognition);
  // Their files often give a location as well.
  const isOthers = /external-?dns|\bacr\b/i.test(passage.name) && rating !== "likely";
  if (isOthers && isOnlyAzureLogin(text.replace(/\blocation\b/, ""), recognition)) return undefined;
  const isGuess = isVague || isLogin || hasNoSettings(text);
  const isTemplate = hasExpression(text, stage);
  if (isTemplate && (!provider || hasLineExpression(text, stage))) {
    return isVague
      ? undefined
      : { ...createObstacle(passage, problems.TEMPLATE_NOT_CHECKED), isGuess };
  }
  const templateStage = isTemplate ? stage : undefined;
  const cloud = provider ?? findCloudInName(fileName);
  // OpenStack's [LoadBalancer] alone, under no config's name, is there to be added to one.
  const isAddition =
    provider === "openstack" && !isExpected && !/^\s*\[\s*global/im.test(text) && hasKnownSection;
  return {
    kind: "config",
    passage,
    provider: cloud,
    holder,
    templateStage,
    isPartial: isAddition || isPartial,
    isGuess,
  };
}
