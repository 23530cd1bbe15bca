import { DOUBLE_QUOTED, namesMatching, SINGLE_QUOTED } from '../code-text.ts';
import type { Language } from '../language.ts';
import { moduleFinder } from '../module-finder.ts';
import { numberedVersioning } from '../versions.ts';

const REQUIRE = /\brequire[ (]+["']([\w/-]+)["']/g;

export const ruby: Language = {
  id: 'ruby',
  name: 'Ruby',
  extensions: ['.rb', '.rake', '.ru', '.gemspec', '.jbuilder'],
  testFiles: /_(?:spec|test)\.rb$|^(?!(?:.*\/)?app\/)(?:.*\/)?spec\//,
  lineComments: ['#'],
  hasBlockComments: false,
  otherComment: /(?<![^\n])=begin\b[\s\S]*?(?:\n=end\b|$)/,
  // Interpolation, in a regular expression or a here document.
  notComments: ['#{'],
  strings: [DOUBLE_QUOTED, SINGLE_QUOTED, /%[qQwW]\[([^[\]]*)\]/, /%[qQwW]\(([^()]*)\)/, /%[qQwW]\{([^{}]*)\}/],
  packages: {
    ecosystem: 'rubygems',
    registry: 'RubyGems',
    versioning: numberedVersioning,
    manifestFiles: /(?:^|\/)Gemfile$|\.gemspec$/,
    loadManifests: async () => (await import('./manifests.ts')).rubyManifests,
  },
  importsIn: (code) => namesMatching(code, REQUIRE),
  packageFinder: moduleFinder,
};
