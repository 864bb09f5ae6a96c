package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;

import com.bladecoder.ink.runtime.ChoicePoint;
import com.bladecoder.ink.runtime.Container;
import com.bladecoder.ink.runtime.ControlCommand.CommandType;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.StringValue;
import com.bladecoder.ink.runtime.VariableReference;
import dev.kagari.api.story.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lines and menus of compiled ink. A sequence's or a condition's own words count as a line of their own. */
final class InkSites {
    // Compiled ink does not keep the order of its knots. The compiler's own names, such as c-10, go by their numbers.
    static final Comparator<String> NAME_ORDER = Comparator.<String, String>comparing(
                    name -> name.replaceFirst("-?[0-9]+$", ""))
            .thenComparingInt(String::length)
            .thenComparing(Comparator.naturalOrder());

    private final StoryMap map;
    private final Map<String, List<StoryMap.OptionSite>> menus;
    private final List<Site> all = new ArrayList<>();
    private final IdentityHashMap<RTObject, Integer> byPiece = new IdentityHashMap<>();
    private final Map<String, Integer> byMenu = new HashMap<>();

    InkSites(Container root, StoryMap map) {
        this.map = map;
        menus = map.menus();
        walk(root);
    }

    List<Site> all() {
        return List.copyOf(all);
    }

    List<Integer> ofLine(List<RTObject> output) {
        return known(output.stream().map(byPiece::get));
    }

    /** {@code targets} are the paths that the options lead to. */
    List<Integer> ofChoice(Stream<String> targets) {
        return known(targets.map(StoryMap::menuOf).map(byMenu::get));
    }

    private static List<Integer> known(Stream<Integer> indexes) {
        return indexes.filter(Objects::nonNull).distinct().collect(toImmutableList());
    }

    private void walk(Container container) {
        var line = new Line(map.placeOf(container));
        int stringDepth = 0;
        for (RTObject item : container.getContent()) {
            stringDepth += AuthoredText.is(item, CommandType.BeginString) ? 1 : 0;
            stringDepth -= AuthoredText.is(item, CommandType.EndString) ? 1 : 0;
            if (stringDepth > 0) {
                continue;
            }
            if (item instanceof ChoicePoint option) {
                line.end();
                addMenu(StoryMap.menuOf(map.targetOf(option)));
            } else if (item instanceof Container inner) {
                line.gap();
                walk(inner);
            } else {
                line.add(item);
            }
        }
        line.end();
        container.getNamedOnlyContent().entrySet().stream()
                .sorted(Map.Entry.comparingByKey(NAME_ORDER))
                .forEach(named -> walk((Container) named.getValue()));
    }

    private void addMenu(String path) {
        List<StoryMap.OptionSite> options = menus.getOrDefault(path, List.of()).stream()
                .filter(option -> !option.fallback())
                .collect(toImmutableList());
        if (!options.isEmpty() && byMenu.putIfAbsent(path, all.size()) == null) {
            all.add(Site.choice(
                    options.get(0).place(),
                    options.stream().map(option -> option.label().text()).collect(toImmutableList())));
        }
    }

    /** Gathers the pieces of one written line after another. */
    private final class Line {
        private final String place;
        private final StringBuilder text = new StringBuilder();
        private final List<String> tags = new ArrayList<>();
        private final StringBuilder written = new StringBuilder();
        private @Nullable RTObject previous;
        private boolean inTag;
        private int index = -1;

        Line(String place) {
            this.place = place;
        }

        void add(RTObject item) {
            if (AuthoredText.is(item, CommandType.BeginTag) || AuthoredText.is(item, CommandType.EndTag)) {
                inTag = AuthoredText.is(item, CommandType.BeginTag);
            } else if (AuthoredText.is(item, CommandType.EvalOutput)) {
                if (previous instanceof VariableReference variable && variable.getName() != null) {
                    written.append('{').append(variable.getName()).append('}');
                    addGap(text);
                } else {
                    gap();
                }
            } else if (item instanceof StringValue words) {
                add(words);
            }
            previous = item;
        }

        private void add(StringValue words) {
            if (inTag) {
                tags.add(words.getValue());
            } else if (words.getValue().equals("\n")) {
                end();
            } else {
                text.append(words.getValue());
                written.append(words.getValue());
                if (words.isNonWhitespace()) {
                    // It takes its place now, ahead of the words that are nested in it.
                    if (index < 0) {
                        index = all.size();
                        all.add(Site.line(place, null, ""));
                    }
                    byPiece.put(words, index);
                }
            }
        }

        void gap() {
            addGap(text);
            addGap(written);
        }

        private static void addGap(StringBuilder line) {
            if (line.length() > 0 && line.charAt(line.length() - 1) != '…') {
                line.append('…');
            }
        }

        void end() {
            if (index >= 0) {
                all.set(
                        index,
                        Site.line(
                                        place,
                                        InkTags.value(tags, "speaker"),
                                        text.toString().trim())
                                .writtenAs(written.toString().trim()));
            }
            index = -1;
            text.setLength(0);
            written.setLength(0);
            tags.clear();
        }
    }
}
