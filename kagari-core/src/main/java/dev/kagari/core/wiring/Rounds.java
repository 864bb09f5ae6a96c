package dev.kagari.core.wiring;

import dev.kagari.api.WiringException;
import dev.kagari.api.check.Checkup;
import dev.kagari.api.check.Finding;
import dev.kagari.api.storage.Key;
import dev.kagari.core.doctor.Patient;
import dev.kagari.core.io.Depot;
import dev.kagari.core.store.Namespace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The doctor's visit to each player of a wiring. */
record Rounds(Hub hub, Choices choices) {
    Checkup make(boolean repairs) {
        for (Plan.Site site : choices.plan().sites.values()) {
            if (site.backend().provider().livesForOneVisit()
                    && !choices.backends().containsKey(site.name())) {
                throw new WiringException(
                        "The saves of \"%s\" lie with each player, out of the doctor's reach. Use a wiring without it."
                                .formatted(site.name()));
            }
        }
        var findings = new ArrayList<Finding>();
        Set<Namespace> players = players(findings);
        int verified = 0;
        for (Namespace player : players) {
            verified +=
                    hub.examine(player, patient -> repairs ? treat(patient, findings) : patient.verify(findings::add));
        }
        return new Checkup(players.size(), verified, withOneFailureEach(findings));
    }

    private static int treat(Patient patient, List<Finding> findings) {
        var before = new ArrayList<Finding>();
        var done = new ArrayList<Finding>();
        var after = new ArrayList<Finding>();
        patient.verify(before::add);
        patient.repair(done::add);
        int sound = patient.verify(after::add);
        Stream.of(done, mendedBySyncing(before, done, after), after).forEach(findings::addAll);
        return sound;
    }

    private Set<Namespace> players(List<Finding> findings) {
        var players = new TreeSet<Namespace>(
                Comparator.comparing(player -> player.prefix().path()));
        if (choices.player() != null) {
            players.add(Namespace.of(choices.game(), choices.player()));
            return players;
        }
        Key game = Namespace.ofGame(choices.game());
        for (Depot depot : hub.depots()) {
            try {
                depot.list(game).forEach(key -> Namespace.holding(key).ifPresent(players::add));
            } catch (IOException e) {
                findings.add(
                        new Finding(Finding.Kind.FAILED, depot.name(), game.path(), String.valueOf(e.getMessage())));
            }
        }
        return players;
    }

    /** Those that were unreadable and no longer are, though no repair names them. */
    private static List<Finding> mendedBySyncing(List<Finding> before, List<Finding> done, List<Finding> after) {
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
                        "It was damaged, and a sound copy has taken its place."))
                .toList();
    }

    /** A store that is away fails for every player, in the same words. */
    private static List<Finding> withOneFailureEach(List<Finding> findings) {
        var failed = new HashSet<List<String>>();
        return findings.stream()
                .filter(finding ->
                        finding.kind() != Finding.Kind.FAILED || failed.add(List.of(finding.store(), finding.detail())))
                .toList();
    }
}
