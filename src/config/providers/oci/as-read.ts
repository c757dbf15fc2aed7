/**
 * The values as Go reads them, and the kinds of row that look at those. `parseConfig` gives only the `oci-` codes,
 * so a row must speak even where the engine has another finding about the same value.
 */
import type { SectionView, Setting } from "../../engine/model.js";
import { decode } from "../../engine/read.js";
import { rule, type ConfigRule, type Details } from "../../engine/rules/index.js";
import { makeRuleName, toList, type Keys, type Row } from "../../engine/rules/rule.js";
import { joinPath } from "../../engine/table.js";
import { toText } from "../../engine/value-types.js";
import { YAML_V2, makeYamlReader } from "../../formats/yaml/index.js";
import { AUTH, CLOUD_PROVIDER_YAML } from "./keys.js";
import { isEncrypted } from "./private-key.js";

export const API_KEY = ["tenancy", "user", "key", "fingerprint"];

/** The setting that Go takes the key from. */
export function findRead(view: SectionView, called: string): Setting | undefined {
  const setting = view.lastSetting(called);
  return setting?.ignoredBy ? undefined : setting;
}

export const readText = (view: SectionView, called: string) =>
  toText(findRead(view, called)?.value);
export const isOn = (view: SectionView, called: string) => findRead(view, called)?.value === true;

/** Whether Go makes a block of the section. It makes none of a name with nothing below it. */
export function isWritten({ blocks, settings, section, model }: SectionView): boolean {
  if (blocks.every(({ block }) => block.ignoredBy)) return false;
  if (settings.some(({ ignoredBy }) => !ignoredBy)) return true;
  const { root, files, options } = model.contents;
  return (
    decode({ dialect: { root, format: makeYamlReader(YAML_V2) }, files, options }).values[
      section.name
    ] !== undefined
  );
}

/** Whether Go gets no text for the key. One of the wrong type has its own finding. */
export function lacks(view: SectionView, called: string): boolean {
  const setting = findRead(view, called);
  return !setting || (setting.value !== undefined && toText(setting.value) === "");
}

export const getRoot = ({ model }: SectionView) => model.getView(CLOUD_PROVIDER_YAML);
export const getAuth = ({ model }: SectionView) => model.getView(AUTH);
export const usesInstance = (view: SectionView) =>
  [getRoot(view), getAuth(view)].some((each) => isOn(each, "useInstancePrincipals"));
export const usesApiKey = (view: SectionView) =>
  !usesInstance(view) && !isOn(getRoot(view), "useWorkloadIdentity");
export const makesLoadBalancers = (view: SectionView) => isWritten(view) && !isOn(view, "disabled");
export const hasLockedKey = (view: SectionView) =>
  usesApiKey(view) && isEncrypted(readText(view, "key")) && lacks(view, "keyPassphrase");

/** Each of `keys` that Go does not get. */
export function demand(keys: Keys, row: Partial<Row>): ConfigRule {
  return rule({
    name: makeRuleName(keys, "required"),
    code: "oci-missing-key",
    severity: "error",
    explanation: "{key} is not set.",
    ...row,
    at: keys,
    check: (view) =>
      toList(keys)
        .filter((each) => lacks(view, each))
        .map((each) => {
          const path = joinPath(view.path, view.key(each).name);
          const message = (row.explanation ?? "{key} is not set.").replace("{key}", path);
          return {
            at: findRead(view, each),
            message,
            path,
            isAboutName: true,
          };
        }),
  });
}

/** Each of `keys` whose text `isFaulty`, which may give details. */
export function checkText(
  keys: Keys,
  row: Omit<Row, "code"> & Partial<Row>,
  isFaulty: (text: string, view: SectionView) => Details | boolean,
): ConfigRule {
  return rule({
    code: "oci-suspicious-value",
    ...row,
    at: keys,
    *check(view) {
      for (const at of toList(keys).flatMap((each) => findRead(view, each) ?? [])) {
        const details = at.text && at.value !== undefined && isFaulty(at.text, view);
        // The span of a secret would give away its length.
        if (details)
          yield {
            at,
            isAboutName: at.key.type.isSecret === true,
            ...(details === true ? {} : details),
          };
      }
    },
  });
}
