// The problems of a run as notes on lines of files, which is how CI systems show them.
import { isAbsolute, relative, sep } from "node:path";
import { type Diagnostic, escapeControls } from "../../shared/result.js";

/** A place in a file on disk. */
export interface Location {
  readonly file: string;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  readonly endColumn?: number | undefined;
}

export interface LocatedDiagnostic extends Diagnostic {
  /** Absent for a problem of the run as a whole, or of something that is in no file. */
  readonly location?: Location | undefined;
}

export interface Annotation extends Pick<LocatedDiagnostic, "code" | "severity" | "location"> {
  /** The message and the hint, each on a line of its own. */
  readonly text: string;
}

/** CI systems want a path from the top of the repository, where the command is usually run. */
function makeRelative(file: string): string {
  const path = relative(".", file);
  const isOutside = path.startsWith(`..${sep}`);
  return (isOutside && isAbsolute(file) ? file : path).replaceAll(sep, "/");
}

/** A `source` that is not the file itself, such as a key of a Secret, is named in the text. */
export function annotate(diagnostic: LocatedDiagnostic): Annotation {
  const { code, severity, message, hint = "", source, line, location } = diagnostic;
  const isInside = source !== undefined && source !== location?.file;
  const place = isInside ? `In ${source}${line === undefined ? "" : `, line ${line}`}.` : "";
  return {
    code,
    severity,
    text: [message, hint, place].filter(Boolean).map(escapeControls).join("\n"),
    location: location && { ...location, file: makeRelative(location.file) },
  };
}
