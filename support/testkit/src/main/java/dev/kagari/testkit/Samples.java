package dev.kagari.testkit;

import dev.kagari.api.SlotInfo;
import dev.kagari.api.Value;
import dev.kagari.api.state.History;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.state.Moment;
import dev.kagari.api.storage.Save;
import java.math.BigInteger;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Seeded values, moments and saves of every shape, for contracts and property tests. */
public final class Samples {
    private static final List<String> TEXTS =
            List.of("", "a", "gold", "$date", "$$", "Zoë", "火", "\uD83D\uDD25", "\uD800", "line\nbreak \"\\", "\0");
    private static final List<Double> REALS =
            List.of(0.0, -0.0, 1.0, 0.1, 1e300, Double.MIN_VALUE, Double.NaN, -1 / 0.0);

    private final Random random;

    public Samples(long seed) {
        random = new Random(seed);
    }

    public Value value() {
        return value(3);
    }

    /** A moment with a few things changed, some of them deep inside a variable. */
    public Moment next(Moment before) {
        Moment moment = random.nextBoolean() ? before.titled(any(TEXTS)) : before;
        for (int changes = random.nextInt(4); changes > 0; changes--) {
            String name = any(TEXTS);
            Value old = moment.variables().get(name);
            if (old != null && random.nextInt(6) == 0) {
                moment = moment.without(name);
            } else {
                moment = moment.with(name, old == null ? value() : edited(old));
            }
        }
        return random.nextInt(5) == 0 ? moment.withParts(moment.parts().with("stage", value())) : moment;
    }

    /** A story game's save, and state games' with no history, with some, and with some to redo. */
    public List<Save> saves() {
        var info = new SlotInfo(OffsetDateTime.parse("2026-01-01T09:00+09:00"), "Mei", "You waited?", null, "", "");
        HistoryStrategy whole = (from, to) -> same -> to;
        History first = History.of(next(Moment.EMPTY));
        History history = first;
        for (int i = 0; i < 30; i++) {
            history = history.push(next(history.current()), whole);
        }
        return List.of(
                new Save(info, null),
                new Save(info, first),
                new Save(info, history),
                new Save(info, history.undo(whole).undo(whole)));
    }

    private Value value(int depth) {
        return switch (random.nextInt(depth == 0 ? 7 : 14)) {
            case 0 -> Value.NULL;
            case 1 -> Value.of(random.nextBoolean());
            case 2 -> Value.of(random.nextInt(5));
            case 3 -> Value.of(BigInteger.valueOf(random.nextLong()).shiftLeft(random.nextInt(3)));
            case 4 -> Value.of(any(REALS).doubleValue());
            case 5 -> Value.of(any(TEXTS));
            case 6 -> Value.of(Instant.ofEpochSecond(random.nextInt(), random.nextInt(3) * 500_000L));
            case 7, 8 -> new Value.Items(values(depth - 1));
            case 9 -> Value.members(values(depth - 1));
            case 10 -> {
                List<Value> keys = values(depth - 1);
                yield Value.pairs(
                        keys, keys.stream().map(key -> value(depth - 1)).toList());
            }
            case 11 -> new Value.Opaque(value(depth - 1));
            default -> {
                var fields = new LinkedHashMap<String, Value>();
                values(depth - 1).forEach(field -> fields.put(any(TEXTS), field));
                yield Value.fields(fields);
            }
        };
    }

    private List<Value> values(int depth) {
        return Stream.generate(() -> value(depth))
                .limit(random.nextInt(depth == 0 ? 14 : 4))
                .toList();
    }

    private Value edited(Value old) {
        if (old instanceof Value.Items items) {
            return new Value.Items(edited(items.values(), () -> value(1), this::edited));
        } else if (old instanceof Value.Members members) {
            return Value.members(edited(members.values(), () -> value(0), same -> value(0)));
        } else if (old instanceof Value.Fields fields) {
            return Value.fields(edited(fields.values(), () -> any(TEXTS)));
        }
        return old instanceof Value.Pairs pairs ? new Value.Pairs(edited(pairs.values(), () -> value(0))) : value();
    }

    private <K> Map<K, Value> edited(Map<K, Value> map, Supplier<K> keys) {
        var result = new LinkedHashMap<K, Value>();
        edited(
                        map.entrySet(),
                        () -> Map.entry(keys.get(), value(1)),
                        entry -> Map.entry(entry.getKey(), edited(entry.getValue())))
                .forEach(entry -> result.put(entry.getKey(), entry.getValue()));
        return result;
    }

    /** Inserts, removes, moves or changes one or two. */
    private <T> List<T> edited(Collection<T> old, Supplier<T> fresh, UnaryOperator<T> change) {
        var row = new ArrayList<>(old);
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            int at = random.nextInt(Math.max(1, row.size()));
            switch (row.isEmpty() ? 0 : random.nextInt(5)) {
                case 0 -> row.add(random.nextInt(row.size() + 1), fresh.get());
                case 1 -> row.remove(at);
                case 2 -> row.add(random.nextInt(row.size()), row.remove(at));
                default -> row.set(at, change.apply(row.get(at)));
            }
        }
        return row;
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
