package dev.kagari.core.exchange;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Divergence;
import dev.kagari.api.SaveFile;
import dev.kagari.api.backport.Hex;
import dev.kagari.api.storage.Key;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.format.DeltaFormat;
import dev.kagari.core.format.Frame;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Ids;
import dev.kagari.core.save.Provenance;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.slots.SaveKey;
import dev.kagari.core.storage.FileErrors;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.Trace;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.Iterator;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Saves as files of their own, outside any store. */
public final class SaveFiles {
    private SaveFiles() {}

    public static SaveFile inspect(Path file, Codecs codecs) throws IOException {
        try {
            byte[] plain = open(file, read(file), codecs);
            return describe(SaveFormat.decode(plain), SaveFormat.versionOf(plain));
        } catch (UnreadableException e) {
            return new SaveFile.Unreadable(e.problem());
        }
    }

    /** A file's bytes as a whole save, with the codecs undone. An autosave may need the file beside it that it builds on. */
    public static byte[] open(Path file, byte[] bytes, Codecs codecs) throws IOException, UnreadableException {
        byte[] plain = codecs.open(bytes);
        String base = DeltaFormat.baseNameIn(plain).orElse(null);
        return base == null
                ? plain
                : DeltaFormat.apply(plain, new DeltaFormat.Base(base, codecs.open(read(baseBeside(file, base)))));
    }

    /** A fork may have given the base another name, with the same ID in it. */
    private static Path baseBeside(Path file, String name) throws IOException, UnreadableException {
        Path named = file.toAbsolutePath().resolveSibling(name);
        if (Files.isRegularFile(named)) {
            return named;
        }
        Optional<SaveKey> key = SaveKey.parse(new Key(name));
        if (key.isPresent()) {
            String renamed = "*.{auto,kept}." + Hex.of(key.get().id()) + ".*save";
            try (DirectoryStream<Path> files = Files.newDirectoryStream(requireNonNull(named.getParent()), renamed)) {
                Iterator<Path> found = files.iterator();
                if (found.hasNext()) {
                    return found.next();
                }
            }
        }
        throw DeltaFormat.lacksBase(name);
    }

    public static SaveFile.StateSave describe(Envelope envelope, SaveBody.State state, int version) {
        Provenance provenance = state.provenance();
        return new SaveFile.StateSave(
                version,
                envelope.info(),
                Hex.of(envelope.lineage().playthrough()),
                provenance.created(),
                provenance.schema(),
                provenance.storyHash(),
                provenance.format(),
                state.history(),
                state.backlog().upTo(state.history().current()).lines());
    }

    static SaveFile describe(FullSave save, int version) {
        if (save.body() instanceof SaveBody.State state) {
            return describe(save.envelope(), state, version);
        }
        Recording recording = ((SaveBody.Replay) save.body()).recording();
        Trace trace = recording.trace();
        return new SaveFile.StorySave(
                version,
                save.envelope().info(),
                Hex.of(save.envelope().lineage().playthrough()),
                recording.engine(),
                recording.scriptHash(),
                trace.opening().seed(),
                trace.opening().entry(),
                trace.selections(),
                trace.last().at() + 1,
                Collections.unmodifiableMap(new TreeMap<>(recording.variables())));
    }

    public static byte[] read(Path file) throws IOException, UnreadableException {
        try {
            if (Files.size(file) <= Frame.MAX_BYTES) {
                return Files.readAllBytes(file);
            }
        } catch (IOException e) {
            throw new IOException(FileErrors.describe("read", file, e), e);
        }
        throw new UnreadableException(
                Divergence.Unreadable.Reason.TOO_LARGE, "it is larger than " + (Frame.MAX_BYTES >> 20) + " MiB");
    }

    /** Whether the bytes are not even a damaged file of Kagari's. */
    public static boolean isForeign(byte[] bytes) {
        try {
            Frame.checkSignature(bytes);
            return false;
        } catch (UnreadableException e) {
            return e.problem().reason() == Divergence.Unreadable.Reason.NOT_A_SAVE;
        }
    }

    /** The file may be an older export, which a failed write must leave whole. */
    static void write(Path file, byte[] bytes, Predicate<byte[]> isOlderExport) throws IOException {
        Path temporary = file.resolveSibling(".kagari-" + Long.toHexString(Ids.next()));
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new IOException("it is not an ordinary file");
            }
            if (Files.exists(file) && !holdsASave(file, isOlderExport)) {
                throw new IOException("it holds something other than a save, which would be lost");
            }
            Files.write(temporary, bytes, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            if (Files.exists(temporary)) {
                Files.delete(temporary);
            }
            throw new IOException(FileErrors.describe("write", file, e), e);
        }
    }

    private static boolean holdsASave(Path file, Predicate<byte[]> isOlderExport) throws IOException {
        try {
            byte[] bytes = read(file);
            return !isForeign(bytes) || isOlderExport.test(bytes);
        } catch (UnreadableException e) {
            return false;
        }
    }
}
