package dev.kagari.backends.gdrive;

import dev.kagari.backends.drives.Account;
import dev.kagari.backends.drives.DriveProvider;
import dev.kagari.backends.drives.OAuthVendor;
import dev.kagari.backends.remote.RemoteService;

/** {@code gdrive}. */
public final class GoogleDriveProvider extends DriveProvider {
    public GoogleDriveProvider() {
        super(new OAuthVendor(
                "gdrive",
                "Google Drive",
                "https://accounts.google.com/o/oauth2/v2/auth",
                "https://oauth2.googleapis.com/token",
                "https://www.googleapis.com/auth/drive.appdata",
                "127.0.0.1",
                0,
                /* needsSecret= */ true));
    }

    @Override
    protected RemoteService serviceIn(Account account) {
        return new GoogleDriveService(
                new DriveApi(account), account.createdFiles(), new RecentListing(account::elapsed));
    }
}
