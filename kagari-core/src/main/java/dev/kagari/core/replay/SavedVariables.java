package dev.kagari.core.replay;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Value;
import dev.kagari.core.trace.Recording;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A save's variables in today's names, to compare with those of a game that was loaded from it. */
final class SavedVariables {
    private final Map<String, Value> saved = new HashMap<>();
    private final AppliedMigrations declared;

    SavedVariables(Recording recording, AppliedMigrations declared) {
        this.declared = declared;
        recording.variables().forEach((name, value) -> saved.put(declared.current(name), value));
    }

    /** {@code atNextMenu} gives the game's variables as they will be at its next choice, if it can. */
    List<String> changedIn(Playthrough play, Supplier<Optional<Map<String, Value>>> atNextMenu) {
        var names = new TreeSet<String>();
        play.variables().forEach((name, now) -> {
            if (!isSame(saved.getOrDefault(name, now), now)) {
                names.add(name);
            }
        });
        if (!names.isEmpty()) {
            // ink runs on from a passage's last line to its choice. A line added after that one only delays the rest.
            atNextMenu
                    .get()
                    .ifPresent(later -> names.removeIf(name -> Objects.equals(saved.get(name), later.get(name))));
        }
        return List.copyOf(names);
    }

    List<String> goneFrom(Playthrough play) {
        Set<String> now = play.variables().keySet();
        return saved.keySet().stream()
                .filter(name -> !now.contains(name))
                .sorted()
                .collect(toImmutableList());
    }

    private boolean isSame(Value then, Value now) {
        if (then instanceof Value.Items before
                && now instanceof Value.Items after
                && before.values().size() == after.values().size()) {
            return IntStream.range(0, after.values().size())
                    .allMatch(i -> isSame(before.values().get(i), after.values().get(i)));
        }
        return then.equals(now)
                || (then instanceof Value.Text name
                        && Value.of(declared.current(name.value())).equals(now));
    }
}
