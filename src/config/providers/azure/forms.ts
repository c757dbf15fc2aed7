/** The forms that Azure's IDs and names must have. */
import { makeRuleName, UUID, valueRule, type Keys } from "../../engine/rules/index.js";

export const isGuid = (text: string) => /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);

/** `effect` completes "…, so", and `field` is where `az account show` has the right value. */
export const requireGuid = (keys: Keys, effect: string, field: string, also?: RegExp) =>
  valueRule({
    name: makeRuleName(keys, "form"),
    keys,
    code: "not-an-id",
    severity: "error",
    explanation: `{key} is not an ID of the form 8-4-4-4-12 hex digits, so ${effect}.`,
    hint: `A name or a path does not work. Copy the ID from \`az account show --query ${field}\`.`,
    accepts: ({ text }) => isGuid(text) || also?.test(text) === true,
    check({ text, name }) {
      if (UUID.test(text))
        return {
          isError: false,
          message: `${name} lacks the dashes of an ID, which Azure may demand.`,
        };
      // {ID}, /subscriptions/ID
      const inner = text.replace(/^\{(.*)\}$|^\/?subscriptions\/([^/]*)\/?$/i, "$1$2");
      return { replacement: isGuid(inner) ? inner : undefined };
    },
  });

/** The name of a resource or of a resource group. `effect` completes "…, so". */
export const requireName = (keys: Keys, effect: string) =>
  valueRule({
    name: makeRuleName(keys, "form"),
    keys,
    code: "id-for-name",
    severity: "error",
    explanation: `{key} takes a name, not a resource ID or a path, so ${effect}.`,
    hint: "Write only the last part of the ID. A resource's group has a key of its own.",
    // Full-width letters are letters too, but are typed by accident.
    accepts: ({ text }) =>
      /^[\p{L}\p{N}_.()-]+$/u.test(text) && text === text.normalize("NFKC") && !text.endsWith("."),
    check({ text, name }) {
      if (text.includes("/")) return {};
      const hint = "Write one name, of letters, digits, dashes, underscores and inner dots.";
      if (/[,;]/.test(text))
        return {
          code: "list-in-one-value",
          message: `${name} is not one name, so ${effect}.`,
          hint,
        };
      const message = `${name} has a character that Azure's names do not usually have. If it is a slip, ${effect}.`;
      // Quotes, brackets and the like are what a template or a shell has left. A space may be real.
      return { code: "stray-text", message, hint, isError: /["'`$<>{}[\]]/.test(text) };
    },
  });
