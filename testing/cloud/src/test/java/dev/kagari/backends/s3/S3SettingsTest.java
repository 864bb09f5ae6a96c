package dev.kagari.backends.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import dev.kagari.backends.remote.Canned;
import dev.kagari.backends.remote.Checks;
import dev.kagari.backends.remote.Http;
import dev.kagari.backends.remote.Request;
import dev.kagari.cloud.servers.Call;
import dev.kagari.cloud.servers.FakeS3;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkClientException;

/** What each setting does to a request. Nothing here opens a socket. */
class S3SettingsTest {
    private static final Key KEY = new Key("game/0.save");

    private final List<Request> sent = new ArrayList<>();
    private final Http recorder = request -> {
        sent.add(request);
        return Canned.reply(FakeS3.error(404, "NoSuchKey", ""));
    };

    private Backend open(String settings, Object... hostObjects) {
        var all = new HashMap<>(Map.of("bucket", "saves", "accessKey", "id", "secretKey", "secret"));
        all.putAll(Call.form(settings));
        List<Object> hosted =
                Stream.concat(Stream.of(recorder), Stream.of(hostObjects)).toList();
        return new S3Provider().open(new TestContext("cloud", Path.of(""), all, hosted));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            region=eu-west-1, https://saves.s3.eu-west-1.amazonaws.com, eu-west-1, true
            endpoint=https://s3.eu-west-1.amazonaws.com&region=eu-west-1, https://saves.s3.eu-west-1.amazonaws.com, eu-west-1, true
            endpoint=https://a1.r2.cloudflarestorage.com/, https://a1.r2.cloudflarestorage.com/saves, auto, true
            service=b2&region=us-west-004, https://s3.us-west-004.backblazeb2.com/saves, us-west-004, false
            endpoint=https://s3.eu-central-003.backblazeb2.com, https://s3.eu-central-003.backblazeb2.com/saves, eu-central-003, false
            endpoint=http://ec2-1.compute.amazonaws.com:9000, http://ec2-1.compute.amazonaws.com:9000/saves, us-east-1, false
            endpoint=https://store.example&region=auto, https://store.example/saves, auto, false
            endpoint=https://store.example&atomic=true&virtualHost=true, https://saves.store.example, us-east-1, true
            """)
    void serviceDecidesTheAddressTheRegionAndTheTrust(String settings, String bucket, String region, boolean atomic)
            throws IOException {
        try (Backend backend = open(settings)) {
            backend.read(KEY);
            assertThat(backend.writesConditionally()).isEqualTo(atomic);
        }
        assertThat(sent.get(0).uri()).hasToString(bucket + "/" + KEY);
        assertThat(sent.get(0).headers().get("Authorization")).contains("/" + region + "/s3/aws4_request");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            region=auto, "region"
            service=b2, "region"
            service=r2, "endpoint"
            service=minio, "service"
            endpoint=store.example, "endpoint"
            endpoint=https://id:hunter2@store.example, "endpoint"
            region=eu-west-1.example/, "region"
            region=eu-west-1&bucket=saves/game, "bucket"
            region=eu-west-1&prefix=a/../b, "prefix"
            region=us-west-004&service=b2&atomic=true, "atomic"
            region=eu-west-1&secretKey=, "secretKey"
            region=eu-west-1&accessKey=&secretKey=, "accessKey"
            """)
    void mistakeNamesItsSetting(String settings, String named) {
        assertThatThrownBy(() -> open(settings))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(named)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void gamesProviderWithNothingToGiveAsksForCredentials() throws IOException {
        AwsCredentialsProvider expired = () -> {
            throw SdkClientException.create("the role has expired");
        };
        try (Backend backend = open("region=eu-west-1&accessKey=&secretKey=", expired)) {
            Checks.assertFails(StorageException.Kind.SIGN_IN_NEEDED, () -> backend.read(KEY));
        }
    }

    @Test
    void credentialsMayBeTemporaryOrTheGamesOwn() throws IOException {
        AwsCredentialsProvider role = () -> AwsBasicCredentials.create("role", "secret");
        try (Backend temporary = open("region=eu-west-1&sessionToken=brief%0A");
                Backend provided = open("region=eu-west-1&accessKey=&secretKey=", role)) {
            temporary.read(KEY);
            provided.read(KEY);
        }
        assertThat(sent.get(0).headers()).containsEntry("X-Amz-Security-Token", "brief");
        assertThat(sent.get(1).headers().get("Authorization")).contains("Credential=role/");
    }
}
