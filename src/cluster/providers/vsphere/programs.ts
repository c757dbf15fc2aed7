/** vSphere's controller and CSI driver. Under Tanzu's supervisor both read other files, which are not checked. */
import { permit } from "../../model/access.js";
import type { Component } from "../../model/component.js";
import {
  type NamedFile,
  openCloudConfig,
  openDefault,
  openNamed,
  openPaths,
  readConfig,
} from "../../model/configs.js";
import { nameBeside } from "../../model/inventory.js";
import { openKey } from "../../model/stored.js";
import { between, lenient, matching, oneOf, orEmpty, TEXT } from "../../rules/tables.js";
import type { Program } from "../cloud.js";

export const readVSphereConfig = (component: Component) => readConfig(component, "vsphere");

export const listVCenters = (component: Component) =>
  readVSphereConfig(component)?.value.vcenters ?? [];

const listHosts = (component: Component) => listVCenters(component).map(({ server }) => server);

/** Variables such as VSPHERE_USER may override the file's login. */
export function hasLoginVariables({ environment }: Component): boolean {
  return (
    !environment.isComplete ||
    environment.entries.some(({ name }) =>
      /^(?:VSPHERE_(?:USER|PASSWORD|SECRET|VCENTER)|VCENTER_)/.test(name),
    )
  );
}

const isParavirtual = ({ flags }: Component) =>
  flags.get("--cloud-provider") === "vsphere-paravirtual";

/** The value may be a list between colons, which is not looked into. */
function openCaFiles(component: Component): NamedFile[] {
  const config = readVSphereConfig(component)?.value;
  const key = config?.format === "yaml" ? "caFile" : "ca-file";
  return (config?.vcenters ?? [])
    .filter(
      ({ caFile = "", insecure }) =>
        !caFile.includes(":") && !(insecure && component.program === DRIVER),
    )
    .flatMap(({ caFile }) => openPaths(component, { [key]: caFile }));
}

export const CONTROLLER: Program = {
  name: "vsphere-cloud-controller-manager",
  role: "cloud-controller",
  image:
    /(?:cloud-provider-vsphere(?:[/-]cpi(?:[/-](?:release|ci))?[/-]manager)?|vsphere-cloud-controller-manager|tkg\/ccm\/manager)$/,
  config: {
    provider: "vsphere",
    consumer: "cloud-controller-manager",
    open: (controller) => (isParavirtual(controller) ? [] : openCloudConfig(controller)),
    readOptions: (controller) => (hasLoginVariables(controller) ? { credentials: "external" } : {}),
    openNamedFiles: openCaFiles,
    listHosts,
  },
  flags: {
    rows: {
      "--cloud-provider": orEmpty(oneOf("vsphere", "vsphere-paravirtual")),
      "--cloud-config": {
        isRequired: true,
        hint: "Mount vsphere.conf, and name it in --cloud-config.",
      },
    },
  },
  listPermissions: (controller) =>
    controller.flags.isOn("--use-service-account-credentials") === false &&
    listVCenters(controller).some(({ secretName }) => secretName)
      ? permit(["list", "watch"], "secrets", { isLocal: true })
      : [],
  routes: {
    areOn: (controller) => Boolean(readVSphereConfig(controller)?.value.route?.routerPath),
    because: "The config's section route turns on routes for Pods",
  },
  explainNoLoadBalancers(controller) {
    const config = readVSphereConfig(controller)?.value;
    return config && !config.loadBalancer && !config.loadBalancerClass
      ? "vSphere has them only with NSX-T, and the config has no section loadBalancer"
      : undefined;
  },
  findOwnAccount: () => "vsphere-cloud-controller-manager",
};

/** The driver's 1.0 is its own, which `isAtLeast` would take for a release of Kubernetes. */
export function isDriverAtLeast(driver: Component, release: string): boolean {
  return driver.release?.startsWith("1.0") !== true && driver.isAtLeast(release);
}

const isPlainCluster = ({ environment }: Component) =>
  environment.isUnset("CLUSTER_FLAVOR") || environment.get("CLUSTER_FLAVOR") === "VANILLA";

export function openDriverConfig(driver: Component): NamedFile {
  const named = driver.environment.find("VSPHERE_CSI_CONFIG");
  return named && named.value !== ""
    ? openNamed(driver, named)
    : openDefault(driver, "/etc/cloud/csi-vsphere.conf");
}

/** From 2.5 the node plugin reports its VM's UUID itself, unless a switch that 3.1 dropped is off. */
function needsProviderId(driver: Component): boolean {
  if (!isPlainCluster(driver) || isDriverAtLeast(driver, "3.1")) return false;
  if (!isDriverAtLeast(driver, "2.5")) return true;
  const name = driver.flags.get("--fss-name") ?? "internal-feature-states.csi.vsphere.vmware.com";
  const file = openKey(
    driver.inventory,
    nameBeside(driver.ref, "ConfigMap", name),
    "use-csinode-id",
  );
  return file.state === "found" && file.text === "false";
}

export const DRIVER: Program = {
  name: "vsphere-csi",
  role: "csi-driver",
  image:
    /(?:vsphere[/-]csi[/-](?:release|ci)[/-]driver|csi-vsphere[/-]driver|vsphere-(?:block-)?csi-driver(?:\/csi\/driver)?)$/,
  config: {
    provider: "vsphere",
    consumer: "csi",
    open(driver) {
      const isNode =
        driver.isNodePlugin || driver.environment.get("X_CSI_MODE")?.toLowerCase() === "node";
      if (isNode || !isPlainCluster(driver)) return [];
      const named = openDriverConfig(driver);
      // Without the file it takes all its settings from variables.
      return named.file.state !== "found" && hasLoginVariables(driver) ? [] : [named];
    },
    readOptions: (driver) => (hasLoginVariables(driver) ? { credentials: "external" } : {}),
    openNamedFiles: (driver) => (isDriverAtLeast(driver, "3.3") ? openCaFiles(driver) : []),
    listHosts,
  },
  variables: {
    rows: { VSPHERE_CSI_CONFIG: TEXT, MAX_VOLUMES_PER_NODE: lenient(orEmpty(between(0, 255))) },
  },
  driver: "csi.vsphere.vmware.com",
  replaces: { provisioner: "kubernetes.io/vsphere-volume", since: "1.25" },
  parameters: {
    owns: /./,
    refusesUnknown: true,
    findRowName: (name) => name.toLowerCase(),
    rows: {
      datastoreurl: lenient(
        orEmpty(matching(/^ds:\/\/\/.+\/$/, "a datastore's URL, such as ds:///vmfs/volumes/ID/")),
      ),
      storagepolicyname: TEXT,
      svstorageclass: TEXT,
      fstype: TEXT,
    },
  },
  needsProviderId,
};
