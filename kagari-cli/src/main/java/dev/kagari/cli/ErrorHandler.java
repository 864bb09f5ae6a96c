package dev.kagari.cli;

import static java.util.stream.Collectors.joining;

import dev.kagari.api.StoryException;
import dev.kagari.api.WiringException;
import dev.kagari.cli.text.TerminalText;
import java.io.IOException;
import java.util.Arrays;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns what a command throws into a message and an exit status. */
final class ErrorHandler implements CommandLine.IParameterExceptionHandler, CommandLine.IExecutionExceptionHandler {
    @Override
    public int handleParseException(ParameterException problem, String[] arguments) {
        CommandLine command = problem.getCommandLine();
        TerminalText.report(command.getErr(), problem.getMessage());
        UnmatchedArgumentException.printSuggestions(problem, command.getErr());
        command.getErr().println("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
        return Main.BAD_CALL;
    }

    @Override
    public int handleExecutionException(Exception problem, CommandLine command, CommandLine.ParseResult parsed) {
        if (problem instanceof StoryException story) {
            // As compilers print them, so that an editor can follow each to its line.
            story.getMessage().lines().map(TerminalText::line).forEach(command.getErr()::println);
            return Main.BAD_CALL;
        }
        boolean badCall = problem instanceof WiringException || problem instanceof IllegalArgumentException;
        boolean expected = badCall || problem instanceof IOException;
        TerminalText.report(command.getErr(), expected ? problem.getMessage() : describeFault(problem));
        return badCall ? Main.BAD_CALL : Main.FAILED;
    }

    /** The first frame outside the JDK tells whose fault it is. */
    private static String describeFault(Exception problem) {
        return "This is a fault in Kagari or in a plugin: " + problem
                + Arrays.stream(problem.getStackTrace())
                        .filter(frame -> !frame.getClassName().startsWith("java."))
                        .limit(1)
                        .map(frame -> ", at " + frame)
                        .collect(joining());
    }
}
