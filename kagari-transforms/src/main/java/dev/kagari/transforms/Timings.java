package dev.kagari.transforms;

import dev.kagari.api.storage.Save;
import dev.kagari.api.storage.Timing;
import dev.kagari.api.storage.TimingProvider;
import dev.kagari.api.wiring.Setting;
import java.time.Duration;
import java.util.List;

/** The timings that every game has. */
public final class Timings {
    private Timings() {}

    /** {@code immediate}. */
    public static final class Immediate implements TimingProvider {
        @Override
        public String name() {
            return "immediate";
        }

        @Override
        public String description() {
            return "Writes every commit at once.";
        }

        @Override
        public Timing create(Context context) {
            return (latest, waited) -> Duration.ZERO;
        }
    }

    /** {@code debounced}. */
    public static final class Debounced implements TimingProvider {
        private static final int HOUR = 3_600_000;
        private static final Setting<Integer> QUIET = Setting.integer(
                        "ms", "How long commits must pause, in milliseconds.", 1, HOUR)
                .orElse(200);
        private static final Setting<Integer> LONGEST = Setting.integer(
                        "maxMs", "The longest wait if they never pause. It is at least ms.", 1, HOUR)
                .orElse(4000);

        @Override
        public String name() {
            return "debounced";
        }

        @Override
        public String description() {
            return "Writes the last of a burst of commits.";
        }

        @Override
        public List<Setting<?>> settings() {
            return List.of(QUIET, LONGEST);
        }

        @Override
        public Timing create(Context context) {
            Duration quiet = Duration.ofMillis(context.get(QUIET));
            Duration longest = Duration.ofMillis(Math.max(context.get(LONGEST), context.get(QUIET)));
            Duration lastFullWait = longest.minus(quiet);
            return (latest, waited) -> {
                if (waited.compareTo(lastFullWait) <= 0) {
                    return quiet;
                }
                return waited.compareTo(longest) < 0 ? longest.minus(waited) : Duration.ZERO;
            };
        }
    }

    /** {@code manual}. */
    public static final class Manual implements TimingProvider {
        @Override
        public String name() {
            return "manual";
        }

        @Override
        public String description() {
            return "Never autosaves, even on quitting.";
        }

        @Override
        public Timing create(Context context) {
            return new Timing() {
                @Override
                public Duration delay(Save latest, Duration waited) {
                    return Duration.ZERO;
                }

                @Override
                public boolean autosaves() {
                    return false;
                }
            };
        }
    }
}
