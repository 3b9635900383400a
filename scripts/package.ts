import { createVSIX } from '@vscode/vsce';

void createVSIX({
  packagePath: 'otlab.vsix',
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
