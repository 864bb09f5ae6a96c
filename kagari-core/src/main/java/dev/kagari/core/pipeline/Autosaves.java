package dev.kagari.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Warning;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.storage.Stored;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.BackgroundWriter;
import dev.kagari.core.storage.Content;
import dev.kagari.core.storage.Contention;
import dev.kagari.core.storage.SaveSerializer;
import dev.kagari.core.storage.StorageCall;
import dev.kagari.core.storage.TaskRunner;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The automatic slots, over all branches. Thread-safe. */
public final class Autosaves {
    private final Pipeline pipeline;
    private final List<Branch> branches;
    private final Branch besideManual;
    private final Numbers numbers;
    private final TaskRunner crew;

    /** {@code besideManual} is the branch on the manual slots' backend, which may take no autosaves. */
    public Autosaves(Pipeline pipeline, List<Branch> branches, Branch besideManual, Numbers numbers, TaskRunner crew) {
        this.pipeline = pipeline;
        this.branches = branches;
        this.besideManual = besideManual;
        this.numbers = numbers;
        this.crew = crew;
    }

    public void open() {
        if (branches.size() > 1) {
            numbers.leap();
            branches.forEach(branch -> crew.background(branch::survey));
        }
    }

    public Pipeline pipeline() {
        return pipeline;
    }

    List<Branch> branches() {
        return branches;
    }

    /** Has the branches whose writes failed try again. */
    public void retry() {
        branches.stream()
                .filter(Branch::hasWork)
                .forEach(branch -> branch.worker().wake());
    }

    /** Writes all that waits, on all branches at once, and returns what went wrong. */
    public List<IOException> flush() {
        pipeline.releaseAll();
        var failures = new ArrayList<IOException>();
        finish(StorageCall.PATIENTLY).forEach((branch, e) -> failures.add(new IOException(branch.describe(e), e)));
        return failures;
    }

    public List<SlotEntry> list() {
        Overview overview = look();
        var entries = new ArrayList<SlotEntry>();
        Map<Slot, Copy> slots = overview.slots();
        if (!slots.containsKey(Slot.auto(0))) {
            overview.absent().values().stream()
                    .limit(1)
                    .forEach(failure ->
                            Content.inaccessible(failure).listedAs(Slot.auto(0)).ifPresent(entries::add));
        }
        slots.forEach((slot, copy) -> copy.content().listedAs(slot).ifPresent(entries::add));
        return entries;
    }

    /** What every slot holds, which needs every branch. */
    public List<Content> contents() throws IOException {
        Overview overview = look();
        requireAll(overview);
        return overview.slots().values().stream().map(Copy::content).toList();
    }

    public Optional<byte[]> read(Slot slot) throws IOException, UnreadableException {
        return read("Slot " + slot, overview -> overview.slots().get(slot));
    }

    Optional<byte[]> read(String name, Function<Overview, @Nullable Copy> which)
            throws IOException, UnreadableException {
        for (int attempt = 0; attempt < Contention.ATTEMPTS; attempt++) {
            Copy copy = find(which);
            if (copy == null) {
                return Optional.empty();
            }
            SaveSerializer packer = copy.branch().packer();
            Autosave waiting = copy.waiting();
            if (waiting != null) {
                return Optional.of(packer.encoder().encode(packer.transform(waiting.save())));
            }
            BackendHandle depot = copy.branch().shelf().depot();
            Optional<Stored> stored = crew.errand(
                            depot, StorageCall.PATIENTLY, () -> depot.read(requireNonNull(copy.key())))
                    .await();
            Content now = Content.of(stored, depot.codecs());
            // Otherwise it was rotated away, deleted or damaged this instant, and another look will tell.
            if (now instanceof Content.Sound
                    || (now instanceof Content.Unreadable && !(copy.content() instanceof Content.Sound))) {
                return Optional.of(depot.codecs().open(stored.orElseThrow().bytes()));
            }
        }
        throw new StorageException(
                StorageException.Kind.CONFLICT,
                name + " keeps changing. Close the other copies of the game and try again.");
    }

    public void delete(Slot slot) throws IOException {
        Copy copy = find(overview -> overview.slots().get(slot));
        if (copy != null) {
            delete(copy.id());
        }
    }

    void delete(long id) throws IOException {
        pipeline.waiting().values().stream()
                .flatMap(List::stream)
                .filter(save -> save.id() == id)
                .forEach(Autosave::delete);
        pipeline.releaseAll();
        var recorded = new AtomicBoolean();
        boolean hasOtherCopies =
                branches.size() > 1 || besideManual.shelf().depot().isSynced();
        var erasure = new Branch.Erasure(id, hasOtherCopies ? recorded : null);
        branches.forEach(branch -> branch.erasures().add(erasure));
        for (var failure : finish(patience()).entrySet()) {
            Branch branch = failure.getKey();
            if (branch.erasures().contains(erasure) && !recorded.get()) {
                branches.forEach(any -> any.erasures().remove(erasure));
                throw failure.getValue();
            }
            crew.warn(Warning.Kind.AUTOSAVE_FAILED, branch.describe(failure.getValue()));
        }
    }

    /** Keeps bytes from a manual slot, as they were stored, as an earlier save until the player deletes them. */
    public boolean setAside(byte[] stored, long id, Label.Origin origin) throws IOException {
        return besideManual.pin(stored, id, origin);
    }

    /** Null only if the slot is surely empty. */
    private @Nullable Copy find(Function<Overview, @Nullable Copy> which) throws IOException {
        Overview overview = look();
        Copy copy = which.apply(overview);
        if (copy == null) {
            requireAll(overview);
        }
        return copy;
    }

    private static void requireAll(Overview overview) throws IOException {
        if (!overview.absent().isEmpty()) {
            throw overview.absent().values().iterator().next();
        }
    }

    /** Surveys the branches, and has those that missed a delete catch up on it. */
    Overview look() {
        Overview overview = survey();
        overview.leftovers().forEach(Autosaves::eraseInBackground);
        return overview;
    }

    Overview survey() {
        // Before the shelves, so that a save that is written meanwhile is seen twice and not missed.
        Map<Branch, List<Autosave>> waiting = pipeline.waiting();
        var overview = new Overview();
        var errands = new LinkedHashMap<Branch, StorageCall<Shelf.Contents>>();
        for (Branch branch : branches) {
            branch.erasures().forEach(erasure -> overview.addDeleted(erasure.id()));
            errands.put(branch, crew.errand(branch.shelf().depot(), patience(), branch.shelf()::contents));
        }
        errands.forEach((branch, errand) -> {
            Shelf.Contents contents = new Shelf.Contents(List.of(), Set.of(), 0);
            try {
                contents = errand.await();
            } catch (IOException e) {
                overview.addAbsent(branch, e);
                crew.warn(Warning.Kind.BRANCH_UNREACHABLE, branch.describeAbsence(e));
            }
            overview.add(branch, contents, waiting.getOrDefault(branch, List.of()), numbers);
        });
        return overview;
    }

    private static void eraseInBackground(Copy copy) {
        Branch branch = copy.branch();
        if (branch.erasures().stream().noneMatch(erasure -> erasure.id() == copy.id())) {
            branch.erasures().add(new Branch.Erasure(copy.id(), null));
            branch.worker().wake();
        }
    }

    private Map<Branch, IOException> finish(Duration patience) {
        var errands = new LinkedHashMap<Branch, StorageCall<BackgroundWriter>>();
        branches.stream()
                .filter(Branch::hasWork)
                .forEach(branch -> errands.put(branch, branch.worker().finish(patience)));
        var failures = new LinkedHashMap<Branch, IOException>();
        errands.forEach((branch, errand) -> {
            try {
                errand.await();
            } catch (IOException e) {
                failures.put(branch, e);
            }
        });
        return failures;
    }

    private Duration patience() {
        return branches.size() > 1 ? StorageCall.BRIEFLY : StorageCall.PATIENTLY;
    }
}
