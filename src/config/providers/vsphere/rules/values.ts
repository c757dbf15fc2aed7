/** The rules for single values that the controller and the CSI driver share. */
import { parseIp } from "../../../../shared/ip.js";
import type { ValueRule } from "../../../engine/dialect.js";
import type { ValueProblem } from "../../../engine/finding.js";
import { filePath, outOfRange, risky } from "../../../engine/rules.js";
import { trimSpace } from "../../../engine/value-types.js";

// vc1.example.com, vc_1
const HOST_NAME = /^[\p{L}\d_][\p{L}\d_.-]*$/u;
// 192.0.2.400, 192.0.2, vc1..example.com
const BROKEN_NAME = /^\d+\.[\d.]*$|\.\./;
// https://vc1.example.com/sdk, vc1.example.com/, [2001:db8::40]
const WRAPPED_HOST = /^(?:https?:\/\/)?(?:\[([\da-f:]+)\]|([\w.-]+))(?:\/(?:sdk|ui)?\/?)?$/i;

/** What is wrong with a vCenter's address. Go joins it with the port, and checks nothing. */
export function hostProblem(text: string, subject: string): ValueProblem | undefined {
  if (parseIp(text) ?? (HOST_NAME.test(text) && !BROKEN_NAME.test(text))) return undefined;
  const [, ipv6, name] = WRAPPED_HOST.exec(text) ?? [];
  const hasPort = /^[^:]*:\d+$|\]:\d+$/.test(text); // vc1:8443, [2001:db8::40]:8443
  return {
    code: "invalid-host",
    message: `${subject} is not a bare host name or IP address, so the vCenter cannot be reached.`,
    hint: hasPort
      ? "Write the host alone, and put the port in the key port."
      : "Write the host alone, with no scheme, path, brackets or spaces. Each vCenter needs a section of its own.",
    isError: true,
    replacement: ipv6 ?? (name === text ? undefined : name),
  };
}

const OTHER_SERVICES = new Map([
  [80, "plain HTTP"],
  [902, "ESXi's agent"],
  [5480, "the appliance's management page"],
]);

const port: ValueRule = (text, { name }, value) => {
  // YAML's 0 means "inherit".
  if (value === 0) return undefined;
  const number = typeof value === "string" && !/^\d+$/.test(text) ? NaN : Number(value);
  if (!(number >= 1 && number <= 65_535)) {
    const problem = outOfRange(
      name,
      "a number from 1 to 65535",
      "otherwise the vCenter cannot be reached",
    );
    return { ...problem, isError: true };
  }
  const service = OTHER_SERVICES.get(number);
  if (!service) return undefined;
  return risky(
    `${name} is that of ${service}, not of vCenter's API.`,
    "The API is usually on 443.",
  );
};

// 20 bytes (SHA-1) or 32 (SHA-256): 3A:91:0C:…
const THUMBPRINT = /^[\dA-F]{2}(?::[\dA-F]{2}){19}(?:(?::[\dA-F]{2}){12})?$/;

const thumbprint: ValueRule = (text, { name }) => {
  if (THUMBPRINT.test(text)) return undefined;
  // openssl prints "SHA1 Fingerprint=3A:91:…".
  const digits = text.replace(/^sha-?\d+(?: fingerprint=|:)|[\s:-]/gi, "").toUpperCase();
  const respelt = digits.replace(/..(?!$)/g, "$&:");
  return {
    code: "invalid-certificate",
    message: `${name} is compared as text, and no certificate has one of this form.`,
    hint: "Write the whole SHA-1 or SHA-256 fingerprint in upper case, with a colon after every two digits.",
    isError: true,
    replacement: THUMBPRINT.test(respelt) ? respelt : undefined,
  };
};

const datacenters: ValueRule = (text, { name }) => {
  const names = text.split(",").map(trimSpace);
  const code = "invalid-choice";
  const effect = "so no VM is found through it";
  if (names.some((each) => /[;|]/.test(each))) {
    const message = `${name} is split only at commas. This is read as one datacenter, ${effect}.`;
    return {
      code: "list-in-one-value",
      message,
      hint: "Put a comma between the names.",
      isError: true,
    };
  }
  // /north/vm/folder, /north/host/cluster
  if (names.some((each) => /^\/?[^/]+\/(?:vm|host|datastore|network)(?:\/|$)/.test(each))) {
    const message = `${name} seems to hold the path of something inside a datacenter, ${effect}.`;
    return { code, message, hint: "End the path at the datacenter's own name." };
  }
  // "north south" may well be one name, but in "dc1 dc2" the words differ only in their numbers.
  if (names.some((each) => /^([^\s\d]+)\d+ +\1\d+(?: |$)/.test(each))) {
    const message = `${name} is split only at commas. If these are several names, no VM is found in any.`;
    return { code: "list-in-one-value", message, hint: "Put a comma between the names." };
  }
  return undefined;
};

/** For the controller. The CSI driver has a stricter check of its own. */
export const userRule: ValueRule = (text, { name }) => {
  const code = "invalid-user";
  if (text.includes("\\\\")) {
    const message = `${name} is read with two backslashes in it, so the login fails.`;
    return {
      code,
      message,
      hint: "Double a backslash only between double quotes. Or write name@domain.",
      isError: true,
    };
  }
  const hint = "Write name@domain, such as name@vsphere.local.";
  // CORP/svc, svc%40vsphere.local
  if (/^[\w.-]+(?:\/|%40|%5C)[\w.-]+$/i.test(text)) {
    const message = `${name} joins name and domain with something other than @ or a backslash, so the login fails.`;
    return { code, message, hint, isError: true };
  }
  if (text.includes("@") && text.includes("\\")) {
    return { code, message: `${name} names a domain twice, so the login may fail.`, hint };
  }
  if (/[@\\]/.test(text)) return undefined;
  const message = `${name} has no domain, so the login works only if vCenter's default domain holds it.`;
  return { code, message, hint };
};

export function connectionValueRules(): Record<string, ValueRule> {
  const server: ValueRule = (text, { name }) => hostProblem(text, name);
  return {
    server,
    port,
    thumbprint,
    datacenters,
    caFile: filePath({ isDirectoryFatal: true }),
  };
}
