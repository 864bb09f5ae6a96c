package dev.kagari.backends.s3;

import static dev.kagari.backends.remote.Checks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException.Kind;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.cloud.servers.S3Proxy;
import dev.kagari.testkit.BackendContract;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** The contract, and what only a real server can show. */
@EnabledIfEnvironmentVariable(named = S3Proxy.JAR, matches = ".+")
@Timeout(120)
class S3ProxyTest extends BackendContract {
    private static S3Proxy server;

    @BeforeAll
    static void startServer(@TempDir Path folder) throws IOException {
        server = new S3Proxy(folder);
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    private static TestContext settings() {
        return TestContext.of(Map.of("endpoint", server.address(), "region", "auto", "bucket", "saves"))
                .with("accessKey", S3Proxy.ACCESS_KEY)
                .with("secretKey", S3Proxy.SECRET_KEY);
    }

    @Override
    protected Backend open(Path dataFolder) {
        return new S3Provider().open(settings());
    }

    @Test
    void wrongSecretAsksForCredentialsAndAMissingBucketIsNotEmpty() throws IOException {
        Key key = new Key("game/quick.save");
        try (Backend stranger = new S3Provider().open(settings().with("secretKey", "another-secret"));
                Backend lost = new S3Provider().open(settings().with("bucket", "elsewhere"))) {
            assertFails(Kind.SIGN_IN_NEEDED, () -> stranger.read(key));
            assertThatThrownBy(() -> lost.read(key)).hasMessageContaining("does not exist");
            assertThatThrownBy(() -> lost.list(key)).hasMessageContaining("does not exist");
        }
    }

    @Test
    void largeStaleWriteIsAConflictThoughTheServerHangsUpOnIt() throws IOException {
        Key key = new Key("large/quick.save");
        try (Backend trusting = new S3Provider().open(settings().with("atomic", true))) {
            Revision stale = trusting.write(key, new byte[] {1});
            trusting.write(key, new byte[] {2});
            assertThat(trusting.write(key, new byte[3 << 20], stale)).isInstanceOf(WriteResult.Conflict.class);
            assertThat(trusting.read(key).orElseThrow().bytes()).containsExactly(2);
        }
    }

    @Test
    void listingGoesPastAThousandKeys() throws IOException {
        List<Key> keys =
                IntStream.range(0, 1001).mapToObj(i -> new Key("many/" + i)).toList();
        Files.createDirectories(server.bucket().resolve("many"));
        for (Key key : keys) {
            Files.createFile(server.bucket().resolve(key.path()));
        }
        try (Backend backend = new S3Provider().open(settings())) {
            assertThat(Set.copyOf(backend.list(new Key("many")))).isEqualTo(Set.copyOf(keys));
        }
    }
}
