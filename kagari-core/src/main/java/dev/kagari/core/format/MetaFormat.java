package dev.kagari.core.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import dev.kagari.api.Value;
import dev.kagari.core.save.MergeableMeta;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** Meta as bytes. See docs/save-format.md. */
public final class MetaFormat {
    private static final String META = "META";
    private static final String READ = "READ";
    private static final String SETTINGS = "SETS";

    private MetaFormat() {}

    public static byte[] encode(MergeableMeta ledger) throws IOException {
        Long[] flags = ledger.read().toArray(new Long[0]);
        ByteBuffer read = ByteBuffer.allocate(flags.length * Long.BYTES);
        for (long flag : flags) {
            read.putLong(flag);
        }
        Frame frame = new Frame(1)
                .with(META, JsonOut.objects(List.of(ledger), MetaFormat::write))
                .with(READ, read.array());
        if (!ledger.settings().isEmpty()) {
            frame.with(
                    SETTINGS,
                    JsonOut.objects(List.copyOf(new TreeMap<>(ledger.settings()).entrySet()), (out, setting) -> {
                        out.writeStringField("name", setting.getKey());
                        out.writeNumberField("version", setting.getValue().version());
                        Value value = setting.getValue().value();
                        JsonOut.fields(out, value == null ? Map.of() : Map.of("value", value));
                    }));
        }
        return frame.toBytes();
    }

    public static MergeableMeta decode(byte[] bytes) throws UnreadableException {
        Frame frame = Frame.parse(bytes);
        JsonFields meta = JsonFields.parse(frame.section(META));
        var ledger = new MergeableMeta();
        ledger.seen().addAll(meta.list("seen", name -> JsonFields.as(String.class, name, "seen")));
        JsonFields writers = meta.object("writers");
        ledger.tallies().putAll(writers.each(writer -> readTally(writers.object(writer))));
        ByteBuffer read = frame.section(READ);
        while (read.remaining() >= Long.BYTES) {
            ledger.read().add(read.getLong());
        }
        if (frame.has(SETTINGS)) {
            ValueStream.each(frame.section(SETTINGS), MetaFormat::readSetting)
                    .forEach(setting -> ledger.settings().put(setting.getKey(), setting.getValue()));
        }
        return ledger;
    }

    private static Map.Entry<String, MergeableMeta.Setting> readSetting(ValueStream in) throws IOException {
        in.require(JsonToken.START_OBJECT);
        Value.Fields fields = Value.Fields.EMPTY;
        for (String name = in.nextField(); name != null; name = in.nextField()) {
            fields = fields.with(name, in.value());
        }
        return Map.entry(
                fields.get("name").asText(),
                new MergeableMeta.Setting(
                        fields.get("version").asLong(), fields.values().get("value")));
    }

    private static void write(JsonGenerator out, MergeableMeta ledger) throws IOException {
        JsonOut.list(out, "seen", new TreeSet<>(ledger.seen()), JsonGenerator::writeString);
        JsonOut.map(
                out, "writers", ledger.tallies(), (same, tally) -> JsonOut.object(same, tally, MetaFormat::writeTally));
    }

    private static void writeTally(JsonGenerator out, MergeableMeta.Tally tally) throws IOException {
        out.writeNumberField("changes", tally.changes());
        JsonOut.map(out, "totals", tally.totals(), (same, total) -> same.writeNumber(total.longValue()));
    }

    private static MergeableMeta.Tally readTally(JsonFields tally) throws UnreadableException {
        JsonFields totals = tally.object("totals");
        return new MergeableMeta.Tally(tally.number("changes"), totals.each(totals::number));
    }
}
