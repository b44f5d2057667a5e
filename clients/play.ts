// A whole game against a bot through the generated client, by way of future.mjs.
import * as pig from "./generated/typescript";

function check(holds: boolean, what: string): void {
  if (!holds) throw new Error(`It is not true that ${what}.`);
}

/** Gives the id of the game. */
export async function play(basePath: string): Promise<string> {
  const players = new pig.PlayersApi(new pig.Configuration({ basePath, fetchApi: fetch }));
  const { token } = await players.createPlayer({ nameRequest: { name: "Alice" } });
  const settings = new pig.Configuration({ basePath, fetchApi: fetch, accessToken: token });
  const [games, moves] = [new pig.GamesApi(settings), new pig.MovesApi(settings)];

  const seats = [
    { kind: pig.SeatKindChoice.Me },
    { kind: pig.SeatKindChoice.Bot, strategy: pig.StrategyChoice.KeepPace },
  ];
  let game = await games.createGame({
    createGameRequest: { seats, firstSeat: 0 },
    idempotencyKey: crypto.randomUUID(),
  });
  const { id } = game;
  check(game.rules.variant === "flying_pig", "an unknown variant is read");

  const refusal: Response = await moves.hold({ id, seatRequest: {} }).catch((response) => response);
  check(pig.ProblemFromJSON(await refusal.json()).code === "nothing_to_hold", "a refusal has its code");

  while (game.turn) {
    const { actions = [] } = game.you ?? {};
    if (!actions.includes("roll")) {
      await games.listEvents({ id, after: game.version, wait: 30 });
      game = await games.getGame({ id });
      continue;
    }
    const [idempotencyKey, body] = [crypto.randomUUID(), { expectedVersion: game.version }];
    const move =
      game.turn.total >= 20
        ? () => moves.hold({ id, idempotencyKey, seatRequest: body })
        : () => moves.roll({ id, idempotencyKey, rollRequest: body });
    const [first, again] = [await move(), await move()];
    check(JSON.stringify(again.events) === JSON.stringify(first.events), "a repeated move gets the first reply");
    check(first.events.at(-1)?.type === "pig_flew", "an unknown event is read");
    game = first.game;
  }
  check(game.status === "finished" && game.seats[game.winners[0]].score >= 100, "the winner has 100 points");
  return id;
}
