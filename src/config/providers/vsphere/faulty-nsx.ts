/** The controller decodes each of NSX-T's sections apart, and starts without one that it cannot decode. */
import type { Diagnostic } from "../../../shared/result.js";
import { warning } from "../../engine/finding.js";
import { decode } from "../../engine/read.js";
import type { SourceFile } from "../../engine/source.js";
import type { Section } from "../../engine/table.js";
import type { VSphereDialect } from "./dialects.js";
import { getSection } from "./inherit.js";
import { readTags } from "./keys.js";

interface FaultyNsx {
  /** The sections that the controller does without. */
  readonly dropped: readonly Section[];
  /** One for each of those that the file has. */
  readonly warnings: readonly Diagnostic[];
  /** The file has a section for routes or load balancers. */
  readonly isNsxUsed: boolean;
}

const NONE: FaultyNsx = { dropped: [], warnings: [], isNsxUsed: false };

const LEFT_OUT = {
  code: "section-left-out",
  hint: "To find the value at fault, call validateConfig. editConfig keeps the section as it is.",
} as const;

export function findFaultyNsx(dialect: VSphereDialect, files: readonly SourceFile[]): FaultyNsx {
  // Most files have no such section, and are not decoded a second time.
  if (!dialect.nsx || !files.some(({ text }) => /nsxt|route|loadbalancer/i.test(text))) return NONE;
  const { nsxt, route, loadBalancer, loadBalancerClass } = dialect.nsx;
  const { values, diagnostics, locate } = decode({ dialect, files, options: {} });
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  // The limit on sections counts these too, so they stay in the table of a file that is past it.
  if (errors.some(({ code }) => code === "file-too-large")) return NONE;

  const faultyNames = new Set(errors.map(({ path = "" }) => path.split(/[./]/, 1)[0]));
  if (!readTags(getSection(values, "loadBalancer").tags)) faultyNames.add(loadBalancer.name);
  const isFaulty = ({ name }: Section) => faultyNames.has(name);
  const isWritten = (section: Section) =>
    isFaulty(section) || values[section.field ?? section.namedField ?? ""] !== undefined;
  // Load balancers and their classes are decoded together, and nothing works without the manager.
  const groups = [[nsxt], [route], [loadBalancer, loadBalancerClass]];
  const dropped = groups.filter((group) => [nsxt, ...group].some(isFaulty)).flat();
  const warnings = dropped.filter(isWritten).map(({ name }) => {
    const message = `A value for NSX-T has the wrong type, so the controller does without ${name}, and the parsed config leaves it out.`;
    return warning({ ...LEFT_OUT, message }, locate(name), name);
  });
  return { dropped, warnings, isNsxUsed: [route, loadBalancer, loadBalancerClass].some(isWritten) };
}

/** `dialect`, made to pass over some sections as another program's. */
export function omitSections(dialect: VSphereDialect, omitted: readonly Section[]): VSphereDialect {
  if (omitted.length === 0) return dialect;
  const sections = (dialect.root.sections ?? []).filter((each) => !omitted.includes(each));
  const root = { ...dialect.root, sections, foreignNames: omitted.map(({ name }) => name) };
  const rules = dialect.rules.sections.map((each) =>
    each.section === dialect.root ? { ...each, section: root } : each,
  );
  return { ...dialect, root, rules: { ...dialect.rules, sections: rules } };
}
