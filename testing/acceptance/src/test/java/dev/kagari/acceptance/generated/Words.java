package dev.kagari.acceptance.generated;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;

/** Makes up prose and names. Small vocabularies make texts resemble each other, as an author's do. */
final class Words {
    private static final List<String> PEOPLE = list("thief dog miller widow guard priest smuggler clerk ferryman child"
            + " captain beggar doctor stranger judge cook shepherd spy poet tinker nurse hunter monk sailor");
    private static final List<String> THINGS = list("lantern door letter bell rope map coin window bridge fire ledger"
            + " key boat gate mirror barrel clock cart knife well candle ladder banner chest");
    private static final List<String> PLACES = list("cellar harbour market tower forest chapel mill road garden attic"
            + " square marsh inn quarry library stable");
    private static final List<String> QUALITIES =
            list("old cold quiet broken narrow pale heavy distant wet crooked bright empty dusty small grey strange");
    private static final List<String> DEEDS = list("watches mends hides drops lifts studies passes finds guards sells");
    private static final List<String> ACTS = list("Take Open Burn Study Hide Mend Sell Move Search Break");
    private static final List<String> VERDICTS = list("spare feed follow trust pay warn help");

    private final Random random;
    private final Set<String> used = new HashSet<>();

    Words(Random random) {
        this.random = random;
    }

    private static List<String> list(String words) {
        return List.of(words.split(" ", -1));
    }

    <T> T any(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private String unused(Supplier<String> maker) {
        String made = maker.get();
        while (!used.add(made)) {
            made = maker.get();
        }
        return made;
    }

    String line() {
        return unused(() -> switch (random.nextInt(5)) {
            case 0 -> "The %s %s the %s %s.".formatted(any(PEOPLE), any(DEEDS), any(QUALITIES), any(THINGS));
            case 1 -> "In the %s, the %s is %s.".formatted(any(PLACES), any(THINGS), any(QUALITIES));
            case 2 -> "You think of the %s and the %s %s.".formatted(any(PEOPLE), any(QUALITIES), any(PLACES));
            case 3 -> "Someone %s a %s near the %s.".formatted(any(DEEDS), any(THINGS), any(PLACES));
            default -> "No %s has come to this %s %s in years.".formatted(any(PEOPLE), any(QUALITIES), any(PLACES));
        });
    }

    String option() {
        return unused(() -> random.nextInt(3) == 0
                ? "Ask the %s about the %s".formatted(any(PEOPLE), any(THINGS))
                : "%s the %s".formatted(any(ACTS), any(THINGS)));
    }

    /** Whom a decision is about. It also names the decision's variable. */
    String topic() {
        return unused(() -> random.nextInt(8) == 0 ? any(QUALITIES) + " " + any(PEOPLE) : any(PEOPLE));
    }

    String question(String topic) {
        return "Will you %s the %s?".formatted(any(VERDICTS), topic);
    }

    String name() {
        return unused(() -> any(QUALITIES) + "_" + any(random.nextBoolean() ? PLACES : THINGS));
    }

    /** Keeps every word, and adds a few. */
    String rewordLightly(String text) {
        char last = text.charAt(text.length() - 1);
        int end = Character.isLetter(last) ? text.length() : text.length() - 1;
        return text.substring(0, end) + any(List.of(", then", " now", " after all", " for once")) + text.substring(end);
    }

    /** Replaces every word with one of a made-up language. */
    static String translate(String text) {
        String from = "aeioubcdfghjklmnpqrstvwxyz";
        String to = "ouaeiptkvzrgdnblsxmhfwjqcy";
        var translated = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            int index = from.indexOf(Character.toLowerCase(letter));
            char other = index < 0 ? letter : to.charAt(index);
            translated.append(Character.isUpperCase(letter) ? Character.toUpperCase(other) : other);
        }
        return translated.toString();
    }
}
