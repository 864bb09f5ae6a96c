package dev.kagari.cli;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Warning;
import dev.kagari.api.WiringException;
import dev.kagari.api.sync.Fork;
import dev.kagari.api.sync.Move;
import dev.kagari.api.tooling.Tooling;
import dev.kagari.cli.play.ForkChoice;
import dev.kagari.cli.text.Captions;
import dev.kagari.cli.text.TerminalText;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "sync", description = "Sync the two sides of the wiring's synced backends now, and show what moved.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class SyncCommand implements Callable<Integer> {
    @Option(names = "--pick", paramLabel = "SLOT", description = "End a fork in favour of the save in this slot.")
    @Nullable
    Slot pick;

    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    private final AtomicInteger moved = new AtomicInteger();

    @Override
    public Integer call() throws IOException {
        Kagari.Builder builder = saves.namedBuilder();
        if (!Tooling.of(builder).check().isSynced()) {
            throw new WiringException(
                    "The wiring uses no synced backend. Declare one, as {type: synced, local: NAME, remote: NAME}, put the saves on it, and give the file with --config.");
        }
        try (Kagari kagari = builder.onSync(this::show).onWarning(this::warn).open()) {
            // Before syncing, while the slots still have the names that the player saw.
            if (pick != null) {
                ForkChoice.pick(kagari, pick);
            }
            kagari.sync();
            print(moved.get() == 0 ? "Nothing to move: both sides are in sync." : "Both sides are in sync.");
            List<Fork> forks = kagari.forks();
            for (Fork fork : forks) {
                print("These two went different ways, and both are kept:");
                Stream.of(fork.inSlot(), fork.setAside())
                        .forEach(side -> print("  %-10s %s".formatted(side.slot(), Captions.of(side))));
            }
            if (!forks.isEmpty()) {
                print("Choose with --pick SLOT. The other stays as an earlier save.");
            }
        }
        return 0;
    }

    private void show(Move move) {
        moved.incrementAndGet();
        Slot slot = move.slot();
        String what = switch (move.what()) {
            case SAVE -> "slot " + slot;
            case AUTOSAVE -> "autosave";
            case SET_ASIDE -> "earlier save";
            case DELETION -> slot == null ? "deletion" : "deletion of slot " + slot;
            case META -> "read lines and counters";
            case HISTORY -> "undo history";
        };
        SlotInfo info = move.info();
        String direction = move.direction().name().toLowerCase(Locale.ROOT);
        print(
                info == null
                        ? "%-9s %s".formatted(direction, what)
                        : "%-9s %-13s %s".formatted(direction, what, Captions.of(info)));
    }

    /** A failure or a fork is reported at the end, once. */
    private void warn(Warning warning) {
        if (warning.kind() != Warning.Kind.SYNC_FAILED && warning.kind() != Warning.Kind.FORKED) {
            TerminalText.report(spec.commandLine().getErr(), warning.message());
        }
    }

    private void print(String line) {
        spec.commandLine().getOut().println(TerminalText.line(line));
    }
}
