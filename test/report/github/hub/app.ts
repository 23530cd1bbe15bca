// A GitHub App that `acme` owns, as GitHub holds it: its key, installations and tokens, and the repositories' secrets.
import { createHmac, generateKeyPairSync, randomUUID, verify } from 'node:crypto';
import sodium from 'libsodium-wrappers';
import { expect } from 'vitest';
import { NOT_ACCESSIBLE } from './repository.ts';
import { page, refusal } from './server.ts';

await sodium.ready;
const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const secretsKey = sodium.crypto_box_keypair();
const WEBHOOK_SECRET = "It's a Secret to Everybody";

export const APP_ENV = {
  HEADWATER_GITHUB_APP_ID: '4242',
  HEADWATER_GITHUB_PRIVATE_KEY: privateKey.export({ type: 'pkcs1', format: 'pem' }).toString(),
  HEADWATER_GITHUB_WEBHOOK_SECRET: WEBHOOK_SECRET,
  HEADWATER_PUBLIC_URL: 'https://headwater.test',
};

/** Tells a service of an event, as GitHub would. */
export function sendEvent(service, event, installationId, secret = WEBHOOK_SECRET) {
  const body = JSON.stringify({ installation: { id: installationId }, sender: { login: 'maya 🌊' } });
  const signature = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
  const headers = { 'x-github-event': event, 'x-hub-signature-256': signature };
  return service.as(undefined).call('POST', '/v1/github/webhook', body, headers);
}

function asApp(answer) {
  return (request) => {
    const [head, claims, signature] = request.token.split('.');
    const isSigned = verify('sha256', Buffer.from(`${head}.${claims}`), publicKey, Buffer.from(signature, 'base64url'));
    const { iss, iat, exp } = JSON.parse(Buffer.from(claims, 'base64url').toString());
    const now = Date.now() / 1000;
    expect([isSigned, String(iss), iat < now, exp > now, exp <= now + 600]).toEqual([true, '4242', true, true, true]);
    return answer(request);
  };
}

export function hubApp() {
  const installations = new Map();
  const tokens = new Map();
  const state = { installations, secrets: {}, dispatches: [] };

  const allowed = (permission, answer) => (request) => {
    const grant = tokens.get(request.token);
    const name = `${request.parameters.owner}/${request.parameters.repo}`;
    const repository = installations.get(grant?.id)?.repositories.find(({ full_name }) => full_name === name);
    if (!repository || grant.repository_ids?.includes(repository.id) === false) return refusal(404, 'Not Found');
    return grant.permissions[permission] === 'write' ? answer(request, name, grant) : NOT_ACCESSIBLE;
  };

  const routes = {
    'GET /app': asApp(() => ({ owner: { login: 'acme' } })),
    'GET /app/installations': asApp((request) => page(request, [...installations.values()])),
    'GET /app/installations/{installation_id}': asApp(
      ({ parameters }) => installations.get(Number(parameters.installation_id)) ?? refusal(404, 'Not Found'),
    ),
    'POST /app/installations/{installation_id}/access_tokens': asApp(({ parameters, body }) => {
      const [id, token] = [Number(parameters.installation_id), `ghs_4242_${randomUUID().repeat(8)}`];
      if (!installations.has(id)) return refusal(404, 'Not Found');
      if (installations.get(id).suspended_at) return refusal(403, 'This installation has been suspended');
      tokens.set(token, { id, ...body });
      return { token };
    }),
    'GET /installation/repositories': (request) => {
      const all = installations.get(tokens.get(request.token).id)?.repositories;
      if (!all) return refusal(401, 'Bad credentials');
      return page(request, all, (repositories) => ({ total_count: all.length, repositories }));
    },
    'GET /repos/{owner}/{repo}/actions/secrets/public-key': allowed('secrets', () => ({
      key_id: '1',
      key: Buffer.from(secretsKey.publicKey).toString('base64'),
    })),
    'PUT /repos/{owner}/{repo}/actions/secrets/{secret_name}': allowed('secrets', ({ parameters, body }, name) => {
      const sealed = Buffer.from(body.encrypted_value, 'base64');
      const value = sodium.crypto_box_seal_open(sealed, secretsKey.publicKey, secretsKey.privateKey, 'text');
      state.secrets[name] = { ...state.secrets[name], [parameters.secret_name]: value };
    }),
    'POST /repos/{owner}/{repo}/dispatches': allowed('contents', ({ body }, repository, grant) => {
      state.dispatches.push({ repository, ...body, grant });
    }),
  };

  /** `repositories` maps ids to names. */
  function install(id, repositories, more = {}) {
    const listed = Object.entries(repositories).map(([id, full_name]) => ({ id: Number(id), full_name }));
    installations.set(id, { id, account: { login: 'acme' }, suspended_at: null, repositories: listed, ...more });
  }
  return { ...state, routes, install };
}
