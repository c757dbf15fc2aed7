import { resultOf } from "../../../shared/result.js";
import { providerOf, type Dialect, type StartUpError } from "../../engine/dialect.js";
import { withoutZeros } from "../../engine/read.js";
import type { Values } from "../../engine/table.js";
import { textOf } from "../../engine/value-types.js";
import { GCFG } from "../../formats/gcfg/index.js";
import { GCE_CONF, GLOBAL } from "./keys.js";
import { RULES } from "./rules.js";
import type { GceConfig } from "./types.js";

function* startUpErrors(values: Values): Generator<StartUpError> {
  const zone = textOf(values.localZone);
  if (zone === "" || zone.includes("-")) return;
  yield {
    code: "invalid-zone",
    message: "No region can be taken from local-zone, so the controller does not start.",
    hint: "Write a zone, such as europe-west4-a.",
    path: "global.local-zone",
  };
}

const DIALECT: Dialect<GceConfig> = {
  root: GCE_CONF,
  format: GCFG,
  startUpErrors,
  finish: (values) => resultOf(withoutZeros(GLOBAL, values) as GceConfig),
  rules: RULES,
};

export const GCE = /* @__PURE__ */ providerOf(
  {
    name: "gce",
    title: "GCE",
    fileDescription: "a gce.conf for GCE",
    consumers: ["cloud-controller-manager"],
    formats: ["gcfg"],
  },
  DIALECT,
);
