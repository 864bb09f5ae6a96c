package dev.kagari.core.format;

import com.google.common.primitives.Bytes;
import dev.kagari.core.save.Body;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.trace.Chain;
import dev.kagari.core.trace.Leg;
import dev.kagari.core.trace.Origin;
import dev.kagari.core.trace.PlacePrint;
import dev.kagari.core.trace.Remainder;
import dev.kagari.core.trace.Trace;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes one player's saves. Each usually extends the one before, whose legs it need not encode again. Thread-safe. */
public final class SaveEncoder {
    private static final int LEGS_PER_MEMBER = 256;

    /** The legs that end with a packed member. */
    private record Packed(Chain<Leg> legs, Packing.Member member) {}

    private final List<Packed> packed = new ArrayList<>();
    private Chain<Leg> encoded = Chain.empty();

    /** The legs of {@link #encoded} that come after the packed ones. */
    private byte[] plain = new byte[0];

    /** Of the last save. A story's index gives the same objects again for the places that are unchanged. */
    private IdentityHashMap<PlacePrint, Packing.Member> places = new IdentityHashMap<>();

    private final Encoded<Origin> prologue = new Encoded<>(StoryFormat::packPrologue);
    private final Encoded<Remainder> recovered = new Encoded<>(SaveEncoder::encodeRecovered);

    public byte[] encode(FullSave save) throws IOException {
        try {
            return save.body() instanceof Body.State state
                    ? encode(save.envelope(), state)
                    : encode(save.envelope(), (Body.Replay) save.body());
        } catch (Limits.Exceeded e) {
            throw new IOException(
                    "The save is past Kagari's limits: " + e.getMessage() + ". Save less, or less history.", e);
        }
    }

    /** One at a time, so that a large state's bytes are not being built for several branches at once. */
    private synchronized byte[] encode(Envelope envelope, Body.State body) throws IOException {
        return StateFormat.encode(envelope, body);
    }

    private byte[] encode(Envelope envelope, Body.Replay body) throws IOException {
        return StoryFormat.encode(envelope, body, growing(body));
    }

    private static byte[] encodeRecovered(Remainder rest) throws IOException {
        var body = new Body.Replay(rest.saved(), false, null, rest.reusedNames(), null);
        return StoryFormat.addTo(new Frame(SaveFormat.versionOf(body)), body, new SaveEncoder().growing(body))
                .toBytes();
    }

    private StoryFormat.Growing growing(Body.Replay body) throws IOException {
        Trace trace = body.recording().trace();
        if (trace.legs().size() > TraceFormat.MAX_LEGS) {
            throw new IOException("The save would hold more than the limit of " + TraceFormat.MAX_LEGS + " inputs.");
        }
        List<PlacePrint> described = body.recording().story().places().get();
        byte[] last = TraceFormat.writeLast(trace.last());
        synchronized (this) {
            catchUp(trace.legs());
            return new StoryFormat.Growing(
                    Packing.pack(packed.stream().map(Packed::member).toList()),
                    Bytes.concat(plain, last),
                    pack(described),
                    prologue.of(trace.origin()),
                    recovered.of(body.recovery()));
        }
    }

    private byte[] pack(List<PlacePrint> described) throws IOException {
        var members = new ArrayList<Packing.Member>();
        var kept = new IdentityHashMap<PlacePrint, Packing.Member>();
        for (PlacePrint place : described) {
            Packing.Member known = places.get(place);
            Packing.Member member = known != null ? known : Packing.Member.of(StoryPrintFormat.write(place));
            kept.put(place, member);
            members.add(member);
        }
        places = kept;
        return Packing.pack(members);
    }

    private void catchUp(Chain<Leg> legs) throws IOException {
        if (!legs.startsWith(encoded)) {
            keepWhatIsShared(legs);
        }
        // From the newest back, because a chain can only be walked that way.
        var ends = new ArrayDeque<Chain<Leg>>();
        for (Chain<Leg> end = legs;
                end.size() > encoded.size();
                end = end.first((end.size() - 1) / LEGS_PER_MEMBER * LEGS_PER_MEMBER)) {
            ends.push(end);
        }
        for (Chain<Leg> end : ends) {
            byte[] lines = Bytes.concat(plain, TraceFormat.writeLegs(end.from(encoded.size())));
            boolean full = end.size() % LEGS_PER_MEMBER == 0;
            if (full) {
                packed.add(new Packed(end, Packing.Member.of(lines)));
            }
            plain = full ? new byte[0] : lines;
            encoded = end;
        }
    }

    private void keepWhatIsShared(Chain<Leg> legs) {
        plain = new byte[0];
        Chain<Leg> rest = legs;
        while (!packed.isEmpty()) {
            encoded = packed.get(packed.size() - 1).legs();
            rest = rest.first(encoded.size());
            if (rest.startsWith(encoded)) {
                return;
            }
            packed.remove(packed.size() - 1);
        }
        encoded = Chain.empty();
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
