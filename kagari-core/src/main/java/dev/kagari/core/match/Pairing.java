package dev.kagari.core.match;

import dev.kagari.core.trace.LandmarkPrint;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which new landmark each old one has become, as far as that is known. Each has one partner at most. */
final class Pairing {
    private final Map<String, LandmarkPrint> heirs = new HashMap<>();
    private final Map<String, LandmarkPrint> claims = new HashMap<>();
    private final Set<String> byPosition = new HashSet<>();
    private final Set<String> undecided = new HashSet<>();

    void pair(LandmarkPrint old, LandmarkPrint now) {
        heirs.put(old.id(), now);
        claims.put(now.id(), old);
    }

    /** For two whose words say nothing. */
    void pairByPosition(LandmarkPrint old, LandmarkPrint now) {
        pair(old, now);
        byPosition.add(old.id());
    }

    /** Notes that a landmark may well be there, but that there is no telling where. */
    void markUndecided(LandmarkPrint old) {
        undecided.add(old.id());
    }

    @Nullable
    LandmarkPrint heirOf(String old) {
        return heirs.get(old);
    }

    @Nullable
    LandmarkPrint claimantOf(String now) {
        return claims.get(now);
    }

    boolean isOpen(LandmarkPrint old) {
        return !heirs.containsKey(old.id());
    }

    boolean isFree(LandmarkPrint now) {
        return !claims.containsKey(now.id());
    }

    boolean isByPosition(String old) {
        return byPosition.contains(old);
    }

    boolean isUndecided(LandmarkPrint old) {
        return isOpen(old) && undecided.contains(old.id());
    }
}
