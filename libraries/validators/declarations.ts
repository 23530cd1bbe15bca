// Reads the declaration of a field in a Python class, such as `total: int = Field(default=0, alias="sum")`.

/** The text with no comments, and with nothing inside its quotes. */
const withoutTexts = (declaration: string) => declaration.replace(/"[^"]*"|'[^']*'|#.*/g, '""');

function withoutBrackets(text: string): string {
  const shorter = text.replace(/\([^()[\]]*\)|\[[^()[\]]*\]/g, '');
  return shorter === text ? text : withoutBrackets(shorter);
}

/** Whether an annotated field may be left out. Pydantic, dataclasses, attrs and msgspec all spell this alike. */
export function hasDefaultValue(declaration: string): boolean {
  const text = withoutTexts(declaration);
  const [head = '', assigned] = withoutBrackets(text).split('=', 2);
  if (!/\w\s*:/.test(head) || /\b(ClassVar|NotRequired)\b/.test(text)) return true;
  if (assigned !== undefined && !/^\s*((\w+\.)*(Field|field|ib|attrib)|\.\.\.)\s*$/.test(assigned)) return true;
  const byKeyword = /\b(default|default_factory|factory)\s*=(?!\s*\.\.\.)|\binit\s*=\s*False/;
  return byKeyword.test(text) || /\bField\((?!\s*(\.\.\.|\w+\s*=|\)))/.test(text);
}

/** The text that the first of these keywords is set to. */
export function keywordText(declaration: string, ...keywords: string[]): string | undefined {
  const texts = keywords.map((keyword) =>
    new RegExp(`\\b${keyword}\\s*=\\s*(?:\\w+\\()?["']([^"']+)`).exec(declaration),
  );
  return texts.find(Boolean)?.[1];
}
