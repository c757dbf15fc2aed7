import type { Rules } from "../../../engine/dialect.js";
import type { Model } from "../../../engine/model.js";
import { between } from "../../../engine/rules/index.js";
import {
  BLOCK_STORAGE,
  CLOUD_CONF,
  GLOBAL,
  LOAD_BALANCER,
  LOAD_BALANCER_CLASS,
  METADATA,
  NETWORKING,
  ROUTE,
} from "../keys.js";
import { GLOBAL_RULES, isUnusedForTls } from "./global.js";
import { CLASS_RULES, isDecidedByOtherKey, LOAD_BALANCER_RULES } from "./load-balancer.js";
import { LOGIN_ADVICE } from "./login-advice.js";
import { hasLogin, isSetByCloudsYaml, isUnusedByLogin } from "./login-facts.js";
import { FILE_RULES, LOGIN_RULES } from "./login.js";
import { METADATA_RULES } from "./metadata.js";
import { NETWORKING_RULES } from "./networking.js";
import { takesUuid } from "./shapes.js";
import { SPELLING } from "./spelling.js";

function isSwitchedOff(model: Model): boolean {
  return model.getView(LOAD_BALANCER).value("enabled") === false;
}

const ATTACH_LIMIT = between("node-volume-attach-limit", [1, 256], {
  zeroIsUnset: true,
  consequence: "Any other limit silently becomes 256.",
});

export const RULES: Rules = {
  sections: [
    { section: GLOBAL, rules: [...GLOBAL_RULES, ...LOGIN_RULES, ...LOGIN_ADVICE] },
    { section: NETWORKING, rules: NETWORKING_RULES },
    { section: LOAD_BALANCER, rules: LOAD_BALANCER_RULES, isSwitchedOff },
    { section: LOAD_BALANCER_CLASS, rules: CLASS_RULES, isSwitchedOff },
    { section: ROUTE, rules: [takesUuid("router-id", "router")] },
    { section: METADATA, rules: METADATA_RULES },
    { section: BLOCK_STORAGE, rules: [ATTACH_LIMIT] },
    { section: CLOUD_CONF, rules: FILE_RULES },
  ],
  spelling: SPELLING,
  hasLogin,
  isUnused: (setting, view) =>
    view.section === GLOBAL && (isUnusedForTls(setting, view) || isUnusedByLogin(setting, view)),
  isInherited: (setting, view) =>
    isSetByCloudsYaml(setting, view) || isDecidedByOtherKey(setting, view),
};
