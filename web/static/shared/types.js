/** The shapes that the server sends; see companion/games/display and companion/dashboard/routes. */

/**
 * @typedef {"p1" | "p2"} Seat
 * @typedef {{key: string, label: string, value: number, step: number, least: number, most: number, remember: boolean}} Entry
 * @typedef {{label: string, commands: string[], fields?: Entry[], by_hand?: boolean, choices?: Action[], question?: string,
 *   any_card?: string[]}} Action
 * @typedef {{ref: string, owner: Seat, name: string, colour?: string, figure?: string, rested?: boolean, badges?: string[]}} Tile
 * @typedef {{label: string, numbered: boolean, zones: Tile[][]}} Row
 * @typedef {{name: string, about: string, health: number, energy: number, items: ?number,
 *   piles: Record<string, number>, warning: string, rows: Row[], lasting: Effect[]}} SeatView
 * @typedef {{badge: string, text: string, lasts: string}} Effect
 * @typedef {{word: string, title: string, size: number, hidden: boolean, known: Action[], actions: Action[]}} PileView
 * @typedef {{name: string, lasting: [Effect, ?Action][], counts: Action[], piles: PileView[], effects: Action[]}} PlayerView
 * @typedef {{seat: Seat, text: string, options?: {label: string}[], step?: number, most?: number,
 *   any_card?: boolean, notice?: boolean, private?: boolean}} Question
 * @typedef {{game: string, title: string, health: string, turn: number, active: Seat, stage: string,
 *   stages: string[], skipped: string[], prompt: string, seats: Record<Seat, SeatView>,
 *   attack: ?{defender: Seat, name: string, damage: number, arithmetic: string, duty: string, reminders: string[]},
 *   question: ?Question, result: string, winner: ?string, menu: Action[], adjustments: Action[]}} View
 * @typedef {[kind: string, text: string][]} Told
 * @typedef {{ok: boolean, ignored?: string, rule?: string, message?: string, can_force?: boolean, instead?: Action[]}} Reply
 * @typedef {{id: number, title: string, began: number, names: string[], brought: string[], health: number[],
 *   winner: ?string, ending: string, turns: number, clock: number, partly_scanned: boolean, house_rules: string,
 *   counted: boolean, bookmarks: number}} Listed
 * @typedef {{number: number, turn: number, health: number[], log: Told}} Step
 * @typedef {{id: number, number: number, about: string, note: string}} Bookmark
 * @typedef {{count: number, of: number, value: number, low: ?number, high: ?number}} Estimate
 * @typedef {{seq: number, match: ?number, view: ?View, log: Told[], news: Told, answer_again: Action[], choices: ?string[],
 *   outlook: {action: Action, outcome: string}[], repairs: Action[], elsewhere: Action[], house_rules: ?Record<string, string>,
 *   clocks: {match: number, turn: number, runs_for: number}, recoverable: boolean,
 *   notice: string, undo: number, redo: number, rematch: ?Action, resumable: boolean, unnamed: number, scan_job: boolean,
 *   disagreements: {text: string, repairs: Action[]}[],
 *   faults: Record<string, string>, night: ?{name: string, offer: ?{label: string, seating: Seating, commands: string[]}}}} Live
 * @typedef {{game: string, players: string[], decks: string[]}} Seating
 * @typedef {{id: string, ref: string, name: string, kind: string, colour: string, facts: string,
 *   effect: string, example: boolean, picture: string}} Card
 * @typedef {{name: string, facts: string, lines: string[], changes: string[], example: boolean, actions: Action[],
 *   flavour: string, rarity: string, artist: string}} CardView
 * @typedef {{name: string, label: string, default: boolean | number, least: number}} HouseRule
 * @typedef {{name: string, title: string, avatar: ?{kind: string, fields: Entry[]}, rules: HouseRule[],
 *   decks: {name: string, copies: Record<string, number>, missing: object[], example: boolean}[], cards: Card[],
 *   columns: Record<string, Record<string, string[]>>}} Game
 * @typedef {{size: number, faults: string[], charts: Record<string, Record<string, number>>}} Report
 * @typedef {{title: string, headline: string, note: string, warning: boolean, steps: string[]}} Progress
 */

export {};
