/** The controller's rules for logins and IP families, and the list of all its rules. */
import { isAfter } from "../../../../shared/releases.js";
import type { Rules } from "../../../engine/dialect.js";
import { hasNoFinding, type SectionView } from "../../../engine/model.js";
import { mustBeRead, rule, valueRule, type ConfigRule } from "../../../engine/rules/index.js";
import {
  hasGlobalSource,
  LOGIN_FIELDS,
  namesSecret,
  SECRET_FIELDS,
  toStrings,
} from "../inherit.js";
import type { ControllerTable } from "../keys.js";
import { listFamilies } from "../read.js";
import { makeConnectionRules, makeGlobalRules } from "./connection.js";
import { makeCopyRule, makeDatacenterRules, makeSearchRules } from "./datacenters.js";
import { getInventory, listHeirs, makeHooks } from "./facts.js";
import { makeLabelRules } from "./labels.js";
import { makeNodeRules, makePublicNetworkRule } from "./nodes.js";
import { isUnusedByNsx, makeNsxRules } from "./nsx.js";

function makeFamilyRules(table: ControllerTable): ConfigRule[] {
  const isIni = table.syntax === "ini";
  const listMeant = (view: SectionView) => listFamilies(table, view.value("ipFamilies"));
  const listSound = (view: SectionView) =>
    view.lastSetting("ipFamilies") && view.all("ipFamilies").every(hasNoFinding)
      ? listMeant(view)
      : [];
  return [
    valueRule({
      name: "ip-family-choice",
      keys: "ipFamilies",
      code: "invalid-choice",
      severity: "error",
      explanation:
        "{key} has an item that is not exactly ipv4 or ipv6. It matches no address, so Nodes get none.",
      hint: isIni
        ? "Write ipv4, ipv6, or both with one comma, in lower case and with no space."
        : "Make each family an item of the list, in lower case.",
      check({ text, value, key: { choices = [] } }) {
        const areKnown = (families: readonly string[]) =>
          families.length > 0 && families.every((each) => choices.includes(each));
        // INI gives the whole list as one text, and YAML gives each item.
        if (areKnown(isIni ? listFamilies(table, value) : [text])) return undefined;
        const meant = text.toLowerCase().match(/[^\s,]+/g) ?? [];
        return areKnown(meant) ? { replacement: isIni ? meant.join(",") : meant } : {};
      },
    }),
    mustBeRead("ipFamilies", {
      consequence: "Nodes then get no IPv6 address.",
      when: (view) =>
        listMeant(view).includes("ipv6") &&
        listHeirs(table, view, "ipFamilies").some(
          ({ effective }) => !toStrings(effective.ipFamilies).includes("ipv6"),
        ),
    }),
    rule({
      name: "ip-family-empty-item",
      at: "ipFamilies",
      code: "invalid-choice",
      severity: "error",
      explanation:
        "{key} has an empty item, so the controller does not start or Nodes get no addresses.",
      hint: "Name each family once.",
      when: (view) => listSound(view).includes(""),
    }),
    rule({
      name: "ip-family-dual-stack",
      at: "ipFamilies",
      code: "risky-setting",
      explanation:
        "With two families, the controller starts only if ENABLE_ALPHA_DUAL_STACK is set in its environment.",
      hint: "Set that variable. Every VM then needs an address of each family.",
      when: (view) => listSound(view).length > 1 && !listSound(view).includes(""),
      // A repeated family counts as a second one.
      check: (view) =>
        new Set(listSound(view)).size < listSound(view).length
          ? { code: "invalid-choice", hint: "Name each family once." }
          : {},
    }),
  ];
}

function makeLoginRules(table: ControllerTable): ConfigRule[] {
  const readGlobal = ({ model }: SectionView) => getInventory(model, table).global;
  const hasOtherLogin = (view: SectionView) =>
    hasGlobalSource(readGlobal(view)) ||
    "password" in readGlobal(view) ||
    Boolean(view.soundSetting("password"));
  const countSecretKeys = (view: SectionView) =>
    SECRET_FIELDS.filter((field) => view.nonEmptySetting(field)).length;
  const isShadowed = (view: SectionView) =>
    hasGlobalSource(readGlobal(view)) || namesSecret(view.valuesAsGoReads());
  const badName = {
    code: "invalid-choice",
    severity: "error",
    explanation: "{key} is not a name that Kubernetes allows, so the login is never found.",
    hint: "Write the name alone, in lower case. The namespace has a key of its own.",
  } as const;
  return [
    // The CSI driver has a stricter check of its own.
    valueRule({
      name: "user-form",
      keys: "user",
      code: "invalid-user",
      explanation:
        "user has no domain, so the login works only if vCenter's default domain holds it.",
      hint: "Write name@domain, such as name@vsphere.local.",
      // The controller logs in with a certificate that stands in place of the user.
      accepts: [/^-----BEGIN CERTIFICATE-----/m],
      check({ text }) {
        if (text.includes("\\\\")) {
          const hint = "Double a backslash only between double quotes. Or write name@domain.";
          return {
            message: "user is read with two backslashes in it, so the login fails.",
            hint,
            isError: true,
          };
        }
        // CORP/svc, svc%40vsphere.local
        if (/^[\w.-]+(?:\/|%40|%5C)[\w.-]+$/i.test(text)) {
          return {
            message:
              "user joins name and domain with something other than @ or a backslash, so the login may fail.",
          };
        }
        if (text.includes("@") && text.includes("\\"))
          return { message: "user names a domain twice, so the login may fail." };
        return /[@\\]/.test(text) ? undefined : {};
      },
    }),
    // vc-login, vc1.example.com
    valueRule({
      ...badName,
      name: "secret-name-form",
      keys: "secretName",
      accepts: [/^[a-z\d](?:[a-z\d.-]{0,251}[a-z\d])?$/],
    }),
    // kube-system
    valueRule({
      ...badName,
      name: "secret-namespace-form",
      keys: "secretNamespace",
      accepts: [/^[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$/],
    }),
    rule({
      name: "secret-half",
      code: "ineffective-setting",
      explanation:
        "A Secret counts only with both {secretName} and {secretNamespace} in one section, so this one is not used.",
      hint: "Add the missing one beside this key. It is not inherited.",
      when: (view) => countSecretKeys(view) === 1 && hasOtherLogin(view),
      check: (view) => ({ at: SECRET_FIELDS.filter((field) => view.nonEmptySetting(field)) }),
    }),
    rule({
      name: "secret-beside-directory",
      code: "ineffective-setting",
      explanation:
        "A Secret and a secrets directory cancel each other out, so only user and password count.",
      hint: "Keep one of the two.",
      when: (view) =>
        view.section === table.global &&
        "secretsDirectory" in readGlobal(view) &&
        countSecretKeys(view) === 2 &&
        hasOtherLogin(view),
      check: () => ({ at: [...SECRET_FIELDS, "secretsDirectory"] }),
    }),
    rule({
      name: "secret-shadows-login",
      at: LOGIN_FIELDS,
      code: "shadowed-credentials",
      explanation: "With a Secret or a secrets directory, no vCenter inherits the global {key}.",
      hint: "Keep the login in one place.",
      when: isShadowed,
      check(view) {
        const login = LOGIN_FIELDS.flatMap((field) => view.soundSetting(field) ?? []);
        if (view.section === table.global && !view.soundSetting("server"))
          return login.map((at) => ({ at }));
        const message =
          "A login in the file is tried before the one in the Secret, so a stale password here can lock the account.";
        return login.slice(-1).map((at) => ({ at, message }));
      },
    }),
    rule({
      name: "secret-name-swapped",
      at: "secretName",
      code: "risky-setting",
      explanation:
        "{key} is the name of a namespace. If the two are swapped, the login is never found.",
      hint: "Swap it with {secretNamespace}.",
      when: (view) =>
        view.text("secretName") === "kube-system" && view.text("secretNamespace") !== "kube-system",
    }),
  ];
}

export function makeControllerRules(table: ControllerTable): Rules {
  const ofVCenter = [
    ...makeConnectionRules(table),
    ...makeDatacenterRules(table),
    ...makeFamilyRules(table),
    ...makeLoginRules(table),
  ];
  const onlyGlobal = [
    valueRule({
      name: "secrets-directory-path",
      keys: "secretsDirectory",
      code: "invalid-path",
      explanation:
        "{key} is not an absolute path. If it is not found in the container, it is dropped, and there is no login.",
      hint: "Write the path at which it is mounted in the Pod.",
      accepts: [/^\//],
    }),
    valueRule({
      name: "api-unused",
      keys: ["apiDisable", "apiBinding"],
      code: "ineffective-setting",
      explanation: "{key} is read, but the controller never uses it.",
      hint: "Remove it.",
      when: ({ model }) => isAfter(model.options.version, "1.23.0"),
      check: () => ({ isDead: true }),
    }),
  ];
  const hooks = makeHooks(table);
  return {
    sections: [
      { section: table.global, rules: [...ofVCenter, ...onlyGlobal, ...makeGlobalRules(table)] },
      { section: table.vcenter, rules: ofVCenter },
      { section: table.labels, rules: makeLabelRules() },
      { section: table.nodes, rules: makeNodeRules(table) },
      ...makeNsxRules(table.nsx),
      {
        section: table.root,
        rules: [makeCopyRule(table), makePublicNetworkRule(table), ...makeSearchRules(table)],
      },
    ],
    spelling: {
      advice: [
        [
          /^(?:clusterid|clusterdistribution|topologycategories|migrationdatastoreurl)$/,
          "Only the CSI driver reads it. If this is the driver's file, name the consumer csi.",
        ],
        [
          /^(?:workingdir|folder|(?:default)?datastore|resourcepool(?:path)?|vmuuid|vmname)$/,
          "Only Kubernetes' former built-in provider read it. Remove it.",
        ],
      ],
    },
    ...hooks,
    isUnused: (setting, view) =>
      view.section === table.nsx.nsxt
        ? isUnusedByNsx(table.nsx, setting, view)
        : hooks.isUnused(setting, view),
  };
}
