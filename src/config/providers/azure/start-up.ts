/** What the controller checks before it calls Azure. */
import { isAtLeast } from "../../../shared/releases.js";
import { listChoices } from "../../../shared/text/words.js";
import { atStartUp, respell, type Refusal, type StartUpRow } from "../../engine/rules/index.js";
import { isSameName, findKeyCalled } from "../../engine/table.js";
import { SAY_EXTERNAL } from "../../engine/words.js";
import { applyDefaults } from "./defaults.js";
import { AZURE_JSON, FIRST_WITH_GATEWAY, LOAD_BALANCERS, POOL_TYPE } from "./keys.js";
import type { AzureConfig } from "./types.js";

/** The key that chooses each way to log in. The first that is set wins. */
export const LOGINS = [
  "useFederatedWorkloadIdentityExtension",
  "useManagedIdentityExtension",
  "aadClientSecret",
  "aadClientCertPath",
  "aadMSIDataPlaneIdentityPath",
] as const;

export const [WORKLOAD, MANAGED, BY_SECRET, BY_CERTIFICATE] = LOGINS;

export const hasSecondTenant = (tenant = "", networkTenant = "") =>
  networkTenant !== "" && !isSameName(networkTenant, tenant);

/** A config with its defaults, and what start-up makes of it. */
interface Started extends AzureConfig {
  /** `external` if the caller says that the credentials come from elsewhere. */
  readonly login: (typeof LOGINS)[number] | "external" | undefined;
  readonly hasTokenProvider: boolean;
  /** Those of the service gateway's three keys that ask for it. */
  readonly gatewayKeys: readonly string[];
  /** The list of several load balancers, which counts only with the standard SKU. */
  readonly loadBalancers: NonNullable<AzureConfig["multipleStandardLoadBalancerConfigurations"]>;
}

const STOPS = "so the controller does not start.";

/** Earlier releases compare `cloudConfigType`, and the names of load balancers, in their exact case. */
const FIRST_TO_IGNORE_CASE = ["1.26.21", "1.27.14", "1.28.6", "1.29.1"];

const SETTINGS: readonly StartUpRow<Started>[] = [
  {
    name: "unknown-choice",
    code: "invalid-choice",
    explanation: `cloudConfigType, the pool type or the probe mode is not one of its choices, ${STOPS}`,
    *check(config, { version }) {
      for (const path of [
        "cloudConfigType",
        POOL_TYPE,
        "clusterServiceLoadBalancerHealthProbeMode",
      ] as const) {
        const [text, choices] = [config[path], findKeyCalled(AZURE_JSON, path)?.choices ?? []];
        const isExact = path === "cloudConfigType" && !isAtLeast(version, FIRST_TO_IGNORE_CASE);
        if (choices.some((each) => (isExact ? each === text : isSameName(each, text)))) continue;
        const replacement = respell(text, choices);
        yield {
          path,
          message: `${path} is not ${listChoices(choices)}, ${STOPS}`,
          hint: `Write ${replacement ?? listChoices(choices)}.`,
          replacement,
        };
      }
    },
  },
  {
    name: "only-scale-sets-needs-vmss",
    code: "conflicting-settings",
    explanation: `disableAvailabilitySetNodes is set and vmType is not exactly vmss, ${STOPS}`,
    hint: "Set vmType to vmss in lower case if every machine is in a scale set, or else remove this.",
    path: "disableAvailabilitySetNodes",
    when: (config) => config.disableAvailabilitySetNodes === true && config.vmType !== "vmss",
    *check({ vmType }) {
      yield {};
      const message = `vmType is not in lower case, which disableAvailabilitySetNodes demands, ${STOPS}`;
      if (isSameName(vmType, "vmss"))
        yield { path: "vmType", message, hint: "Write vmss.", replacement: "vmss" };
    },
  },
  {
    name: "no-snat-needs-standard-sku",
    code: "conflicting-settings",
    explanation: `disableOutboundSNAT is set and loadBalancerSku is not standard, ${STOPS}`,
    hint: "Remove it, or use the standard SKU.",
    path: "disableOutboundSNAT",
    when: (config) =>
      config.disableOutboundSNAT === true && !isSameName(config.loadBalancerSku, "standard"),
  },
  {
    name: "gateway-incomplete",
    code: "conflicting-settings",
    explanation: `Only some of the service gateway's settings are there, ${STOPS}`,
    hint: "Set all three or none: serviceGatewayEnabled, the pool type podIP and the SKU service.",
    when: ({ gatewayKeys }) => gatewayKeys.length < 3,
    check: ({ gatewayKeys }) =>
      gatewayKeys.slice(0, 1).map((path) => ({
        path,
        message: `${path} is only one part of the service gateway's settings, ${STOPS}`,
      })),
  },
  {
    name: "gateway-excludes",
    code: "conflicting-settings",
    explanation: `Several load balancers, or the move to pools of IP addresses, are set beside the service gateway, ${STOPS}`,
    hint: "Remove it.",
    when: ({ gatewayKeys }) => gatewayKeys.length === 3,
    check: (config) =>
      (
        [
          "multipleStandardLoadBalancerConfigurations",
          "enableMigrateToIPBasedBackendPoolAPI",
        ] as const
      )
        .filter((path) => config[path])
        .map((path) => ({ path, message: `${path} is set beside the service gateway, ${STOPS}` })),
  },
  {
    name: "several-need-node-ip",
    code: "conflicting-settings",
    explanation: `${LOAD_BALANCERS.name} is set and the pool type is nodeIPConfiguration, ${STOPS}`,
    hint: `Set ${POOL_TYPE} to nodeIP.`,
    path: LOAD_BALANCERS.name,
    causes: [POOL_TYPE],
    when: (config) =>
      config.loadBalancers.length > 0 && isSameName(config[POOL_TYPE], "nodeIPConfiguration"),
  },
  {
    name: "primary-vm-set-required",
    code: "missing-key",
    explanation: `Each load balancer needs primaryVMSet, ${STOPS}`,
    hint: "Name the scale set or the availability set whose machines always join it.",
    check: ({ loadBalancers }) =>
      loadBalancers.flatMap((item, index) =>
        item.primaryVMSet ? [] : { path: `${LOAD_BALANCERS.name}/${index}.primaryVMSet` },
      ),
  },
  {
    name: "load-balancer-repeated",
    code: "conflicting-settings",
    explanation: `Two load balancers have the same name or primaryVMSet, ${STOPS}`,
    hint: "Give each its own. Letter case does not count.",
    *check({ loadBalancers }, { version }) {
      for (const key of ["name", "primaryVMSet"] as const) {
        const seen = new Set<string>();
        for (const [index, { [key]: written = "" }] of loadBalancers.entries()) {
          const text = isAtLeast(version, FIRST_TO_IGNORE_CASE) ? written.toLowerCase() : written;
          const message = `${key} is that of an earlier load balancer, ${STOPS}`;
          if (seen.has(text) && (text !== "" || key === "name"))
            yield { path: `${LOAD_BALANCERS.name}/${index}.${key}`, message };
          seen.add(text);
        }
      }
    },
  },
];

/** What Azure's SDK takes for a tenant: an ID, or a domain such as `example.onmicrosoft.com`. */
const TENANT = /^[A-Za-z\d.-]+$/;

function checkTenant(path: string, tenant: string | undefined, login: string): Refusal[] {
  if (tenant === undefined)
    return [{ path, code: "missing-key", message: `${login} needs ${path}, ${STOPS}` }];
  return TENANT.test(tenant)
    ? []
    : [{ path, message: `${path} is neither an ID nor a domain, ${STOPS}` }];
}

const LOGIN: readonly StartUpRow<Started>[] = [
  {
    name: "workload-identity-incomplete",
    code: "missing-key",
    explanation:
      "Workload identity needs a token file, a client ID and a tenant. Unless its webhook supplies them, the controller does not start.",
    hint: `Set what is missing. If the workload identity webhook supplies it, ${SAY_EXTERNAL}.`,
    path: WORKLOAD,
    when: ({ login }) => login === WORKLOAD,
    *check(config) {
      const causes = (["aadFederatedTokenFile", "aadClientId", "tenantId"] as const).filter(
        (name) => !config[name],
      );
      const message = `Workload identity has no ${listChoices(causes)}, so the controller starts only if its environment has that.`;
      if (causes.length > 0) yield { message, causes, isError: false };
    },
  },
  {
    name: "tenant-refused",
    code: "not-an-id",
    explanation: `The login's tenant is missing, or is neither an ID nor a domain, ${STOPS}`,
    hint: "Copy it from `az account show --query tenantId`.",
    *check({ login, tenantId, networkResourceTenantID: second }) {
      if (login === WORKLOAD && tenantId) yield* checkTenant("tenantId", tenantId, login);
      if (login !== BY_SECRET && login !== BY_CERTIFICATE) return;
      yield* checkTenant("tenantId", tenantId, login);
      if (hasSecondTenant(tenantId, second))
        yield* checkTenant("networkResourceTenantID", second, login);
    },
  },
  {
    name: "second-tenant-needs-token-provider",
    code: "conflicting-settings",
    explanation: `networkResourceTenantID names a second tenant, for which a managed identity needs auxiliaryTokenProvider, ${STOPS}`,
    hint: "Add auxiliaryTokenProvider, or log in with a secret or a certificate.",
    path: "networkResourceTenantID",
    causes: ["auxiliaryTokenProvider", "tenantId"],
    when: (config) =>
      config.login === MANAGED &&
      hasSecondTenant(config.tenantId, config.networkResourceTenantID) &&
      !config.hasTokenProvider,
  },
  {
    name: "file-without-login",
    code: "missing-credentials",
    explanation: `cloudConfigType is file, but there are no credentials and useInstanceMetadata is off, ${STOPS}`,
    hint: `Add credentials. If they come from the environment, ${SAY_EXTERNAL}.`,
    path: "cloudConfigType",
    causes: LOGINS,
    when: (config) =>
      !config.login && config.cloudConfigType === "file" && !config.useInstanceMetadata,
  },
];

export const START_UP = atStartUp(
  (values, { version, credentials }): Started => {
    const config = applyDefaults(values, version);
    const { loadBalancerSku: sku, multipleStandardLoadBalancerConfigurations: several = [] } =
      config;
    const gateway = {
      serviceGatewayEnabled: config.serviceGatewayEnabled,
      [POOL_TYPE]: isSameName(config[POOL_TYPE], "podIP"),
      loadBalancerSku: isSameName(sku, "service"),
    };
    return {
      ...config,
      login: credentials ?? LOGINS.find((name) => config[name]),
      hasTokenProvider: Boolean(values.auxiliaryTokenProvider),
      gatewayKeys: Object.entries(gateway).flatMap(([name, isOn]) =>
        isOn && isAtLeast(version, FIRST_WITH_GATEWAY) ? name : [],
      ),
      loadBalancers: isSameName(sku, "standard") ? several : [],
    };
  },
  [...SETTINGS, ...LOGIN],
);
