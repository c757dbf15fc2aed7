import { KNOWN } from "../../dist/providerid/providers.js";

/** What the forms alone do not show. */
const NOTES = {
  alicloud: "Strictly, a bare ID's instance starts with `i-`.",
  aws:
    "The ID starts with `i-` or `fargate-`. A trailing slash passes, as do `aws:////ID` and `aws:///ZONE/TASK/fargate-…`, " +
    "whose task is not kept. With `provider`, any path may come before the ID.",
  azure: "The fixed words may be in any letter case. In a scale set, the ID is a number.",
  cloudstack: "With `provider`, any scheme passes.",
  digitalocean: "The ID is a number.",
  exoscale: "With `provider`, anything may follow the scheme.",
  "external-cloudstack": "With `provider`, any scheme passes.",
  hcloud: "The ID is a number, or `bm-` and a Robot server's number.",
  hrobot: "The ID is a number.",
  kubevirt: "The ID has letters, digits, `_` and `-`.",
  linode: "The ID is a number.",
  nutanix: "With `provider`, anything may follow the scheme.",
  oci: "The ID is the OCID of an `instance` or a `virtualnode`. With `provider`, anything may follow `oci://` or `ocid1`.",
  proxmox: "The ID is a number or, in the last form, a UUID.",
  scaleway: "The product is `instance` or `baremetal`.",
  vsphere: "With `provider`, blanks around the ID pass.",
};

const spell = (forms) => [...new Set(forms.map((form) => `\`${form}\``))];

function formatRow([name, { forms, shortForms = [], sibling }]) {
  const more = [...spell(shortForms), ...(sibling ? [`the forms of \`${sibling}\``] : [])];
  return `| \`${name}\` | ${spell(forms).join(", ")} | ${more.join(", ")} | ${NOTES[name] ?? ""} |`;
}

export const pages = () => ({
  "docs/reference/provider-id-forms.md": `# The forms of provider IDs

Each word in capitals is a part of [the parsed ID](../provider-ids.md): \`INSTANCE_ID\` is \`instanceId\`, here called the ID.

| Provider | Forms | Also read with \`{ provider }\` | Notes |
|---|---|---|---|
${Object.entries(KNOWN).map(formatRow).join("\n")}
`,
});
