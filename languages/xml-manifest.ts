// What the manifests of Maven and MSBuild need of XML.
import { DomUtils, parseDocument } from 'htmlparser2';

export type XmlElement = ReturnType<typeof DomUtils.findAll>[number];

/** The elements with one of these names, at any depth. */
export function xmlElementsIn(text: string, names: RegExp): XmlElement[] {
  return DomUtils.findAll(({ name }) => names.test(name), parseDocument(text, { xmlMode: true }).children);
}

/** The text of each child element, by its name. */
export function xmlFieldsOf({ children }: XmlElement): Record<string, string> {
  const elements = children.filter(DomUtils.isTag);
  return Object.fromEntries(elements.map((child) => [child.name, DomUtils.textContent(child).trim()]));
}
