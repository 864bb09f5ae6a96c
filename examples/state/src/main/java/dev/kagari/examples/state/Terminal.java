package dev.kagari.examples.state;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.state.Timeline;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Plays either game, and has the commands that every timeline allows. */
record Terminal(Timeline saves, Game game, PrintWriter out) {
    interface Game {
        /** Commits the first moment of a new game. */
        void begin();

        /** Hears that a load, an undo or a redo has changed the moment. */
        default void resume(Moment moment) {}

        String screen();

        /** Answers false if the input means nothing here. */
        boolean act(String input);
    }

    /** Saves in the folder that the arguments name, or else in the system's folder for user data. */
    static Kagari open(String game, String[] arguments) throws IOException {
        Kagari.Builder builder =
                Kagari.builder().game(game).onWarning(warning -> System.err.println(warning.message()));
        return (arguments.length == 0 ? builder : builder.data(Path.of(arguments[0]))).open();
    }

    static void play(Timeline saves, Game game) throws IOException {
        new Terminal(saves, game, new PrintWriter(System.out, true, Charset.defaultCharset()))
                .play(new BufferedReader(new InputStreamReader(System.in, Charset.defaultCharset())));
    }

    void play(BufferedReader in) throws IOException {
        out.println("Commands: a number, undo, redo, save SLOT, load SLOT, quit.");
        if (!load(Slot.auto(0))) {
            game.begin();
        }
        out.println(game.screen());
        for (String line = in.readLine(); line != null && !line.equals("quit"); line = in.readLine()) {
            try {
                execute(line.strip());
            } catch (IOException | IllegalArgumentException | IllegalStateException e) {
                out.println(e.getMessage());
            }
            out.println(game.screen());
        }
    }

    private void execute(String input) throws IOException {
        if (input.equals("undo")) {
            game.resume(saves.undo());
        } else if (input.equals("redo")) {
            game.resume(saves.redo());
        } else if (input.startsWith("save ")) {
            saves.save(Slot.parse(input.substring("save ".length())));
            out.println("Saved.");
        } else if (input.startsWith("load ")) {
            load(Slot.parse(input.substring("load ".length())));
        } else if (!game.act(input)) {
            out.println("That is not on offer.");
        }
    }

    private boolean load(Slot slot) throws IOException {
        StateLoad load = saves.load(slot);
        if (load instanceof StateLoad.Loaded loaded) {
            loaded.notes().forEach(out::println);
            game.resume(loaded.save().history().current());
        } else if (load instanceof StateLoad.Failed failed) {
            out.println(failed.divergence().describe());
        }
        return load instanceof StateLoad.Loaded;
    }

    /** The option that the input numbers, counting from 1. */
    static <T> Optional<T> pick(List<T> options, String input) {
        return IntStream.range(0, options.size())
                .filter(index -> input.equals(Integer.toString(index + 1)))
                .mapToObj(options::get)
                .findFirst();
    }

    static String numbered(List<String> labels) {
        return IntStream.range(0, labels.size())
                .mapToObj(index -> "\n  " + (index + 1) + ". " + labels.get(index))
                .collect(Collectors.joining());
    }
}
