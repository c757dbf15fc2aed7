/** What both the controller and the CSI driver refuse in a vCenter, once they have decoded their file. */
import type { StartUpError } from "../../engine/dialect.js";
import type { Options } from "../../engine/options.js";
import {
  childPath,
  keyCalled,
  sectionPath,
  type Section,
  type Values,
} from "../../engine/table.js";
import { textOf, trimSpace } from "../../engine/value-types.js";
import { globalOf, hasGlobalSource, namedOf, namesSecret } from "./inherit.js";
import { SECRET_FIELDS, vcentersOf, type VCenter } from "./inherit.js";
import { WORKSPACE, type VSphereTable } from "./keys.js";
import { familiesOf } from "./read.js";

export const stops = ({ isCsi }: VSphereTable) =>
  `so the ${isCsi ? "driver" : "controller"} does not start`;
export const nameOf = (section: Section, field: string) => keyCalled(section, field)?.name ?? field;
export const keyPath = (section: Section, name: string, field: string) =>
  childPath(sectionPath("", section, name), nameOf(section, field));

/** Where the vCenter's value of `field` is written: in its own section, or else in the global one. */
export function sourcePath(table: VSphereTable, { name, own }: VCenter, field: string): string {
  return field in own ? keyPath(table.vcenter, name, field) : keyPath(table.global, "", field);
}

function noVCenter(table: VSphereTable, values: Values): StartUpError {
  const hasWorkspace = values.workspace !== undefined;
  const cause = hasWorkspace
    ? "[Workspace] is not read, and the file names no other"
    : "The file names no";
  return {
    code: "missing-key",
    message: `${cause} vCenter, ${stops(table)}.`,
    hint:
      table.syntax === "yaml"
        ? "Under vcenter, add an entry with a name and, below that, its server."
        : 'Add a section [VirtualCenter "HOST"].',
    path: hasWorkspace ? WORKSPACE.name : table.vcenter.name,
    causes: [keyPath(table.global, "", "server")],
  };
}

function* nullErrors(table: VSphereTable, values: Values): Generator<StartUpError> {
  const server = textOf(globalOf(table, values).server);
  const crash = (what: string, hint: string, path: string): StartUpError => {
    return {
      code: "missing-key",
      message: `${what} is empty, so the controller crashes.`,
      hint,
      path,
    };
  };
  if ("vcenters" in values && !values.vcenters && server !== "") {
    yield crash("vcenter", "Remove the line, or add a vCenter below it.", table.vcenter.name);
  }
  for (const [name, written] of namedOf(values, "vcenters")) {
    if (written || (name === server && server !== "")) continue;
    const hint = "Give it a server, on a line that is indented further than its name.";
    const path = sectionPath("", table.vcenter, name);
    yield crash("This vCenter's entry", hint, path);
  }
  for (const [name] of namedOf(values, "loadBalancerClass").filter(([, written]) => !written)) {
    yield crash("This class", "Give it a key, or remove it.", `loadBalancerClass/${name}`);
  }
}

function* serverErrors(table: VSphereTable, vcenter: VCenter): Generator<StartUpError> {
  const code = "missing-key";
  const { name, effective } = vcenter;
  if (table.syntax === "ini" && name === "") {
    const message = `[VirtualCenter] has no name, ${stops(table)}.`;
    yield { code, message, hint: 'Write [VirtualCenter "HOST"].', path: table.vcenter.name };
  } else if (effective.server === undefined) {
    const message = `This vCenter has no server, ${stops(table)}.`;
    const isSection = table.root.sections?.some((section) => section.name === name);
    const hint = isSection
      ? `Indented like this, ${name} is the name of a vCenter. Move it to the top level.`
      : "Add server with its host name. In YAML, the entry's name does not stand in for it.";
    yield { code, message, hint, path: keyPath(table.vcenter, name, "server") };
  }
}

/** A Secret or a directory that was meant to supply the login, and that Go does not count. */
function spoiltSource(
  table: VSphereTable,
  vcenter: VCenter,
  global: Values,
): StartUpError | undefined {
  const [name, namespace] = SECRET_FIELDS.map((field) => nameOf(table.global, field));
  const directory = nameOf(table.global, "secretsDirectory");
  const given = (values: Values) => SECRET_FIELDS.find((field) => field in values);
  if (global.secretsDirectory !== undefined && given(global)) {
    return {
      code: "conflicting-credentials",
      message: `A Secret and ${directory} cancel each other out. That leaves no login, ${stops(table)}.`,
      hint: "Keep one of the two.",
      path: keyPath(table.global, "", "secretsDirectory"),
    };
  }
  const half = given(vcenter.own) ?? given(global);
  if (!half) return undefined;
  return {
    code: "missing-credentials",
    message: `A Secret counts only with both ${name} and ${namespace} in one section. That leaves no login, ${stops(table)}.`,
    hint: "Add the missing one beside this key.",
    path: sourcePath(table, vcenter, half),
  };
}

/** Why Go finds no login for the vCenter, if it finds none. */
export function loginError(
  table: VSphereTable,
  vcenter: VCenter,
  global: Values,
): StartUpError | undefined {
  const { name, own, effective, isFromGlobal } = vcenter;
  if (namesSecret(effective) || hasGlobalSource(global)) return undefined;
  const missing = ["user", "password"].filter((field) => effective[field] === undefined);
  const [first] = missing;
  if (first === undefined) return undefined;

  const causes = [...missing, ...SECRET_FIELDS, "secretsDirectory"].flatMap((field) => [
    keyPath(table.vcenter, name, field),
    keyPath(table.global, "", field),
  ]);
  const spoilt = spoiltSource(table, vcenter, global);
  if (spoilt) return { ...spoilt, causes };

  const hasHalfALogin = (values: Values) => "user" in values || "password" in values;
  const belongsInGlobal = isFromGlobal || (hasHalfALogin(global) && !hasHalfALogin(own));
  return {
    code: "missing-credentials",
    message: `A vCenter has no ${missing.join(" and no ")}, ${stops(table)}.`,
    hint: table.isCsi
      ? "Set user and password, in its section or in [Global]. The driver reads no other Secret."
      : "Set user and password, or name a Secret with both its name and its namespace.",
    path: belongsInGlobal ? keyPath(table.global, "", first) : keyPath(table.vcenter, name, first),
    causes,
  };
}

/** Only INI's families are checked. The check trims and ignores case, although their use does not. */
function* familyErrors(table: VSphereTable, vcenter: VCenter): Generator<StartUpError> {
  if (table.syntax === "yaml") return;
  const families = familiesOf(table, vcenter.effective.ipFamilies).map(trimSpace);
  if (families.every((family) => /^ipv[46]$/i.test(family))) return;
  const fault = families.includes("")
    ? "has an empty item, so the controller crashes"
    : `holds something other than ipv4 and ipv6, ${stops(table)}`;
  yield {
    code: "invalid-choice",
    message: `ip-family ${fault}.`,
    hint: "Write ipv4, ipv6, or both with one comma and no space.",
    path: sourcePath(table, vcenter, "ipFamilies"),
  };
}

/** One vCenter for each place where `field` is written, so that an inherited value is judged once. */
export const oncePerSource = (table: VSphereTable, vcenters: readonly VCenter[], field: string) => [
  ...new Map(vcenters.map((each) => [sourcePath(table, each, field), each])).values(),
];

/** A global key that several vCenters lack is blamed once. */
const oncePerKey = (errors: readonly StartUpError[]) => [
  ...new Map(errors.map((each) => [each.path, each])).values(),
];

export function vcenterErrors(
  table: VSphereTable,
  values: Values,
  options: Options,
): StartUpError[] {
  const global = globalOf(table, values);
  const vcenters = vcentersOf(table, values);
  const errors = [...nullErrors(table, values)];
  if (vcenters.length + errors.length === 0) return [noVCenter(table, values)];
  for (const vcenter of vcenters) {
    const login =
      options.credentials === "external" ? undefined : loginError(table, vcenter, global);
    errors.push(...serverErrors(table, vcenter), ...(login ? [login] : []));
  }
  for (const vcenter of oncePerSource(table, vcenters, "ipFamilies")) {
    errors.push(...familyErrors(table, vcenter));
  }
  return oncePerKey(errors);
}
