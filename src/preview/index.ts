/** Foretells what OpenStack's Go controller would do to a cluster's Nodes under a config. */
export { type Action, ACTIONS, type Forecast } from "./forecast.js";
export { spellAddresses } from "./node-addresses.js";
export { type PreviewedNode, readPreviewedNode } from "./nodes.js";
export { previewNodes } from "./preview.js";
