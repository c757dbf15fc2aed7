import { readFileSync } from "node:fs";
import { Secret } from "../../src/config/index.js";

/** The keys, types, defaults and releases that were recorded from the Go readers. */
export const goKeys = JSON.parse(
  readFileSync(new URL("../cases/conf-keys.json", import.meta.url), "utf8"),
);

export const UUID = "d24a9e17-63bf-4c08-9f51-7a0e8b3c6d92";

/** Seven lines that log in. */
export const LOGIN = `[Global]
auth-url = https://keystone.example.com:5000/v3
username = k8s-svc
password = Tr4il-mix
region = RegionOne
tenant-id = 5d1c7e0a9b2f4c638e4a1f7b3d9c2e60
domain-name = Default
`;

export const codes = (diagnostics) => diagnostics.map(({ code }) => code);
export const errorsOf = (diagnostics) => diagnostics.filter(({ severity }) => severity === "error");

const isZero = (value) => !value || value.length === 0;

function fieldOf(key) {
  if (key === "cafilecontents") return "caFileContents";
  const field = key.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  return /delay|timeout/.test(key) ? `${field}Ms` : field;
}

/** A config in the form of the cases: `Section.key` to value, without what is empty. */
export function flatten({ namedGlobals, loadBalancerClass, ...plain }) {
  const named = { Global: namedGlobals, LoadBalancerClass: loadBalancerClass };
  const flat = {};
  for (const { section, key } of goKeys.keys) {
    const scopes = [
      ["", plain[section[0].toLowerCase() + section.slice(1)]],
      ...Object.entries(named[section] ?? {}),
    ];
    for (const [name, values] of scopes) {
      const held = values?.[fieldOf(key)];
      const value = held instanceof Secret ? held.reveal() : held;
      if (!isZero(value)) flat[`${section}${name && `/${name}`}.${key}`] = value;
    }
  }
  return flat;
}

const trim = (text) => text.replace(/^\p{White_Space}+|\p{White_Space}+$/gu, "");
const RETYPED = {
  "tls-insecure": (text) => text === "true",
  "address-sort-order": (text) => text.split(/[,\p{White_Space}]+/u).filter(Boolean),
  "search-order": (text) => text.split(",").map(trim),
};

/** Go's values, with the three that `CloudConf` types further. */
export function retyped(values) {
  const entries = Object.entries(values).map(([path, value]) => [
    path.replace(/^(\w+)\/\.(?=[^.]*$)/, "$1."),
    RETYPED[path.split(".").at(-1)]?.(value) ?? value,
  ]);
  return Object.fromEntries(entries.filter(([, value]) => !isZero(value)));
}

export const VIA_YAML = "[Global]\nuse-clouds = true\ncloud = prod\n";

export const CLOUDS_YAML = `clouds:
  prod:
    auth:
      auth_url: https://keystone.example.com/v3
      application_credential_id: c03f9a6e71b84d2fa5e8167b9d4c0e32
      application_credential_secret: s3cret
    region_name: RegionOne
`;

/** `LOGIN` with `line` in place of the line of `key`. */
export const loginWith = (key, line) => LOGIN.replace(new RegExp(`^${key} =.*`, "m"), () => line);

/** Each diagnostic as `line severity code`. */
export const brief = (diagnostics) =>
  diagnostics.map(({ line, severity, code }) => `${line} ${severity} ${code}`);
