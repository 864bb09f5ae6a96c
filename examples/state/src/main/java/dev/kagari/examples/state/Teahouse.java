package dev.kagari.examples.state;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Kagari;
import dev.kagari.api.Value;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.Element;
import dev.kagari.api.state.Namespace;
import dev.kagari.api.state.SavedGame;
import dev.kagari.api.state.Stateful;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A scene whose parts keep their own state. Kagari collects it at each line, and puts it back on a load or a return. */
public final class Teahouse implements Terminal.Game {
    /** A part whose state is a list of words. */
    private static final class Words implements Stateful {
        final Deque<String> words = new ArrayDeque<>();

        Words(String... authored) {
            words.addAll(List.of(authored));
        }

        void set(String word) {
            words.clear();
            words.add(word);
        }

        @Override
        public Value save() {
            return new Value.Items(words.stream().map(Value::of).toList());
        }

        @Override
        public void restore(Value state) {
            words.clear();
            state.asItems().values().forEach(word -> words.add(word.asText()));
        }

        @Override
        public String toString() {
            return words.isEmpty() ? "nothing" : String.join(", ", words);
        }
    }

    /** With options, it calls the action that the player picks. Then it goes on to the next, if there is one. */
    private record Action(
            String speaker,
            String text,
            Runnable effect,
            List<String> options,
            @Nullable String next) {}

    private final Words hostsFace = new Words("polite");
    private final Words catsPlace = new Words("asleep");
    private final Words music = new Words("silence");
    private final Words backdrop = new Words("street");
    private final Words stack = new Words();
    private final Words weather = new Words();

    private final SavedGame game;
    private final Namespace player;
    private final Namespace table;
    private final Element host;
    private final Element cat;
    private final Map<String, Action> script = Map.of(
            "arrive", new Action("You", "Rain, and one lit door.", () -> weather.set("rain"), List.of(), "welcome"),
            "welcome",
                    new Action(
                            "Host", "Sit anywhere the cat is not.", this::enter, List.of("drink", "stroke"), "leave"),
            "drink", new Action("Host", "Roasted barley. It tastes of warm bread.", this::drink, List.of(), null),
            "stroke", new Action("Host", "Now you have done it.", this::stroke, List.of(), null),
            "leave", new Action("You", "The rain has stopped. The end.", this::leave, List.of(), null));

    Teahouse(Kagari kagari) {
        game = kagari.startSavedGame(SavedGame.Options.DEFAULT.withStory("teahouse-1", script::containsKey));
        player = game.persistent("player", Map.of("warmth", Value.of(0)));
        table = game.local("teahouse", Map.of("cups", Value.of(0)));
        host = game.element("host", hostsFace);
        cat = game.element("cat", catsPlace);
        game.service("music", music);
        game.stage(backdrop);
        game.stacks(stack, weather);
    }

    public static void main(String[] arguments) throws IOException {
        try (Kagari kagari = Terminal.open("teahouse", arguments)) {
            var scene = new Teahouse(kagari);
            System.out.println("Enter goes on. \"log\" lists the lines so far, and \"back N\" returns to one.");
            Terminal.play(scene.saves(), scene);
        }
    }

    SavedGame saves() {
        return game;
    }

    @Override
    public void begin() {
        stack.set("arrive");
        show();
    }

    @Override
    public String screen() {
        return "\n[%s | %s | %s | host %s | cat %s | cups %s | warmth %s]\n%s: %s%s"
                .formatted(
                        backdrop,
                        weather,
                        music,
                        hostsFace,
                        catsPlace,
                        table.get("cups").asInt(),
                        player.get("warmth").asInt(),
                        current().speaker(),
                        current().text(),
                        Terminal.numbered(current().options()));
    }

    @Override
    public boolean act(String input) {
        if (input.equals("log")) {
            System.out.println(Terminal.numbered(
                    game.backlog().stream().map(BacklogLine::text).toList()));
            return true;
        } else if (input.startsWith("back ")) {
            return Terminal.pick(game.backlog(), input.substring("back ".length()))
                    .map(line -> game.restoreToHistory(line.token()))
                    .orElse(false);
        }
        Action shown = current();
        Optional<String> called = Terminal.pick(shown.options(), input);
        boolean isLast = shown.next() == null && stack.words.size() == 1;
        if (shown.options().isEmpty() ? isLast || !input.isEmpty() : called.isEmpty()) {
            return false;
        }
        stack.words.pop();
        Optional.ofNullable(shown.next()).ifPresent(stack.words::push);
        called.ifPresent(stack.words::push);
        show();
        return true;
    }

    /** The effect comes before the commit, so a load never runs it again. */
    private void show() {
        current().effect().run();
        game.commitLine(stack.words.element(), current().speaker(), current().text(), Value.NULL);
    }

    private Action current() {
        return requireNonNull(script.get(stack.words.element()));
    }

    private void enter() {
        backdrop.set("teahouse");
        music.set("koto");
    }

    private void drink() {
        table.set("cups", Value.of(table.get("cups").asInt() + 1));
        player.set("warmth", Value.of(player.get("warmth").asInt() + 2));
        hostsFace.set("smiling");
        host.markDirty();
    }

    private void stroke() {
        player.set("warmth", Value.of(player.get("warmth").asInt() + 1));
        catsPlace.set("on your lap");
        cat.markDirty();
    }

    private void leave() {
        game.leaveScene("teahouse", host, cat);
        backdrop.set("street");
        music.set("silence");
        weather.words.clear();
    }
}
