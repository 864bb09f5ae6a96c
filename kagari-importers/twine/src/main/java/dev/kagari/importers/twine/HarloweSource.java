package dev.kagari.importers.twine;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Value;
import dev.kagari.json.Limits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the part of Harlowe's language in which it saves data: literals, {@code (a:)}, {@code (dm:)}, {@code (ds:)},
 * and in a {@code via} also {@code it}, its members, {@code +} and {@code -}. Null stands for anything else.
 */
final class HarloweSource {
    private static final Pattern COLLECTION = Pattern.compile("\\((a|array|dm|datamap|ds|dataset):");
    private static final Pattern POSITION = Pattern.compile("([1-9][0-9]{0,8})(?:st|nd|rd|th)\\b");
    private static final Pattern IT = Pattern.compile("\\bits?\\b");
    private static final int VALUE_BYTES = 32;
    private static final int TEXT_BYTES = 48;

    private final HarloweScanner in;
    private final @Nullable Value it;
    private final TwineBudget budget;

    private HarloweSource(String source, @Nullable Value it, TwineBudget budget) {
        this.in = new HarloweScanner(source);
        this.it = it;
        this.budget = budget;
    }

    static @Nullable Value read(String source, @Nullable Value it, TwineBudget budget) throws Limits.Exceeded {
        var parser = new HarloweSource(source, it, budget);
        Value value = parser.sum(0);
        return parser.in.atEnd() ? value : null;
    }

    private @Nullable Value sum(int depth) throws Limits.Exceeded {
        Limits.checkDepth(depth);
        Value total = term(depth);
        for (int terms = 1; total != null && (in.sees('+') || in.sees('-')); terms++) {
            if (terms > 1) {
                // A long sum copies its start again and again.
                budget.visit(total);
            }
            boolean plus = in.take("+") || !in.take("-");
            Value operand = term(depth);
            total = operand == null ? null : combine(total, plus, operand);
        }
        return total;
    }

    private @Nullable Value term(int depth) throws Limits.Exceeded {
        budget.hold(VALUE_BYTES);
        if (in.sees('"')) {
            String text = in.text();
            budget.hold(text == null ? 0 : TEXT_BYTES + 2L * text.length());
            return text == null ? null : Value.of(text);
        } else if (in.sees('(')) {
            String macro = in.take(COLLECTION);
            return macro == null ? null : collection(macro, depth);
        } else if (in.takeWord("true")) {
            return Value.of(true);
        } else if (in.takeWord("false")) {
            return Value.of(false);
        } else if (in.takeWord("its")) {
            Value member = member(it, depth);
            while (member != null && in.take("'s")) {
                member = member(member, depth);
            }
            return borrowed(member);
        } else if (in.takeWord("it")) {
            return it instanceof Value.Opaque ? null : borrowed(it);
        }
        return in.number();
    }

    /** Counted in full, or {@code (a:it,it)} would double a value for nothing in every turn. */
    private @Nullable Value borrowed(@Nullable Value value) throws Limits.Exceeded {
        if (value != null) {
            budget.visit(value);
        }
        return value;
    }

    private @Nullable Value member(@Nullable Value whole, int depth) throws Limits.Exceeded {
        String position = in.take(POSITION);
        if (position != null) {
            int index = Integer.parseInt(position) - 1;
            return whole instanceof Value.Items list && index < list.values().size()
                    ? list.values().get(index)
                    : null;
        }
        Value key = in.take("(") ? sum(depth + 1) : null;
        return key != null && in.take(")") && whole instanceof Value.Pairs map
                ? map.values().get(key)
                : null;
    }

    private @Nullable Value collection(String macro, int depth) throws Limits.Exceeded {
        budget.hold(VALUE_BYTES);
        var items = new ArrayList<Value>();
        while (!in.take(")")) {
            Value item = argument(depth + 1);
            if (item == null || !(in.take(",") || in.sees(')'))) {
                return null;
            }
            items.add(item);
        }
        return switch (macro) {
            case "a", "array" -> new Value.Items(items);
            case "ds", "dataset" -> HarloweValues.dataset(items, budget);
            default ->
                items.size() % 2 == 0
                        ? HarloweValues.datamap(everyOther(items, 0), everyOther(items, 1), budget)
                        : null;
        };
    }

    /** One argument that is not data, such as a colour, is opaque by itself and leaves the others readable. */
    private @Nullable Value argument(int depth) throws Limits.Exceeded {
        int start = in.position();
        Value value = sum(depth);
        if (value != null && (in.sees(',') || in.sees(')'))) {
            return value;
        }
        String source = in.argumentFrom(start);
        // Each level above may have to scan it again.
        budget.copy(2L * (in.position() - start));
        if (source == null || (it != null && IT.matcher(source).find())) {
            return null;
        }
        return HarloweValues.opaque("source", Value.of(source), budget);
    }

    private @Nullable Value combine(Value left, boolean plus, Value right) throws Limits.Exceeded {
        if (!left.getClass().equals(right.getClass())) {
            return null;
        }
        if (left instanceof Value.Members set) {
            return HarloweValues.dataset(
                    plus
                            ? joined(set.values(), right.asSet())
                            : set.values().stream()
                                    .filter(member -> !right.asSet().contains(member))
                                    .collect(toImmutableList()),
                    budget);
        } else if (plus && left instanceof Value.Text text) {
            budget.hold(2L * (text.value().length() + right.asText().length()));
            return Value.of(text.value() + right.asText());
        } else if (plus && left instanceof Value.Items list) {
            budget.hold(4L * (list.values().size() + right.asItems().values().size()));
            return new Value.Items(joined(list.values(), right.asItems().values()));
        } else if (plus && left instanceof Value.Pairs map) {
            return HarloweValues.datamap(
                    joined(map.values().keySet(), right.asMap().keySet()),
                    joined(map.values().values(), right.asMap().values()),
                    budget);
        }
        return null;
    }

    private static List<Value> joined(Collection<Value> first, Collection<Value> second) {
        return Stream.concat(first.stream(), second.stream()).collect(toImmutableList());
    }

    private static List<Value> everyOther(List<Value> items, int first) {
        return IntStream.range(0, items.size() / 2)
                .mapToObj(i -> items.get(2 * i + first))
                .collect(toImmutableList());
    }
}
