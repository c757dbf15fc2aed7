/** vSphere has three dialects: the controller's YAML, the controller's INI, and the CSI driver's INI. */
import { failure } from "../../../shared/result.js";
import type { Dialect } from "../../engine/dialect.js";
import { error } from "../../engine/finding.js";
import { decode } from "../../engine/read.js";
import type { Format } from "../../engine/format.js";
import { GCFG } from "../../formats/gcfg/index.js";
import { YAML_V2, yamlFormat } from "../../formats/yaml/index.js";
import { csiTable } from "./csi-keys.js";
import { csiErrors } from "./csi-start-up.js";
import { controllerTable, type NsxSections, type Syntax, type VSphereTable } from "./keys.js";
import { withSectionLimit } from "./limit.js";
import { controllerConfig, csiConfig } from "./read.js";
import { controllerRules } from "./rules/controller.js";
import { csiRules } from "./rules/csi.js";
import { vcenterErrors } from "./start-up.js";
import type { VSphereConfig } from "./types.js";
import { tableChanges } from "./write.js";

export type VSphereDialect = Dialect<VSphereConfig> & { readonly nsx?: NsxSections };

const CSI_IS_INI = {
  code: "invalid-option",
  message: "The CSI driver reads only INI.",
  hint: "Leave out the option format.",
} as const;

const csiFormat = (): Format => ({
  ...GCFG,
  judgeWholeFile: (file, syntax) =>
    GCFG.judgeWholeFile?.(file, syntax, "the INI that the CSI driver reads"),
});

function writing(
  table: VSphereTable,
  format: Format,
): Pick<VSphereDialect, "root" | "format" | "fromConfig"> {
  const parts = { root: table.root, format: withSectionLimit(format, table.root) };
  return {
    ...parts,
    fromConfig(changes, file, options) {
      if (table.isCsi && options.format === "yaml")
        return failure([error(CSI_IS_INI, {}, "format")]);
      return tableChanges(
        table,
        changes,
        decode({ dialect: parts, files: [file], options }).values,
      );
    },
  };
}

function controllerDialect(syntax: Syntax): VSphereDialect {
  const table = controllerTable(syntax);
  return {
    ...writing(table, syntax === "yaml" ? yamlFormat(YAML_V2) : GCFG),
    nsx: table.nsx,
    startUpErrors: (values, options) => vcenterErrors(table, values, options),
    finish: (values) => controllerConfig(table, values),
    rules: controllerRules(table),
  };
}

function csiDialect(): VSphereDialect {
  const table = csiTable();
  return {
    ...writing(table, csiFormat()),
    startUpErrors: (values, options) => csiErrors(table, values, options),
    finish: (values) => csiConfig(table, values),
    rules: csiRules(table),
  };
}

const built = /* @__PURE__ */ new Map<string, VSphereDialect>();

export function dialectNamed(name: Syntax | "csi"): VSphereDialect {
  const dialect = built.get(name) ?? (name === "csi" ? csiDialect() : controllerDialect(name));
  built.set(name, dialect);
  return dialect;
}
