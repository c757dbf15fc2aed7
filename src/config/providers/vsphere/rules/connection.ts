/** How a vCenter is reached and trusted, for both programs. These rules serve the global section and each vCenter's. */
import { isAtLeast } from "../../../../shared/releases.js";
import { FIRST_WITH_OWN_TRUST } from "../csi-keys.js";
import { parseIp } from "../../../../shared/ip.js";
import type { SectionView } from "../../../engine/model.js";
import {
  between,
  filePath,
  mustBeRead,
  rule,
  valueRule,
  type ConfigRule,
  type Details,
} from "../../../engine/rules/index.js";
import { getHost } from "../inherit.js";
import type { VSphereTable } from "../keys.js";
import { getInventory, listHeirs } from "./facts.js";
import { findPlaceholder } from "../../../engine/checks/placeholders.js";
import { TEXT } from "../../../engine/value-types.js";

// vc1.example.com, vc_1
const HOST_NAME = /^[\p{L}\d_][\p{L}\d_.-]*$/u;
// 192.0.2.400, 192.0.2, vc1..example.com
const BROKEN_NAME = /^\d+\.[\d.]*$|\.\./;
// https://vc1.example.com/sdk, vc1.example.com/, [2001:db8::40]
const WRAPPED_HOST = /^(?:https?:\/\/)?(?:\[([\da-f:]+)\]|([\w.-]+))(?:\/(?:sdk|ui)?\/?)?$/i;
// 20 bytes (SHA-1) or 32 (SHA-256): 3A:91:0C:…
const THUMBPRINT = /^[\dA-F]{2}(?::[\dA-F]{2}){19}(?:(?::[\dA-F]{2}){12})?$/;

const TRUST = ["caFile", "thumbprint"];

const OTHER_SERVICES = new Map([
  [80, "plain HTTP"],
  [902, "ESXi's agent"],
  [5480, "the appliance's management page"],
]);

const SECTION_NAME = { name: "The section's name", field: "", type: TEXT };

const isHost = (text: string) =>
  parseIp(text) !== undefined || (HOST_NAME.test(text) && !BROKEN_NAME.test(text));

const BAD_HOST = {
  code: "invalid-host",
  severity: "error",
  hint: "Write the host alone, with no scheme, path, brackets or spaces. Each vCenter needs a section of its own.",
} as const;

/** What is wrong with a vCenter's address. Go joins it with the port, and checks nothing. */
function checkHost(text: string): Details | undefined {
  if (isHost(text)) return undefined;
  // vc1:8443, [2001:db8::40]:8443
  if (/^[^:]*:\d+$|\]:\d+$/.test(text))
    return { hint: "Write the host alone, and put the port in the key port." };
  // The client drops the name in svc@vc1, and reaches the host.
  if (isHost(text.replace(/^[\w.-]+@/, "")))
    return {
      isError: false,
      message: "The vCenter's host has a user's name before it, which is not used.",
    };
  const [, ipv6, name] = WRAPPED_HOST.exec(text) ?? [];
  return { replacement: ipv6 ?? (name === text ? undefined : name) };
}

export function makeConnectionRules(table: VSphereTable): ConfigRule[] {
  const setsInsecure = (view: SectionView) => view.soundSetting("insecure")?.value === true;
  const isInsecure = (view: SectionView) =>
    setsInsecure(view) || setsInsecure(view.model.getView(table.global));
  const isUndone = (view: SectionView) =>
    isInsecure(view) && view.soundSetting("insecure")?.value === false;
  const lacksTrust = (view: SectionView) =>
    listHeirs(table, view, "caFile").some(
      ({ effective }) => ![...TRUST, "insecure"].some((field) => field in effective),
    );
  return [
    valueRule({
      ...BAD_HOST,
      name: "server-form",
      keys: "server",
      explanation: "{key} is not a bare host name or IP address, so the vCenter cannot be reached.",
      check: ({ text }) => checkHost(text),
    }),
    rule({
      ...BAD_HOST,
      name: "section-name-form",
      explanation:
        "The section's name is not a bare host name or IP address, so the vCenter cannot be reached.",
      when: (view) =>
        view.name !== "" &&
        (table.isCsi || (table.syntax === "ini" && !view.nonEmptySetting("server"))),
      check({ name }) {
        const fault = checkHost(name);
        const placeholder = fault && findPlaceholder(name, SECTION_NAME);
        return placeholder ? { ...placeholder, isError: true } : fault;
      },
    }),
    between("port", [1, 65_535], {
      severity: "error",
      // YAML's 0 means "inherit".
      zeroIsUnset: true,
      consequence: "Otherwise the vCenter cannot be reached.",
      // The driver takes a plus sign, and the controller does not.
      when: (view) => !(table.isCsi && /^\+[1-9]\d{0,3}$/.test(view.text("port"))),
    }),
    valueRule({
      name: "port-of-other-service",
      keys: "port",
      code: "risky-setting",
      explanation: "port is that of another service, not of vCenter's API.",
      hint: "The API is usually on 443.",
      check({ value }) {
        const service = OTHER_SERVICES.get(Number(value));
        return service
          ? { message: `port is that of ${service}, not of vCenter's API.` }
          : undefined;
      },
    }),
    valueRule({
      name: "thumbprint-form",
      keys: "thumbprint",
      code: "invalid-certificate",
      severity: "error",
      explanation: "thumbprint is compared as text, and no certificate has one of this form.",
      hint: "Write the whole SHA-1 or SHA-256 fingerprint in upper case, with a colon after every two digits.",
      accepts: [THUMBPRINT],
      check({ text }) {
        // openssl prints "SHA1 Fingerprint=3A:91:…".
        const digits = text.replace(/^sha-?\d+(?: fingerprint=|:)|[\s:-]/gi, "").toUpperCase();
        const respelt = digits.replace(/..(?!$)/g, "$&:");
        return { replacement: THUMBPRINT.test(respelt) ? respelt : undefined };
      },
    }),
    filePath("caFile", { isDirectoryFatal: true }),
    mustBeRead(TRUST, {
      consequence: "The vCenter's certificate is then not trusted, unless a public CA signed it.",
      // An older driver has no such keys for a vCenter, and may trust its CA through the system's store.
      when: (view) =>
        !isInsecure(view) &&
        lacksTrust(view) &&
        (!table.isCsi || isAtLeast(view.model.options.version, FIRST_WITH_OWN_TRUST)),
    }),
    rule({
      name: "insecure-cannot-be-undone",
      at: "insecure",
      code: "ineffective-setting",
      explanation:
        "{key} is true in the global section, which a vCenter cannot undo. Its certificate goes unchecked.",
      hint: "Move the global {key} to the vCenters that need it.",
      when: isUndone,
    }),
    rule({
      name: "insecure-excludes-trust",
      at: TRUST,
      code: "ineffective-setting",
      explanation: "{key} has no effect while {insecure} is true: any certificate is accepted.",
      hint: "Remove {insecure} to have the certificate checked.",
      when: (view) => isInsecure(view) && !isUndone(view),
      check: (view) => TRUST.filter((field) => view.soundSetting(field)).map((at) => ({ at })),
    }),
  ];
}

/** For the global section alone. */
export function makeGlobalRules(table: VSphereTable): ConfigRule[] {
  const listAll = ({ model }: SectionView) => getInventory(model, table).vcenters;
  const addsVCenter = (view: SectionView) => listAll(view).some(({ isFromGlobal }) => isFromGlobal);
  return [
    rule({
      name: "global-server-adds-vcenter",
      at: "server",
      code: "risky-setting",
      explanation:
        "No vCenter has exactly this name, so {key} adds one more, with only the global settings.",
      hint: "Remove the key, and give each vCenter a section.",
      when: (view) => addsVCenter(view) && listAll(view).length > 1,
    }),
    rule({
      name: "global-server-adds-nothing",
      at: "server",
      code: "ineffective-setting",
      explanation: "{key} adds nothing, because a vCenter of this name has a section.",
      hint: "Remove it.",
      when: (view) => view.soundSetting("server") !== undefined && !addsVCenter(view),
    }),
    rule({
      name: "thumbprint-shared",
      at: "thumbprint",
      code: "risky-setting",
      explanation:
        "Several vCenters inherit this thumbprint. Unless they share a certificate, only one can be reached.",
      hint: "Give each vCenter its own thumbprint.",
      when(view) {
        const heirs = listHeirs(table, view, "thumbprint").filter(
          ({ effective }) => effective.thumbprint && !effective.insecure && !effective.caFile,
        );
        return new Set(heirs.map(getHost)).size > 1;
      },
    }),
  ];
}
