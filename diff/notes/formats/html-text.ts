// The text that a reader sees in HTML elements.
import type { CheerioAPI } from 'cheerio/slim';
import { findDates } from '../model/dates.ts';
import { tidy } from './blocks.ts';

export type HtmlNode = ReturnType<CheerioAPI['root']>[number]['children'][number];
type Element = Extract<HtmlNode, { attribs: unknown }>;

const names = (list: string) => new Set(list.split(' '));
const UNREAD = names('head title script style noscript template svg select textarea input label iframe pre');
export const INLINE = names(
  'a abbr b bdi cite code del em font i img ins kbd mark q s samp small span strong sub sup time tt u var wbr',
);
export const CODE = names('code tt kbd samp');
const UNREAD_CLASS =
  /(?:^|\s)(?:sr-only|visually-hidden|headerlink|hash-link|breadcrumbs?|toc|table-of-contents|pagination)(?:\s|$)/;

export const isElement = (node: HtmlNode): node is Element => 'attribs' in node;
export const isHeading = (node: HtmlNode) => isElement(node) && /^h[1-6]$/.test(node.name);
export const isBlank = (node: HtmlNode) =>
  node.type === 'comment' || (node.type === 'text' && !/[\p{L}\d]/u.test(node.data));

export function isUnread(element: Element): boolean {
  const { name, attribs, parent } = element;
  // A button is furniture, unless it is the title of a release that folds.
  if (name === 'button') return !(parent && isHeading(parent)) && !/\d\.\d|\d{4}/.test(htmlText(element.children));
  return UNREAD.has(name) || attribs['aria-hidden'] === 'true' || UNREAD_CLASS.test(attribs.class ?? '');
}

export function htmlText(nodes: HtmlNode[]): string {
  return tidy(nodes.map(rawText).join(''));
}

function rawText(node: HtmlNode): string {
  if (node.type === 'text') return node.data;
  if (!isElement(node) || isUnread(node)) return '';
  const inner = node.children.map(rawText).join('');
  if (CODE.has(node.name)) return inner.trim() && `\`${inner.replaceAll('`', '').trim()}\``;
  // "3 days ago" changes by itself, and "May 6" lacks its year.
  const machineDate = node.name === 'time' || node.name === 'relative-time' ? node.attribs.datetime : undefined;
  if (machineDate && findDates(inner).length === 0) return ` ${machineDate.slice(0, 10)} `;
  // Badges and dates stand side by side with only a style between them.
  const spaced =
    !INLINE.has(node.name) || (node.name !== 'a' && node.next?.type === 'tag' && /^(?:span|time)$/.test(node.name));
  return spaced ? ` ${inner} ` : inner;
}
