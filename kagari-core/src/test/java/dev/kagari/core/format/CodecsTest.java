package dev.kagari.core.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.ImportResult;
import dev.kagari.api.Kagari;
import dev.kagari.api.SaveFile;
import dev.kagari.api.Slot;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.testing.Stores;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodecsTest extends Stores {
    private static final Part<Codec> GZIP = Part.of("gzip");

    private static Part<Codec> hmac(String key) {
        return Part.<Codec>of("hmac").with("key", key);
    }

    private static Wiring signed(String key) {
        return NOVEL.codecs(List.of(GZIP, hmac(key)));
    }

    @Test
    void compressionCanBeTurnedOnAndOffBetweenLaunches() throws IOException {
        commit(launch(NOVEL).startState(), "x".repeat(5000)).save(Slot.manual(0));
        loaded(launch(NOVEL.codecs(List.of(GZIP))), Slot.manual(0)).save(Slot.manual(1));
        assertThat(files(backend).get("game/player/slots/1.save")).hasSizeLessThan(1000);
        assertThat(loaded(launch(NOVEL), Slot.manual(1)).moment().orElseThrow().title())
                .hasSize(5000);
    }

    @Test
    void wrongKeyIsItsOwnErrorAndDestroysNothing() throws IOException {
        commit(launch(signed("right")).startState(), "mine").save(Slot.quick());
        Kagari wrong = launch(signed("wrong"));
        assertThat(slots(wrong)).containsExactly("quick: WRONG_KEY", "auto-0: WRONG_KEY");
        assertThat(((StateLoad.Failed) wrong.startState().load(Slot.auto(0)))
                        .divergence()
                        .cause())
                .isEqualTo("wrong-key");
        assertThat(slots(launch(NOVEL))).containsExactly("quick: WRONG_KEY", "auto-0: WRONG_KEY");

        commit(wrong.startState(), "1", "2", "3", "4").save(Slot.quick());
        assertThat(slots(launch(signed("right")))).endsWith("earlier-0: mine", "earlier-1: mine");
    }

    @Test
    void damageIsNotTakenForAWrongKey() throws IOException {
        commit(launch(signed("key")).startState(), "1");
        backend.damage(keys(backend, "auto").get(0));
        assertThat(slots(launch(signed("key")))).containsExactly("auto-0: DAMAGED");
    }

    @Test
    void unsignedSaveLoadsOnlyIfTheDeployerSaysSo() throws IOException {
        commit(launch(NOVEL).startState(), "plain");
        assertThat(slots(launch(signed("key")))).containsExactly("auto-0: WRONG_KEY");
        assertThat(slots(launch(NOVEL.codecs(List.of(hmac("key").with("acceptUnsigned", true))))))
                .containsExactly("auto-0: plain");
    }

    @Test
    void exportAndImportAreNoWayAroundTheSignature(@TempDir Path folder) throws IOException {
        Kagari plain = launch(NOVEL);
        commit(plain.startState(), "forged").save(Slot.manual(0));
        plain.exportSave(Slot.manual(0), folder.resolve("plain"));
        Kagari kagari = launch(signed("key"));
        commit(kagari.startState(), "honest").save(Slot.manual(1));
        kagari.exportSave(Slot.manual(1), folder.resolve("signed"));

        assertThat(kagari.importSave(folder.resolve("plain"), Slot.manual(2), false))
                .isInstanceOf(ImportResult.Unreadable.class);
        assertThat(kagari.importSave(folder.resolve("signed"), Slot.manual(2), false))
                .isInstanceOf(ImportResult.Imported.class);
        assertThat(Kagari.inspect(folder.resolve("signed"))).isInstanceOf(SaveFile.Unreadable.class);
        assertThat(builder(signed("key")).inspect(folder.resolve("signed"))).isInstanceOf(SaveFile.StateSave.class);
    }
}
