package dev.kagari.core.match;

import dev.kagari.core.trace.LandmarkFingerprint;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which new landmark each old one has become, as far as that is known. Each has one partner at most. */
final class Pairing {
    private final Map<String, LandmarkFingerprint> counterparts = new HashMap<>();
    private final Map<String, LandmarkFingerprint> claims = new HashMap<>();
    private final Set<String> byPosition = new HashSet<>();
    private final Set<String> undecided = new HashSet<>();

    void pair(LandmarkFingerprint old, LandmarkFingerprint now) {
        counterparts.put(old.id(), now);
        claims.put(now.id(), old);
    }

    /** For two whose words say nothing. */
    void pairByPosition(LandmarkFingerprint old, LandmarkFingerprint now) {
        pair(old, now);
        byPosition.add(old.id());
    }

    /** Notes that a landmark may well be there, but that there is no telling where. */
    void markUndecided(LandmarkFingerprint old) {
        undecided.add(old.id());
    }

    @Nullable
    LandmarkFingerprint counterpartOf(String old) {
        return counterparts.get(old);
    }

    @Nullable
    LandmarkFingerprint originalOf(String now) {
        return claims.get(now);
    }

    boolean isOpen(LandmarkFingerprint old) {
        return !counterparts.containsKey(old.id());
    }

    boolean isFree(LandmarkFingerprint now) {
        return !claims.containsKey(now.id());
    }

    boolean isByPosition(String old) {
        return byPosition.contains(old);
    }

    boolean isUndecided(LandmarkFingerprint old) {
        return isOpen(old) && undecided.contains(old.id());
    }
}
