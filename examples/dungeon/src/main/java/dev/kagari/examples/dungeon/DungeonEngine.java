package dev.kagari.examples.dungeon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.Option;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Opening;
import dev.kagari.api.story.Run;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.api.story.StoryEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.stream.Stream;

/** Plays a file that names one room on each line. It has no code for saving: a save is the seed and the commands. */
public final class DungeonEngine implements StoryEngine {
    private static final List<Option> COMMANDS = Stream.of("Fight", "Sneak", "Rest")
            .map(command -> new Option(command, true, command, List.of(), null))
            .toList();

    @Override
    public String name() {
        return "dungeon";
    }

    @Override
    public List<String> extensions() {
        return List.of(".dungeon");
    }

    @Override
    public Story read(Path file) throws IOException {
        String text = new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
        List<String> rooms =
                text.lines().map(String::strip).filter(room -> !room.isEmpty()).toList();
        if (rooms.isEmpty() || text.contains("\0") || text.contains("\uFFFD")) {
            throw new StoryException(
                    StoryException.Kind.INVALID, file + " names no rooms in UTF-8. Write one on each line.");
        }
        return new Dungeon(name(), Story.hashOf(String.join("\n", rooms).getBytes(UTF_8)), rooms);
    }

    private record Dungeon(String engine, String hash, List<String> rooms) implements Story {
        @Override
        public Run start(Opening opening, Host host) {
            if (opening.entry() != null) {
                throw new StoryException(StoryException.Kind.MISSING_ENTRY, "A dungeon has one entrance. Name none.");
            }
            return new Descent(rooms, new Random(opening.seed()));
        }
    }

    private static final class Descent implements Run {
        private final List<String> rooms;
        private final Random dice;
        private final Queue<String> lines = new ArrayDeque<>();
        private int depth;
        private int health = 12;
        private int gold;

        Descent(List<String> rooms, Random dice) {
            this.rooms = rooms;
            this.dice = dice;
            lines.add("Something stirs in " + rooms.get(0) + ".");
        }

        @Override
        public Step advance() {
            String room = rooms.get(Math.min(depth, rooms.size() - 1));
            if (!lines.isEmpty()) {
                return new Step.Line(room, null, lines.remove());
            }
            // With an ID, a load finds this choice again after a patch.
            return health <= 0 || depth == rooms.size()
                    ? new Step.End(List.of())
                    : new Step.Choice(room, room, COMMANDS, List.of());
        }

        @Override
        public void choose(int option) {
            int roll = 1 + dice.nextInt(6);
            switch (COMMANDS.get(option).id()) {
                case "Fight" -> goDeeper(roll, 10 * roll);
                case "Sneak" -> goDeeper(roll / 3, 0);
                default -> {
                    health += roll - 3;
                    lines.add(roll < 3 ? "It finds you asleep." : "You rest.");
                }
            }
            if (health <= 0) {
                lines.add("You die in the dark.");
            } else if (depth == rooms.size()) {
                lines.add("You climb out with " + gold + " gold.");
            } else {
                lines.add("Something stirs in " + rooms.get(depth) + ".");
            }
        }

        @Override
        public Map<String, Value> variables() {
            return Map.of("health", Value.of(health), "gold", Value.of(gold));
        }

        private void goDeeper(int wounds, int loot) {
            health -= wounds;
            gold += loot;
            depth++;
            lines.add("You lose " + wounds + " health and find " + loot + " gold.");
        }
    }
}
