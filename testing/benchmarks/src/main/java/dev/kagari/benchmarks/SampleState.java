package dev.kagari.benchmarks;

import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * A game's variables, of which three change at each step. Of every twenty, eight are counters, five flags, three texts,
 * two reals, one a list of eight numbers and one an object of five fields.
 */
final class SampleState {
    static final int VARIABLES = 2000;

    private static final int CHANGES = 3;
    private static final int SEED = 7;
    private static final int ITEMS = 8;
    private static final List<String> AREAS = List.of("quest", "town", "party", "shop", "world", "dungeon", "stats");
    private static final List<String> TEXTS =
            List.of("not started", "Ask the miller about the flood", "done", "Northern Watchtower", "rusty key");

    private SampleState() {}

    /** As a game without Kagari holds it, and changes it in place. */
    static final class Plain {
        private final SplittableRandom random = new SplittableRandom(SEED);
        private final Map<String, Object> variables;
        private final List<String> names;

        Plain(int size) {
            variables = initial(size);
            names = List.copyOf(variables.keySet());
        }

        @SuppressWarnings("unchecked") // As initial made them.
        Map<String, Object> step() {
            for (int change = 0; change < CHANGES; change++) {
                String name = names.get(random.nextInt(names.size()));
                int number = random.nextInt(1000);
                Object old = variables.get(name);
                if (old instanceof List<?> list) {
                    ((List<Object>) list).set(number % ITEMS, number);
                } else if (old instanceof Map<?, ?> object) {
                    ((Map<String, Object>) object).put("health", number);
                } else if (old instanceof Boolean flag) {
                    variables.put(name, !flag);
                } else if (old instanceof String text) {
                    variables.put(name, after(text));
                } else if (old instanceof Double) {
                    variables.put(name, number / 7.0);
                } else {
                    variables.put(name, number);
                }
            }
            return variables;
        }
    }

    /** The same variables and the same changes, as moments. */
    static final class Moments {
        private final SplittableRandom random = new SplittableRandom(SEED);
        private final List<String> names;
        private Moment now;

        Moments(int size) {
            Map<String, Object> variables = initial(size);
            names = List.copyOf(variables.keySet());
            now = Moment.of("Realm", toValue(variables).asFields().values());
        }

        Moment step() {
            for (int change = 0; change < CHANGES; change++) {
                String name = names.get(random.nextInt(names.size()));
                now = now.with(name, changed(now.get(name), random.nextInt(1000)));
            }
            return now;
        }

        /** Changes every variable. */
        Moment stepEverywhere() {
            names.forEach(name -> now = now.with(name, changed(now.get(name), 1000 + random.nextInt(1000))));
            return now;
        }

        void resume(Moment moment) {
            now = moment;
        }

        private static Value changed(Value old, int number) {
            if (old instanceof Value.Items list) {
                return list.with(number % ITEMS, Value.of(number));
            } else if (old instanceof Value.Fields object) {
                return object.with("health", Value.of(number));
            } else if (old instanceof Value.Bool flag) {
                return Value.of(!flag.value());
            } else if (old instanceof Value.Text text) {
                return Value.of(after(text.value()));
            }
            return old instanceof Value.Real ? Value.of(number / 7.0) : Value.of(number);
        }
    }

    static Value toValue(Object plain) {
        if (plain instanceof Map<?, ?> object) {
            var fields = new LinkedHashMap<String, Value>();
            object.forEach((name, field) -> fields.put((String) name, toValue(field)));
            return Value.fields(fields);
        } else if (plain instanceof Iterable<?> list) {
            var items = new ArrayList<Value>();
            list.forEach(item -> items.add(toValue(item)));
            return new Value.Items(items);
        } else if (plain instanceof Boolean flag) {
            return Value.of(flag.booleanValue());
        } else if (plain instanceof Double real) {
            return Value.of(real.doubleValue());
        }
        return plain instanceof Integer whole ? Value.of(whole.longValue()) : Value.of((String) plain);
    }

    private static String after(String text) {
        return TEXTS.get((TEXTS.indexOf(text) + 1) % TEXTS.size());
    }

    private static Map<String, Object> initial(int size) {
        var random = new Random(SEED);
        var variables = new HashMap<String, Object>();
        for (int i = 0; i < size; i++) {
            String text = TEXTS.get(random.nextInt(TEXTS.size()));
            Object value = switch (i % 20) {
                case 0 -> new ArrayList<>(random.ints(ITEMS, 0, 1000).boxed().toList());
                // libGDX cannot read a plain HashMap back from within another.
                case 1 ->
                    new LinkedHashMap<>(Map.of(
                            "name",
                            "Villager " + i,
                            "health",
                            random.nextInt(1000),
                            "x",
                            random.nextDouble(),
                            "met",
                            random.nextBoolean(),
                            "errand",
                            text));
                case 2, 3 -> random.nextInt(1000) / 7.0;
                case 4, 5, 6 -> text;
                case 7, 8, 9, 10, 11 -> random.nextBoolean();
                default -> random.nextInt(1000);
            };
            variables.put(AREAS.get(i % AREAS.size()) + "_" + i, value);
        }
        return variables;
    }
}
