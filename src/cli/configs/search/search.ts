// Looks for configs in every string of a manifest. A string may itself be a manifest, Helm values,
// a script or base64, so the search goes on inside it.
import { scalarEdit } from "../../../config/formats/yaml/splice.js";
import { scalarOffset } from "../../../shared/yaml/positions.js";
import { capped, type Diagnostic } from "../../../shared/result.js";
import { recognise } from "../clouds.js";
import {
  asConfig,
  COMPANIONS,
  type Companions,
  type Discovery,
  isConfig,
  obstacle,
  type Whereabouts,
} from "../discovery.js";
import { linesOf, type Passage } from "../passage.js";
import * as problems from "../problems.js";
import {
  encryptionOf,
  firstLineOf,
  isEmpty,
  isHelmValuesName,
  isYamlName,
  nameSign,
  openingSection,
} from "../signs.js";
import { hasExpression, hasLineExpression } from "../template.js";
import { type BrokenDocument, contentsOf, startsLikeYaml } from "./documents.js";
import { fromBase64, fromDataUrl, isBase64 } from "./encodings.js";
import type { Field } from "./fields.js";
import { hereDocumentsIn, literalIn } from "./scripts.js";

/** How many files deep, one inside another, a config is looked for. */
const MAX_NESTING = 6;

const SEALED = problems.encrypted("Sealed Secrets", "Check the Secret before you seal it.");

export interface SearchOptions {
  /** Only a string under this key is a config. */
  readonly key: string | undefined;
  /** A document that is not valid YAML is an error even if it seems to hold no config. */
  readonly reportsSyntax: boolean;
}

interface Scope extends SearchOptions {
  readonly depth: number;
  /** The keys of the Secrets and ConfigMaps so far, as a hint for `--key`. */
  readonly keysSeen: Set<string>;
}

const inside = (scope: Scope): Scope => ({
  ...scope,
  depth: scope.depth + 1,
  reportsSyntax: false,
});

function passageOf(
  parent: Passage,
  { node, owner, path }: Field,
  namesNamespace: boolean,
): Passage {
  const parts = [namesNamespace ? owner?.namespace : undefined, owner?.name, path];
  const offsetOf = (index: number) => scalarOffset(parent.text, node, index);
  const edit = (text: string) => scalarEdit(parent.text, node, text);
  return {
    name: `${parent.name}#${parts.filter(Boolean).join("/")}`,
    text: node.text,
    origin: { parent, start: node.start, offsetOf, edit },
  };
}

/** The file that a string stands for, or `undefined` if it is not encoded as it says. */
function decoded(string: Passage, { encoding }: Field): Passage | undefined {
  if (encoding === "base64") return fromBase64(string);
  return fromDataUrl(string) ?? string;
}

/** Why a string that seems meant to be a config cannot be read yet. Only names can show that it is. */
function whyOpaque({ node, encoding, fileName, owner }: Field, isNamed: boolean) {
  const isOneExpression =
    isNamed && !node.text.trim().includes("\n") && hasLineExpression(node.text);
  if (isOneExpression) return problems.TEMPLATE_NOT_CHECKED;
  // `cloudConfigContents` in Helm values, or `config` in a Secret named cloud-config
  const names = [fileName, owner?.name ?? ""];
  const seemsNamed = /conf/i.test(fileName) && names.some((name) => nameSign(name) !== undefined);
  if (!isNamed && !seemsNamed) return undefined;
  return encoding === "sealed" ? SEALED : encryptionOf(node.text.slice(0, 100));
}

function searchField(
  string: Passage,
  field: Field,
  outer: Whereabouts,
  outerScope: Scope,
): Discovery[] {
  const { fileName, encoding } = field;
  const isKey = fileName === outerScope.key;
  const scope = { ...inside(outerScope), key: isKey ? undefined : outerScope.key };
  const sign = scope.key === undefined ? nameSign(fileName) : undefined;
  // Outside a Secret, `cloudProvider: {{ .name }}` is as likely as not the name of a cloud.
  const isNamed = isKey || sign === "certain" || (sign === "likely" && encoding !== undefined);

  const opaque = scope.key === undefined ? whyOpaque(field, isNamed) : undefined;
  if (opaque) return [obstacle(string, opaque)];
  if (encoding === "sealed") return [];
  const file = decoded(string, field);
  if (!file) {
    const problem = isBase64(string.text) ? problems.NOT_UTF8 : problems.NOT_BASE64;
    return isNamed ? [obstacle(string, problem)] : [];
  }

  const mayBeTemplate = outer.mayBeTemplate || field.isInTemplate;
  const setting = { fileName, isChosen: isKey, mayBeTemplate };
  if (encoding === undefined && !isKey) return searchOrdinaryString(file, field, setting, scope);
  if (!isNamed) return searchText(fromBase64(file) ?? file, setting, scope);

  if (isEmpty(file.text) && !file.text.startsWith("#cloud-config")) {
    return [obstacle(file, problems.EMPTY_CONFIG)];
  }
  // A controller would get the base64 itself, so in a declared file that is the mistake to report.
  const plain = encoding ? file : (fromBase64(file) ?? file);
  const isChosen = isKey || isMeantAsConfig(file, fileName);
  return searchText(plain, { ...setting, isChosen }, scope);
}

/** A string that is not declared to be a file, such as one of a chart's values. */
function searchOrdinaryString(
  string: Passage,
  { path }: Field,
  setting: Whereabouts,
  scope: Scope,
): Discovery[] {
  const literal = path.includes("literals[") ? literalIn(string) : undefined;
  if (literal) return searchText(literal.passage, { ...literal, isChosen: false }, scope);
  const plain = fromBase64(string) ?? string;
  // `cloud.conf: ""` and `cloud.conf: /etc/cloud.conf` are no files. One that YAML has folded is.
  const isFile = /[\n{]|^\[\w+\] .*=/.test(plain.text.trim());
  return isFile ? searchText(plain, setting, scope) : [];
}

/**
 * Whether a file with a name such as `cloud-config` is a config, however damaged. It may instead be
 * cloud-init's, a mere word, or another program's YAML, such as `spring-cloud-config.yaml`.
 */
function isMeantAsConfig(file: Passage, fileName: string): boolean {
  const { text } = fromBase64(file) ?? file;
  const isCloudInit = /^(?:## template: jinja\s+)?#(?:cloud-config|!)/.test(text);
  const isOtherYaml =
    /\.ya?ml$/i.test(fileName) && startsLikeYaml(text) && !recognise(text).provider;
  return !isCloudInit && !isOtherYaml && /[\n{=]/.test(text.trim());
}

function companionsAmong(files: readonly Field[], open: (field: Field) => Passage) {
  const companions: Companions = {};
  const discoveries: Discovery[] = [];
  for (const { option, file } of COMPANIONS) {
    const field = files.find(({ fileName }) => fileName.replace(/\.yml$/, ".yaml") === file);
    if (!field || field.encoding === "sealed" || encryptionOf(field.node.text)) continue;
    const string = open(field);
    const passage = decoded(string, field);
    if (!passage) discoveries.push(obstacle(string, problems.NOT_BASE64));
    else if (!field.isInTemplate || !hasExpression(passage.text)) companions[option] = passage;
  }
  return { companions, discoveries };
}

function whyBroken(
  passage: Passage,
  document: BrokenDocument,
  reportsSyntax: boolean,
): Diagnostic[] {
  const { diagnostic, isTemplate, configOffset } = document;
  if (isTemplate) {
    if (configOffset === undefined) return [];
    const { line } = linesOf(passage).locate({ start: configOffset, end: configOffset });
    return [{ ...problems.TEMPLATE_NOT_CHECKED, line }];
  }
  return reportsSyntax || configOffset !== undefined ? [diagnostic] : [];
}

function searchDocuments(passage: Passage, setting: Whereabouts, scope: Scope): Discovery[] {
  const { fields, signed, broken } = contentsOf(passage.text, scope.key);
  const folders = new Map<Field["folder"], Field[]>();
  const namespaces = new Set<string>();
  for (const field of fields) {
    if (!folders.get(field.folder)?.push(field)) folders.set(field.folder, [field]);
    // In a SecretList the items have no `kind`, so their files have no encoding.
    const isFile = field.encoding !== undefined || (field.owner && field.path === field.fileName);
    if (!isFile) continue;
    scope.keysSeen.add(field.fileName);
    if (field.owner?.namespace) namespaces.add(field.owner.namespace);
  }
  const open = (field: Field) => passageOf(passage, field, namespaces.size > 1);

  const inFolder = (files: readonly Field[]): Discovery[] => {
    const found = files.flatMap((field) =>
      searchField(open(field), field, setting, scope).map((discovery) =>
        isConfig(discovery) && signed.has(field) ? { ...discovery, isReadOnly: true } : discovery,
      ),
    );
    if (!found.some((discovery) => isConfig(discovery) && !discovery.isGuess)) return found;
    const { companions, discoveries } = companionsAmong(files, open);
    const accompanied = found.map((discovery) =>
      isConfig(discovery)
        ? { ...discovery, companions: { ...companions, ...discovery.companions } }
        : discovery,
    );
    return [...accompanied, ...discoveries];
  };
  const faults = broken.flatMap((document) => whyBroken(passage, document, scope.reportsSyntax));
  const found = [...folders.values()].flatMap(inFolder);
  return faults.length > 0 ? [obstacle(passage, ...capped(faults)), ...found] : found;
}

/** The configs that a text holds, or else the text itself if it is one. */
function searchText(passage: Passage, setting: Whereabouts, scope: Scope): Discovery[] {
  if (scope.depth > MAX_NESTING) return [];
  const { text } = passage;
  const isPassedOver = scope.key !== undefined && scope.depth > 0;
  const itself = () => (isPassedOver ? [] : [asConfig(passage, setting) ?? []].flat());
  if (openingSection(text) !== undefined) return itself();

  // A file that is meant as YAML may start with anything once it is damaged, such as a code fence.
  const isMeantAsYaml = scope.depth === 0 && (setting.isChosen || isYamlName(setting.fileName));
  const { provider, isIni, otherKind } = recognise(text);
  const isManifest = otherKind?.name === "manifest";
  // Under the key cloud.conf, a controller would get the manifest itself.
  if (isManifest && scope.depth > 0 && nameSign(setting.fileName) === "certain") return itself();
  if (startsLikeYaml(text) || (isManifest && isMeantAsYaml)) {
    const reportsSyntax = scope.reportsSyntax && isManifest;
    const held = searchDocuments(passage, setting, { ...scope, reportsSyntax });
    if (isManifest || held.some((discovery) => discovery.passage !== passage)) return held;
    // A config's own reader explains its syntax better than the search does, unless the "config"
    // is INI that has broken the YAML around it.
    const isOwnFault = provider !== undefined && !(isIni && isYamlName(setting.fileName));
    if (held.length > 0 && !isOwnFault) return held;
    return !provider && isHelmValuesName(setting.fileName) ? [] : itself();
  }
  const written = hereDocumentsIn(passage).flatMap((file) => {
    const name = `${passage.name}#${file.fileName}`;
    return searchText({ ...file.passage, name }, { ...file, isChosen: false }, inside(scope));
  });
  if (written.length > 0) return written;
  // Prose and programs quote configs. A config that lost its header still starts with a setting.
  const isExpected = setting.isChosen || nameSign(setting.fileName) !== undefined;
  return isExpected || /^[\w-]+[ \t]*=/.test(firstLineOf(text)) ? itself() : [];
}

export function searchFile(file: Passage, setting: Whereabouts, options: SearchOptions) {
  const keysSeen = new Set<string>();
  return { discoveries: searchText(file, setting, { ...options, depth: 0, keysSeen }), keysSeen };
}
