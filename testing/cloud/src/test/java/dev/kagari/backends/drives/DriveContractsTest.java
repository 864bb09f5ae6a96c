package dev.kagari.backends.drives;

import dev.kagari.backends.remote.FakeContract;
import dev.kagari.cloud.servers.FakeDropbox;
import dev.kagari.cloud.servers.FakeGoogleDrive;
import dev.kagari.cloud.servers.FakeOneDrive;
import org.junit.jupiter.api.Nested;

/** The contract on each drive. */
class DriveContractsTest {
    @Nested
    class Dropbox extends FakeContract {
        Dropbox() {
            super(new FakeDropbox());
        }
    }

    @Nested
    class GoogleDrive extends FakeContract {
        GoogleDrive() {
            super(new FakeGoogleDrive());
        }
    }

    @Nested
    class OneDrive extends FakeContract {
        OneDrive() {
            super(new FakeOneDrive());
        }
    }
}
