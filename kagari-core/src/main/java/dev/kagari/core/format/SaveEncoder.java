package dev.kagari.core.format;

import com.google.common.primitives.Bytes;
import dev.kagari.core.save.Save;
import dev.kagari.core.trace.Chain;
import dev.kagari.core.trace.Leg;
import dev.kagari.core.trace.Trace;
import java.io.IOException;

/** Encodes one player's saves. Each usually extends the one before, whose legs it need not encode again. Thread-safe. */
public final class SaveEncoder {
    @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
    private record Encoded(Chain<Leg> legs, byte[] bytes) {}

    private static final Encoded NOTHING = new Encoded(Chain.empty(), new byte[0]);

    private volatile Encoded latest = NOTHING;

    public byte[] encode(Save save) throws IOException {
        Trace trace = save.recording().trace();
        Encoded known = latest;
        if (!trace.legs().startsWith(known.legs())) {
            known = NOTHING;
        }
        if (known.legs().size() < trace.legs().size()) {
            byte[] more = TraceFormat.writeLegs(trace.legs().from(known.legs().size()));
            known = new Encoded(trace.legs(), Bytes.concat(known.bytes(), more));
            latest = known;
        }
        return SaveFormat.encode(save, Bytes.concat(known.bytes(), TraceFormat.writeLast(trace.last())));
    }
}
