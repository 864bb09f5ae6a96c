package dev.kagari.core.player;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Write;
import dev.kagari.core.save.LaunchTallies;
import dev.kagari.core.save.MergeableMeta;
import dev.kagari.core.testing.Stores;
import dev.kagari.core.testing.Toy;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BoundedMetaTest extends Stores {
    private static final Toy COUNTER = new Toy("count plays; end");

    private long metaBytes() throws IOException {
        long bytes = 0;
        for (Key key : keys(backend, "/meta/")) {
            bytes += backend.read(key).orElseThrow().bytes().length;
        }
        return bytes;
    }

    @Test
    void launchesAreAddedUpWhileACopyThatStartedEarlierGoesOnCounting() throws IOException {
        Kagari running = null;
        for (int launch = 1; launch <= 300; launch++) {
            try (Kagari kagari = launch(NOVEL)) {
                kagari.start(COUNTER);
            }
            if (launch == 275) {
                running = launch(NOVEL);
                running.start(COUNTER);
                running.flush();
            }
        }
        running.start(COUNTER);
        running.close();

        assertThat(launch(NOVEL).meta().counters()).containsExactly(Map.entry("plays", 302L));
        assertThat(metaBytes()).isLessThan(6000);
    }

    @Test
    void devicesThatAddUpApartLoseNothingWhenTheyMeet() {
        var devices = List.of(new MergeableMeta(), new MergeableMeta(), new MergeableMeta());
        var random = new Random(20);
        for (int launch = 0; launch < 2000; launch++) {
            int device = random.nextInt(devices.size());
            MergeableMeta own = devices.get(device);
            own.add(LaunchTallies.begin(own.tallies(), "%016x".formatted(device)), "plays", 1);
            if (random.nextInt(100) == 0) {
                own.merge(devices.get(random.nextInt(devices.size())));
            }
        }
        var all = new MergeableMeta();
        devices.forEach(all::merge);

        assertThat(all.toMeta().counters()).containsEntry("plays", 2000L);
        assertThat(all.tallies()).hasSizeLessThan(3 * 66);
        assertThat(devices).allMatch(all::includes);
    }

    @Test
    void writeHoldsOnlyWhatIsRecentAndALaunchFindsAll() throws IOException {
        Kagari kagari = launch(NOVEL);
        for (int i = 0; i < 400; i++) {
            kagari.start(new Toy("mark " + "a-long-name-".repeat(10) + i + "; end"))
                    .close();
            kagari.flush();
        }
        List<Write> metas =
                writes.stream().filter(write -> write.kind() == Write.Kind.META).toList();
        assertThat(metas.stream().mapToInt(Write::size).average().orElseThrow()).isLessThan(6000);
        assertThat(keys(backend, "/meta/")).hasSize(2);
        assertThat(launch(NOVEL).meta().seen()).hasSize(400);
    }
}
