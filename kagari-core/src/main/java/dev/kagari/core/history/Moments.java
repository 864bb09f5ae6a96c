package dev.kagari.core.history;

import dev.kagari.api.diff.Patch;
import dev.kagari.api.state.History;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.state.Moment;
import dev.kagari.core.util.Lists;
import java.util.ArrayList;
import java.util.List;

/**
 * A history with every moment spelled out.
 *
 * @param all oldest first
 * @param index the position of the current one
 */
public record Moments(List<Moment> all, int index) {
    public static Moments of(History history) {
        var all = new ArrayList<>(Lists.reverse(along(history.current(), history.past())));
        all.add(history.current());
        all.addAll(along(history.current(), history.future()));
        return new Moments(all, history.undoable());
    }

    public History toHistory() {
        var past = new ArrayList<HistoryStrategy.Link>();
        for (int i = index; i > 0; i--) {
            past.add(Patch.between(all.get(i), all.get(i - 1)));
        }
        var future = new ArrayList<HistoryStrategy.Link>();
        for (int i = index + 1; i < all.size(); i++) {
            future.add(Patch.between(all.get(i - 1), all.get(i)));
        }
        return History.of(all.get(index), past, future);
    }

    private static List<Moment> along(Moment start, List<HistoryStrategy.Link> links) {
        var moments = new ArrayList<Moment>(links.size());
        Moment reached = start;
        for (HistoryStrategy.Link link : links) {
            reached = link.follow(reached);
            moments.add(reached);
        }
        return moments;
    }
}
