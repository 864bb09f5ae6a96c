package dev.kagari.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kagari.api.state.History;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.state.Moment;
import dev.kagari.api.storage.Save;
import dev.kagari.api.storage.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What {@link Transform} promises. */
public abstract class TransformContract {
    protected TransformContract() {}

    protected abstract Transform transform();

    /** What it is tried on. Override this to add saves with the variables that the transform cares about. */
    protected List<Save> saves() {
        return new Samples(1).saves();
    }

    @Test
    final void keepsEachKindOfSaveAsThatKind() {
        for (Save save : saves()) {
            Save result = transform().apply(save);
            assertNotNull(result.info());
            assertEquals(save.history() == null, result.history() == null, "a state must stay one, and a story too");
        }
    }

    @Test
    final void givesTheSameResultEveryTimeAndOnAnyThread() {
        Transform transform = transform();
        for (Save save : saves()) {
            List<Object> first = spelledOut(transform.apply(save));
            assertEquals(first, spelledOut(transform.apply(save)));
            assertEquals(
                    first,
                    CompletableFuture.supplyAsync(() -> spelledOut(transform().apply(save)))
                            .join());
        }
    }

    @Test
    final void inventsNoHistory() {
        for (Save save : saves()) {
            History before = save.history();
            History after = transform().apply(save).history();
            if (before != null && after != null) {
                assertTrue(after.undoable() <= before.undoable() && after.redoable() <= before.redoable());
            }
        }
    }

    /** Links that hold only differences lead somewhere else when the moment that they start from is changed. */
    @Test
    final void followsEachLinkOnlyFromTheMomentThatItWasMadeFor() {
        for (Save save : saves()) {
            spelledOut(transform()
                    .apply(save.withHistory(history -> History.of(
                            history.current(),
                            strict(history.current(), history.past()),
                            strict(history.current(), history.future())))));
        }
    }

    private static List<HistoryStrategy.Link> strict(Moment start, List<HistoryStrategy.Link> links) {
        List<Moment> moments = along(start, links);
        return IntStream.range(0, links.size())
                .<HistoryStrategy.Link>mapToObj(i -> from -> {
                    assertEquals(moments.get(i), from, "rebuild the history with push after changing a moment");
                    return moments.get(i + 1);
                })
                .toList();
    }

    private static List<Object> spelledOut(Save save) {
        History history = save.history();
        return history == null
                ? List.of(save.info())
                : List.of(
                        save.info(),
                        along(history.current(), history.past()),
                        along(history.current(), history.future()));
    }

    private static List<Moment> along(Moment start, List<HistoryStrategy.Link> links) {
        var moments = new ArrayList<>(List.of(start));
        links.forEach(link -> moments.add(link.follow(moments.get(moments.size() - 1))));
        return moments;
    }
}
