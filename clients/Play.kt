// A whole game against a bot through the generated client, by way of future.mjs. It prints the id of the game.
import java.util.UUID
import okhttp3.Request
import okhttp3.RequestBody
import okio.Buffer
import pig.apis.GamesApi
import pig.apis.MovesApi
import pig.apis.PlayersApi
import pig.infrastructure.*
import pig.models.*

fun newKey(): String = UUID.randomUUID().toString()

/** This release of the generator sends a header or a body that was left out as the text "null". */
fun withoutNulls(request: Request): Request {
    val mended = request.newBuilder()
    request.headers().names().filter { request.header(it) == "null" }.forEach(mended::removeHeader)
    val body = Buffer().also { request.body()?.writeTo(it) }.readUtf8()
    if (body == "null") mended.method(request.method(), RequestBody.create(null, ""))
    return mended.build()
}

fun main(args: Array<String>) {
    ApiClient.builder.addInterceptor { chain -> chain.proceed(withoutNulls(chain.request())) }
    println(play(args[0]))
}

fun play(url: String): String {
    ApiClient.accessToken = PlayersApi(url).createPlayer(NameRequest("Alice")).token
    val games = GamesApi(url)
    val moves = MovesApi(url)

    val seats = listOf(SeatPlan(SeatKindChoice.ME), SeatPlan(SeatKindChoice.BOT, strategy = StrategyChoice.KEEP_PACE))
    var game = games.createGame(CreateGameRequest(seats, firstSeat = 0), newKey())
    val id = game.id
    check(game.rules.variant == "flying_pig") { "An unknown variant was not read." }

    val refusal = runCatching { moves.hold(id, newKey(), null, null) }.exceptionOrNull() as ClientException
    val problem = Serializer.gson.fromJson((refusal.response as ClientError<*>).body as String, Problem::class.java)
    check(problem.code == "nothing_to_hold") { "The refusal was $problem." }

    while (true) {
        val turn = game.turn ?: break
        if ("roll" !in game.you?.actions.orEmpty()) {
            games.listEvents(id, after = game.version, cursor = null, limit = null, wait = 5)
            game = games.getGame(id, null)
            continue
        }
        val key = newKey()
        val (first, again) = List(2) {
            if (turn.total >= 20) moves.hold(id, key, null, SeatRequest(expectedVersion = game.version))
            else moves.roll(id, key, null, RollRequest(expectedVersion = game.version))
        }
        check(again.events == first.events) { "A repeated move got another reply." }
        check(first.events.last().type == "pig_flew") { "An unknown event was not read." }
        game = first.game
    }
    check(game.status == "finished" && game.seats[game.winners[0]].score >= 100) { "The game ended as $game." }
    return id
}
