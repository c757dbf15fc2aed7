const MAX_LISTED = 20;

/** Items for a message: the first 20, then a count. */
export function formatList<T>(items: readonly T[], show: (item: T) => string): string {
  const shown = items.slice(0, MAX_LISTED).map(show).join(", ");
  const rest = items.length - MAX_LISTED;
  return rest > 0 ? `${shown} and ${rest} more` : shown || "none";
}
