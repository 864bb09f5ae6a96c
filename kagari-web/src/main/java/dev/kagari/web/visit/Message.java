package dev.kagari.web.visit;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a page sends: {@code ID NAME NUMBER TEXT}, of which the text is all the rest. It has no nesting to limit. */
public record Message(long id, String name, int number, String text) {
    /** The name of an answer to the server's call with the same ID. */
    static final String REPLY = "reply";

    private static final Pattern HEAD = Pattern.compile("([0-9]{1,15}) ([a-z]{1,20}) (-?[0-9]{1,9}) ");
    private static final int MOST_ANSWER_CHARACTERS = 1000;

    static Optional<Message> parse(String message) {
        Matcher head = HEAD.matcher(message);
        return head.lookingAt()
                ? Optional.of(new Message(
                        Long.parseLong(head.group(1)),
                        head.group(2),
                        Integer.parseInt(head.group(3)),
                        message.substring(head.end())))
                : Optional.empty();
    }

    /** The text as an answer to the story, which every later save will hold. */
    public String answer() {
        if (text.length() > MOST_ANSWER_CHARACTERS) {
            throw new IllegalArgumentException("An answer may have up to " + MOST_ANSWER_CHARACTERS + " characters.");
        }
        return text;
    }

    /** The one of some commands that it names. */
    public <C extends PageCommand> C among(C[] commands) {
        return Arrays.stream(commands)
                .filter(command -> command.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("The server has no command \"" + name + "\". Reload the page."));
    }
}
