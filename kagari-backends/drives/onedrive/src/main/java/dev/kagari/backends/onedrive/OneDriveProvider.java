package dev.kagari.backends.onedrive;

import dev.kagari.backends.drives.Account;
import dev.kagari.backends.drives.DriveProvider;
import dev.kagari.backends.drives.OAuthVendor;
import dev.kagari.backends.remote.RemoteService;

/** {@code onedrive}. */
public final class OneDriveProvider extends DriveProvider {
    public OneDriveProvider() {
        super(new OAuthVendor(
                "onedrive",
                "OneDrive",
                "https://login.microsoftonline.com/common/oauth2/v2.0/authorize",
                "https://login.microsoftonline.com/common/oauth2/v2.0/token",
                "Files.ReadWrite.AppFolder offline_access",
                "localhost",
                0,
                /* needsSecret= */ false));
    }

    @Override
    protected RemoteService serviceIn(Account account) {
        return new OneDriveService(new GraphApi(account), account.createdFiles());
    }
}
