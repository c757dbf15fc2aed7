/** What OpenStack's IDs and names look like. */
import { parseCidr } from "../../../../shared/ip.js";
import type { ValueRule } from "../../../engine/dialect.js";
import type { ValueProblem } from "../../../engine/finding.js";
import { UUID } from "../../../engine/rules.js";
import type { Key } from "../../../engine/table.js";

/** The name or the value of a Kubernetes label, such as `zone-1.a`. */
export const LABEL = "[a-zA-Z\\d](?:[\\w.-]{0,61}[a-zA-Z\\d])?";
/** Keystone makes 64 digits of a user who comes from LDAP. */
const LDAP_ID = /^[\da-f]{64}$/i;

const isDashedUuid = (text: string) => UUID.test(text) && text.includes("-");

function notAnId(text: string, { name }: Key, hint: string): ValueProblem {
  const code = "not-an-id";
  if (/^[\da-f-]{20,}$/i.test(text)) {
    const message = `${name} is not a whole ID: it has too few or too many digits.`;
    return { code, message, hint: "Copy the ID again." };
  }
  if (parseCidr(text)) return { code, message: `${name} takes an ID, not a CIDR.`, hint };
  const isList = text.split(/[\s,[\]]+/, 3).filter((item) => UUID.test(item)).length > 1;
  if (isList) return { code, message: `${name} takes one ID, not a list.`, hint: "Keep one." };
  return {
    code,
    message: `${name} takes an ID, but this looks like a name or a description.`,
    hint,
  };
}

/** The ID of a `resource`, as the `openstack` command calls it. */
export function uuidOf(resource: string): ValueRule {
  const hint = `Write the UUID, which \`openstack ${resource} list\` shows.`;
  return (text, key) => {
    if (isDashedUuid(text)) return undefined;
    if (!UUID.test(text)) return notAnId(text, key, hint);
    const message = `${key.name} has no dashes, so it looks like the ID of a project or a user.`;
    return { code: "not-an-id", message, hint };
  };
}

/** `nameKey` is the key that takes the name of the same thing, if there is one. */
export function keystoneId(nameKey?: string, aside = ""): ValueRule {
  const hint = nameKey ? `Write the ID, or give the name as ${nameKey}.${aside}` : "Write the ID.";
  return (text, key) =>
    UUID.test(text) || LDAP_ID.test(text) ? undefined : notAnId(text, key, hint);
}

export function domainId(nameKey: string): ValueRule {
  const anyId = keystoneId(nameKey, " The domain named Default has the ID default.");
  return (text, key, value) => (text === "default" ? undefined : anyId(text, key, value));
}

export const projectId: ValueRule = (text, key, value) => {
  if (!isDashedUuid(text)) return keystoneId("tenant-name")(text, key, value);
  return {
    code: "not-an-id",
    message: "tenant-id has dashes, like the ID of a network or a server. Keystone's have none.",
    hint: "Write the ID that `openstack project list` shows.",
  };
};

/** `hint` says where an ID can go. */
export function idForName(text: string, { name }: Key, hint: string): ValueProblem | undefined {
  if (!UUID.test(text)) return undefined;
  const message = `${name} is matched against names only, but this looks like an ID (a UUID).`;
  return { code: "id-for-name", message, hint };
}

/** `idKey` is the key that takes the ID of the same thing. */
export function keystoneName(idKey: string): ValueRule {
  return (text, key) => idForName(text, key, `Write the name, or give the ID as ${idKey}.`);
}
