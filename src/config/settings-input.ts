/** The pieces from which a cloud's input type is built. */
import type { Secret } from "./secret.js";

/**
 * One of `Choices`. A parsed config may hold other text, because the Go program reads it without a check.
 * Such a value can be written back, but a misspelt choice in your own code does not compile.
 *
 * @inline
 */
export type Choice<Choices extends string> =
  | Choices
  | (string & {
      /** Only a mark for the compiler: no text has this field. */
      readonly unchecked: true;
    });

/**
 * Some keys of one section. A secret may be a plain string. `null` removes a key or the whole
 * section, and `undefined` leaves it alone. A list or a map replaces the whole of the old one.
 *
 * @group Any cloud
 */
export type SettingsInput<Settings> =
  | {
      readonly [Field in keyof Settings]?:
        Settings[Field] | (Secret extends Settings[Field] ? string : never) | null | undefined;
    }
  | null
  | undefined;
