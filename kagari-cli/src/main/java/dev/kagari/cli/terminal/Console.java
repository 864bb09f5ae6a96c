package dev.kagari.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.cli.text.TerminalText;
import dev.kagari.cli.text.Wrap;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;
import org.jline.utils.InfoCmp;

/** The player's terminal: safe, wrapped text out, and single keys in. Through a pipe it reads a line at a time. */
final class Console implements Closeable {
    static final String ENTER = "\n";
    static final String ESCAPE = "\u001b";

    static final AttributedStyle PLAIN = AttributedStyle.DEFAULT;
    static final AttributedStyle FAINT = PLAIN.faint();
    static final AttributedStyle BOLD = PLAIN.bold();
    static final AttributedStyle OPTION = PLAIN.foreground(AttributedStyle.CYAN);
    static final AttributedStyle NOTICE = PLAIN.foreground(AttributedStyle.YELLOW);

    private static final int MAX_COLUMNS = 88;
    private static final int MIN_COLUMNS = 20;
    private static final int CTRL_C = 3;
    private static final int CTRL_D = 4;
    private static final int DELETE = 127;
    private static final long ESCAPE_SEQUENCE_MILLIS = 30;

    private final Terminal terminal;
    private final boolean piped;
    private final boolean styled;
    private boolean lineBegun;

    Console(Terminal terminal) {
        this.terminal = terminal;
        piped = terminal.getType().startsWith(Terminal.TYPE_DUMB);
        styled = !piped && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
        if (!piped) {
            terminal.enterRawMode();
            // Ctrl-C comes as a key, so that the player is told whether the autosave worked.
            Attributes attributes = terminal.getAttributes();
            attributes.setLocalFlag(Attributes.LocalFlag.ISIG, false);
            terminal.setAttributes(attributes);
        }
    }

    /** Finds the terminal, which takes a while, and changes nothing about it. */
    @SuppressWarnings("SystemConsoleNull") // Only Java 22 to 24 have a console without a terminal.
    static Terminal find() {
        try {
            return TerminalBuilder.builder()
                    .system(true)
                    .systemOutput(TerminalBuilder.SystemOutput.SysOut)
                    .dumb(true)
                    // In a pipe, JLine would start programs only to hear again that there is no terminal.
                    .exec(System.console() != null)
                    .encoding(UTF_8)
                    .stdinEncoding(UTF_8)
                    .stdoutEncoding(UTF_8)
                    .nativeSignals(false)
                    .graphemeCluster(false)
                    .build();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void blankLine() {
        terminal.writer().println();
    }

    void print(AttributedStyle style, String text) {
        print(style, "", text);
    }

    /** Prints wrapped text that hangs from a label. */
    void print(AttributedStyle style, String label, String text) {
        String margin = label;
        for (String paragraph : text.split("\n", -1)) {
            for (String line : Wrap.lines(TerminalText.line(paragraph), columns() - label.length())) {
                terminal.writer().println(styled(style, margin + line));
                margin = " ".repeat(label.length());
            }
        }
    }

    void printClipped(AttributedStyle style, String text) {
        terminal.writer().println(styled(style, Wrap.clip(TerminalText.line(text), columns())));
    }

    /**
     * Waits until the player has typed one of the keys. A key may be several characters; one that begins another needs
     * Enter after it.
     *
     * @throws EOFException if the player has pressed Ctrl-C or the input has ended
     */
    String pick(String hint, Collection<String> keys) throws IOException {
        String typed = "";
        while (true) {
            String key = key(typed.isEmpty() ? hint : "> " + typed).toLowerCase(Locale.ROOT);
            String candidate = key.equals(ENTER) && !typed.isEmpty() ? typed : typed + key;
            boolean open = !key.equals(ENTER)
                    && keys.stream().anyMatch(other -> other.startsWith(candidate) && !other.equals(candidate));
            if (keys.contains(candidate) && !open) {
                skipLineEnd();
                return candidate;
            }
            typed = open ? candidate : "";
        }
    }

    boolean confirm(String question, boolean byDefault) throws IOException {
        print(BOLD, question);
        String key = pick(byDefault ? "Y/n" : "y/N", List.of("y", "n", ENTER, " ", ESCAPE));
        return key.equals("y") || (byDefault && key.isBlank());
    }

    /** Reads a line of text, or nothing if the player presses Escape. */
    Optional<String> readLine() throws IOException {
        var text = new StringBuilder();
        for (String key = key("> "); !key.equals(ENTER); key = key("> " + text)) {
            if (key.equals(ESCAPE)) {
                return Optional.empty();
            } else if (key.equals("\b") && !text.isEmpty()) {
                text.setLength(text.offsetByCodePoints(text.length(), -1));
            } else if (key.chars().noneMatch(Character::isISOControl)) {
                text.append(key);
            }
        }
        return Optional.of(text.toString());
    }

    @Override
    public void close() throws IOException {
        terminal.flush();
        terminal.close();
    }

    /** Shows a prompt for as long as it takes the player to press a key. */
    private String key(String prompt) throws IOException {
        if (piped) {
            terminal.flush();
            return read();
        }
        terminal.writer().print(styled(FAINT, Wrap.clip(prompt, columns())));
        terminal.flush();
        try {
            return read();
        } finally {
            terminal.writer().print('\r');
            terminal.puts(InfoCmp.Capability.clr_eol);
        }
    }

    /** In a pipe, the line end after a complete key only sends it. */
    private void skipLineEnd() throws IOException {
        while (piped && lineBegun) {
            int c = terminal.reader().read();
            lineBegun = c >= 0 && c != '\n';
        }
    }

    private String read() throws IOException {
        int c = terminal.reader().read();
        if (c < 0 || c == CTRL_C || c == CTRL_D) {
            throw new EOFException();
        } else if (piped && c == '\r') {
            return read();
        }
        lineBegun = c != '\n';
        if (c == '\r' || c == '\n') {
            return ENTER;
        } else if (c == ESCAPE.charAt(0) && !piped && terminal.reader().peek(ESCAPE_SEQUENCE_MILLIS) >= 0) {
            return escapeSequence();
        }
        return c == DELETE ? "\b" : String.valueOf((char) c);
    }

    /** The right and left arrows go on and back. No other sequence may be taken for the letters in it. */
    private String escapeSequence() throws IOException {
        int c = terminal.reader().read();
        if (c != '[' && c != 'O') {
            return "";
        }
        do {
            c = terminal.reader().read(ESCAPE_SEQUENCE_MILLIS);
        } while (c >= 0 && c < '@');
        return switch (c) {
            case 'C' -> " ";
            case 'D' -> "\b";
            default -> "";
        };
    }

    private String styled(AttributedStyle style, String text) {
        return styled ? new AttributedString(text, style).toAnsi(terminal) : text;
    }

    private int columns() {
        int width = terminal.getSize().getColumns();
        return width <= 0 ? MAX_COLUMNS - 10 : Math.max(MIN_COLUMNS, Math.min(width - 1, MAX_COLUMNS));
    }
}
