// The problems of a run as notes on lines of files, which is how CI systems show them.
import { isAbsolute, relative, sep } from "node:path";
import { printable } from "../../../shared/result.js";

import { located, type LocatedDiagnostic, type Outcome } from "../gate.js";
import type { Location } from "../passage.js";
import { notRead } from "../problems.js";

export interface Annotation extends Pick<LocatedDiagnostic, "code" | "severity"> {
  /** The message and the hint, each on a line of its own. */
  readonly text: string;
  /** Absent for a problem of the run as a whole. */
  readonly location: Location | undefined;
}

/** CI systems want a path from the top of the repository, where the command is usually run. */
function fromWorkingDirectory(file: string): string {
  const path = relative(".", file);
  const isOutside = path.startsWith(`..${sep}`);
  return (isOutside && isAbsolute(file) ? file : path).replaceAll(sep, "/");
}

function annotationOf({
  code,
  severity,
  message,
  hint,
  source,
  line,
  location,
}: LocatedDiagnostic): Annotation {
  const isInside = source !== undefined && source !== location?.file;
  const place = isInside ? `In ${source}${line === undefined ? "" : `, line ${line}`}.` : "";
  return {
    code,
    severity,
    text: [message, hint ?? "", place].filter(Boolean).map(printable).join("\n"),
    location: location && { ...location, file: fromWorkingDirectory(location.file) },
  };
}

export function annotationsOf({ verdicts, unread }: Outcome): Annotation[] {
  const failures = unread.map(({ name, error }): LocatedDiagnostic => ({
    ...notRead(`${error.message}.`),
    severity: "error",
    location: { file: name },
  }));
  return [...failures, ...verdicts.flatMap(located)].map(annotationOf);
}
