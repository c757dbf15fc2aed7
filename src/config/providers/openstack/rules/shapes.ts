/** What OpenStack's IDs and names look like. */
import { parseCidr } from "../../../../shared/ip.js";
import {
  UUID,
  valueRule,
  type ConfigRule,
  type ValueSubject,
} from "../../../engine/rules/index.js";

/** The name or the value of a Kubernetes label, such as `zone-1.a`. */
export const LABEL = "[a-zA-Z\\d](?:[\\w.-]{0,61}[a-zA-Z\\d])?";
/** Keystone makes 64 digits of a user who comes from LDAP. */
const LDAP_ID = /^[\da-f]{64}$/i;

export const isDashedUuid = (text: string) => UUID.test(text) && text.includes("-");

function explainNotAnId({ text, name }: ValueSubject) {
  if (UUID.test(text))
    return { message: `${name} has no dashes, so it looks like the ID of a project or a user.` };
  if (/^[\da-f-]{20,}$/i.test(text)) {
    return {
      message: `${name} is not a whole ID: it has too few or too many digits.`,
      hint: "Copy the ID again.",
    };
  }
  if (parseCidr(text)) return { message: `${name} takes an ID, not a CIDR.` };
  const isList = text.split(/[\s,[\]]+/, 3).filter((item) => UUID.test(item)).length > 1;
  return isList ? { message: `${name} takes one ID, not a list.`, hint: "Keep one." } : {};
}

function takesId(key: string, hint: string, isId: (text: string) => boolean): ConfigRule {
  return valueRule({
    name: `${key}-form`,
    keys: key,
    code: "not-an-id",
    explanation: "{key} takes an ID, but this looks like a name or a description.",
    hint,
    accepts: ({ text }) => isId(text),
    check: explainNotAnId,
  });
}

/** The ID of a `resource`, as the `openstack` command calls it. */
export const takesUuid = (key: string, resource: string) =>
  takesId(key, `Write the UUID, which \`openstack ${resource} list\` shows.`, isDashedUuid);

/** `nameKey` is the key that takes the name of the same thing, if there is one. */
export function takesKeystoneId(key: string, nameKey?: string): ConfigRule {
  const isDomain = key.includes("domain");
  const aside = isDomain ? " The domain named Default has the ID default." : "";
  const hint = nameKey ? `Write the ID, or give the name as ${nameKey}.${aside}` : "Write the ID.";
  return takesId(
    key,
    hint,
    (text) => UUID.test(text) || LDAP_ID.test(text) || (isDomain && text === "default"),
  );
}

/** `hint` says where an ID can go. */
export function takesName(key: string, hint: string): ConfigRule {
  return valueRule({
    name: `${key}-is-id`,
    keys: key,
    code: "id-for-name",
    explanation: "{key} is matched against names only, but this looks like an ID (a UUID).",
    hint,
    accepts: ({ text }) => !UUID.test(text),
  });
}
