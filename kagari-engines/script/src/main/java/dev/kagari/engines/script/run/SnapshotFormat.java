package dev.kagari.engines.script.run;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Screen;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.backport.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A snapshot as bytes. They fit one compilation only, and a load that cannot use them replays instead. */
final class SnapshotFormat {
    // Raise this when the layout or the meaning of an instruction changes.
    private static final int VERSION = 1;

    private SnapshotFormat() {}

    static byte[] write(ScriptSnapshot snapshot) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(bytes)) {
            out.writeLong(snapshot.story().fingerprint() + VERSION);
            writeValue(out, snapshot.stage().screen());
            for (Object value : snapshot.statics()) {
                writeValue(out, value);
            }
            out.writeLong(snapshot.streams().seed);
            out.writeInt(snapshot.streams().positions.size());
            for (var stream : new TreeMap<>(snapshot.streams().positions).entrySet()) {
                writeValue(out, stream.getKey());
                out.writeLong(stream.getValue().key());
                out.writeLong(stream.getValue().drawn());
            }
            var frames = new ArrayDeque<CallFrame>();
            for (CallFrame frame = snapshot.frame(); frame != null; frame = frame.caller) {
                frames.push(frame);
            }
            for (CallFrame frame : frames) {
                out.writeInt(frame.routine.index);
                out.writeInt(frame.next);
                out.writeInt(frame.top);
                for (int i = 0; i < frame.top; i++) {
                    writeValue(out, frame.slots[i]);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static ScriptSnapshot read(byte[] bytes, ScriptStory story) {
        Program program = story.program();
        try (var in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            if (in.readLong() != story.fingerprint() + VERSION) {
                throw new IOException("it is of another compilation");
            }
            var stage = new LazyScreen((Screen) readValue(in, program));
            Object[] statics = new Object[program.statics().size()];
            for (int i = 0; i < statics.length; i++) {
                statics[i] = readValue(in, program);
            }
            var streams = new RandomStreams(in.readLong(), Map.of());
            for (int count = in.readInt(); count > 0; count--) {
                streams.positions.put(
                        (String) readValue(in, program), new RandomStreams.Position(in.readLong(), in.readLong()));
            }
            CallFrame frame = null;
            while (in.available() > 0 && (frame == null || frame.load <= Machine.MAX_SLOTS)) {
                frame = new CallFrame(program.routines().get(in.readInt()), frame, in);
                frame.next = Objects.checkIndex(in.readInt(), frame.routine.code.length);
                frame.top = Objects.checkIndex(in.readInt(), frame.slots.length + 1);
                for (int i = 0; i < frame.top; i++) {
                    frame.slots[i] = readValue(in, program);
                }
            }
            return new ScriptSnapshot(story, statics, frame, streams, stage);
        } catch (IOException | RuntimeException e) {
            throw new StoryException(StoryException.Kind.RUNTIME, "The snapshot does not fit the script.", e);
        }
    }

    private static void writeValue(DataOutputStream out, @Nullable Object value) throws IOException {
        if (value instanceof Long number) {
            out.writeByte('i');
            out.writeLong(number);
        } else if (value instanceof Boolean truth) {
            out.writeByte(truth ? 't' : 'f');
        } else if (value instanceof String text) {
            out.writeByte('s');
            out.writeInt(text.length());
            out.writeChars(text);
        } else if (value instanceof Type.Variant variant) {
            out.writeByte('e');
            writeValue(out, variant.path());
        } else if (value instanceof Rat || value instanceof BigDecimal) {
            out.writeByte(value instanceof Rat ? 'r' : 'd');
            out.writeUTF(Arithmetic.show(value));
        } else if (value instanceof Screen screen) {
            out.writeByte('S');
            writeValue(out, screen.background());
            writeValue(out, screen.music());
            out.writeInt(screen.sprites().size());
            for (var sprite : screen.sprites().entrySet()) {
                writeValue(out, sprite.getKey());
                writeValue(out, sprite.getValue());
            }
        } else {
            out.writeByte('u');
        }
    }

    private static Object readValue(DataInputStream in, Program program) throws IOException {
        byte tag = in.readByte();
        return switch (tag) {
            case 'i' -> Long.valueOf(in.readLong());
            case 't', 'f' -> tag == 't';
            case 'e' -> requireNonNull(program.variants().get(readText(in, in.readByte())));
            case 'r' -> HostValues.fromHost(Value.of(in.readUTF()), Type.Basic.RAT);
            case 'd' -> HostValues.fromHost(Value.of(in.readUTF()), Type.Basic.DECIMAL);
            case 'S' -> readScreen(in);
            default -> Objects.requireNonNullElse(readText(in, tag), Type.NOTHING);
        };
    }

    private static Screen readScreen(DataInputStream in) throws IOException {
        String background = readText(in, in.readByte());
        String music = readText(in, in.readByte());
        var sprites = new LinkedHashMap<String, String>();
        for (int count = in.readInt(); count > 0; count--) {
            sprites.put(requireNonNull(readText(in, in.readByte())), requireNonNull(readText(in, in.readByte())));
        }
        return new Screen(background, music, sprites);
    }

    private static @Nullable String readText(DataInputStream in, byte tag) throws IOException {
        return tag == 's'
                ? ByteBuffer.wrap(Bytes.readAtMost(in, in.readInt() * 2))
                        .asCharBuffer()
                        .toString()
                : null;
    }
}
