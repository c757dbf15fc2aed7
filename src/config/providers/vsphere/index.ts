/** Chooses among vSphere's dialects, by the options and by the file's content. */
import * as z from "zod/mini";
import { attempt } from "../../engine/attempt.js";
import type { Provider, ReadingDialect } from "../../engine/dialect.js";
import type { Options } from "../../engine/options.js";
import { decode, readConfig } from "../../engine/read.js";
import { sampleOf, syntaxOf } from "../../engine/sample.js";
import type { SourceFile } from "../../engine/source.js";
import { isPlainObject } from "../../engine/value-types.js";
import { dialectNamed, type VSphereDialect } from "./dialects.js";
import type { Syntax } from "./keys.js";
import { findFaultyNsx, omitSections } from "./faulty-nsx.js";
import type { VSphereConfig } from "./types.js";

/** How many sections and keys of the files a dialect knows. */
function knownIn(dialect: VSphereDialect, files: readonly SourceFile[]): number {
  const count = (value: unknown): number =>
    isPlainObject(value)
      ? Object.values(value).reduce<number>((sum, each) => sum + count(each), 1)
      : 1;
  return count(decode({ dialect, files, options: {} }).values);
}

/** Go tries YAML and then INI, and reports INI's error. No file is both, so we go by its looks and report its own. */
function syntaxFor(files: readonly SourceFile[], format: unknown): Syntax {
  const written = files[0] && syntaxOf(sampleOf(files[0].text));
  const wanted = written ?? format;
  return wanted === "gcfg" || wanted === "ini" ? "ini" : "yaml";
}

function dialectFor(
  files: readonly SourceFile[],
  options: Options,
  changes?: unknown,
): VSphereDialect {
  const wanted = attempt(() =>
    isPlainObject(changes) ? { csi: changes.csi, format: changes.format } : {},
  );
  const consumer = options.consumer ?? (wanted?.csi ? "csi" : undefined);
  if (consumer === "csi") return dialectNamed("csi");
  const syntax = syntaxFor(files, options.format ?? wanted?.format);
  const controller = dialectNamed(syntax);
  if (consumer !== undefined || syntax === "yaml") return controller;
  const csi = dialectNamed("csi");
  return knownIn(csi, files) > knownIn(controller, files) ? csi : controller;
}

const FACTS = {
  name: "vsphere",
  title: "vSphere",
  fileDescription: "a config for vSphere",
  consumers: ["cloud-controller-manager", "csi"],
  formats: ["yaml", "gcfg"],
  // A parsed config calls gcfg "ini", so the option takes that name too.
  ownOptions: () => ({ format: z.enum(["yaml", "gcfg", "ini"]) }),
} as const;

/** A faulty NSX-T section does not stop the controller, so `parseConfig` leaves it out with a warning. */
const READER: Provider<ReadingDialect<VSphereConfig>> = {
  ...FACTS,
  dialectFor(files, options) {
    const dialect = dialectFor(files, options);
    const { dropped, warnings } = findFaultyNsx(dialect, files);
    return {
      ...omitSections(dialect, dropped),
      finish(values) {
        const config = dialect.finish(values, options);
        return { ...config, diagnostics: [...config.diagnostics, ...warnings] };
      },
    };
  },
};

export const VSPHERE: Provider = {
  ...FACTS,
  dialectFor(files, options, changes) {
    const dialect = dialectFor(files, options, changes);
    if (changes !== undefined) return dialect;
    const { dropped, isNsxUsed } = findFaultyNsx(dialect, files);
    return isNsxUsed ? dialect : omitSections(dialect, dropped);
  },
  parse: (input, options) => readConfig(READER, input, options),
};
