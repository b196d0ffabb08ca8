// Generated from src/web/messages by `WRITE_TYPES=1 cargo test --lib page_types`. Do not edit.

/** The replies to each type of request. */
export type Answers = {
  play: { progress: null, result: PlayView },
  study: { progress: null, result: StudyView },
  open: { progress: null, result: OpenedFile },
  export: { progress: null, result: string },
  think: { progress: null, result: FoundMove },
  analyze: { progress: AnalysisView, result: AnalysisView },
  review: { progress: number, result: ReviewView },
  solve: { progress: null, result: SolutionView },
};
export type AnalysisView = { lines: Array<LineView>, depth: number | null, };
export type AnalyzeRequest = { position: PositionQuery, defences: boolean, };
export type BoardView = { width: number, height: number, rule: Rule, firstMark: Mark, stones: ByMark<Array<Point>>, ply: number, last: Point | null, toMove: Mark, forbidden: Array<Point>, voidRows: Array<VoidRowView>, isOver: boolean, hasOnlyFouls: boolean, foul: Foul | null, winner: Mark | null, row: Array<Point>, };
export type ByMark<Value> = { X: Value, O: Value, };
export type ChanceView = { percent: number, moves: number | null, };
export type ExportFormat = "psq" | "sgf";
export type ExportRequest = { position: PositionQuery, format: ExportFormat, };
export type Foul = "overline" | "double-four" | "double-three";
export type FoundMove = { point: Point, nodes: number, milliseconds: number, };
export type Goal = "any-win" | "shortest-win" | "every-first-move";
export type Greeting = { "join": { secret: RandomId, terms: NewRoom | null, } };
export type Judgement = "lost-the-game" | "missed-win" | "mistake" | "allowed-win";
export type Level = "beginner" | "easy" | "medium" | "hard" | "expert" | `elo${number}` | "master";
export type LevelView = { level: Exclude<Level, `elo${number}`>, elo: number | null, };
export type LineView = { moves: Array<MoveView>, chance: ChanceView, };
export type Mark = "X" | "O";
export type MoveView = { point: Point, mark: Mark, };
export type NewRoom = { size: Size, rule: Rule, first: Role, };
export type Offer = "undo" | "rematch";
export type OfferView = { by: Mark, kind: Offer, };
export type OpenRequest = { bytes: string, index: number, size: Size, rule: Rule, rows: Rows, };
export type OpenedFile = { lossyEncoding: string | null, games: number, statesRule: boolean, position: PositionQuery, };
export type Opponent = "computer" | "friend";
export type PageConfiguration = { thinksInBrowser: boolean, server: string | null, };
export type PageRequest = { "type": "play" } & PlayRequest | { "type": "study" } & StudyRequest | { "type": "open" } & OpenRequest | { "type": "export" } & ExportRequest | { "type": "think" } & ThinkRequest | { "type": "analyze" } & AnalyzeRequest | { "type": "review" } & ReviewRequest | { "type": "solve" } & SolveRequest;
export type PlayCommand = { "play": Point } | { "answer": Point } | "hint" | "undo" | "new-game" | "reset-score" | "toggle-blocking" | { "configure": SettingsForm };
export type PlayRequest = { own?: string | null, latest?: string | null, command?: PlayCommand | null, givesUp?: boolean | null, };
export type PlayView = { saved: string, board: BoardView, position: PositionQuery, settings: SettingsView, computer: Mark | null, score: ScoreView, levels: Array<LevelView>, nextRating: Rating | null, mayPlay: boolean, mayUndo: boolean, asksToGiveUp: boolean, search: SearchView | null, };
export type PlayerView = { mark: Mark, hasJoined: boolean, isHere: boolean, wins: number, };
export type Point = string;
export type PositionQuery = string;
export type RandomId = string;
export type Rating = number;
export type Refusal = { code: RefusalCode, message: string, };
export type RefusalCode = "malformed" | "taken" | "forbidden" | "game-over" | "nothing-to-undo" | "not-now" | "out-of-turn" | "watching" | "damaged-save" | "newer-save" | "bad-position" | "bad-file" | "unwritable" | "no-such-room" | "foreign-host" | "foreign-origin" | "too-large" | "too-fast" | "too-slow" | "too-many-rooms" | "too-many-connections" | "full" | "busy" | "no-weights" | "storage";
export type RemarkView = { number: number, played: MoveView, judgement: Judgement, before: ChanceView, after: ChanceView, line: Array<MoveView>, reply: Array<MoveView>, };
export type Reply<Content> = { "progress": Content } | { "result": Content } | { "refusal": Refusal };
export type ReviewRequest = { position: PositionQuery, rows: Rows, };
export type ReviewView = { chances: Array<number>, remarks: Array<RemarkView>, sgf: string | null, };
export type Role = "host" | "guest";
export type RoomCommand = { "play": { point: Point, ply: number, } } | { "ask": Offer } | { "agree": Offer } | "decline" | "resign";
export type RoomView = { board: BoardView, position: PositionQuery, you: Mark | null, players: [PlayerView, PlayerView], watchers: number, offer: OfferView | null, isOver: boolean, winner: Mark | null, resigned: Mark | null, mayPlay: boolean, mayUndo: boolean, mayRematch: boolean, mayResign: boolean, };
export type Rows = "top" | "bottom";
export type Rule = "freestyle" | "standard" | "caro" | "caro-exact" | "renju";
export type ScoreView = { wins: number, losses: number, X: number, O: number, };
export type SearchView = { position: PositionQuery, level: Level, };
export type SettingsForm = { opponent?: Opponent, level?: Level, size?: Size, rule?: Rule, goesFirst?: boolean, firstMark?: Mark, alternates?: boolean, tapTwice?: boolean, matchesStrength?: boolean, };
export type SettingsView = { opponent: Opponent, level: Level, rating: Rating, matchesStrength: boolean, size: Size, rule: Rule, blocksBothEnds: boolean, goesFirst: boolean, firstMark: Mark, alternates: boolean, tapTwice: boolean, };
export type Size = string;
export type SolutionView = { wins: Array<WinView>, isComplete: boolean, sgf: string | null, };
export type SolveRequest = { position: PositionQuery, goal: Goal, rows: Rows, };
export type StudyCommand = { "go-to": number } | { "go-to-game": number } | "return-to-game" | { "play": Point } | { "branch": { ply: number, moves: Array<Point>, } } | { "continue": Array<Point> } | { "put": { point: Point, mark: Mark | null, } } | { "give-move": Mark } | { "size": Size } | { "rule": Rule } | "clear";
export type StudyRequest = { position: PositionQuery, command?: StudyCommand, };
export type StudyView = { position: PositionQuery, game: PositionQuery, shown: PositionQuery, board: BoardView, moves: Array<MoveView>, gamePlies: number, branchPly: number | null, names: ByMark<string | null>, };
export type ThinkRequest = { position: PositionQuery, level: Level, nodes?: number, seed?: number, };
export type VoidRow = "blocked" | "overline";
export type VoidRowView = { mark: Mark, point: Point, cause: VoidRow, };
export type WinView = { moves: Array<MoveView>, length: number, };
