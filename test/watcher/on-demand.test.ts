import { expect, test } from 'vitest';
import { testService } from '../support/service.ts';

test('a secondary or related package is watched once a repository has it, and no other', async () => {
  const { admin } = await testService({ workers: false });
  const has = (ecosystem, name) => ({ ecosystem, name, version: '1.0.0' });
  const installed = [
    has('npm', '@aws-sdk/client-sqs'),
    has('pypi', 'Boto3'),
    has('pypi', 'azure-our-own'),
    has('npm', '@clerk/nextjs'),
    has('npm', '@aws-sdk/not a name'),
  ];
  await admin.post('/v1/subscriptions', { repository: 'acme/shop', providers: ['aws', 'azure'], installed });
  const { items } = (await admin.get('/v1/sources')).body;
  const packages = items.filter(({ kind }) => kind === 'npm' || kind === 'pypi');
  expect(packages.map(({ location, installed }) => `${location} ${installed}`).sort()).toEqual([
    '@aws-sdk/client-sqs 1.0.0',
    '@azure/storage-blob ',
    'azure-storage-blob ',
    'boto3 1.0.0',
  ]);
});
