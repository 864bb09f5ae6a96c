package dev.kagari.importers.flash;

import dev.kagari.api.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table of values that later ones may refer to. Each use costs what the value itself did, in size and depth. */
final class References {
    private static final int ENTRY_BYTES = 32;

    /** Reads the value that an entry stands for. */
    @FunctionalInterface
    interface Reading {
        Value read() throws IOException;
    }

    private record Entry(Value value, int size, int height) {}

    private final AmfInput in;
    private final AmfBudget budget;
    private final int reachable;
    /** Null while the value is being read. */
    private final List<@Nullable Entry> entries = new ArrayList<>();

    private boolean metCycle;

    /** A table of which only so many entries can be referred to. */
    References(AmfInput in, AmfBudget budget, int reachable) {
        this.in = in;
        this.budget = budget;
        this.reachable = reachable;
    }

    boolean metCycle() {
        return metCycle;
    }

    /** A value takes its number before those inside it do. */
    Value add(int depth, Reading reading) throws IOException {
        int number = entries.size();
        boolean kept = number < reachable;
        if (kept) {
            budget.hold(ENTRY_BYTES);
            entries.add(null);
        }
        long before = budget.unpacked();
        int deepestOutside = budget.swapDeepest(depth);
        Value value = reading.read();
        int deepest = budget.swapDeepest(deepestOutside);
        budget.reach(deepest);
        if (kept) {
            entries.set(number, new Entry(value, (int) (budget.unpacked() - before), deepest - depth));
        }
        return value;
    }

    Value get(int number, int depth) throws IOException {
        if (number >= entries.size()) {
            throw in.damaged("a reference names entry " + number + " of only " + entries.size());
        }
        Entry entry = entries.get(number);
        if (entry == null) {
            metCycle = true;
            budget.hold(FlashOpaques.BYTES);
            budget.unpack(FlashOpaques.UNPACKED);
            budget.reach(depth + FlashOpaques.DEPTH);
            return FlashOpaques.of("cycle", "reference", Value.of(number));
        }
        budget.unpack(entry.size());
        budget.reach(depth + entry.height());
        return entry.value();
    }
}
