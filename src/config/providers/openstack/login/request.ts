/** The rules by which the Go client turns credentials into a request for a Keystone v3 token. */
import type { Credentials } from "./credentials.js";
import { LoginRefusal, REFUSALS } from "./refusals.js";

export interface LoginIdentity {
  readonly method: "password" | "application_credential" | "token";
  readonly proof: object;
}

export interface LoginRequest extends LoginIdentity {
  readonly scope: Partial<Record<"OS-TRUST:trust" | "project" | "domain" | "system", object>>;
}

/** Either part may be empty. */
interface Domain {
  readonly id: string;
  readonly name: string;
}

interface User extends Domain {
  readonly password: string;
  readonly domain: Domain;
}

const NO_DOMAIN: Domain = { id: "", name: "" };

function preferId({ id, name }: Domain): object | undefined {
  if (id) return { id };
  return name ? { name } : undefined;
}

const hasProject = (given: Credentials) => Boolean(given.tenantId || given.tenantName);

export function hasApplicationCredential(given: Credentials): boolean {
  const { applicationCredentialId: id, applicationCredentialName: name } = given;
  return Boolean(id || name || given.applicationCredentialSecret);
}

/** domain-id and domain-name fill the gaps in `own`, unless they are the scope. */
function chooseDomain(given: Credentials, own: Domain): Domain {
  if (!hasProject(given) && !hasApplicationCredential(given)) return own;
  const id = own.id || given.domainId;
  const name = own.name || given.domainName;
  return id || name ? { id, name } : { id: given.defaultDomain, name };
}

function chooseUser(given: Credentials): User {
  const domain = chooseDomain(given, { id: given.userDomainId, name: given.userDomainName });
  const user = given.token
    ? { id: "", name: "", password: "", domain: NO_DOMAIN }
    : { id: given.userId, name: given.username, password: given.password, domain };
  if (!given.trustId) return user;
  return {
    ...user,
    id: given.trusteeId || user.id,
    password: given.trusteePassword || user.password,
  };
}

function chooseScope(given: Credentials): LoginRequest["scope"] | LoginRefusal {
  if (given.trustId) return { "OS-TRUST:trust": { id: given.trustId } };
  if (hasApplicationCredential(given)) return {};
  if (given.tenantId) return { project: { id: given.tenantId } };
  if (given.tenantName) {
    const own = { id: given.tenantDomainId, name: given.tenantDomainName };
    const domain = preferId(chooseDomain(given, own));
    return domain ? { project: { domain, name: given.tenantName } } : REFUSALS.noProjectDomain;
  }
  if (given.systemScope) return { system: { all: true } };
  const domain = preferId({ id: given.domainId, name: given.domainName });
  return domain ? { domain } : {};
}

function logInByPassword(given: Credentials, user: User): LoginIdentity | LoginRefusal {
  const { id, name, password } = user;
  const domain = preferId(user.domain);
  if (id && name) return REFUSALS.twoUsers;
  if (id) {
    return domain
      ? REFUSALS.userIdWithDomain
      : { method: "password", proof: { user: { id, password } } };
  }
  if (!name) {
    return hasApplicationCredential(given) ? REFUSALS.passwordBesideCredential : REFUSALS.noUser;
  }
  if (!domain) {
    return given.domainId || given.domainName ? REFUSALS.domainIsScope : REFUSALS.noUserDomain;
  }
  if (user.domain.id && user.domain.name) return REFUSALS.twoUserDomains;
  return { method: "password", proof: { user: { domain, name, password } } };
}

function logInByCredential(given: Credentials, user: User): LoginIdentity | LoginRefusal {
  const method = "application_credential";
  const { applicationCredentialId: id, applicationCredentialName: name } = given;
  const secret = given.applicationCredentialSecret;
  if (!secret) return REFUSALS.noSecret;
  if (id) return { method, proof: { id, secret } };
  if (!name) return REFUSALS.secretAlone;
  if (user.id) return { method, proof: { name, secret, user: { id: user.id } } };
  if (!user.name) return REFUSALS.credentialWithoutUser;
  const domain = preferId(user.domain);
  if (!domain) return REFUSALS.noUserDomain;
  return { method, proof: { name, secret, user: { domain, name: user.name } } };
}

function chooseIdentity(given: Credentials): LoginIdentity | LoginRefusal {
  const user = chooseUser(given);
  if (user.password) return logInByPassword(given, user);
  if (given.token && !given.trustId) return { method: "token", proof: { id: given.token } };
  if (hasApplicationCredential(given)) return logInByCredential(given, user);

  if (given.trustId) return given.token ? REFUSALS.trustWithToken : REFUSALS.noTrustee;
  if (given.trusteePassword) return REFUSALS.trusteeWithoutTrust;
  return user.id || user.name ? REFUSALS.noPassword : REFUSALS.noCredentials;
}

/** As in Go, what is wrong with the scope is found before what is wrong with the identity. */
export function buildLoginRequest(given: Credentials): LoginRequest | LoginRefusal {
  const scope = chooseScope(given);
  if (scope instanceof LoginRefusal) return scope;
  const identity = chooseIdentity(given);
  if (identity instanceof LoginRefusal) return identity;
  const isUnscoped = Object.keys(scope).length === 0;
  return identity.method === "token" && isUnscoped
    ? REFUSALS.unscopedToken
    : { ...identity, scope };
}

/** The JSON of `POST /v3/auth/tokens`, with its keys in Go's order. */
export function formatBody({ method, proof, scope }: LoginRequest): string {
  const methods = [method];
  // Go writes the keys of a map in alphabetical order.
  const identity = method < "methods" ? { [method]: proof, methods } : { methods, [method]: proof };
  return JSON.stringify({
    auth: Object.keys(scope).length > 0 ? { identity, scope } : { identity },
  });
}
