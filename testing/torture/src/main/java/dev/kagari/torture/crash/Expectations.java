package dev.kagari.torture.crash;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What each slot may hold: its last acknowledged save, or one that was begun since. */
public final class Expectations {
    static final long EMPTY = -1;

    private final Map<String, Set<Long>> allowed = new TreeMap<>();

    public void begin(SaveAction deed) {
        allowedIn(deed.slot()).add(deed.number());
        if (deed.kind() == SaveAction.Kind.SAVE) {
            allowedIn(SaveAction.AUTO).add(deed.number());
        }
    }

    public void acknowledge(SaveAction deed) {
        allowedIn(deed.slot()).retainAll(Set.of(deed.number()));
    }

    /** Throws unless these numbers, by slot, are allowed. */
    public void check(Map<String, Long> found) {
        found.keySet().forEach(this::allowedIn);
        allowed.forEach((slot, numbers) -> {
            Long number = found.get(slot);
            if (!numbers.contains(number == null ? EMPTY : number)) {
                throw new AssertionError("Slot %s holds %s, and should hold one of %s."
                        .formatted(slot, number == null ? "nothing" : number, numbers));
            }
        });
    }

    /** Checks, and from now on allows nothing older: what a player has seen in a slot must stay there. */
    void narrowTo(Map<String, Long> found) {
        check(found);
        allowed.forEach((slot, numbers) -> numbers.retainAll(Set.of(found.getOrDefault(slot, EMPTY))));
    }

    private Set<Long> allowedIn(String slot) {
        return allowed.computeIfAbsent(slot, unused -> new TreeSet<>(Set.of(EMPTY)));
    }
}
