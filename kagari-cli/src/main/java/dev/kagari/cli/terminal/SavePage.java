package dev.kagari.cli.terminal;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.sync.Fork;
import dev.kagari.cli.play.PlaySession;
import dev.kagari.cli.text.Captions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The terminal player's pages for saving, loading and deleting. */
final class SavePage {

    private static final String DELETE = "x";

    private final PlaySession session;
    private final Console console;
    private final RecoveryDialog recovery;

    SavePage(PlaySession session, Console console, RecoveryDialog recovery) {
        this.recovery = recovery;
        this.session = session;
        this.console = console;
    }

    /** Lets the player choose between saves that two devices made, or leave that for the next launch. */
    void offerForks() throws IOException {
        Kagari kagari = session.kagari();
        for (int passed = 0; ; ) {
            Optional<Fork> next = kagari.forks().stream().skip(passed).findFirst();
            if (next.isEmpty()) {
                return;
            }
            Fork fork = next.get();
            Slot slot = fork.inSlot().slot();
            console.print(
                    Console.BOLD,
                    (slot.kind() == Slot.Kind.AUTO ? "Your game" : "Slot " + slot) + " went two ways. Both are kept.");
            console.printClipped(Console.PLAIN, "   1  " + Captions.of(fork.inSlot()));
            console.printClipped(Console.PLAIN, "   2  " + Captions.of(fork.setAside()));
            String key = pick("1 or 2: go on with that one · Enter: decide later", List.of("1", "2"));
            boolean picked =
                    key.matches("[12]") && kagari.pick(fork, key.equals("1") ? fork.inSlot() : fork.setAside());
            passed += picked ? 0 : 1;
            console.blankLine();
        }
    }

    /** Offers the newest autosave that loads, and then the one before it. */
    void offerLastGame() throws IOException {
        for (SlotEntry entry : session.kagari().slots()) {
            if (entry.slot().kind() != Slot.Kind.AUTO) {
                continue;
            }
            console.printClipped(Console.FAINT, Captions.of(entry));
            if (entry instanceof SlotEntry.Saved) {
                String which = entry.slot().index() == 0 ? "your last game" : "from this older autosave";
                boolean done = !console.confirm("Continue " + which + "?", true)
                        || recovery.load(entry.slot(), entry.slot().index() == 0);
                console.blankLine();
                if (done) {
                    return;
                }
            }
        }
    }

    void save() throws IOException {
        Map<Slot, SlotEntry> used = slotsInUse();
        List<Slot> slots = Stream.concat(
                        IntStream.range(0, session.kagari().manualSlots()).mapToObj(Slot::manual),
                        Stream.of(Slot.quick()))
                .toList();
        Map<String, Slot> keys = show("Save", slots, used);
        Slot slot = keys.get(pick("a slot's key: save there · Enter: cancel", keys.keySet()));
        boolean replaces = slot != null && used.containsKey(slot) && slot.kind() == Slot.Kind.MANUAL;
        if (slot != null && (!replaces || console.confirm("Replace the save in slot " + slot + "?", false))) {
            session.game().save(slot);
            console.print(Console.NOTICE, "Saved in slot " + slot + ".");
        }
    }

    void load() throws IOException {
        Map<Slot, SlotEntry> used = slotsInUse();
        if (used.isEmpty()) {
            console.print(Console.NOTICE, "There are no saves yet.");
            return;
        }
        Map<String, Slot> keys = show("Load", used.keySet(), used);
        var withDelete = new ArrayList<>(keys.keySet());
        withDelete.add(DELETE);
        String key = pick("a slot's key: load it · x: delete one · Enter: cancel", withDelete);
        SlotEntry entry = used.get(
                keys.get(key.equals(DELETE) ? pick("a slot's key: delete it · Enter: cancel", keys.keySet()) : key));
        if (entry != null && !key.equals(DELETE)) {
            recovery.load(whereNow(entry), true);
        } else if (entry != null && console.confirm("Delete slot " + entry.slot() + " for good?", false)) {
            session.kagari().delete(whereNow(entry));
            console.print(Console.NOTICE, "Deleted.");
        }
    }

    /** Another device or another copy of the game can change the slots while the player reads the page. */
    private Slot whereNow(SlotEntry shown) throws IOException {
        return session.kagari()
                .find(shown)
                .orElseThrow(
                        () -> new IOException("That save has just been replaced, so nothing was done. Look again."));
    }

    private Map<Slot, SlotEntry> slotsInUse() throws IOException {
        var used = new LinkedHashMap<Slot, SlotEntry>();
        session.kagari().slots().forEach(entry -> used.put(entry.slot(), entry));
        return used;
    }

    private Map<String, Slot> show(String title, Collection<Slot> slots, Map<Slot, SlotEntry> used) {
        console.print(Console.BOLD, title);
        var keys = new LinkedHashMap<String, Slot>();
        for (Slot slot : slots) {
            String key = slot.kind() == Slot.Kind.NAMED
                    ? "n"
                            + keys.values().stream()
                                    .filter(other -> other.kind() == Slot.Kind.NAMED)
                                    .count()
                    : slot.toString().replaceFirst("^([a-z])[a-z-]+", "$1");
            keys.put(key, slot);
            SlotEntry entry = used.get(slot);
            console.printClipped(
                    entry == null ? Console.FAINT : Console.PLAIN,
                    "%4s  %-9s %s"
                            .formatted(
                                    key,
                                    slot.kind() == Slot.Kind.MANUAL ? "slot " + slot : slot,
                                    entry == null ? "empty" : Captions.of(entry)));
            if (entry != null && entry.origin() != null) {
                console.printClipped(
                        Console.FAINT, " ".repeat(16) + entry.origin().why());
            }
        }
        return keys;
    }

    private String pick(String hint, Collection<String> keys) throws IOException {
        return console.pick(
                hint,
                Stream.concat(keys.stream(), Stream.of(Console.ENTER, Console.ESCAPE))
                        .toList());
    }
}
