package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static dev.kagari.engines.ink.SavedState.objects;
import static dev.kagari.engines.ink.SavedState.text;
import static dev.kagari.engines.ink.SavedState.threadsOf;

import dev.kagari.api.story.Carrying;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.landmarks.Landmark;
import dev.kagari.api.story.landmarks.LandmarkMapping;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What has become of the positions in a {@link NativeState}. The only evidence is the text of the saved line or options.
 * Everything else keeps its position, as it would in ink itself.
 */
final class NativeStateMapping implements Carrying, LandmarkMapping {
    private static final Pattern OPTION = Pattern.compile("(.*)/#([0-9]{1,6})");

    private static final int FARTHEST = 100;
    private static final int TELLING_LENGTH = 12;

    private final InkStory story;
    private final InkLandmarks landmarks;
    private final UnaryOperator<String> rename;
    private final Host host;
    private final List<String> offered = new ArrayList<>();
    private final Map<String, String> found = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private boolean isInPlace = true;

    NativeStateMapping(InkStory story, Map<String, Object> flow, UnaryOperator<String> rename, Host host) {
        this.story = story;
        this.rename = rename;
        this.host = host;
        landmarks = story.landmarkIndex();
        List<Map<String, Object>> choices = objects(flow.get("currentChoices"));
        for (Map<String, Object> choice : choices) {
            String path = text(choice, "targetPath");
            offered.add(locate(
                    InkLandmarks.ofCount(path),
                    path,
                    text(choice, "text"),
                    landmarks.all(Landmark.Kind.MENU).flatMap(menu -> menu.options.stream())));
        }
        String previous = threadsOf(flow).isEmpty() ? "" : text(threadsOf(flow).get(0), "previousContentObject");
        if (choices.isEmpty() && !previous.isEmpty()) {
            locate(InkLandmarks.ofLine(previous), previous, shownText(flow), landmarks.all(Landmark.Kind.LINE));
        }
        for (Map.Entry<String, String> option : Map.copyOf(found).entrySet()) {
            Matcher old = OPTION.matcher(option.getKey());
            if (old.matches()) {
                landmarks
                        .menuOf(option.getValue())
                        .ifPresent(menu -> found.putIfAbsent(InkLandmarks.ofMenu(old.group(1)), menu.id));
            }
        }
    }

    /** Whether nothing shows that the saved line or options have moved. */
    boolean isInPlace() {
        return isInPlace;
    }

    boolean isUnconditional(String target) {
        return landmarks
                .find(InkLandmarks.ofCount(target))
                .filter(option -> option.condition.isEmpty())
                .isPresent();
    }

    List<String> notes() {
        return notes;
    }

    /** Today's ID: of the one with this text, nearest first; or else of the one at this position; or the empty text. */
    private String locate(String id, String path, String shown, Stream<MutableLandmark> candidates) {
        String words = shown.strip();
        MutableLandmark there = landmarks.find(rename(id)).orElse(null);
        String place = story.map().placeAlong(rename(path));
        // A line may begin with the words of an option, or of a line that was glued to it.
        List<MutableLandmark> alike = candidates
                .filter(other -> !other.text.isBlank()
                        && ((other.kind == Landmark.Kind.LINE && other.text.length() >= TELLING_LENGTH)
                                ? words.endsWith(other.text.strip())
                                : words.equals(other.text.strip())))
                .collect(toImmutableList());
        List<MutableLandmark> near =
                alike.stream().filter(other -> other.place.equals(place)).collect(toImmutableList());
        // A text that is put together in play matches none, and another knot's is evidence only if this knot is gone.
        List<MutableLandmark> likely = place == null ? alike : near;
        MutableLandmark now = likely.contains(there) || likely.isEmpty()
                ? there
                : likely.size() == 1 ? likely.get(0) : nearest(likely, id);
        isInPlace &= now != null && now.id.equals(id);
        if (now != null) {
            found.put(id, now.id);
        }
        return now == null ? "" : now.id;
    }

    private static MutableLandmark nearest(List<MutableLandmark> likely, String id) {
        return likely.stream()
                .max(Comparator.comparingInt(other -> commonPrefix(other.id, id)))
                .orElseThrow();
    }

    private static String shownText(Map<String, Object> flow) {
        var text = new StringBuilder();
        boolean isTag = false;
        for (Object piece : flow.get("outputStream") instanceof List<?> pieces ? pieces : List.of()) {
            isTag = "#".equals(piece) || (isTag && !"/#".equals(piece));
            if (!isTag && piece instanceof String words && words.startsWith("^")) {
                text.append(words, 1, words.length());
            }
        }
        return text.toString();
    }

    @Override
    public Optional<String> counterpart(String landmark) {
        return Optional.ofNullable(found.get(landmark))
                .or(() -> Optional.of(besideTheOffered(landmark).orElseGet(() -> rename(landmark)))
                        .filter(id -> !found.containsValue(id)))
                .filter(id -> landmarks.find(id).isPresent());
    }

    /** A used option of the saved menu has moved as far as the nearest one that is on offer, by preference the next. */
    private Optional<String> besideTheOffered(String landmark) {
        Matcher used = OPTION.matcher(landmark);
        for (int distance = 1; used.matches() && distance <= FARTHEST; distance++) {
            for (int step : List.of(distance, -distance)) {
                Matcher now = OPTION.matcher(
                        found.getOrDefault(used.group(1) + "/#" + (Integer.parseInt(used.group(2)) + step), ""));
                if (now.matches()) {
                    return Optional.of(now.group(1) + "/#" + (Integer.parseInt(now.group(2)) - step));
                }
            }
        }
        return Optional.empty();
    }

    @Override
    public boolean describes(String landmark) {
        return false;
    }

    @Override
    public Optional<String> successor(String landmark) {
        return Optional.empty();
    }

    @Override
    public Optional<String> predecessor(String line) {
        return Optional.empty();
    }

    @Override
    public List<String> offered() {
        return offered;
    }

    /** ink saves after it has given the line out. */
    @Override
    public boolean isPastLine() {
        return true;
    }

    @Override
    public String rename(String name) {
        return rename.apply(name);
    }

    @Override
    public void note(String sentence) {
        notes.add(sentence);
    }

    @Override
    public Host host() {
        return host;
    }

    @Override
    public LandmarkMapping landmarks() {
        return this;
    }

    private static int commonPrefix(String one, String other) {
        int length = 0;
        while (length < Math.min(one.length(), other.length()) && one.charAt(length) == other.charAt(length)) {
            length++;
        }
        return length;
    }
}
