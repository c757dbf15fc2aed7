/** From the file's values to a config, and back. */
import type { Section, Values } from "../../engine/table.js";
import { dropUndefined, isPlainObject, isZero, toText } from "../../engine/value-types.js";
import { MODES, MOVED_KEYS, type OciFile, CLOUD_PROVIDER_YAML } from "./keys.js";
import type { OciAuthConfig, OciConfig, OciLoadBalancerConfig } from "./types.js";

function dropEmptyText({ keys, sections = [] }: Section, values: Values): Values {
  const entries = Object.entries(values).flatMap(([field, value]) => {
    const section = sections.find((each) => each.field === field);
    if (section) return [[field, dropEmptyText(section, value as Values)]];
    const isText = keys.find((key) => key.field === field)?.type.shape.kind === "text";
    return isText && toText(value) === "" ? [] : [[field, value]];
  });
  return Object.fromEntries(entries) as Values;
}

/** To Go, empty text is the same as none. */
export const toOciFile = (values: Values) => dropEmptyText(CLOUD_PROVIDER_YAML, values) as OciFile;

function completeAuth(auth: OciFile["auth"] = {}): OciAuthConfig {
  const { region, tenancy, user, key, fingerprint, keyPassphrase } = auth;
  const passphrase = auth.passphrase ?? keyPassphrase;
  return dropUndefined({ region, tenancy, user, key, fingerprint, passphrase, keyPassphrase });
}

function completeLoadBalancer(block: NonNullable<OciFile["loadBalancer"]>): OciLoadBalancerConfig {
  const { disabled = false, subnet1, subnet2, securityLists } = block;
  const fallback = block.disableSecurityListManagement ? "None" : "All";
  const mode = MODES.find((choice) => choice === block.securityListManagementMode) ?? fallback;
  const securityListManagementMode = disabled ? undefined : mode;
  return {
    disabled,
    ...dropUndefined({ subnet1, subnet2, securityListManagementMode, securityLists }),
  };
}

export function makeConfig(file: OciFile): OciConfig {
  const { auth, vcn, rateLimiter, metrics, tags } = file;
  const compartment = file.compartment ?? auth?.compartment;
  const regionKey = file.regionKey ?? auth?.regionKey;
  const loadBalancer = file.loadBalancer && completeLoadBalancer(file.loadBalancer);
  return {
    auth: completeAuth(auth),
    useInstancePrincipals:
      file.useInstancePrincipals === true || auth?.useInstancePrincipals === true,
    useWorkloadIdentity: file.useWorkloadIdentity ?? false,
    ...dropUndefined({ compartment, vcn, regionKey, loadBalancer, rateLimiter, metrics, tags }),
  };
}

/** The two keys for the passphrase of `auth.key`, each with the other. */
const PASSPHRASES = [
  ["passphrase", "keyPassphrase"],
  ["keyPassphrase", "passphrase"],
] as const;

/** `changes`, with those that the deprecated twins of their keys need. */
export function addTwins(changes: Readonly<Record<string, unknown>>, current: Values): unknown {
  const { auth = {} } = changes;
  if (!isPlainObject(auth)) return changes;
  const twins: Record<string, unknown> = {};
  // To remove a setting or turn it off, its twin under `auth` must go too.
  for (const name of MOVED_KEYS)
    if (changes[name] !== undefined && !changes[name]) twins[name] = null;
  // A new passphrase replaces the old one under either key.
  const written = toOciFile(current).auth ?? {};
  for (const [key, twin] of PASSPHRASES) {
    const old = toText(completeAuth(written)[key]);
    if (auth[key] && old !== "" && toText(written[twin]) === old) twins[twin] = auth[key];
  }
  return isZero(twins) ? changes : { ...changes, auth: { ...twins, ...dropUndefined(auth) } };
}
