/** Phrases that messages share. */

/** These words begin a sentence with a capital. Any other may be a name, such as Nodes or Azure. */
const ORDINARY_FIRST_WORD =
  /^(?:An?|Any|Each|Every|Its?|Load|No|None|Nothing|Otherwise|That|The|There|They|This)\b/;

/** "A is not set." and "The login fails." as one sentence: "A is not set, so the login fails." */
export function joinSentences(fault: string, consequence?: string, joint = ", so "): string {
  if (consequence === undefined) return fault;
  const rest = consequence.replace(ORDINARY_FIRST_WORD, (word) => word.toLowerCase());
  return fault.replace(/\.$/, "") + joint + rest;
}

/** Ends a hint. It is read by callers of the library and by users of the command alike. */
export const SAY_EXTERNAL = 'pass credentials: "external" (to the command, --credentials external)';
