/** A picture for paper: black on white, with nothing outside it that it needs. */
import type { VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { PictureView } from '../../protocol';
import { legible } from '../print/runs';
import { chartPicture } from './chart';
import { graphPicture } from './graph';
import { pathPicture } from './path';
import type { Picture } from './picture';

const WIDTH = 640;

/** Lines that colour tells apart on a screen. */
const DASHES = ['none', '8 3', '2 3', '8 3 2 3', '4 4', '14 4', '1 5', '8 3 2 3 2 3'];

const STYLE = [
  '.axes{font-size:12px}',
  '.centre{text-anchor:middle}',
  '.end{text-anchor:end}',
  '.caps{font-variant:small-caps}',
  '.sub{font-size:9px}',
  '.paper{fill:#fff}',
  '.outline{fill:#fff;stroke:#000}',
  '.shaft,.axis{fill:none;stroke:#000}',
  '.lit{stroke-width:2}',
  '.dashed,.guide{stroke-dasharray:5 4}',
  '.guide{stroke:#000;stroke-width:0.7}',
  '.grid{stroke:#000;stroke-width:0.15}',
  '.leader{stroke:#000;stroke-width:0.4}',
  '.trace{fill:none;stroke:#000;stroke-width:1.6;stroke-linejoin:round}',
  '.faint{fill:none;stroke:#000}',
  ...DASHES.map((dashes, i) => `.series-${i}{stroke-dasharray:${dashes}}`),
].join('');

export function pictureOf(view: PictureView, width = WIDTH): Picture {
  if (view.kind === 'graph') return graphPicture(view);
  return view.kind === 'chart' ? chartPicture(view, width) : pathPicture(view, width);
}

export function PrintedPicture({ view }: { view: PictureView }): VNode {
  const { title, width, height, content } = pictureOf(view);
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      font-family="Charis SIL, Libertinus Serif, Times New Roman, serif"
      font-size="13"
      style="max-width:100%;height:auto"
    >
      <title>{title}</title>
      <style>{STYLE}</style>
      <rect fill="#fff" width={width} height={height} />
      {content}
    </svg>
  );
}

export const svgOf = (view: PictureView): string => legible(renderToString(<PrintedPicture view={view} />));
