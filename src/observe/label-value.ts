const MAX_LENGTH = 63;

/**
 * `text` as a Kubernetes label value, the way the OpenStack controller makes one of a zone's name,
 * or `undefined` if nothing is left. Unlike Go's, it is still valid where it had to be cut.
 */
export function toLabelValue(text: string | undefined): string | undefined {
  const start = text?.search(/[A-Za-z0-9]/) ?? -1;
  if (text === undefined || start < 0) return undefined;
  return text
    .slice(start)
    .replace(/[^\w.-]+/g, "-")
    .slice(0, MAX_LENGTH)
    .replace(/[-_.]+$/, "");
}

export function isLabelValue(text: string | undefined): text is string {
  return text !== undefined && toLabelValue(text) === text;
}
