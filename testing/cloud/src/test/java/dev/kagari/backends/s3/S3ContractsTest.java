package dev.kagari.backends.s3;

import dev.kagari.backends.remote.FakeContract;
import dev.kagari.cloud.servers.FakeS3;
import dev.kagari.cloud.servers.FakeS3.Dialect;
import org.junit.jupiter.api.Nested;

/** The contract in each dialect of S3. Those of Amazon and R2 run its races too, which S3Proxy gets wrong. */
class S3ContractsTest {
    @Nested
    class Amazon extends FakeContract {
        Amazon() {
            super(new FakeS3(Dialect.AWS));
        }
    }

    @Nested
    class R2 extends FakeContract {
        R2() {
            super(new FakeS3(Dialect.R2));
        }
    }

    @Nested
    class B2 extends FakeContract {
        B2() {
            super(new FakeS3(Dialect.B2));
        }
    }

    @Nested
    class ServerThatRefusesQuotedTags extends FakeContract {
        ServerThatRefusesQuotedTags() {
            super(new FakeS3(Dialect.CEPH));
        }
    }

    @Nested
    class ServerThatIgnoresConditions extends FakeContract {
        ServerThatIgnoresConditions() {
            super(new FakeS3(Dialect.CARELESS));
        }
    }
}
