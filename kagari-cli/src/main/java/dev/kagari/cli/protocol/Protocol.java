package dev.kagari.cli.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.Kagari;
import dev.kagari.api.Settings;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.state.Variables;
import dev.kagari.cli.play.ForkChoice;
import dev.kagari.cli.play.WarningQueue;
import dev.kagari.cli.text.JsonObject;
import dev.kagari.cli.text.JsonOutput;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A game for programs: one command a line in, one JSON reply a line out. See docs/cli.md. */
public abstract class Protocol {
    private static final List<String> BARE =
            List.of("slots", "vars", "continue", "flush", "pause", "sync", "forks", "quit");

    private final Kagari kagari;
    private final WarningQueue warnings;
    private final PrintWriter out;
    private final List<String> bare;
    private final String commands;
    private boolean quitting;

    /** {@code ownBare} are this game's commands that take nothing, and {@code others} shows the rest. */
    Protocol(Kagari kagari, WarningQueue warnings, PrintWriter out, List<String> ownBare, String others) {
        this.kagari = kagari;
        this.warnings = warnings;
        this.out = out;
        bare = Stream.concat(ownBare.stream(), BARE.stream()).toList();
        commands = String.join(", ", bare) + ", " + others
                + ", info JSON, settings [JSON], save SLOT, load SLOT, pick SLOT or delete SLOT";
    }

    /** Carries out one of the game's own commands, or answers false. */
    abstract boolean execute(String command, LineReader rest, JsonObject reply) throws IOException;

    /** Sets the fields of later saves. */
    abstract void describe(Map<String, Value> fields);

    /** Adds where the game is. */
    abstract void locate(JsonObject reply);

    public final void serve(InputStream input) throws IOException {
        var lines = new LineReader(new InputStreamReader(input, UTF_8));
        print(new JsonObject().with("ok", true));
        while (!quitting) {
            // With nobody left to read the replies, all that matters is the autosave.
            String command = !out.checkError() && lines.next() ? lines.word() : "quit";
            JsonObject reply = new JsonObject().with("ok", true);
            try {
                dispatch(command, lines, reply);
            } catch (StoryException e) {
                fail(reply, Replies.error("runtime-error", e.getMessage()));
            } catch (IllegalArgumentException | IllegalStateException e) {
                fail(reply, Replies.error("bad-command", e.getMessage()));
            } catch (IOException e) {
                fail(reply, Replies.error(e));
                if (quitting) {
                    print(reply);
                    throw e;
                }
            }
            print(reply);
        }
    }

    static void fail(JsonObject reply, Object error) {
        reply.with("ok", false).with("error", error);
    }

    static Slot slot(LineReader rest) throws IOException {
        String text = rest.rest().stripLeading();
        // A name is taken as it is written.
        return Slot.parse(text.startsWith("named:") ? text : text.strip());
    }

    private static Map<String, Value> fields(String command, String json) {
        String problem = "it must be an object";
        try {
            if (ValueJson.TAGGED.parse(json) instanceof Value.Fields fields) {
                return fields.values();
            }
        } catch (IOException e) {
            problem = String.valueOf(e.getMessage());
        }
        throw new IllegalArgumentException("Nothing was set: %s. Write %s {\"name\": 3}.".formatted(problem, command));
    }

    private void settings(String json, JsonObject reply) throws IOException {
        Settings settings = kagari.settings();
        if (!json.isBlank()) {
            fields("settings", json).forEach(settings::set);
            settings.flush();
        }
        reply.with("settings", Variables.of(settings.all()));
    }

    final void warn(String message) {
        warnings.add(message);
    }

    private void dispatch(String command, LineReader rest, JsonObject reply) throws IOException {
        if (bare.contains(command) && !rest.rest().isBlank()) {
            throw new IllegalArgumentException(command + " takes nothing after it.");
        }
        switch (command) {
            case "delete" -> kagari.delete(slot(rest));
            case "slots" ->
                reply.with("slots", kagari.slots().stream().map(Replies::slot).toList());
            case "flush" -> kagari.flush();
            case "info" -> describe(fields(command, rest.rest()));
            case "settings" -> settings(rest.rest(), reply);
            case "pause" -> kagari.pause();
            case "sync" -> kagari.sync();
            case "forks" ->
                reply.with("forks", kagari.forks().stream().map(Replies::fork).toList());
            case "pick" -> ForkChoice.pick(kagari, slot(rest));
            case "quit" -> {
                quitting = true;
                kagari.close();
            }
            default -> {
                if (!execute(command, rest, reply)) {
                    throw new IllegalArgumentException("\"" + command + "\" is not a command. Use " + commands + ".");
                }
            }
        }
    }

    private void print(JsonObject reply) throws IOException {
        locate(reply);
        JsonOutput.write(reply.withAny("warnings", warnings.take()), out);
        out.print("\n");
        out.flush();
    }
}
