package dev.kagari.cli.terminal;

import dev.kagari.api.BacklogEntry;
import dev.kagari.api.Position;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.cli.play.PlaySession;
import dev.kagari.cli.play.WarningQueue;
import dev.kagari.cli.text.TerminalText;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jline.terminal.Terminal;

/** The player for people. */
public final class TerminalPlayer {
    private static final String COMMON_HINT = "b back · s save · l load · ? help · q quit";
    private static final List<String> COMMON_KEYS = List.of("b", "\b", "s", "l", "h", "n", "?", "q");
    private static final List<String> LINE_KEYS = List.of(" ", Console.ENTER, "k", "\t");
    private static final List<String> HELP = List.of(
            "Space  the next line (also Enter or the right arrow)",
            "1-9    take an option",
            "k      skip what you have read before (also Tab)",
            "b      go back a step (also Backspace or the left arrow)",
            "h      show the last few steps again",
            "s, l   the save page, the load page",
            "n      start a new game",
            "q      autosave and quit (also Ctrl-C)");
    private static final int HISTORY_STEPS = 15;

    private final PlaySession session;
    private final WarningQueue warnings;
    private final Console console;
    private final RecoveryDialog recovery;
    private final SavePage saves;

    private TerminalPlayer(PlaySession session, WarningQueue warnings, Console console) {
        this.session = session;
        this.warnings = warnings;
        this.console = console;
        this.recovery = new RecoveryDialog(session, console);
        this.saves = new SavePage(session, console, recovery);
    }

    /** A player that waits for its game. */
    @FunctionalInterface
    public interface Prepared {
        void play(PlaySession session, WarningQueue warnings) throws IOException;
    }

    /** Begins to look for the terminal, so that the game can open meanwhile. */
    public static Prepared prepare() {
        CompletableFuture<Terminal> terminal = CompletableFuture.supplyAsync(Console::find);
        return (session, warnings) -> play(session, warnings, terminal.join());
    }

    private static void play(PlaySession session, WarningQueue warnings, Terminal terminal) throws IOException {
        try (var console = new Console(terminal)) {
            new TerminalPlayer(session, warnings, console).playUntilQuit();
            session.kagari().close();
            console.print(Console.FAINT, "Your progress is saved.");
        }
    }

    private void playUntilQuit() throws IOException {
        try {
            attempt(saves::offerForks);
            attempt(saves::offerLastGame);
            while (true) {
                warnings.take().forEach(warning -> console.print(Console.NOTICE, warning));
                Position position = session.game().position();
                show(position);
                console.blankLine();
                attempt(() -> act(position));
            }
        } catch (EOFException quit) {
            // Every way of quitting comes here, from whatever page.
        }
    }

    @FunctionalInterface
    private interface Action {
        void run() throws IOException;
    }

    private void attempt(Action action) throws EOFException {
        try {
            action.run();
        } catch (EOFException quit) {
            throw quit;
        } catch (StoryException e) {
            notice("The story cannot go on from here. " + e.getMessage() + " You can still go back, save or load.");
        } catch (IOException | IllegalStateException | IllegalArgumentException e) {
            notice(String.valueOf(e.getMessage()));
        }
    }

    private void act(Position position) throws IOException {
        StoryGame game = session.game();
        Optional<String> answer = position instanceof Position.Question ? console.readLine() : Optional.empty();
        if (answer.isPresent()) {
            echo(answer.get());
            game.answer(answer.get());
            recovery.goOn();
            return;
        }
        String key = readKey(position);
        switch (key) {
            case " ", Console.ENTER -> game.next();
            case "k", "\t" -> game.skip();
            case "b", "\b" -> {
                game.back();
                console.print(Console.FAINT, "« back");
            }
            case "s" -> page(saves::save);
            case "l" -> page(saves::load);
            case "h" -> page(this::showHistory);
            case "?" -> page(() -> HELP.forEach(line -> console.printClipped(Console.FAINT, line)));
            case "n" -> page(this::offerNewGame);
            case "q" -> throw new EOFException();
            case Console.ESCAPE -> {}
            default -> {
                int option = Integer.parseInt(key) - 1;
                echo(((Position.Choice) position).options().get(option).text());
                game.choose(option);
                recovery.goOn();
            }
        }
    }

    private String readKey(Position position) throws IOException {
        var keys = new ArrayList<>(COMMON_KEYS);
        String hint = "n new game";
        if (position instanceof Position.Line) {
            keys.addAll(LINE_KEYS);
            hint = "Space next · k skip";
        } else if (position instanceof Position.Choice choice) {
            int count = choice.options().size();
            IntStream.rangeClosed(1, count).mapToObj(Integer::toString).forEach(keys::add);
            hint = (count == 1 ? "1" : "1-" + count) + " choose";
        } else if (position instanceof Position.Question) {
            keys.add(Console.ESCAPE);
            hint = "Esc answer";
        }
        return console.pick(hint + " · " + COMMON_HINT, keys);
    }

    private void show(Position position) {
        if (position instanceof Position.Line line) {
            if (line.speaker() != null) {
                console.print(Console.BOLD, line.speaker());
            }
            console.print(Console.PLAIN, line.text());
        } else if (position instanceof Position.Choice choice) {
            for (int i = 0; i < choice.options().size(); i++) {
                console.print(
                        Console.OPTION,
                        "%3s  ".formatted(i + 1),
                        choice.options().get(i).text());
            }
        } else if (position instanceof Position.Question question) {
            console.print(Console.OPTION, question.text());
        } else {
            console.print(Console.BOLD, "The End");
        }
    }

    private void showHistory() {
        List<BacklogEntry> backlog = session.game().backlog();
        console.print(Console.BOLD, "So far");
        for (BacklogEntry entry :
                backlog.subList(Math.max(0, backlog.size() - 1 - HISTORY_STEPS), backlog.size() - 1)) {
            if (entry.position() instanceof Position.Line line) {
                console.print(Console.FAINT, "  ", TerminalText.spoken(line.speaker(), line.text()));
            } else if (entry.reply() != null) {
                console.print(Console.FAINT, "  > ", entry.reply());
            }
        }
    }

    private void offerNewGame() throws IOException {
        if (console.confirm("Start a new game? This one stays among the autosaves.", false)) {
            session.restart(null);
        }
    }

    private void page(Action page) throws IOException {
        page.run();
        console.blankLine();
    }

    private void echo(String reply) {
        console.print(Console.FAINT, "> ", reply);
        console.blankLine();
    }

    private void notice(String text) {
        console.print(Console.NOTICE, text);
        console.blankLine();
    }
}
