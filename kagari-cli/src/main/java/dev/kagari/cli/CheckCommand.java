package dev.kagari.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.Start;
import dev.kagari.api.check.CheckReport;
import dev.kagari.api.check.PatchCheck;
import dev.kagari.cli.report.CheckJson;
import dev.kagari.cli.report.CheckJunit;
import dev.kagari.cli.report.CheckPage;
import dev.kagari.cli.report.CheckText;
import dev.kagari.cli.report.ReportFile;
import dev.kagari.cli.text.JsonOutput;
import dev.kagari.cli.text.TerminalText;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "Try old saves on a new version of a story. The status is 1 if any diverges or must be carried.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class CheckCommand implements Callable<Integer> {
    private static final int BAR = 30;

    static final class Source {
        @Option(names = "--from", paramLabel = "OLD", description = "Make the saves by exploring this version.")
        @Nullable
        Path old;

        @Option(names = "--saves", paramLabel = "DIR", description = "Take them from exported files or a data folder.")
        @Nullable
        Path folder;
    }

    @Parameters(paramLabel = "NEW", description = "The patched story.")
    Path story;

    @ArgGroup(multiplicity = "1")
    Source source;

    @Mixin
    StartOptions start;

    @Option(
            names = "--playthroughs",
            paramLabel = "N",
            description = "The most that an exploration makes. Default: 1000.")
    @Nullable
    Integer playthroughs;

    @Option(names = "--accept-carried", description = "Pass although some saves must be carried, if every one loads.")
    boolean acceptCarried;

    @Option(names = "--json", description = "Print the report as JSON.")
    boolean json;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write it as JUnit XML.")
    @Nullable
    Path junit;

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Also write it as a page, with a graph of the choices.")
    @Nullable
    Path html;

    @Option(names = "--draft", paramLabel = "FILE", description = "Write the drafted migrations to this new file.")
    @Nullable
    Path draft;

    @Option(
            names = "--examples",
            paramLabel = "DIR",
            description = "Write each problem's example there, as problem-N.save.")
    @Nullable
    Path examples;

    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    private int barDrawn = -1;

    @Override
    @SuppressWarnings("SystemConsoleNull") // Only Java 22 to 24 have a console without a terminal.
    public Integer call() throws IOException {
        if (draft != null && Files.exists(draft)) {
            throw new IllegalArgumentException(
                    draft + " exists, and may hold your own edits. Give the draft a new name.");
        }
        if (html != null) {
            ReportFile.page(html).requireFree();
        }
        if (junit != null) {
            ReportFile.junit(junit).requireFree();
        }
        PatchCheck check = PatchCheck.of(story)
                .start(start.named(Start.seeded(requireNonNullElse(start.seed, 1L)))
                        .at(start.entry)
                        .withMigrations(start.migrations()))
                .typedArguments(start.arguments);
        check = source.old != null ? check.from(source.old) : check.saves(requireNonNull(source.folder));
        check = playthroughs == null ? check : check.playthroughs(playthroughs);
        check = acceptCarried ? check.acceptCarried() : check;
        CheckReport report =
                saves.builder().checkPatch(System.console() == null ? check : check.onProgress(this::drawBar));

        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            JsonOutput.write(CheckJson.of(report), out);
            out.println();
        } else {
            CheckText.of(report).stream().map(TerminalText::line).forEach(out::println);
        }
        writeFiles(report);
        return report.passed() ? 0 : Main.FAILED;
    }

    private void writeFiles(CheckReport report) throws IOException {
        String title = String.valueOf(story.getFileName());
        if (junit != null) {
            write(junit, CheckJunit.of(report, title).getBytes(UTF_8));
        }
        if (html != null) {
            write(html, CheckPage.of(report, title).getBytes(UTF_8));
        }
        if (draft != null && report.draft() != null) {
            write(draft, report.draft().getBytes(UTF_8));
        }
        for (int i = 0; examples != null && i < report.problems().size(); i++) {
            byte[] file = report.problems().get(i).example().file();
            if (file.length > 0) {
                write(examples.resolve("problem-" + (i + 1) + ".save"), file);
            }
        }
    }

    private void write(Path file, byte[] bytes) throws IOException {
        Path target = file.toAbsolutePath().normalize();
        boolean amongTheSaves = source.folder != null
                && target.startsWith(source.folder.toAbsolutePath().normalize());

        if (amongTheSaves && Files.exists(target) && target.toString().endsWith(".save")) {
            throw new IllegalArgumentException(
                    file + " is one of the files being checked. Write the report elsewhere.");
        }
        try {
            Files.createDirectories(requireNonNull(target.getParent()));
            Files.write(target, bytes);
        } catch (IOException e) {
            throw new IOException("Could not write " + file + ". Check that its folder can be written.", e);
        }
    }

    private void drawBar(int done, int total) {
        int percent = total == 0 ? 100 : (int) (100L * done / total);
        if (percent != barDrawn) {
            barDrawn = percent;
            String bar = "%s%s %3d%%"
                    .formatted("█".repeat(percent * BAR / 100), "░".repeat(BAR - percent * BAR / 100), percent);
            spec.commandLine()
                    .getErr()
                    .append('\r')
                    .append(done < total ? bar : " ".repeat(bar.length()) + '\r')
                    .flush();
        }
    }
}
