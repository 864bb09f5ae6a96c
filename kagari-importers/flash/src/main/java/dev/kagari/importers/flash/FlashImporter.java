package dev.kagari.importers.flash;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.kagari.api.Value;
import dev.kagari.api.backport.Bytes;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Variables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads a Flash SharedObject, a {@code .sol} file, as one moment. */
public final class FlashImporter implements Importer {
    static final String NAME = "flash";

    private static final int MAGIC = 0x00BF;
    private static final int SIGNATURE_AT = 6;
    private static final byte[] SIGNATURE = "TCSO".getBytes(US_ASCII);
    private static final int PADDING = 6;
    private static final int VARIABLE_BYTES = 64;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String description() {
        return "Reads Flash's SharedObjects (.sol), in AMF0 or AMF3.";
    }

    @Override
    public boolean recognises(byte[] file) {
        return file.length >= 2 && file[0] == 0 && (file[1] == (byte) MAGIC || isSigned(file));
    }

    @Override
    public List<Found> read(byte[] file) throws IOException {
        var budget = new AmfBudget(file);
        var in = new AmfInput(file, budget);
        if (in.u16() != MAGIC) {
            throw new IOException("it does not begin as a SharedObject does");
        }
        long declared = in.u32();
        if (declared != in.remaining()) {
            throw new IOException(String.format(
                    "%s: its header announces %s bytes, and %s follow",
                    declared > in.remaining() ? "it is cut short" : "it is too long", declared, in.remaining()));
        } else if (!isSigned(file)) {
            throw new IOException("its header lacks the signature TCSO");
        }
        in.skip(SIGNATURE.length + PADDING);
        String name = in.name(in.text(in.u16()));
        long version = in.u32();
        if (version != 0 && version != 3) {
            throw new IOException("its AMF version is " + version + ", not 0 or 3");
        }

        Amf amf = version == 0 ? new Amf0(in, budget) : new Amf3(in, budget);
        Variables variables = Variables.EMPTY;
        var notes = new ArrayList<String>();
        while (in.remaining() > 0) {
            budget.hold(VARIABLE_BYTES);
            variables = variables.with(amf.name(), amf.value(0));
            if (in.u8() != 0) {
                throw in.damaged("a variable does not end in a zero byte");
            }
        }
        if (amf.metCycle()) {
            notes.add(
                    "Some values contain themselves. Each reference that closes such a cycle is kept as an opaque value.");
        }
        Value.Fields envelope = Value.Fields.EMPTY.with("name", Value.of(name)).with("amf", Value.of(version));
        var save = new ForeignSave(name, null, List.of(Moment.of("", variables)), 0, List.of(), NAME, envelope);
        return List.of(new Found("save", save, List.copyOf(notes)));
    }

    private static boolean isSigned(byte[] file) {
        return Bytes.hasAt(file, SIGNATURE_AT, SIGNATURE);
    }
}
