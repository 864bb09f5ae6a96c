package dev.kagari.core.sync;

import dev.kagari.api.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What the player has been promised, kept without any knowledge of how Kagari stores or merges. */
final class Promises {
    private record InSlot(Slot slot, String title) {}

    private final Map<String, String> parents = new HashMap<>();
    private final Set<InSlot> attempted = new HashSet<>();
    private final Set<InSlot> acknowledged = new HashSet<>();
    private final Set<InSlot> givenUp = new HashSet<>();
    private final Set<String> autosaved = new HashSet<>();
    private final Set<String> deleted = new HashSet<>();

    /** A title for a new moment. The parent is null at the start of a game. */
    String moment(String parent) {
        String title = "m" + parents.size();
        parents.put(title, parent);
        return title;
    }

    /** Past ten, the least advanced of the earlier saves goes by design. */
    boolean mayGoOnFrom(String parent) {
        boolean beginsALine = parent == null || parents.containsValue(parent);
        long lines = parents.keySet().stream()
                .filter(title -> !parents.containsValue(title))
                .count();
        return !beginsALine || lines < 9;
    }

    void attempt(Slot slot, String title) {
        attempted.add(new InSlot(slot, title));
    }

    void acknowledge(Slot slot, String title) {
        acknowledged.add(new InSlot(slot, title));
        givenUp.remove(new InSlot(slot, title));
    }

    void acknowledgeAutosave(String title) {
        autosaved.add(title);
    }

    /** The player has seen this save in the slot, and overwrites or deletes it. */
    void giveUp(Slot slot, String title) {
        if (slot.kind() == Slot.Kind.MANUAL) {
            givenUp.add(new InSlot(slot, title));
        } else {
            deleted.add(title);
        }
    }

    /** The acknowledged saves that are gone without leave, given what the slots hold in the end. */
    List<String> broken(Map<Slot, String> slots) {
        var lost = new ArrayList<String>();
        for (InSlot save : acknowledged) {
            boolean isKept = attempted.stream()
                    .filter(later -> later.slot.equals(save.slot) && descends(later.title, save.title))
                    .anyMatch(later -> givenUp.contains(later)
                            || deleted.contains(later.title)
                            || slots.entrySet().stream()
                                    .filter(held -> held.getKey().equals(save.slot)
                                            || held.getKey().kind() == Slot.Kind.EARLIER)
                                    .anyMatch(held -> held.getValue().equals(later.title)));
            if (!isKept) {
                lost.add(save.toString());
            }
        }
        List<String> automatic = slots.entrySet().stream()
                .filter(held -> held.getKey().kind() != Slot.Kind.MANUAL)
                .map(Map.Entry::getValue)
                .toList();
        autosaved.stream()
                .filter(title ->
                        Stream.concat(automatic.stream(), deleted.stream()).noneMatch(later -> descends(later, title)))
                .forEach(title -> lost.add("autosave " + title));
        return lost;
    }

    int count() {
        return acknowledged.size() + autosaved.size();
    }

    private boolean descends(String title, String ancestor) {
        return title != null && (title.equals(ancestor) || descends(parents.get(title), ancestor));
    }
}
