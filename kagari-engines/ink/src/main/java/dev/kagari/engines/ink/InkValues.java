package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;

import com.bladecoder.ink.runtime.InkList;
import com.bladecoder.ink.runtime.InkListItem;
import com.bladecoder.ink.runtime.Story;
import dev.kagari.api.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts between Kagari's values and ink's. */
final class InkValues {
    private static final Comparator<Map.Entry<InkListItem, Integer>> LIST_ORDER =
            Map.Entry.<InkListItem, Integer>comparingByValue()
                    .thenComparing(item -> item.getKey().getFullName());

    private InkValues() {}

    /** The host gave a name or a value that the story cannot take. */
    static final class Unsuitable extends IllegalArgumentException {
        private static final long serialVersionUID = 1L;

        Unsuitable(String message) {
            super(message);
        }
    }

    static Value fromInk(@Nullable Object value) {
        if (value == null) {
            return Value.NULL;
        } else if (value instanceof Integer number) {
            return Value.of(number.longValue());
        } else if (value instanceof Boolean truth) {
            return Value.of(truth.booleanValue());
        } else if (value instanceof Float number) {
            // By way of its digits, so that ink's 0.1 stays 0.1.
            return Value.of(Double.parseDouble(number.toString()));
        } else if (value instanceof InkList list) {
            return new Value.Items(inOrder(list).stream()
                    .map(item -> Value.of(item.getKey().getFullName()))
                    .collect(toImmutableList()));
        }
        return Value.of(value.toString());
    }

    static Object toInk(Value value, Story story) {
        if (value instanceof Value.Int number) {
            if (number.value() != (int) number.value()) {
                throw new Unsuitable(number.value() + " is too large for ink, whose integers have 32 bits.");
            }
            return (int) number.value();
        } else if (value instanceof Value.Bool truth) {
            return truth.value();
        } else if (value instanceof Value.Real number) {
            return (float) number.value();
        } else if (value instanceof Value.Text text) {
            return text.value();
        } else if (value instanceof Value.Items items) {
            var list = new InkList();
            items.values().forEach(item -> list.putAll(listItem(item, story)));
            return list;
        }
        throw new Unsuitable("ink has no " + value.getClass().getSimpleName().toLowerCase(Locale.ROOT)
                + ". Give a number, a boolean, text or a list.");
    }

    static List<Map.Entry<InkListItem, Integer>> inOrder(InkList list) {
        return list.entrySet().stream().sorted(LIST_ORDER).collect(toImmutableList());
    }

    private static InkList listItem(Value item, Story story) {
        if (!(item instanceof Value.Text name)) {
            throw new Unsuitable("An ink list holds names, such as \"Pockets.key\", not " + item + ".");
        }
        try {
            return InkList.fromString(name.value(), story);
        } catch (Exception e) {
            throw new Unsuitable("No LIST in the story has the item \"" + name.value() + "\".");
        }
    }
}
