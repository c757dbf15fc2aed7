/** The flags, variables and image of each controller and driver. */
import type { Component } from "../model/component.js";
import { readField } from "../model/fields.js";
import { isAtLeast } from "../../shared/releases.js";
import type { Settings } from "../model/settings.js";
import { makeTableCheck } from "./check-table.js";
import { CONTROLLER_FLAGS } from "./common-flags.js";
import type { ClusterRule, Finding } from "./rule.js";
import type { SettingTable } from "./tables.js";

const consequence = "the program does not start";

function checkComponent(
  component: Component,
  table: SettingTable | undefined,
  settings: Settings,
  release = component.release,
): Finding[] {
  const { isRebuilt, workload } = component;
  if (!table || (isRebuilt && workload.state === "running")) return [];
  const check = makeTableCheck({ table, program: component.program.name, release, consequence });
  return check(settings).map((problem) => ({
    ...problem,
    object: component.ref,
    ...(isRebuilt && workload.state !== "down"
      ? { severity: "warning" }
      : problem.severity === "error" && { stops: component }),
  }));
}

/** The kinds of lock that are gone, and the release of Kubernetes that dropped each. */
const OLD_LOCKS = new Map([
  ["endpoints", "1.24"],
  ["configmaps", "1.24"],
  ["endpointsleases", "1.28"],
  ["configmapsleases", "1.28"],
]);

export const FLAG_RULES: readonly ClusterRule[] = [
  {
    name: "component-flags",
    code: "bad-setting-value",
    severity: "error",
    explanation:
      "A controller's or a driver's flag is missing, has a value that it refuses, or is not in its release.",
    needs: ["Workload"],
    *check({ components, controllers }) {
      for (const each of controllers)
        yield* checkComponent(each, CONTROLLER_FLAGS, each.flags, each.libraryRelease);
      for (const each of components) yield* checkComponent(each, each.program.flags, each.flags);
    },
  },
  {
    name: "component-variables",
    code: "bad-setting-value",
    severity: "error",
    explanation: "The same, for its environment variables.",
    needs: ["Workload"],
    check: ({ components }) =>
      components.flatMap((each) => checkComponent(each, each.program.variables, each.environment)),
  },
  {
    name: "old-lock-kind",
    code: "setting-not-in-release",
    severity: "error",
    explanation:
      "--leader-elect-resource-lock names a kind of lock that the controller's release no longer has.",
    needs: ["Workload"],
    *check({ controllers }) {
      for (const controller of controllers) {
        const { flags, libraryRelease, ref } = controller;
        const removed = OLD_LOCKS.get(flags.get("--leader-elect-resource-lock") ?? "");
        if (!removed || !libraryRelease || !isAtLeast(libraryRelease, removed)) continue;
        if (flags.isOn("--leader-elect", true) !== true) continue;
        yield {
          object: ref,
          stops: controller,
          message: `--leader-elect-resource-lock names a kind of lock that was removed in ${removed}, so ${consequence}.`,
          hint: "Set it to leases, and let the controller's account get, create and update Leases.",
        };
      }
    },
  },
  {
    name: "proxy-without-exceptions",
    code: "risky-cluster-setting",
    severity: "warning",
    explanation: "A component has HTTPS_PROXY and no NO_PROXY.",
    needs: ["Workload"],
    check: ({ components }) =>
      components
        .filter(
          ({ environment }) =>
            ["HTTPS_PROXY", "https_proxy"].some((name) => environment.isSet(name)) &&
            ["NO_PROXY", "no_proxy"].every((name) => environment.isUnset(name)),
        )
        .map(({ ref }) => ({
          object: ref,
          message:
            "HTTPS_PROXY is set and NO_PROXY is not, so calls to the API server go to the proxy too.",
          hint: "Set NO_PROXY to the Services' range, the metadata service's address, and any cloud host that is reached directly.",
        })),
  },
  {
    name: "replicas-without-election",
    code: "several-controllers",
    severity: "warning",
    explanation: "A controller has several Pods, and no election among them.",
    needs: ["Workload"],
    check: ({ controllers }) =>
      controllers
        .filter(
          ({ flags, workload }) =>
            workload.replicas > 1 && flags.isOn("--leader-elect", true) === false,
        )
        .map(({ ref }) => ({
          object: ref,
          message:
            "--leader-elect is false while the controller has several Pods, so all of them work at once, and can make a thing twice.",
          hint: "Set --leader-elect=true, or run one Pod.",
        })),
  },
  {
    name: "image-without-release",
    code: "risky-cluster-setting",
    severity: "warning",
    explanation: "A component's image is empty, or has a tag that names no release.",
    needs: ["Workload"],
    *check({ components }) {
      for (const { container, cloud, ref } of components) {
        const image = readField(container.fields, "image");
        if (image === null || image === "") {
          yield {
            object: ref,
            code: "required-setting-missing",
            severity: "error",
            message: "The container's image is empty, so the API server refuses the workload.",
            hint: "Name the image. A chart that picks it by the cluster's release may not know yours, so set its tag.",
          };
        } else if (cloud && ["latest", "master"].includes(container.tag)) {
          yield {
            object: ref,
            message: `The image's tag is ${container.tag}, which may be an untested build or one that is years old.`,
            hint: "Name a release in the tag, and use the manifests of that release.",
          };
        }
      }
    },
  },
];
