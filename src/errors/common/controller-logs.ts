import type { ErrorSource } from "../rule-types.js";

/** What Kubernetes' cloud controllers, kubelet and the CSI sidecars say, on any cloud. */
export const controllerLogs: ErrorSource = {
  wordings: [
    {
      reason: "node-ip-not-listed",
      says: [
        "cloud provider that matches ip",
        "find kubelet node ip",
        // provided node ip for node "web" is not valid
        { from: ["provided"], pattern: /provided node ip for node \S+ is not valid/y },
      ],
    },
    {
      reason: "node-name-unmatched",
      says: [
        // OpenStack: failed to get instance metadata for node web: failed to find object
        {
          from: ["failed"],
          pattern: /failed to get instance metadata for node \S+ failed to find object/y,
        },
        "failed to get instance id from cloud provider: instance not found",
        // Hetzner: no matching server found for node 'web': server not found
        { from: ["no"], pattern: /no matching server found for node.*/y },
      ],
    },
    {
      reason: "provider-id-unmatched",
      // failed to get instance metadata for node web: instance not found
      says: [
        {
          from: ["failed"],
          pattern: /failed to get instance metadata for node \S+ (instance not found|no vm found)/y,
        },
      ],
    },
    {
      reason: "bad-configuration",
      hint: "Several servers have the Node's name. Rename them, or give kubelet --provider-id.",
      says: [
        "multiple results where only one expected",
        "multiple instances found",
        "multiple vms found",
      ],
    },
    {
      reason: "node-deleted",
      says: [
        "no longer present in cloud provider",
        // Deleting node web because it does not exist in the cloud provider
        {
          from: ["deleting"],
          pattern: /deleting node \S+ because it does not exist in the cloud provider/y,
        },
      ],
    },
    {
      reason: "config-not-parsed",
      says: [
        // What gcfg says of a key that it does not know, and of bad syntax.
        "can't store data at section",
        "illegal character",
        "expected section header",
        "expected section name",
        "expected subsection name",
        "unquoted '_' must be followed by",
        "unknown escape sequence",
        "string not terminated",
        // 3:9: expected '='
        { from: ["expected"], pattern: /(?<=\d:\d{1,4}: )expected ('_+'|value|eol)/y },
        // failed to parse cloud config: yaml: line 3: could not find expected ':'
        {
          from: ["failed", "unable", "could", "error"],
          pattern:
            /(\w+ to|could not|error) (pars|unmarshal|decod)\w* (\w+ ){0,2}cloud[ .-](provider )?conf.{0,400}/y,
        },
      ],
    },
    {
      reason: "config-not-parsed",
      suggests: [
        // failed to read OpenStack cloud provider config file
        {
          from: ["failed", "unable", "could"],
          pattern: /(\w+ to|could not) read (\w+ )?cloud[ -](provider )?config\w*/y,
        },
      ],
    },
    {
      reason: "bad-configuration",
      hint:
        "The Node's provider ID is empty or of another form. " +
        "`cloud-provider-core provider-id` says what is wrong with it.",
      says: [
        "didn't match expected format",
        "didn't match supported region",
        "provider id is empty",
        "providerid is empty",
        "nodeid is empty",
        "missing provider id",
        "does not set node provider id",
        "providerid cannot be empty",
        "invalid providerid",
        "invalid provider id",
        "error splitting providerid",
        "invalid format for aws instance",
        "providerid does not have",
        "missing prefix hcloud",
      ],
    },
    {
      reason: "bad-configuration",
      hint: "Check the controller's --cloud-provider and --cloud-config flags, and that the file is mounted.",
      says: [
        "unknown cloud provider",
        "cloud provider not initialized properly",
        "--cloud-provider cannot be empty",
      ],
    },
    {
      reason: "bad-configuration",
      hint:
        "No address of the machine passed the config's network settings. " +
        "`cloud-provider-core addresses` shows why.",
      says: ["unable to find suitable ip address", "no address found for host"],
    },
    {
      reason: "blocked",
      hint: "The volume is in a zone where no Node fits the Pod. Add a Node there, or use WaitForFirstConsumer for new volumes.",
      says: ["volume node affinity conflict"],
    },
    {
      reason: "busy",
      hint: "The cloud controller has not set up these Nodes yet. If this lasts, read its log.",
      suggests: [
        // 3 node(s) had untolerated taint {node.cloudprovider.kubernetes.io/uninitialized: true}
        { from: ["taint"], pattern: /taint \{node\.cloudprovider\.kubernetes\.io\/uninitialized/y },
      ],
    },
    {
      reason: "multi-attach",
      // Multi-Attach error for volume "a" Volume is already used by pod(s) web
      says: [
        {
          from: ["multi-attach", "exclusively"],
          pattern: /(multi-attach error|exclusively attached)\b.{0,400}/y,
        },
      ],
    },
    {
      reason: "busy",
      hint: "The CSI driver has not registered on this Node yet. If this lasts, check its Pod there.",
      says: [
        "not found in the list of registered csi drivers",
        // CSINode web does not contain driver disk.csi.test
        { from: ["csinode"], pattern: /csinode \S+ does not contain driver/y },
      ],
    },
    {
      reason: "busy",
      hint: "The Pod waits for a volume. If this lasts, read the events of its PersistentVolumeClaim.",
      suggests: ["unbound immediate persistentvolumeclaims"],
    },
    {
      reason: "busy",
      says: [
        "due to backoff condition",
        // An operation with the given Volume ID vol-1 already exists
        { from: ["an"], pattern: /an operation with the given .{0,200} already exists/y },
      ],
    },
    {
      reason: "timeout",
      hint: "The controller gave up waiting. The cause is usually in an earlier line, or in the driver's log.",
      says: ["timed out waiting for the condition", "timeout expired waiting for volumes"],
    },
    {
      reason: "timeout",
      hint: "The controller could not renew its lease in time. Check the API server's health and the route to it.",
      says: ["leaderelection lost", "leader election lost"],
    },
    {
      reason: "unavailable",
      hint:
        "No Node can serve the load balancer. " +
        "Check that Nodes are Ready, and not labelled to be left out of load balancers.",
      says: ["no available nodes for loadbalancer"],
    },
    {
      reason: "unavailable",
      hint: "The controller could not list its objects. Look for an earlier error about RBAC, a CRD or the API server.",
      suggests: ["caches to sync", "unable to sync caches"],
    },
  ],
};
