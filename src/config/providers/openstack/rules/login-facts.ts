/**
 * How each `[Global]` logs in, for the rules to read.
 *
 * The login planner is asked twice: with the values that Go reads, and with those that the author
 * meant, where every setting that has a finding is taken to be right. If only the second login works,
 * those findings are the cause. If the second fails too, its refusal is a mistake of its own.
 */
import { memoize } from "../../../../shared/memoize.js";
import { isAtLeast } from "../../../../shared/releases.js";
import { hasError } from "../../../../shared/result.js";
import { hasNoFinding, type Model, type SectionView, type Setting } from "../../../engine/model.js";
import { assign, type Key } from "../../../engine/table.js";
import { SECRET, TEXT, toText, URL_TEXT } from "../../../engine/value-types.js";
import { createCloudsLookup, type CloudsEntry } from "../clouds-yaml.js";
import { CLOUDS_YAML_PATHS, GLOBAL } from "../keys.js";
import { attemptLogin, type LoginAttempt } from "../login/plan.js";
import { REFUSALS } from "../login/refusals.js";
import { formatBody, hasApplicationCredential } from "../login/request.js";
import type { OpenStackOptions } from "../options.js";
import { useClouds } from "../use-clouds.js";

export const FIRST_WITH_NAMED_GLOBALS = "1.31";
/** Takes the place of a mangled value, whose right text nobody knows. It passes as a URL too. */
const STAND_IN = "https://stand-in.invalid/v3";

/** Every section of one model shares a look-up, so that clouds.yaml is parsed once. */
const getLookup = /* @__PURE__ */ memoize((model: Model) =>
  createCloudsLookup(model.options as OpenStackOptions),
);

export const isExternal = ({ model }: SectionView) => model.options.credentials === "external";

export const fails = ({ notes, refusals }: LoginAttempt) => refusals.length > 0 || hasError(notes);

/** The login of a section, as it would be if each of `corrected` were right. */
export function tryLogin(view: SectionView, corrected: readonly Setting[] = []): LoginAttempt {
  const values = view.valuesAsGoReads();
  for (const { key, value, invalidatedBy } of corrected) {
    // The name of the cloud has to be found in clouds.yaml, so no other text can stand in for it.
    const standsIn =
      invalidatedBy && [TEXT, URL_TEXT, SECRET].includes(key.type) && key.field !== "cloud";
    assign(values, key, (standsIn ? key.type.read(STAND_IN) : value) ?? true);
  }
  const lookup = getLookup(view.model);
  const notes = useClouds(values, lookup);
  if (hasError(notes) || (values.useClouds === true && !lookup)) return { notes, refusals: [] };
  const attempt = attemptLogin(values, lookup);
  return attempt.credentials ? { ...attempt, notes } : attempt;
}

/** Whether the program may have to log in with this section. */
export function isLoginNeeded(view: SectionView): boolean {
  const { consumer, version } = view.model.options;
  const readsNamed = isAtLeast(version, FIRST_WITH_NAMED_GLOBALS);
  if (view.name !== "") return readsNamed;
  // Cinder CSI logs in only to the clouds that its flags name. A plain section with no trace of a login is not among them.
  const hasTrace = [
    "auth-url",
    "use-clouds",
    "cloud",
    "password",
    "application-credential-secret",
    "token",
  ].some((key) => view.nonEmptySetting(key));
  return (
    hasTrace ||
    consumer !== "cinder-csi" ||
    !readsNamed ||
    view.model.listViews(GLOBAL).every(({ name }) => name === "")
  );
}

interface LoginFacts {
  /** The settings that have a finding. */
  readonly suspects: readonly Setting[];
  readonly asRead: LoginAttempt;
  readonly asMeant: LoginAttempt;
  /** The one of those two that the rules speak of. */
  readonly login: LoginAttempt;
  /** The entry of clouds.yaml that the section uses, if it uses one and that is at hand. */
  readonly entry: CloudsEntry | undefined;
  /** What the login lacks may be in text or in a file that was not read. */
  readonly isOutOfSight: boolean;
}

const NOT_ATTEMPTED: LoginAttempt = { notes: [], refusals: [] };

function gatherFacts(view: SectionView): LoginFacts {
  const isNeeded = isLoginNeeded(view);
  const suspects = view.effectiveSettings().filter((setting) => !hasNoFinding(setting));
  const asRead = isNeeded ? tryLogin(view) : NOT_ATTEMPTED;
  const asMeant = isNeeded && suspects.length > 0 ? tryLogin(view, suspects) : asRead;
  // A guess at what was meant must not find fault with a login that works.
  const login = fails(asRead) || !fails(asMeant) ? asMeant : asRead;
  const found =
    view.value("use-clouds") === true ? getLookup(view.model)?.(view.text("cloud")) : undefined;
  const entry = found?.ok ? found.value : undefined;
  const isOutOfSight =
    view.model.contents.isIncomplete || isExternal(view) || entry?.hasUnreadProfile === true;
  return { suspects, asRead, asMeant, login, entry, isOutOfSight };
}

/** Many rules ask, so the facts are gathered once. */
export const examineLogin = /* @__PURE__ */ memoize(gatherFacts);

/** Whether the key names a user, a project or a domain, or proves who logs in. */
const isCredential = ({ field }: Key) =>
  field.startsWith("trustee") ||
  (field !== "authUrl" && CLOUDS_YAML_PATHS[field]?.startsWith("auth.") === true);

/** Whether a login is sent that does without this `text` of a credential. */
export function isLeftOutOfLogin(key: Key, text: string, view: SectionView): boolean {
  const { asRead } = examineLogin(view);
  if (!isCredential(key) || !asRead.request || fails(asRead)) return false;
  // An emptied secret gives way to another method. An emptied name loses the login its project.
  return text === ""
    ? key.type.isSecret === true
    : !formatBody(asRead.request).includes(JSON.stringify(text));
}

export function isUnusedByLogin({ key, value }: Setting, view: SectionView): boolean {
  const { useClouds: usesClouds, cloud } = view.valuesAsGoReads();
  if (key.field === "cloudsFile") return !usesClouds && !fails(examineLogin(view).asRead);
  const isReplaced =
    usesClouds === true && Boolean(cloud) && isCredential(key) && key.field in CLOUDS_YAML_PATHS;
  return isReplaced || isLeftOutOfLogin(key, toText(value), view);
}

/**
 * Whether Go logs in with the section as it is, or may, with credentials that we cannot see. A login
 * that has no project counts too, unless the file is refused anyway: the user may have a default one.
 */
export function hasLogin(view: SectionView): boolean {
  const { credentials, request, notes, refusals } = tryLogin(view);
  if (isExternal(view) || examineLogin(view).entry?.hasUnreadProfile) return true;
  // An old cloud may still answer to Identity v2.0.
  if (hasError(notes) || refusals.some((each) => each !== REFUSALS.identityV2)) return false;
  if (!credentials || view.model.contents.isDecodable) return true;
  return (
    request?.scope.project !== undefined ||
    credentials.trustId !== "" ||
    hasApplicationCredential(credentials)
  );
}

/** Whether clouds.yaml fills the key now, or may. */
export function isSetByCloudsYaml({ key }: Setting, view: SectionView): boolean {
  const path = view.section === GLOBAL ? CLOUDS_YAML_PATHS[key.field] : undefined;
  if (path === undefined || view.valuesAsGoReads().useClouds !== true) return false;
  const { entry } = examineLogin(view);
  return !entry || entry.hasUnreadProfile || entry.text(path) !== "";
}
