import { isAtLeast } from "../../../shared/releases.js";
import { defineProvider, type Dialect, type Rules } from "../../engine/dialect.js";
import { GCFG } from "../../formats/gcfg/index.js";
import { GLOBAL_RULES, isUnusedInGlobal } from "./global.js";
import { AWS_CONF, FIRST_TO_SKIP_UNKNOWN_NAMES, GLOBAL, SERVICE_OVERRIDE } from "./keys.js";
import { isOverrideUnused, OVERRIDE_RULES } from "./overrides.js";
import { finish, START_UP } from "./start-up.js";
import type { AwsConfig } from "./types.js";

const RULES: Rules = {
  sections: [
    { section: GLOBAL, rules: GLOBAL_RULES },
    { section: SERVICE_OVERRIDE, rules: OVERRIDE_RULES },
  ],
  isUnused: (setting, view) =>
    view.section === GLOBAL ? isUnusedInGlobal(setting, view) : isOverrideUnused(view),
  refusesUnknownNames: ({ version }) => !isAtLeast(version, FIRST_TO_SKIP_UNKNOWN_NAMES),
  spelling: {
    advice: [
      [
        /accesskey|secretkey|sessiontoken|^profile$/,
        "The file holds no credentials: give the Pod a role, or set the AWS_ variables.",
      ],
      [
        /^(?:subnet(?:id)?s|zones)$/,
        "Only one can be named. Load balancers find their subnets by their tags.",
      ],
      [
        /^(?:enable)?(?:ipv6|dualstack)$/,
        "Write NodeIPFamilies on two lines, one for ipv4 and one for ipv6.",
      ],
    ],
  },
  // Zone decides the region, which Region may be deciding now.
  isInherited: ({ key }, view) =>
    key.name === "Zone" && view.valuesAsGoReads().region !== undefined,
};

const DIALECT: Dialect<AwsConfig> = {
  root: AWS_CONF,
  format: GCFG,
  startUp: START_UP,
  finish,
  rules: RULES,
};

export const AWS = /* @__PURE__ */ defineProvider(
  {
    name: "aws",
    title: "AWS",
    fileDescription: "a cloud config for AWS",
    consumers: ["cloud-controller-manager"],
    formats: ["gcfg"],
  },
  DIALECT,
);
