import type { CodeTable } from "./row.js";

/** The codes of the command `convert`. */
export const CONVERT_CODES = {
  "value-needs-shell": {
    severity: "error",
    summary: "Only a shell could work out a value of an openrc.",
    explanation:
      "The value comes from a prompt, a command or a condition, or a shell would misread it. convert runs no shell, so it leaves " +
      "the value out. Write it in single quotes or, if you trust the file, source it and run: export -p | cloud-provider-core convert -",
  },
  "file-not-followed": {
    severity: "warning",
    summary: "An openrc reads another file.",
    explanation:
      "That file may set more variables, and convert does not open it. Copy its settings into the openrc.",
  },
  "unsupported-auth-type": {
    severity: "error",
    summary: "OpenStack's controllers cannot log in that way.",
    explanation:
      "They lack single sign-on and one-time codes. Run `openstack application credential create NAME`, and convert that credential's file.",
  },
  "credentials-left-out": {
    severity: "warning",
    summary: "The source has a second kind of credential.",
    explanation:
      "Only the kind that the auth type names is written. With none named, that is the first of password, application credential and token.",
  },
  "several-regions": {
    severity: "warning",
    summary: "A cloud of a clouds.yaml lists several regions.",
    explanation:
      "None is guessed, because in the wrong one the controller finds no machine and deletes Nodes. Set region to the cluster's own.",
  },
} as const satisfies CodeTable;
