package dev.kagari.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.Slot;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code kagari} command. */
@Command(name = "kagari", versionProvider = Version.class, description = "Plays stories and looks after their saves.")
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

    @CommandLine.Option(names = "--version", versionHelp = true, description = "Show Kagari's version.")
    boolean version;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(WindowsArguments.restore(arguments, System.getenv(WindowsArguments.VARIABLE))));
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
        // Classes, since a lambda for one of picocli's interfaces would keep picocli out of the class archive.
        var failures = new ErrorHandler();
        return kagari.setOut(utf8(FileDescriptor.out))
                .setErr(utf8(FileDescriptor.err))
                // A player's name may well start with @.
                .setExpandAtFiles(false)
                .registerConverter(Slot.class, new SlotConverter())
                .setParameterExceptionHandler(failures)
                .setExecutionExceptionHandler(failures)
                .execute(arguments);
    }

    private static PrintWriter utf8(FileDescriptor stream) {
        return new PrintWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), true);
    }

    private static final class SlotConverter implements CommandLine.ITypeConverter<Slot> {
        @Override
        public Slot convert(String name) {
            try {
                return Slot.parse(name);
            } catch (IllegalArgumentException e) {
                throw new CommandLine.TypeConversionException(e.getMessage());
            }
        }
    }
}
