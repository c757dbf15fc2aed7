import { makeResult } from "../../../shared/result.js";
import { defineProvider, type Dialect } from "../../engine/dialect.js";
import { dropZeros } from "../../engine/read.js";
import { atStartUp } from "../../engine/rules/index.js";
import { toText } from "../../engine/value-types.js";
import { GCFG } from "../../formats/gcfg/index.js";
import { GCE_CONF, GLOBAL } from "./keys.js";
import { RULES } from "./rules.js";
import type { GceConfig } from "./types.js";

const START_UP = atStartUp(
  (values) => toText(values.localZone),
  [
    {
      name: "zone-without-region",
      code: "invalid-zone",
      explanation: "No region can be taken from local-zone, so the controller does not start.",
      hint: "Write a zone, such as europe-west4-a.",
      path: "global.local-zone",
      when: (zone) => zone !== "" && !zone.includes("-"),
    },
  ],
);

const DIALECT: Dialect<GceConfig> = {
  root: GCE_CONF,
  format: GCFG,
  startUp: START_UP,
  finish: (values) => makeResult(dropZeros(GLOBAL, values) as GceConfig),
  rules: RULES,
};

export const GCE = /* @__PURE__ */ defineProvider(
  {
    name: "gce",
    title: "GCE",
    fileDescription: "a gce.conf for GCE",
    consumers: ["cloud-controller-manager"],
    formats: ["gcfg"],
    // The controller for Kubernetes 1.32 is tagged v32.2.5.
    ownReleases: /^v?\d\d\./,
  },
  DIALECT,
);
