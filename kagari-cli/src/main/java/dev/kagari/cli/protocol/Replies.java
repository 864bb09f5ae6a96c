package dev.kagari.cli.protocol;

import dev.kagari.api.BacklogEntry;
import dev.kagari.api.Divergence;
import dev.kagari.api.Meta;
import dev.kagari.api.Option;
import dev.kagari.api.Position;
import dev.kagari.api.Screen;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Value;
import dev.kagari.api.state.Variables;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.sync.Fork;
import dev.kagari.cli.text.JsonObject;
import java.io.IOException;
import java.time.format.DateTimeFormatter;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of the JSON protocol's replies. */
final class Replies {

    private Replies() {}

    /** Each entry is made only as it is written. */
    static List<Object> backlog(List<BacklogEntry> entries) {
        return new AbstractList<>() {
            @Override
            public Object get(int index) {
                return backlogEntry(entries.get(index));
            }

            @Override
            public int size() {
                return entries.size();
            }
        };
    }

    static Object error(String cause, @Nullable String message) {
        return new JsonObject().with("cause", cause).with("message", message).toMap();
    }

    static Object error(IOException failure) {
        JsonObject error = new JsonObject().with("cause", "storage").with("message", failure.getMessage());
        StorageException.kindOf(failure)
                .ifPresent(kind ->
                        error.with("kind", kind.name().toLowerCase(Locale.ROOT).replace('_', '-')));
        return error.toMap();
    }

    static Object fork(Fork fork) {
        return new JsonObject()
                .with("inSlot", slot(fork.inSlot()))
                .with("setAside", slot(fork.setAside()))
                .toMap();
    }

    static Object error(Divergence divergence) {
        JsonObject error = new JsonObject().with("cause", divergence.cause()).with("message", divergence.describe());
        if (divergence instanceof Divergence.OtherStory other) {
            error.with("story", other.story());
        }
        return error.toMap();
    }

    static Object position(Position position) {
        JsonObject fields = new JsonObject().with("at", kind(position));
        if (position instanceof Position.Line line) {
            fields.with("speaker", line.speaker()).with("text", line.text()).with("read", line.read());
            if (line.voice() != null) {
                fields.with("voice", line.voice());
            }
            fields.withAny("tags", line.tags());
        } else if (position instanceof Position.Choice choice) {
            fields.with(
                            "options",
                            choice.options().stream().map(Replies::option).toList())
                    .withAny("tags", choice.tags());
        } else if (position instanceof Position.Question question) {
            fields.with("text", question.text());
        } else if (position instanceof Position.End end) {
            fields.withAny("tags", end.tags());
        }
        return fields.toMap();
    }

    private static Object backlogEntry(BacklogEntry entry) {
        Position position = entry.position();
        JsonObject fields = new JsonObject()
                .with("at", kind(position))
                .with("speaker", null)
                .with("text", "");
        if (position instanceof Position.Line line) {
            fields.with("speaker", line.speaker()).with("text", line.text());
        } else if (position instanceof Position.Question question) {
            fields.with("text", question.text());
        }
        return fields.toMap();
    }

    static Object slot(SlotEntry entry) {
        JsonObject fields = new JsonObject().with("slot", entry.slot().toString());
        if (entry instanceof SlotEntry.Saved saved) {
            fields.with(
                            "time",
                            DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                                    saved.info().time()))
                    .with("speaker", saved.info().speaker())
                    .with("text", saved.info().text());
            if (!saved.info().name().isEmpty()) {
                fields.with("name", saved.info().name());
            }
            fields.with("playTime", saved.info().playTime().toSeconds());
            if (!saved.info().fields().isEmpty()) {
                fields.with("info", Variables.of(saved.info().fields()));
            }
            if (!saved.info().story().isEmpty()) {
                fields.with("story", saved.info().story());
            }
        } else if (entry instanceof SlotEntry.Unreadable unreadable) {
            fields.with("error", error(unreadable.problem()));
        }
        SlotEntry.Origin origin = entry.origin();
        if (origin != null) {
            fields.with("from", origin.from() == null ? null : origin.from().toString())
                    .with("why", origin.why());
        }
        return fields.toMap();
    }

    static Object variables(Map<String, Value> variables) {
        var fields = new JsonObject();
        variables.forEach((name, value) -> fields.with(name, value(value)));
        return fields.toMap();
    }

    static Object screen(Screen screen) {
        return new JsonObject()
                .with("background", screen.background())
                .with("music", screen.music())
                .with("sprites", screen.sprites())
                .toMap();
    }

    static Object meta(Meta meta) {
        return new JsonObject()
                .with("seen", meta.seen())
                .with("counters", meta.counters())
                .toMap();
    }

    static @Nullable Object value(Value value) {
        if (value instanceof Value.Bool truth) {
            return truth.value();
        } else if (value instanceof Value.Int number) {
            return number.value();
        } else if (value instanceof Value.Real number) {
            return number.value();
        } else if (value instanceof Value.Text text) {
            return text.value();
        } else if (value instanceof Value.Items items) {
            var values = new ArrayList<@Nullable Object>();
            items.values().forEach(item -> values.add(value(item)));
            return values;
        }
        return null;
    }

    private static Object option(Option option) {
        return new JsonObject()
                .with("id", option.id())
                .with("text", option.text())
                .withAny("tags", option.tags())
                .toMap();
    }

    private static String kind(Position position) {
        if (position instanceof Position.Line) {
            return "line";
        } else if (position instanceof Position.Choice) {
            return "choice";
        }
        return position instanceof Position.Question ? "question" : "end";
    }
}
