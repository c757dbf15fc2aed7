import { defineProvider, type Dialect } from "../../engine/dialect.js";
import { GCFG } from "../../formats/gcfg/index.js";
import { LENIENT_GCFG_READER } from "../../formats/gcfg/read.js";
import { CLOUD_CONF } from "./keys.js";
import { OPENSTACK_FACTS } from "./options.js";
import { finish } from "./read.js";
import { RULES } from "./rules/index.js";
import type { CloudConf } from "./types.js";
import { convertConfig } from "./write.js";

const DIALECT: Dialect<CloudConf> = {
  root: CLOUD_CONF,
  format: /* @__PURE__ */ Object.assign({}, GCFG, LENIENT_GCFG_READER),
  finish,
  fromConfig: convertConfig,
  rules: RULES,
};

export const OPENSTACK = /* @__PURE__ */ defineProvider(OPENSTACK_FACTS, DIALECT);
