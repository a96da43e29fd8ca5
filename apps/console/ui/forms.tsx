import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { report } from '../state/notices.js';
import { Copyable } from './parts.js';

interface FieldProps {
  label: string;
  name: string;
  value?: string | number | null;
  type?: 'url' | 'date' | 'number' | 'datetime-local' | 'password';
  hint?: string;
  required?: boolean;
}

/** Of a form that is read when it is sent. */
export function Field({ label, value, hint, type, ...rest }: FieldProps): VNode {
  const kind = type === 'number' ? { type, min: 0, step: 'any' } : { type };
  return (
    <label>
      {label}
      <input {...rest} {...(kind as object)} placeholder={hint} defaultValue={String(value ?? '')} />
    </label>
  );
}

export function Flag({ label, name, value, on }: { label: string; name: string; value?: string; on?: boolean }): VNode {
  return (
    <label class="flag">
      {label}
      <input type="checkbox" name={name} value={value ?? 'on'} defaultChecked={on} />
    </label>
  );
}

export function Choices(props: {
  legend: string;
  name: string;
  all: readonly string[];
  chosen?: readonly string[];
}): VNode {
  return (
    <fieldset>
      <legend>{props.legend}</legend>
      {props.all.map((value) => (
        <Flag key={value} label={value} name={props.name} value={value} on={props.chosen?.includes(value)} />
      ))}
    </fieldset>
  );
}

export function Secret({ label, text }: { label: string; text: string }): VNode | null {
  if (!text) return null;
  return (
    <>
      <p role="status">Keep this now. It is not shown again.</p>
      <Copyable label={label} text={text} />
    </>
  );
}

/** A button that opens the file chooser, and takes a file that is dropped on it. */
export function FileButton(props: {
  accept?: string;
  take: (file: File) => Promise<unknown> | undefined;
  children: ComponentChildren;
}): VNode {
  const [isBusy, setBusy] = useState(false);
  function take(file?: File): void {
    const work = file && props.take(file);
    setBusy(Boolean(work));
    work?.catch(report).finally(() => setBusy(false));
  }
  return (
    <label
      class="button"
      data-takes-drops
      aria-busy={isBusy || undefined}
      onDrop={({ dataTransfer }) => take(dataTransfer?.files[0])}
    >
      {props.children}
      <input
        class="unseen"
        type="file"
        accept={props.accept}
        onChange={({ currentTarget: input }) => {
          take(input.files?.[0]);
          input.value = '';
        }}
      />
    </label>
  );
}
