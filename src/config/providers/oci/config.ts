/** From the file's values to a config, and back. */
import type { Section, Values } from "../../engine/table.js";
import { dropUndefined, isPlainObject, toText } from "../../engine/value-types.js";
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

/** To remove a setting or turn it off, its deprecated twin under `auth` must go too. */
export function removeTwins(changes: Readonly<Record<string, unknown>>): unknown {
  const { auth = {} } = changes;
  const cleared = MOVED_KEYS.filter(
    (name) => name in changes && changes[name] !== undefined && !changes[name],
  );
  if (!isPlainObject(auth) || cleared.length === 0) return changes;
  return {
    ...changes,
    auth: { ...Object.fromEntries(cleared.map((name) => [name, null])), ...auth },
  };
}
