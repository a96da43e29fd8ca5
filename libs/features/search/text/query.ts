import { tokenize } from './tokens.js';

/** A word as it was typed, or a phrase without its quotation marks. */
export interface Operand {
  text: string;
  isPhrase: boolean;
}

/** A query as both modes read it. */
export interface Query {
  /** All that are not excluded, as they were typed. */
  operands: Operand[];
  /** An asset must have one operand of each clause. */
  clauses: Operand[][];
  /** It must have none of these. */
  excluded: Operand[];
  /** What a model reads: all but the exclusions and the quotation marks. */
  text: string;
}

/** A quotation mark opens a phrase only at the start of a word, as it also stands for inches. */
const operandPattern = /(?<minus>-(?![\s-]))?(?:["“”„«](?<phrase>[^"“”„«»]*)["“”»]|(?<word>\S+))/gu;
const stopWord = /^(a|an|the|of|and|with|in|on)$/i;

const isOr = (operand?: Operand): boolean => operand?.text === 'OR' && !operand.isPhrase;

/** It is never refused: an operator with nothing to work on is a word. */
export function parseQuery(given: string): Query {
  const typed = Array.from(given.matchAll(operandPattern), ({ 0: whole, groups = {} }) => {
    const { minus, phrase, word = '' } = groups as Partial<Record<string, string>>;
    const operand = { text: phrase?.trim().replace(/\s+/g, ' ') ?? word, isPhrase: phrase !== undefined };
    return tokenize(operand.text)
      ? { operand, isExcluded: Boolean(minus) }
      : { operand: { text: whole, isPhrase: false } };
  });
  // An exclusion holds for the whole query, so an OR beside one joins nothing.
  const isIdle = (at: number): boolean =>
    isOr(typed[at]?.operand) && [typed[at - 1], typed[at + 1]].some((other) => other?.isExcluded);
  return queryOf(
    typed.flatMap(({ operand, isExcluded }, at) => (isExcluded === true || isIdle(at) ? [] : operand)),
    typed.flatMap(({ operand, isExcluded }) => (isExcluded ? operand : [])),
  );
}

export function queryOf(operands: Operand[], excluded: Operand[]): Query {
  const clauses = clausesOf(operands);
  const telling = clauses.filter((clause) => clause.length > 1 || clause.some(isTelling));
  return {
    operands,
    clauses: (telling.length > 0 ? telling : clauses).map((clause) => clause.map(withoutPunctuation)),
    excluded,
    text: operands.map(({ text }) => text).join(' '),
  };
}

/** `OR` binds more tightly than the space does. */
function clausesOf(operands: Operand[]): Operand[][] {
  const clauses: Operand[][] = [];
  let isAlternative = false;
  for (const [at, operand] of operands.entries()) {
    const isOperator = isOr(operand) && at > 0 && at < operands.length - 1;
    if (!isOperator && isAlternative) clauses.at(-1)?.push(operand);
    else if (!isOperator) clauses.push([operand]);
    isAlternative = isOperator;
  }
  return clauses;
}

const isTelling = ({ text, isPhrase }: Operand): boolean => isPhrase || (!stopWord.test(text) && tokenize(text) !== '');

/** What ends a sentence is no part of a file's name. */
function withoutPunctuation({ text, isPhrase }: Operand): Operand {
  const bare = text.replace(/^["“]+|(?<![,?!"”])[,?!"”]+$/g, '');
  return { text: bare || text, isPhrase };
}
