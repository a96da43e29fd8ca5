import pLimit from 'p-limit';
import type { Client } from '../../support/client.js';
import type { Stack } from '../../support/stack.js';
import { mean } from '../measure.js';

/** A query, and the place in the library of the file that answers it. */
export interface Question {
  query: string;
  answer: number;
}

export const inOrder = (queries: string[]): Question[] => queries.map((query, answer) => ({ query, answer }));

const shareOf = async <Item>(items: Item[], test: (item: Item) => Promise<boolean>) =>
  mean((await pLimit(4).map(items, test)).map(Number));

/** A tenant's files, under names that say nothing. Each measure gives the share of its queries that pass. */
export class Library {
  private constructor(
    private readonly tenant: Client,
    private readonly ids: string[],
  ) {}

  static async of(stack: Stack, files: Buffer[]) {
    const tenant = await stack.tenant();
    return new Library(
      tenant,
      await pLimit(4).map(files, async (file) => (await tenant.upload(file, { name: '_' })).id),
    );
  }

  /** The answer comes first. */
  first(questions: Question[], options = {}) {
    return shareOf(questions, async ({ query, answer }) => (await this.search(query, options))[0] === this.ids[answer]);
  }

  /** The answer is on the first page. */
  found(questions: Question[]) {
    return shareOf(questions, async ({ query, answer }) => (await this.search(query)).includes(this.ids[answer]));
  }

  /** Nothing is found. */
  absent(queries: string[]) {
    return shareOf(queries, async (query) => (await this.search(query)).length === 0);
  }

  /** Nothing is found once the answer is left out, with whatever else is on its subject. */
  absentWithout(questions: Question[], relatedTo = (answer: number) => [answer]) {
    return shareOf(questions, async ({ query, answer }) => {
      const excludeAssetIds = relatedTo(answer).map((at) => this.ids[at]);
      return (await this.search(query, { excludeAssetIds })).length === 0;
    });
  }

  private async search(query: string, options = {}): Promise<string[]> {
    const { status, body } = await this.tenant.post('/v1/search', { query, mode: 'ai', ...options });
    if (status !== 200) throw new Error(`The search for "${query}" answered ${status}: ${JSON.stringify(body)}`);
    return body.results.map(({ id }) => id);
  }
}
