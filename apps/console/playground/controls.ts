import type { operations } from '../../client/schema.js';

type Name = keyof NonNullable<operations['LinksController_render']['parameters']['query']>;

/** A field of text, unless it has `choices`, a `range` (least, most, step, at rest) or a `kind`. */
export interface Control {
  name: Name;
  label: string;
  hint?: string;
  kind?: 'number' | 'flag';
  choices?: string[];
  range?: [number, number, number, number];
}

const sides = ['center', 'top', 'right', 'bottom', 'left', 'northeast', 'southeast', 'southwest', 'northwest'];

export const generative: Control[] = [
  { name: 'bg_rem', label: 'Remove the background', kind: 'flag' },
  { name: 'mimi', label: 'Edit', hint: 'make it snow' },
  { name: 'mimi_bg', label: 'New background', hint: 'a white studio' },
  { name: 'gen_rem', label: 'Remove', hint: 'the parked car' },
  { name: 'gen_fill', label: 'Extend with', hint: 'true, or a description' },
  { name: 'gen_mask', label: 'Mask', hint: 'x,y,w,h' },
  { name: 'mimi_mode', label: 'Model', choices: ['lite', 'standard', '4k'] },
  { name: 'upscale', label: 'Upscale', choices: ['2k', '4k'] },
  { name: 'bg_asset', label: 'Library background', hint: 'its id' },
];

export const groups: Record<string, Control[]> = {
  'Size and format': [
    { name: 'w', label: 'Width', kind: 'number' },
    { name: 'h', label: 'Height', kind: 'number' },
    { name: 'ar', label: 'Shape', hint: '16:9' },
    { name: 'fit', label: 'Fit', choices: ['cover', 'contain', 'fill', 'inside', 'outside'] },
    { name: 'pos', label: 'Keep', choices: ['face', 'attention', 'entropy', ...sides] },
    { name: 'fp', label: 'Focal point', hint: '0.5,0.25' },
    { name: 'fmt', label: 'Format', choices: ['webp', 'avif', 'jpeg', 'png', 'auto'] },
    { name: 'q', label: 'Quality', range: [1, 100, 1, 85] },
    { name: 'dpr', label: 'Pixel ratio', range: [1, 4, 0.5, 1] },
    { name: 'no_enlarge', label: 'Never enlarge', kind: 'flag' },
    { name: 'no_reduce', label: 'Never reduce', kind: 'flag' },
  ],
  Colour: [
    { name: 'bri', label: 'Brightness', range: [-100, 100, 1, 0] },
    { name: 'con', label: 'Contrast', range: [-100, 100, 1, 0] },
    { name: 'sat', label: 'Saturation', range: [-100, 100, 1, 0] },
    { name: 'hue', label: 'Hue', range: [0, 359, 1, 0] },
    { name: 'tint', label: 'Tint', hint: 'teal' },
    { name: 'bg', label: 'Background', hint: 'fff' },
    { name: 'blur', label: 'Blur', range: [0, 50, 0.5, 0] },
    { name: 'sharpen', label: 'Sharpen', range: [0, 100, 1, 0] },
    { name: 'gray', label: 'Grey', kind: 'flag' },
  ],
  Geometry: [
    { name: 'crop', label: 'Crop', hint: 'x,y,w,h' },
    { name: 'r', label: 'Corners', hint: 'pixels, or max' },
    { name: 'pad', label: 'Padding', hint: '20, or 10,20' },
    { name: 'border', label: 'Frame', hint: '4,black' },
    { name: 'rot', label: 'Rotation', range: [0, 359, 1, 0] },
    { name: 'trim', label: 'Trim the border', kind: 'flag' },
    { name: 'flip', label: 'Upside down', kind: 'flag' },
    { name: 'flop', label: 'Mirror', kind: 'flag' },
    { name: 'k', label: 'Kernel', choices: ['nearest', 'cubic', 'mitchell', 'lanczos2', 'lanczos3'] },
    { name: 'page', label: 'Page', kind: 'number' },
    { name: 'time', label: 'Second', kind: 'number' },
  ],
  Text: [
    { name: 'txt', label: 'Text' },
    { name: 'txt_pos', label: 'Position', choices: sides },
    { name: 'txt_size', label: 'Size', kind: 'number' },
    { name: 'txt_color', label: 'Colour', hint: 'white' },
    { name: 'txt_font', label: 'Font', choices: ['sans-serif', 'serif', 'monospace', 'Noto Sans Bold'] },
    { name: 'txt_x', label: 'Across', kind: 'number' },
    { name: 'txt_y', label: 'Down', kind: 'number' },
  ],
  Watermark: [
    { name: 'wm_text', label: 'Words' },
    { name: 'wm', label: 'Picture', hint: 'its id' },
    { name: 'wm_mode', label: 'Mode', choices: ['single', 'tiled'] },
    { name: 'wm_pos', label: 'Place', choices: sides },
    { name: 'wm_color', label: 'Ink', hint: 'white' },
    { name: 'wm_rot', label: 'Angle', kind: 'number' },
    { name: 'wm_opacity', label: 'Opacity', kind: 'number', hint: '0 to 1' },
    { name: 'wm_scale', label: 'Scale', kind: 'number', hint: '0 to 1' },
    { name: 'wm_density', label: 'Tiles across', kind: 'number' },
  ],
  Generative: generative,
};
