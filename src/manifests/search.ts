// Looks for configs in every string of a manifest. A string may itself be a manifest, Helm values,
// a script or base64, so the search goes on inside it.
import { editScalar } from "../config/index.js";
import { capDiagnostics } from "../shared/result.js";
import { findScalarOffset } from "../shared/yaml/positions.js";
import type { YamlScalar } from "../shared/yaml/read.js";
import { explainBroken } from "./broken.js";
import {
  COMPANIONS,
  type Companions,
  createObstacle,
  type Discovery,
  isConfig,
  takeAsConfig,
  type Whereabouts,
} from "./discovery.js";
import { readDocuments } from "./documents.js";
import { decodeBase64, decodeDataUrl, isBase64 } from "./encodings.js";
import { describeEncryption, SOPS_VALUE } from "./encryption.js";
import type { ChartValues, Field, Surroundings } from "./fields.js";
import { readLiteral } from "./generators.js";
import {
  isHelmValuesName,
  isOtherProgramName,
  isProgramName,
  isTerraformName,
  isYamlName,
  rateName,
} from "./names.js";
import { isUserData, readFirstLine, readOpeningSection, startsLikeYaml } from "./outline.js";
import { joinPieces, type Passage } from "./passage.js";
import * as problems from "./problems.js";
import { recognise, showsNoCloud } from "./recognise.js";
import { countAppends, listWrittenFiles } from "./scripts.js";
import { givesNameOrPath, hasExpression, hasLineExpression, type Stage } from "./template.js";

/** How many files deep, one inside another, a config is looked for. */
const MAX_NESTING = 6;

/** What holds for a whole search, and how deep it is. */
interface Progress {
  /** Only a string under this key is a config. */
  readonly key: string | undefined;
  /** The stage that the user has given to every config in the file. */
  readonly givenStage: Stage | undefined;
  /** Every document is parsed, and one that is not valid YAML is an error even if it seems to hold no config. */
  readonly isThorough: boolean;
  readonly depth: number;
  /** The keys of the Secrets and ConfigMaps so far, as a hint for `--key`. */
  readonly keysSeen: Set<string>;
}

const descend = (progress: Progress): Progress => ({
  ...progress,
  depth: progress.depth + 1,
  isThorough: false,
});

/** The stage of a text inside another. What fills in the outer text does so in the inner one too. */
function inheritStage(outer: Stage, own: Stage | undefined, { givenStage }: Progress): Stage {
  if (outer === "shell" || own === "shell") return "shell";
  return givenStage ?? own ?? (outer === "template" ? outer : "source");
}

function openScalar(parent: Passage, name: string, node: YamlScalar, isSigned: boolean): Passage {
  const findOffset = (index: number) => findScalarOffset(parent.text, node, index);
  // Writing a string anew can change its quotes and escapes, and with them an expression in it.
  const edit =
    isSigned || hasExpression(node.text, "source")
      ? undefined
      : (text: string) => editScalar(parent.text, node, text);
  return { name, text: node.text, origin: { parent, start: node.start, findOffset, edit } };
}

/** The file that a string stands for, or `undefined` if it is not encoded as it says. */
function decodeField(
  string: Passage,
  { encoding, checksum, isSigned }: Field,
): Passage | undefined {
  const file = encoding === "base64" ? decodeBase64(string) : (decodeDataUrl(string) ?? string);
  if (!file || !checksum || !string.origin) return file;
  return { ...file, checksum: openScalar(string.origin.parent, string.name, checksum, isSigned) };
}

/** Why a string that seems meant to be a config cannot be read yet. Only names can show that it is. */
function explainOpaque({ node, encoding, fileName, owner }: Field, isNamed: boolean, stage: Stage) {
  const isOneLine = !node.text.trim().includes("\n");
  if (
    isNamed &&
    isOneLine &&
    hasLineExpression(node.text, stage === "source" ? "template" : stage)
  ) {
    const isOther = rateName(fileName) === "likely" && givesNameOrPath(fileName, node.text);
    return isOther ? undefined : problems.TEMPLATE_NOT_CHECKED;
  }
  // `cloudConfigContents` in Helm values, or `config` in a Secret named cloud-config
  const seemsNamed =
    /conf/i.test(fileName) &&
    [fileName, owner?.name ?? ""].some((name) => rateName(name) !== undefined);
  if (!isNamed && !seemsNamed) return undefined;
  if (encoding === "sealed")
    return problems.describeEncrypted("Sealed Secrets", "Check the Secret before you seal it.");
  return describeEncryption(node.text.slice(0, 100));
}

/**
 * Whether a file with a name such as `cloud-config` is a config, however damaged. It may instead be
 * a machine's boot data, a mere word, or another program's YAML, such as `spring-cloud-config.yaml`.
 */
function isMeantAsConfig(file: Passage): boolean {
  const { text } = decodeBase64(file) ?? file;
  const isOtherYaml = startsLikeYaml(text) && !recognise(text).provider;
  return !isUserData(text) && !isOtherYaml && !showsNoCloud(text);
}

/** A string that is not declared to be a file, such as one of a chart's values. */
function searchOrdinaryString(
  string: Passage,
  { path }: Field,
  whereabouts: Whereabouts,
  progress: Progress,
): Discovery[] {
  const literal = path.includes("literals[") ? readLiteral(string) : undefined;
  if (literal)
    return searchText(literal.passage, { ...whereabouts, fileName: literal.fileName }, progress);
  const plain = decodeBase64(string) ?? string;
  // `cloud.conf: ""` and `cloud.conf: /etc/${NAME}.conf` are no files. One that YAML has folded is.
  const isFile = /\n|^\{|^\[\w+\] .*=/.test(plain.text.trim());
  return isFile ? searchText(plain, whereabouts, progress) : [];
}

function searchField(
  string: Passage,
  field: Field,
  outerStage: Stage,
  outer: Progress,
): Discovery[] {
  const { fileName, encoding, owner } = field;
  const isKey = fileName === outer.key;
  const progress = { ...descend(outer), key: isKey ? undefined : outer.key };
  const rating = progress.key === undefined ? rateName(fileName) : undefined;
  // Outside a Secret, `cloudProvider: {{ .name }}` is as likely as not the name of a cloud.
  const isNamed = isKey || rating === "certain" || (rating === "likely" && encoding !== undefined);
  const writtenStage = inheritStage(outerStage, field.stage, progress);

  const opaque =
    progress.key === undefined ? explainOpaque(field, isNamed, writtenStage) : undefined;
  if (opaque) return [createObstacle(string, opaque)];
  if (encoding === "sealed") return [];
  const file = decodeField(string, field);
  if (!file) {
    if (!isNamed || (rating === "likely" && hasExpression(string.text, writtenStage))) return [];
    if (hasExpression(string.text, writtenStage) && !readOpeningSection(string.text)) {
      return [createObstacle(string, problems.TEMPLATE_NOT_CHECKED)];
    }
    return [
      createObstacle(string, isBase64(string.text) ? problems.NOT_UTF8 : problems.NOT_BASE64),
    ];
  }

  // What fills in the text around it does not look into base64.
  const stage =
    encoding === "base64"
      ? inheritStage("source", field.stage ?? "rendered", progress)
      : writtenStage;
  const holder = owner && field.path === fileName ? { ...owner, key: fileName } : undefined;
  const whereabouts = { fileName, isChosen: isKey, stage, holder };
  if (encoding === undefined && !isKey)
    return searchOrdinaryString(file, field, whereabouts, progress);
  if (!isNamed) return searchText(decodeBase64(file) ?? file, whereabouts, progress);
  // A controller would get the base64 itself, so in a declared file that is the mistake to report.
  const plain = encoding ? file : (decodeBase64(file) ?? file);
  return searchText(plain, { ...whereabouts, isChosen: isKey || isMeantAsConfig(file) }, progress);
}

/** The configs in the files of one Secret or list, each with the files beside it that it may refer to. */
function searchFolder(
  files: readonly Field[],
  open: (field: Field) => Passage,
  stage: Stage,
  progress: Progress,
): Discovery[] {
  const appendedTo = new Set(files.filter(({ isAppended }) => isAppended).map(({ path }) => path));
  const found = files.flatMap((field) => {
    const inField = searchField(open(field), field, stage, progress);
    const isAddedTo =
      appendedTo.has(field.path) ||
      (inField.length > 0 &&
        field.path.includes("/") &&
        countAppends(open(field), field.fileName) > 0);
    if (!isAddedTo) return inField;
    // The section that its first lines belong to may have been written somewhere else.
    return inField
      .filter(({ passage }) => !field.isAppended || readOpeningSection(passage.text))
      .map((each) => ({ ...each, isPartial: true }));
  });
  if (!found.some((discovery) => isConfig(discovery) && !discovery.isGuess)) return found;

  const companions: Companions = {};
  for (const { option, file } of COMPANIONS) {
    const field = files.find(({ fileName }) => fileName.replace(/\.yml$/, ".yaml") === file);
    if (!field || field.encoding === "sealed" || describeEncryption(field.node.text)) continue;
    const string = open(field);
    if (hasExpression(string.text, inheritStage(stage, field.stage, progress))) continue;
    const passage = decodeField(string, field);
    if (passage) companions[option] = passage;
    else found.push(createObstacle(string, problems.NOT_BASE64));
  }
  return found.map((each) =>
    isConfig(each) ? { ...each, companions: { ...companions, ...each.companions } } : each,
  );
}

/** Other values may be laid over a chart's, so the config that they make is never taken to be whole. */
function searchChart(passage: Passage, chart: ChartValues, stage: Stage): Discovery | undefined {
  const encryption = passage.text.includes(SOPS_VALUE) ? describeEncryption(SOPS_VALUE) : undefined;
  if (encryption) return createObstacle(passage, encryption);
  const found = takeAsConfig(passage, {
    fileName: chart.path.replace(/.*\./, ""),
    isChosen: false,
    stage,
    isPartial: true,
  });
  return found && isConfig(found) && !found.provider ? undefined : found;
}

function searchDocuments(passage: Passage, stage: Stage, progress: Progress): Discovery[] {
  const { fields, charts, broken } = readDocuments(passage.text, progress.key, progress.isThorough);
  const folders = new Map<Field["folder"], Field[]>();
  const namespaces = new Set<string>();
  for (const field of fields) {
    if (!folders.get(field.folder)?.push(field)) folders.set(field.folder, [field]);
    // In a SecretList the items have no `kind`, so their files have no encoding.
    const isFile = field.encoding !== undefined || (field.owner && field.path === field.fileName);
    if (!isFile) continue;
    progress.keysSeen.add(field.fileName);
    if (field.owner?.namespace) namespaces.add(field.owner.namespace);
  }
  const nameInside = ({ owner, path }: Surroundings) =>
    `${passage.name}#${[namespaces.size > 1 ? owner?.namespace : undefined, owner?.name, path].filter(Boolean).join("/")}`;
  const open = (field: Field) => openScalar(passage, nameInside(field), field.node, field.isSigned);

  const faults = broken.flatMap((each) =>
    explainBroken(passage, each, inheritStage(stage, undefined, progress), progress.isThorough),
  );
  return [
    ...(faults.length > 0 ? [createObstacle(passage, ...capDiagnostics(faults))] : []),
    ...[...folders.values()].flatMap((files) => searchFolder(files, open, stage, progress)),
    ...(progress.key === undefined ? charts : []).flatMap((chart) => {
      const config = joinPieces(passage, nameInside(chart), chart.pieces);
      return searchChart(config, chart, inheritStage(stage, chart.stage, progress)) ?? [];
    }),
  ];
}

function searchScript(
  script: Passage,
  { fileName, stage }: Whereabouts,
  progress: Progress,
): Discovery[] {
  return listWrittenFiles(script, isTerraformName(fileName)).flatMap(
    ({ passage, isExpanded, ...file }) => {
      const inner = inheritStage(
        stage,
        isExpanded || isOtherProgramName(fileName) ? "shell" : undefined,
        progress,
      );
      return searchText(passage, { ...file, isChosen: false, stage: inner }, descend(progress));
    },
  );
}

/** The configs that a text holds, or else the text itself if it is one. */
export function searchText(
  passage: Passage,
  whereabouts: Whereabouts,
  progress: Progress,
): Discovery[] {
  if (progress.depth > MAX_NESTING) return [];
  const { text } = passage;
  const { fileName, isChosen, stage } = whereabouts;
  const isPassedOver = progress.key !== undefined && progress.depth > 0;
  const takeItself = () => (isPassedOver ? [] : [takeAsConfig(passage, whereabouts) ?? []].flat());
  if (isProgramName(fileName) || text.startsWith("#!")) {
    const written = searchScript(passage, whereabouts, progress);
    // The user is told what an openrc is.
    return written.length === 0 && isChosen && recognise(text).otherKind ? takeItself() : written;
  }
  if (readOpeningSection(text) !== undefined) return takeItself();

  // A file that is meant as YAML may start with anything once it is damaged, such as a code fence.
  const isMeantAsYaml = progress.depth === 0 && (isChosen || isYamlName(fileName));
  const { provider, isIni, otherKind } = recognise(text);
  const isManifest = otherKind?.name === "manifest";
  // Under the key cloud.conf, a controller would get the manifest itself.
  if (isManifest && progress.depth > 0 && rateName(fileName) === "certain") return takeItself();
  const opensWithDirective = /^[%$]\{/.test(readFirstLine(text));
  if (startsLikeYaml(text) || opensWithDirective || (isManifest && isMeantAsYaml)) {
    const held = searchDocuments(passage, stage, {
      ...progress,
      isThorough: progress.isThorough && isManifest,
    });
    if (isManifest || held.some((discovery) => discovery.passage !== passage)) return held;
    // A config's own reader explains its syntax better than the search does, unless the "config"
    // is INI that has broken the YAML around it.
    const isOwnFault = provider !== undefined && !(isIni && isYamlName(fileName));
    if (held.length > 0 && !isOwnFault) return held;
    return !provider && (isHelmValuesName(fileName) || isUserData(text)) ? [] : takeItself();
  }
  const written = searchScript(passage, whereabouts, progress);
  if (written.length > 0) return written;
  // Prose and programs quote configs. A config that lost its header still starts with a setting.
  const isExpected = isChosen || (rateName(fileName) !== undefined && !isUserData(text));
  // A config that ytt or ERB makes may start with a line of theirs.
  return isExpected || /^(?:[\w-]+[ \t]*=|\(@|<%)/.test(readFirstLine(text)) ? takeItself() : [];
}
