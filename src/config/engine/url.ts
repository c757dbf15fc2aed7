/** HTTP URLs, as strictly as Go reads them. */

/** The authority and the path of `https://user@host:5000/v3?query` */
const HTTP_URL = /^https?:\/\/([^/?#]*)([^?#]*)/i;
/** `host:5000`, `[2001:db8::1]` */
const HOST_AND_PORT = /^(?:\[[\da-f:.]+(?:%25\w+)?\]|[^:[\]\\^`{|}<>"$%]+)(?::(\d{0,5}))?$/i;
/** A space, a control character, or a `%` that starts no escape */
const NEVER_IN_URL = /[\s\p{Cc}]|%(?![\da-f]{2})/iu;
const MAX_PORT = 65535;

/** The parts of an HTTP URL. Its user and password, if any, are never given out. */
export interface HttpUrl {
  readonly hasUserinfo: boolean;
  readonly host: string;
  readonly path: string;
}

export const hasHttpScheme = (text: string) => HTTP_URL.test(text);

export function parseHttpUrl(text: string): HttpUrl | undefined {
  const [, authority, path = ""] = HTTP_URL.exec(text) ?? [];
  if (authority === undefined || NEVER_IN_URL.test(text)) return undefined;
  const host = authority.slice(authority.lastIndexOf("@") + 1);
  const match = HOST_AND_PORT.exec(host);
  if (!match || Number(match[1]) > MAX_PORT || /^https?:$/i.test(host)) return undefined;
  return { hasUserinfo: host !== authority, host, path };
}

/** `text` with https:// before it, if it is a host name with perhaps a port and a path. */
export function addScheme(text: string): string | undefined {
  // api.example.com:5000/v3
  return /^[\w-]+\.[\w.-]+(?::\d+)?(?:\/[\w./-]*)?$/.test(text) ? `https://${text}` : undefined;
}
