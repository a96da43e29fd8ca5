import { hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { sql, type Sql, type TenantId, type Transaction } from '#platform';
import { partsOf } from '../text/tokens.js';
import { addPosting, blockOf, blockSize, encodePosting, emptyBlocks } from './bitmap.js';
import { shortFields, type SearchDocument } from './document.js';
import { addWordTerms, gramsOfName, namesIn, type TermKind } from './terms.js';

/** By the kind and the field, with a space between them. */
type Terms = Map<string, Set<string>>;

interface PostingChange {
  kind: string;
  field: string;
  term: string;
  block: number;
  /** Within the block. A number that is to be removed is given as `~number`. */
  numbers: number[];
}

const rowsPerStatement = 2000;
/** More changes than this are written before the batch goes on, which bounds the memory that a text of a million different words takes. */
const maxHeld = 30_000;

/** A B-tree takes no long key, and a tag or a camera's name may be long. Such a term is kept in `long_term`, under a key that is too long to be a term. */
export const keyOfTerm = (term: string): string => (term.length > 500 ? hash('sha256', term).padEnd(501, '=') : term);

async function termsOf(document?: SearchDocument): Promise<Terms> {
  const terms: Terms = new Map();
  if (!document) return terms;
  const put = (kind: TermKind, field: string, found: string[] = []): Set<string> => {
    const set = new Set(found);
    terms.set(`${kind} ${field}`, set);
    return set;
  };
  put('gram', 'name', gramsOfName(document.name));
  for (const [kind, values] of Object.entries(document.facets)) put(kind as TermKind, '', values);
  for (const [field, names] of Object.entries(namesIn(document.facets))) put('name', field, names);
  for (const field of shortFields) addWordTerms(document[field], put('word', field), put('start', field));
  const words = put('word', 'text');
  const starts = put('start', 'text');
  for (const part of partsOf(document.text ?? '')) {
    addWordTerms(part, words, starts);
    await setImmediate();
  }
  return terms;
}

/** Gathers what a batch of documents adds to the postings and takes from them, so that each posting is written once. */
export class PostingChanges {
  /** By block, then by kind and field, then by term. */
  private readonly changes = new Map<number, Map<string, Map<string, number[]>>>();
  private held = 0;

  constructor(
    private readonly tx: Transaction,
    private readonly tenant: TenantId,
  ) {}

  async replace(number: number, before?: SearchDocument, after?: SearchDocument): Promise<void> {
    const had = await termsOf(before);
    const has = await termsOf(after);
    await this.note(blockOf(number), has, had, number % blockSize);
    await this.note(blockOf(number), had, has, ~(number % blockSize));
  }

  async write(): Promise<void> {
    const changes = [...this.each()];
    for (const ofBlock of this.changes.values()) for (const ofFamily of ofBlock.values()) ofFamily.clear();
    this.held = 0;
    for (let at = 0; at < changes.length; at += rowsPerStatement)
      await writePostings(this.tx, this.tenant, changes.slice(at, at + rowsPerStatement));
  }

  private async note(block: number, terms: Terms, except: Terms, number: number): Promise<void> {
    const ofBlock = this.changes.get(block) ?? new Map<string, Map<string, number[]>>();
    this.changes.set(block, ofBlock);
    for (const [family, found] of terms) {
      const ofFamily = ofBlock.get(family) ?? new Map<string, number[]>();
      ofBlock.set(family, ofFamily);
      const unchanged = except.get(family);
      for (const term of found) {
        if (unchanged?.has(term)) continue;
        const numbers = ofFamily.get(term) ?? [];
        numbers.push(number);
        if (numbers.length > 1) continue;
        ofFamily.set(term, numbers);
        this.held++;
        if (this.held === maxHeld) await this.write();
      }
    }
  }

  private *each(): Generator<PostingChange> {
    for (const [block, ofBlock] of this.changes) {
      for (const [family, ofFamily] of ofBlock) {
        const [kind = '', field = ''] = family.split(' ');
        for (const [term, numbers] of ofFamily) yield { kind, field, term, block, numbers };
      }
    }
  }
}

async function writePostings(tx: Transaction, tenant: TenantId, changes: PostingChange[]): Promise<void> {
  const keys = sql`${changes.map(({ kind }) => kind)}::text[], ${changes.map(({ term }) => keyOfTerm(term))}::text[],
    ${changes.map(({ field }) => field)}::text[], ${changes.map(({ block }) => block)}::int[]`;
  const isSame: Sql = sql`tenant_id = ${tenant} AND (old.kind, old.term, old.field, old.block) = (new.kind, new.term, new.field, new.block)`;
  const stored = await tx.column<Buffer | null>(sql`
    SELECT (SELECT numbers FROM search_posting old WHERE ${isSame}) FROM unnest(${keys}) AS new (kind, term, field, block)`);
  const postings = changes.map(({ numbers }, at) => {
    const bitmap = addPosting(emptyBlocks(1), 0, stored[at] ?? Buffer.alloc(0));
    for (const number of numbers)
      if (number < 0) bitmap.remove(~number);
      else bitmap.add(number);
    return encodePosting(bitmap);
  });
  const longTerms = changes.map(({ term }) => (keyOfTerm(term) === term ? null : term));
  await tx.rows(sql`
    WITH new (kind, term, field, block, numbers, long_term) AS (SELECT * FROM unnest(${keys}, ${postings}::bytea[], ${longTerms}::text[])),
    emptied AS (
      DELETE FROM search_posting WHERE ctid = ANY (ARRAY(SELECT (SELECT ctid FROM search_posting old WHERE ${isSame}) FROM new WHERE numbers = '')))
    INSERT INTO search_posting (tenant_id, kind, term, field, block, numbers, long_term) SELECT ${tenant}, * FROM new WHERE numbers <> ''
    ON CONFLICT (tenant_id, kind, term, field, block) DO UPDATE SET numbers = excluded.numbers`);
}
