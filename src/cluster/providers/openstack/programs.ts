/** OpenStack's controller, its two CSI drivers, and how they find cloud.conf and clouds.yaml. */
import { type GlobalSettings, parseCloudConf } from "../../../config/index.js";
import { permit } from "../../model/access.js";
import { type Component, runsLoop } from "../../model/component.js";
import {
  listConfigFiles,
  type NamedFile,
  openCloudConfig,
  openNamed,
  openPaths,
  readConfig,
} from "../../model/configs.js";
import { KLOG_FLAGS } from "../../rules/common-flags.js";
import { BOOLEAN, oneOf, oneOfAnyCase, TEXT } from "../../rules/tables.js";
import type { Program, ProgramConfig } from "../cloud.js";

export const readCloudConf = (component: Component) => readConfig(component, "openstack");

/** A Cinder plugin that only mounts volumes, and never calls OpenStack. */
export function skipsLogin(component: Component): boolean {
  const { flags } = component;
  return (
    flags.isOn("--provide-controller-service", true) === false &&
    (component.isAtLeast("1.32") || flags.isOn("--node-service-no-os-client") === true)
  );
}

function openCinderConfig(component: Component): NamedFile[] {
  const named = component.flags.entries.filter(
    ({ name, value }) => name === "--cloud-config" && value !== "",
  );
  const files = named.flatMap((setting) =>
    (setting.value?.split(",") ?? [undefined]).map((value) =>
      openNamed(component, { ...setting, value }),
    ),
  );
  const mayDoWithout = skipsLogin(component) && component.isAtLeast("1.32");
  return files.filter(
    ({ file }) => !mayDoWithout || !["not-mounted", "no-such-key"].includes(file.state),
  );
}

/** The sections whose credentials it logs in with. */
function listLogins(component: Component): GlobalSettings[] {
  const config = skipsLogin(component) ? undefined : readCloudConf(component)?.value;
  const names = component.flags.list("--cloud-name");
  if (!config) return [];
  return names.length === 0
    ? [config.global]
    : names.flatMap((name) => config.namedGlobals[name] ?? []);
}

/** Where gophercloud looks after the file that it is told of. */
const CLOUDS_DIRECTORIES = ["", "/root/.config/openstack", "/etc/openstack"];

/** The text of the first of these files that exists: `null` if none does, `undefined` if that cannot be told. */
function readFirst(component: Component, name: string, toldOf?: string): string | null | undefined {
  const paths = [
    ...(toldOf ? [toldOf] : []),
    ...CLOUDS_DIRECTORIES.map((each) => `${each}/${name}`),
  ];
  const file = paths
    .map((path) => component.open(path))
    .find(({ state }) => state === "found" || state === "unknown");
  if (!file) return null;
  return file.state === "found" ? file.text : undefined;
}

function readOptions(component: Component) {
  const { environment } = component;
  // gophercloud fills whatever a login lacks from variables such as OS_PASSWORD.
  const hasVariables =
    !environment.isComplete ||
    environment.entries.some(({ name }) => /^OS_(?!CCM_|CLIENT_CONFIG)/.test(name));
  if (hasVariables || skipsLogin(component)) return { credentials: "external" };
  const texts = listConfigFiles(component).flatMap(({ file }) =>
    file.state === "found" ? { name: file.key, text: file.text } : [],
  );
  const parsed = parseCloudConf(texts, { consumer: "cinder-csi" });
  const globals = parsed.ok
    ? [parsed.value.global, ...Object.values(parsed.value.namedGlobals)]
    : [];
  const toldOf = new Set(
    globals.flatMap(({ useClouds, cloudsFile }) => (useClouds && cloudsFile ? cloudsFile : [])),
  );
  if (!parsed.ok || toldOf.size > 1) return {};
  return {
    cloudsYaml: readFirst(
      component,
      "clouds.yaml",
      [...toldOf][0] ?? environment.get("OS_CLIENT_CONFIG_FILE"),
    ),
    secureYaml: readFirst(component, "secure.yaml") ?? undefined,
  };
}

const CONFIG: ProgramConfig = {
  provider: "openstack",
  consumer: "cloud-controller-manager",
  open: openCloudConfig,
  readOptions,
  openNamedFiles: (component) =>
    listLogins(component).flatMap(({ caFile, certFile, keyFile, useClouds }) =>
      openPaths(component, {
        [useClouds ? "ca-file, or cacert in clouds.yaml," : "ca-file"]: caFile,
        ...(certFile && keyFile && { "cert-file": certFile, "key-file": keyFile }),
      }),
    ),
  listHosts: (component) =>
    listLogins(component).flatMap(({ authUrl = "" }) =>
      URL.canParse(authUrl) ? new URL(authUrl).hostname : [],
    ),
};

const makesBalancers = (controller: Component) =>
  readCloudConf(controller)?.value.loadBalancer.enabled !== false;

export const CONTROLLER: Program = {
  name: "openstack-cloud-controller-manager",
  role: "cloud-controller",
  image: /(?:openstack-cloud-controller-manager|cloud-provider-openstack)(?:-amd64|-arm64)?$/,
  config: CONFIG,
  flags: { rows: { "--cloud-provider": oneOf("openstack") } },
  variables: {
    rows: { OS_CCM_REGIONAL: { ...oneOf("true", "false"), isLenient: true, since: "1.25" } },
  },
  // It records each load balancer's ID in an annotation.
  listPermissions: (controller) =>
    controller.isAtLeast("1.23") &&
    controller.flags.isOn("--use-service-account-credentials") === false &&
    runsLoop(controller.flags, "service") &&
    makesBalancers(controller)
      ? permit(["patch"], "services")
      : [],
  routes: {
    areOn: (controller) => Boolean(readCloudConf(controller)?.value.route.routerId),
    because: "router-id in [Route] turns on routes for Pods",
  },
  explainNoLoadBalancers: (controller) =>
    makesBalancers(controller) ? undefined : "enabled is false in [LoadBalancer]",
  findOwnAccount: ({ flags }) =>
    runsLoop(flags, "service") ? "cloud-controller-manager" : undefined,
};

const SERVICE_FLAGS = {
  ...KLOG_FLAGS,
  "--provide-controller-service": { ...BOOLEAN, since: ["1.28.3", "1.29.1"] },
  "--provide-node-service": { ...BOOLEAN, since: ["1.28.3", "1.29.1"] },
  "--pvc-annotations": { ...BOOLEAN, since: "1.32" },
};

export const CINDER: Program = {
  name: "cinder-csi-plugin",
  role: "csi-driver",
  image: /(?:cinder-csi-plugin|cinder-csi-driver)(?:-amd64|-arm64)?$/,
  config: { ...CONFIG, consumer: "cinder-csi", open: openCinderConfig },
  flags: {
    refusesUnknown: true,
    rows: {
      ...SERVICE_FLAGS,
      "--additional-topology": { since: "1.31" },
      "--cloud-config": TEXT,
      "--cloud-name": { since: "1.31" },
      "--endpoint": { isRequired: true, hint: "Pass --endpoint=unix://csi/csi.sock." },
      "--http-endpoint": { since: "1.27" },
      "--node-service-no-os-client": {
        ...BOOLEAN,
        since: ["1.28.3", "1.29.1", "1.30.1", "1.31.1"],
      },
      "--with-topology": { ...BOOLEAN, since: "1.31.3" },
    },
  },
  driver: "cinder.csi.openstack.org",
  replaces: { provisioner: "kubernetes.io/cinder", since: "1.21" },
  parameters: { rows: { availability: TEXT, type: TEXT } },
  makesDisks: true,
};

/** It has no config file: each StorageClass names a Secret with the credentials. */
export const MANILA: Program = {
  name: "manila-csi-plugin",
  role: "csi-driver",
  image: /manila-csi-plugin(?:-amd64|-arm64)?$/,
  flags: {
    refusesUnknown: true,
    rows: {
      ...SERVICE_FLAGS,
      "--fwdendpoint": {
        isRequired: true,
        hint: "Set it to the socket of the NFS or CephFS node plugin.",
      },
      "--share-protocol-selector": { ...oneOfAnyCase("NFS", "CEPHFS"), isRequired: true },
      "--with-topology": BOOLEAN,
    },
  },
  driver: "manila.csi.openstack.org",
};
