import type { SectionView } from "../../../engine/model.js";
import { respell, valueRule, type ConfigRule } from "../../../engine/rules/index.js";

const isCinder = ({ model }: SectionView) => model.options.consumer === "cinder-csi";

export const METADATA_RULES: readonly ConfigRule[] = [
  valueRule({
    name: "search-order-choice",
    keys: "search-order",
    code: "invalid-choice",
    severity: "error",
    explanation:
      "search-order must be one or two of configDrive and metadataService, or the program fails.",
    hint: "Write them in exactly that case, with a comma between them.",
    check({ text, key: { choices = [] }, view }) {
      const items = text.split(",").map((item) => item.trim());
      const known = items.filter((item) => choices.includes(item));
      if (known.length === items.length && (items.length <= 2 || isCinder(view))) return undefined;
      const words = text.split(/[\s,[\]]+/).filter(Boolean);
      const meant = new Set(words.map((word) => respell(word, choices)));
      const replacement =
        meant.has(undefined) || meant.size === 0 ? undefined : [...meant].join(",");
      // Only the controller manager checks the list at start-up. Cinder CSI goes on to the next item.
      if (!isCinder(view) || known.length === 0) return { replacement };
      return {
        replacement,
        isError: false,
        message:
          "search-order has an item that is neither configDrive nor metadataService, and is skipped.",
      };
    },
  }),
  valueRule({
    name: "request-timeout-unused",
    keys: "request-timeout",
    code: "ineffective-setting",
    explanation: "request-timeout is read, but Cinder CSI never uses it.",
    hint: "Remove it, unless the controller manager shares the file.",
    when: isCinder,
  }),
  valueRule({
    name: "request-timeout-range",
    keys: "request-timeout",
    code: "out-of-range",
    explanation:
      "request-timeout must be 1s or more to be of use; it limits every request to OpenStack.",
    hint: "Write a value that is 1s or more.",
    accepts: ({ value }) => value === 0 || Number(value) >= 1000,
  }),
];
