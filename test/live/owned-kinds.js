/**
 * Objects as people write them, which the API server stores otherwise. Each story is a first
 * version, and then later ones with the action that each must earn. Every version must then settle.
 */
const labels = { app: "web" };
const selector = { matchLabels: labels };

const podSpec = (container, spec) => ({
  containers: [{ name: "app", image: "app:1", ...container }],
  ...spec,
});
const template = (container, spec) => ({ metadata: { labels }, spec: podSpec(container, spec) });
const workload = (spec, container, pod) => ({
  spec: { selector, template: template(container, pod), ...spec },
});
const job = (container) => ({
  spec: { template: template(container, { restartPolicy: "Never" }) },
});
const cronJob = (container) => ({
  spec: { schedule: "0 * * * *", concurrencyPolicy: "", jobTemplate: job(container) },
});
const claim = (storage) => ({
  spec: { accessModes: ["ReadWriteOnce"], volumeName: "", resources: { requests: { storage } } },
});
const service = (spec, port) => ({ spec: { ports: [{ port: 80, ...port }], ...spec } });
const limits = (cpu, memory) => ({ resources: { limits: { cpu, memory } } });
const env = (...names) => ({ env: names.map((name) => ({ name, value: "" })) });
const volumes = (...names) => ({ volumes: names.map((name) => ({ name, emptyDir: {} })) });
const binding = (role, ...users) => ({
  roleRef: { apiGroup: "", kind: "ClusterRole", name: role },
  subjects: users.map((name) => ({ apiGroup: "", kind: "User", name })),
});
const webhook = (...operations) => ({
  webhooks: [
    {
      name: "check.example.org",
      clientConfig: { caBundle: "", service: { name: "check", namespace: "default" } },
      sideEffects: "None",
      admissionReviewVersions: ["v1"],
      objectSelector: null,
      rules: [{ apiGroups: ["example.org"], apiVersions: ["v1"], resources: ["none"], operations }],
    },
  ],
});
// The client calls the field `from` so.
const policy = (peer) => ({
  spec: { podSelector: {}, policyTypes: [], ingress: [{ _from: [peer] }] },
});
const probe = { httpGet: { port: 80, path: "", scheme: "" }, periodSeconds: 0, timeoutSeconds: 0 };

export const STORIES = [
  {
    type: "apps/v1 Deployment",
    first: workload({}, { ...limits(0.5, "1024Mi"), livenessProbe: probe, imagePullPolicy: "" }),
    later: [
      ["update", workload({}, limits("0.6", "1.5Gi"))],
      ["update", workload({ strategy: { type: "Recreate" } }, { resources: null })],
      ["update", workload({ replicas: 0 }, {}, { serviceAccountName: "admin" })],
      ["update", workload({}, {}, { serviceAccountName: null })],
      ["update", workload({}, {}, { volumes: [{ name: "a", secret: { secretName: "s" } }] })],
      ["update", workload({}, {}, volumes("a"))],
    ],
  },
  {
    type: "apps/v1 DaemonSet",
    first: workload({}, env("A", "B"), { dnsPolicy: "", hostPID: false }),
    later: [
      ["update", workload({}, env("B", "A"))],
      ["update", workload({}, env("A"))],
      ["update", workload({}, env())],
    ],
  },
  {
    type: "apps/v1 StatefulSet",
    immutable: ["spec.volumeClaimTemplates"],
    first: workload({ volumeClaimTemplates: [{ metadata: { name: "d" }, ...claim("2048Mi") }] }),
    later: [
      ["update", workload({ updateStrategy: { type: "OnDelete" } })],
      [
        "recreate",
        workload({ volumeClaimTemplates: [{ metadata: { name: "d" }, ...claim("0.5Ti") }] }),
      ],
    ],
  },
  {
    type: "batch/v1 Job",
    immutable: ["spec.template"],
    first: job(limits("1000m", "0.5Gi")),
    later: [["recreate", job({ securityContext: { allowPrivilegeEscalation: false } })]],
  },
  {
    type: "batch/v1 CronJob",
    first: cronJob({ args: ["a", ""] }),
    later: [["update", cronJob({ args: ["a"] })]],
  },
  {
    type: "v1 Pod",
    immutable: ["spec.volumes", "spec.tolerations"],
    first: { spec: podSpec({ image: "app", imagePullPolicy: "" }, volumes("a", "b")) },
    later: [
      ["update", { spec: podSpec({ image: "app:2" }, volumes("a", "b")) }],
      ["recreate", { spec: podSpec({ image: "app:2" }, volumes("a")) }],
      [
        "recreate",
        { spec: podSpec({ image: "app:2" }, { tolerations: [{ operator: "Exists" }] }) },
      ],
    ],
  },
  {
    type: "v1 Service",
    immutable: ["spec.clusterIP"],
    first: service({ type: "", clusterIP: "" }, { protocol: "", targetPort: 0, nodePort: 0 }),
    later: [
      ["update", service({ type: "NodePort", clusterIP: "" }, { nodePort: 0 })],
      ["update", service({ type: "LoadBalancer", externalTrafficPolicy: "Local" })],
      ["update", service({ type: "ClusterIP" }, { port: 81 })],
      ["update", service({ ipFamilyPolicy: "PreferDualStack", ipFamilies: ["IPv4"] })],
      ["update", service({ ipFamilyPolicy: "SingleStack", ipFamilies: ["IPv4"] })],
      ["update", service({ type: "ExternalName", externalName: "db.example.org" })],
      ["recreate", service({ clusterIP: "None" })],
      ["recreate", service({ clusterIP: "" })],
    ],
  },
  {
    type: "v1 PersistentVolumeClaim",
    immutable: ["spec"],
    first: claim("1024Mi"),
    later: [["recreate", claim(2e9)]],
  },
  {
    type: "v1 Secret",
    immutable: ["stringData"],
    first: {
      type: "",
      immutable: true,
      data: { a: "YWJj\nZGVm" },
      stringData: { b: "pä€", c: "" },
    },
    later: [
      ["recreate", { stringData: { b: "new" } }],
      ["recreate", { stringData: { b: null } }],
    ],
  },
  {
    type: "v1 ServiceAccount",
    first: { secrets: [], imagePullSecrets: [{ name: "a" }, { name: "b" }] },
    later: [
      ["update", { imagePullSecrets: [{ name: "a" }] }],
      ["update", { automountServiceAccountToken: false }],
    ],
  },
  {
    type: "v1 ResourceQuota",
    first: { spec: { hard: { configmaps: 1000, "requests.storage": "1024Ti" } } },
    later: [["update", { spec: { hard: { configmaps: 1001 } } }]],
  },
  {
    type: "rbac.authorization.k8s.io/v1 ClusterRoleBinding",
    immutable: ["roleRef"],
    first: binding("none", "ann", "bob"),
    later: [
      ["update", binding("none", "ann")],
      ["recreate", binding("nothing", "ann")],
    ],
  },
  {
    type: "storage.k8s.io/v1 StorageClass",
    immutable: ["parameters"],
    first: { provisioner: "csi.example.org", parameters: { capacity: "1024Mi" }, mountOptions: [] },
    later: [["recreate", { parameters: { capacity: "1Gi" } }]],
  },
  {
    type: "storage.k8s.io/v1 CSIDriver",
    immutable: ["spec.attachRequired", "spec.volumeLifecycleModes"],
    first: { spec: { volumeLifecycleModes: [] } },
    later: [["recreate", { spec: { attachRequired: false } }]],
  },
  {
    type: "scheduling.k8s.io/v1 PriorityClass",
    immutable: ["value"],
    first: { value: 1, globalDefault: false, description: "" },
    later: [["recreate", { value: 0 }]],
  },
  {
    type: "admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration",
    first: webhook("CREATE", "UPDATE"),
    later: [["update", webhook("CREATE")]],
  },
  {
    type: "networking.k8s.io/v1 NetworkPolicy",
    first: policy({ namespaceSelector: {} }),
    later: [["update", policy({ podSelector: {} })]],
  },
];

const each = (sources) =>
  Object.entries(sources).map(([name, source]) => ({ name: name.toLowerCase(), [name]: source }));
const field = { fieldRef: { fieldPath: "metadata.name" } };
const OLD_DISKS = {
  iscsi: { targetPortal: "192.0.2.1", iqn: "iqn.2001-04.org.example:a", lun: 0 },
  rbd: { monitors: ["192.0.2.1"], image: "a" },
  azureDisk: { diskName: "a", diskURI: "https://a.blob.core.windows.net/a/a.vhd" },
  scaleIO: { gateway: "a", system: "a", volumeName: "a", secretRef: { name: "a" } },
};
const FULL_POD = podSpec(
  {
    ports: [{ containerPort: 80 }],
    env: [
      { name: "A", valueFrom: field },
      { name: "B", valueFrom: { resourceFieldRef: { resource: "limits.cpu" } } },
    ],
    ...limits(1, "1Gi"),
    livenessProbe: { httpGet: { port: 80 } },
    readinessProbe: { grpc: { port: 80 } },
    startupProbe: { exec: { command: ["true"] } },
    lifecycle: { preStop: { httpGet: { port: 80 } } },
  },
  {
    hostNetwork: true,
    initContainers: [{ name: "init", image: "init" }],
    volumes: each({
      secret: { secretName: "a" },
      configMap: { name: "a" },
      downwardAPI: { items: [{ path: "a", ...field }] },
      projected: { sources: [{ serviceAccountToken: { path: "a" } }] },
      hostPath: { path: "/a" },
      ephemeral: { volumeClaimTemplate: claim("1Gi") },
      ...OLD_DISKS,
    }).concat({ name: "bare" }),
  },
);
const NO_SUCH_RESOURCE = {
  apiGroups: ["example.org"],
  apiVersions: ["v1"],
  resources: ["none"],
  operations: ["CREATE"],
};
const HOOK = { ...webhook("CREATE").webhooks[0], objectSelector: undefined };
const VOLUME = { capacity: { storage: "1Gi" }, accessModes: ["ReadWriteOnce"] };
const SUBJECTS = [
  { kind: "User", name: "ann" },
  { kind: "ServiceAccount", name: "a", namespace: "a" },
];

/** Objects that leave as much as they can to the API server's defaults: the type, the fields, and a name if it matters. */
export const SPECIMENS = [
  ["v1 Pod", { spec: FULL_POD }],
  ["v1 PodTemplate", { template: template() }],
  ["v1 ReplicationController", { spec: { template: template() } }],
  ["v1 Service", service({})],
  [
    "v1 Service",
    service({ type: "LoadBalancer", externalTrafficPolicy: "Local", sessionAffinity: "ClientIP" }),
  ],
  ["v1 Service", service({ type: "NodePort", ipFamilyPolicy: "PreferDualStack" })],
  ["v1 Service", service({ clusterIP: "None" })],
  ["v1 Endpoints", { subsets: [{ addresses: [{ ip: "192.0.2.1" }], ports: [{ port: 80 }] }] }],
  ["v1 PersistentVolumeClaim", claim("1Gi")],
  [
    "v1 PersistentVolumeClaim",
    { spec: { ...claim("1Gi").spec, dataSource: { kind: "PersistentVolumeClaim", name: "a" } } },
  ],
  ["v1 PersistentVolume", { spec: { ...VOLUME, hostPath: { path: "/a" } } }],
  ["v1 PersistentVolume", { spec: { ...VOLUME, rbd: OLD_DISKS.rbd } }],
  ["v1 Secret", { data: { a: "YQ==" } }],
  ["v1 Namespace", {}],
  ["v1 LimitRange", { spec: { limits: [{ type: "Container", max: { cpu: "64" } }] } }],
  ["apps/v1 Deployment", workload({ template: { metadata: { labels }, spec: FULL_POD } })],
  ["apps/v1 Deployment", workload({}, {}, { serviceAccountName: "admin" })],
  ["apps/v1 DaemonSet", workload()],
  ["apps/v1 ReplicaSet", workload()],
  [
    "apps/v1 StatefulSet",
    workload({ volumeClaimTemplates: [{ metadata: { name: "d" }, ...claim("1Gi") }] }),
  ],
  ["batch/v1 Job", job()],
  [
    "batch/v1 Job",
    { spec: { ...job().spec, completionMode: "Indexed", completions: 2, backoffLimitPerIndex: 1 } },
  ],
  [
    "batch/v1 Job",
    {
      spec: {
        ...job().spec,
        podFailurePolicy: { rules: [{ action: "Ignore", onPodConditions: [{ type: "A" }] }] },
      },
    },
  ],
  ["batch/v1 CronJob", cronJob()],
  [
    "autoscaling/v2 HorizontalPodAutoscaler",
    {
      spec: {
        scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "a" },
        maxReplicas: 2,
        behavior: {},
      },
    },
  ],
  ["policy/v1 PodDisruptionBudget", { spec: { selector, minAvailable: 1 } }],
  ["networking.k8s.io/v1 NetworkPolicy", { spec: { egress: [{ ports: [{ port: 53 }] }] } }],
  [
    "networking.k8s.io/v1 IngressClass",
    { spec: { controller: "example.org/a", parameters: { kind: "A", name: "a" } } },
  ],
  [
    "discovery.k8s.io/v1 EndpointSlice",
    { addressType: "IPv4", endpoints: [{ addresses: ["192.0.2.1"] }], ports: [{ port: 80 }] },
  ],
  [
    "rbac.authorization.k8s.io/v1 RoleBinding",
    { roleRef: { kind: "Role", name: "none" }, subjects: SUBJECTS },
  ],
  ["scheduling.k8s.io/v1 PriorityClass", { description: "a" }],
  ["storage.k8s.io/v1 StorageClass", { provisioner: "csi.example.org" }],
  ["storage.k8s.io/v1 CSIDriver", { spec: {} }],
  ["admissionregistration.k8s.io/v1 MutatingWebhookConfiguration", { webhooks: [HOOK] }],
  ["admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration", { webhooks: [HOOK] }],
  [
    "admissionregistration.k8s.io/v1 ValidatingAdmissionPolicy",
    {
      spec: {
        matchConstraints: { resourceRules: [NO_SUCH_RESOURCE] },
        validations: [{ expression: "true" }],
      },
    },
  ],
  [
    "flowcontrol.apiserver.k8s.io/v1 FlowSchema",
    { spec: { priorityLevelConfiguration: { name: "catch-all" } } },
  ],
  [
    "flowcontrol.apiserver.k8s.io/v1 PriorityLevelConfiguration",
    { spec: { type: "Limited", limited: { limitResponse: { type: "Queue", queuing: {} } } } },
  ],
  [
    "resource.k8s.io/v1 ResourceClaimTemplate",
    {
      spec: { spec: { devices: { requests: [{ name: "a", exactly: { deviceClassName: "a" } }] } } },
    },
  ],
  [
    "apiextensions.k8s.io/v1 CustomResourceDefinition",
    {
      spec: {
        group: "objects.example.org",
        scope: "Namespaced",
        names: { plural: "specimens", kind: "Specimen" },
        versions: [
          {
            name: "v1",
            served: true,
            storage: true,
            schema: { openAPIV3Schema: { type: "object" } },
          },
        ],
      },
    },
    "specimens.objects.example.org",
  ],
];
