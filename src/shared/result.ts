/**
 * How every parser and adapter reports bad data: as a returned value, never as an exception.
 * The package's root exports these types, and all of `config`, `addresses`, `providerid`, `errors`,
 * `observe` and `reconcile`.
 *
 * @module cloud-provider-core
 */
import type { DiagnosticCode } from "./codes/index.js";

export type { DiagnosticCode };

/** One problem found in some input. */
export interface Diagnostic {
  /** A documented kebab-case name. A code never changes its meaning; new ones may come. */
  readonly code: DiagnosticCode;
  /** An error makes the input unusable; a warning does not. */
  readonly severity: "error" | "warning";
  /** What is wrong. Never holds a secret or a part of one. */
  readonly message: string;
  /** What to do about it. */
  readonly hint?: string;
  /** The setting or field at fault, such as `Global.password`. */
  readonly path?: string;
  /** The name of the file, when the input gave one. */
  readonly source?: string;
  /** The line, counted from 1. */
  readonly line?: number;
  /** The first column, counted from 1 in UTF-16 code units. */
  readonly column?: number;
  /** The column just past the last one at fault. */
  readonly endColumn?: number;
  /**
   * Present if `fixConfig` can repair it. An `unsafe` repair changes what a working file does, so it
   * is made only with the option `unsafe`.
   */
  readonly fixable?: "safe" | "unsafe";
}

/** A value with its warnings, or the problems that prevented one: the first 100, then a count. */
export type Result<T> =
  | {
      /** The input was usable. */
      readonly ok: true;
      /** What was read or decided. */
      readonly value: T;
      /** Warnings only. */
      readonly diagnostics: readonly Diagnostic[];
    }
  | {
      /** The input was not usable. */
      readonly ok: false;
      /** At least one error, and any warnings. */
      readonly diagnostics: readonly Diagnostic[];
    };

const MAX_DIAGNOSTICS = 100;
const MAX_QUOTED_LENGTH = 120;

/** @internal */
export function hasError(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}

/**
 * The first 100 diagnostics, then one that counts the rest and is as severe as the worst of them.
 * @internal
 */
export function capDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const shown = diagnostics.slice(0, MAX_DIAGNOSTICS);
  const rest = diagnostics.slice(MAX_DIAGNOSTICS);
  if (rest.length > 0) {
    shown.push({
      code: "too-many-problems",
      severity: hasError(rest) ? "error" : "warning",
      message: `${rest.length} more ${rest.length === 1 ? "problem is" : "problems are"} not shown.`,
      hint: "Fix the problems above, then check again.",
    });
  }
  return shown;
}

/** @internal */
export function failure(diagnostics: readonly Diagnostic[]): Result<never> {
  return { ok: false, diagnostics: capDiagnostics(diagnostics) };
}

/**
 * `value`, unless one of the diagnostics is an error.
 * @internal
 */
export function makeResult<T>(value: T, diagnostics: readonly Diagnostic[] = []): Result<T> {
  if (hasError(diagnostics)) return failure(diagnostics);
  return { ok: true, value, diagnostics: capDiagnostics(diagnostics) };
}

/**
 * `text` with each character that could move a terminal's cursor, reorder its text or go unseen
 * written as a JSON escape. Line breaks and tabs are among them.
 * @internal
 */
export function escapeControls(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, (character) =>
    character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
}

/**
 * Someone else's text as a message shows it: in quotes, printable and short. Not for secrets.
 * @internal
 */
export function quoteText(text: string): string {
  const shown = text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text;
  return `"${escapeControls(shown)}"`;
}
