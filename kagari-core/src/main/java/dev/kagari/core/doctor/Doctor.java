package dev.kagari.core.doctor;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.check.Checkup;
import dev.kagari.api.check.Finding;
import dev.kagari.api.storage.Key;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.storage.BackendHandle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks each player of a wiring, and repairs what it can.
 *
 * @param only the one player to check, or null for all that the backends hold under {@code game}
 */
public record Doctor(
        List<BackendHandle> backends, Key game, @Nullable PlayerKeys only, Function<PlayerKeys, PlayerCheck> checks) {
    public Checkup run(boolean repairs) {
        var findings = new ArrayList<Finding>();
        Set<PlayerKeys> players = only == null ? players(findings) : Set.of(only);
        int verified = 0;
        for (PlayerKeys player : players) {
            try (PlayerCheck check = checks.apply(player)) {
                verified += repairs ? repair(check, findings) : check.verify(findings::add);
            }
        }
        return new Checkup(players.size(), verified, withOneFailureEach(findings));
    }

    private static int repair(PlayerCheck check, List<Finding> findings) {
        var before = new ArrayList<Finding>();
        var done = new ArrayList<Finding>();
        var after = new ArrayList<Finding>();
        int readable = check.verify(before::add);
        check.repair(done::add);
        if (before.isEmpty() && done.isEmpty() && !check.isSynced()) {
            return readable;
        }
        readable = check.verify(after::add);
        Stream.of(done, repairedBySyncing(before, done, after), after).forEach(findings::addAll);
        return readable;
    }

    private Set<PlayerKeys> players(List<Finding> findings) {
        var players = new TreeSet<PlayerKeys>(
                Comparator.comparing(player -> player.prefix().path()));
        for (BackendHandle backend : backends) {
            try {
                backend.list(game).forEach(key -> PlayerKeys.holding(key).ifPresent(players::add));
            } catch (IOException e) {
                findings.add(
                        new Finding(Finding.Kind.FAILED, backend.name(), game.path(), String.valueOf(e.getMessage())));
            }
        }
        return players;
    }

    /** Those that were unreadable and no longer are, though no repair names them. */
    private static List<Finding> repairedBySyncing(List<Finding> before, List<Finding> done, List<Finding> after) {
        Set<String> named =
                Stream.concat(done.stream(), after.stream()).map(Finding::place).collect(Collectors.toSet());
        return before.stream()
                .filter(finding -> finding.kind() == Finding.Kind.UNREADABLE && !named.contains(finding.place()))
                .filter(finding -> after.stream()
                        .noneMatch(failure -> failure.kind() == Finding.Kind.FAILED
                                && failure.store().equals(finding.store())))
                .map(finding -> new Finding(
                        Finding.Kind.REPAIRED,
                        finding.store(),
                        finding.place(),
                        "It was damaged, and a valid copy has taken its place."))
                .collect(toImmutableList());
    }

    /** A store that is unreachable fails for every player, in the same words. */
    private static List<Finding> withOneFailureEach(List<Finding> findings) {
        var failed = new HashSet<List<String>>();
        return findings.stream()
                .filter(finding ->
                        finding.kind() != Finding.Kind.FAILED || failed.add(List.of(finding.store(), finding.detail())))
                .collect(toImmutableList());
    }
}
