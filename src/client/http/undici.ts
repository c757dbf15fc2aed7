/**
 * Loads undici on first use. On loading, it makes its own agent the process's global dispatcher
 * unless there is one already. Touching `Headers` first has Node install its own, so the host's
 * `fetch` stays as it would have been.
 */
export function loadUndici(): Promise<typeof import("undici")> {
  Reflect.get(globalThis, "Headers");
  return import("undici");
}
