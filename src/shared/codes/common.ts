import type { CodeTable } from "./row.js";

/** The codes that more than one area gives. */
export const COMMON_CODES = {
  "invalid-input": {
    severity: "error",
    summary: "The input is not of the kind that the function takes.",
    explanation:
      "A function was given something else than it reads, such as bytes or a " +
      "parsed object in place of a file's text. The message says what to pass.",
  },
  "invalid-option": {
    severity: "error",
    summary: "An option has a value that cannot be used.",
    explanation:
      "An option has the wrong type, or a value that is not among its choices. The message names the option and says what it takes.",
  },
  "unknown-option": {
    severity: "warning",
    summary: "An option's name is not known.",
    explanation:
      "The function has no option of this name, so the option has no effect. The hint gives the nearest name that it does have.",
  },
  "too-many-problems": {
    severity: "warning",
    summary: "More problems were found than are shown.",
    explanation:
      "A result shows the first 100 problems, and this one counts the rest. " +
      "It is an error if any of those is. Fix the problems that are shown, then check again.",
  },
} as const satisfies CodeTable;
