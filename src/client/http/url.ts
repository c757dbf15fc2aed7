/**
 * `text` as a `URL`, if it is an HTTP or HTTPS URL. This is more lenient than the check of a config:
 * a proxy's password may hold a bare `%`, and its variable may end in a line break.
 *
 * An unescaped / ? or # in a password makes a host and a path of the credentials, which messages
 * would then show. So a URL with an @ after its host is refused.
 */
export function toUrl(text: string): URL | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") return undefined;
  return `${url.pathname}${url.search}${url.hash}`.includes("@") ? undefined : url;
}

/** The host as a socket takes it: an IPv6 address has no brackets. */
export function readHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}

export function readPort(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

/** The host and the port, such as `cloud.test:443`. */
export function formatAuthority(url: URL): string {
  return `${url.hostname}:${readPort(url)}`;
}

/** `url` without its user, password and query. */
export function formatPlainUrl(url: URL): string {
  return url.origin + url.pathname;
}

/** `url` as a base for relative paths. */
export function toDirectory(url: URL): URL {
  return new URL(url.pathname.endsWith("/") ? formatPlainUrl(url) : `${formatPlainUrl(url)}/`);
}
