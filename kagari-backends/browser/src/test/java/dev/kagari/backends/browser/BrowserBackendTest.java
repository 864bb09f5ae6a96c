package dev.kagari.backends.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import dev.kagari.browser.BrowserConnection;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What no sound page would do. The contract is tested in a real browser, in kagari-web. */
class BrowserBackendTest {
    private static final Key KEY = new Key("slots/0.save");

    private static Backend on(BrowserConnection page, Map<String, String> settings) {
        return new BrowserProviders.LocalStorage().open(new TestContext("test", Path.of(""), settings, List.of(page)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "ok <b> AAAA", "ok a1 !!!!", "ok a1 ../up", "failed <script>", "absent too"})
    void senselessReplyIsAFailureAndNeverAnEmptyStore(String reply) {
        Backend backend = on(request -> reply, Map.of());

        assertThatThrownBy(() -> backend.read(KEY))
                .isInstanceOf(StorageException.class)
                .hasMessageNotContaining("<");
        assertThatThrownBy(() -> backend.list(KEY)).isInstanceOf(StorageException.class);
        assertThatThrownBy(() -> backend.write(KEY, new byte[1])).isInstanceOf(StorageException.class);
    }

    @Test
    void lostPageIsUnreachable() {
        Backend backend = on(
                request -> {
                    throw new IOException("the window was closed.");
                },
                Map.of());

        assertThatThrownBy(() -> backend.read(KEY))
                .hasMessage("The browser's local storage is out of reach: the window was closed.")
                .satisfies(e -> assertThat(StorageException.kindOf(e)).contains(StorageException.Kind.UNREACHABLE));
    }

    @Test
    void wiringWithoutABrowserOrWithABadAreaIsRefused() {
        assertThatThrownBy(() -> new BrowserProviders.Opfs().open(TestContext.of(Map.of())))
                .hasMessageContaining("kagari serve");
        assertThatThrownBy(() -> on(request -> "ok", Map.of("area", "a b"))).hasMessageContaining("\"area\" must be");
    }
}
