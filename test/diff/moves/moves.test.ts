import { describe, expect, it } from 'vitest';
import { DIFFERS, deprecated, either, named } from './differs.ts';

const [text, int] = ['string', 'number'];
const discount = named('Discount', { code: text });
const customer = named('Customer', { due: int, email: text });

/** In each case the first field of the old `Order` is the one that goes. */
const MOVES = [
  ['to a new spelling', { reply_to: text }, { replyTo: text }, 'replyTo'],
  ['to a name with one word more', { amount: int }, { total_amount: int }, 'total_amount'],
  ['to a name with one word less', { attachedFileIds: [text] }, { fileIds: [text] }, 'fileIds'],
  ['to an object of a longer name', { address: { city: text } }, { postal_address: { city: text } }, 'postal_address'],
  ['into a new list', { discount }, { discounts: [discount] }, 'discounts[]'],
  ['into a list with an irregular plural', { address: text }, { addresses: [text] }, 'addresses[]'],
  ['into a list of entries', { log_entry: text }, { log_entries: [text] }, 'log_entries[]'],
  [
    'into a list that already held its type',
    { discount, discounts: [either(text, discount)] },
    { discounts: [either(text, discount)] },
    'discounts[]',
  ],
  ['into the items of its plural', { discount }, { discounts: [{ amount: int, discount }] }, 'discounts[].discount'],
  ['under a new child', { due: int }, { 'parent?': { 'terms?': { due: int } } }, 'parent.terms.due'],
  [
    'onto each item',
    { due: int, items: { data: [{ sku: text }] } },
    { items: { data: [{ sku: text, due: int }] } },
    'items.data[].due',
  ],
  ['into one of several forms', { due: int }, { terms: either({ due: int }, { days: int }) }, 'terms.due'],
  ['to the nearest place', { due: int }, { a: { due: int }, b: { c: { due: int } } }, 'a.due'],
  ['by the way that is always there', { due: int }, { 'draft?': [{ due: int }], items: [{ due: int }] }, 'items[].due'],
  ['below, sooner than to a similar name', { due: int }, { terms: { due: int }, tax_due: int }, 'terms.due'],
  [
    'where its notice says',
    { due: deprecated(int, 'Use `deadline` instead.'), deadline: text },
    { deadline: text },
    'deadline',
  ],
  [
    'within the sibling that its notice names',
    { due: deprecated(int, 'Replaced by `terms`.') },
    { terms: { due: int }, plan: { due: int } },
    'terms.due',
  ],
] as const;

const NOT_MOVES = [
  ['an unrelated field was added', { colour: text }, { size: text }],
  ['a similar name has another type', { amount: int }, { total_amount: text }],
  ['a similar name is a list of another type', { file_ids: [text] }, { attached_file_ids: [int] }],
  ['a similar name is an unrelated object', { settings: { theme: text } }, { tax_settings: { rate: int } }],
  ['a similar name was there before', { amount: int, total_amount: int }, { total_amount: int }],
  ['two names are similar', { amount: int }, { total_amount: int, tax_amount: int }],
  ['two fields fit one new name', { tax_amount: int, fee_amount: int }, { amount: int }],
  ['the new word comes last', { amount: int }, { amount_refunded: int }],
  ['the new word changes the meaning', { amount: int }, { max_amount: int }],
  ['two words are new', { amount: int }, { total_tax_amount: int }],
  ['the words are in another order', { user_group_count: int }, { group_user_count: int }],
  ['a common name gains a word', { id: text }, { customer_id: text }],
  ['the plural holds another type', { discount }, { discounts: [int] }],
  ['the plural was there, and only holds text too', { tag: text, tags: [text] }, { tags: [text] }],
  ['two children have it', { due: int }, { a: { due: int }, b: { due: int } }],
  ['two children have it, and a name is similar', { due: int }, { a: { due: int }, b: { due: int }, tax_due: int }],
  ['two children of one type have it', { due: int }, { buyer: customer, seller: customer }],
  ['the child always had it', { due: int, terms: { due: int } }, { terms: { due: int } }],
  ['a new child is of a type that always had it', { due: int, a: { b: customer } }, { a: { b: customer }, customer }],
  ['the namesake has another type', { due: int }, { terms: { due: [text] } }],
  ['the child may be a mere id', { due: int }, { terms: either(text, { due: int }) }],
  ['every object has such a field', { status: text }, { owner: { status: text } }],
  ['the namesake is four objects down', { due: int }, { a: { b: { c: { d: { due: int } } } } }],
  ['its notice names nothing that exists', { due: deprecated(int, 'Use `deadline` instead.') }, { size: int }],
  [
    'its notice warns against a sibling',
    { due: deprecated(int, 'Do not use `days` for this.'), days: int },
    { days: int },
  ],
] as const;

describe.each(Object.entries(DIFFERS))('the %s differ', (_, changesBetween) => {
  async function fateOf(old, next) {
    const [name] = Object.keys(old);
    const changes = await changesBetween(old, next);
    const { action, replacement } = changes.find(
      ({ target }) => target.name === name && target.owners[0].endsWith('Order'),
    );
    return { action, replacement };
  }

  it.each(MOVES)('follows a field %s', async (_, old, next, path) => {
    const cardinality = path.includes('[]') ? 'many' : 'one';
    expect(await fateOf(old, next)).toEqual({ action: 'moved', replacement: { path, cardinality } });
  });

  it.each(NOT_MOVES)('claims no move when %s', async (_, old, next) => {
    expect(await fateOf(old, next)).toEqual({ action: 'removed', replacement: undefined });
  });
});
