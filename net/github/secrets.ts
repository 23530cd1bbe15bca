import type { Octokit } from './octokit.ts';

/** Gives the function that sets an Actions secret of `OWNER/NAME`, sealed so that only GitHub's runners can open it. */
export async function secretSetter(octokit: Octokit, repository: string) {
  const [owner = '', repo = ''] = repository.split('/');
  const { data: key } = await octokit('GET /repos/{owner}/{repo}/actions/secrets/public-key', { owner, repo });
  const { default: sodium } = await import('libsodium-wrappers');
  await sodium.ready;
  return async (name: string, value: string): Promise<void> => {
    const sealed = sodium.crypto_box_seal(value, Buffer.from(key.key, 'base64'));
    await octokit('PUT /repos/{owner}/{repo}/actions/secrets/{secret_name}', {
      owner,
      repo,
      secret_name: name,
      key_id: key.key_id,
      encrypted_value: Buffer.from(sealed).toString('base64'),
    });
  };
}
