/** Programs of clouds that we have no tables for. The rules for all clouds still apply to them. */
import type { Program } from "./cloud.js";

export const OTHER_CONTROLLER: Program = {
  name: "cloud-controller-manager",
  role: "cloud-controller",
  image: /cloud-controller|cloud-provider|\bccm\b/,
};

export const OTHER_DRIVER: Program = { name: "csi-driver", role: "csi-driver", image: /csi/ };
