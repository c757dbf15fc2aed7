# Optional, beside node-guard.yaml: a cloud controller may delete a Node only after 2 minutes of silence,
# so that a reboot does not cost it. See docs/node-guard.md for the price.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: node-guard-wait }
spec:
  failurePolicy: Fail
  # CEL has no clock, but kube-controller-manager's Lease is renewed every 2 seconds, and serves as one.
  paramKind: { apiVersion: coordination.k8s.io/v1, kind: Lease }
  matchConstraints:
    resourceRules:
      - { apiGroups: [""], apiVersions: [v1], operations: [DELETE], resources: [nodes] }
  matchConditions:
    # If your controller's account has another name, add it to the list.
    - name: cloud-controller
      expression: >-
        request.userInfo.username.endsWith('cloud-controller-manager') ||
        request.userInfo.username in ['system:serviceaccount:kube-system:node-controller']
  validations:
    # A Node that an autoscaler is removing does not wait.
    - expression: >-
        oldObject.?spec.?taints.orValue([]).exists(t, t.key in ['ToBeDeletedByClusterAutoscaler', 'karpenter.sh/disrupted']) ||
        oldObject.?status.?conditions.orValue([]).all(c, c.type != 'Ready' || !has(c.lastTransitionTime) ||
          timestamp(params.spec.renewTime) - timestamp(c.lastTransitionTime) >= duration('2m'))
      reason: Forbidden
      message: The Node has been silent for under 2 minutes.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: node-guard-wait }
spec:
  policyName: node-guard-wait
  validationActions: [Deny]
  paramRef:
    { namespace: kube-system, name: kube-controller-manager, parameterNotFoundAction: Allow }
