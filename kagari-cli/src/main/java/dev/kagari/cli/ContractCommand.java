package dev.kagari.cli;

import dev.kagari.api.Kagari;
import dev.kagari.api.tooling.Tooling;
import dev.kagari.cli.text.TerminalText;
import dev.kagari.contract.BackendCheck;
import dev.kagari.contract.Clause;
import dev.kagari.contract.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "contract",
        description = "Try a store against the backend contract. No save is touched, and what is written is removed.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class ContractCommand implements Callable<Integer> {
    @Parameters(paramLabel = "BACKEND", description = "The store's name in the wiring.")
    String store;

    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    private final CompletableFuture<Void> ended = new CompletableFuture<>();

    @Override
    public Integer call() throws IOException {
        Kagari.Builder builder = saves.builder();
        boolean hasFolder = saves.data != null || Tooling.of(builder).check().game() != null;
        Path scratch = hasFolder ? null : Files.createTempDirectory("kagari-contract");
        try {
            if (scratch != null) {
                print("No game is named, so the data folder is an empty one. Give --game or --data for your own.");
                builder.data(scratch);
            }
            return run(new BackendCheck(() -> Tooling.of(builder).openBackend(store)));
        } finally {
            try {
                if (scratch != null) {
                    remove(scratch);
                }
            } finally {
                ended.complete(null);
            }
        }
    }

    private int run(BackendCheck trial) {
        // Ctrl-C waits for what was written to be removed.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            trial.stop();
            ended.join();
        }));
        int status = 0;
        try {
            int broken = checkAll(trial);
            if (broken == 0) {
                print("\"%s\" keeps the contract.".formatted(store));
            } else {
                status = fail("\"%s\" failed %s of %s checks. Do not trust it with saves."
                        .formatted(store, broken, Clause.values().length));
            }
        } catch (IOException | RuntimeException e) {
            status = fail("\"%s\" could not be checked to the end. %s".formatted(store, describe(e)));
        }
        try {
            trial.close();
        } catch (IOException | RuntimeException e) {
            status = fail("Keys under %s may be left in \"%s\". They hold no saves, so delete them. %s"
                    .formatted(trial.prefix(), store, describe(e)));
        }
        return status;
    }

    /** Returns how many clauses are broken. */
    private int checkAll(BackendCheck trial) throws IOException {
        int broken = 0;
        for (Clause clause : Clause.values()) {
            Verdict verdict = trial.check(clause);
            if (verdict instanceof Verdict.Broken breach) {
                print("FAILED   " + clause.promise() + ". " + breach.how());
                broken++;
            } else if (verdict instanceof Verdict.NotPromised skipped) {
                print("skipped  " + clause.promise() + ". " + skipped.why());
            } else {
                print("ok       " + clause.promise());
            }
        }
        return broken;
    }

    private void print(String line) {
        spec.commandLine().getOut().println(TerminalText.line(line));
    }

    private int fail(String message) {
        TerminalText.report(spec.commandLine().getErr(), message);
        return Main.FAILED;
    }

    /** An unchecked failure's text was not written for people, and may quote a secret. */
    private static String describe(Exception failure) {
        return failure instanceof IOException
                ? String.valueOf(failure.getMessage())
                : "The backend has a fault: it threw " + failure.getClass().getName() + ".";
    }

    private static void remove(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
