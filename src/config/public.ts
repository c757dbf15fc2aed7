/**
 * Reads, checks, fixes, edits and writes the config of the cloud controllers for OpenStack, AWS, GCE,
 * Azure, vSphere and OCI.
 */
export type { Diagnostic, Result } from "../shared/result.js";
export {
  editConfig,
  fixConfig,
  formatConfig,
  parseConfig,
  validateConfig,
} from "./any-provider.js";
export {
  detectConfig,
  type ConfigFormat,
  type ConfigProvider,
  type DetectedConfig,
} from "./detect.js";
export type { CloudConfFix } from "./engine/fix.js";
export { formatDiagnostics } from "./format-diagnostics.js";
export {
  parseGcfg,
  type GcfgDocument,
  type GcfgEntry,
  type GcfgSection,
} from "./formats/gcfg/parse.js";
export type { ConfigTypes, ProviderTypes } from "./providers/index.js";
export type { SettingsInput } from "./settings-input.js";
export { Secret } from "./secret.js";
export type { ConfigOptions, FixOptions, ProviderName, TypesOf, WrittenConfig } from "./types.js";

export { editCloudConf, fixCloudConf, formatCloudConf, validateCloudConf } from "./openstack.js";

export { planKeystoneLogin, type KeystoneLogin } from "./providers/openstack/login/plan.js";
export type {
  CloudConfConsumer,
  CloudConfFile,
  CloudConfOptions,
  CloudConfSource,
  CloudsYamlOptions,
  KeystoneLoginOptions,
  ValidateCloudConfOptions,
} from "./providers/openstack/options.js";
export { parseCloudConf } from "./providers/openstack/read.js";
export type * from "./providers/openstack/types.js";

export { parseOciConfig } from "./oci.js";
export type * from "./providers/oci/types.js";

export type * from "./providers/aws/types.js";

export type * from "./providers/gce/types.js";

export type * from "./providers/azure/types.js";

export type * from "./providers/vsphere/types.js";
