/** The files that people take for a config that we read: other clouds' configs, and the clouds' own other files. */
import { hasHeader } from "../engine/sample.js";
import type { FileKind } from "../engine/sniff.js";

function describeCloud(
  name: string,
  title: string,
  clues: Pick<FileKind, "ini" | "yaml">,
): FileKind {
  const hint = "This library does not read that cloud's config.";
  return {
    name,
    description: `the config of ${title}'s provider`,
    hint,
    isCloudConfig: true,
    ...clues,
  };
}

const WRITE_CLOUD_CONF =
  "For OpenStack, write a [Global] section with auth-url, region and the credentials.";

// prettier-ignore
export const listOtherFiles = (): FileKind[] => [
  describeCloud("cloudstack", "CloudStack", {
    ini: { strong: ["api-url+api-key", "api-url+secret-key", "ssl-no-verify"] },
  }),
  describeCloud("huawei", "Huawei Cloud", {
    ini: { strong: ["[global]+access-key+secret-key", "[vpc]+access-key", "access-key+project-id"] },
  }),
  describeCloud("ibm", "IBM Cloud", {
    ini: { strong: ["[provider]+accountid", "[provider]+clusterid", "g2credentials", "g2vpcname"] },
  }),
  describeCloud("alibaba", "Alibaba Cloud", {
    yaml: { strong: ["global.accesskeyid+global.accesskeysecret", "global.vswitchid", "global.vpcid+global.routetableids"] },
  }),
  describeCloud("nutanix", "Nutanix", {
    yaml: { strong: ["prismcentral"] },
  }),
  describeCloud("kubevirt", "KubeVirt", {
    yaml: { strong: ["instancesv2", "loadbalancer.creationpollinterval"] },
  }),

  {
    name: "clouds.yaml",
    description: "a clouds.yaml",
    hint: "Mount it beside a cloud.conf whose [Global] sets use-clouds = true, clouds-file and cloud.",
    yaml: { strong: ["clouds", "public-clouds"] },
  },
  {
    name: "openrc",
    description: "an openrc shell script",
    hint: `${WRITE_CLOUD_CONF} The command convert does that.`,
    // export OS_AUTH_URL=…
    matches: (sample) => sample.lines.some((line) => /^(export +)?OS_[A-Z_]+=/.test(line)) && !hasHeader(sample),
  },
  {
    name: "openstack-service",
    description: "the config of an OpenStack service",
    hint: WRITE_CLOUD_CONF,
    ini: { strong: ["[keystone_authtoken]", "[oslo_*", "[default]+transport_url"] },
  },
  {
    name: "oci-cli",
    description: "the config of OCI's command line",
    hint:
      "For OCI's controller, write a profile's keys under `auth:` as `key: value`, " +
      "put the text of key_file in `key`, and add `compartment`.",
    ini: { strong: ["tenancy"] },
  },
];
