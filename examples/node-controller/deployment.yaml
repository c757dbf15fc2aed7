# For OpenStack, with cloud.conf in the Secret `cloud-config`. Put your own image in.
apiVersion: apps/v1
kind: Deployment
metadata: { name: example-node-controller, namespace: kube-system }
spec:
  # One leads, and the other takes over if it dies.
  replicas: 2
  selector: { matchLabels: { app: example-node-controller } }
  template:
    metadata: { labels: { app: example-node-controller } }
    spec:
      serviceAccountName: example-node-controller
      priorityClassName: system-cluster-critical
      # It must start before any Node is initialised, and so before the Pod network does.
      hostNetwork: true
      tolerations:
        - { key: node.cloudprovider.kubernetes.io/uninitialized, operator: Exists }
        - { key: node.kubernetes.io/not-ready, operator: Exists, effect: NoSchedule }
        - { key: node-role.kubernetes.io/control-plane, operator: Exists }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: { matchLabels: { app: example-node-controller } }
      containers:
        - name: controller
          image: registry.example.com/node-controller
          command: [node, examples/node-controller/dist/main.js]
          args: [openstack, /etc/cloud/cloud.conf, --dry-run]
          resources: { requests: { cpu: 50m, memory: 256Mi } }
          securityContext:
            runAsNonRoot: true
            runAsUser: 1000
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts: [{ name: cloud-config, mountPath: /etc/cloud, readOnly: true }]
      volumes: [{ name: cloud-config, secret: { secretName: cloud-config } }]
