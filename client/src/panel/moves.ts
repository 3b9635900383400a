/** Keeps a request leading to its files when they are renamed or moved. */
import { Uri, type FileRenameEvent } from 'vscode';
import { isWithin } from '../../../server/src/formats/paths';
import type { Control, RunRequest } from '../../../server/src/protocol';
import { fileAt, pathTo, pathsIn, writePaths } from './paths';

export type Moves = FileRenameEvent['files'];

export function moved(uri: string, moves: Moves): string {
  const own = Uri.parse(uri).toString();
  const move = moves.find(({ oldUri }) => isWithin(own, oldUri.toString()));
  return move ? move.newUri.toString() + own.slice(move.oldUri.toString().length) : uri;
}

/** @param controls tell which of its options are paths. */
export function afterMoves(request: RunRequest, controls: readonly Control[], moves: Moves): RunRequest {
  const uri = moved(request.uri, moves);
  const followed = (path: string): string => {
    const file = fileAt(request.uri, path)?.toString();
    if (!file || (uri === request.uri && moved(file, moves) === file)) return path;
    return pathTo(uri, Uri.parse(moved(file, moves)));
  };
  const paths = controls.flatMap(({ key, files }): [string, string][] => {
    const value = request.options[key];
    if (!files || !value) return [];
    const old = Array.isArray(value) ? (value as string[]) : pathsIn(String(value), files.many);
    const next = old.map(followed);
    return next.some((path, i) => path !== old[i]) ? [[key, writePaths(next, files.many)]] : [];
  });
  return { ...request, uri, options: { ...request.options, ...Object.fromEntries(paths) } };
}
