/** Every custom request, result and panel message. All of it is plain JSON, and every number in it is finite. */

export type Options = Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;

// What an analysis shows. The panel, the HTML page and the terminal draw the same blocks.

export interface Report {
  readonly title: string;
  readonly file: string;
  readonly controls: readonly Control[];
  /** What was left out, set aside or guessed when the files were read. `line` is from 0, in the analysed file. */
  readonly readAs: readonly { readonly text: string; readonly line?: number }[];
  readonly blocks: readonly Block[];
}

/** An option that the panel lets the user change. */
export interface Control {
  readonly key: string;
  readonly label: string;
  readonly hint: string;
  readonly value: string;
  /** Without choices it is a text field. The empty string leaves the option out. */
  readonly choices?: readonly { readonly value: string; readonly label: string }[];
}

export type Tone = 'good' | 'bad' | 'warning' | 'quiet';

export type Block =
  | { readonly kind: 'text'; readonly text: string; readonly tone?: Tone }
  | { readonly kind: 'heading'; readonly text: string }
  | { readonly kind: 'actions'; readonly actions: readonly Action[] }
  | { readonly kind: 'columns'; readonly columns: readonly (readonly Block[])[] }
  | RankingView
  | TableView
  | TableauView
  | PathView
  | WinnersView
  | SlidersView
  | ChartView
  | GraphView;

export type Action = { readonly title: string } & (
  | { readonly kind: 'run'; readonly analysis: string; readonly options: Options }
  /** Puts a rich table on the clipboard. The page does that itself. */
  | { readonly kind: 'copy'; readonly html: string; readonly text: string }
  | Change
);

/** What an action does to the user's files. New files never replace old ones. */
export type Change =
  | { readonly kind: 'setting'; readonly key: string; readonly value: string }
  | { readonly kind: 'files'; readonly files: readonly NewFile[] };

export interface NewFile {
  readonly name: string;
  /** Where it names another file of the same change, as `{{name}}`, it gets the name that this file really took. */
  readonly text: string;
}

export interface RankingView {
  readonly kind: 'ranking';
  /** Weights are listed in order, and do not outrank each other. */
  readonly weighted: boolean;
  readonly strata: readonly { readonly names: readonly string[]; readonly value?: string }[];
}

export interface TableView {
  readonly kind: 'table';
  readonly columns: readonly string[];
  readonly rows: readonly TableRow[];
}

export interface TableRow {
  readonly cells: readonly (string | { readonly text: string; readonly tone: Tone })[];
  /** From 0, in the analysed file. */
  readonly line?: number;
  readonly action?: Action;
}

export interface TableauView {
  readonly kind: 'tableau';
  readonly input: string;
  readonly constraints: readonly string[];
  /** The columns that are unranked with the one to their left. */
  readonly tied: readonly number[];
  /** For a weighted tableau: each column's weight, and the names of the columns that follow the constraints. */
  readonly weights?: readonly string[];
  readonly totals?: readonly string[];
  readonly rows: readonly TableauRow[];
}

export interface TableauRow {
  readonly form: string;
  readonly wins: boolean;
  /** Whether the data say that it should win. */
  readonly wanted: boolean;
  readonly cells: readonly string[];
  readonly totals?: readonly string[];
  readonly fatal?: number;
  /** The first column that no longer matters to it. */
  readonly shadedFrom: number;
  readonly line?: number;
}

export interface PathView {
  readonly kind: 'path';
  readonly constraints: readonly string[];
  readonly measure: string;
  /** The start, then the steps that were kept. */
  readonly steps: readonly PathStep[];
  readonly thinned: boolean;
  /** Levels to mark, such as the floor below which no value can fall. */
  readonly guides?: readonly Guide[];
}

export interface Guide {
  readonly axis: 'x' | 'y';
  readonly at: number;
  readonly label: string;
}

export interface PathStep {
  readonly updates: number;
  readonly values: readonly number[];
  readonly title: string;
  readonly reason: string;
  readonly line?: number;
  readonly moves: readonly { readonly constraint: number; readonly up: boolean; readonly text: string }[];
  readonly before?: TableauView;
  readonly after?: TableauView;
}

export interface WinnersView {
  readonly kind: 'winners';
  /** Words of one shape share a pattern. */
  readonly words: readonly {
    readonly text: string;
    readonly line: number;
    readonly letters?: readonly string[];
    readonly pattern: number;
  }[];
  readonly patterns: readonly WinnersPattern[];
}

export interface WinnersPattern {
  readonly heard?: DrawnForm;
  /** The first few. */
  readonly predicted: readonly DrawnForm[];
  /** How many winners there are beyond those, in words; empty if none. */
  readonly more: string;
  readonly score?: 0 | 1 | 2 | 3;
  readonly tableau?: TableauView;
}

export interface DrawnForm {
  readonly text: string;
  /** For a stress form: its feet and its unfooted syllables, in order. */
  readonly groups?: readonly {
    readonly foot: boolean;
    readonly syllables: readonly { readonly weight: string; readonly stress: string }[];
  }[];
}

/** A slider for each weight. Moving one sets the option `weights` to “written = value, …”. */
export interface SlidersView {
  readonly kind: 'sliders';
  readonly weights: readonly { readonly name: string; readonly written: string; readonly value: number }[];
}

export interface ChartView {
  readonly kind: 'chart';
  readonly title: string;
  readonly x: string;
  readonly y: string;
  readonly style: 'line' | 'dots' | 'bars';
  readonly points: readonly { readonly x: number; readonly y: number; readonly label?: string }[];
  readonly guides?: readonly Guide[];
}

/** A graph that is already laid out. Positions are those of centres. */
export interface GraphView {
  readonly kind: 'graph';
  readonly title: string;
  readonly width: number;
  readonly height: number;
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
  readonly dot: string;
  /** The same in words, for a terminal and a screen reader. */
  readonly outline?: string;
}

export interface GraphNode {
  readonly lines: readonly string[];
  readonly shape: 'box' | 'round' | 'double';
  readonly lit?: boolean;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface GraphEdge {
  readonly points: readonly { readonly x: number; readonly y: number }[];
  readonly label?: { readonly text: string; readonly x: number; readonly y: number; readonly width: number };
  readonly dashed?: boolean;
  readonly lit?: boolean;
}

// Between the extension and the language server.

export interface InitializationOptions {
  /** True for our own client, which has the panel and can read any file system. */
  readonly panel?: boolean;
}

export interface RunRequest {
  readonly uri: string;
  readonly analysis: string;
  readonly options: Options;
}

export type RunResult = {
  /** The files that the result depends on. */
  readonly uris: readonly string[];
} & ({ readonly report: Report; readonly version: number | null } | { readonly refusal: string });

export interface Position {
  readonly line: number;
  readonly character: number;
}

/** The argument of the server's command `otlab.server.edit`. */
export interface EditRequest {
  readonly uri: string;
  readonly edit: string;
  readonly position: Position;
  readonly name?: string;
}

export interface Applied {
  readonly refusal?: string;
  /** The edit needs a `name`: ask the user, and send it again. */
  readonly ask?: { readonly title: string; readonly prompt: string };
  readonly created?: readonly string[];
  readonly cursor?: Position;
}

export interface Choice {
  readonly label: string;
  readonly description: string;
  readonly detail: string;
  readonly options: Options;
}

/** Cells copied from a spreadsheet or a word processor, as pipe tables; or why they are none. */
export type Pasted = { readonly table: string } | { readonly refusal: string };

export interface Requests {
  'otlab/run': { params: RunRequest & { readonly token: string }; result: RunResult };
  /** Makes a change that a result offered, unless the file is no longer at that result's version. */
  'otlab/apply': {
    params: { readonly uri: string; readonly version: number | null; readonly change: Change };
    result: Applied;
  };
  'otlab/learners': { params: { readonly uri: string }; result: readonly Choice[] };
  /** Null if the text has no cells. */
  'otlab/paste': { params: { readonly text: string }; result: Pasted | null };
  /** From the server: a file's bytes in base 64, or null if it cannot be read. */
  'otlab/readFile': { params: { readonly uri: string }; result: string | null };
}

export interface Notifications {
  'otlab/progress': { readonly token: string; readonly fraction: number };
}

// Between the extension and the panel's page.

/** `stale` and `failed` leave the last report on the page, marked as out of date. */
export type PanelStatus =
  | { readonly state: 'current' | 'stale' | 'cancelled' }
  | { readonly state: 'running'; readonly fraction?: number }
  | { readonly state: 'failed'; readonly message: string };

export interface PageApi {
  show(request: RunRequest, report: Report | null): void;
  status(status: PanelStatus): void;
}

export interface ExtensionApi {
  /** The handshake, which the page repeats whenever it is rebuilt. */
  ready(): void;
  act(action: Action): void;
  setOption(key: string, value: string): void;
  rerun(): void;
  cancel(): void;
  reveal(line: number): void;
  save(name: string, text: string): void;
}
