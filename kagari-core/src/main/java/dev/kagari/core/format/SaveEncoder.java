package dev.kagari.core.format;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.trace.CarryOrigin;
import dev.kagari.core.trace.PendingRecovery;
import dev.kagari.core.trace.PersistentList;
import dev.kagari.core.trace.PlaceFingerprint;
import dev.kagari.core.trace.Trace;
import dev.kagari.core.trace.Turn;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes one player's saves. Each usually extends the one before, whose turns it need not encode again. Thread-safe. */
public final class SaveEncoder {

    /** History is a convenience, and must not make each save large. */
    private static final int HISTORY_BUDGET = 4 << 20;

    private final StateFormat states = new StateFormat();
    private PersistentList<Turn> encoded = PersistentList.empty();

    /** The turns of {@link #encoded} that come after the packed ones. */
    private byte[] plain = new byte[0];

    /** Of the last save. A story's index gives the same objects again for the places that are unchanged. */
    private IdentityHashMap<PlaceFingerprint, GzipMembers.Member> places = new IdentityHashMap<>();

    private final Encoded<CarryOrigin> prologue = new Encoded<>(StoryFormat::packPrologue);
    private final Encoded<PendingRecovery> recovered = new Encoded<>(SaveEncoder::encodeRecovered);

    public byte[] encode(FullSave save) throws IOException {
        return encode(save, HISTORY_BUDGET);
    }

    /** For an import, which keeps as much history as a save can hold. */
    public byte[] encodeWhole(FullSave save) throws IOException {
        return encode(save, Limits.BYTES);
    }

    private byte[] encode(FullSave save, int historyBudget) throws IOException {
        try {
            return save.body() instanceof SaveBody.State state
                    ? encode(save.envelope(), state, historyBudget)
                    : encode(save.envelope(), (SaveBody.Replay) save.body());
        } catch (Limits.Exceeded e) {
            throw new IOException("The save is past Kagari's limits: " + e.getMessage() + ". Save less.", e);
        } catch (RuntimeException e) {
            throw new IOException("The save could not be encoded: " + e, e);
        }
    }

    /** One at a time, so that a large state's bytes are not being built for several branches at once. */
    private synchronized byte[] encode(Envelope envelope, SaveBody.State body, int historyBudget) throws IOException {
        return states.encode(envelope, body, historyBudget);
    }

    private byte[] encode(Envelope envelope, SaveBody.Replay body) throws IOException {
        return StoryFormat.encode(envelope, body, growing(body));
    }

    private static byte[] encodeRecovered(PendingRecovery rest) throws IOException {
        var body = new SaveBody.Replay(rest.saved(), false, null, rest.reusedNames(), null);
        return StoryFormat.addTo(new Frame(SaveFormat.versionOf(body)), body, new SaveEncoder().growing(body))
                .toBytes();
    }

    private StoryFormat.Growing growing(SaveBody.Replay body) throws IOException {
        Trace trace = body.recording().trace();
        if (trace.turns().size() > TraceFormat.MAX_TURNS) {
            throw new IOException("The save would hold more than the limit of " + TraceFormat.MAX_TURNS + " inputs.");
        }
        List<PlaceFingerprint> described = body.recording().story().places().get();
        byte[] last = TraceFormat.writeLast(trace.last());
        synchronized (this) {
            catchUp(trace.turns());
            List<PackedTurns> blocks = PackedTurns.of(trace.turns());
            return new StoryFormat.Growing(
                    GzipMembers.pack(blocks.stream().map(PackedTurns::member).collect(toImmutableList())),
                    PackedTurns.indexOf(blocks),
                    concat(plain, last),
                    pack(described),
                    prologue.of(trace.origin()),
                    recovered.of(body.recovery()));
        }
    }

    private byte[] pack(List<PlaceFingerprint> described) throws IOException {
        var members = new ArrayList<GzipMembers.Member>();
        var kept = new IdentityHashMap<PlaceFingerprint, GzipMembers.Member>();
        for (PlaceFingerprint place : described) {
            GzipMembers.Member known = places.get(place);
            GzipMembers.Member member = known != null ? known : GzipMembers.Member.of(FingerprintFormat.write(place));
            kept.put(place, member);
            members.add(member);
        }
        places = kept;
        return GzipMembers.pack(members);
    }

    private void catchUp(PersistentList<Turn> turns) throws IOException {
        int packed = turns.size() / PackedTurns.TURNS * PackedTurns.TURNS;
        boolean goesOn = encoded.size() > packed && turns.startsWith(encoded);
        plain = concat(
                goesOn ? plain : new byte[0], TraceFormat.writeTurns(turns.from(goesOn ? encoded.size() : packed)));
        encoded = turns;
    }

    private static byte[] concat(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }

    /** The bytes of something that stays the very same object from one save to the next. */
    private static final class Encoded<T> {
        @FunctionalInterface
        interface Encoder<T> {
            byte[] encode(T value) throws IOException;
        }

        private final Encoder<T> encoder;
        private @Nullable T last;
        private byte[] bytes = new byte[0];

        Encoded(Encoder<T> encoder) {
            this.encoder = encoder;
        }

        byte[] of(@Nullable T value) throws IOException {
            if (value != last) {
                bytes = value == null ? new byte[0] : encoder.encode(value);
                last = value;
            }
            return bytes;
        }
    }
}
