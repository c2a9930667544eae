/** The shapes that the server sends; see companion/night/overview.py. */

/**
 * @typedef {"p1" | "p2" | "draw"} Result
 * @typedef {{name: string, energy: number, life: ?number, belly: ?number}} SeatGlance
 * @typedef {{game: string, turn: number, active: string, stage: string, winner: ?Result, p1: SeatGlance, p2: SeatGlance}} Glance
 * @typedef {{name: string, online: boolean, state: ?Glance, kind: "first" | "phones" | "box", trouble: string, takes_pairings: boolean}} Table
 * @typedef {{id: number, name: string, deck: string, dropped: boolean, former_names: string[]}} Player
 * @typedef {{players: number[], table: ?string, played: ?Result, entered: ?Result}} Pairing `table` is null on dice
 * @typedef {{pairings: Pairing[], byes: number[]}} Round
 * @typedef {{uid: string, title: string, game: string, system: string, minutes: number, open: boolean, players: Player[], rounds: Round[],
 *   clock_ends: ?number, all_have_met: boolean}} Night
 * @typedef {{player: string, rank: number, points: number, wins: number, losses: number, draws: number, byes: number,
 *   opponents: number, dropped: boolean}} Standing
 * @typedef {{tables: Table[], night: ?Night, standings: Standing[], link: string, follows: boolean, now: number}} Overview
 */

export {};
