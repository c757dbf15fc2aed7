export { findConfigs, type FindConfigsOptions, type FoundConfig } from "./find-configs.js";
