package dev.kagari.cli.protocol;

import dev.kagari.api.LoadResult;
import dev.kagari.api.Recovery;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.cli.play.PlaySession;
import dev.kagari.cli.play.WarningQueue;
import dev.kagari.cli.text.JsonObject;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** The protocol's commands for a story. */
public final class JsonPlayer extends Protocol {
    private final PlaySession session;

    public JsonPlayer(PlaySession session, WarningQueue warnings, PrintWriter out) {
        super(
                session.kagari(),
                warnings,
                out,
                List.of("next", "skip", "back", "backlog", "screen", "meta", "resume"),
                "choose N, answer TEXT, new [SEED], rewind I, recover SLOT, carry SLOT");
        this.session = session;
    }

    @Override
    boolean execute(String command, LineReader rest, JsonObject reply) throws IOException {
        StoryGame game = session.game();
        switch (command) {
            case "next" -> game.next();
            case "skip" -> game.skip();
            case "back" -> game.back();
            case "choose" -> game.choose(number(command, rest.rest(), Integer::valueOf));
            case "rewind" -> game.rewind(number(command, rest.rest(), Integer::valueOf));
            case "answer" -> game.answer(rest.rest());
            case "new" -> {
                String seed = rest.rest();
                session.restart(seed.isBlank() ? null : number(command, seed, Long::valueOf));
            }
            case "save" -> game.save(slot(rest));
            case "load" -> tell(game.load(slot(rest)), reply);
            case "continue" -> tell(game.loadNewest(), reply);
            case "carry" -> tell(game.carry(slot(rest)), reply);
            case "recover" -> tell(game.recover(slot(rest)), reply);
            case "resume" -> tell(game.resume(), reply);
            case "backlog" -> reply.with("backlog", Replies.backlog(game.backlog()));
            case "vars" -> reply.with("vars", Replies.variables(game.variables()));
            case "screen" -> reply.with("screen", Replies.screen(game.screen()));
            case "meta" -> reply.with("meta", Replies.meta(session.kagari().meta()));
            default -> {
                return false;
            }
        }
        return true;
    }

    @Override
    void describe(Map<String, Value> fields) {
        session.describe(fields);
    }

    @Override
    void locate(JsonObject reply) {
        reply.with("position", Replies.position(session.game().position()));
    }

    private void tell(Recovery recovery, JsonObject reply) {
        if (recovery instanceof Recovery.Arrived arrived) {
            tell(arrived.loaded(), reply.with("remaining", 0));
        } else if (recovery instanceof Recovery.Waiting waiting) {
            reply.with("remaining", waiting.remaining()).with("stopped", Replies.error(waiting.why()));
        } else if (recovery instanceof Recovery.Failed failed) {
            fail(reply, Replies.error(failed.divergence()));
        }
    }

    private void tell(LoadResult result, JsonObject reply) {
        if (result instanceof LoadResult.Loaded loaded) {
            reply.with("landing", loaded.landing().name().toLowerCase(Locale.ROOT))
                    .with("changed", loaded.changed())
                    .withAny("inferences", loaded.inferences());
            if (loaded.stopped() != null) {
                reply.with("stopped", Replies.error(loaded.stopped()));
            }
            loaded.remaining().ifPresent(remaining -> reply.with("remaining", remaining));
            if (loaded.mayBeStale()) {
                reply.with("mayBeStale", true);
                warn(LoadResult.Loaded.STALE);
            }
            if (loaded.exitHandlerLost()) {
                reply.with("exitHandlerLost", true);
            }
        } else if (result instanceof LoadResult.Diverged diverged) {
            fail(reply, Replies.error(diverged.divergence()));
        }
    }

    private static <N> N number(String command, String text, Function<String, N> parser) {
        try {
            return parser.apply(text.strip());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(command + " needs a whole number, not \"" + text.strip() + "\".", e);
        }
    }
}
