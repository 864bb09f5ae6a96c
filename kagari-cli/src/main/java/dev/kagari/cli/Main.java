package dev.kagari.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.Slot;
import dev.kagari.api.StoryException;
import dev.kagari.api.WiringException;
import dev.kagari.cli.text.Plain;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code kagari} command. */
@Command(name = "kagari", description = "Plays stories and looks after their saves.")
public final class Main {
    static final int FAILED = 1;
    static final int BAD_CALL = 2;
    private static final List<Class<?>> COMMANDS = List.of(
            PlayCommand.class,
            ServeCommand.class,
            StateCommand.class,
            CheckCommand.class,
            ExportCommand.class,
            ImportCommand.class,
            InspectCommand.class,
            SyncCommand.class,
            CopyCommand.class,
            DoctorCommand.class,
            LoginCommand.class,
            ProvidersCommand.class,
            ContractCommand.class,
            WiringCommand.class,
            CompletionCommand.class);

    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(arguments));
    }

    static int run(String... arguments) {
        var kagari = new CommandLine(new Main());
        // Each command costs a round of reflection, so all are read only for help and for mistakes.
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> arguments.length > 0
                        && arguments[0].equals(requireNonNull(command.getAnnotation(Command.class))
                                .name()))
                .toList();
        (named.isEmpty() || named.contains(CompletionCommand.class) ? COMMANDS : named).forEach(kagari::addSubcommand);
        return kagari.setOut(utf8(FileDescriptor.out))
                .setErr(utf8(FileDescriptor.err))
                // A player's name may well start with @.
                .setExpandAtFiles(false)
                .registerConverter(Slot.class, Main::slot)
                .setParameterExceptionHandler((problem, all) -> badCall(problem))
                .setExecutionExceptionHandler((problem, command, parsed) -> failed(problem, command))
                .execute(arguments);
    }

    private static PrintWriter utf8(FileDescriptor stream) {
        return new PrintWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), true);
    }

    private static Slot slot(String name) {
        try {
            return Slot.parse(name);
        } catch (IllegalArgumentException e) {
            throw new CommandLine.TypeConversionException(e.getMessage());
        }
    }

    private static int badCall(ParameterException problem) {
        CommandLine command = problem.getCommandLine();
        Plain.report(command.getErr(), problem.getMessage());
        UnmatchedArgumentException.printSuggestions(problem, command.getErr());
        command.getErr().println("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
        return BAD_CALL;
    }

    private static int failed(Exception problem, CommandLine command) {
        if (problem instanceof StoryException story) {
            // As compilers print them, so that an editor can follow each to its line.
            story.getMessage().lines().map(Plain::line).forEach(command.getErr()::println);
            return BAD_CALL;
        }
        boolean badCall = problem instanceof WiringException || problem instanceof IllegalArgumentException;
        boolean expected = badCall || problem instanceof IOException;
        Plain.report(command.getErr(), expected ? problem.getMessage() : "This is a fault in Kagari: " + problem);
        return badCall ? BAD_CALL : FAILED;
    }
}
