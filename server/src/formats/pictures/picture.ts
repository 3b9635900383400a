import type { VNode } from 'preact';

/** What goes inside an SVG element. Classes give it its look: the theme's on the page, and black on white in print. */
export interface Picture {
  readonly title: string;
  readonly width: number;
  readonly height: number;
  readonly content: VNode;
}

/** Lowers a text so that its middle is at its position. Word and LibreOffice know no other way. */
export const MIDDLE = '0.35em';
