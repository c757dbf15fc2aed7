/** Epoch milliseconds as the API writes a time: RFC 3339, in whole seconds. */
export function formatKubeTime(ms: number): string {
  return `${new Date(ms).toISOString().slice(0, -".000Z".length)}Z`;
}
