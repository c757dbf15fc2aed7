/** The types of the functions that take any provider. The provider's name decides the rest. */
import type { Diagnostic, DiagnosticCode } from "../shared/result.js";
import type { ConfigTypes } from "./providers/index.js";

/**
 * A {@link ConfigProvider}, `gcp` for `gce`, or one of those with capitals.
 *
 * @group Any cloud
 */
export type ProviderName =
  | keyof ConfigTypes
  | Uppercase<keyof ConfigTypes>
  | Capitalize<keyof ConfigTypes>
  | "gcp"
  | "GCP"
  | "OpenStack"
  | "vSphere";

/**
 * The entry of {@link ConfigTypes} for a cloud's name.
 *
 * @group Any cloud
 */
export type TypesOf<Name extends ProviderName> = ConfigTypes[Name extends "gcp" | "GCP"
  ? "gce"
  : Lowercase<Name> & keyof ConfigTypes];

/**
 * How to read, check, fix or write a config. One object may be passed to all of those functions.
 *
 * @group Any cloud
 */
export type ConfigOptions<Name extends ProviderName = ProviderName> = {
  /** The cloud whose config it is: `openstack`, `aws`, `gce` (or `gcp`), `azure`, `vsphere` or `oci`. */
  readonly provider: Name;
  /** The program that reads the file, for a cloud that has several. Each cloud's page says what holds without it. */
  readonly consumer?: NoInfer<TypesOf<Name>["consumer"]> | undefined;
  /** When checking or fixing: the program's release, such as `1.31` or `v1.31.2`. Left out, the newest. */
  readonly version?: string | undefined;
  /** When checking or fixing: `external` if credentials are added later or elsewhere, so that none are demanded. */
  readonly credentials?: "external" | undefined;
  /** When writing a new file: its syntax, for a cloud that has several. */
  readonly format?: NoInfer<TypesOf<Name>["format"]> | undefined;
} & FixOptions &
  NoInfer<TypesOf<Name>["options"]>;

/**
 * The options that only fixing reads.
 *
 * @group Fixing and writing
 */
export interface FixOptions {
  /** Also make the repairs that change what a working file does, such as renaming a key that is ignored now. */
  readonly unsafe?: boolean | undefined;
  /**
   * Repair just these: diagnostics that {@link validateConfig} gave for the same text, or codes. One
   * whose `fixable` is `unsafe` needs that option too.
   */
  readonly only?: readonly (Diagnostic | DiagnosticCode)[] | undefined;
  /** Also remove the keys that no longer do anything, and the empty items of lists. */
  readonly removeDeadKeys?: boolean | undefined;
}

/**
 * What {@link formatConfig} and {@link editConfig} give.
 *
 * @group Fixing and writing
 */
export type WrittenConfig =
  | {
      /** The text was written. */
      readonly ok: true;
      /** The file, secrets included. */
      readonly value: string;
      /** What {@link validateConfig} says of that text. Errors are among them if the file cannot work as it is. */
      readonly diagnostics: readonly Diagnostic[];
    }
  | {
      /** Nothing was written. */
      readonly ok: false;
      /** Why not: at least one error. */
      readonly diagnostics: readonly Diagnostic[];
    };
