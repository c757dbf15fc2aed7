/** What Azure's programs print, and the codes of Azure's own that they pass on. */
import type { Sentences } from "../cloud.js";
import { AZURE, BALANCER } from "./annotations.js";

const VM_NOT_FOUND = {
  message:
    "A Node's VM is not found: it is of another kind than vmType says, lies outside resourceGroup, has another name than the Node, or is gone.",
  hint:
    "Set vmType to vmss if there is a scale set, and else to standard. A flexible set needs enableVmssFlexNodes. " +
    "Check disableAvailabilitySetNodes, resourceGroup and the Node's name.",
};

export const SENTENCES: Sentences = {
  "azure-public-ip-not-found": {
    pattern:
      /cannot find public IP with|user supplied IP Address \S+ was not found|failed to find PIP|PublicIP from annotation azure-pip-name/,
    about: "Service",
    message:
      "The public IP that the Service asks for is not in the resource group where the controller looks, which by default is that of the Nodes.",
    hint: `Name the IP's group in ${BALANCER}resource-group, and give the controller's identity Network Contributor there.`,
  },
  "azure-sku-mismatch": {
    pattern:
      /PublicIPAndLBSkuDoNotMatch|OnlyAllowedForStandardSkuLoadBalancer|DifferentSkuLoadBalancersAndPublicIPAddressNotAllowed/,
    about: "Service",
    message:
      "Azure does not mix Basic and Standard among load balancers, their public IPs and those of the VMs.",
    hint: "Make loadBalancerSku and every public IP Standard. The default of loadBalancerSku was basic before 1.27.",
  },
  "azure-in-other-load-balancer": {
    pattern: /has already been added to LB|UsesMultipleLoadBalancersOfSameType/,
    about: "Service",
    isWarning: true,
    message:
      "A VM is already behind another load balancer of the same kind, so it cannot join the controller's.",
    hint: "Set loadBalancerName to that load balancer, or --cluster-name, which is the default name.",
  },
  "azure-two-availability-sets": {
    pattern: /AreInDifferentAvailabilitySets/,
    about: "Service",
    message: "A Basic load balancer takes the VMs of only one availability set.",
    hint: "Set primaryAvailabilitySetName, or set loadBalancerSku to standard.",
  },
  "azure-subnet-not-found": {
    pattern:
      /failed to get (?:the )?subnet|NetworkInterfaceAndInternalLoadBalancerMustUseSameVnet|virtualNetworks\/subnets\/(?:read|join)/,
    about: "Service",
    message: "The subnet is not found, may not be read, or is not in the Nodes' network.",
    hint: `Check vnetName, vnetResourceGroup and subnetName, and ${BALANCER}internal-subnet. The identity needs Network Contributor there.`,
  },
  "azure-private-ip-refused": {
    pattern: /PrivateIPAddress(?:NotInSubnet|InReservedRange|InUse|IsAllocated)/,
    about: "Service",
    message:
      "The private address that the Service asks for (loadBalancerIP) is taken, or is not one of the subnet's.",
    hint: `Choose a free address, or name its subnet in ${BALANCER}internal-subnet.`,
  },
  "azure-security-group": {
    pattern:
      /securityGroupName is not configured|nsg \\*"[^"]{0,100}" not found|networkSecurityGroups\/[^']{0,100}' under resource group/,
    about: "Service",
    message:
      "The network security group is not named or not found, so no load balancer can be made.",
    hint: "Set securityGroupName to the group of the Nodes' subnet, and securityGroupResourceGroup if it lies elsewhere.",
  },
  "azure-dns-label-taken": {
    pattern: /DnsRecordInUse|consuming the DNS label/,
    about: "Service",
    message: `The name in ${AZURE}dns-label-name is taken in the region, or another Service has put its own on the shared IP.`,
    hint: "Choose another name, and set it on only one Service of an IP.",
  },
  "azure-public-ip-in-use": {
    pattern: /PublicIPReferencedByMultipleIPConfigs|is trying to consume the port/,
    about: "Service",
    message:
      "The address that the Service asks for (loadBalancerIP), or that port of it, is used by another Service, an outbound rule or a NAT rule.",
    hint: "Give the Service another public IP or another port.",
  },
  "azure-probe-too-slow": {
    pattern: /total probe should be less than 120/,
    about: "Service",
    message: `${BALANCER}health-probe-interval times ${BALANCER}health-probe-num-of-probe is 120 or more.`,
    hint: "Lower one of them.",
  },
  "azure-backend-not-found": {
    pattern:
      /failed to ensure (?:host in pool|load balancer).{0,300}(?:instance not found|not a vmss instance)/,
    about: "Service",
    ...VM_NOT_FOUND,
  },
  "azure-disk-vm-not-found": {
    pattern:
      /failed to get azure instance id for node.{0,300}(?:instance not found|not a vmss instance)/,
    about: "csi-driver",
    ...VM_NOT_FOUND,
  },
  "azure-vm-not-found": {
    pattern:
      /(?:create route|checking if node|get instance (?:metadata|ID)).{0,400}(?:instance not found|not a vmss instance|management type)/,
    about: "Node",
    ...VM_NOT_FOUND,
  },
  "azure-no-credentials": {
    pattern:
      /no credentials provided for Azure cloud provider|useInstanceMetadata must be enabled without Azure credentials/,
    about: "program",
    message:
      "The program must ask Azure's API, and has no credentials. cloud-node-manager must do so when the Node's name is not its host's.",
    hint: "Set useManagedIdentityExtension, or aadClientId and aadClientSecret. Give cloud-node-manager the variable NODE_NAME.",
  },
  "azure-identity-not-chosen": {
    pattern: /Multiple user assigned identities exist|Identity not found/,
    about: "program",
    message:
      "The VM has several managed identities and none is chosen, or it lacks the one in userAssignedIdentityID.",
    hint: "Set userAssignedIdentityID to the identity's client ID, and assign that identity to every VM that the program may run on.",
  },
  "azure-no-federated-credential": {
    pattern: /No matching federated identity record/,
    about: "program",
    message:
      "The identity in AZURE_CLIENT_ID or aadClientId has no federated credential for the Pod's service account.",
    hint: "Add one with the cluster's issuer, to the last slash, and the subject system:serviceaccount:NAMESPACE:NAME.",
  },
  "azure-no-root-certificates": {
    pattern:
      /(?:management\.azure\.com|login\.microsoftonline\.com).{0,400}certificate signed by unknown authority/,
    about: "program",
    message:
      "The program trusts no CA of Azure's. The host's /etc/ssl is mounted over the image's, and often holds only links to another directory.",
    hint: "Mount that directory too (the chart's caCertDir): /usr/share/ca-certificates on Flatcar, /etc/pki on Azure Linux and Red Hat.",
  },
  "azure-no-metadata": {
    pattern:
      /failure of getting instance metadata|169\.254\.169\.254\/metadata\/instance.{0,200}(?:timeout|unreachable|refused|deadline)/,
    about: "program",
    message:
      "The program cannot reach Azure's instance metadata service, from which it learns about its VM.",
    hint: "Set hostNetwork: true, put 169.254.169.254 in NO_PROXY, and keep the Pod off machines outside Azure.",
  },
  "azure-driver-without-config": {
    pattern: /no cloud config provided|clientFactory is nil|cloud or \w+ is nil/i,
    about: "csi-driver",
    message:
      "The driver found no config with credentials, so it cannot call Azure. With --allow-empty-cloud-config it starts all the same.",
    hint: "Put azure.json under cloud-config in the Secret kube-system/azure-cloud-provider, or set AZURE_CREDENTIAL_FILE. Restart the Pods.",
  },
  "azure-disk-in-other-zone": {
    pattern: /cannot be attached to the VM because it is not in (?:the same )?zone/,
    about: "csi-driver",
    message: "A disk lies in another zone than the VM, or in none.",
    hint: "Use volumeBindingMode: WaitForFirstConsumer and csi-provisioner's --feature-gates=Topology=true, or a skuName that ends in _ZRS.",
  },
  "azure-zone-label-differs": {
    pattern: /topology value collision/,
    about: "csi-driver",
    message:
      "The node plugin reports another zone than the Node's label topology.disk.csi.azure.com/zone, so kubelet refuses it.",
    hint: "Remove that label, and restart the plugin. It learns the zone from the metadata service, and from the config's location.",
  },
  "azure-disk-caching-refused": {
    pattern: /[Oo]nly Disk CachingType 'None' is supported|cachingMode \S+ is not supported/,
    about: "csi-driver",
    message:
      "The disk cannot have a host cache: Premium SSD v2, Ultra, shared and very large disks have none.",
    hint: "Set cachingMode: None in the class or the volume. The default is ReadOnly.",
  },
  "azure-vm-without-premium-storage": {
    pattern:
      /Premium\w*\W+is not supported for VM size|requires a VM size that supports Premium storage/,
    about: "csi-driver",
    message: "The Node's VM size cannot take a disk of this skuName.",
    hint: "Use a size with an s, such as Standard_D4s_v5, or skuName: StandardSSD_LRS.",
  },
  "azure-account-secret-missing": {
    pattern: /desc = could not get secret\(|could not find \w+ or azurestorageaccount\w+ field/,
    about: "csi-driver",
    message:
      "The Secret with the storage account's key is not in the namespace where the driver looks, or lacks a key.",
    hint: "Give it azurestorageaccountname and azurestorageaccountkey, and name it in nodeStageSecretRef, or secretName and secretNamespace.",
  },
  "azure-share-refused": {
    pattern: /\.core\.windows\.net.{0,1500}(?:mount error\(13\)|access denied by server)/s,
    about: "csi-driver",
    message:
      "The storage account refuses the mount: its key has changed, or its firewall keeps the Nodes out.",
    hint: "Renew azurestorageaccountkey in the Secret, and allow the Nodes' subnet. NFS also needs secure transfer switched off.",
  },
};
