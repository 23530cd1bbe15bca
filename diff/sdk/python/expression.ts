// The part of Python's expression grammar that annotations, aliases and import maps use. It works on text because a
// forward reference is an expression inside a string, and because an SDK repeats a few annotations very many times.

export type Expression =
  /** Dotted. `None`, `True` and `...` are names too. */
  | { kind: 'name'; name: string }
  | { kind: 'string'; value: string }
  | { kind: 'number'; value: number }
  | { kind: 'subscript' | 'call'; name: string; items: Expression[] }
  /** `list` is also a tuple, a set or a dictionary. `sum` is `a + b`. */
  | { kind: 'list' | 'union' | 'sum'; items: Expression[] }
  /** A dictionary's entry, or a keyword argument. */
  | { kind: 'pair'; key: string; value: Expression }
  | { kind: 'other' };

const OTHER: Expression = { kind: 'other' };
const TOKEN =
  /#.*|[rRuU]?("""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|-?\d[\w.]*|[\p{ID_Continue}.]+|[^\s\\]/gu;
const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));
const MAX_DEPTH = 100;

/** Anything beyond that part of the grammar is `other`, and spoils only the item that it is in. */
export function parseExpression(text: string): Expression {
  const tokens = Array.from(text.matchAll(TOKEN), (match) => match[1] ?? match[0]).filter((token) => token[0] !== '#');
  let position = 0;
  let depth = 0;
  const take = (token: string) => tokens[position] === token && ++position > 0;

  function items(closer?: string): Expression[] {
    const found: Expression[] = [];
    const atEnd = () => position >= tokens.length || tokens[position] === closer;
    depth += 1;
    while (!atEnd()) {
      let next = depth > MAX_DEPTH ? OTHER : item();
      for (
        let open = 0;
        position < tokens.length && (open > 0 || !(atEnd() || tokens[position] === ','));
        next = OTHER
      ) {
        const token = tokens[position++] ?? '';
        open += Number(CLOSERS.has(token)) - Number(')]}'.includes(token));
      }
      found.push(next);
      take(',');
    }
    depth -= 1;
    position += 1;
    return found;
  }

  function item(): Expression {
    const first = operation();
    if (!take('=') && !take(':')) return first;
    const value = operation();
    if (first.kind === 'name') return { kind: 'pair', key: first.name, value };
    return first.kind === 'string' ? { kind: 'pair', key: first.value, value } : OTHER;
  }

  function operation(): Expression {
    const first = atom();
    const operator = tokens[position];
    if (operator !== '|' && operator !== '+') return first;
    const operands = [first];
    while (take(operator)) operands.push(atom());
    return { kind: operator === '|' ? 'union' : 'sum', items: operands };
  }

  function atom(): Expression {
    take('*');
    const token = tokens[position] ?? '';
    if (isString(token)) {
      let value = '';
      while (isString(tokens[position] ?? '')) value += unquote(tokens[position++] ?? '');
      return { kind: 'string', value };
    }
    const closer = CLOSERS.get(token);
    if (closer) {
      position += 1;
      const inner = items(closer);
      const grouped = token === '(' && inner.length === 1 && tokens[position - 2] !== ',';
      return (grouped && inner[0]) || { kind: 'list', items: inner };
    }
    if (!/^(?:-\d|[\p{ID_Continue}.])/u.test(token)) return OTHER;
    position += 1;
    if (/^-?\d/.test(token)) {
      const value = Number(token.replaceAll('_', ''));
      return Number.isFinite(value) ? { kind: 'number', value } : OTHER;
    }
    if (take('[')) return { kind: 'subscript', name: token, items: items(']') };
    return take('(') ? { kind: 'call', name: token, items: items(')') } : { kind: 'name', name: token };
  }

  const all = items();
  return all.length > 1 ? { kind: 'list', items: all } : (all[0] ?? OTHER);
}

function isString(token: string): boolean {
  return token.length > 1 && (token[0] === '"' || token[0] === "'");
}

function unquote(token: string): string {
  const width = /^("""|''')/.test(token) ? 3 : 1;
  return token.slice(width, -width).replace(/\\(["'\\])/g, '$1');
}

/** The name that is written, subscripted or called. */
export function expressionHead(expression: Expression | undefined): string {
  return expression && 'name' in expression ? expression.name : '';
}

export function expressionItems(expression: Expression | undefined): Expression[] {
  return expression && 'items' in expression ? expression.items : [];
}

/** The entries of a dictionary, or the keyword arguments of a call. */
export function pairsOf(expression: Expression | undefined): Map<string, Expression> {
  return new Map(expressionItems(expression).flatMap((item) => (item.kind === 'pair' ? [[item.key, item.value]] : [])));
}

/** Every string in the expression, in order. */
export function stringsOf(expression: Expression): string[] {
  if (expression.kind === 'string') return [expression.value];
  return expression.kind === 'pair' ? stringsOf(expression.value) : expressionItems(expression).flatMap(stringsOf);
}

export function lastPart(dotted: string): string {
  return dotted.slice(dotted.lastIndexOf('.') + 1);
}
