/** What the other areas may use of `config`: all that is public, and a few inner names. */
export * from "./public.js";

export { identifyFile } from "./detect.js";
export { isAnotherKind, type FileKind } from "./engine/sniff.js";
export { editScalar } from "./formats/yaml/splice.js";
/** @internal */
export { PROVIDERS } from "./providers/index.js";
export { createCloudsLookup } from "./providers/openstack/clouds-yaml.js";
export { CONFIG_PROVIDERS, CONFIG_SECTIONS, listKnownFiles } from "./providers/files.js";
