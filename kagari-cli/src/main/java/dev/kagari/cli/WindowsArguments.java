package dev.kagari.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * On Windows, Java turns each character of an argument that the ANSI code page lacks into a question mark or a letter like
 * it. The environment keeps them all, so {@code kagari.bat} also puts its command line there.
 */
final class WindowsArguments {
    static final String VARIABLE = "KAGARI_COMMAND_LINE";

    private WindowsArguments() {}

    /** Plain arguments stay as they came, with any wildcards that Java has expanded. */
    static String[] restore(String[] given, @Nullable String line) {
        return line == null || line.chars().allMatch(c -> c < 128)
                ? given
                : split(line).toArray(String[]::new);
    }

    /** As Microsoft's C runtime does. */
    private static List<String> split(String line) {
        var arguments = new ArrayList<String>();
        var argument = new StringBuilder();
        boolean hasBegun = false;
        boolean isQuoted = false;
        int backslashes = 0;
        for (int i = 0; i <= line.length(); i++) {
            char c = i < line.length() ? line.charAt(i) : ' ';
            if (c == '\\') {
                backslashes++;
                hasBegun = true;
                continue;
            }
            argument.append("\\".repeat(c == '"' ? backslashes / 2 : backslashes));
            if (c == '"' && backslashes % 2 == 0 && !(isQuoted && line.startsWith("\"\"", i))) {
                isQuoted = !isQuoted;
                hasBegun = true;
            } else if (i == line.length() || (!isQuoted && (c == ' ' || c == '\t'))) {
                if (hasBegun) {
                    arguments.add(argument.toString());
                }
                argument.setLength(0);
                hasBegun = false;
            } else {
                // Within quotes, two of them stand for one.
                i += c == '"' && backslashes % 2 == 0 ? 1 : 0;
                argument.append(c);
                hasBegun = true;
            }
            backslashes = 0;
        }
        return arguments;
    }
}
