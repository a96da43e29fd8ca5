import type { VNode } from 'preact';

const strokes = {
  library: 'M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z',
  playground: 'M4 7h9M17 7h3M4 17h3M11 17h9M13 5h4v4h-4zM7 15h4v4H7z',
  moderation: 'M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6zM9 12l2 2 4-4',
  timeline: 'M4 6h16v14H4zM4 10h16M8 3v4M16 3v4',
  people: 'M8 8a4 4 0 1 0 8 0 4 4 0 0 0-8 0M4 21c0-4 3.5-6 8-6s8 2 8 6',
  map: 'M12 21s-7-6-7-11a7 7 0 0 1 14 0c0 5-7 11-7 11M10 10a2 2 0 1 0 4 0 2 2 0 0 0-4 0',
  folders: 'M3 6h7l2 2h9v11H3z',
  albums: 'M5 4h14v16H5zM9 4v16M12 9h4',
  sources: 'M4 6c0-4 16-4 16 0s-16 4-16 0v12c0 4 16 4 16 0V6M4 12c0 4 16 4 16 0',
  duplicates: 'M8 8h12v12H8zM4 16V4h12',
  keys: 'M4 15a4 4 0 1 0 8 0 4 4 0 0 0-8 0M11 12l9-8M16 7.5l3 3',
  presets: 'M4 5h16l-6 8v6l-4-2v-4z',
  audit: 'M8 6h12M8 12h12M8 18h12M4 6h.1M4 12h.1M4 18h.1',
  organizations: 'M5 21V4h10v17M15 10h4v11M3 21h18M9 8h2M9 12h2M9 16h2',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  usage: 'M4 20h16M7 16v-5M12 16V5M17 16V9',
  webhooks: 'M13 3L5 14h6l-1 7 9-11h-7z',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5',
  upload: 'M12 16V4M7 9l5-5 5 5M4 16v4h16v-4',
  search: 'M4 10a6 6 0 1 0 12 0 6 6 0 0 0-12 0M14.5 14.5L20 20',
  close: 'M6 6l12 12M18 6L6 18',
  back: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  file: 'M6 3h8l5 5v13H6zM14 3v5h5',
  audio: 'M4 11v2M8 8v8M12 4v16M16 8v8M20 11v2',
  warning: 'M12 4l9 16H3zM12 10v4M12 17v.1',
  theme: 'M20 14a8 8 0 1 1-10-10 7 7 0 0 0 10 10',
  leave: 'M10 4H5v16h5M15 8l4 4-4 4M19 12H9',
};

export type IconName = keyof typeof strokes;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={strokes[name]} />
    </svg>
  );
}

interface ButtonProps {
  name: IconName;
  label: string;
  disabled?: boolean;
  onClick: (event: Event) => void;
}

export function IconButton({ name, label, ...rest }: ButtonProps): VNode {
  return (
    <button type="button" class="plain" aria-label={label} title={label} {...rest}>
      <Icon name={name} />
    </button>
  );
}
