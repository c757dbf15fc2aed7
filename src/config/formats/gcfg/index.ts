/** The syntax of Go's gcfg package: `[Section "name"]` headers, and `key = value` lines. */
import type { Format } from "../../engine/format.js";
import { edit } from "./edit.js";
import { GCFG_READER } from "./read.js";
import { GCFG_CHECKER } from "./parts.js";

export const GCFG: Format = /* @__PURE__ */ Object.assign({ edit }, GCFG_READER, GCFG_CHECKER);
