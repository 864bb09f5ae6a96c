package dev.kagari.core.sync;

import dev.kagari.api.storage.Key;
import dev.kagari.api.sync.CopyReport;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.storage.BackendHandle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Copies a game's saves from one store to another, several players at a time, and reads each write back. */
public record StoreCopy(BackendHandle from, BackendHandle to, Key targetGame) {
    private static final int PLAYERS_AT_A_TIME = 8;

    /** The source could be listed, and then a read or a write failed. */
    public static final class Stopped extends IOException {
        private static final long serialVersionUID = 1L;

        Stopped(String message, IOException cause) {
            super(message, cause);
        }
    }

    /** Copies what is under the prefix, which is a game's or one of its players'. */
    public CopyReport run(Key prefix, Predicate<Key> which, Consumer<CopyReport> progress) throws IOException {
        var byPlayer = new LinkedHashMap<PlayerKeys, List<Key>>();
        for (Key key : from.list(prefix)) {
            PlayerKeys.holding(key)
                    .filter(player -> !key.isUnder(player.synced()) && PlayerKeys.isStoredName(key) && which.test(key))
                    .ifPresent(player -> byPlayer.computeIfAbsent(player, same -> new ArrayList<>())
                            .add(key));
        }
        var tally =
                new CopyTally(byPlayer.values().stream().mapToInt(List::size).sum(), progress);
        BackendHandle verified = to.observedBy(this::verify);
        try {
            to.tasks().forEach(byPlayer.entrySet(), PLAYERS_AT_A_TIME, player -> {
                var target =
                        new PlayerKeys(targetGame.child(player.getKey().prefix().name()));
                new PlayerCopy(from, player.getKey(), verified, target, tally).copy(player.getValue(), which);
            });
        } catch (IOException e) {
            throw new Stopped(
                    String.format(
                            "The copy stopped after %s of %s. %s Run it again to go on from there.",
                            tally.report().done(), tally.report().total(), e.getMessage()),
                    e);
        }
        return tally.report();
    }

    private void verify(Key key, byte[] written, boolean succeeded) throws IOException {
        if (succeeded
                && to.read(key)
                        .filter(stored -> Arrays.equals(stored.bytes(), written))
                        .isEmpty()) {
            throw new IOException(
                    String.format("\"%s\" does not give back %s as it was written. Check that store.", to.name(), key));
        }
    }
}
