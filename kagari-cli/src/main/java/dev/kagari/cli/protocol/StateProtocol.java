package dev.kagari.cli.protocol;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.kagari.api.Kagari;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.cli.play.WarningQueue;
import dev.kagari.cli.text.JsonObject;
import dev.kagari.json.ValueJson;
import dev.kagari.json.ValueReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** The protocol's commands for a state game. */
public final class StateProtocol extends Protocol {
    private final StateGame game;

    public StateProtocol(Kagari kagari, WarningQueue warnings, PrintWriter out) {
        super(kagari, warnings, out, List.of("undo", "redo"), "commit JSON");
        game = kagari.startState();
    }

    @Override
    boolean execute(String command, LineReader rest, JsonObject reply) throws IOException {
        switch (command) {
            case "commit" -> game.commit(readCommit(rest));
            case "undo" -> game.undo();
            case "redo" -> game.redo();
            case "vars" -> reply.with("vars", current().variables());
            case "save" -> game.save(slot(rest));
            case "load", "continue" -> {
                StateLoad result = command.equals("load") ? game.load(slot(rest)) : game.loadNewest();
                if (result instanceof StateLoad.Loaded loaded) {
                    loaded.notes().forEach(this::warn);
                    if (loaded.mayBeStale()) {
                        reply.with("mayBeStale", true);
                    }
                } else if (result instanceof StateLoad.Failed failed) {
                    fail(reply, Replies.error(failed.divergence()));
                }
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    @Override
    void describe(Map<String, Value> fields) {
        game.describe(fields);
    }

    @Override
    void locate(JsonObject reply) {
        reply.with("title", current().title()).with("depth", game.undoable());
    }

    private Moment current() {
        return game.moment().orElse(Moment.EMPTY);
    }

    private Moment readCommit(LineReader json) {
        try (JsonParser in = ValueJson.parser(json)) {
            return readCommit(in);
        } catch (IOException e) {
            IOException explained = e instanceof JsonProcessingException bad ? ValueReader.explain(bad) : e;
            throw refusal(String.valueOf(explained.getMessage()));
        } catch (OutOfMemoryError e) {
            throw refusal("it needs more memory than Java was given with -Xmx");
        }
    }

    private Moment readCommit(JsonParser in) throws IOException {
        ValueReader values = ValueJson.TAGGED.reader(in);
        Moment moment = current().titled("");
        var unset = new HashSet<String>();
        var set = new ArrayList<String>();
        require(in.nextToken() == JsonToken.START_OBJECT, "it must be an object");
        for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
            JsonToken token = in.nextToken();
            require(List.of("title", "set", "unset").contains(key), "it has no key \"" + key + "\"");
            if (token == JsonToken.VALUE_NULL) {
                continue;
            }
            if (key.equals("title")) {
                require(token == JsonToken.VALUE_STRING, "\"title\" must be text");
                moment = moment.titled(in.getText());
            } else if (key.equals("set")) {
                require(token == JsonToken.START_OBJECT, "\"set\" must be an object");
                for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
                    moment = moment.with(name, values.next());
                    set.add(name);
                }
            } else {
                require(token == JsonToken.START_ARRAY, "\"unset\" must be a list of names");
                while (in.nextToken() != JsonToken.END_ARRAY) {
                    require(in.currentToken() == JsonToken.VALUE_STRING, "\"unset\" must be a list of names");
                    unset.add(in.getText());
                    moment = moment.without(in.getText());
                }
            }
        }
        require(in.nextToken() == null, "more follows the end of its JSON");
        for (String name : set) {
            require(!unset.contains(name), "it both sets and unsets a variable");
        }
        return moment;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw refusal(otherwise);
        }
    }

    private static IllegalArgumentException refusal(String why) {
        return new IllegalArgumentException("Nothing was committed: " + why
                + ". Write commit {\"title\": \"Cave\", \"set\": {\"gold\": 3}, \"unset\": [\"torch\"]}.");
    }
}
