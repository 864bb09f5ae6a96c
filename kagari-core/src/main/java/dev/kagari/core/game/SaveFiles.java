package dev.kagari.core.game;

import dev.kagari.api.Divergence;
import dev.kagari.api.SaveFile;
import dev.kagari.core.format.Frame;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.save.Ids;
import dev.kagari.core.save.Save;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.HexFormat;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Saves as files of their own, outside any store. */
public final class SaveFiles {
    private SaveFiles() {}

    public static SaveFile inspect(Path file) throws IOException {
        try {
            return describe(read(file));
        } catch (UnreadableException e) {
            return new SaveFile.Unreadable(e.problem());
        }
    }

    static SaveFile describe(byte[] bytes) {
        Save save;
        try {
            save = SaveFormat.decode(bytes);
        } catch (UnreadableException e) {
            return new SaveFile.Unreadable(e.problem());
        }
        Recording recording = save.recording();
        Trace trace = recording.trace();
        return new SaveFile.StorySave(
                Frame.VERSION,
                save.envelope().info(),
                HexFormat.of().toHexDigits(save.envelope().lineage().playthrough()),
                recording.engine(),
                recording.scriptHash(),
                trace.opening().seed(),
                trace.opening().entry(),
                trace.legs().toList().stream()
                        .flatMap(leg ->
                                leg.input() instanceof Input.Selection taken ? Stream.of(taken.text()) : Stream.empty())
                        .toList(),
                trace.last().at() + 1,
                Collections.unmodifiableMap(new TreeMap<>(recording.variables())));
    }

    static byte[] read(Path file) throws IOException, UnreadableException {
        try {
            if (Files.size(file) <= Frame.MAX_BYTES) {
                return Files.readAllBytes(file);
            }
        } catch (IOException e) {
            throw new IOException(FileProblems.describe("read", file, e), e);
        }
        throw new UnreadableException(
                Divergence.Unreadable.Reason.NOT_A_SAVE, "it is larger than " + (Frame.MAX_BYTES >> 20) + " MiB");
    }

    /** The file may be an older export, which a failed write must leave whole. */
    static void write(Path file, byte[] bytes) throws IOException {
        Path temporary = file.resolveSibling(".kagari-" + Long.toHexString(Ids.next()));
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new IOException("it is not an ordinary file");
            }
            if (Files.exists(file)
                    && inspect(file) instanceof SaveFile.Unreadable other
                    && other.problem().reason() == Divergence.Unreadable.Reason.NOT_A_SAVE) {
                throw new IOException("it holds something other than a save, which would be lost");
            }
            Files.write(temporary, bytes, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            if (Files.exists(temporary)) {
                Files.delete(temporary);
            }
            throw new IOException(FileProblems.describe("write", file, e), e);
        }
    }
}
