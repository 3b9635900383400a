import { Uri, type Webview } from 'vscode';

/** The page before its script runs. No text of the user's is ever in it. */
export function shell(webview: Webview, extensionUri: Uri): string {
  const nonce = crypto.randomUUID();
  const asset = (path: string): string => webview.asWebviewUri(Uri.joinPath(extensionUri, path)).toString();
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource}">
<link rel="stylesheet" href="${asset('media/panel.css')}">
<title>OT Lab</title>
</head>
<body>
<div id="app"></div>
<script nonce="${nonce}" src="${asset('dist/webview.js')}"></script>
</body>
</html>`;
}
