// The settings file of `check` and `fix`. Users store it, so every file that one release reads, the next must too.
import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { quoteText } from "../../shared/result.js";
import { findClosestName } from "../../shared/suggest.js";
import { Lines } from "../../shared/text/lines.js";
import { readYaml, findYamlNode, type YamlNode } from "../../shared/yaml/read.js";
import { CommandError } from "../command.js";
import { readText } from "../input.js";
import { explainUnknownCode } from "../report/gate.js";
import { compileGlobs, type Matcher } from "./globs.js";
import { readTuning, type Tuning, TUNING_NAMES } from "./tuning.js";

export const SETTINGS_NAME = ".cloud-provider-core.yaml";

const SHARED_KEYS = ["ignore", "template", ...TUNING_NAMES];
const TOP_KEYS = ["exclude", "overrides", ...SHARED_KEYS];
const OVERRIDE_KEYS = ["files", ...SHARED_KEYS];

/** What the settings say of one file. */
export interface FileSettings extends Tuning {
  readonly isTemplate?: boolean;
  readonly ignoredCodes: readonly string[];
}

export interface Settings {
  /** The settings file, from the working directory. It may not exist yet. */
  readonly path: string;
  readonly isExcluded: Matcher;
  /** With no path, what holds for every file. */
  readonly lookUp: (path?: string) => FileSettings;
}

function findSettingsFile(directory: string): string | undefined {
  const found = [SETTINGS_NAME, SETTINGS_NAME.replace("yaml", "yml")]
    .map((name) => join(directory, name))
    .find(existsSync);
  return (
    found ?? (dirname(directory) === directory ? undefined : findSettingsFile(dirname(directory)))
  );
}

/** Reads the nodes of one settings file, and refuses a wrong one with its line. */
class SettingsReader {
  readonly #path: string;
  readonly #lines: Lines;

  constructor(path: string, text: string) {
    this.#path = path;
    this.#lines = new Lines(text);
  }

  refuse(node: YamlNode, problem: string): CommandError {
    return new CommandError(`${this.#path}:${this.#lines.locate(node).line}: ${problem}`);
  }

  checkKeys(node: YamlNode, known: readonly string[]): void {
    if (node.kind === "scalar" && node.isNull) return;
    if (node.kind !== "map")
      throw this.refuse(node, `Expected settings here, such as "${known[0] ?? ""}: [...]".`);
    const [repeated] = node.replaced;
    if (repeated)
      throw this.refuse(
        repeated.key,
        `${quoteText(repeated.key.text)} is set again further down. Join the two.`,
      );
    for (const [name, { key }] of node.entries) {
      if (known.includes(name)) continue;
      const meant = findClosestName(name, known);
      const advice = meant
        ? `Did you mean ${meant}?`
        : `The settings here are ${known.join(", ")}.`;
      throw this.refuse(key, `The setting ${quoteText(name)} is unknown. ${advice}`);
    }
  }

  /** A list's items. One text stands for a list of one, and nothing for an empty list. */
  listItems(parent: YamlNode, name: string): readonly YamlNode[] {
    const node = findYamlNode(parent, name);
    if (!node || (node.kind === "scalar" && node.isNull)) return [];
    return node.kind === "list" ? node.items : [node];
  }

  /** As it is written, so that `release: 1.30` is not 1.3. */
  readText(node: YamlNode, name: string): string {
    if (node.kind === "scalar" && node.text !== "" && !node.tag?.match(/^!(?!!)/)) return node.text;
    throw this.refuse(node, `Expected text for ${name}. Put it in quotes.`);
  }

  readGlobs(parent: YamlNode, name: string): Promise<Matcher> {
    return compileGlobs(
      this.listItems(parent, name).map((item) => this.readText(item, name)),
      dirname(this.#path),
    );
  }

  async readFileSettings(map: YamlNode): Promise<FileSettings> {
    const ignoredCodes: string[] = [];
    for (const item of this.listItems(map, "ignore")) {
      const code = this.readText(item, "ignore");
      const problem = await explainUnknownCode(code);
      if (problem) throw this.refuse(item, problem);
      ignoredCodes.push(code);
    }
    const readValue = (name: string) => {
      const node = findYamlNode(map, name);
      return node && this.readText(node, name);
    };
    const refuseValue = (name: string, expected: string) =>
      this.refuse(findYamlNode(map, name) ?? map, `${name} is not valid. Write ${expected}.`);
    const tuning = readTuning(
      Object.fromEntries(TUNING_NAMES.map((name) => [name, readValue(name)])),
      refuseValue,
    );
    const template = readValue("template")?.toLowerCase();
    if (template !== undefined && template !== "true" && template !== "false")
      throw refuseValue("template", "true or false");
    return { ...tuning, ...(template && { isTemplate: template === "true" }), ignoredCodes };
  }
}

async function parseSettings(path: string, text: string): Promise<Settings> {
  const documents = readYaml(text);
  const [problem] = documents.diagnostics;
  const [root, ...rest] = documents.ok ? documents.value : [];
  if (!root)
    throw new CommandError(
      `${path}:${problem?.line ?? 1}: ${problem?.message ?? ""} ${problem?.hint ?? ""}`,
    );

  const reader = new SettingsReader(path, text);
  const extra = rest.find((document) => document.kind !== "scalar" || !document.isNull);
  if (extra)
    throw reader.refuse(extra, "The settings must be one YAML document. Remove the --- above.");
  reader.checkKeys(root, TOP_KEYS);
  const general = await reader.readFileSettings(root);
  const overrides: { matches: Matcher; settings: FileSettings }[] = [];
  for (const item of reader.listItems(root, "overrides")) {
    reader.checkKeys(item, OVERRIDE_KEYS);
    if (reader.listItems(item, "files").length === 0)
      throw reader.refuse(item, 'An override needs files, such as files: ["clusters/old/**"].');
    overrides.push({
      matches: await reader.readGlobs(item, "files"),
      settings: await reader.readFileSettings(item),
    });
  }

  // A later override wins, and each adds its codes.
  const lookUp = (file?: string) =>
    overrides
      .filter(({ matches }) => file !== undefined && matches(file))
      .reduce(
        (all, { settings }) => ({
          ...all,
          ...settings,
          ignoredCodes: [...all.ignoredCodes, ...settings.ignoredCodes],
        }),
        general,
      );
  return { path, isExcluded: await reader.readGlobs(root, "exclude"), lookUp };
}

/** The nearest settings file, in the working directory or above. Throws a `CommandError` for a wrong one. */
export async function loadSettings(): Promise<Settings> {
  const found = findSettingsFile(process.cwd());
  if (found === undefined)
    return { path: SETTINGS_NAME, isExcluded: () => false, lookUp: () => ({ ignoredCodes: [] }) };
  const path = relative(".", found);
  const text = await readText(path).catch((error: unknown) => {
    throw error instanceof CommandError ? new CommandError(error.message) : error;
  });
  return parseSettings(path, text);
}
