/** What the other areas may use of `config`: all that is public, and a few inner names. */
export * from "./public.js";

export { identifyFile } from "./detect.js";
export { isAnotherKind, type FileKind } from "./engine/sniff.js";
export { scalarEdit } from "./formats/yaml/splice.js";
/** @internal */
export { PROVIDERS } from "./providers/index.js";
export { cloudsLookup } from "./providers/openstack/clouds-yaml.js";
export { CONFIG_PROVIDERS, CONFIG_SECTIONS, knownFiles } from "./providers/files.js";
