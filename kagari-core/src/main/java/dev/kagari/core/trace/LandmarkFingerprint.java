package dev.kagari.core.trace;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.story.landmarks.Landmark;
import java.util.List;
import java.util.stream.Stream;

/**
 * A {@link Landmark} as a save holds it: with prints in place of its texts, and hashes in place of its terms.
 *
 * @param hasLookalike whether its story has another like it, which may be the one that a patch has left
 */
public record LandmarkFingerprint(
        Landmark.Kind kind,
        String id,
        String place,
        List<TextFingerprint> before,
        TextFingerprint text,
        List<TextFingerprint> after,
        List<TextFingerprint> readers,
        List<String> logic,
        String condition,
        String shape,
        String stableId,
        boolean hasLookalike,
        List<LandmarkFingerprint> options) {

    public static LandmarkFingerprint of(Landmark landmark) {
        return new LandmarkFingerprint(
                landmark.kind(),
                landmark.id(),
                landmark.place(),
                prints(landmark.before()),
                TextFingerprint.of(landmark.text()),
                prints(landmark.after()),
                prints(landmark.readers()),
                landmark.logic().stream().map(TextFingerprint::term).distinct().collect(toImmutableList()),
                term(landmark.condition()),
                term(landmark.shape()),
                landmark.stableId(),
                false,
                landmark.options().stream().map(LandmarkFingerprint::of).collect(toImmutableList()));
    }

    /** An option of which only this much is known. */
    public static LandmarkFingerprint option(
            TextFingerprint text, List<TextFingerprint> after, List<String> logic, String stableId) {
        return new LandmarkFingerprint(
                Landmark.Kind.OPTION,
                "",
                "",
                List.of(),
                text,
                after,
                List.of(),
                logic,
                "",
                "",
                stableId,
                false,
                List.of());
    }

    public LandmarkFingerprint withLookalike() {
        return new LandmarkFingerprint(
                kind, id, place, before, text, after, readers, logic, condition, shape, stableId, true, options);
    }

    /** Equal for two landmarks that read and act alike, wherever they stand. */
    public long digest() {
        long hash = Fnv.add(Fnv.add(Fnv.add(Fnv.START, kind.name().hashCode()), text.hashCode()), stableId.hashCode());
        hash = Fnv.add(Fnv.add(Fnv.add(hash, before.hashCode()), after.hashCode()), readers.hashCode());
        hash = Fnv.add(Fnv.add(hash, logic.hashCode()), condition.hashCode());
        for (LandmarkFingerprint option : options) {
            hash = 31 * hash + option.digest();
        }
        return hash;
    }

    /** Its own terms and its options'. */
    public List<String> allLogic() {
        return Stream.concat(logic.stream(), options.stream().flatMap(option -> option.logic.stream()))
                .collect(toImmutableList());
    }

    /** Whether the story asks if the player has been here, or has taken one of its options. */
    public boolean isRead() {
        return !readers.isEmpty() || options.stream().anyMatch(LandmarkFingerprint::isRead);
    }

    private static String term(String term) {
        return term.isEmpty() ? "" : TextFingerprint.term(term);
    }

    private static List<TextFingerprint> prints(List<String> texts) {
        return texts.stream().map(TextFingerprint::of).collect(toImmutableList());
    }
}
