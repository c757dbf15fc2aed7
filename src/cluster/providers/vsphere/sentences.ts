/** What vSphere's controller and driver print, also where they repeat one of vCenter's own answers. */
import type { Sentences } from "../cloud.js";

export const LOOK_UP_HINT =
  "The VM must lie in one of the config's datacenters, be visible to its user, and run VMware Tools. " +
  "Its host name there must be the Node's name, in the same letter case and with the same domain.";

export const ADDRESS_HINT =
  "The controller takes one address of each ipFamily from VMware Tools. Choose it with internalNetworkSubnetCidr or " +
  "internalVmNetworkName in the section nodes, and leave out a virtual IP with excludeInternalNetworkSubnetCidr.";

export const TAGS_HINT =
  "Tag each host, or its cluster or datacenter, in both categories, and let the user read those tags. " +
  "Without zones, remove region and zone from labels.";

/** The controller tries an empty login before the Secret's. */
const FIRST_LOGIN = /Failed to create govmomi client.{0,60}Cannot complete login/;
/** It tries each format and optional section of its config. */
const CONFIG_TRIED = /Read(?:Nsxt|Route)Config failed|ReadCPIConfigYAML failed/;
/** It tries each datacenter and byte order. */
const VM_TRIED =
  /Unable to find VM by (?:UUID|DNS Name|IP)|Error while looking for vm=.{0,300}No VM found/;

export const HARMLESS = new RegExp(
  [FIRST_LOGIN, CONFIG_TRIED, VM_TRIED].map(({ source }) => source).join("|"),
);

export const SENTENCES: Sentences = {
  "vsphere-credentials-not-found": {
    pattern:
      /credentials not found for server|Username\/Password .{0,70}missing|Unknown secret key|Cannot get secret \S+ in namespace/,
    about: "cloud-controller",
    message: "The controller finds no login for a vCenter in its Secret.",
    hint:
      "Check secretName and secretNamespace. " +
      "The Secret's only keys must be SERVER.username and SERVER.password, with the server as the config spells it.",
  },
  "vsphere-login-refused": {
    pattern: /Cannot complete login due to an incorrect user name or password/,
    about: "program",
    message: "vCenter refuses the user or the password.",
    hint:
      "Write the user with its domain, as user@domain. " +
      "In INI, put the password in quotes and escape each backslash and quote. Failed tries may have locked the account.",
  },
  "vsphere-certificate-refused": {
    pattern: /\/sdk\\*"?: .{0,120}(?:x509: |thumbprint does not match)/,
    about: "program",
    message: "The program does not trust vCenter's certificate, which may have been renewed.",
    hint:
      "Set thumbprint to the certificate's present one, or name its CA in caFile. " +
      "YAML has caFile and insecureFlag, and INI has ca-file and insecure-flag.",
  },
  "vsphere-datacenter-not-found": {
    pattern: /datacenter '[^']*' not found/,
    about: "program",
    message: "vCenter shows the user no datacenter of a name in datacenters.",
    hint: "Correct datacenters. One inside a folder needs its path, and the user needs at least Read-only on it.",
  },
  "vsphere-no-tags": {
    pattern:
      /vSphere (?:region|zone) category .{0,100}does not match any tags|Unable to find the Zone\/Region pair/,
    about: "cloud-controller",
    message:
      "A VM's host has no tag of the categories that region and zone name in labels, so its Node is not initialised.",
    hint: TAGS_HINT,
  },
  "vsphere-no-guest-info": {
    pattern: /VM Guest hostname is empty|VM GuestNicInfo is empty|Guest property was nil/,
    about: "Node",
    message:
      "VMware Tools reports no host name or no network card for the VM, so the Node is not initialised.",
    hint: "Install and start open-vm-tools. Hide the network plugin's interfaces from it with exclude-nics in tools.conf.",
  },
  "vsphere-no-suitable-address": {
    pattern: /unable to find suitable IP address for node/,
    about: "Node",
    message:
      "None of the VM's addresses fits ipFamily and the section nodes, so the Node gets none.",
    hint: `${ADDRESS_HINT} Tools reports only 16 interfaces, so set exclude-nics in tools.conf.`,
  },
  "vsphere-name-differs": {
    pattern: /CACHE missed for node|cannot find node with nodeName/,
    about: "Node",
    message:
      "The controller found the VM, but its host name in VMware Tools is not the Node's name.",
    hint: "Give the guest a host name in lower case that is the Node's name, or set kubelet's --hostname-override or --provider-id.",
  },
  "vsphere-no-vm": {
    pattern:
      /(?:error syncing|failed to initialize node|from cloud ?provider|[Ee]rror discovering node).{0,400}(?:No VM found|VM not found)/,
    about: "Node",
    message: "The controller finds no VM for the Node, by its name or its UUID.",
    hint: LOOK_UP_HINT,
  },
  "vsphere-driver-no-provider-id": {
    pattern:
      /Empty List of Node VMs|with empty node UUID|shakeOutNodeIDLookup failed. Err=nodeID is empty/,
    about: "program",
    message:
      "Nodes have no providerID, or none that leads to a VM, so no volume can be placed or attached.",
    hint:
      "Run the cloud controller (CPI), and give kubelet --cloud-provider=external before the Node registers. " +
      "Restart a driver that started before the Nodes had their IDs.",
  },
  "vsphere-driver-no-vm": {
    pattern: /virtual machine wasn't found|failed to find VirtualMachine for node/i,
    about: "csi-driver",
    message: "The driver finds no VM for a Node's UUID.",
    hint: "Check datacenters in csi-vsphere.conf, the user's rights on the VM, and the Node's providerID. Delete a Node whose VM is gone.",
  },
  "vsphere-disk-without-uuid": {
    pattern: /disk: \S+ not attached to node|disk\.EnableUUID/i,
    about: "csi-driver",
    message:
      "The guest does not see the attached disk under its UUID, most often because the VM lacks disk.EnableUUID.",
    hint: "Set disk.EnableUUID = TRUE on every Node's VM and on the template, with the VM off.",
  },
  "vsphere-old-hardware": {
    pattern: /attach disk.{0,300}vmodl\.fault\.NotSupported/i,
    about: "csi-driver",
    message:
      "vCenter cannot attach this kind of disk to the VM, most often because its hardware version is too old.",
    hint: "Upgrade the VM's hardware version to 15 or later, and ESXi to 6.7 U3 or later.",
  },
  "vsphere-too-many-disks": {
    pattern: /missing SCSI controller/,
    about: "csi-driver",
    message: "The VM has no free slot on a paravirtual SCSI controller.",
    hint: "Set MAX_VOLUMES_PER_NODE on the node plugin to 59 or less, and give the VM a VMware Paravirtual controller.",
  },
  "vsphere-no-storage-policy": {
    pattern: /no pbm profile found with name|No compatible (?:shared )?datastores? found/i,
    about: "PersistentVolumeClaim",
    message:
      "The policy in storagepolicyname does not exist, or fits no datastore that the Nodes share.",
    hint: "Correct storagepolicyname in the StorageClass. The user needs the privilege Profile-driven storage view.",
  },
  "vsphere-datastore-not-shared": {
    pattern:
      /specified in the storage class is not (?:found|accessible)|no shared datastores? (?:found|in the)|No datastore found for volume provisioning/i,
    about: "PersistentVolumeClaim",
    message:
      "No datastore, or not the one in datastoreurl, is mounted on the hosts of all Nodes, the control plane's included.",
    hint: "Check datastoreurl and the user's rights on the datastore. If hosts share none, set topology-categories.",
  },
  "vsphere-no-file-service": {
    pattern:
      /No file service enabled vsan datastore|vSAN file service (?:may be disabled|is not supported)|no datastores found to create file volume/i,
    about: "PersistentVolumeClaim",
    message:
      "A claim for ReadWriteMany or ReadOnlyMany needs vSAN File Service, which the driver does not find.",
    hint: "Ask for ReadWriteOnce, or enable vSAN File Service.",
  },
  "vsphere-invalid-cluster-id": {
    pattern: /VolumeMetadata has invalid cluster Id|cluster id must not exceed/,
    about: "csi-driver",
    message: "vCenter refuses the driver's cluster-id.",
    hint: "Set cluster-id in [Global] of csi-vsphere.conf to a name of at most 64 characters that no other cluster has.",
  },
  "vsphere-session-lost": {
    pattern: /ServerFaultCode: NotAuthenticated|err: NotAuthenticated/,
    about: "csi-driver",
    message:
      "The driver's session with vCenter has ended (NotAuthenticated), and it did not log in again.",
    hint: "Restart the driver's controller, and upgrade it. Check the password if that was changed.",
  },
  "vsphere-no-topology-objects": {
    pattern: /no matches for kind \\*"CSINodeTopology|timed out while waiting for topology labels/,
    about: "csi-driver",
    message:
      "The node plugin waits for its CSINodeTopology, which vsphere-syncer in the driver's controller Pod defines and fills in.",
    hint: "Mend vsphere-csi-controller first: it must be scheduled, and able to log in to vCenter.",
  },
  "vsphere-driver-no-tags": {
    pattern: /failed to retrieve topology information for Node/,
    about: "csi-driver",
    message:
      "The driver finds no VM for a Node, or no tag of each of topology-categories above it.",
    hint: "Tag the VM's host, cluster or datacenter in every category of [Labels], and check datacenters.",
  },
  "vsphere-no-feature-states": {
    pattern: /internal-feature-states\.csi\.vsphere\.vmware\.com\\*" not found/,
    about: "csi-driver",
    message:
      "The driver does not find the ConfigMap internal-feature-states.csi.vsphere.vmware.com.",
    hint: "Apply it in the namespace that --fss-namespace and CSI_NAMESPACE name.",
  },
};
