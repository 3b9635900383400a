/** The strongly connected components that state 0 reaches (Tarjan 1972). Each comes after all that it leads to. */
export function componentsOf(leaving: readonly (readonly { readonly to: number }[])[]): number[][] {
  const components: number[][] = [];
  const place = new Array<number>(leaving.length).fill(0);
  const [lowest, tried] = [place.slice(), place.slice()];
  const open: number[] = [];
  const enter = (state: number): number => ((place[state] = lowest[state] = open.push(state)), state);
  for (const stack = [enter(0)]; stack.length > 0;) {
    const state = stack[stack.length - 1];
    const to = tried[state] < leaving[state].length ? leaving[state][tried[state]].to : undefined;
    if (to !== undefined && place[to] === 0) stack.push(enter(to));
    else if (to !== undefined) {
      lowest[state] = Math.min(lowest[state], lowest[to]);
      tried[state]++;
    } else if (lowest[stack.pop()!] === place[state]) {
      components.push(open.splice(place[state] - 1));
      for (const done of components.at(-1)!) lowest[done] = leaving.length + 1;
    }
  }
  return components;
}

/** The states that state 0 reaches, each after all that it leads to. Nothing if there is a cycle among them. */
export function lastStatesFirst(
  leaving: readonly (readonly { readonly to: number }[])[],
): number[] | undefined {
  const components = componentsOf(leaving);
  const isCycle = (states: number[]): boolean =>
    states.length > 1 || leaving[states[0]].some(({ to }) => to === states[0]);
  return components.some(isCycle) ? undefined : components.map(([state]) => state);
}
