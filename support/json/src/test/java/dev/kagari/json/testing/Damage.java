package dev.kagari.json.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Value;
import dev.kagari.api.state.Importer;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Spoils JSON at random: as text, or by swapping one of its values for another, which gets past the parser. */
public final class Damage {
    private Damage() {}

    public static byte[] toBytes(byte[] file, Random random) {
        byte[] damaged = random.nextInt(4) == 0 ? Arrays.copyOf(file, 1 + random.nextInt(file.length)) : file.clone();
        damaged[random.nextInt(damaged.length)] =
                (byte) (random.nextBoolean() ? random.nextInt() : file[random.nextInt(file.length)]);
        return damaged;
    }

    public static String toValues(String json, Random random) throws IOException {
        Value root = ValueJson.PLAIN.parse(json);
        var all = new ArrayList<Value>();
        collect(root, all);
        Value odd =
                ValueJson.PLAIN.parse("[null, -1, 0, 1e300, 9223372036854775807, -9223372036854775808, \"\", [], {}]");
        List<Value> spares = random.nextBoolean() ? all : odd.asItems().values();
        Value damaged = swap(root, new int[] {random.nextInt(all.size())}, spares.get(random.nextInt(spares.size())));
        return new String(ValueJson.PLAIN.toBytes(damaged), UTF_8);
    }

    /** Returns whether the file was refused. Any failure but an IOException with a short message fails the test. */
    public static boolean isRefused(Importer importer, byte[] file) {
        importer.recognises(file);
        try {
            assertThat(importer.read(file)).isNotEmpty();
            return false;
        } catch (IOException e) {
            assertThat(e.getMessage()).isNotBlank().hasSizeLessThan(400);
            return true;
        }
    }

    private static void collect(Value value, List<Value> all) {
        all.add(value);
        if (value instanceof Value.Items items) {
            items.values().forEach(item -> collect(item, all));
        } else if (value instanceof Value.Fields fields) {
            fields.values().values().forEach(field -> collect(field, all));
        }
    }

    private static Value swap(Value value, int[] countdown, Value spare) {
        if (countdown[0]-- == 0) {
            return spare;
        } else if (value instanceof Value.Items items) {
            return new Value.Items(items.values().stream()
                    .map(item -> swap(item, countdown, spare))
                    .toList());
        } else if (value instanceof Value.Fields fields) {
            return fields.withValues(fields.values().values().stream()
                    .map(field -> swap(field, countdown, spare))
                    .toList());
        }
        return value;
    }
}
