import { BadInput } from '#platform';

export type Operator = ':' | '=' | '>' | '>=' | '<' | '<=';

/** A search expression. A term without a field is looked for in several. */
export type Expression =
  | { is: 'all' | 'any'; of: Expression[] }
  | { is: 'not'; of: Expression }
  | { is: 'term'; field?: string; operator: Operator; value: string; isPrefix: boolean };

type Comparison = Pick<Expression & { is: 'term' }, 'field' | 'operator'>;

const maxDepth = 20;
const maxTerms = 200;

/** Reads Cloudinary's subset of Lucene's syntax. Terms with no operator between them are alternatives, unless one has a `+` or a `-`. */
class Parser {
  private at = 0;
  private terms = 0;

  constructor(private readonly text: string) {}

  whole(): Expression {
    const expression = this.alternatives({ operator: ':' }, 0);
    if (this.take(/\S/y)) throw this.fault('a bracket is closed that was not opened');
    return expression;
  }

  private alternatives(outer: Comparison, depth: number): Expression {
    if (depth > maxDepth) throw this.fault(`it has more than the limit of ${maxDepth} levels`);
    const optional: Expression[] = [];
    const required: Expression[] = [];
    while (!this.isAt(/\)|$/y)) {
      const followsOr = this.take(/OR\b|\|\|/y) !== undefined;
      const isMarked = this.isAt(/[+!-]|NOT\b/y);
      const of = this.conjunction(outer, depth);
      const isRequired = isMarked && of.length === 1 && !followsOr && !this.isAt(/OR\b|\|\|/y);
      (isRequired ? required : optional).push(of.length === 1 && of[0] ? of[0] : { is: 'all', of });
    }
    // Beside a term that must match, the others only affect a score, of which there is none here.
    const hasMust = required.some(({ is }) => is !== 'not');
    const any: Expression[] = optional.length === 0 || hasMust ? [] : [{ is: 'any', of: optional }];
    return { is: 'all', of: [...any, ...required] };
  }

  private conjunction(outer: Comparison, depth: number): Expression[] {
    const of = [this.clause(outer, depth)];
    while (this.take(/AND\b|&&/y)) of.push(this.clause(outer, depth));
    return of;
  }

  private clause(outer: Comparison, depth: number): Expression {
    const sign = this.take(/[+!-]|NOT\b/y)?.[0];
    const [, field, operator] = this.take(/([\w.]{1,100}(?:"[^"]{1,100}")?)\s{0,5}(:|=|>=|<=|>|<)/y) ?? [];
    const comparison = field ? { field: field.replaceAll('"', ''), operator: operator as Operator } : outer;
    const of = this.operand(comparison, depth);
    return sign && sign !== '+' ? { is: 'not', of } : of;
  }

  private operand(comparison: Comparison, depth: number): Expression {
    if (this.take(/\(/y)) {
      const inner = this.alternatives(comparison, depth + 1);
      if (!this.take(/\)/y)) throw this.fault('a bracket is not closed');
      return inner;
    }
    const open = this.take(/[[{]/y)?.[0];
    if (!open) return this.term(comparison);
    // The upper end of a range is never included.
    const from = this.term({ ...comparison, operator: open === '[' ? '>=' : '>' });
    const to = this.take(/TO\b/y) && this.term({ ...comparison, operator: '<' });
    if (!to || !this.take(/[\]}]/y)) throw this.fault('a range must be such as [1 TO 5]');
    return { is: 'all', of: [from, to] };
  }

  private term(comparison: Comparison): Expression {
    this.terms++;
    if (this.terms > maxTerms) throw this.fault(`it has more than the limit of ${maxTerms} terms`);
    const quoted = this.take(/"((?:[^"\\]|\\.)*)"(\*?)/sy);
    const [, text] = quoted ?? this.take(/((?:[^\s()[\]{}"\\]|\\.)+)/sy) ?? [];
    if (text === undefined) throw this.fault('a value is missing');
    const isPrefix = quoted?.[2] === '*' || (/(?<!\\)\*$/.test(text) && (!quoted || text.endsWith('/*')));
    const value = (isPrefix ? text.replace(/\*$/, '') : text).replace(/\\(.)/gs, '$1');
    return { is: 'term', ...comparison, value, isPrefix };
  }

  /** Each pattern is sticky. */
  private take(pattern: RegExp): RegExpExecArray | undefined {
    const found = this.match(pattern);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private isAt(pattern: RegExp): boolean {
    return this.match(pattern) !== undefined;
  }

  private match(pattern: RegExp): RegExpExecArray | undefined {
    while (/\s/.test(this.text[this.at] ?? '')) this.at++;
    pattern.lastIndex = this.at;
    return pattern.exec(this.text) ?? undefined;
  }

  private fault(problem: string): BadInput {
    return new BadInput(`Query Error (at position ${this.at + 1}): ${problem}`);
  }
}

export const parseExpression = (text: string): Expression => new Parser(text).whole();
