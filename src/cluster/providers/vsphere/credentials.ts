/** Whether the controller finds each vCenter's login in the Secret that its config names. */
import type { Cluster } from "../../model/cluster.js";
import type { Component } from "../../model/component.js";
import type { KubeItem } from "../../model/inventory.js";
import { listRunning, seemsToWork } from "../../model/queries.js";
import { listKeys, readStored } from "../../model/stored.js";
import type { ClusterRule, Finding, Gap } from "../../rules/rule.js";
import { reportAbsent } from "../../rules/wiring.js";
import type { ObjectName } from "../../types.js";
import { CONTROLLER, hasLoginVariables, readVSphereConfig } from "./programs.js";

/** From these, `server_N`, `username_N` and `password_N` serve a host that a key cannot spell, such as an IPv6 address. */
const FIRST_WITH_NUMBERED_KEYS = ["1.24.3", "1.25"];
/** From these, one line break at the end of `SERVER.username` or `SERVER.password` is dropped. */
const FIRST_THAT_TRIMS = ["1.24.3", "1.26"];

const KNOWN_KEY =
  /(?:username|password|vc-session-manager-(?:url|token))$|^(?:server|username|password)_./;

type Problem = Omit<Finding, "object">;

/** The keys that hold the login for `server`, or nothing if the input withholds what would tell. */
function findLoginKeys(
  controller: Component,
  secret: KubeItem,
  server: string,
): string[] | undefined {
  const numbered = listKeys(secret).filter(
    (key) => key.startsWith("server_") && controller.isAtLeast(FIRST_WITH_NUMBERED_KEYS),
  );
  const own = numbered.find((key) => readStored(secret, key) === server);
  if (own) return ["username", "password"].map((part) => own.replace("server", part));
  if (numbered.some((key) => readStored(secret, key) === undefined)) return undefined;
  const manager = `${server}.vc-session-manager-url`;
  return listKeys(secret).includes(manager) && controller.isAtLeast("1.34")
    ? [manager]
    : [`${server}.username`, `${server}.password`];
}

function checkLogin(controller: Component, secret: KubeItem, server: string): Problem | undefined {
  const keys = listKeys(secret);
  const wanted = findLoginKeys(controller, secret, server) ?? [];
  // The vCenter's host is a value of the config, so it is not shown.
  const describeKeys = (some: string[]) =>
    some
      .map((key) =>
        key.startsWith(`${server}.`)
          ? `SERVER${key.slice(server.length)}`
          : key.replace(/_.*/, "_N"),
      )
      .join(" and ");
  const lacking = wanted.filter((key) => !keys.includes(key) || readStored(secret, key) === "");
  if (lacking.length > 0) {
    return {
      message:
        `The Secret has no value under ${describeKeys(lacking)} for a vCenter of the config, ` +
        "so the controller cannot log in and initialises no Node.",
      hint: "SERVER is the vCenter's server, exactly as the config spells it. From 1.25, the keys server_N, username_N and password_N serve too.",
    };
  }
  const padded = wanted.filter((key) => {
    const text = readStored(secret, key) ?? "";
    const isTrimmed = key.startsWith(`${server}.`) && controller.isAtLeast(FIRST_THAT_TRIMS);
    return /[\r\n]$/.test(isTrimmed ? text.replace(/\n$/, "") : text);
  });
  if (padded.length > 0) {
    return {
      code: "bad-setting-value",
      message: `The Secret has a line break at the end of ${describeKeys(padded)}, which the controller sends along, so vCenter refuses the login.`,
      hint: "Make the Secret again. `echo` adds a line break before base64, and `echo -n` does not.",
    };
  }
  if (keys.every((key) => KNOWN_KEY.test(key))) return undefined;
  return {
    code: "unknown-setting-name",
    // It keeps what it had read before the stray key, so a later try may succeed.
    severity: "warning",
    message:
      "The Secret has a key that is neither SERVER.username nor SERVER.password, and the controller's reading of it fails on that.",
    hint: "Keep only the logins in this Secret.",
  };
}

/** A name that Kubernetes would take. Anything else may be a stray secret, and the config's own check reports it. */
const OBJECT_NAME = /^[a-z\d][a-z\d.-]{0,252}$/;

function* checkSecrets(cluster: Cluster, controller: Component): Generator<Finding | Gap> {
  const config = hasLoginVariables(controller) ? undefined : readVSphereConfig(controller)?.value;
  const directory = config?.secretsDirectory ? controller.open(config.secretsDirectory) : undefined;
  for (const { server, password, secretName = "", secretNamespace = "" } of config?.vcenters ??
    []) {
    // The file's own login is tried first.
    if (password) continue;
    let holder: ObjectName | undefined =
      directory?.state === "directory" ? directory.holder : undefined;
    if (OBJECT_NAME.test(secretName) && OBJECT_NAME.test(secretNamespace))
      holder = { kind: "Secret", namespace: secretNamespace, name: secretName };
    const secret = holder && cluster.inventory.find(holder);
    const problem = secret && checkLogin(controller, secret, server);
    if (problem)
      yield {
        ...problem,
        ...(seemsToWork(cluster, controller) && { severity: "warning" }),
        object: secret.ref,
        related: [controller.ref],
      };
    if (!holder || secret) continue;
    const usedBy =
      config?.format === "yaml"
        ? "The config's secretName, with secretNamespace,"
        : "The config's secret-name, with secret-namespace,";
    const absent = reportAbsent(cluster, controller, {
      holder,
      usedBy,
      consequence: "the controller cannot log in",
      isFailing:
        controller.workload.state === "down" ||
        (cluster.nodes.length > 0 && cluster.nodes.every((node) => node.isUninitialized)),
    });
    if ("lacks" in absent) yield absent;
    // The controller's Pod is ready all the same, so its running refutes nothing.
    else
      yield {
        code: "missing-object",
        object: holder,
        related: [controller.ref],
        severity: absent.severity ?? "error",
        message: absent.message,
        hint: absent.hint,
      };
  }
}

export const CREDENTIAL_RULES: readonly ClusterRule[] = [
  {
    name: "vsphere-credentials",
    code: "missing-object-key",
    severity: "error",
    explanation:
      "The Secret that the controller's config names is missing, or has no usable login under a vCenter's name.",
    needs: ["Workload"],
    check: (cluster) =>
      listRunning(cluster, CONTROLLER).flatMap((controller) => [
        ...checkSecrets(cluster, controller),
      ]),
  },
];
