package dev.kagari.core.game;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.BacklogEntry;
import dev.kagari.api.Migrations;
import dev.kagari.api.Option;
import dev.kagari.api.Position;
import dev.kagari.api.story.Step;
import dev.kagari.core.player.MetaStore;
import dev.kagari.core.trace.CarryOrigin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Steps as the host sees them, with the player's read flags. */
public final class Positions {
    private final MetaStore meta;
    private final Map<String, String> renames;
    private final Map<String, Set<String>> formerNames = new ConcurrentHashMap<>();

    Positions(MetaStore meta, Migrations migrations) {
        this.meta = meta;
        renames = migrations.renames();
    }

    /** Whether the line was read, under today's name of its place or an earlier one. */
    boolean isRead(Step.Line line) {
        return meta.isRead(line.place(), line.text())
                || (!renames.isEmpty()
                        && formerNames.computeIfAbsent(line.place(), this::formerNamesOf).stream()
                                .anyMatch(place -> meta.isRead(place, line.text())));
    }

    /** A step that is now being shown, and so counts as read from here on. */
    Position entering(Step step, Supplier<String> landmark) {
        return of(step, line -> {
            boolean wasRead = isRead(line);
            meta.markRead(line, landmark);
            return wasRead;
        });
    }

    /** A step that is only being looked at. */
    Position peek(Step step) {
        return of(step, this::isRead);
    }

    List<BacklogEntry> backlog(List<CarryOrigin.Entry> prologue, List<Step> steps, Map<Integer, String> replies) {
        return Stream.concat(
                        prologue.stream().map(Positions::entryOf),
                        IntStream.range(0, steps.size())
                                .mapToObj(i -> new BacklogEntry(peek(steps.get(i)), replies.get(i))))
                .collect(toImmutableList());
    }

    private static BacklogEntry entryOf(CarryOrigin.Entry told) {
        return told.isReply()
                ? new BacklogEntry(
                        new Position.Choice(List.of(new Option("", false, told.text(), List.of(), null)), List.of()),
                        told.text())
                : new BacklogEntry(new Position.Line(told.speaker(), told.text(), List.of(), null, true), null);
    }

    private Set<String> formerNamesOf(String place) {
        var names = new ArrayList<>(List.of(place));
        // The bound is for a module that has moved into one of its own, whose names could be undone for ever.
        for (int i = 0; i < names.size() && i <= renames.size(); i++) {
            String name = names.get(i);
            renames.forEach((old, now) -> {
                if (name.startsWith(now)
                        && (name.length() == now.length() || ":.".indexOf(name.charAt(now.length())) >= 0)) {
                    names.add(old + name.substring(now.length()));
                }
            });
        }
        return Set.copyOf(names);
    }

    public static Position of(Step step, Predicate<Step.Line> read) {
        if (step instanceof Step.Line line) {
            return new Position.Line(line.speaker(), line.text(), line.tags(), line.voice(), read.test(line));
        } else if (step instanceof Step.Choice choice) {
            return new Position.Choice(choice.options(), choice.tags());
        } else if (step instanceof Step.Question question) {
            return new Position.Question(question.text());
        }
        return new Position.End(((Step.End) step).tags());
    }
}
