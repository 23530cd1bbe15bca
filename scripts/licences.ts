import { readdirSync, readFileSync } from 'node:fs';

/** The notices of the packages that these files belong to. */
export function licencesOf(files: string[]): string {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const notices = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const texts = readdirSync(folder)
      .filter((file) => /^(?:licen[cs]e|notice|thirdpartynotice)/i.test(file))
      .map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim());
    return [`== ${name} ${version} (${license}) ==`, ...texts].join('\n\n');
  });
  return `${[...new Set(notices)].sort().join('\n\n')}\n`;
}
