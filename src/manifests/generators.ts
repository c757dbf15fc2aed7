// The files that kustomize's generators put into Secrets and ConfigMaps.
import { readYaml, findYamlNode, type YamlNode, readYamlText } from "../shared/yaml/read.js";
import type { Holder } from "./discovery.js";
import { rateName, takeBaseName } from "./names.js";
import { type Passage, slicePassage } from "./passage.js";

interface GeneratorFile {
  /** From the kustomization's directory. */
  readonly path: string;
  readonly holder: Holder;
  /** Its key is a config's usual name. */
  readonly isNamedAsConfig: boolean;
}

const GENERATORS = { secretGenerator: "Secret", configMapGenerator: "ConfigMap" };

const listItems = (node: YamlNode | undefined) => (node?.kind === "list" ? node.items : []);

/** The files that a kustomization names in its generators' `files`, as `cloud.conf=occm.txt` or by path alone. */
export function listGeneratorFiles(kustomization: string): GeneratorFile[] {
  const documents = kustomization.includes("Generator") ? readYaml(kustomization) : undefined;
  const root = documents?.ok ? documents.value[0] : undefined;
  return Object.entries(GENERATORS).flatMap(([field, kind]) =>
    listItems(findYamlNode(root, field)).flatMap((generator) => {
      const name = readYamlText(generator, "name") ?? "";
      const namespace = readYamlText(generator, "namespace") ?? readYamlText(root, "namespace");
      return listItems(findYamlNode(generator, "files")).map((item) => {
        const [first = "", path = first] = (readYamlText(item) ?? "").split("=");
        const key = takeBaseName(first);
        return {
          path,
          holder: { kind, name, namespace, key },
          isNamedAsConfig: rateName(key) === "certain",
        };
      });
    }),
  );
}

const LITERAL = /^([\w.-]+)=(?=[[{#])/; // cloud.conf=[Global]

/** The file in an item of a generator's `literals`. */
export function readLiteral(item: Passage): { passage: Passage; fileName: string } | undefined {
  const [prefix, fileName = ""] = LITERAL.exec(item.text) ?? [];
  if (prefix === undefined) return undefined;
  return { passage: slicePassage(item, { start: prefix.length, end: item.text.length }), fileName };
}
