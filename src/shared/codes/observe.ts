import type { CodeTable } from "./row.js";

/** The codes that observations add to those of the adapters and the selector. */
export const OBSERVE_CODES = {
  "flavor-not-supplied": {
    severity: "warning",
    summary: "The OpenStack server's flavor is not known.",
    explanation:
      "Before version 2.47 of Nova's API, a server's record has only its flavor's ID. The flavor's own record was not passed, or " +
      "Nova has deleted it or refuses to show it, so the Node gets no instance type.",
  },
  "addresses-unknown": {
    severity: "warning",
    summary: "The machine's addresses are not known.",
    explanation:
      "The replies that hold its addresses were not passed, so it is present with none. That is enough to tell whether it is shut " +
      "down, but not to initialise its Node.",
  },
} as const satisfies CodeTable;
