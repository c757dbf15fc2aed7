/** What both the controller and the CSI driver refuse in a vCenter, once they have decoded their file. */
import { atStartUp, type Refusal, type StartUpRow } from "../../engine/rules/index.js";
import {
  joinPath,
  findKeyCalled,
  formatSectionPath,
  type Section,
  type Values,
} from "../../engine/table.js";
import { toText, trimSpace } from "../../engine/value-types.js";
import {
  getSection,
  hasGlobalSource,
  listNamed,
  listVCenters,
  LOGIN_FIELDS,
  namesSecret,
  readGlobal,
  SECRET_FIELDS,
  type VCenter,
} from "./inherit.js";
import { WORKSPACE, type VSphereTable } from "./keys.js";
import { listFamilies } from "./read.js";

export interface DecodedFile {
  readonly values: Values;
  readonly global: Values;
  readonly vcenters: readonly VCenter[];
}

export const spellKey = (section: Section, field: string) =>
  findKeyCalled(section, field)?.name ?? field;
export const formatKeyPath = (section: Section, name: string, field: string) =>
  joinPath(formatSectionPath("", section, name), spellKey(section, field));

/** Where the vCenter's value of `field` is written: in its own section, or else in the global one. */
export function findSourcePath(table: VSphereTable, { name, own }: VCenter, field: string): string {
  return field in own
    ? formatKeyPath(table.vcenter, name, field)
    : formatKeyPath(table.global, "", field);
}

/** One vCenter for each place where `field` is written, so that an inherited value is checked once. */
export const keepOnePerSource = (
  table: VSphereTable,
  vcenters: readonly VCenter[],
  field: string,
) => [...new Map(vcenters.map((each) => [findSourcePath(table, each, field), each])).values()];

/** What the vCenter lacks of `user` and `password`, unless a Secret or a directory supplies them. */
export function listMissingLogin({ effective }: VCenter, global: Values): string[] {
  return namesSecret(effective) || hasGlobalSource(global)
    ? []
    : LOGIN_FIELDS.filter((field) => effective[field] === undefined);
}

const describeStop = ({ isCsi }: VSphereTable) =>
  `so the ${isCsi ? "driver" : "controller"} does not start`;

/** Why Go finds no login for the vCenter, if it finds none. */
function explainMissingLogin(table: VSphereTable, vcenter: VCenter, global: Values): Refusal[] {
  const missing = listMissingLogin(vcenter, global);
  if (missing[0] === undefined) return [];
  const listPaths = (field: string) =>
    [
      formatKeyPath(table.vcenter, vcenter.name, field),
      formatKeyPath(table.global, "", field),
    ] as const;
  const causes = [...missing, ...SECRET_FIELDS, "secretsDirectory"].flatMap(listPaths);

  // A Secret or a directory may have been meant to supply the login, although Go does not count it.
  const [name, namespace, directory] = [...SECRET_FIELDS, "secretsDirectory"].map((field) =>
    spellKey(table.global, field),
  );
  const findHalf = (values: Values) => SECRET_FIELDS.find((field) => field in values);
  const effect = `That leaves no login, ${describeStop(table)}.`;
  if (global.secretsDirectory !== undefined && findHalf(global)) {
    const message = `A Secret and ${directory} cancel each other out. ${effect}`;
    return [
      {
        code: "conflicting-credentials",
        message,
        hint: "Keep one of the two.",
        path: listPaths("secretsDirectory")[1],
        causes,
      },
    ];
  }
  const half = findHalf(vcenter.own) ?? findHalf(global);
  if (half) {
    const message = `A Secret counts only with both ${name} and ${namespace} in one section. ${effect}`;
    return [
      {
        message,
        hint: "Add the missing one beside this key.",
        path: findSourcePath(table, vcenter, half),
        causes,
      },
    ];
  }

  const hasHalfALogin = (values: Values) => "user" in values || "password" in values;
  const belongsInGlobal =
    vcenter.isFromGlobal || (hasHalfALogin(global) && !hasHalfALogin(vcenter.own));
  const message = `A vCenter has no ${missing.join(" and no ")}, ${describeStop(table)}.`;
  return [{ message, path: listPaths(missing[0])[belongsInGlobal ? 1 : 0], causes }];
}

/** What YAML gives as null, where the controller expects a block. */
function* findNullBlocks(table: VSphereTable, { values, global }: DecodedFile): Generator<Refusal> {
  const server = toText(global.server);
  if ("vcenters" in values && !values.vcenters && server !== "") {
    yield {
      message: "vcenter is empty, so the controller crashes.",
      hint: "Remove the line, or add a vCenter below it.",
      path: table.vcenter.name,
    };
  }
  for (const [name, written] of listNamed(values, "vcenters")) {
    if (!written && (name !== server || server === ""))
      yield { path: formatSectionPath("", table.vcenter, name) };
  }
  for (const [name, written] of listNamed(values, "loadBalancerClass")) {
    if (!written)
      yield {
        message: "This class is empty, so the controller crashes.",
        hint: "Give it a key, or remove it.",
        path: `loadBalancerClass/${name}`,
      };
  }
}

export function makeStartUpChecks(
  table: VSphereTable,
  ownRows: readonly StartUpRow<DecodedFile>[] = [],
) {
  const stop = describeStop(table);
  const isYaml = table.syntax === "yaml";
  const ofYaml: StartUpRow<DecodedFile>[] = [
    {
      name: "block-is-null",
      code: "missing-key",
      explanation: "This vCenter's entry is empty, so the controller crashes.",
      hint: "Give it a server, on a line that is indented further than its name.",
      check: (file) => findNullBlocks(table, file),
    },
    {
      name: "vcenter-without-server",
      code: "missing-key",
      explanation: `This vCenter has no server, ${stop}.`,
      hint: "Add server with its host name. In YAML, the entry's name does not stand in for it.",
      *check({ vcenters }) {
        for (const { name } of vcenters.filter(({ effective }) => effective.server === undefined)) {
          const isSection = table.root.sections?.some((section) => section.name === name);
          const hint = `Indented like this, ${name} is the name of a vCenter. Move it to the top level.`;
          yield { path: formatKeyPath(table.vcenter, name, "server"), ...(isSection && { hint }) };
        }
      },
    },
  ];
  const ofIni: StartUpRow<DecodedFile>[] = [
    {
      name: "vcenter-without-name",
      code: "missing-key",
      explanation: `[VirtualCenter] has no name, ${stop}.`,
      hint: 'Write [VirtualCenter "HOST"].',
      path: table.vcenter.name,
      when: ({ vcenters }) => vcenters.some(({ name }) => name === ""),
    },
  ];
  // Only INI's families are checked. The check trims and ignores case, although their use does not.
  const families: StartUpRow<DecodedFile> = {
    name: "ip-family-refused",
    code: "invalid-choice",
    explanation: `ip-family holds something other than ipv4 and ipv6, ${stop}.`,
    hint: "Write ipv4, ipv6, or both with one comma and no space.",
    *check({ vcenters }) {
      for (const vcenter of keepOnePerSource(table, vcenters, "ipFamilies")) {
        const items = listFamilies(table, vcenter.effective.ipFamilies).map(trimSpace);
        const path = findSourcePath(table, vcenter, "ipFamilies");
        if (items.includes(""))
          yield { path, message: "ip-family has an empty item, so the controller crashes." };
        else if (!items.every((family) => /^ipv[46]$/i.test(family))) yield { path };
      }
    },
  };
  return atStartUp<DecodedFile>(
    (values) => ({
      values,
      global: readGlobal(table, values),
      vcenters: listVCenters(table, values),
    }),
    [
      {
        name: "no-vcenter",
        code: "missing-key",
        explanation: `The file names no vCenter, ${stop}.`,
        hint: isYaml
          ? "Under vcenter, add an entry with a name and, below that, its server."
          : 'Add a section [VirtualCenter "HOST"].',
        path: table.vcenter.name,
        causes: [formatKeyPath(table.global, "", "server")],
        when: ({ values, vcenters }) =>
          vcenters.length + listNamed(values, "vcenters").length === 0,
        check({ values }) {
          if (getSection(values, "guestCluster").endpoint) {
            const message =
              "The file has [GC] and no vCenter, so only the driver of a Tanzu guest cluster can use it. parseConfig does not read such a file.";
            return [{ message, path: "GC", isError: false }];
          }
          const message = `[Workspace] is not read, and the file names no other vCenter, ${stop}.`;
          return [values.workspace ? { message, path: WORKSPACE.name } : {}];
        },
      },
      ...(isYaml ? ofYaml : ofIni),
      {
        name: "no-login",
        code: "missing-credentials",
        explanation: `A vCenter has no whole login, ${stop}.`,
        hint: table.isCsi
          ? "Set user and password, in its section or in [Global]. The driver reads no other Secret."
          : "Set user and password, or name a Secret with both its name and its namespace.",
        when: (_, { credentials }) => credentials !== "external",
        // A global key that several vCenters lack is blamed once.
        check: ({ vcenters, global }) =>
          new Map(
            vcenters
              .flatMap((each) => explainMissingLogin(table, each, global))
              .map((each) => [each.path, each]),
          ).values(),
      },
      ...(isYaml || table.isCsi ? [] : [families]),
      ...ownRows,
    ],
  );
}
