// Finds Kubernetes objects, and the configs inside them, in text. Users get only what `public.ts` lists.
export * from "./public.js";

export { findCodeComments, listAcceptedCodes } from "./comments.js";
export {
  COMPANIONS,
  type Companions,
  type Config,
  createObstacle,
  type Discovery,
  type Holder,
  isConfig,
  isObstacle,
  type Obstacle,
} from "./discovery.js";
export { readBase64 } from "./encodings.js";
export { describeEncryption } from "./encryption.js";
export { type HowNamed, type Search, searchFile, type SearchOptions } from "./find.js";
export { listGeneratorFiles } from "./generators.js";
export {
  hasConfigEnding,
  hasTemplateEnding,
  isKustomizationName,
  mayNameConfig,
  rateName,
} from "./names.js";
export { type Encoders, isEditable, locate, type Passage, rewrite } from "./passage.js";
export * from "./problems.js";
export { hasExpression, putStandIns } from "./template.js";
export { findObjects, type FoundObject } from "./objects.js";
