// People who write to the demo's post office with no page, to give its website something to show.
import assert from "node:assert/strict";

/** @typedef {{id: number, to: string, subject: string, event: string | null, text: string}} Letter */

/** Morphy against the Duke of Brunswick and Count Isouard, Paris 1858. */
export const OPERA_GAME = `e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7
  O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#`.split(/\s+/);

export class Member {
  /** How many of the post office's mails have been looked at. */
  #known = 0;
  /** @type {Letter | undefined} */
  #latest;

  /**
   * @param {string} inbox The address of the practice inbox.
   * @param {string} handle
   */
  constructor(inbox, handle) {
    this.inbox = inbox;
    this.address = `${handle}@example.org`;
  }

  /** @param {string} subject */
  write(subject) {
    return this.#send({ to: "games@turnpost.test", subject, text: "" });
  }

  /** Replies to the letter that was read last. @param {string} text */
  reply(text) {
    return this.#send({ answers: this.#latest?.id, text });
  }

  /** Waits for the next letter of this kind. @param {string} event */
  async reads(event) {
    for (;;) {
      /** @type {Letter[]} */
      const letters = await (await fetch(`${this.inbox}mails?known=${this.#known}`)).json();
      assert.notEqual(letters.length, 0, `${this.address} got no ${event}`);
      for (const letter of letters) {
        this.#known++;
        if (letter.to !== this.address) continue;
        assert.notEqual(letter.event, "refusal", letter.text);
        if (letter.event !== event) continue;
        this.#latest = letter;
        return letter;
      }
    }
  }

  /** @param {object} draft */
  async #send(draft) {
    const [headers, body] = [{ "content-type": "application/json" }, JSON.stringify({ from: this.address, ...draft })];
    assert.ok((await fetch(`${this.inbox}mails`, { method: "POST", headers, body })).ok);
  }
}

/**
 * Plays a game to its end.
 * @param {Member} first
 * @param {Member} second
 * @param {string} game
 * @param {string[]} moves
 */
export async function play(first, second, game, moves) {
  await first.write(`${game} challenge ${second.address}`);
  for (const [ply, move] of moves.entries()) {
    const mover = ply % 2 ? second : first;
    await mover.reads(["confirm", "invitation"][ply] ?? "turn");
    await mover.reply(move);
  }
  await Promise.all([first.reads("game-over"), second.reads("game-over")]);
}
