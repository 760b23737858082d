// What the server answers, and what the modules hand to each other. Only the type checker reads this file.

export type Color = "B" | "W";
/** A column and a row, from the top left. */
export type Point = [number, number];
/** The top left and the bottom right. */
export type Rectangle = [Point, Point];
export type Stone = [number, number, Color];
export type Change = [number, number, Color | null];

export interface BoardSize {
  /** The name of each. */
  columns: string[];
  rows: number;
}

export interface Overview {
  games: number;
  unreadable: number;
  /** The first of them, each with the cause. */
  unreadable_records: [string, string][];
  /** The commonest first. */
  sizes: string[];
  rules: string[];
}

export interface Results {
  games: number;
  wins: number;
  losses: number;
  draws: number;
  win_rate: { rate: number; low: number; high: number } | null;
}

export interface Player {
  name: string;
  rank: string | null;
}

export interface GameRow {
  id: number;
  file: string;
  black: Player;
  white: Player;
  date: string | null;
  event: string;
  result: string | null;
  winner: Color | null;
  moves: number;
  verdict: string;
  /** The message of its worst finding, unless it is valid. */
  fault: string | null;
  hit?: { move: number; turn: number; swapped: boolean; region: Rectangle };
}

export interface GamePage {
  total: number;
  page: number;
  pages: number;
  rows: GameRow[];
}

/** What became of the names in a question, by their parameters. */
export interface Names {
  completed: Record<string, string>;
  unknown: { parameter: string; name: string; nearest: string[] }[];
}

export interface Listed {
  list: GamePage;
  /** Black's. */
  results: Results;
  names: Names;
}

export interface PlayerResults {
  all: Results;
  black: Results;
  white: Results;
  years: { year: number; results: Results }[];
  opponents: { name: string; results: Results }[];
}

export interface Position {
  board: BoardSize;
  stones: Stone[];
  to_play: Color;
  /** The games must have played the last moves in the order of the line. */
  is_followed: boolean;
  /** The last stone in the area, and whether the search asks that its colour played last. */
  last: { color: Color; is_wanted: boolean } | null;
  illegal: string | null;
}

export interface Period {
  first: number;
  last: number;
  games: number;
  searched: number;
}

/** The results are those of whoever played it. Without a colour and a point, nothing was played. */
export interface Continuation {
  color: Color | null;
  point: Point | null;
  results: Results;
  hits: number;
  tenukis: number;
  /** Its games in each period. */
  trend: number[];
}

export interface Found {
  games: number;
  hits: number;
  searched: number;
  /** Those of the pattern's Black. */
  results: Results;
  periods: Period[];
  next: Continuation[];
  /** The games that have the position however it arose, if moves were followed. */
  in_any_order: number | null;
  /** The games that pass the filters. */
  on_any_board: number;
  /** No stone was searched for, only the first move. */
  is_empty: boolean;
  names: Names;
  list: GamePage;
}

export interface Mark {
  kind: "circle" | "cross" | "selected" | "square" | "triangle" | "label" | "arrow" | "line" | "territory" | "dimmed";
  point: Point;
  to?: Point;
  text?: string;
  color?: Color;
}

export interface GameNode {
  parent: number | null;
  /** The moves so far. */
  number: number;
  move: { color: Color; point: Point | null; is_pass: boolean } | null;
  changes: Change[];
  /** Black's and White's. */
  captures: [number, number];
  /** `null` if the record does not tell. */
  to_play: Color | null;
  comment?: string;
  marks?: Mark[];
  /** Such as "Good move". */
  remarks?: string[];
  /** It holds for the nodes that follow too. */
  dimmed?: Point[];
  /** In a problem, the node at which that is set, and whether the line so far is right. */
  start?: number;
  is_right?: boolean;
  /** Black's, in points. */
  lead?: number;
  /** Black's, from 0 to 1. */
  win_rate?: number;
}

export interface Finding {
  code: string;
  severity: string;
  message: string;
  line: number;
  move: number | null;
  node: number | null;
  point: Point | null;
}

export interface Proposal {
  message: string;
  confidence: string | null;
  node: number | null;
  point: Point | null;
  proposed: Point | null;
}

export interface Mistake {
  node: number;
  loss: number | null;
  win_rate_loss: number | null;
  /** What the engine would have played. `null` is a pass. */
  line: (Point | null)[];
}

export interface Game {
  file: string;
  name: string | null;
  board: BoardSize;
  black: Player;
  white: Player;
  date: string | null;
  event: string;
  result: string | null;
  rules: string;
  rules_assumed: boolean;
  komi: string | null;
  handicap: number;
  details: [string, string][];
  is_problem: boolean;
  mistakes: Mistake[];
  /** Large losses that are not listed. The line of each has at most one move, which may be the one that was played. */
  other_drops: Mistake[];
  findings: Finding[];
  sgf: string | null;
  /** The main line comes first. */
  nodes: GameNode[];
}

export interface Count {
  result: string;
  /** `null` if the user chose the dead stones. */
  confidence: string | null;
  dead_from: string;
  /** Why the position may not be a final one. */
  doubt: string | null;
  /** What `sgfkit score` says at the komi that was asked for. */
  rescored: string | null;
  dead: Stone[];
  /** The moves that finish the position. */
  added: Stone[];
  /** The places of the points that are counted for no move that can be named. */
  expected_near: string[];
  territory: Stone[];
  parts: [string, [number, number]][];
  komi: string;
  totals: [number, number];
}

/** A move that may follow. */
export interface Hint {
  point: Point;
  color: Color;
  text: string;
  /** From 0 to 1. */
  weight: number;
}

/** All that a board shows. Its points are the game's own, however it is turned. */
export interface Scene {
  board: BoardSize;
  stones: Stone[];
  /** One of the eight symmetries, as the server numbers them. */
  turn?: number;
  /** Only this part is drawn. */
  crop?: Rectangle | null;
  /** The rest is dimmed. */
  region?: Rectangle | null;
  last?: Point | null;
  marks?: Mark[];
  hints?: Hint[];
  dead?: Stone[];
  added?: Stone[];
  dimmed?: Point[];
  /** Points that a finding, a proposal or a mistake speaks of. */
  wrong?: Point | null;
  right?: Point | null;
  /** The stone that a click would put down. */
  ghost?: Color | null;
}

/** Where a replay view gets what is not in its game. Without a server some of it is missing. */
export interface GameSource {
  count(question: URLSearchParams): Promise<Count>;
  proposals(): Promise<Proposal[]>;
  canRecount: boolean;
  playerLink?: (name: string) => string;
  exploreLink?: (line: GameNode[], turn: number, region: Rectangle | null) => string;
  /** The links to the previous record and to the next. */
  neighbours?: () => Promise<(string | null)[]>;
}

export interface View {
  element: HTMLElement;
  /** Shows what an address asks for. */
  show(parameters: URLSearchParams): void;
  /** What each key does. */
  keys?: Record<string, () => void>;
  close?(): void;
}
