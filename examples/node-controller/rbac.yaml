# The controller's account, its ConfigMap and its Lease, and all that it may do.
apiVersion: v1
kind: ServiceAccount
metadata: { name: example-node-controller, namespace: kube-system }
---
# These two are empty at first. They are made here so that the account needs no right to create any.
apiVersion: v1
kind: ConfigMap
metadata: { name: example-node-controller, namespace: kube-system }
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: { name: example-node-controller, namespace: kube-system }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: example-node-controller }
rules:
  - { apiGroups: [""], resources: [nodes], verbs: [list, watch, patch, delete] }
  - { apiGroups: [""], resources: [nodes/status], verbs: [patch] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: example-node-controller }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: example-node-controller }
subjects: [{ kind: ServiceAccount, name: example-node-controller, namespace: kube-system }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: example-node-controller, namespace: kube-system }
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [example-node-controller]
    verbs: [get, update]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [example-node-controller]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: example-node-controller, namespace: kube-system }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: example-node-controller }
subjects: [{ kind: ServiceAccount, name: example-node-controller, namespace: kube-system }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: example-node-controller, namespace: default }
rules:
  - { apiGroups: [""], resources: [events], verbs: [create] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: example-node-controller, namespace: default }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: example-node-controller }
subjects: [{ kind: ServiceAccount, name: example-node-controller, namespace: kube-system }]
