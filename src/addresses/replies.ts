import type { Complaint, Fields } from "./fields.js";

export const MALFORMED_REPLY: Complaint = {
  code: "malformed-reply",
  hint: "Pass the JSON of the API's successful reply, not an error or a command-line client's output.",
};

/** The object in an envelope such as `{ server: … }`, or `fields` itself if it is not one. */
export function unwrapped(fields: Fields, name: string): Fields {
  return fields.hasObject(name) ? fields.object(name) : fields;
}

/**
 * Reads a list of things called `name`. For ports, that is any of `[port]`, `{ ports: [port] }`,
 * `[{ port }]` and `{ port }`.
 */
export function readCollection<T>(
  replies: Fields,
  key: string,
  name: string,
  read: (item: Fields) => T,
): T[] {
  if (replies.hasObject(key)) {
    const envelope = replies.object(key);
    if (envelope.has(`${name}s`)) return envelope.objects(`${name}s`, read);
    if (envelope.hasObject(name)) return [read(envelope.object(name))];
  }
  return replies.objects(key, (item) => read(unwrapped(item, name)));
}
