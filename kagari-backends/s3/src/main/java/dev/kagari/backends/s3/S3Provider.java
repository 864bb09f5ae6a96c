package dev.kagari.backends.s3;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.wiring.Setting;
import dev.kagari.backends.remote.Network;
import dev.kagari.backends.remote.RemoteBackend;
import dev.kagari.backends.remote.ServiceErrors;
import java.util.List;

/** {@code s3}. */
public final class S3Provider implements BackendProvider {
    static final Setting<String> BUCKET = Setting.text("bucket", "The bucket, which must exist.");
    static final Setting<String> ENDPOINT = Setting.text(
                    "endpoint", "The service's address. Amazon S3 needs none, and for B2 the region is enough.")
            .orElse("");
    static final Setting<String> REGION = Setting.text("region", "The bucket's region, which Amazon S3 needs.")
            .orElse("");
    static final Setting<String> SERVICE = Setting.text(
                    "service", "One of aws, r2, b2 and other. By default the endpoint tells.")
            .orElse("");
    static final Setting<String> ACCESS_KEY = Setting.secret(
                    "accessKey", "The key's ID. Needed unless the game provides an AwsCredentialsProvider.")
            .orElse("");
    static final Setting<String> SECRET_KEY =
            Setting.secret("secretKey", "The key's secret.").orElse("");
    static final Setting<String> SESSION_TOKEN =
            Setting.secret("sessionToken", "The token of a temporary key.").orElse("");
    static final Setting<String> PREFIX = Setting.text("prefix", "A folder in the bucket to keep everything under.")
            .orElse("");
    static final Setting<Boolean> ATOMIC =
            Setting.flag("atomic", "Vouches that another service checks If-Match and If-None-Match atomically.");
    static final Setting<Boolean> VIRTUAL_HOST =
            Setting.flag("virtualHost", "Puts the bucket in the host's name and not in the path, as Amazon S3 does.");

    @Override
    public String name() {
        return "s3";
    }

    @Override
    public String description() {
        return "Keeps saves in a bucket of Amazon S3, Cloudflare R2, Backblaze B2 or a server like them.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(
                BUCKET,
                ENDPOINT,
                REGION,
                SERVICE,
                ACCESS_KEY,
                SECRET_KEY,
                SESSION_TOKEN,
                PREFIX,
                ATOMIC,
                VIRTUAL_HOST,
                Network.TIMEOUT);
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public Backend open(Context context) {
        Bucket bucket = Bucket.of(context);
        Network network = Network.of(context);
        var failures = new ServiceErrors("The bucket of \"" + context.name() + "\"");
        var service = new S3Service(bucket, new LazyClient(bucket, context, network.http()), new S3Failures(failures));
        return new RemoteBackend(service, failures, network.retryClock());
    }
}
