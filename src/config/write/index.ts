export { editCloudConf, formatCloudConf } from "./edit.js";
export type { CloudConfInput, SettingsInput } from "./input.js";
