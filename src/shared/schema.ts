/**
 * The one way to check an object that we did not make: a cloud's reply, a caller's options or a
 * planner's stored state. zod finds the faults, and this file words them as diagnostics.
 */
import * as z from "zod/mini";
import {
  type Diagnostic,
  type DiagnosticCode,
  failure,
  escapeControls,
  type Result,
} from "./result.js";

export const MAX_TEXT_LENGTH = 1024;
const MAX_LIST_LENGTH = 100_000;
const MAX_SHOWN_KEY_LENGTH = 120;

/** The code and the hint that every fault in one kind of input gets. */
export interface Complaint {
  readonly code: DiagnosticCode;
  readonly hint?: string;
}

/** A name, an ID or an address. */
export const shortText = /* @__PURE__ */ (() => z.string().check(z.maxLength(MAX_TEXT_LENGTH)))();

/** A list that is refused before its items are read, if it is too long. */
export function listOf<Item extends z.core.SomeType>(item: Item, most = MAX_LIST_LENGTH) {
  const isShort = (value: unknown) => !Array.isArray(value) || value.length <= most;
  const list = z.array(item);
  return z.pipe(z.custom<z.input<typeof list>>(isShort, `at most ${most} items long`), list);
}

/** A field that may be left out. `null` counts as left out, and is read as `undefined`. */
export function maybe<T>(schema: z.ZodMiniType<T>) {
  return z.pipe(
    z.nullish(schema),
    z.transform((value) => value ?? undefined),
  );
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

const SIZE_UNITS: Readonly<Record<string, string>> = {
  string: " characters long",
  array: " items long",
};

/** The words that end "… must be". They never hold the value, which may be a secret. */
function describeExpectation(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return TYPE_NAMES[issue.expected] ?? `of the type ${issue.expected}`;
    case "invalid_value":
      return `one of ${issue.values.map(String).join(", ")}`;
    case "too_big":
      return `at most ${issue.maximum}${SIZE_UNITS[issue.origin] ?? ""}`;
    case "too_small":
      return `at least ${issue.minimum}${SIZE_UNITS[issue.origin] ?? ""}`;
    case "invalid_key":
      return `given a name that is ${issue.issues[0]?.message ?? "valid"}`;
    default:
      return "in the documented form";
  }
}

interface FieldFault {
  readonly path: readonly PropertyKey[];
  readonly expected: string;
}

/** Where a value may take several forms, the faults of the form that it came nearest to. */
function listFaults(issue: z.core.$ZodIssue): FieldFault[] {
  const own = [{ path: issue.path, expected: issue.message }];
  if (issue.code !== "invalid_union") return own;
  const measureDepth = (faults: FieldFault[]) => faults[0]?.path.length ?? 0;
  const forms = issue.errors.map((issues) => issues.flatMap(listFaults));
  const [nearest] = forms.sort((a, b) => measureDepth(b) - measureDepth(a));
  if (!nearest || measureDepth(nearest) === 0) return own;
  return nearest.map(({ path, expected }) => ({ path: [...issue.path, ...path], expected }));
}

/** A path as a program would write it: `ports[0].fixed_ips`. */
function formatPath(path: readonly PropertyKey[]): string {
  const steps = path.map((key, index) => {
    if (typeof key === "number") return `[${key}]`;
    const name = escapeControls(String(key).slice(0, MAX_SHOWN_KEY_LENGTH));
    return index === 0 ? name : `.${name}`;
  });
  return steps.join("");
}

function describeFault({ path: keys, expected }: FieldFault, complaint: Complaint): Diagnostic {
  const error = { ...complaint, severity: "error" } as const;
  if (keys.length === 0) return { ...error, message: `The argument must be ${expected}.` };
  const path = formatPath(keys);
  return { ...error, message: `${path} must be ${expected}.`, path };
}

/**
 * What `schema` makes of `input`, or an error for each field that does not fit. It never throws.
 * A message given to a schema or a check ends the sentence "PATH must be …".
 *
 * @param at - where `input` lies within the caller's argument, to begin each path with
 */
export function readShape<T>(
  schema: z.ZodMiniType<T>,
  input: unknown,
  complaint: Complaint,
  at: readonly PropertyKey[] = [],
): Result<T> {
  try {
    const parsed = schema.safeParse(input, { error: describeExpectation });
    if (parsed.success) return { ok: true, value: parsed.data, diagnostics: [] };
    const faults = parsed.error.issues.flatMap(listFaults);
    return failure(
      faults.map((fault) => describeFault({ ...fault, path: [...at, ...fault.path] }, complaint)),
    );
  } catch {
    const message = "The argument threw an exception when it was read.";
    return failure([{ ...complaint, severity: "error", message }]);
  }
}
