// What the command may use. Users get only public.ts.
export * from "./public.js";
export { formatKey, readObjectName } from "./model/inventory.js";
export {
  type ConfigUse,
  findConfigUses,
  listComponentNamespaces,
  listLogSources,
  listWantedObjects,
} from "./uses.js";
