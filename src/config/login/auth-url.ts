import { REFUSALS, type Refusal } from "./refusals.js";

const HTTP_URL = /^https?:\/\/([^/?#]*)([^?#]*)/i;
const HOST_AND_PORT = /^(?:\[[\da-f:.]+(?:%25\w+)?\]|[^:[\]\\^`{|}<>"$%]+)(?::(\d{0,5}))?$/i;
const NEVER_IN_URL = /[\s\p{Cc}]|%(?![\da-f]{2})/iu;
const MAX_PORT = 65535;

/** The parts of an HTTP URL. Its user and password, if any, are never given out. */
export interface HttpUrl {
  readonly hasUserinfo: boolean;
  readonly host: string;
  readonly path: string;
}

export function parseHttpUrl(text: string): HttpUrl | undefined {
  const [, authority, path = ""] = HTTP_URL.exec(text) ?? [];
  if (authority === undefined || NEVER_IN_URL.test(text)) return undefined;
  const host = authority.slice(authority.lastIndexOf("@") + 1);
  const match = HOST_AND_PORT.exec(host);
  if (!match || Number(match[1]) > MAX_PORT || /^https?:$/i.test(host)) return undefined;
  return { hasUserinfo: host !== authority, host, path };
}

export function refuseAuthUrl(authUrl: string): Refusal | undefined {
  if (authUrl === "") return REFUSALS.noUrl;
  const url = parseHttpUrl(authUrl);
  if (!url) return HTTP_URL.test(authUrl) ? REFUSALS.badUrl : REFUSALS.noScheme;
  return /\/v2\.0\/?$/.test(url.path) ? REFUSALS.identityV2 : undefined;
}
