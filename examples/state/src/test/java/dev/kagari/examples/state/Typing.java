package dev.kagari.examples.state;

import dev.kagari.api.state.Timeline;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.stream.Collectors;

final class Typing {
    private Typing() {}

    /** Types these lines into a terminal, and returns all that it showed. */
    static String play(Timeline saves, Terminal.Game game, String... lines) throws IOException {
        var shown = new StringWriter();
        String typed = Arrays.stream(lines).map(line -> line + "\n").collect(Collectors.joining());
        new Terminal(saves, game, new PrintWriter(shown)).play(new BufferedReader(new StringReader(typed)));
        return shown.toString().strip();
    }
}
