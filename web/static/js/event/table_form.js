// The dialog that says what a table plays, and what it is called.

import { Refusal, request } from "../api.js";
import { dialogButtons, openDialog } from "../dialogs.js";
import { h, render } from "../dom.js";
import { optionFields } from "../game_options.js";
import { _ } from "../i18n.js";
import { showRefusal } from "../notices.js";
import { page } from "../page.js";
import { loadWords, tableNumbers, titleOf, wordsOf } from "../table_games.js";

const BY_LINK = "";

const channelNames = () => ({
  published: _("Published"),
  playtest: _("Playtest"),
  latest: _("Latest"),
});

const firstVersion = (game) => Object.values(game.channels)[0];

export async function changeTable(event, table) {
  const games = await gamesFor(table).catch(showRefusal);
  if (!games) return;
  const form = new TableForm(event, table, games);
  await openDialog(_("Table {number}", table), (close) => form.open(close));
}

/** The catalog, in which the table's own game and channel are even if the viewer lacks them. */
async function gamesFor({ game: id, channel, version, title, seats }) {
  const games = await request("GET", "/games");
  if (!games.some((game) => game.id === id)) {
    games.push(await request("GET", `/games/${id}`).catch(() => ({ id, channels: {} })));
  }
  games.find((game) => game.id === id).channels[channel] ??= { version, title, players: [seats] };
  await Promise.all(games.map((game) => loadWords(firstVersion(game).version)));
  return games;
}

class TableForm {
  constructor(event, table, games) {
    const { game, channel, seats, options } = table;
    Object.assign(this, { table, games, chosen: { game, channel, seats, options } });
    this.later = event.tables.map(({ number }) => number).filter((each) => each >= table.number);
  }

  open(close) {
    const onsubmit = (submitted) => {
      submitted.preventDefault();
      return this.save(new FormData(submitted.target)).then(close, showRefusal);
    };
    const name = { name: "name", value: this.table.name, maxlength: 40, dir: "auto" };
    return h(
      "form.stack.table-form",
      { onsubmit },
      h("div.stack", { id: "table-game" }, this.gameFields()),
      h("label.field", {}, _("The table's name, if it needs one"), h("input", name)),
      this.later.length > 1 && this.rangeField(),
      h("small", {}, _("A running match keeps its game. Whoever waits here is told.")),
      dialogButtons(close, h("button.button.primary", {}, _("Save"))),
    );
  }

  async save(fields) {
    const message = _("There is no such game.");
    if (this.chosen.game === BY_LINK) throw new Refusal({ message });
    const last = Number(fields.get("last") ?? this.table.number);
    const body = { ...this.chosen, name: fields.get("name") };
    for (const number of this.later.filter((each) => each <= last)) {
      await request("PATCH", `/events/${page.event}/tables/${number}`, body);
    }
  }

  rangeField() {
    const first = this.table.number;
    const label = (number) =>
      number === first
        ? _("Only this table")
        : tableNumbers(this.later.filter((each) => each <= number));
    const options = this.later.map((value) => h("option", { value }, label(value)));
    return h("label.field", {}, _("Apply to"), h("select", { name: "last" }, options));
  }

  gameFields() {
    const { game, channel, seats, options } = this.chosen;
    const titles = this.games
      .map((each) => [each.id, titleOf(firstVersion(each))])
      .sort(([, one], [, other]) => one.localeCompare(other));
    const choices = [...titles, [BY_LINK, _("A game that is not listed…")]];
    const gameField = select(_("Game"), choices, game, (id) => this.chooseGame(id));
    if (game === BY_LINK) return [gameField, this.linkField()];

    const { channels } = this.games.find(({ id }) => id === game);
    const named = Object.keys(channels).map((each) => [each, channelNames()[each]]);
    const counts = [...new Set([...channels[channel].players, seats])].sort((a, b) => a - b);
    return [
      gameField,
      h(
        "div.field-pairs",
        {},
        select(
          _("Seats in a group"),
          counts.map((count) => [count, count]),
          seats,
          (count) => this.choose({ seats: count }),
        ),
        named.length > 1 &&
          select(_("Channel"), named, channel, (each) => this.chooseGame(game, each)),
        optionFields(wordsOf(this.version())?.options ?? {}, options, (changed) =>
          this.choose({ options: { ...options, ...changed } }),
        ),
      ),
    ];
  }

  linkField() {
    const onchange = async ({ target }) => {
      const id = target.value.trim().replace(/^.*\/games\/([^/?#]+).*$/, "$1");
      if (!id) return;
      const game = await request("GET", `/games/${encodeURIComponent(id)}`).catch(showRefusal);
      if (!game) return;
      this.games = [...this.games.filter((each) => each.id !== game.id), game];
      await this.chooseGame(game.id);
    };
    // Enter looks the game up, and does not save.
    const onkeydown = (pressed) => {
      if (pressed.key !== "Enter") return;
      pressed.preventDefault();
      pressed.target.blur();
    };
    return h(
      "label.field",
      { key: "link" },
      _("The address of its page"),
      h("input", { onchange, onkeydown, required: true, inputmode: "url" }),
      h("small", {}, _("Ask its designer. Paste it and press Enter.")),
    );
  }

  /** The table stays on its version for as long as it stays on its channel. */
  version({ game, channel } = this.chosen) {
    if (game === this.table.game && channel === this.table.channel) return this.table.version;
    return this.games.find(({ id }) => id === game).channels[channel].version;
  }

  async chooseGame(game, wanted) {
    if (game === BY_LINK) return this.choose({ game });
    const { channels } = this.games.find(({ id }) => id === game);
    const channel = wanted ?? Object.keys(channels)[0];
    const words = await loadWords(this.version({ game, channel })).catch(showRefusal);
    const defaults = Object.entries(words?.options ?? {}).map(([key, each]) => [key, each.default]);
    const distance = (count) => Math.abs(count - this.table.seats);
    const [seats] = [...channels[channel].players].sort(
      (a, b) => distance(a) - distance(b) || b - a,
    );
    return this.choose({ game, channel, seats, options: Object.fromEntries(defaults) });
  }

  choose(changed) {
    Object.assign(this.chosen, changed);
    const fields = document.getElementById("table-game");
    if (fields) render(fields, this.gameFields());
    return true;
  }
}

/** `choices` are pairs of a value and its label. */
function select(label, choices, current, choose) {
  const onchange = ({ target }) => choose(choices[target.selectedIndex][0]);
  const options = choices.map(([value, text]) =>
    h("option", { key: value, value, selected: value === current }, text),
  );
  return h("label.field", { key: label }, label, h("select", { onchange }, options));
}
