// What an openrc and a clouds.yaml have in common: settings under the same names.
import type { Diagnostic } from "../../shared/result.js";

/** A setting's text, empty if it is not set; or the reason why it is set but cannot be read. */
export type SourceValue = string | Diagnostic;

export interface Source {
  /** Takes the name as clouds.yaml spells it: `auth_url`, which in an openrc is `OS_AUTH_URL`. */
  readonly setting: (name: string) => SourceValue;
  /** On the file as a whole. */
  readonly diagnostics: readonly Diagnostic[];
}
