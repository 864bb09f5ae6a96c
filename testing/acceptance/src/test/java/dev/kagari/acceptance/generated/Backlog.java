package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Menu;
import dev.kagari.api.BacklogEntry;
import dev.kagari.api.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Checks a loaded game's backlog against what the player read and chose. Each check gives its first fault. */
record Backlog(Patch patch, List<BacklogEntry> entries) {
    /** Where the replies lead in the new story, or empty if one of them is not on offer there. */
    Optional<Moment> follow() {
        Optional<Moment> moment = Optional.of(toMenu(Moment.first(patch.after())));
        for (String reply : replies()) {
            moment = moment.filter(menu -> menu.isMenu() && menu.texts().contains(reply))
                    .map(menu ->
                            toMenu(menu.choose(menu.offered().get(menu.texts().indexOf(reply)))));
        }
        return moment;
    }

    /** For a replayed game: finds an answer that is not among those that the player gave. */
    Optional<String> unaskedAnswer(List<Selection> given) {
        Optional<Moment> reached = follow();
        if (reached.isEmpty()) {
            return Optional.of("the new story does not offer the replies " + replies());
        }
        var unused = new ArrayList<>(given);
        for (Selection selection : reached.get().selections()) {
            if (!selection.isPause() && !unused.remove(selection)) {
                return Optional.of("the player never chose " + describe(selection, patch.after().plot));
            }
        }
        return Optional.empty();
    }

    Optional<String> unaskedOrLostAnswer(Save save) {
        return unaskedAnswer(save.moment().selections()).or(() -> {
            var repeated = new ArrayList<>(follow().orElseThrow().selections());
            for (Selection selection : save.moment().selections()) {
                if (!repeated.remove(selection) && stillMatters(selection)) {
                    return Optional.of(lost(selection));
                }
            }
            return Optional.empty();
        });
    }

    /** For a carried game, whose replies may be in either version's words, and can be compared only as text. */
    Optional<String> strayOrLostReply(Save save) {
        Plot before = patch.before().plot;
        Plot after = patch.after().plot;
        var replies = new ArrayList<>(replies());
        // Those with the fewest ways to match go first, so that no other takes their reply.
        List<Selection> selections = save.moment().selections().stream()
                .sorted(Comparator.comparing((Selection one) -> !stillMatters(one))
                        .thenComparing(one -> !before.text(one.arm()).equals(after.text(one.arm()))))
                .toList();
        for (Selection selection : selections) {
            boolean found = replies.remove(after.text(selection.arm())) || replies.remove(before.text(selection.arm()));
            if (!found && stillMatters(selection)) {
                return Optional.of(lost(selection));
            }
        }
        after.all(Menu.class)
                .filter(menu -> menu.kind() == Menu.Kind.PAUSE)
                .forEach(
                        pause -> replies.removeIf(after.text(pause.arms().get(0).id())::equals));
        return replies.stream().findFirst().map(reply -> "the backlog has a reply that was never given: " + reply);
    }

    /** Every line that was read and is still where it was must be there, in order, in either version's words. */
    Optional<String> missingLine(Save save) {
        int next = 0;
        for (Moment step : save.steps().subList(0, save.moves().size())) {
            if (step.isLine() && patch.keeps(step.place())) {
                var texts = new HashSet<>(step.texts());
                texts.addAll(step.in(patch.after()).texts());
                while (next < entries.size()
                        && !(entries.get(next).position() instanceof Position.Line line
                                && texts.contains(line.text()))) {
                    next++;
                }
                if (next++ >= entries.size()) {
                    return Optional.of("the backlog lacks the " + step);
                }
            }
        }
        return Optional.empty();
    }

    private boolean stillMatters(Selection selection) {
        return !selection.isPause()
                && patch.after().has(selection.menu())
                && patch.after().at(selection.menu()).inner().containsKey(selection.arm());
    }

    private List<String> replies() {
        return entries.stream()
                .map(BacklogEntry::reply)
                .filter(Objects::nonNull)
                .toList();
    }

    private String lost(Selection selection) {
        return "the backlog has lost " + describe(selection, patch.before().plot);
    }

    private static String describe(Selection selection, Plot plot) {
        Place menu = selection.menu();
        return "\"%s\" for %s"
                .formatted(plot.text(selection.arm()), plot.name(menu.caller() == 0 ? menu.part() : menu.caller()));
    }

    private static Moment toMenu(Moment from) {
        Moment moment = from;
        while (moment.isLine()) {
            moment = moment.next();
        }
        return moment;
    }
}
