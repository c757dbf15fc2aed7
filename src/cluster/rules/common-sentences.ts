/** What Kubernetes' shared code prints, in every cloud's controller and driver. A cloud's own sentences come first. */
import type { Sentences } from "../providers/cloud.js";

export const COMMON_SENTENCES: Sentences = {
  "unknown-cloud-provider": {
    pattern: /unknown cloud provider|built-in cloud providers are disabled/,
    about: "program",
    message: "--cloud-provider names a provider that the program does not have, so it stops.",
    hint: "Give Kubernetes' own programs --cloud-provider=external, and only the cloud controller the cloud's name.",
  },
  "no-cluster-id": {
    pattern: /no ClusterID found/,
    about: "cloud-controller",
    message: "The controller finds no cluster ID in the cloud, and stops.",
    hint: "Tag the machines with the cluster's name where the cloud has such a tag, or pass --allow-untagged-cloud.",
  },
  "invalid-cluster-cidr": {
    pattern:
      /invalid CIDR\[\d\]|failed to parse cidr value|Must specify clusterCIDR|not configured as dual stack/,
    about: "cloud-controller",
    message: "The route controller has no valid --cluster-cidr, so the controller stops.",
    hint: "Set --cluster-cidr to the Pods' range, or set --configure-cloud-routes=false.",
  },
  "pod-ranges-do-not-fit": {
    pattern: /is out the range of cluster cidr|no remaining CIDRs left|CIDRNotAvailable/,
    about: "cloud-controller",
    isWarning: true,
    message:
      "--cluster-cidr does not hold some Node's podCIDR, or has no range left for a new Node.",
    hint: "Widen --cluster-cidr so that it holds every Node's range, or raise --node-cidr-mask-size.",
  },
  "config-not-opened": {
    pattern:
      /Couldn't open cloud provider configuration|Failed to open OpenStack configuration file/,
    about: "program",
    message: "The program cannot open the file that --cloud-config names, and stops.",
    hint:
      "Check the path against the volume's mountPath and the Secret's key. " +
      "A hostPath file must be on each Node, and readable by the Pod's user.",
  },
  "node-ip-not-in-cloud": {
    pattern:
      /failed to get node address from cloud provider that matches ip|specified Node IP not found|failed to find kubelet node IP/,
    about: "Node",
    isAboutAddresses: true,
    message:
      "kubelet's --node-ip is not among the addresses that the cloud gives for the machine, so the controller leaves the Node as it is.",
    hint: "Set --node-ip to one of the machine's addresses in the cloud, or let the controller's settings include that network.",
  },
  "kubelet-certificate-lacks-address": {
    pattern: /:10250\b.{0,300}x509: (?:certificate is valid for|cannot validate certificate for)/,
    about: "Node",
    isWarning: true,
    message:
      "kubelet's certificate lacks the address that the cloud controller gave the Node later, so logs, exec and metrics fail.",
    hint: "Start kubelet with that address in --node-ip, and on k3s the public one in --node-external-ip too. Or set serverTLSBootstrap.",
  },
  "kubelet-name-not-resolved": {
    pattern: /(?::10250\b|error dialing backend).{0,300}dial tcp: lookup /,
    about: "Node",
    isWarning: true,
    message:
      "kube-apiserver calls kubelet by the Node's host name, which DNS does not know, so logs and exec fail.",
    hint: "Give kube-apiserver --kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname, and see that the Node has an IP address.",
  },
  "provider-id-cannot-change": {
    pattern: /may not change providerID/,
    about: "Node",
    message:
      "The Node already has another providerID than the cloud's, and that field cannot change.",
    hint: "Delete the Node and restart kubelet, so that it registers again.",
  },
  "no-available-nodes": {
    pattern: /no available nodes for LoadBalancer/i,
    about: "Service",
    message: "No Node may be a target of the load balancer.",
    hint: "Add a worker, or remove the label node.kubernetes.io/exclude-from-external-load-balancers from some Node.",
  },
  "proxy-header-missing": {
    pattern: /broken header: .{0,2000}while reading PROXY protocol/s,
    about: "Service",
    isWarning: true,
    message: "The ingress controller expects the PROXY protocol, and gets connections without it.",
    hint: "Turn it on in both the Service's annotation and the ingress controller (use-proxy-protocol), or in neither.",
  },
  "client-ca-not-read": {
    pattern: /unable to load configmap based (?:request-header-)?client-ca-file.{0,400}forbidden/,
    about: "cloud-controller",
    message:
      "The controller may not read the ConfigMap extension-apiserver-authentication, and stops.",
    hint: "Bind its service account to the Role extension-apiserver-authentication-reader in kube-system, or pass --authentication-skip-lookup.",
  },
  "port-in-use": {
    pattern:
      /failed to (?:create listener|listen on).{0,200}address already in use|listen tcp.{0,80}address already in use/,
    about: "program",
    message: "Another program on the host's network has the port that this one wants, so it stops.",
    hint:
      "Stop the other: an old replica, or k3s's own controller (--disable-cloud-controller). " +
      "Or change --secure-port, --webhook-secure-port or the metrics port.",
  },
  "api-server-unreachable": {
    // The first address of the Services' range, such as 10.96.0.1 or 10.43.0.1
    pattern: /dial tcp 10\.\d{1,3}\.\d{1,3}\.1:443: (?:i\/o timeout|connect: )/,
    about: "program",
    message:
      "The program cannot reach the API server at its Service's address. " +
      "kube-proxy or the network plugin provides that, and may itself wait for the Node to be initialised.",
    hint:
      "Set KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT to the API server's own address, " +
      "or give kubelet --node-ip so that kube-proxy can start.",
  },
  "name-not-resolved": {
    pattern: /lookup [\w.-]{1,253}(?: on \S{1,60}:53)?: /,
    about: "program",
    message: "The program cannot look up the cloud's host name in DNS.",
    hint:
      "Check the host in the config, such as auth-url, and the Pod's dnsPolicy. Default asks the Node's resolver. " +
      "ClusterFirstWithHostNet asks CoreDNS, which often waits for the controller. For a name that no DNS has, add hostAliases.",
  },
  "wrong-architecture": {
    pattern: /exec format error|no match for platform in manifest/,
    about: "program",
    message: "The image is not built for the Node's processor, so the container cannot start.",
    hint: "Use a release that has an image for that architecture, or select other Nodes with kubernetes.io/arch.",
  },
  "image-not-pulled": {
    pattern: /Failed to pull image|Back-off pulling image/,
    about: "program",
    isOfAnyPod: true,
    message: "The Node cannot pull an image of the Pod.",
    hint: "Check that the tag exists and that the Node reaches the registry. Kubernetes' images have moved to registry.k8s.io.",
  },
  "host-path-missing": {
    pattern: /hostPath type check failed|mkdir \S+: read-only file system/,
    about: "program",
    isOfAnyPod: true,
    message:
      "A hostPath volume's file or directory is not on the Node, and cannot be made there, so the Pod cannot start.",
    hint:
      "Put it on each Node, mount a Secret instead, or remove a volume that is not needed. " +
      "If it is kubelet's directory, give the chart kubelet's --root-dir as kubeletDir.",
  },
  "pod-security": {
    pattern:
      /is forbidden: violates PodSecurity|unable to validate against any (?:pod security policy|security context constraint)/,
    about: "program",
    isOfAnyPod: true,
    message:
      "Admission refuses the Pod, which needs the host's network, its directories or privileges.",
    hint: "Label its namespace pod-security.kubernetes.io/enforce=privileged, or give its account a privileged policy.",
  },
  "unknown-loop": {
    pattern: /is not in the list of known controllers/,
    about: "cloud-controller",
    message: "--controllers names a loop that this release does not have, so the controller stops.",
    hint: "Take that name out of --controllers. The program's --help lists those that it has.",
  },
  "lease-lost": {
    pattern: /leaderelection lost/,
    about: "program",
    isWarning: true,
    message:
      "The program could not renew its Lease in time, and restarted. The API server or etcd was slow or out of reach.",
    hint: "Raise --leader-elect-lease-duration and --leader-elect-renew-deadline. With one replica, --leader-elect=false will do.",
  },
  "own-rate-limit": {
    // Reads wait in this way at every start.
    pattern:
      /Waited for (?:[3-9]|\d\d+)\.\d+s due to client-side throttling.{0,60}request: (?:PATCH|PUT|POST)/,
    about: "program",
    isWarning: true,
    message:
      "The program holds back its own writes to the API server for seconds, so its work is slow.",
    hint: "Raise --kube-api-qps and --kube-api-burst, on the sidecar for a CSI driver.",
  },
  "node-without-address": {
    pattern: /no preferred addresses found|host IP unknown/,
    about: "cloud-controller",
    isWarning: true,
    message:
      "A Node has no address until the controller has initialised it, so its Pods' logs cannot be read and kube-proxy may not start.",
    hint: "Give kubelet --node-ip. Meanwhile, read the controller's log on its Node, under /var/log/pods.",
  },
  "old-storage-api": {
    pattern: /Failed to (?:list|watch) \*v1beta1\.(?:VolumeAttachment|CSINode|CSIDriver)/,
    about: "csi-driver",
    message:
      "A sidecar asks for storage.k8s.io/v1beta1, which Kubernetes dropped in 1.22, so no volume is made or attached.",
    hint: "Upgrade csi-attacher to 3 and csi-provisioner to 2, or later ones.",
  },
  "snapshot-kinds-missing": {
    pattern:
      /failure to ensure CRDs exist|Failed to (?:list|watch) \*?v1\w*[. ]volumesnapshot.{0,200}could not find/i,
    about: "csi-driver",
    message:
      "The CRDs of VolumeSnapshots are not installed, so csi-snapshotter does nothing and snapshot-controller stops.",
    hint: "Install the CRDs VolumeSnapshot, VolumeSnapshotClass and VolumeSnapshotContent, or remove those containers.",
  },
  "driver-socket-silent": {
    pattern: /Still connecting to unix:/,
    about: "csi-driver",
    isWarning: true,
    isOfAnyPod: true,
    message:
      "A sidecar waits for the driver's socket, so the driver's own container has not started.",
    hint: "Read that container's log. It often waits for the cloud's API: check its credentials and their project, and the Pod's DNS (ndots).",
  },
  "class-cannot-expand": {
    pattern: /storageclass that provisions the pvc must support resize/,
    about: "csi-driver",
    isWarning: true,
    message: "The claim's StorageClass does not let its volumes grow.",
    hint: "Set allowVolumeExpansion: true on the class.",
  },
  "driver-not-registered": {
    pattern:
      /not found in the list of registered CSI drivers|CSINode \S+ does not contain driver|has no NodeID annotation/,
    about: "csi-driver",
    isWarning: true,
    message:
      "The CSI node plugin has not registered with kubelet on some Node, so no volume can be attached or mounted there.",
    hint: "See that its DaemonSet tolerates that Node's taints and runs there, and that its paths are those of kubelet's --root-dir.",
  },
  "no-topology": {
    pattern: /no topology key found (?:on|for)|no available topology found/,
    about: "PersistentVolumeClaim",
    message:
      "csi-provisioner wants the Node's topology, and the CSI node plugin has reported none.",
    hint: "See that the node plugin runs on that Node and knows its zone, or pass csi-provisioner --feature-gates=Topology=false.",
  },
  "volume-in-other-zone": {
    pattern: /volume node affinity conflict/,
    about: "csi-driver",
    isWarning: true,
    message:
      "A Pod's volume lies in a zone where no Node can take the Pod, or the Nodes lack the zone's label.",
    hint: "Add a Node in the volume's zone. For new volumes, use volumeBindingMode: WaitForFirstConsumer.",
  },
  "volume-held-by-node": {
    pattern: /Multi-Attach error for volume/,
    about: "csi-driver",
    isWarning: true,
    message: "A disk is still attached to another Node, where a Pod uses it or kubelet is silent.",
    hint:
      "If that machine is off, delete its Node or taint it node.kubernetes.io/out-of-service. " +
      "Give a Deployment with one disk the strategy Recreate.",
  },
  "mount-not-shared": {
    pattern: /is not a shared(?: or slave)? mount/,
    about: "csi-driver",
    message:
      "kubelet's directory is not a shared mount on the host, so the node plugin's Bidirectional mount is refused.",
    hint: "Run mount --make-rshared / on the Node, or bind kubelet's directory into its container as rshared.",
  },
  crash: {
    pattern: /^panic: runtime error|Observed a panic/m,
    about: "program",
    message:
      "The program crashed with a Go panic. That is a bug of its own, though an empty or unusual config often sets it off.",
    hint: "Upgrade to the latest patch release, and read the lines before the panic for what it was doing.",
  },
};
