/** The keys that name vSphere's tag categories. `region` and `zone` count only together. */
import type { SectionView } from "../../../engine/model.js";
import { needs, rule, valueRule, type ConfigRule } from "../../../engine/rules/index.js";

export const PAIR = ["region", "zone"];

const isNamedAfter = (view: SectionView, field: string, word: string) =>
  view.text(field).toLowerCase().endsWith(word);

/** @param when - whether the program takes its labels from the pair */
export function makeLabelRules(when: (view: SectionView) => boolean = () => true): ConfigRule[] {
  const alone = {
    when,
    consequence: "Nodes get neither label.",
    hint: "Name a tag category for each of the two.",
  };
  const hasPair = (view: SectionView) =>
    when(view) && PAIR.every((field) => view.soundSetting(field));
  return [
    valueRule({
      name: "category-list",
      keys: PAIR,
      code: "list-in-one-value",
      explanation: "{key} is the name of one tag category, not a list, so no tag is found.",
      hint: "Name the category, such as k8s-zone, and not the tags in it.",
      accepts: [/^[^,]*$/],
    }),
    valueRule({
      name: "category-is-node-label",
      keys: [...PAIR, "topologyCategories"],
      code: "risky-setting",
      explanation: "{key} looks like a Node's label, but it names a vSphere tag category.",
      hint: "Write the category's name, such as k8s-zone.",
      // topology.kubernetes.io/zone
      accepts: ({ text }) => !text.includes("kubernetes.io/"),
    }),
    needs("region", "zone", alone),
    needs("zone", "region", alone),
    rule({
      name: "region-same-as-zone",
      at: PAIR,
      code: "risky-setting",
      explanation: "region and zone name the same tag category, so one of the two is never found.",
      hint: "Give each a category of its own.",
      when: (view) => hasPair(view) && view.text("region") === view.text("zone"),
    }),
    rule({
      name: "region-and-zone-swapped",
      at: "region",
      code: "risky-setting",
      explanation: "region and zone seem to be swapped, so each label gets the other's tag.",
      hint: "Swap the two values.",
      when: (view) =>
        hasPair(view) &&
        isNamedAfter(view, "region", "zone") &&
        isNamedAfter(view, "zone", "region"),
    }),
  ];
}
