import type { Failure } from "../evidence.js";
import { type Budget, MAX_ERRORS } from "./budget.js";
import { readObject } from "./object.js";
import { type Reading, readText } from "./text.js";
import { isObject } from "./values.js";

/** What is not read, or says nothing, is still a cause or a member. So nothing around it is absent. */
const SILENT: Failure = { layers: [], members: [] };

function readOne(error: unknown, budget: Budget): Reading {
  if (typeof error === "string") return readText(error, budget);
  return isObject(error) ? readObject(error, budget) : SILENT;
}

/** Reads an error of any type, with its causes and members, as far as the budget allows. */
export function readFailure(error: unknown, budget: Budget, depth = 0): Failure {
  if (!budget.admits(depth)) return SILENT;
  try {
    const { layers, members = [], cause } = readOne(error, budget);
    const readInner = (inner: unknown) => readFailure(inner, budget, depth + 1);
    const causes = cause == null ? [] : [cause];
    const inside = [...members.slice(0, MAX_ERRORS), ...causes].map(readInner);
    return { layers, members: inside };
  } catch {
    return SILENT;
  }
}
