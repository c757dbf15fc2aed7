import * as z from "zod/mini";
import type { ProviderFacts } from "../../engine/dialect.js";
import type { Options } from "../../engine/options.js";

/**
 * One file of several.
 *
 * @group Reading and checking
 */
export interface CloudConfFile {
  /** What diagnostics give as their `source`. */
  readonly name: string;
  /** Its content. */
  readonly text: string;
}

/**
 * The text of a cloud.conf, or several files that layer key by key, where a later one wins.
 *
 * @group Reading and checking
 */
export type CloudConfSource = string | readonly CloudConfFile[];

/**
 * A program that reads cloud.conf.
 *
 * @group OpenStack
 */
export type CloudConfConsumer = "cloud-controller-manager" | "cinder-csi";

/**
 * The files that `use-clouds` and `cloud` refer to.
 *
 * @group OpenStack
 */
export interface CloudsYamlOptions {
  /** The text of clouds.yaml. `undefined`: not supplied, a warning. `null`: missing, an error. */
  readonly cloudsYaml?: string | null | undefined;
  /** The text of secure.yaml, if there is one. */
  readonly secureYaml?: string | undefined;
  /** The text of clouds-public.yaml, which holds the `profile` that an entry of clouds.yaml names. */
  readonly cloudsPublicYaml?: string | undefined;
}

/**
 * How to read a cloud.conf.
 *
 * @group OpenStack
 */
export interface CloudConfOptions extends CloudsYamlOptions {
  /** The program to read as. Left out, the sections of both are read, and both must be able to start. */
  readonly consumer?: CloudConfConsumer | undefined;
}

/**
 * How to check a cloud.conf.
 *
 * @group OpenStack
 */
export interface ValidateCloudConfOptions extends CloudConfOptions {
  /** The program's release, such as `1.31` or `v1.31.2`. Left out, the newest. */
  readonly version?: string | undefined;
  /** `external`: credentials are added later or elsewhere, so none need be in these files. */
  readonly credentials?: "external" | undefined;
  /** When fixing, also remove the keys that no longer do anything, and empty network names. */
  readonly removeDeadKeys?: boolean | undefined;
}

/**
 * Which login to plan.
 *
 * @group OpenStack
 */
export interface KeystoneLoginOptions extends CloudsYamlOptions {
  /** Plans the login of `[Global "name"]` in place of that of `[Global]`. */
  readonly name?: string | undefined;
}

/**
 * All of these, once they are checked. One object may be passed to every function.
 * @internal
 */
export type OpenStackOptions = Options & KeystoneLoginOptions;

/** @internal */
export const OPENSTACK_FACTS: ProviderFacts = {
  name: "openstack",
  title: "OpenStack",
  fileDescription: "a cloud.conf for OpenStack",
  consumers: ["cloud-controller-manager", "cinder-csi"],
  formats: ["gcfg"],
  isDefault: true,
  ownOptions: () => ({
    cloudsYaml: z.nullable(z.string("the text of clouds.yaml, or null")),
    secureYaml: z.string("the text of secure.yaml"),
    cloudsPublicYaml: z.string("the text of clouds-public.yaml"),
    name: z.string("the name of a [Global] subsection"),
  }),
};
