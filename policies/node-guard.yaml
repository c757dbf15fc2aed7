# Refuses a cloud controller's deletion of a Node whose kubelet still reports, or that has the keep label.
# Other users' deletions are not matched. It needs Kubernetes 1.30 or later. See docs/node-guard.md.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: node-guard }
spec:
  failurePolicy: Fail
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
    # Only a kubelet writes True or False. kube-controller-manager writes Unknown once the Node's Lease is stale.
    - expression: >-
        oldObject.?status.?conditions.orValue([]).all(c, c.type != 'Ready' || c.status == 'Unknown')
      reason: Forbidden
      message: The kubelet still reports, so the machine exists. Check the controller's credentials, project and region.
    - expression: oldObject.metadata.?labels[?'cloud-provider-core/keep'].orValue('').lowerAscii() != 'true'
      reason: Forbidden
      message: The Node has the label cloud-provider-core/keep=true.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: node-guard }
spec:
  policyName: node-guard
  validationActions: [Deny]
