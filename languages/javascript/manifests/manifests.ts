import { escapePattern } from '../../code-text.ts';
import type { Manifests } from '../../language.ts';
import { npmPackages } from './packages.ts';

export const npmManifests: Manifests = {
  packagesIn: npmPackages,
  upgrading: {
    files: /^package\.json$/,
    raise(text, { name, alias = name }, to) {
      const key = escapePattern(alias);
      const requirement = new RegExp(`("${key}"\\s*:\\s*"(?:npm:@?[^"@]+@)?)([\\^~]?)[<>=\\d][^"]*`, 'g');
      return text.replace(requirement, (_, head, operator) => head + operator + to);
    },
    raiseShared: async (...request) => (await import('./catalog-ranges.ts')).raiseInCatalog(...request),
  },
};
