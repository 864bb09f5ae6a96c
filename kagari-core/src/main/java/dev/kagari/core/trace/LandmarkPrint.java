package dev.kagari.core.trace;

import dev.kagari.api.story.Landmark;
import java.util.List;
import java.util.stream.Stream;

/**
 * A {@link Landmark} as a save holds it: with prints in place of its texts, and hashes in place of its terms.
 *
 * @param hasTwin whether its story has another like it, which may be the one that a patch has left
 */
public record LandmarkPrint(
        Landmark.Kind kind,
        String id,
        String place,
        List<Print> before,
        Print text,
        List<Print> after,
        List<Print> readers,
        List<String> logic,
        String condition,
        String shape,
        String stableId,
        boolean hasTwin,
        List<LandmarkPrint> options) {

    public static LandmarkPrint of(Landmark landmark) {
        return new LandmarkPrint(
                landmark.kind(),
                landmark.id(),
                landmark.place(),
                prints(landmark.before()),
                Print.of(landmark.text()),
                prints(landmark.after()),
                prints(landmark.readers()),
                landmark.logic().stream().map(Print::term).distinct().toList(),
                term(landmark.condition()),
                term(landmark.shape()),
                landmark.stableId(),
                false,
                landmark.options().stream().map(LandmarkPrint::of).toList());
    }

    /** An option of which only this much is known. */
    public static LandmarkPrint option(Print text, List<Print> after, List<String> logic, String stableId) {
        return new LandmarkPrint(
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

    public LandmarkPrint withTwin() {
        return new LandmarkPrint(
                kind, id, place, before, text, after, readers, logic, condition, shape, stableId, true, options);
    }

    /** Equal for two landmarks that read and act alike, wherever they stand. */
    public long digest() {
        long hash = Fnv.add(Fnv.add(Fnv.add(Fnv.START, kind.name().hashCode()), text.hashCode()), stableId.hashCode());
        hash = Fnv.add(Fnv.add(Fnv.add(hash, before.hashCode()), after.hashCode()), readers.hashCode());
        hash = Fnv.add(Fnv.add(hash, logic.hashCode()), condition.hashCode());
        for (LandmarkPrint option : options) {
            hash = 31 * hash + option.digest();
        }
        return hash;
    }

    /** Its own terms and its options'. */
    public List<String> allLogic() {
        return Stream.concat(logic.stream(), options.stream().flatMap(option -> option.logic.stream()))
                .toList();
    }

    /** Whether the story asks if the player has been here, or has taken one of its options. */
    public boolean isRead() {
        return !readers.isEmpty() || options.stream().anyMatch(LandmarkPrint::isRead);
    }

    private static String term(String term) {
        return term.isEmpty() ? "" : Print.term(term);
    }

    private static List<Print> prints(List<String> texts) {
        return texts.stream().map(Print::of).toList();
    }
}
