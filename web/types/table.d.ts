// Short names for the contract's types, and the few types that the page's modules share.
import type { components, paths } from "./contract.js";

type Schemas = components["schemas"];
type Verb = "get" | "post" | "put" | "patch" | "delete";
type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : never;

declare global {
  type Schema<Name extends keyof Schemas> = Schemas[Name];
  type Game = Schemas["Game"];
  type GameEvent = Schemas["Event"];
  type Seat = Schemas["Seat"];
  type Turn = Schemas["Turn"];

  /** Every operation of the contract, by a name such as "get /v1/games/{id}". */
  type Operations = {
    [
      Op in {
        [Path in keyof paths]: {
          [Method in Verb]: paths[Path][Method] extends { responses: unknown }
            ? { name: `${Method} ${Path}`; operation: paths[Path][Method] }
            : never;
        }[Verb];
      }[keyof paths] as Op["name"]
    ]: Op["operation"];
  };
  type Route = keyof Operations;

  /** What a request to a route may carry. */
  type Input<R extends Route> = Pick<Operations[R]["parameters"], "path" | "query"> & {
    body?: Json<Operations[R]["requestBody"]>;
  };
  type Reply<R extends Route> = Json<Operations[R]["responses"][keyof Operations[R]["responses"] & (200 | 201)]>;

  /** The last part of the route of each write that replies with a game and its events. */
  type Move =
    | "commit"
    | "roll"
    | "hold"
    | "turns"
    | "undo"
    | "resign"
    | "abandon"
    | "start"
    | "leave"
    | "accept"
    | "decline"
    | "corrections"
    | "finish";
  type MoveBody<M extends Move> = Input<`post /v1/games/{id}/${M}`>["body"];

  /** Anything that lit-html can draw. */
  type Markup = unknown;
  /** A page is opened with a signal that ends when it is left, and gives the function that draws it. */
  type Page = (signal: AbortSignal, argument: string) => () => Markup;
  type Session = import("../static/assets/game/session.js").Session;
  type Scene = import("../static/assets/game/scene.js").Scene;
  type Row = import("../static/assets/game/scene.js").Row;
  type Task<T> = import("../static/assets/ui/task.js").Task<T>;
  type Draft = import("../static/assets/pages/draft.js").Draft;

  const SwaggerUIBundle: (options: object) => any;
}
