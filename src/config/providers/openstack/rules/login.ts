/**
 * Whether each `[Global]` can log in, and which line is to blame if it cannot.
 *
 * The login planner is asked twice: with the values that Go reads, and with those that the author
 * meant, where every setting that has a finding is taken to be right. If only the second login works,
 * those findings are the cause, and the ones without which it fails again become errors. If the
 * second fails too, its refusal is a mistake of its own.
 */
import { hasError, type Diagnostic } from "../../../../shared/result.js";
import {
  error,
  escalated,
  finding,
  warning,
  type Finding,
  type Problem,
} from "../../../engine/finding.js";
import {
  hasNoFinding,
  latest,
  pathOf,
  type Model,
  type SectionScope,
  type Setting,
} from "../../../engine/model.js";
import { minorOf } from "../../../engine/releases.js";
import { assign, childPath, type Values } from "../../../engine/table.js";
import { withScheme } from "../../../engine/url.js";
import { SECRET, TEXT } from "../../../engine/value-types.js";
import { SAY_EXTERNAL } from "../../../engine/words.js";
import { cloudsLookup, NOT_SUPPLIED, type CloudsEntry, type CloudsLookup } from "../clouds-yaml.js";
import { CLOUDS_YAML_PATHS, GLOBAL } from "../keys.js";
import { attemptLogin, type LoginAttempt } from "../login/plan.js";
import { REFUSALS, type LoginRefusal } from "../login/refusals.js";
import { hasApplicationCredential } from "../login/request.js";
import type { OpenStackOptions } from "../options.js";
import { useClouds } from "../use-clouds.js";
import {
  adviseOnClouds,
  adviseOnLogin,
  adviseOnOmissions,
  cloudsSwitchedOff,
  hasUncopiedTrust,
} from "./login-advice.js";

const FIRST_WITH_NAMED_GLOBALS = 31;
const NO_LOGIN = "As a result, no login can be sent.";
/** Takes the place of a mangled value, whose right text nobody knows. It passes as a URL too. */
const STAND_IN = "https://stand-in.invalid/v3";

const NOTHING_SET: Problem = {
  code: "missing-credentials",
  message: "[Global] is missing or empty: there is no auth-url, and there are no credentials.",
  hint: `Set auth-url, and username and password or an application credential. If they are added elsewhere, ${SAY_EXTERNAL}.`,
};

const NOTHING_INHERITED: Problem = {
  code: "missing-credentials",
  message: "This section has no auth-url and no credentials, and inherits none from [Global].",
  hint: 'Give each [Global "name"] a whole login of its own.',
};

const ONLY_NAMED: Problem = {
  code: "named-global-only",
  message: `Only Cinder CSI 1.${FIRST_WITH_NAMED_GLOBALS} and later reads [Global "name"]; any other reader is left with no credentials.`,
  hint: "Remove the name, or add a plain [Global]. If the file is only for Cinder CSI, give cinder-csi as the option consumer.",
};

const NAMED_TOO_NEW: Problem = {
  code: "key-too-new",
  message: `[Global "name"] is read only from release 1.${FIRST_WITH_NAMED_GLOBALS} on, and is ignored.`,
  hint: "Upgrade Cinder CSI, or remove the section.",
};

/** Every section of one model shares a look-up, so that clouds.yaml is parsed once. */
const lookups = new WeakMap<Model, CloudsLookup | undefined>();

function lookupOf(model: Model): CloudsLookup | undefined {
  const options: OpenStackOptions = model.options;
  if (!lookups.has(model)) lookups.set(model, cloudsLookup(options));
  return lookups.get(model);
}

const isExternal = (model: Model) => model.options.credentials === "external";

/** The entry of clouds.yaml that the section uses, if it uses one and that is at hand. */
function cloudsEntryOf(scope: SectionScope, model: Model): CloudsEntry | undefined {
  const entry =
    scope.value("use-clouds") === true ? lookupOf(model)?.(scope.text("cloud")) : undefined;
  return entry?.ok ? entry.value : undefined;
}

/** The login of a section, as it would be if each of `corrected` were right. */
function loginOf(
  scope: SectionScope,
  model: Model,
  corrected: readonly Setting[] = [],
): LoginAttempt {
  const values: Values = scope.valuesAsGoReads();
  for (const { key, value, invalidatedBy } of corrected) {
    // The name of the cloud has to be found in clouds.yaml, so no other text can stand in for it.
    const standsIn = invalidatedBy && [TEXT, SECRET].includes(key.type) && key.field !== "cloud";
    assign(values, key, (standsIn ? key.type.read(STAND_IN) : value) ?? true);
  }
  const lookup = lookupOf(model);
  const notes = useClouds(values, lookup);
  if (hasError(notes) || (values.useClouds === true && !lookup)) return { notes, refusals: [] };
  const attempt = attemptLogin(values, lookup);
  return attempt.credentials ? { ...attempt, notes } : attempt;
}

const fails = ({ notes, refusals }: LoginAttempt) => refusals.length > 0 || hasError(notes);

/** The findings that each break the login by themselves. If they do so only together, all of them. */
function* fatalFindings(
  scope: SectionScope,
  model: Model,
  suspects: readonly Setting[],
): Generator<Finding> {
  const vital = suspects.filter((one) =>
    fails(
      loginOf(
        scope,
        model,
        suspects.filter((other) => other !== one),
      ),
    ),
  );
  for (const { ignoredBy, invalidatedBy } of vital.length > 0 ? vital : suspects) {
    const cause = ignoredBy ?? invalidatedBy;
    if (cause) yield escalated(cause, NO_LOGIN);
  }
}

/** A conflict is shown at the key written last. A missing key is shown at the first related key that is written. */
function blame(scope: SectionScope, { kind, keys }: LoginRefusal): Setting | undefined {
  if (kind === "conflict") return latest(keys.flatMap((name) => scope.nonEmptySetting(name) ?? []));
  return keys.map((name) => scope.lastSetting(name)).find(Boolean);
}

function aboutRefusal(
  scope: SectionScope,
  refusal: LoginRefusal,
  { credentials, request }: LoginAttempt,
): Finding {
  const cloud = credentials?.cloud ? scope.lastSetting("cloud") : undefined;
  const setting = blame(scope, refusal) ?? cloud;
  const isOfUrl = refusal.keys.includes("auth-url");
  const aside = cloud && !isOfUrl ? " Since cloud is set, do that in its clouds.yaml entry." : "";

  // The Go client still tries v2.0 with a name and a password, and an old cloud may answer.
  const suitsV2 = request?.method === "password" && credentials?.username && !credentials.trustId;
  const lacksScheme = refusal === REFUSALS.noScheme && setting !== cloud;
  return scope.about(setting, {
    ...refusal.problem,
    hint: refusal.problem.hint + aside,
    isError: !(refusal === REFUSALS.identityV2 && suitsV2),
    replacement: lacksScheme ? withScheme(setting?.text ?? "") : undefined,
  });
}

function aboutEmptySection(scope: SectionScope, model: Model): Finding {
  if (scope.name !== "") return scope.about(undefined, { ...NOTHING_INHERITED, isError: true });
  const named = model.contents.blocks.find(
    ({ block }) => block.section === GLOBAL && block.name !== "",
  );
  if (named) return finding(error(ONLY_NAMED, named.file.place(named.block.span), GLOBAL.name));
  return finding(
    error(NOTHING_SET, scope.blocks.length > 0 ? scope.placeOf(undefined) : {}, GLOBAL.name),
  );
}

function* aboutFailure(
  scope: SectionScope,
  model: Model,
  login: LoginAttempt,
  reference: Finding | undefined,
): Generator<Finding> {
  const mayBeElsewhere =
    model.contents.isIncomplete ||
    isExternal(model) ||
    cloudsEntryOf(scope, model)?.hasUnreadProfile;
  const refusals = login.refusals.filter(({ kind }) => !(mayBeElsewhere && kind === "lack"));
  const hasNone = refusals.includes(REFUSALS.noCredentials);
  if (hasNone && reference) yield escalated(reference, NO_LOGIN);
  else if (hasNone && refusals.includes(REFUSALS.noUrl)) yield aboutEmptySection(scope, model);
  else for (const refusal of refusals) yield aboutRefusal(scope, refusal, login);
}

/** A note with no place of its own is shown at the key that refers to clouds.yaml. */
function aboutNote(scope: SectionScope, note: Diagnostic): Finding {
  if (note.source !== undefined) return finding(note);
  const setting = scope.nonEmptySetting("cloud") ?? scope.lastSetting("use-clouds");
  return finding({
    ...note,
    ...scope.placeOf(setting),
    path: childPath(scope.path, setting?.key.name ?? ""),
  });
}

/** @param reference - the warning about a key that leaves the credentials to a Secret */
function* checkLogin(
  scope: SectionScope,
  model: Model,
  reference: Finding | undefined,
): Generator<Finding> {
  const suspects = scope.effectiveSettings().filter((setting) => !hasNoFinding(setting));
  const asRead = loginOf(scope, model);
  const asMeant = suspects.length > 0 ? loginOf(scope, model, suspects) : asRead;
  if (fails(asRead) && !fails(asMeant) && !isExternal(model))
    yield* fatalFindings(scope, model, suspects);

  const switchedOff = cloudsSwitchedOff(scope, fails(asMeant) && !isExternal(model));
  if (switchedOff) yield switchedOff;
  if (switchedOff?.diagnostic.severity === "error") return;

  // A guess at what was meant must not find fault with a login that works.
  const login = fails(asRead) || !fails(asMeant) ? asMeant : asRead;
  const notes = login.notes.filter(
    ({ code }) => !(isExternal(model) && code === NOT_SUPPLIED.code),
  );
  for (const note of notes) yield aboutNote(scope, note);
  if (fails(login)) yield* aboutFailure(scope, model, login, reference);

  const entry = cloudsEntryOf(scope, model);
  yield* adviseOnClouds(scope, entry);
  const { credentials, request } = login;
  if (!credentials || !request || fails(login)) return;
  yield* adviseOnLogin(scope, credentials, request);
  const isOutOfSight =
    model.contents.isIncomplete || isExternal(model) || entry?.hasUnreadProfile === true;
  if (!isOutOfSight && !hasUncopiedTrust(scope, entry))
    yield* adviseOnOmissions(scope, credentials, request);
}

function aboutSecretReference(model: Model): Finding | undefined {
  const [first] = model.contents.foreignEntries;
  if (!first || isExternal(model)) return undefined;
  const { name, nameSpan, block } = first.entry;
  const problem: Problem = {
    code: "removed-key",
    message: `${name} is ignored: only Kubernetes' built-in provider and OpenShift's operator take credentials from a named Secret.`,
    hint: `Put the credentials in [Global], or set use-clouds. If an operator adds them, ${SAY_EXTERNAL}.`,
  };
  return finding(warning(problem, first.file.place(nameSpan), childPath(pathOf(block), name)));
}

function* checkEachLogin(model: Model): Generator<Finding> {
  const reference = aboutSecretReference(model);
  if (reference) yield reference;

  const { consumer, version } = model.options;
  const plain = model.scopeAt({ section: GLOBAL, name: "" });
  const named = model.scopesOf(GLOBAL).filter(({ name }) => name !== "");
  const isTooOld = minorOf(version) < FIRST_WITH_NAMED_GLOBALS;
  const hasPlain = plain.effectiveSettings().some(({ text }) => text);
  const needsPlain = consumer !== "cinder-csi" || isTooOld || named.length === 0;

  if (hasPlain || needsPlain) yield* checkLogin(plain, model, reference);
  for (const scope of named) {
    if (!isTooOld) yield* checkLogin(scope, model, reference);
    else if (hasPlain) yield scope.about(undefined, NAMED_TOO_NEW);
  }
}

export function* checkLogins(model: Model): Generator<Finding> {
  // A fault inside clouds.yaml is the same diagnostic for every section that reads it.
  const reported = new Set<Diagnostic>();
  for (const each of checkEachLogin(model)) {
    if (each.replaces ?? !reported.has(each.diagnostic)) yield each;
    reported.add(each.diagnostic);
  }
}

/**
 * Whether Go logs in with the section as it is, or may, with credentials that we cannot see. A login
 * that has no project counts too, unless the file is refused anyway: the user may have a default one.
 */
export function hasLogin(scope: SectionScope, model: Model): boolean {
  const login = loginOf(scope, model);
  const { credentials, request } = login;
  if (isExternal(model) || cloudsEntryOf(scope, model)?.hasUnreadProfile) return true;
  // An old cloud may still answer to Identity v2.0.
  if (hasError(login.notes) || login.refusals.some((each) => each !== REFUSALS.identityV2))
    return false;
  if (!credentials || model.contents.isDecodable) return true;
  return (
    request?.scope.project !== undefined ||
    credentials.trustId !== "" ||
    hasApplicationCredential(credentials)
  );
}

/** Whether clouds.yaml fills the key now, or may. */
export function isSetByCloudsYaml({ key }: Setting, scope: SectionScope, model: Model): boolean {
  const path = scope.section === GLOBAL ? CLOUDS_YAML_PATHS[key.field] : undefined;
  if (path === undefined || scope.valuesAsGoReads().useClouds !== true) return false;
  const entry = cloudsEntryOf(scope, model);
  return !entry || entry.hasUnreadProfile || entry.text(path) !== "";
}
