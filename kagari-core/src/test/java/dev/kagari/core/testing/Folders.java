package dev.kagari.core.testing;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Launches of a game on real folders, which a test copies and merges as other programs do. */
public class Folders {
    @TempDir
    public Path root;

    public final List<Warning> warnings = new CopyOnWriteArrayList<>();

    /** What a player does in one launch. */
    public interface Session {
        void run(Kagari kagari, StateGame game) throws IOException;
    }

    public Kagari.Builder on(String device) {
        return Kagari.builder().data(root.resolve(device)).onWarning(warnings::add);
    }

    public Kagari.Builder on(String device, String wiring) throws IOException {
        return on(device).config(Files.writeString(root.resolve("wiring.yaml"), wiring));
    }

    public static void launch(Kagari.Builder builder, Session session) throws IOException {
        try (Kagari kagari = builder.open()) {
            session.run(kagari, kagari.startState());
        }
    }

    /** Goes on from the newest autosave, if there is one, and saves in slot 0 at the end. */
    public static void play(Kagari.Builder builder, String... titles) throws IOException {
        launch(builder, (kagari, game) -> {
            game.load(Slot.auto(0));
            for (String title : titles) {
                game.commit(Moment.EMPTY.titled(title));
            }
            game.save(Slot.manual(0));
        });
    }

    public static List<String> slots(Kagari.Builder builder) throws IOException {
        try (Kagari kagari = builder.open()) {
            return Stores.slots(kagari);
        }
    }

    public static List<String> forks(Kagari.Builder builder) throws IOException {
        try (Kagari kagari = builder.open()) {
            return kagari.forks().stream()
                    .map(fork ->
                            fork.inSlot().slot() + ": " + fork.inSlot().info().text() + " | "
                                    + fork.setAside().info().text())
                    .sorted()
                    .toList();
        }
    }

    /** Copies every file. One that differs from the target's gets the name that the function gives it. */
    public void merge(String from, String to, UnaryOperator<String> conflictName) throws IOException {
        for (Path file : filesOf(from)) {
            Path target = root.resolve(to).resolve(root.resolve(from).relativize(file));
            if (Files.exists(target) && Files.mismatch(file, target) >= 0) {
                target = target.resolveSibling(
                        conflictName.apply(target.getFileName().toString()));
            }
            Files.createDirectories(target.getParent());
            Files.copy(file, target, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    /** Makes one folder the same as another. */
    public void mirror(String from, String to) throws IOException {
        for (Path file : filesOf(to)) {
            Files.delete(file);
        }
        merge(from, to, name -> name);
    }

    public List<Path> filesOf(String device) throws IOException {
        try (Stream<Path> files = Files.walk(Files.createDirectories(root.resolve(device)))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
