package dev.kagari.transforms;

import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.storage.Timing;
import dev.kagari.api.storage.TimingProvider;
import dev.kagari.api.storage.Transform;
import dev.kagari.testkit.HistoryStrategyContract;
import dev.kagari.testkit.TestContext;
import dev.kagari.testkit.TimingContract;
import dev.kagari.testkit.TransformContract;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Nested;

class BuiltInProvidersTest {
    private static final TestContext NOTHING = TestContext.of(Map.of());

    private abstract static class Timed extends TimingContract {
        private final Timing timing;
        private final Duration longest;

        Timed(TimingProvider provider, long longestMillis) {
            timing = provider.create(NOTHING);
            longest = Duration.ofMillis(longestMillis);
        }

        @Override
        protected Timing timing() {
            return timing;
        }

        @Override
        protected Duration longestWait() {
            return longest;
        }
    }

    @Nested
    class Immediate extends Timed {
        Immediate() {
            super(new Timings.Immediate(), 0);
        }
    }

    @Nested
    class Debounced extends Timed {
        Debounced() {
            super(new Timings.Debounced(), 4000);
        }
    }

    @Nested
    class Manual extends Timed {
        Manual() {
            super(new Timings.Manual(), 0);
        }
    }

    @Nested
    class Identity extends TransformContract {
        @Override
        protected Transform transform() {
            return new Transforms.Identity().create(NOTHING);
        }
    }

    @Nested
    class Truncate extends TransformContract {
        @Override
        protected Transform transform() {
            return new Transforms.Truncate().create(NOTHING.with("keep", 5));
        }
    }

    @Nested
    class Strip extends TransformContract {
        @Override
        protected Transform transform() {
            return new Transforms.Strip().create(NOTHING);
        }
    }

    @Nested
    class Diff extends HistoryStrategyContract {
        @Override
        protected HistoryStrategy strategy() {
            return new Histories.Diff().create(NOTHING);
        }
    }

    @Nested
    class Whole extends HistoryStrategyContract {
        @Override
        protected HistoryStrategy strategy() {
            return new Histories.Whole().create(NOTHING);
        }
    }
}
