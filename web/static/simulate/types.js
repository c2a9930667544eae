/**
 * What the simulator's routes send. companion/simulation/results.py says what each field means.
 *
 * @typedef {import("../shared/types.js").Estimate} Estimate
 * @typedef {{value: number, low: number, high: number}} Interval
 * @typedef {{game: string, decks: string[], matches: number, seed: number, bot: string, edit: string, rules: Record<string, string>, sweep: string}} Order
 * @typedef {{key: string, order: Order, running: boolean, done: number, total: number, seconds_left: ?number}} Status
 * @typedef {{name: string, label: string, default: boolean | number, least: number}} Rule
 * @typedef {{decks: {name: string, cards: string[], own: boolean}[], cards: {id: string, name: string, stats: Record<string, string>}[], rules: Rule[]}} GameChoices
 * @typedef {{games: Record<string, GameChoices>, bots: Record<string, string>, matches: number, most: number, run: ?Status}} Choices
 * @typedef {{key: string, name: string, game: string, decks: string[]}} Edit
 * @typedef {{id: string, name: string, deck: string, copies: number, automated: boolean, changed: boolean, impact: Interval, outlier: boolean,
 *   turns_to_win: ?Interval, wins_with: ?Estimate, wins_without: ?Estimate, played: ?Estimate, paid: ?Estimate, left_in_hand: ?Estimate, table: ?Estimate}} CardResult
 * @typedef {{label: string, changes: string[], cut_off: number, cards: CardResult[], charts: import("../history/bar_charts.js").PairedChart[]}} Rerun
 * @typedef {{title: string, steps: Rerun[]}} Sweep
 * @typedef {{title: string, number: number, decks: string[], winner: ?string, turns: number}} Sample
 * @typedef {{game: string, bot: string, seed: number, notice: string, not_automated: {name: string, lines: string[]}[], warnings: string[],
 *   planned: number, matches: number, draws: number, cut_off: number, table_matches: number, cards: CardResult[],
 *   charts: import("../history/bar_charts.js").Chart[], samples: Sample[], versus?: Rerun, sweep?: Sweep}} Results
 */

export {};
