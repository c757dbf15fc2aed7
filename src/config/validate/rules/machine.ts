/** `[Metadata]` and `[BlockStorage]`. */
import { readValue } from "../../read/values.js";
import { outOfRange, respelled, type ValueRule } from "./shapes.js";

const SOURCES = ["configDrive", "metadataService"];
const MAX_VOLUMES = 256;

export const MACHINE_RULES = {
  "search-order": (text) => {
    const items = text.split(",").map((item) => item.trim());
    if (items.length <= 2 && items.every((item) => SOURCES.includes(item))) return undefined;
    const meant = new Set(
      text
        .split(/[\s,[\]]+/)
        .filter(Boolean)
        .map((item) => respelled(item, SOURCES)),
    );
    return {
      code: "invalid-choice",
      message:
        "search-order must be one or two of configDrive and metadataService, or the program fails.",
      hint: "Write them in exactly that case, with a comma between them.",
      isError: true,
      meant: meant.has(undefined) || meant.size === 0 ? undefined : [...meant].join(","),
    };
  },
  "request-timeout": (text, key) => {
    const milliseconds = Number(readValue(key, text));
    if (milliseconds === 0 || milliseconds >= 1000) return undefined;
    return outOfRange(key.name, "1s or more to be of use", "it limits every request to OpenStack");
  },
  "node-volume-attach-limit": (text, key) => {
    const limit = Number(readValue(key, text));
    if (limit >= 0 && limit <= MAX_VOLUMES) return undefined;
    return outOfRange(
      key.name,
      `from 1 to ${MAX_VOLUMES}`,
      `any other limit silently becomes ${MAX_VOLUMES}`,
    );
  },
} satisfies Record<string, ValueRule>;
