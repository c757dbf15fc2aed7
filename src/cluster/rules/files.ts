/** The files that a component opens: its config, the paths inside that, and the host's directories. */
import { listChoices } from "../../shared/text/words.js";
import { validateConfig } from "../../config/index.js";
import { quoteText } from "../../shared/result.js";
import type { Cluster } from "../model/cluster.js";
import type { Component } from "../model/component.js";
import { listConfigFiles, type NamedFile, prepareConfig } from "../model/configs.js";
import { readList, readText } from "../model/fields.js";
import { seemsToWork } from "../model/queries.js";
import { findMount } from "../model/stored.js";
import type { ClusterRule, Finding, Gap } from "./rule.js";
import { describeHolder, describeKeys } from "./wiring.js";

function checkFile(
  component: Component,
  { namedBy, path, file, mayBeInImage }: NamedFile,
): (Finding | Gap)[] {
  const opens = `${namedBy} makes ${component.program.name} open ${path ?? "a file"}`;
  const common = { stops: component, related: [component.ref] };
  switch (file.state) {
    case "no-such-key":
      return [
        {
          ...common,
          code: "missing-object-key",
          object: file.holder,
          message:
            `${opens}, but the ${describeHolder(file.holder)} gives no key ${path ? quoteText(file.key) : "of that name"} there. ` +
            describeKeys(file.files),
          hint: "A key becomes a file of the same name. Rename the key, or change the path.",
        },
      ];
    case "directory":
      return [
        {
          ...common,
          object: file.holder,
          message: `${opens}, which is a directory: the whole ${describeHolder(file.holder)} is mounted there.`,
          hint: "Add the key's name to the path, or mount that one key with subPath.",
        },
      ];
    case "not-mounted": {
      // A webhook may add the volume when the Pod is made.
      const isInjected = Object.keys(component.workload.annotations).some((name) =>
        /vault|inject/.test(name),
      );
      const mounts = readList(component.container.fields, "volumeMounts").map((each) =>
        quoteText(readText(each, "mountPath") ?? ""),
      );
      return [
        {
          object: component.ref,
          stops: component,
          severity: isInjected || mayBeInImage ? "warning" : "error",
          message: `${opens}, but no volume is mounted there, so the container has no such file${mayBeInImage ? " unless its image does" : ""}.`,
          hint:
            "Mount the Secret or ConfigMap that holds it (volumeMounts)" +
            `${mounts.length > 0 ? `, or use a path under ${listChoices(mounts)}` : ""}.`,
        },
      ];
    }
    default:
      return [];
  }
}

function checkConfig(cluster: Cluster, component: Component): (Finding | Gap)[] {
  const prepared = prepareConfig(component);
  if (!prepared) {
    return listConfigFiles(component).flatMap(({ file, path }): Gap[] =>
      file.state === "unknown"
        ? [{ lacks: file.holder ?? { kind: "File", name: path ?? "config" } }]
        : [],
    );
  }
  const { files, input, options } = prepared;
  const isWorking = seemsToWork(cluster, component);
  return validateConfig(input, options).map(({ hint = "", ...diagnostic }) => {
    const { holder = component.ref, key = "" } =
      files.find((each) => each.key === diagnostic.source) ?? files[0] ?? {};
    return {
      ...diagnostic,
      ...(isWorking && { severity: "warning" }),
      hint,
      object: holder,
      related: [component.ref],
      source: key,
    };
  });
}

export const FILE_RULES: readonly ClusterRule[] = [
  {
    name: "config-path",
    code: "file-not-mounted",
    severity: "error",
    explanation: "The path at which a component opens its config leads to no file.",
    needs: ["Workload"],
    check: ({ components }) =>
      components.flatMap((each) =>
        listConfigFiles(each).flatMap((named) => checkFile(each, named)),
      ),
  },
  {
    name: "config-content",
    code: "missing-key",
    severity: "error",
    explanation:
      "The config that a component opens is validated for that program and release. Each finding keeps its own code.",
    needs: ["Workload"],
    check: (cluster) => cluster.components.flatMap((each) => checkConfig(cluster, each)),
  },
  {
    name: "paths-in-config",
    code: "file-not-mounted",
    severity: "error",
    explanation: "A path inside the config, such as that of a CA's certificate, leads to no file.",
    needs: ["Workload"],
    check: ({ components }) =>
      components.flatMap((each) =>
        (each.program.config?.openNamedFiles?.(each) ?? []).flatMap((named) =>
          checkFile(each, named),
        ),
      ),
  },
  {
    name: "host-certificates-are-links",
    code: "file-not-mounted",
    severity: "warning",
    explanation:
      "A component mounts /etc/ssl/certs from a Flatcar host, where it holds only links.",
    needs: ["Workload", "Node"],
    *check({ components, nodes }) {
      if (!nodes.some(({ info }) => readText(info.osImage)?.startsWith("Flatcar"))) return;
      for (const { workload, container, ref } of components) {
        const isFromHost = (path: string) =>
          readText(findMount(workload.pod, container.fields, path)?.volume, "hostPath", "path") !==
          undefined;
        if (!isFromHost("/etc/ssl/certs") || isFromHost("/usr/share/ca-certificates")) continue;
        yield {
          object: ref,
          message:
            "The container mounts the host's /etc/ssl/certs. " +
            "On Flatcar that has links into /usr/share/ca-certificates, so it may trust no certificate.",
          hint: "Remove that hostPath volume, since the image has its own certificates. Or mount /usr/share/ca-certificates too.",
        };
      }
    },
  },
  {
    name: "host-path-read-only",
    code: "file-not-mounted",
    severity: "warning",
    explanation:
      "A component that is down has kubelet make a directory under /usr, on a system where that is read-only.",
    needs: ["Workload", "Node"],
    *check({ components, nodes }) {
      const isSealed = nodes.some(({ info }) =>
        /Flatcar|CoreOS|Talos|Container-Optimized/.test(readText(info.osImage) ?? ""),
      );
      for (const { workload, ref } of isSealed ? components : []) {
        const path = readList(workload.pod.volumes)
          .filter((volume) => readText(volume, "hostPath", "type")?.endsWith("OrCreate"))
          .map((volume) => readText(volume, "hostPath", "path"))
          .find((each) => each?.startsWith("/usr/"));
        if (!path || workload.state !== "down") continue;
        yield {
          object: ref,
          message:
            "The Nodes' /usr is read-only, so kubelet cannot make the hostPath " +
            `${quoteText(path)} if it is missing, and the Pod cannot start.`,
          hint: "Remove that volume and its mount. No cloud controller needs the directory of FlexVolume plugins.",
        };
      }
    },
  },
];
