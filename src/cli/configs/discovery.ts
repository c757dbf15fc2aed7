// What a search of a file comes up with, and the rule for whether a text is a config.
import type { Diagnostic } from "../../shared/result.js";
import { isKnownSection, type ConfigProvider, recognise } from "./clouds.js";
import type { Passage } from "./passage.js";
import * as problems from "./problems.js";
import { encryptionOf, isEmpty, isHelmValuesName, nameSign, openingSection } from "./signs.js";
import { hasExpression, hasLineExpression } from "./template.js";

/** The files that a cloud.conf may refer to: the library's option for each, and its usual name. */
export const COMPANIONS = [
  { option: "cloudsYaml", flag: "clouds-yaml", file: "clouds.yaml" },
  { option: "secureYaml", flag: "secure-yaml", file: "secure.yaml" },
  { option: "cloudsPublicYaml", flag: "clouds-public-yaml", file: "clouds-public.yaml" },
] as const;

export type Companions = { [Option in (typeof COMPANIONS)[number]["option"]]?: Passage };

export interface Config {
  readonly kind: "config";
  readonly passage: Passage;
  /** `undefined` if the content does not show it. */
  readonly provider: ConfigProvider | undefined;
  /** Those that lie beside it in a Secret. */
  readonly companions?: Companions;
  /** Some of its values are filled in later. */
  readonly isTemplate?: boolean;
  /** Only a weak sign speaks for it, such as a [global] section, which other programs have too. */
  readonly isGuess?: boolean;
  /** A change would break the checksum of the SOPS file that holds it. */
  readonly isReadOnly?: boolean;
}

/** Something that is or may be a config, and why it was not checked. */
export interface Obstacle {
  readonly kind: "obstacle";
  readonly passage: Passage;
  readonly diagnostics: readonly Diagnostic[];
}

export type Discovery = Config | Obstacle;

export const isConfig = (discovery: Discovery) => discovery.kind === "config";
export const isObstacle = (discovery: Discovery) => discovery.kind === "obstacle";

export function obstacle(passage: Passage, ...reasons: Diagnostic[]): Obstacle {
  const diagnostics = reasons.map((reason) => ({ ...reason, source: passage.name }));
  return { kind: "obstacle", passage, diagnostics };
}

/** What is known of a text from where it was found. */
export interface Whereabouts {
  /** The name of the file, or the key. */
  readonly fileName: string;
  /** The user pointed at it, so it is a config whatever it holds. */
  readonly isChosen: boolean;
  /** Something is meant to fill in its expressions before a controller reads it. */
  readonly mayBeTemplate: boolean;
}

/** A text that holds no other file, as a config; or why it cannot be checked; or nothing if it is none. */
export function asConfig(passage: Passage, setting: Whereabouts): Discovery | undefined {
  const { text } = passage;
  const sign = nameSign(setting.fileName);
  const section = openingSection(text);
  const isExpected = setting.isChosen || sign === "certain" || (!!sign && section !== undefined);
  if (isEmpty(text)) return isExpected ? obstacle(passage, problems.EMPTY_CONFIG) : undefined;

  const { provider, isSure, isIni, otherKind } = recognise(text);
  const hasKnownSection = section !== undefined && isKnownSection(section);
  const isHelmValues = !isIni && isHelmValuesName(setting.fileName);
  const isEvident = !isHelmValues && (isSure || (provider !== undefined && hasKnownSection));

  const encryption = encryptionOf(text);
  if (encryption && (isExpected || isEvident || sign)) return obstacle(passage, encryption);
  if (otherKind) {
    const isWorthNaming = isExpected || (otherKind.isCloudConfig === true && !isHelmValues);
    return isWorthNaming ? obstacle(passage, problems.otherKindOfFile(otherKind)) : undefined;
  }

  const isGuess = !isExpected && !isEvident;
  if (isGuess && !hasKnownSection && (!provider || isHelmValues)) return undefined;
  const isTemplate = setting.mayBeTemplate && hasExpression(text);
  if (isTemplate && (!provider || hasLineExpression(text))) {
    return isGuess ? undefined : obstacle(passage, problems.TEMPLATE_NOT_CHECKED);
  }
  return { kind: "config", passage, provider, isTemplate, isGuess };
}
