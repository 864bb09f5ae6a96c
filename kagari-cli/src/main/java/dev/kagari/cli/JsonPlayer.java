package dev.kagari.cli;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.cli.Replies.Fields;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The player for programs: one command a line in, one JSON reply a line out. See docs/cli.md. */
final class JsonPlayer {
    private static final List<String> BARE =
            List.of("next", "skip", "back", "slots", "backlog", "vars", "screen", "meta", "flush", "quit");
    private static final String COMMANDS = String.join(", ", BARE)
            + ", choose N, answer TEXT, new [SEED], save SLOT, load SLOT, delete SLOT or rewind I";

    private final Table table;
    private final Inbox warnings;
    private final PrintWriter out;
    private boolean quitting;

    JsonPlayer(Table table, Inbox warnings, PrintWriter out) {
        this.table = table;
        this.warnings = warnings;
        this.out = out;
    }

    void play(BufferedReader in) throws IOException {
        print(new Fields().with("ok", true));
        while (!quitting) {
            // With nobody left to read the replies, all that matters is the autosave.
            String line = out.checkError() ? null : in.readLine();
            Fields reply = new Fields().with("ok", true);
            try {
                carryOut(line == null ? "quit" : line.replaceFirst("^[\\uFEFF\\s]+", ""), reply);
            } catch (StoryException e) {
                fail(reply, Replies.error("runtime-error", e.getMessage()));
            } catch (IllegalArgumentException | IllegalStateException e) {
                fail(reply, Replies.error("bad-command", e.getMessage()));
            } catch (IOException e) {
                fail(reply, Replies.error("storage", e.getMessage()));
                if (quitting) {
                    print(reply);
                    throw e;
                }
            }
            print(reply);
        }
    }

    private void carryOut(String line, Fields reply) throws IOException {
        String[] words = line.split("\\s", 2);
        String command = words[0];
        String rest = words.length > 1 ? words[1] : "";
        String argument = rest.strip();
        if (BARE.contains(command) && !argument.isEmpty()) {
            throw new IllegalArgumentException(command + " takes nothing after it.");
        }
        StoryGame game = table.game();
        Kagari kagari = table.kagari();
        switch (command) {
            case "next" -> game.next();
            case "skip" -> game.skip();
            case "back" -> game.back();
            case "choose" -> game.choose(number(command, argument, Integer::valueOf));
            case "rewind" -> game.rewind(number(command, argument, Integer::valueOf));
            case "answer" -> game.answer(rest);
            case "new" -> table.restart(argument.isEmpty() ? null : number(command, argument, Long::valueOf));
            case "save" -> game.save(Slot.parse(argument));
            case "load" -> load(Slot.parse(argument), reply);
            case "delete" -> kagari.delete(Slot.parse(argument));
            case "slots" ->
                reply.with("slots", kagari.slots().stream().map(Replies::slot).toList());
            case "backlog" -> reply.with("backlog", Replies.backlog(game.backlog()));
            case "vars" -> reply.with("vars", Replies.variables(game.variables()));
            case "screen" -> reply.with("screen", Replies.screen(game.screen()));
            case "meta" -> reply.with("meta", Replies.meta(kagari.meta()));
            case "flush" -> kagari.flush();
            case "quit" -> {
                quitting = true;
                kagari.close();
            }
            default ->
                throw new IllegalArgumentException("\"" + command + "\" is not a command. Use " + COMMANDS + ".");
        }
    }

    private void load(Slot slot, Fields reply) throws IOException {
        LoadResult result = table.game().load(slot);
        if (result instanceof LoadResult.Loaded loaded) {
            reply.with("landing", loaded.landing().name().toLowerCase(Locale.ROOT))
                    .with("changed", loaded.changed())
                    .withAny("inferences", loaded.inferences());
            if (loaded.exitHandlerLost()) {
                reply.with("exitHandlerLost", true);
            }
        } else if (result instanceof LoadResult.Diverged diverged) {
            fail(reply, Replies.error(diverged.divergence()));
        }
    }

    private void print(Fields reply) throws IOException {
        reply.with("position", Replies.position(table.game().position())).withAny("warnings", warnings.take());
        Replies.write(reply.toMap(), out);
        out.print("\n");
        out.flush();
    }

    private static void fail(Fields reply, Object error) {
        reply.with("ok", false).with("error", error);
    }

    private static <N> N number(String command, String text, Function<String, N> parser) {
        try {
            return parser.apply(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(command + " needs a whole number, not \"" + text + "\".", e);
        }
    }
}
