import { type Bench, diff, type Finding, isRemoval, labels } from './bench.ts';

interface Member {
  owner?: string | null;
  member: string;
}

interface Pair {
  package: string;
  from: string;
  to: string;
  removed: Member[];
  stillPresent: Member[];
}

/** Labels name a type without its namespace. */
const unqualified = (type: string) => type.slice(type.lastIndexOf('.') + 1);

export function* sdk(bench: Bench): Iterable<Finding> {
  for (const { package: name, from, to, removed, stillPresent } of labels<{ pairs: Pair[] }>(bench, 'sdk.json').pairs) {
    const targets = diff(`npm:${name}@${from}`, `npm:${name}@${to}`)
      .changes.filter(isRemoval)
      .map(({ target }) => target);
    const isReported = ({ owner, member }: Member) =>
      targets.some(
        ({ name, owners = [] }) => name === member && (!owner || owners.map(unqualified).includes(unqualified(owner))),
      );
    const factOf = ({ owner, member }: Member) => `${name} ${to}: ${owner ? `${owner}.` : ''}${member}`;
    for (const member of removed) yield ['Removed members found', isReported(member), factOf(member)];
    for (const member of stillPresent) yield ['Kept members left alone', !isReported(member), factOf(member)];
  }
}
