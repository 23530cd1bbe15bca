import { describe, expect, it } from 'vitest';
import { RULE_FAMILIES, RULES } from '../../../diff/rules/table.ts';

it('has each rule in one family', () => {
  expect(Object.values(RULE_FAMILIES).flatMap(Object.keys)).toEqual(Object.keys(RULES));
});

describe('the symmetry of the rules', () => {
  const ONE_DIRECTION = {
    'property-became-read-only': 'only a request loses a read-only property',
    'property-became-write-only': 'only a response loses a write-only property',
  };
  /** A rule that narrows what may be sent has a reverse that widens what may be received. Both should matter, or neither. */
  const UNMIRRORED = {
    'parameter-removed': 'a consumer ignores a new header',
    'parameter-added': 'a consumer may read a header that is removed',
    'body-removed': 'a consumer ignores a new body',
    'body-added': 'a consumer may read a body that is removed',
    'media-type-removed': 'a consumer gets only the media type that it asks for',
    'media-type-added': 'a consumer may ask for a media type that is removed',
    'success-status-removed': 'consumers treat an unknown success as any other',
    'success-status-added': 'a consumer may test for a status that is removed',
    'property-removed': 'a consumer ignores a new property',
    'property-added': 'a consumer may read a property that is removed',
    'property-undocumented': 'a consumer ignores a new property',
    'enum-value-added': 'a consumer may wait for a value that no longer comes',
    'known-value-removed': 'a consumer already expects unknown values',
    'default-changed': 'a response holds the value itself',
    'pattern-added': 'consumers do not validate what they receive against patterns',
    'pattern-changed': 'consumers do not validate what they receive against patterns',
  };
  const directed = Object.entries(RULES).filter(([, { severity }]) => typeof severity !== 'string');
  const namesOf = (rules) => rules.map(([name]) => name).sort();

  /** What an SDK gains in these ways is not reported. */
  const ONE_WAY = [
    'call-removed',
    'constructor-removed',
    'engine-narrowed',
    'module-format-removed',
    'overload-removed',
    'type-removed',
    'types-removed',
  ];

  it('gives each rule a reverse, unless waived', () => {
    expect(namesOf(Object.entries(RULES).filter(([, { reverse }]) => !Object.hasOwn(RULES, reverse)))).toEqual(ONE_WAY);
  });

  it('undoes a removal with an addition, and a move with a move', () => {
    const opposites = { added: 'removed', removed: 'added', moved: 'moved' };
    const unlike = Object.entries(RULES).filter(
      ([, { action, reverse }]) => reverse && action in opposites && RULES[reverse].action !== opposites[action],
    );
    expect(namesOf(unlike)).toEqual([]);
  });

  it('judges both directions, unless waived', () => {
    const partial = directed.filter(([, { severity }]) => !severity.request || !severity.response);
    expect(namesOf(partial)).toEqual(Object.keys(ONE_DIRECTION).sort());
  });

  it('mirrors a request rule in the reverse response rule, unless waived', () => {
    const lopsided = directed.filter(
      ([name, { severity, reverse }]) =>
        !(name in ONE_DIRECTION) && (severity.request === 'info') !== (RULES[reverse].severity.response === 'info'),
    );
    expect(namesOf(lopsided)).toEqual(Object.keys(UNMIRRORED).sort());
  });
});
