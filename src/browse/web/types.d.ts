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
  /** The commonest first. */
  sizes: string[];
  rules: string[];
}

export interface Results {
  games: number;
  wins: number;
  losses: number;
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
  hit?: { move: number; turn: number; swapped: boolean; region: Rectangle };
}

export interface GamePage {
  total: number;
  page: number;
  pages: number;
  rows: GameRow[];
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
  pattern: string | null;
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
  list: GamePage;
}

export interface Mark {
  kind: "circle" | "cross" | "selected" | "square" | "triangle" | "label" | "arrow" | "line" | "territory";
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

export interface Game {
  file: string;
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
  findings: Finding[];
  sgf: string | null;
  /** The main line comes first. */
  nodes: GameNode[];
}

export interface Count {
  result: string;
  confidence: string;
  dead_from: string;
  /** Why the position may not be a final one. */
  doubt: string | null;
  /** What `sgfkit score` says at the komi that was asked for. */
  rescored: string | null;
  dead: Point[];
  territory: Stone[];
  parts: [string, [number, number]][];
  komi: string;
  totals: [string, string];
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
  dead?: Point[];
  /** Points that a finding or a proposal speaks of. */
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
  previousLink?: string;
  nextLink?: string;
}

export interface View {
  element: HTMLElement;
  /** Shows what an address asks for. */
  show(parameters: URLSearchParams): void;
  /** What each key does. */
  keys?: Record<string, () => void>;
  close?(): void;
}
