package dev.kagari.core.exchange;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kagari.api.Divergence;
import dev.kagari.api.ImportResult;
import dev.kagari.api.SaveFile;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.diff.Patch;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.api.state.Moment;
import dev.kagari.core.format.SaveEncoder;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.history.Backlog;
import dev.kagari.core.history.Moments;
import dev.kagari.core.player.SaveStore;
import dev.kagari.core.replay.ForeignState;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Ids;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.save.Provenance;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.storage.Listeners;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves saves between slots and files, Kagari's own and other engines'. */
public final class ImportExport {
    private final SaveStore store;
    private final ForeignFormats formats;
    private final Listeners listeners;
    private final @Nullable String game;
    private final Supplier<OffsetDateTime> now;

    public ImportExport(
            SaveStore store,
            ForeignFormats formats,
            Listeners listeners,
            @Nullable String game,
            Supplier<OffsetDateTime> now) {
        this.game = game;
        this.store = store;
        this.formats = formats;
        this.listeners = listeners;
        this.now = now;
    }

    public Optional<SaveFile> export(Slot slot, Path file) throws IOException {
        try {
            Optional<SaveImage> image = store.read(slot);
            if (image.isEmpty()) {
                return Optional.empty();
            }
            SaveFile save = SaveFiles.describe(image.get().decode(), image.get().version());
            SaveFiles.write(file, store.fileCodecs().required().seal(image.get().plain()), other -> false);
            return Optional.of(save);
        } catch (UnreadableException e) {
            return Optional.of(new SaveFile.Unreadable(e.problem()));
        }
    }

    public Optional<SaveFile> export(Slot slot, Path file, String format, Map<String, String> settings)
            throws IOException {
        ForeignFormats.Writing writer = formats.exporter(format, settings);
        FullSave save;
        int version;
        try {
            Optional<SaveImage> image = store.read(slot);
            if (image.isEmpty()) {
                return Optional.empty();
            }
            save = image.get().decode();
            version = image.get().version();
        } catch (UnreadableException e) {
            return Optional.of(new SaveFile.Unreadable(e.problem()));
        }
        if (!(save.body() instanceof SaveBody.State state)) {
            throw new IllegalArgumentException(
                    "Slot " + slot + " holds a story game's save, which only Kagari's own format can hold.");
        }
        var notes = new LinkedHashSet<String>();
        byte[] bytes;
        try {
            bytes = writer.exporter().write(toForeign(save.envelope().info(), state), writer.context(), notes::add);
        } catch (Patch.Misfit e) {
            return Optional.of(new SaveFile.Unreadable(e.problem()));
        }
        SaveFiles.write(
                file,
                bytes,
                other -> formats.importers().stream()
                        .anyMatch(importer -> importer.name().equals(format) && importer.recognises(other)));
        notes.forEach(note -> listeners.warn(Warning.Kind.INEXACT_EXPORT, note));
        return Optional.of(SaveFiles.describe(save, version));
    }

    /** {@code anyGame} is whether to take a state that a game of another name wrote. */
    public ImportResult importSave(Path file, Slot slot, boolean replace, @Nullable Integer pick, boolean anyGame)
            throws IOException {
        store.requireWritable(slot);
        try {
            byte[] bytes = SaveFiles.read(file);
            if (SaveFiles.isForeign(bytes)) {
                Optional<String> engine = formats.engines().ofState(bytes);
                return engine.isPresent()
                        ? importStoryState(engine.get(), bytes, slot, replace)
                        : importForeign(readForeign(bytes), slot, replace, pick);
            }
            requireInRange(pick, 1);
            byte[] plain = SaveFiles.open(file, bytes, store.fileCodecs());
            FullSave save = SaveFormat.decode(plain);
            if (save.body() instanceof SaveBody.State state
                    && state.provenance().isOfOtherGameThan(game)) {
                if (!anyGame) {
                    throw UnreadableException.otherGame(state.provenance());
                }
                plain = new SaveEncoder()
                        .encodeWhole(new FullSave(
                                save.envelope(),
                                new SaveBody.State(
                                        state.history(),
                                        state.backlog(),
                                        state.provenance().ofGame(game))));
            }
            return put(slot, SaveFormat.markImported(plain), save.envelope(), replace, List.of());
        } catch (UnreadableException e) {
            return new ImportResult.Unreadable(e.problem());
        } catch (OutOfMemoryError e) {
            return new ImportResult.Unreadable(UnreadableException.outOfMemory().problem());
        }
    }

    /** Stores what a reader of the game's own has made of an old file, in a slot that is empty. */
    ImportResult importMoment(Moment moment, @Nullable OffsetDateTime time, Slot slot) throws IOException {
        store.requireWritable(slot);
        var save = new ForeignSave("", time, List.of(moment), 0, List.of(), "", Value.Fields.EMPTY);
        try {
            return importForeign(List.of(new Importer.Found("", save, List.of())), slot, false, null);
        } catch (UnreadableException e) {
            return new ImportResult.Unreadable(e.problem());
        }
    }

    private ImportResult importStoryState(String engine, byte[] state, Slot slot, boolean replace)
            throws IOException, UnreadableException {
        store.fileCodecs().requireNone();
        var envelope = new Envelope(
                Lineage.begin(Ids.next(), Ids.next()),
                new SlotInfo(now.get(), null, "An imported save", null, "", ""),
                0,
                1,
                0,
                null);
        var save = new FullSave(
                envelope, new SaveBody.Replay(ForeignState.recordingOf(engine, state), true, null, List.of(), null));
        return put(slot, new SaveEncoder().encode(save), envelope, replace, List.of());
    }

    private List<Importer.Found> readForeign(byte[] bytes) throws UnreadableException {
        List<Importer> claiming = formats.importers().stream()
                .filter(importer -> importer.recognises(bytes))
                .collect(toImmutableList());
        List<Importer> willing = claiming.stream()
                .filter(importer -> !importer.isGeneric() || claiming.stream().allMatch(Importer::isGeneric))
                .collect(toImmutableList());
        if (willing.size() != 1) {
            List<String> names = (willing.isEmpty() ? formats.importers() : willing)
                    .stream().map(Importer::name).collect(toImmutableList());
            throw new UnreadableException(
                    Divergence.Unreadable.Reason.NOT_A_SAVE,
                    willing.isEmpty()
                            ? "it does not begin as Kagari's files do"
                                    + (names.isEmpty() ? "" : ", or as those of " + names)
                            : "the importers " + names + " all claim it");
        }
        store.fileCodecs().requireNone();
        try {
            Limits.checkSize(bytes.length);
            List<Importer.Found> found = willing.get(0).read(bytes);
            if (found.isEmpty()) {
                throw new IOException("it holds no save");
            }
            return found;
        } catch (IOException e) {
            throw UnreadableException.of(e);
        }
    }

    private ImportResult importForeign(List<Importer.Found> found, Slot slot, boolean replace, @Nullable Integer pick)
            throws IOException, UnreadableException {
        if (pick == null && found.size() > 1) {
            return new ImportResult.Several(
                    found.stream().map(ImportExport::describe).collect(toImmutableList()));
        }
        requireInRange(pick, found.size());
        Importer.Found picked = found.get(pick == null ? 0 : pick);
        FullSave save = fromForeign(picked.save());
        var notes = new ArrayList<>(picked.notes());
        OpaqueValues.describe(picked.save().moments()).ifPresent(notes::add);
        byte[] bytes;
        try {
            bytes = new SaveEncoder().encodeWhole(save);
        } catch (IOException e) {
            throw UnreadableException.of(e.getCause() instanceof Limits.Exceeded limit ? limit : e);
        }
        return put(slot, bytes, save.envelope(), replace, notes);
    }

    private ImportResult put(Slot slot, byte[] bytes, Envelope envelope, boolean replace, List<String> notes)
            throws IOException {
        return store.put(slot, bytes, envelope, replace)
                ? new ImportResult.Imported(envelope.info(), List.copyOf(notes))
                : new ImportResult.Occupied();
    }

    private FullSave fromForeign(ForeignSave save) {
        OffsetDateTime time = requireNonNullElse(save.time(), now.get());
        Backlog backlog = Backlog.of(save.backlog());
        BacklogLine line = backlog.newest();
        var info = new SlotInfo(
                time,
                line == null ? null : line.speaker(),
                line == null ? save.current().title() : line.text(),
                null,
                save.name(),
                "");
        return new FullSave(
                new Envelope(
                        Lineage.begin(Ids.next(), Ids.next()),
                        info,
                        save.index() + 1,
                        0,
                        save.moments().size() - 1,
                        null),
                new SaveBody.State(
                        new Moments(save.moments(), save.index()).toHistory(),
                        backlog,
                        new Provenance(
                                time, 1, null, game, save.format(), save.envelope(), Provenance.Unknown.NOTHING)));
    }

    private static ForeignSave toForeign(SlotInfo info, SaveBody.State state) {
        Moments moments = Moments.of(state.history());
        return new ForeignSave(
                info.name(),
                info.time(),
                moments.all(),
                moments.index(),
                state.backlog().upTo(state.history().current()).shown(),
                state.provenance().format(),
                state.provenance().foreign());
    }

    private static String describe(Importer.Found found) {
        ForeignSave save = found.save();
        OffsetDateTime time = save.time();
        return Stream.of(found.label(), save.name(), save.current().title(), time == null ? "" : time.toString())
                .filter(part -> !part.isEmpty())
                .distinct()
                .collect(joining(", "));
    }

    private static void requireInRange(@Nullable Integer pick, int saves) {
        if (pick != null && (pick < 0 || pick >= saves)) {
            throw new IllegalArgumentException(
                    String.format("The file has no save %s. Pick from 0 to %s.", pick, saves - 1));
        }
    }
}
