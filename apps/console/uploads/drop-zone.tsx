import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { tell } from '../state/notices.js';
import { Icon } from '../ui/icon.js';
import { upload } from './queue.js';

/** What a folder holds, at any depth, less what its system has left there. */
async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (/^(\.|thumbs\.db$|desktop\.ini$)/i.test(entry.name)) return [];
  if (entry.isFile) return [await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return files;
    for (const inner of batch) files.push(...(await filesUnder(inner)));
  }
}

async function uploadDropped(items: DataTransferItem[]): Promise<void> {
  const groups = items.map(async (item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesUnder(entry) : (item.getAsFile() ?? []);
  });
  upload((await Promise.all(groups)).flat());
}

/** The whole window takes files and folders. */
export function DropZone(): VNode | null {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      const isTaken = event.target instanceof Element && event.target.closest('[data-takes-drops]') !== null;
      setOver(!isTaken && (event.type === 'dragover' || event.relatedTarget !== null));
      if (event.type === 'drop' && !isTaken)
        uploadDropped([...event.dataTransfer.items]).catch((error: unknown) =>
          tell({ text: `That could not be read: ${(error as Error).message}`, isError: true }),
        );
    };
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, []);
  if (!isOver) return null;
  return (
    <div class="drop-zone">
      <Icon name="upload" />
      Drop files or folders to upload
    </div>
  );
}
