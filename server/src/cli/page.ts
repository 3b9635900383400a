import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { escapeHtml } from '../formats/html';
import type { Report } from '../protocol';
import { plainText } from '../service';

/** The panel's own script and styles around a report, as one page that loads nothing. */
export async function pageOf(report: Report): Promise<string> {
  const [script, styles] = await Promise.all(
    ['webview.js', '../media/panel.css'].map((name) => readFile(join(__dirname, name), 'utf8')),
  );
  const hash = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${hash(script)}; style-src ${hash(styles)}">
<title>${escapeHtml(`${report.title} · ${report.file}`)}</title>
<style>${styles}</style>
</head>
<body class="standalone">
<noscript><pre>${escapeHtml(plainText(report))}</pre></noscript>
<div id="app"></div>
<script type="application/json" id="report">${JSON.stringify(report).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}
