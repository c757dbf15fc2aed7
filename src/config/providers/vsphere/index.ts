/** Chooses among vSphere's dialects, by the options and by the file's content. */
import * as z from "zod/mini";
import { isAfter, isAtLeast } from "../../../shared/releases.js";
import type { Provider, ReadingDialect } from "../../engine/dialect.js";
import type { Options } from "../../engine/options.js";
import { decode, readConfig } from "../../engine/read.js";
import { takeSample, detectSyntax } from "../../engine/sample.js";
import type { SourceFile } from "../../engine/source.js";
import { isPlainObject } from "../../engine/value-types.js";
import { SESSION_MANAGER } from "./csi-keys.js";
import { getDialect, type VSphereDialect } from "./dialects.js";
import type { Syntax } from "./keys.js";
import { findFaultyNsx, omitSections } from "./faulty-nsx.js";
import type { VSphereConfig } from "./types.js";

/** The CSI driver has its own release numbers. */
const DRIVER_RELEASES = /^v?[23]\./;

/** How many sections and keys of the files a dialect knows. */
function countKnown(dialect: VSphereDialect, files: readonly SourceFile[]): number {
  const count = (value: unknown): number =>
    isPlainObject(value)
      ? Object.values(value).reduce<number>((sum, each) => sum + count(each), 1)
      : 1;
  return count(decode({ dialect, files, options: {} }).values);
}

/** Go tries YAML and then INI, and reports INI's error. No file is both, so we go by its looks and report its own. */
function chooseSyntax(files: readonly SourceFile[], format: unknown): Syntax {
  const written = files[0] && detectSyntax(takeSample(files[0].text));
  const wanted = written ?? format;
  return wanted === "gcfg" || wanted === "ini" ? "ini" : "yaml";
}

function chooseDialect(
  files: readonly SourceFile[],
  options: Options,
  changes?: unknown,
): VSphereDialect {
  const wanted = isPlainObject(changes) ? changes : {};
  const consumer = options.consumer ?? (wanted.csi ? "csi" : undefined);
  if (consumer === "csi") return getDialect("csi");
  const syntax = chooseSyntax(files, options.format ?? wanted.format);
  const controller = getDialect(syntax);
  if (consumer !== undefined || syntax === "yaml") return controller;
  const csi = getDialect("csi");
  const lead = countKnown(csi, files) - countKnown(controller, files);
  return lead > 0 || (lead === 0 && DRIVER_RELEASES.test(options.version ?? "")) ? csi : controller;
}

const FACTS = {
  name: "vsphere",
  title: "vSphere",
  fileDescription: "a config for vSphere",
  consumers: ["cloud-controller-manager", "csi"],
  formats: ["yaml", "gcfg"],
  ownReleases: DRIVER_RELEASES,
  // A parsed config calls gcfg "ini", so the option takes that name too.
  ownOptions: () => ({ format: z.enum(["yaml", "gcfg", "ini"]) }),
} as const;

/** A faulty NSX-T section does not stop the controller, so `parseConfig` leaves it out with a warning. */
const READER: Provider<ReadingDialect<VSphereConfig>> = {
  ...FACTS,
  chooseDialect(files, options) {
    const dialect = chooseDialect(files, options);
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

/** The table has no key for it, since only a few releases of the driver read it. */
function usesSessionManager(files: readonly SourceFile[], { version }: Options): boolean {
  if (
    !DRIVER_RELEASES.test(version ?? "") ||
    !isAtLeast(version, SESSION_MANAGER.since) ||
    isAfter(version, SESSION_MANAGER.until)
  )
    return false;
  return files.some(({ text }) => /^[ \t]*vc-session-manager-url[ \t]*=[ \t"]*\w/im.test(text));
}

function excuseLogin(dialect: VSphereDialect): VSphereDialect {
  const { startUp } = dialect;
  return {
    ...dialect,
    startUp: {
      ...startUp,
      check: (values, options) => startUp.check(values, { ...options, credentials: "external" }),
    },
  };
}

export const VSPHERE: Provider = {
  ...FACTS,
  chooseDialect(files, options, changes) {
    const dialect = chooseDialect(files, options, changes);
    if (changes !== undefined) return dialect;
    if (usesSessionManager(files, options)) return excuseLogin(dialect);
    const { dropped, isNsxUsed } = findFaultyNsx(dialect, files);
    return isNsxUsed ? dialect : omitSections(dialect, dropped);
  },
  parse: (input, options) => readConfig(READER, input, options),
};
