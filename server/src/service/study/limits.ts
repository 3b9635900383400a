/** The most conflicts, and the most winners that cannot win, to explain one by one. */
export const MOST_EXPLAINED = 200;
