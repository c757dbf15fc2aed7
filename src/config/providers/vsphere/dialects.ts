/** vSphere has three dialects: the controller's YAML, the controller's INI, and the CSI driver's INI. */
import { failure } from "../../../shared/result.js";
import type { Dialect } from "../../engine/dialect.js";
import { error } from "../../engine/finding.js";
import type { Format } from "../../engine/format.js";
import { GCFG } from "../../formats/gcfg/index.js";
import { YAML_V2, defineYamlFormat } from "../../formats/yaml/index.js";
import { makeCsiTable } from "./csi-keys.js";
import { makeCsiStartUpRows } from "./csi-start-up.js";
import { makeControllerTable, type NsxSections, type Syntax, type VSphereTable } from "./keys.js";
import { limitSections } from "./limit.js";
import { makeControllerConfig, makeCsiConfig } from "./read.js";
import { makeControllerRules } from "./rules/controller.js";
import { makeCsiRules } from "./rules/csi.js";
import { makeStartUpChecks } from "./start-up.js";
import type { VSphereConfig } from "./types.js";
import { toTableChanges } from "./write.js";

export type VSphereDialect = Dialect<VSphereConfig> &
  Required<Pick<Dialect, "startUp">> & { readonly nsx?: NsxSections };

const CSI_IS_INI = {
  code: "invalid-option",
  message: "The CSI driver reads only INI.",
  hint: "Leave out the option format.",
} as const;

const makeCsiFormat = (): Format => ({
  ...GCFG,
  checkWholeFile: (file, syntax) =>
    GCFG.checkWholeFile?.(file, syntax, "the INI that the CSI driver reads"),
});

function makeWriter(
  table: VSphereTable,
  format: Format,
): Pick<VSphereDialect, "root" | "format" | "fromConfig"> {
  return {
    root: table.root,
    format: limitSections(format, table.root),
    fromConfig: (changes, current, options) =>
      table.isCsi && options.format === "yaml"
        ? failure([error(CSI_IS_INI, {}, "format")])
        : toTableChanges(table, changes, current),
  };
}

function makeControllerDialect(syntax: Syntax): VSphereDialect {
  const table = makeControllerTable(syntax);
  return {
    ...makeWriter(table, syntax === "yaml" ? defineYamlFormat(YAML_V2) : GCFG),
    nsx: table.nsx,
    startUp: makeStartUpChecks(table),
    finish: (values) => makeControllerConfig(table, values),
    rules: makeControllerRules(table),
  };
}

function makeCsiDialect(): VSphereDialect {
  const table = makeCsiTable();
  return {
    ...makeWriter(table, makeCsiFormat()),
    startUp: makeStartUpChecks(table, makeCsiStartUpRows(table)),
    finish: (values) => makeCsiConfig(table, values),
    rules: makeCsiRules(table),
  };
}

const built = /* @__PURE__ */ new Map<string, VSphereDialect>();

export function getDialect(name: Syntax | "csi"): VSphereDialect {
  const dialect =
    built.get(name) ?? (name === "csi" ? makeCsiDialect() : makeControllerDialect(name));
  built.set(name, dialect);
  return dialect;
}
