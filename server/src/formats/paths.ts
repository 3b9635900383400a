/** The path that leads from one file to another, as a setting writes it. Both are absolute, with forward slashes. */
export function relativePath(from: string, to: string): string {
  const [here, there] = [from.split('/').slice(0, -1), to.split('/')];
  const parting = [...here, undefined].findIndex((name, i) => name !== there[i] || i === there.length - 1);
  return [...here.slice(parting).map(() => '..'), ...there.slice(parting)].join('/');
}

/** Whether a URI is another, or lies in that folder. Both are canonical. */
export function isWithin(uri: string, outer: string): boolean {
  return uri === outer || uri.startsWith(outer.endsWith('/') ? outer : `${outer}/`);
}
