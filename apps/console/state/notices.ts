import { Store } from './store.js';

export interface Notice {
  text: string;
  isError?: boolean;
  undo?: () => Promise<unknown>;
}

export interface Question {
  text: string;
  /** What the button that agrees says. */
  action: string;
  answer: (agreed: boolean) => void;
}

export const notice = new Store<Notice | undefined>(undefined);
export const question = new Store<Question | undefined>(undefined);

/** An error stays until it is dismissed, or something that the user does succeeds. */
export function tell(shown: Notice): void {
  notice.set(shown);
  if (shown.isError) return;
  setTimeout(() => {
    if (notice.value === shown) notice.set(undefined);
  }, 8000);
}

export const report = (error: unknown): void => tell({ text: (error as Error).message, isError: true });

export const ask = (text: string, action: string): Promise<boolean> =>
  new Promise((answer) => question.set({ text, action, answer }));

/** Makes an event handler of some work. A failure is told to the user, and a second press meanwhile is ignored. */
export function handle(work: (form: FormData) => unknown): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    const target = event.currentTarget as HTMLElement;
    if (target.ariaBusy) return;
    target.ariaBusy = 'true';
    const earlier = notice.value;
    new Promise((resolve) => resolve(work(new FormData(target instanceof HTMLFormElement ? target : undefined))))
      .then(() => earlier?.isError && notice.value === earlier && notice.set(undefined))
      .catch(report)
      .finally(() => (target.ariaBusy = null));
  };
}

export const field = (form: FormData, name: string): string => ((form.get(name) ?? '') as string).trim();

/** A field that holds a list, separated by commas. */
export const listField = (form: FormData, name: string): string[] =>
  field(form, name)
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);

export const ticked = <Value extends string>(form: FormData, name: string): Value[] => form.getAll(name) as Value[];
