/** Whether each `[Global]` can log in, and which line is to blame if it cannot. */
import { memoize } from "../../../../shared/memoize.js";
import type { Diagnostic } from "../../../../shared/result.js";
import { makeInsertion } from "../../../../shared/text/edits.js";
import { error, escalate, finding } from "../../../engine/finding.js";
import {
  hasNoFinding,
  findLatest,
  type Model,
  type SectionView,
  readForeignText,
} from "../../../engine/model.js";
import { rule, type ConfigRule, type Report } from "../../../engine/rules/index.js";
import { makeRuleName } from "../../../engine/rules/rule.js";
import { joinPath } from "../../../engine/table.js";
import { addScheme } from "../../../engine/url.js";
import { SAY_EXTERNAL } from "../../../engine/words.js";
import { detectLineEnding } from "../../../formats/gcfg/characters.js";
import { NOT_SUPPLIED } from "../clouds-yaml.js";
import { GLOBAL } from "../keys.js";
import { REFUSALS, type LoginRefusal } from "../login/refusals.js";
import {
  examineLogin,
  fails,
  FIRST_WITH_NAMED_GLOBALS,
  isExternal,
  isLoginNeeded,
  tryLogin,
} from "./login-facts.js";

const NO_LOGIN = "As a result, no login can be sent.";

/** `cloud` or `clouds-file` without `use-clouds`. It is an error if it explains why the login fails. */
function findCloudsSwitchedOff(view: SectionView): Report | undefined {
  const [file, cloud] = [view.nonEmptySetting("clouds-file"), view.nonEmptySetting("cloud")];
  const hasOwnSecret = ["password", "application-credential-secret", "token"].some((key) =>
    view.nonEmptySetting(key),
  );
  const at = hasOwnSecret ? (cloud ?? file) : (file ?? cloud);
  if (!at || !hasNoFinding(at) || view.value("use-clouds") !== false) return undefined;

  const { text } = at.file;
  const startOfLine = text.lastIndexOf("\n", at.entry.nameSpan.start) + 1;
  const isForgotten = !hasOwnSecret && !view.lastSetting("use-clouds");
  const message =
    "cloud is set but use-clouds is not true. The login then drops the credentials of this section, and needs a clouds.yaml in a default place.";
  return {
    at,
    ...(at === cloud && { message }),
    isError:
      fails(examineLogin(view).asMeant) &&
      !isExternal(view) &&
      (!hasOwnSecret || cloud !== undefined),
    edits: isForgotten
      ? [makeInsertion(startOfLine, `use-clouds = true${detectLineEnding(text)}`)]
      : [],
  };
}

/** Why the section cannot log in, less what may be elsewhere and what `use-clouds` would mend. */
const listRefusals = /* @__PURE__ */ memoize((view: SectionView): readonly LoginRefusal[] => {
  const { login, isOutOfSight } = examineLogin(view);
  if (login.refusals.length === 0 || findCloudsSwitchedOff(view)?.isError) return [];
  return login.refusals.filter(({ kind }) => !(isOutOfSight && kind === "lack"));
});

const lacksCredentials = (view: SectionView) => listRefusals(view).includes(REFUSALS.noCredentials);
/** The key that leaves the credentials to a Secret, if there is one. */
const findSecretReference = ({ contents, options }: Model) =>
  options.credentials === "external" ? undefined : contents.foreignEntries[0];
const isEmpty = (view: SectionView) =>
  lacksCredentials(view) &&
  listRefusals(view).includes(REFUSALS.noUrl) &&
  !findSecretReference(view.model);

/** A conflict is shown at the key written last. A missing key is shown at the first related key that is written. */
function reportRefusal(view: SectionView, refusal: LoginRefusal): Report {
  const { kind, keys, problem } = refusal;
  const { credentials, request } = examineLogin(view).login;
  const cloud = credentials?.cloud ? view.lastSetting("cloud") : undefined;
  const blamed =
    kind === "conflict"
      ? findLatest(keys.flatMap((key) => view.nonEmptySetting(key) ?? []))
      : keys.map((key) => view.lastSetting(key)).find(Boolean);
  const aside =
    cloud && !keys.includes("auth-url")
      ? " Since cloud is set, do that in its clouds.yaml entry."
      : "";
  // The Go client still tries v2.0 with a name and a password, and an old cloud may answer.
  const suitsV2 = request?.method === "password" && credentials?.username && !credentials.trustId;
  return {
    at: blamed ?? cloud,
    hint: problem.hint + aside,
    isError: !(refusal === REFUSALS.identityV2 && suitsV2),
    replacement: refusal === REFUSALS.noScheme ? addScheme(blamed?.text ?? "") : undefined,
  };
}

export const LOGIN_RULES: readonly ConfigRule[] = [
  rule({
    name: "mistake-breaks-login",
    code: "unknown-key",
    severity: "error",
    explanation: `A key that the login needs is misspelt, misplaced or mangled. ${NO_LOGIN}`,
    check(view) {
      const { suspects, asRead, asMeant } = examineLogin(view);
      if (!fails(asRead) || fails(asMeant) || isExternal(view)) return undefined;
      // The findings that each break the login by themselves. If they do so only together, all of them.
      const vital = suspects.filter((_, index) =>
        fails(tryLogin(view, suspects.toSpliced(index, 1))),
      );
      return (vital.length > 0 ? vital : suspects)
        .flatMap((each) => each.ignoredBy ?? each.invalidatedBy ?? [])
        .map((cause) => escalate(cause, NO_LOGIN));
    },
  }),
  rule({
    name: "clouds-file-needs-use-clouds",
    code: "use-clouds-off",
    explanation: "clouds-file is ignored unless use-clouds is true.",
    hint: "Set use-clouds = true, or remove cloud and clouds-file.",
    when: isLoginNeeded,
    check: findCloudsSwitchedOff,
  }),
  ...Object.entries(REFUSALS).map(([name, refusal]) =>
    rule({
      name: makeRuleName("login", name),
      code: refusal.problem.code,
      severity: "error",
      explanation: refusal.problem.message,
      when: (view) =>
        listRefusals(view).includes(refusal) &&
        !isEmpty(view) &&
        !(lacksCredentials(view) && findSecretReference(view.model)),
      check: (view) => reportRefusal(view, refusal),
    }),
  ),
  rule({
    name: "named-global-empty",
    code: "missing-credentials",
    severity: "error",
    explanation:
      "This section has no auth-url and no credentials, and inherits none from [Global].",
    hint: 'Give each [Global "name"] a whole login of its own.',
    when: (view) => view.name !== "" && isEmpty(view),
  }),
  rule({
    name: "named-global-too-new",
    code: "key-too-new",
    explanation: `[Global "name"] is read only from release ${FIRST_WITH_NAMED_GLOBALS} on, and is ignored.`,
    hint: "Upgrade Cinder CSI, or remove the section.",
    when: (view) =>
      view.name !== "" &&
      !isLoginNeeded(view) &&
      view.model.getView(GLOBAL).settings.some(({ text }) => text),
  }),
];

/** The one Secret that OpenShift's operator takes. It rewrites the file before the controller reads it. */
const OPENSHIFT_SECRET = "openstack-credentials";

const NOTHING_SET = {
  code: "missing-credentials",
  message: "[Global] is missing or empty: there is no auth-url, and there are no credentials.",
  hint: `Set auth-url, and username and password or an application credential. If they are added elsewhere, ${SAY_EXTERNAL}.`,
} as const;

const ONLY_NAMED = {
  code: "named-global-only",
  message: `Only Cinder CSI ${FIRST_WITH_NAMED_GLOBALS} and later reads [Global "name"]; any other reader is left with no credentials.`,
  hint: "Remove the name, or add a plain [Global]. If the file is only for Cinder CSI, give cinder-csi as the option consumer.",
} as const;

export const FILE_RULES: readonly ConfigRule[] = [
  rule({
    name: "global-empty",
    code: NOTHING_SET.code,
    severity: "error",
    explanation: NOTHING_SET.message,
    check({ model }) {
      const plain = model.getView(GLOBAL);
      if (!isEmpty(plain)) return undefined;
      const named = model.contents.blocks.find(
        ({ block }) => block.section === GLOBAL && block.name !== "",
      );
      const place =
        named?.file.place(named.block.span) ??
        (plain.blocks.length > 0 ? plain.locate(undefined) : {});
      return [finding(error(named ? ONLY_NAMED : NOTHING_SET, place, GLOBAL.name))];
    },
  }),
  rule({
    name: "credentials-left-to-secret",
    code: "removed-key",
    explanation:
      "The file names a Secret, but only Kubernetes' built-in provider and OpenShift's operator take credentials from one.",
    hint: `Put the credentials in [Global], or set use-clouds. If an operator adds them, ${SAY_EXTERNAL}.`,
    check({ model }) {
      const foreign = findSecretReference(model);
      if (!foreign) return undefined;
      const message =
        `${foreign.entry.name} is ignored: only Kubernetes' built-in provider ` +
        "and OpenShift's operator take credentials from a named Secret.";
      const isOpenShifts = model.contents.foreignEntries.some(
        (each) => readForeignText(each) === OPENSHIFT_SECRET,
      );
      const isError =
        !isOpenShifts && [model.getView(GLOBAL), ...model.listViews(GLOBAL)].some(lacksCredentials);
      return { foreign, isError, message: isError ? `${message} ${NO_LOGIN}` : message };
    },
  }),
  rule({
    name: "clouds-yaml-unusable",
    code: "invalid-clouds-yaml",
    severity: "error",
    explanation:
      "clouds.yaml is missing, cannot be loaded, or lacks the entry that cloud names. If it was not supplied, that is only a warning.",
    *check({ model }) {
      // A fault inside clouds.yaml is the same diagnostic for every section that reads it.
      const insideFile = new Set<Diagnostic>();
      for (const view of model
        .listViews(GLOBAL)
        .filter((each) => !findCloudsSwitchedOff(each)?.isError)) {
        for (const note of examineLogin(view).login.notes) {
          // A note with no place of its own is shown at the key that refers to clouds.yaml.
          const setting = view.nonEmptySetting("cloud") ?? view.lastSetting("use-clouds");
          if (note.source !== undefined) insideFile.add(note);
          else if (!isExternal(view) || note.code !== NOT_SUPPLIED.code) {
            yield finding({
              ...note,
              ...view.locate(setting),
              path: joinPath(view.path, setting?.key.name ?? ""),
            });
          }
        }
      }
      for (const note of insideFile) yield finding(note);
    },
  }),
];
