package dev.kagari.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.state.Moment;
import org.junit.jupiter.api.Test;

/** What {@link HistoryStrategy} promises. */
public abstract class HistoryStrategyContract {
    protected HistoryStrategyContract() {}

    protected abstract HistoryStrategy strategy();

    @Test
    final void linkLeadsToExactlyTheOtherMomentEveryTime() {
        HistoryStrategy strategy = strategy();
        for (int seed = 0; seed < 100; seed++) {
            var samples = new Samples(seed);
            Moment before = Moment.EMPTY;
            for (int step = 0; step < 50; step++) {
                Moment after = samples.next(before);
                HistoryStrategy.Link back = strategy.link(after, before);
                // As text, so that the order of fields and members counts too.
                assertEquals(
                        after.toString(),
                        strategy.link(before, after).follow(before).toString(),
                        "seed " + seed);
                assertEquals(before.toString(), back.follow(after).toString(), "seed " + seed);
                assertEquals(before, back.follow(after), "seed " + seed);
                before = after;
            }
        }
    }
}
