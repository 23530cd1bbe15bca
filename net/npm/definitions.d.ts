// @types/npmcli__config leaves out npm's own table of settings.
declare module '@npmcli/config/lib/definitions/index.js' {
  import type Config from '@npmcli/config';

  const table: Pick<ConstructorParameters<typeof Config>[0], 'definitions' | 'flatten' | 'shorthands'>;
  export default table;
}
