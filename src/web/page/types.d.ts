// Generated from src/web/messages by `WRITE_TYPES=1 cargo test --lib page_types`. Do not edit.

/** The replies to each type of request. */
export type Answers = {
  play: { progress: null, result: PlayView },
  study: { progress: null, result: StudyReply },
  open: { progress: null, result: OpenedGame },
  list: { progress: null, result: GameList },
  gather: { progress: null, result: GatheredGames },
  explore: { progress: null, result: ExplorerView },
  export: { progress: null, result: string },
  think: { progress: null, result: FoundMove },
  decide: { progress: null, result: FoundDecision },
  analyze: { progress: AnalysisView, result: AnalysisView },
  review: { progress: number, result: ReviewedGame },
  attempt: { progress: null, result: AttemptView },
  solve: { progress: null, result: SolutionView },
};
export type AnalysisView = { lines: Array<LineView>, depth: number | null, };
export type AnalyzeRequest = { position: PositionQuery, defences: boolean, };
export type AttemptRequest = { position: PositionQuery, task: PuzzleTask, point: Point, };
export type AttemptView = { isRight: boolean, line: LineView, };
export type BoardView = { width: number, height: number, rule: Rule, firstMark: Mark, stones: ByMark<Array<Point>>, ply: number, last: Point | null, toMove: Mark, forbidden: Array<Point>, voidRows: Array<VoidRowView>, isOver: boolean, hasOnlyFouls: boolean, foul: Foul | null, winner: Mark | null, row: Array<Point>, };
export type ByMark<Value> = { X: Value, O: Value, };
export type ChanceView = { percent: number, moves: number | null, };
export type Claim = "win" | "no-result" | "seat";
export type ClockChoice = { control: TimeControl | null, };
export type ContestTerms = { size: Size, rule: Rule, swap2?: boolean, clock?: TimeControl | null, };
export type ContestView = { stage: Stage, onTurn: Mark, isOver: boolean, winner: Mark | null, earlyEnd: EarlyEndView | null, timeLeft: ByMark<number> | null, runningClock: Mark | null, };
export type DecideRequest = { position: PositionQuery, level: Level, question: Question, milliseconds: number, };
export type Decision = { "opening": [Point, Point, Point] } | { "takes-black": boolean } | { "draw": boolean };
export type EarlyEndView = "resigned" | "out-of-time" | "left" | "drawn" | "void";
export type Edit = { "play": Point } | { "line": { ply: number, moves: Array<Point>, } } | { "remark": { number: number, isRefutation: boolean, } } | { "review": { sgf: string, rows: Rows, } } | "promote" | "make-main-line" | "delete" | { "comment": string } | { "glyph": Glyph | null } | { "label": Point } | { "put": { point: Point, mark: Mark | null, } } | { "give-move": Mark } | { "size": Size } | { "rule": Rule } | { "title": string };
export type EvaluationView = { ply: number, line: Array<MoveView>, chance: ChanceView, depth: number | null, milliseconds: number | null, };
export type ExploreRequest = { games: string, position: PositionQuery, };
export type ExplorerView = { total: ResultsView, moves: Array<[Point, ResultsView]>, fitting: number, others: number, };
export type ExportFormat = "psq" | "sgf";
export type ExportRequest = { format: ExportFormat, } & ({ "sgf": string } | { "position": PositionQuery });
export type FactsView = { names: ByMark<string>, result: ResultView | null, title: string, details: Array<string>, };
export type Foul = "overline" | "double-four" | "double-three";
export type FoundDecision = { decision: Decision, milliseconds: number, };
export type FoundMove = { point: Point, nodes: number, milliseconds: number, };
export type GameList = { games: Array<ListedGame>, standings: Array<Standing>, };
export type GatherRequest = { bytes: string, size: Size, rule: Rule, rows: Rows, };
export type GatheredGames = { games: string, start: PositionQuery | null, leftOut: number, assumesRule: boolean, };
export type Glyph = "!" | "!!" | "!?" | "?!" | "?" | "??";
export type Goal = "any-win" | "shortest-win" | "every-first-move";
export type Greeting = { "join": { secret: RandomId, terms: NewRoom | null, look: boolean, } };
export type Judgement = "lost-the-game" | "missed-win" | "mistake" | "allowed-win" | "turning-point";
export type Level = "beginner" | "easy" | "medium" | "hard" | "expert" | `elo${number}` | "master";
export type LevelView = { level: Exclude<Level, `elo${number}`>, elo: number | null, };
export type LineView = { moves: Array<MoveView>, chance: ChanceView, };
export type ListRequest = { standings: Array<Standing>, bytes: string, size: Size, rule: Rule, rows: Rows, };
export type ListedGame = { facts: FactsView, moves: number, } | { error: string, };
export type ListedMove = { node: number, step: StepView, glyph: Glyph | null, comment: string, hidesMoves: boolean, };
export type Mark = "X" | "O";
export type MoveRow = { level: number, isChoice: boolean, moves: Array<ListedMove>, };
export type MoveView = { point: Point, mark: Mark, };
export type NewRoom = { first: Role, size: Size, rule: Rule, swap2?: boolean, clock?: TimeControl | null, };
export type Offer = "undo" | "rematch" | "draw";
export type OfferView = { by: Mark, kind: Offer, moves?: number, };
export type OpenRequest = { index: number, bytes: string, size: Size, rule: Rule, rows: Rows, };
export type OpenedGame = { sgf: string, node: number, position: PositionQuery, games: number, lossyEncoding: string | null, statesRule: boolean, };
export type Opponent = "computer" | "friend";
export type PageConfiguration = { thinksInBrowser: boolean, server: string | null, watchesMatch: boolean, downloads: { [key in string]: [number, number] }, };
export type PageRequest = PlayingRequest | StudyingRequest;
export type PlayCommand = { "play": Point } | { "answer": Point } | { "decide": Decision } | { "take": Mark } | "add-two" | "offer-draw" | "resign" | "hint" | "undo" | "new-game" | "reset-score" | "toggle-blocking" | { "configure": SettingsForm };
export type PlayRequest = { own?: string | null, latest?: string | null, command?: PlayCommand | null, givesUp?: boolean | null, elapsed?: number | null, };
export type PlayView = { saved: string, latest: string | null, board: BoardView, contest: ContestView, players: ByMark<PlayerScore>, position: PositionQuery, settings: SettingsView, computer: Mark | null, score: ScoreView, levels: Array<LevelView>, nextRating: Rating | null, mayPlay: boolean, mayUndo: boolean, mayOfferDraw: boolean, isDrawDeclined: boolean, asksToGiveUp: boolean, search: SearchView | null, };
export type PlayerScore = { homeMark: Mark, wins: number, };
export type PlayerView = { mark: Mark, hasJoined: boolean, isHere: boolean, wins: number, };
export type PlayingRequest = { "type": "play" } & PlayRequest | { "type": "think" } & ThinkRequest | { "type": "decide" } & DecideRequest;
export type Point = string;
export type PositionQuery = string;
export type PuzzleTask = "win" | "hold" | "resist";
export type PuzzleView = { position: PositionQuery, task: PuzzleTask, };
export type Question = "opening" | "colour" | "draw";
export type RandomId = string;
export type Rating = number;
export type Refusal = { code: RefusalCode, message: string, };
export type RefusalCode = "malformed" | "taken" | "forbidden" | "game-over" | "nothing-to-undo" | "not-now" | "out-of-turn" | "watching" | "seats-taken" | "wrong-key" | "damaged-save" | "newer-save" | "bad-position" | "bad-file" | "unwritable" | "no-such-room" | "foreign-host" | "foreign-origin" | "too-large" | "too-fast" | "too-slow" | "too-many-rooms" | "too-many-connections" | "full" | "busy" | "no-weights" | "storage";
export type RemarkView = { node: number, number: number, played: MoveView, judgement: Judgement, glyph: Glyph, before: ChanceView, after: ChanceView, line: Array<MoveView>, reply: Array<MoveView>, puzzle: PuzzleView | null, };
export type Reply<Content> = { "progress": Content } | { "result": Content } | { "refusal": Refusal };
export type ResultCount = { games: number, wins: number, draws: number, losses: number, };
export type ResultView = { "kind": "win", winner: Mark, } | { "kind": "resignation", winner: Mark, } | { "kind": "time", winner: Mark, } | { "kind": "forfeit", winner: Mark, } | { "kind": "draw" };
export type ResultsView = { games: number, wins: ByMark<number>, draws: number, };
export type ReviewRequest = { position: PositionQuery, nodes?: number, rows?: Rows, };
export type ReviewView = { chances: Array<number>, remarks: Array<RemarkView>, nodes: number | null, deeperNodes: number | null, };
export type ReviewedGame = { sgf: string, chances: Array<number>, remarks: Array<RemarkView>, nodes: number | null, deeperNodes: number | null, };
export type Role = "host" | "guest";
export type RoomCommand = { "play": { point: Point, ply: number, } } | { "take": Mark } | "add-two" | { "ask": Offer } | { "agree": Offer } | "decline" | "resign" | { "claim": Claim };
export type RoomMessage = RoomCommand | Seating;
export type RoomView = { board: BoardView, position: PositionQuery, contest: ContestView, terms: ContestTerms, you: Mark | null, key: string | null, players: [PlayerView, PlayerView], watchers: number, offer: OfferView | null, declined: OfferView | null, isOver: boolean, winner: Mark | null, resigned: Mark | null, mayPlay: boolean, mayUndo: boolean, mayRematch: boolean, mayOfferDraw: boolean, mayResign: boolean, claims: Array<Claim>, claimsIn: number | null, clocksIn: number, };
export type Rows = "top" | "bottom";
export type Rule = "freestyle" | "standard" | "caro" | "caro-exact" | "renju";
export type ScoreView = { wins: number, losses: number, X: number, O: number, };
export type SearchView = { position: PositionQuery, level: Level, question: Question | null, milliseconds: number, };
export type Seating = { "sit": { key: RandomId | null, } };
export type SettingsForm = { opponent?: Opponent, level?: Level, size?: Size, rule?: Rule, goesFirst?: boolean, firstMark?: Mark, alternates?: boolean, tapTwice?: boolean, matchesStrength?: boolean, swap2?: boolean, clock?: ClockChoice, };
export type SettingsView = { opponent: Opponent, level: Level, rating: Rating, matchesStrength: boolean, size: Size, rule: Rule, blocksBothEnds: boolean, goesFirst: boolean, firstMark: Mark, alternates: boolean, tapTwice: boolean, swap2: boolean, clock: TimeControl | null, usualClocks: Array<TimeControl>, };
export type Size = string;
export type SolutionView = { wins: Array<WinView>, isComplete: boolean, sgf: string | null, };
export type SolveRequest = { position: PositionQuery, goal: Goal, rows: Rows, };
export type Stage = { "kind": "place", number: number, count: number, } | { "kind": "choose", mayAddTwo: boolean, } | { "kind": "play" };
export type Standing = { name: string, results: ResultCount, forfeits: number, };
export type StepView = { "kind": "move", number: number, mark: Mark, point: Point, } | { "kind": "pass", mark: Mark, } | { "kind": "set-up" } | { "kind": "note" };
export type StudyReply = { sgf: string | null, view: StudyView, };
export type StudyRequest = { node?: number, way?: Way, edit?: Edit, } & ({ "sgf": string } | { "position": PositionQuery });
export type StudyView = { node: number, link: PositionQuery, game: PositionQuery, shown: PositionQuery, start: PositionQuery, empty: PositionQuery, board: BoardView, problem: string | null, moves: Array<Point>, branchPly: number | null, gamePlies: number, hasNext: boolean, rows: Array<MoveRow>, comment: string, glyph: Glyph | null, symbols: Array<[Point, string]>, evaluations: Array<EvaluationView>, facts: FactsView, review: ReviewView | null, engineCurves: ByMark<Array<[number, number]>>, };
export type StudyingRequest = { "type": "study" } & StudyRequest | { "type": "open" } & OpenRequest | { "type": "list" } & ListRequest | { "type": "gather" } & GatherRequest | { "type": "explore" } & ExploreRequest | { "type": "export" } & ExportRequest | { "type": "analyze" } & AnalyzeRequest | { "type": "review" } & ReviewRequest | { "type": "attempt" } & AttemptRequest | { "type": "solve" } & SolveRequest;
export type ThinkRequest = { position: PositionQuery, level: Level, nodes?: number, seed?: number, milliseconds?: number, };
export type TimeControl = string;
export type VoidRow = "blocked" | "overline";
export type VoidRowView = { mark: Mark, point: Point, cause: VoidRow, row: Array<Point>, };
export type Way = "start" | "back" | "forward" | "end" | "alternative" | "game" | { "ply": number };
export type WinView = { moves: Array<MoveView>, length: number, };
