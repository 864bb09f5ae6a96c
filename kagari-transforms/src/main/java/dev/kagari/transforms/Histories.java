package dev.kagari.transforms;

import dev.kagari.api.state.HistoryProvider;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.state.Moment;

/** The history strategies that every game has. */
public final class Histories {
    private Histories() {}

    /** {@code diff}. */
    public static final class Diff implements HistoryProvider {
        @Override
        public String name() {
            return "diff";
        }

        @Override
        public String description() {
            return "Keeps what changed between moments, down to single fields and items.";
        }

        @Override
        public HistoryStrategy create(Context context) {
            return Moment::changesTo;
        }
    }

    /** {@code snapshot}. */
    public static final class Whole implements HistoryProvider {
        @Override
        public String name() {
            return "snapshot";
        }

        @Override
        public String description() {
            return "Keeps each moment whole, and compares nothing.";
        }

        @Override
        public HistoryStrategy create(Context context) {
            return (from, to) -> same -> to;
        }
    }
}
