/** What AWS's controller and drivers print. */
import type { Sentences } from "../cloud.js";
import { PREFIX } from "./annotations.js";

const HOP_LIMIT =
  "raise the instances' metadata hop limit (HttpPutResponseHopLimit) to 2, or give the Pod hostNetwork: true";
const CLUSTER_TAG = "kubernetes.io/cluster/NAME";

/** How the SDK's two generations, the drivers and the controller say that IMDS did not answer. */
const NO_METADATA = [
  "ec2imds: |EC2MetadataError",
  "(?:ec2|EC2 instance) metadata is not available|instance data from ec2 metadata(?:;| or)",
  "could not get IMDS metadata|Retrieving IMDS metadata failed",
  "fetching instance-id from ec2|unable to determine AWS zone",
];

export const SENTENCES: Sentences = {
  "aws-no-cluster-tag": {
    pattern:
      /failed to find ClusterID|no ClusterID found|Found multiple cluster tags|clusterID tags did not match/,
    about: "cloud-controller",
    message: `The controller's instance does not have exactly one tag ${CLUSTER_TAG}, so the controller has no cluster ID, and stops.`,
    hint: "Put that tag on each instance, or set KubernetesClusterID in the config. --allow-untagged-cloud does not help.",
  },
  "aws-no-registry-login": {
    pattern: /\.dkr\.ecr\..{0,600}no basic auth credentials/,
    about: "cloud-controller",
    isWarning: true,
    message: "kubelet has no login for ECR, which the built-in provider gave it until 1.27.",
    hint: "Install ecr-credential-provider, and give kubelet --image-credential-provider-config and --image-credential-provider-bin-dir.",
  },
  "aws-web-identity-refused": {
    pattern: /WebIdentityErr|AssumeRoleWithWebIdentity|InvalidIdentityToken/,
    about: "PersistentVolumeClaim",
    message:
      "AWS does not give the service account the IAM role in its annotation eks.amazonaws.com/role-arn (IRSA).",
    hint: "The role's trust policy must name the cluster's OIDC provider, and this account's namespace and name. The Pod must be able to reach STS.",
  },
  "aws-no-credentials": {
    pattern: /NoCredentialProviders|no EC2 IMDS role found/,
    about: "program",
    message:
      "The program finds no AWS credentials: none in its variables, no role for its service account, and no instance profile within reach.",
    hint:
      "Annotate its service account with eks.amazonaws.com/role-arn (IRSA), and restart it. " +
      `Or give the instances an IAM instance profile, and ${HOP_LIMIT}.`,
  },
  "aws-driver-finds-no-instance": {
    pattern:
      /node providerID empty|did not find aws instance ID in node providerID|could not retrieve (?:instance type|region|AZ) from topology label/,
    about: "csi-driver",
    message:
      "The driver gets no answer from the metadata service (IMDS), and its Node lacks the AWS providerID or the labels that would do instead.",
    hint: `Run AWS's cloud controller, with --cloud-provider=external on kubelet. Or ${HOP_LIMIT}.`,
  },
  "aws-no-metadata": {
    pattern: new RegExp(NO_METADATA.join("|")),
    about: "program",
    message:
      "The instance metadata service (IMDS) does not answer the Pod. " +
      "With IMDSv2, a hop limit of 1 keeps its answers from Pods that are not on the host's network.",
    hint: `See that IMDS is on, and ${HOP_LIMIT}. A driver's controller can take AWS_REGION instead. Outside EC2 there is no IMDS.`,
  },
  "aws-volume-forbidden": {
    pattern:
      /(?:volume|snapshot).{0,400}UnauthorizedOperation|Please ensure you have the right AWS permissions/,
    about: "PersistentVolumeClaim",
    message:
      "The IAM role of the driver's controller lacks a permission. Without a role of its own, it uses its Node's.",
    hint:
      "Attach AmazonEBSCSIDriverPolicy or AmazonEFSCSIDriverPolicy to a role, " +
      "and name that in the service account's annotation eks.amazonaws.com/role-arn.",
  },
  "aws-volume-vanishes": {
    pattern:
      /failed to get an available volume in EC2.{0,300}InvalidVolume\.NotFound|Parameters on this idempotent request are inconsistent/i,
    about: "PersistentVolumeClaim",
    message:
      "EC2 deletes each new volume at once. It does that when the driver may not use the KMS key that encrypts it.",
    hint:
      "Check the class's kmsKeyId or the account's default key, and give the driver's role kms:CreateGrant, " +
      "kms:Decrypt and kms:GenerateDataKeyWithoutPlaintext on it.",
  },
  "aws-attachment-limit": {
    pattern:
      /expected device to be attached but was attaching|stuck in attaching state|AttachmentLimitExceeded|Attachment limit exceeded/,
    about: "csi-driver",
    message:
      "A volume does not attach, most likely because the instance has no slot left. Network interfaces (ENIs) use the same slots.",
    hint: "Give the node plugin --reserved-volume-attachments or a lower --volume-attach-limit.",
  },
  "aws-xfs-too-new": {
    pattern: /-t xfs.{0,800}wrong fs type, bad option, bad superblock/s,
    about: "csi-driver",
    message:
      "An XFS volume does not mount. The driver may have formatted it with features that the Node's kernel lacks.",
    hint: "Upgrade the kernel, or give the node plugin --legacy-xfs and make the volume again.",
  },
  "aws-share-unreachable": {
    pattern:
      /Failed to resolve \\*"[\w.-]{0,40}fs-|-t efs.{0,1500}(?:timed out|timeout after|Connection reset)/s,
    about: "csi-driver",
    message: "A Node cannot find or reach the EFS file system's mount target.",
    hint:
      "Give it a mount target in each Node's zone, whose security group allows port 2049. " +
      "Turn on the VPC's DNS host names, and check the ID in volumeHandle.",
  },
  "aws-share-denied": {
    pattern: /mount\.nfs4: access denied by server/,
    about: "csi-driver",
    message: "EFS refuses the mount.",
    hint:
      "The file system's policy must allow elasticfilesystem:ClientMount, and may need the mountOptions tls and iam. " +
      "An access point's directory must exist, or have an owner to be made with.",
  },
  "aws-no-subnets": {
    pattern: /could not find any suitable subnets|expected to find \d+, but found \d+ subnets/,
    about: "Service",
    message:
      "The controller finds no subnet for the load balancer. " +
      "Either none has the cluster's tag, or the load balancer is public and they are all private.",
    hint:
      `For private subnets, set ${PREFIX}internal to true. ` +
      `Otherwise tag public ones with ${CLUSTER_TAG} and kubernetes.io/role/elb, or name them in ${PREFIX}subnets.`,
  },
  "aws-security-group-tags": {
    pattern: /Multiple (?:un)?tagged security groups found/,
    about: "Service",
    message: `Exactly one security group of each instance must have the tag ${CLUSTER_TAG}, and some instance has several or none.`,
    hint: "Leave that tag on one group, or set DisableSecurityGroupIngress in the config and open the node ports yourself.",
  },
  "aws-addresses-and-subnets": {
    pattern: /Must have same number of (?:EIP|private)/i,
    about: "Service",
    message: `${PREFIX}eip-allocations or ${PREFIX}private-ipv4-addresses does not have one item for each subnet.`,
    hint: `Give one for each zone, or choose the subnets with ${PREFIX}subnets.`,
  },
  "aws-type-changed": {
    pattern: /cannot update Load Balancer Type annotation|DuplicateLoadBalancerName/,
    about: "Service",
    message: `${PREFIX}type or ${PREFIX}internal does not fit the load balancer that exists, and neither can change.`,
    hint: "Put the annotation back, delete the Service, and make it again as you want it.",
  },
  "aws-certificate-not-found": {
    pattern: /CertificateNotFound|UnsupportedCertificate/,
    about: "Service",
    message: `The load balancer cannot use the certificate in ${PREFIX}ssl-cert.`,
    hint: "Give the ARN of an issued certificate in the cluster's account and region.",
  },
  "aws-too-many-rules": {
    pattern: /RulesPerSecurityGroupLimitExceeded/,
    about: "Service",
    message:
      "A security group is full. Each load balancer adds rules to the Nodes' group, for each port and source range.",
    hint: "Use fewer loadBalancerSourceRanges, raise the quota, or set ElbSecurityGroup or DisableSecurityGroupIngress in the config.",
  },
  "aws-route-table": {
    pattern: /unable to find route table for AWS cluster|found multiple matching AWS route tables/,
    about: "cloud-controller",
    message: `The controller makes no routes, because not exactly one route table has the tag ${CLUSTER_TAG}.`,
    hint: "Tag one table, or name it in the config's RouteTableID. If the network plugin needs no routes, set --configure-cloud-routes=false.",
  },
  "aws-route-to-stranger": {
    pattern: /error listing routes: node with instanceID/,
    about: "cloud-controller",
    message:
      "The route table has a route to an instance that is no Node, such as a NAT instance, so the controller makes no routes.",
    hint: "Remove that route, or set --configure-cloud-routes=false.",
  },
};
