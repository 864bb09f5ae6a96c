package dev.kagari.torture.fuzz;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.diff.Patch;
import dev.kagari.api.state.SavedGame;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.story.Story;
import dev.kagari.codecs.GzipProvider;
import dev.kagari.codecs.HmacProvider;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.format.MetaFormat;
import dev.kagari.core.format.SaveEncoder;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.format.StampFormat;
import dev.kagari.core.format.StepsFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.save.Stamp;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A stored file is refused with a reason, or else what it holds can be written and read again. A save is also put in a
 * slot, where a game loads it or says why not, and can go on either way. The input is a {@link LooseFrame}.
 */
public final class SaveTarget {
    static final Codecs CODECS = new Codecs(
            List.of(
                    new Codecs.Named("gzip", new GzipProvider().create(TestContext.of(Map.of()))),
                    new Codecs.Named(
                            "hmac",
                            new HmacProvider()
                                    .create(TestContext.of(Map.of(
                                            "key", "a key that only the fuzzer uses", "acceptUnsigned", "true"))))),
            name -> Optional.empty());

    private static final Sandbox SANDBOX = new Sandbox();
    private static final Slot SLOT = Slot.manual(0);

    private interface Reader<T> {
        T read(byte[] file) throws UnreadableException;
    }

    private interface Writer<T> {
        byte[] write(T content) throws IOException;
    }

    private SaveTarget() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        byte[] stored = LooseFrame.toFile(input);
        Stamp stamp = new SaveImage(stored, CODECS, "0").stamp();
        Invariants.requireSame(
                stamp, new SaveImage(StampFormat.write(stored, "0", stamp), CODECS, "0").stamp(), "A stamp is kept");
        Optional<byte[]> opened = read(CODECS::open, stored);
        if (opened.isEmpty()) {
            return;
        }
        byte[] file = opened.get();

        readAndRewrite(StepsFormat::decode, StepsFormat::encode, file);
        if (readAndRewrite(MetaFormat::decode, MetaFormat::encode, file).isPresent()) {
            playWithMeta(file);
        }
        Optional<FullSave> save = readAndRewrite(SaveFormat::decode, new SaveEncoder()::encode, file);
        if (save.isEmpty()) {
            return;
        } else if (save.get().body() instanceof SaveBody.Replay) {
            boolean isInk = new String(file, US_ASCII).contains("\"ink\"");
            for (Story story :
                    isInk ? List.of(FuzzSamples.INK, FuzzSamples.PATCHED_INK) : List.of(FuzzSamples.SCRIPT)) {
                loadStory(story, file);
            }
        } else {
            loadState(file);
        }
    }

    private static <T> Optional<T> read(Reader<T> reader, byte[] file) {
        try {
            return Optional.of(reader.read(file));
        } catch (UnreadableException e) {
            Invariants.requirePlainWords(e.getMessage(), file);
            return Optional.empty();
        }
    }

    private static <T> Optional<T> readAndRewrite(Reader<T> reader, Writer<T> writer, byte[] file) throws IOException {
        Optional<T> content = read(reader, file);
        if (content.isPresent()) {
            try {
                reader.read(writer.write(content.get()));
            } catch (UnreadableException e) {
                throw new AssertionError("What was read can be written and read again", e);
            }
        }
        return content;
    }

    private static void playWithMeta(byte[] file) throws IOException {
        try (Kagari kagari = SANDBOX.openWith(Map.of("meta/player.meta", file))) {
            StoryGame game = kagari.start(FuzzSamples.SCRIPT, Start.seeded(1));
            Invariants.playOn(game, 4);
            kagari.meta();
            Invariants.requireSavesAndLoads(game);
        }
    }

    private static void loadStory(Story story, byte[] file) throws IOException {
        try (Kagari kagari = SANDBOX.openWith(Map.of("slots/0.save", file))) {
            kagari.slots();
            StoryGame game = kagari.start(story, Start.seeded(1));
            if (game.load(SLOT) instanceof LoadResult.Diverged diverged) {
                Invariants.requirePlainWords(diverged.divergence().describe(), file);
                if (game.carry(SLOT) instanceof LoadResult.Diverged) {
                    game.recover(SLOT);
                }
            }
            try {
                game.backlog();
            } catch (StoryException e) {
                Invariants.requirePlainWords(e.getMessage(), file);
            }
            game.screen();
            Invariants.playOn(game, 3);
            Invariants.requireSavesAndLoads(game);
        }
    }

    private static void loadState(byte[] file) throws IOException {
        try (Kagari kagari = SANDBOX.openWith(Map.of("slots/0.save", file))) {
            kagari.slots();
            StateGame game = kagari.startState();
            if (game.load(SLOT) instanceof StateLoad.Failed failed) {
                Invariants.requirePlainWords(failed.divergence().describe(), file);
                return;
            }
            try {
                Invariants.requireSavesAndLoads(game);
            } catch (Patch.Misfit refusal) {
                // The one refusal that may come after a load, which does not apply every patch of a long history.
                game.save(SLOT);
            }
            SavedGame parts = kagari.startSavedGame(SavedGame.Options.DEFAULT);
            parts.persistent("player", Map.of("trust", Value.of(0)));
            parts.load(SLOT);
            parts.backlog().stream().limit(3).forEach(line -> parts.restoreToHistory(line.token()));
        }
    }
}
